"""Reading vectors and their labels from a table."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ..arrays import Floats
from .columns import LABEL_NAMES, Column, describe, find_column, key, width_of
from .disk import (
    MAX_VECTOR_MEGABYTES,
    PathLike,
    check_ahead,
    check_count,
    filled_lines,
    problem,
    readable,
    shown,
)
from .layout import Layout, find_layout
from .numbers import Notation, unpack
from .numpy_files import read_numpy
from .saving import is_saved_header
from .tables import SAMPLE_ROWS, WORKBOOKS, Record, Row, read_records, unguard


def read_vectors(
    path: PathLike,
    *,
    header: bool | None = None,
    labels: Column | bool | None = None,
    ignore: Column | Sequence[Column] | None = None,
    skip: int = 0,
    decimal: str | None = None,
    sheet: str | None = None,
    array: str | None = None,
    metadata: PathLike | None = None,
) -> tuple[list[str], Floats]:
    """The labels and the vectors, one per row, in a CSV, TSV, text, xlsx, .npy or .npz file.

    Without labels in the file, the rows are labelled "0", "1", and so on. The options are for
    files that can be read in two ways, and the error for such a file says which one to use.
    """
    path = readable(path, MAX_VECTOR_MEGABYTES)
    if decimal not in (None, ".", ","):
        raise problem(path, "bad_decimal", value=decimal)
    partner = metadata or _partner(path)
    own_labels = False if metadata or (partner and labels is not None) else labels
    if path.suffix.lower() in (".npy", ".npz"):
        names, vectors = read_numpy(path, array, own_labels)
    else:
        records = (row for row in read_records(path, sheet, spaces=True) if row.line > skip)
        ignore = [ignore] if isinstance(ignore, str | int) else ignore
        names, vectors = _read_table(path, records, header, own_labels, ignore, decimal)
    if names is None and labels is not False and partner:
        names = _read_metadata(readable(partner), labels, len(vectors))
    return names or [str(row) for row in range(len(vectors))], vectors


def _read_table(
    path: Path,
    records: Iterator[Record],
    header: bool | None,
    labels: Column | bool | None,
    ignore: Sequence[Column] | None,
    decimal: str | None,
) -> tuple[list[str] | None, Floats]:
    head = list(islice(records, SAMPLE_ROWS))
    if not head:
        raise problem(path, "empty")
    rows = [Row(record.line, record.split()) for record in head]
    promised = _word2vec_count(path, rows, header) if head[0].separator == " " else None
    if promised is not None:
        rows, header, labels, ignore = rows[1:], False, 0, ignore or ()
    if is_saved_header(rows[0].cells) and labels is None:
        labels = 0  # even if the labels look like vectors
    layout = find_layout(path, rows, header, labels, ignore)
    sample = (
        row.cells[n]
        for row in rows
        if row.line >= layout.first_line
        for n in layout.components[:50]
        if n < len(row.cells)
    )
    if decimal:
        notation = Notation(decimal, stated=True)
    elif layout.packed:
        notation = Notation.guess(chain.from_iterable(map(unpack, sample)), ",")
    else:
        notation = Notation.guess(sample, head[0].separator)

    if not layout.packed and path.suffix.lower() not in WORKBOOKS:
        check_ahead(path, len(layout.components))

    ours = is_saved_header(layout.names)
    above = [record[1:] for record in head if record.line < layout.first_line]
    names, values, size = [], array("d"), None
    for record in chain(head, records):
        if record.line < layout.first_line:
            continue
        if record[1:] in above:  # appending with pandas repeats its header of numbers
            raise problem(path, "header_again", record.line)
        cells, vector = _read_row(path, record, layout, notation)
        size = size or len(vector)
        if len(vector) != size:
            raise problem(path, "ragged_vector", record.line, count=len(vector), expected=size)
        if layout.label is not None:
            label = cells[layout.label]
            names.append(unguard(label) if ours else label.strip() or label)
        values += vector
        check_count(path, 0, len(values))
    vectors = np.frombuffer(values).reshape(-1, size or 1)
    if promised not in (None, len(vectors)):
        raise problem(path, "word2vec_count", head[0].line, promised=promised, count=len(vectors))
    if size == 1 and not (names or layout.names or layout.packed):
        return None, vectors.T  # np.savetxt writes a single vector downwards
    return names or None, vectors


def _word2vec_count(path: Path, rows: list[Row], header: bool | None) -> int | None:
    """The number of words that a first line such as "3 768" announces."""
    sizes = re.fullmatch(r"(\d{1,9}) (\d{1,9})", " ".join(rows[0].cells))
    if not sizes or header is False or int(sizes[2]) + 1 not in [len(r.cells) for r in rows[1:]]:
        return None
    if sizes[2] == "1" and header is None:  # as wide as the rows below it
        raise problem(path, "header_or_data", rows[0].line)
    check_count(path, int(sizes[1]), int(sizes[1]) * int(sizes[2]))
    return int(sizes[1])


def _read_row(
    path: Path, record: Record, layout: Layout, notation: Notation
) -> tuple[list[str], array]:
    """The cells that hold the label, and the vector."""
    first, count = layout.components[0], len(layout.components)
    if first + count == layout.width and not (layout.packed or layout.margin):
        *cells, rest = record.split(first)
        if len(cells) == first and record.rest:
            vector = notation.parse_quickly(rest.rstrip(record.separator), record.separator)
            if vector is not None and len(vector) == count:
                return cells, vector

    cells = record.split()
    if len(cells) < layout.width - (layout.label == layout.width - 1 and not record.rest) or (
        width_of(cells) > layout.width or width_of(cells[: layout.margin])
    ):
        raise problem(path, "ragged", record.line, count=width_of(cells), expected=layout.width)
    cells = cells + [""]
    items = [cells[n] for n in layout.components]
    if layout.packed:
        items = unpack(items[0]) or items
    vector = notation.parse_quickly("\t".join(items), "\t")
    if vector is not None and len(vector) == len(items):
        return cells, vector
    vector = array("d")
    for n, item in enumerate(items):
        value = notation.parse(item)
        if isinstance(value, str):
            column = first if layout.packed else layout.components[n]
            place = describe([column], layout.names, []) if layout.names else column
            raise problem(path, value, record.line, value=shown(item), column=place)
        vector.append(value)
    return cells, vector


def _partner(path: Path) -> Path | None:
    """The Embedding Projector's metadata.tsv beside vectors.tsv or tensors.tsv."""
    for word in ("metadata", "meta"):
        name = re.sub("(?i)vectors?|tensors?|vecs", word, path.name)
        if name != path.name and path.suffix.lower() == ".tsv" and path.with_name(name).is_file():
            return path.with_name(name)
    return None


def _read_metadata(path: Path, labels: Column | bool | None, count: int) -> list[str]:
    """As in the Projector: no quoting, and a header only if there are several columns."""
    rows = [Row(n, line.split("\t")) for n, line in filled_lines(path)]
    names, column = rows[0].cells if rows else [], 0
    if len(names) > 1 or (len(rows) == count + 1 and key(names[0]) in LABEL_NAMES):
        rows = rows[1:]
        known = [n for n, name in enumerate(names) if key(name) in LABEL_NAMES]
        if labels is None and len(known) != 1:
            raise problem(path, "which_metadata", columns=describe(range(len(names)), names, []))
        column = known[0] if labels is None else find_column(path, labels, names, [])
    for line, cells in rows:
        if len(cells) != len(names):
            raise problem(path, "ragged", line, count=len(cells), expected=len(names))
    if len(rows) != count:
        raise problem(path, "label_count", labels=len(rows), count=count)
    return [row.cells[column].strip() for row in rows]
