"""Finding each student's ID and name in a roster."""

import re
import unicodedata
from pathlib import Path

from ..files.tables import Row, read_rows
from .errors import ClassError
from .uploads import printable

# Headings without case, spaces or punctuation. Where a roster has several, the earliest here wins.
_ID = (
    *("学籍番号", "学生番号", "学生証番号", "生徒番号", "学生id", "studentid", "studentnumber"),
    *("studentno", "idnumber", "idナンバ", "sisuserid", "id", "userid", "username", "ユーザid"),
    *("ユーザーid", "ユーザ名", "ユーザー名", "出席番号"),
)
_NAME = ("氏名", "学生氏名", "生徒氏名", "名前", "fullname", "studentname", "name", "student")
_NAME_IN_PARTS = (
    *(("姓", "名"), ("firstname", "lastname"), ("firstname", "surname")),
    *(("givenname", "familyname"), ("forename", "surname")),
)
# The names in rows with no ID: a line of a form that was not used, and two that Canvas adds.
_NOT_A_STUDENT = ("", "pointspossible", "studenttest")
# An ID becomes part of a file's name. Excel's damaged 1.23E+11 does not match either.
_USABLE_ID = re.compile(r"[^\W_][\w.@-]{0,63}")


def plain(text: str) -> str:
    """`text` without differences of width or case."""
    return unicodedata.normalize("NFKC", text).casefold()


def read_roster(
    path: Path,
    id_column: str | None = None,
    name_column: str | None = None,
    sheet: str | None = None,
) -> dict[str, str]:
    """Each student's name, by ID."""
    rows = read_rows(path, sheet=sheet)
    id_headings = [_heading(id_column)] if id_column else _ID
    name_headings = (
        [(_heading(name_column),)] if name_column else [*zip(_NAME), *_NAME_IN_PARTS]
    )  # fmt: skip
    for position, row in enumerate(rows):
        headings = [_heading(cell) for cell in row.cells]
        ids = [each for each in id_headings if each in headings]
        names = [parts for parts in name_headings if set(parts) <= set(headings)]
        if ids and names:
            columns = [headings.index(each) for each in (ids[0], *names[0])]
            below = [each for each in rows[position + 1 :] if each.cells != row.cells]
            return _students(path, below, columns)
    raise ClassError("roster_header", file=path)


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", plain(cell))


def _students(path: Path, rows: list[Row], columns: list[int]) -> dict[str, str]:
    students: dict[str, str] = {}
    lines: dict[str, int] = {}
    for line, cells in rows:
        written, *name = (cells[column] if column < len(cells) else "" for column in columns)
        student = unicodedata.normalize("NFKC", written).strip().removeprefix("'")
        if not student and _heading("".join(name)) in _NOT_A_STUDENT:
            continue
        if not _USABLE_ID.fullmatch(student):
            raise ClassError("roster_id", file=path, line=line, id=written)
        if (first := lines.setdefault(plain(student), line)) != line:
            raise ClassError("roster_twice", file=path, id=student, first=first, line=line)
        students[student] = printable(" ".join(" ".join(name).split()))
    if not students:
        raise ClassError("roster_empty", file=path)
    return students
