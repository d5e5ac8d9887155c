"""Reading sentences from a text file or from one column of a table."""

import re
from pathlib import Path

from .columns import LABEL_NAMES, SENTENCE_NAMES, Column, describe, find_column, key, width_of
from .disk import PathLike, check_ahead, numbered_lines, problem, readable
from .saving import is_saved_header
from .tables import SAMPLE_ROWS, WORKBOOKS, Row, read_rows, text_records, unguard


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
    if path.suffix.lower() not in WORKBOOKS:
        check_ahead(path)
    if path.suffix.lower() in (".csv", ".tsv", *WORKBOOKS):
        rows = read_rows(path, sheet=sheet)
    else:
        lines = [line for _, line in numbered_lines(path)]
        rows = [Row(n, [line]) for n, line in enumerate(lines, 1) if line.strip() and n > skip]
        # Excel's "Unicode Text" is a table with the extension .txt.
        if column is not None or all("\t" in row.cells[0].strip() for row in rows):
            rows = [Row(each.line, each.split()) for each in text_records(path, "".join(lines))]
        else:
            header = bool(header)
    return _read_column(path, [row for row in rows if row.line > skip], column, header)


def _read_column(
    path: Path, rows: list[Row], column: Column | None, header: bool | None
) -> list[str]:
    if not rows:
        raise problem(path, "empty")
    wanted = {key(column)} if isinstance(column, str) else SENTENCE_NAMES
    start = None if header is False else _find_header(path, rows, wanted)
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
    if header is None and not names:
        if len(body) > 1 and width_of(table[0]) == 1 < width_of(table[1]):
            raise problem(path, "title_or_sentence", body[0].line, skip=body[0].line)
        if sum(bool(cell.strip()) for cell in table[0]) > 1 or _may_be_name(sentences):
            raise problem(path, "header_or_data", body[0].line)
    return list(map(unguard, sentences)) if is_saved_header(names) else sentences


def _find_header(path: Path, rows: list[Row], wanted: set[str]) -> int | None:
    """The row that has a wanted name, if only a title stands above it."""
    for n, (line, cells) in enumerate(rows[:SAMPLE_ROWS]):
        if wanted & {key(cell) for cell in cells}:
            narrower = all(width_of(row.cells) < width_of(cells) for row in rows[:n])
            if narrower or (n <= 2 and rows[n - 1].line + 1 < line):  # an empty row sets it apart
                return n
            if n <= 2:
                raise problem(path, "title_or_sentence", rows[0].line, skip=line - 1)
            break
    return None


def _may_be_name(sentences: list[str]) -> bool:
    """Whether the first cell is unlike the others, as "review" or "ご感想" is unlike a sentence."""

    def is_wordlike(text: str) -> bool:
        return bool(re.fullmatch(r"(?a:[\w-]+( \w+)?)|[^\Wぁ-ん]+", text))

    def finish(text: str) -> int:
        return 2 if not text[-1].isalnum() else int("ぁ" <= text[-1] <= "ん")

    first, *others = sentences[:SAMPLE_ROWS]
    return (
        key(first) in LABEL_NAMES
        or (is_wordlike(first) and 2 * sum(map(is_wordlike, others)) < len(others))
        or 4 * sum(finish(text) <= finish(first) for text in others) < len(others)
    )
