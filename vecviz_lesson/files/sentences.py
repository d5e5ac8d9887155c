"""Reading sentences from a text file or from one column of a table."""

import re
from pathlib import Path

from .columns import LABEL_NAMES, SENTENCE_NAMES, Column, describe, find_column, key, width_of
from .disk import PathLike, filled_lines, problem, read_text, readable
from .tables import SAMPLE_ROWS, WORKBOOKS, Row, read_rows, text_records


def read_sentences(
    path: PathLike,
    column: Column | None = None,
    *,
    header: bool | None = None,
    skip: int = 0,
    sheet: str | None = None,
) -> list[str]:
    """The lines of a text file, or one column of a CSV, TSV or xlsx file.

    `column` is a name from the header, or a position counted from 0. The other options are for
    files that can be read in two ways, and the error for such a file says which one to use.
    """
    path = readable(path)
    if path.suffix.lower() in (".csv", ".tsv", *WORKBOOKS):
        rows = read_rows(path, sheet=sheet)
    else:
        text = read_text(path)
        lines = filled_lines(path, text)
        # Excel's "Unicode Text" is a table with the extension .txt.
        if column is not None or all("\t" in line.strip() for _, line in lines):
            rows = [Row(record.line, record.split()) for record in text_records(path, text)]
        else:
            rows, header = [Row(n, [line]) for n, line in lines], bool(header)
    return _read_column(path, [row for row in rows if row.line > skip], column, header)


def _read_column(
    path: Path, rows: list[Row], column: Column | None, header: bool | None
) -> list[str]:
    if not rows:
        raise problem(path, "empty")
    wanted = {key(column)} if isinstance(column, str) else LABEL_NAMES
    start = None if header is False else _find_header(rows, wanted)
    if header and start is None:
        start = 0
    names, body = ([], rows) if start is None else (rows[start].cells, rows[start + 1 :])
    if not body:
        raise problem(path, "empty")
    # An unquoted comma cuts a sentence short, which shows as rows of different widths.
    first = names or body[0].cells
    for line, cells in body:
        uneven = len(cells) != len(first) and path.suffix.lower() not in WORKBOOKS
        if uneven and width_of(cells) != width_of(first):
            raise problem(path, "ragged_text", line, count=len(cells), expected=len(first))
    width = max(width_of(cells) for cells in [first, *(row.cells for row in body)])
    table = [cells + [""] * (width - len(cells)) for _, cells in body]

    if column is None:
        filled = [n for n in range(width) if any(cells[n].strip() for cells in table)]
        known = [n for n, name in enumerate(names) if key(name) in SENTENCE_NAMES]
        unnamed = [n for n in filled if n >= width_of(names)]
        if len(filled) > 1 and (len(known) != 1 or unnamed):
            raise problem(path, "which_column", columns=describe(filled, names, table[0]))
        column = (known or filled)[0]
    place = find_column(path, column, names, table[0])
    sentences = [cells[place].strip() if place < len(cells) else "" for cells in table]
    if "" in sentences:
        raise problem(path, "no_sentence", body[sentences.index("")].line)
    if header is None and not names and _may_be_name(sentences):
        raise problem(path, "header_or_data", body[0].line)
    return sentences


def _find_header(rows: list[Row], wanted: set[str]) -> int | None:
    """The row that has a wanted name, if only a title stands above it."""
    for n, (line, cells) in enumerate(rows[:SAMPLE_ROWS]):
        if wanted & {key(cell) for cell in cells}:
            narrower = all(width_of(row.cells) < width_of(cells) for row in rows[:n])
            set_apart = n <= 2 and rows[n - 1].line + 1 < line and width_of(cells) == 1
            return n if narrower or set_apart else None
    return None


def _may_be_name(sentences: list[str]) -> bool:
    """Whether the first cell is a word or two, such as "review" or "感想", above real sentences."""

    def is_wordlike(text: str) -> bool:
        return bool(
            re.fullmatch(r"[\w-]+( \w+)?", text, re.A) or re.fullmatch(r"[^\Wぁ-ん]+", text)
        )

    others = sentences[1:SAMPLE_ROWS]
    return is_wordlike(sentences[0]) and 2 * sum(map(is_wordlike, others)) < len(others)
