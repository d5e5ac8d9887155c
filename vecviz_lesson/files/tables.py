"""Tables as rows of text cells: read from CSV, TSV or xlsx, and written as CSV for Excel."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from .columns import SENTENCE_NAMES
from .disk import PathLike, numbered_lines, problem, readable, writing
from .workbooks import sheet_rows

WORKBOOKS = (".xlsx", ".xlsm")
SAMPLE_ROWS = 20
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n\r]) *(?:"[^"]*(?:"|\Z))+')
_NOT_TEXT_TO_EXCEL = re.compile(
    r"""[\s\d=+\-−@'"#%.,($¥£€]|(true|false)\s*$|(令和|平成|昭和|[rhs])\d+[年./]"""
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)


class Row(NamedTuple):
    line: int
    cells: list[str]


class Record(NamedTuple):
    """A row whose unquoted end is still in one piece, because splitting 768 cells is slow."""

    line: int
    start: list[str]
    rest: str = ""
    separator: str = "\t"

    def split(self, count: int = -1) -> list[str]:
        """The cells; or, given a `count`, at least that many and then the rest as one string."""
        limit = count if count < 0 else max(count - len(self.start), 0)
        if self.separator == " ":  # runs of spaces count as one, but a full-width space is a word
            rest = self.rest.strip(" ")
            pieces = [rest] if limit == 0 else re.split(" +", rest, maxsplit=max(limit, 0))
        else:
            pieces = self.rest.split(self.separator, limit)
        return self.start + pieces if self.rest else self.start


def read_rows(path: PathLike, *, sheet: str | None = None) -> list[Row]:
    """The non-empty rows of a table, a title and a header included. Every cell stays text."""
    return [Row(record.line, record.split()) for record in read_records(readable(path), sheet)]


def read_records(path: Path, sheet: str | None, spaces: bool = False) -> Iterator[Record]:
    """The non-empty rows, one at a time. `spaces` lets a space be the separator too."""
    if path.suffix.lower() in WORKBOOKS:
        return (Record(line, cells) for line, cells in sheet_rows(path, sheet))
    return _records(path, numbered_lines(path), spaces)


def text_records(path: Path, text: str, spaces: bool = False) -> Iterator[Record]:
    """The same for text that is already in memory."""
    return _records(path, enumerate(io.StringIO(text, newline=""), 1), spaces)


def _records(path: Path, lines: Iterator[tuple[int, str]], spaces: bool) -> Iterator[Record]:
    head: list[tuple[int, str]] = []
    filled = 0
    while filled < SAMPLE_ROWS and (numbered := next(lines, None)):
        head.append(numbered)
        filled += bool(numbered[1].strip())
    text = "".join(line for _, line in head if line.strip())
    if stated := re.match(r'"?sep=(.)"?[,;\t]*[\r\n]', head[0][1] if head else "", re.I):
        separator, head = stated[1], head[1:]
    else:
        separator = _guess_separator(path, text, spaces)
    lines = chain(head, lines)
    # In word2vec and GloVe files, a quotation mark is a word like any other.
    quoting = separator != " " or re.match(r'"[^"\n]+"\s', text)
    for number, line in lines:
        start: list[str] = []
        if quoting and '"' in line:
            start, line = _split_quoted(path, number, line, lines, separator)
        rest = line.rstrip("\r\n")
        if any(map(str.strip, start)) or rest.lstrip(separator + " \t\u3000\xa0"):
            yield Record(number, start, rest, separator)


def _guess_separator(path: Path, text: str, spaces: bool) -> str:
    if path.suffix.lower() == ".tsv" and not spaces:
        return "\t"
    first = text.splitlines()[0] if text else ""
    if spaces and re.fullmatch(r"\d+ \d+ *", first):  # word2vec
        return " "
    if not spaces and first.strip('"').casefold() in SENTENCE_NAMES:
        return ","  # one column, in which a semicolon is punctuation
    unquoted = _QUOTED_CELL.sub("x", text) if '"' in text else text
    sample = unquoted.splitlines()
    body = sample[len(sample) // 2 :]  # a title says nothing about the table below it
    # Ties go to the earlier mark, as a comma may also be a decimal mark or part of a sentence.
    best = max("\t;,", key=lambda mark: [sum(mark in s for s in part) for part in (body, sample)])
    count = sum(best in line for line in body)
    if spaces and sum(" " in line.strip() for line in body) > count:
        return " "
    return best if sum(best in line for line in sample) >= len(body) else ","


def _split_quoted(
    path: Path, number: int, line: str, later: Iterator[tuple[int, str]], separator: str
) -> tuple[list[str], str]:
    """The cells up to the last quotation mark, which may be on a later line, and what follows."""
    cut = line.find(separator, line.rfind('"'))
    first, rest = (line, "") if cut < 0 else (line[:cut], line[cut:])
    # The reader asks for more than `first` only if a quoted cell is still open there.
    pieces = chain([first, rest], (more for _, more in later))
    reader = csv.reader(pieces, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), rest[1:] if reader.line_num == 1 else ""
    except csv.Error:
        if separator == "\t" and reader.line_num <= 2:  # many TSV files have no quoting at all
            return [], line
        raise problem(path, "quotes", number) from None


def write_rows(
    path: PathLike, rows: Iterable[Iterable[str | float]], *, overwrite: bool = False
) -> None:
    """Write a CSV file in which Excel takes each `str` as text and each number as a number."""
    with (
        writing(Path(path).expanduser(), overwrite) as draft,
        draft.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [_guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )


def _guard(text: str) -> str:
    return "'" + text if _NOT_TEXT_TO_EXCEL.match(normalize("NFKC", text)) else text


def unguard(cell: str) -> str:
    """The text that `write_rows` was given, from the cell that it wrote."""
    return cell.removeprefix("'")
