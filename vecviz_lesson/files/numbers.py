"""Cells as numbers, however they are spelled."""

import math
import re
from array import array
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

import simdjson

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+|\d{1,3}([., ']\d{3})+([.,]\d+)?)([eE][-+]?\d+)?")
# 1,234 is either a thousand and more, or one and a bit.
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}([{mark} ']\d{{3}})+") for mark in ".,"}
_MISSING = re.compile(
    r"|[-+]?(nan|inf(inity)?)|na|n/a|<na>|null|none|-+|\?|#n/a|#[a-z/0]+[!?]", re.I
)
_BRACKETED = re.compile(r"(?:[a-z.]*\()?[\[{(]+([^\[\]{}]*?)[\]})]+(?:,\s*dtype=[\w.]+\))?")


def plain(cell: str) -> str:
    """A cell without padding, full-width forms or typographic minus signs."""
    if cell.isascii():
        return cell.strip()
    # NFKC alone would also turn ① and ² into digits.
    cell = re.sub("[！-～\xa0\u202f]+", lambda wide: normalize("NFKC", wide[0]), cell)
    return cell.strip().replace("−", "-").replace("–", "-")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(cell)))


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(plain(cell)))


def unpack(cell: str) -> list[str]:
    """The items of a whole vector written in one cell, or nothing if the cell is not one."""
    text = plain(cell)
    if bracketed := _BRACKETED.fullmatch(text):
        text = re.sub(r"np\.float\d+\(([^()]*)\)?", r"\1", bracketed[1]).strip()
    elif _NUMBER.fullmatch(text) and " " not in cell.strip():  # 100 200 is two numbers
        return []
    items = text.split(";") if ";" in text else text.split(",") if "," in text else text.split()
    if bracketed and "[" in cell:
        return items if any(map(is_number, items)) else []
    return items if len(items) > 1 and all(map(is_number, items)) else []


class Notation(NamedTuple):
    """The decimal mark of a file. `stated` says that it came from the user, not from a guess."""

    mark: str
    stated: bool

    @classmethod
    def guess(cls, cells: Iterable[str], separator: str) -> "Notation":
        numbers = [plain(cell) for cell in cells]
        for mark in ",.":
            if any(_ends_in_decimals(number, mark) for number in numbers if mark in number):
                return cls(mark, False)
        return cls("," if separator == ";" else ".", False)

    def parse(self, cell: str) -> float | str:
        """The cell's value, or the key of the message that says why it has none."""
        text = plain(cell)
        if not _NUMBER.fullmatch(text):
            if text in ("...", "…"):
                return "shortened"
            return "missing" if is_missing(text) else "not_a_number"
        other = "," if self.mark == "." else "."
        whole, mark, fraction = text.partition(self.mark)
        if _GROUPED[other].fullmatch(whole) and (mark or self.stated or other not in whole):
            whole = re.sub("[., ']", "", whole)
        try:
            value = float(f"{whole}.{fraction}" if mark else whole)
        except ValueError:
            return "decimal_mark"
        if other in whole:
            return "decimal_mark"
        return value if math.isfinite(value) else "missing"

    def parse_quickly(self, text: str, separator: str) -> array | None:
        """A run of ordinary numbers, read as JSON: exact, and far faster than one at a time."""
        other = "," if self.mark == "." else "."
        if other != separator and other in text:
            return None
        if separator != ",":
            text = text.replace(",", ".").replace(separator, ",")
        try:
            parsed = simdjson.Parser().parse(f"[{text}]")
            if "[" not in text:
                return array("d", bytes(parsed.as_buffer(of_type="d")))  # type: ignore[union-attr]
        except (ValueError, TypeError, RuntimeError):
            pass
        return None


def _ends_in_decimals(number: str, mark: str) -> bool:
    last_mark = re.sub("[^.,]", "", number)[-1]
    return last_mark == mark and is_number(number) and not _GROUPED[mark].fullmatch(number)
