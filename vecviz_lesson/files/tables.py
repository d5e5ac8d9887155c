"""Tables as rows of text cells: read from CSV, TSV or xlsx, and written as CSV for Excel."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from ..language import say


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(path: str | Path) -> list[Row]:
    """The non-empty rows of a table, a title and a header included. Every cell stays text."""
    path = Path(path)
    if path.suffix.lower() == ".xlsx":
        from openpyxl import load_workbook

        values = load_workbook(path, data_only=True).worksheets[0].values
        table = [["" if value is None else str(value) for value in row] for row in values]
    else:
        match = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "cp932", "utf_16", "cp1252"])
        text = str(match.best())
        table = list(
            csv.reader(io.StringIO(text, newline=""), delimiter=max(",\t;", key=text.count))
        )
    return [Row(line, cells) for line, cells in enumerate(table, 1) if "".join(cells).strip()]


def write_rows(
    path: str | Path, rows: Iterable[Iterable[str | float]], *, overwrite: bool = False
) -> None:
    """Write a CSV file in which Excel takes each `str` as text and each number as a number."""
    if Path(path).exists() and not overwrite:
        raise FileExistsError(say("files.exists", file=path))
    with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [f"'{c}" if isinstance(c, str) and re.match(r"[\W\d]", c) else c for c in row]
            for row in rows
        )
