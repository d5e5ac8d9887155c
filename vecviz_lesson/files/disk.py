"""What every format shares: limits, error messages, decoding, and writing without loss."""

import io
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from charset_normalizer import from_bytes

from ..language import say

PathLike = str | os.PathLike[str]

MAX_MEGABYTES = 2_500
MAX_LINES = 1_000_000
MAX_NUMBERS = 160_000_000
_ENCODINGS = ["utf_8", "cp932", "utf_16", "cp1252"]
_SPREADSHEETS = {".xls", ".xlsb", ".ods", ".numbers"}
_PICKLES = {".pkl", ".pickle", ".joblib", ".pt", ".pth"}
_OTHER_FORMATS = {".json", ".jsonl", ".html", ".xml", ".rtf", ".pdf", ".docx", ".zip", ".gz"}


def problem(path: Path, key: str, line: int | None = None, /, **values: object) -> ValueError:
    """An error that gives the file, the line if there is one, and the cause."""
    cause = say(f"files.{key}", **values)
    return ValueError(
        say("files.at_line" if line else "files.in_file", file=path.name, line=line, cause=cause)
    )


def shown(text: str) -> str:
    """A user's text, short enough for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def readable(name: PathLike) -> Path:
    path = Path(name).expanduser()
    if not path.is_file():
        raise FileNotFoundError(say("files.not_found", file=name, folder=path.absolute().parent))
    suffix = path.suffix.lower()
    if suffix in _SPREADSHEETS | _OTHER_FORMATS:
        raise problem(path, "spreadsheet" if suffix in _SPREADSHEETS else "format", suffix=suffix)
    if suffix in _PICKLES:
        raise problem(path, "pickle")
    if path.stat().st_size > MAX_MEGABYTES * 1e6:
        raise problem(path, "too_large", most=MAX_MEGABYTES)
    return path


def check_unpacked_size(path: Path, megabytes: int) -> None:
    with ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > megabytes * 1e6:
            raise problem(path, "too_large_unpacked", most=megabytes)


def check_count(path: Path, rows: int, numbers: int = 0) -> None:
    if rows > MAX_LINES or numbers > MAX_NUMBERS:
        raise problem(path, "too_many", lines=MAX_LINES, numbers=MAX_NUMBERS)


def read_text(path: Path) -> str:
    # The library judges "noise" on samples, and a few names among numbers look like noise to it:
    # by default it garbles even valid UTF-8. With no sample to speak of, validity alone decides.
    match = from_bytes(
        path.read_bytes(),
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise problem(path, "not_text")
    return text


def numbered_lines(path: Path, text: str) -> Iterator[tuple[int, str]]:
    """Each line with its ending. Unlike `splitlines`, this makes no second copy of the text."""
    start = number = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        piece, start = text[start:end], end
        for line in io.StringIO(piece, newline="") if piece.find("\r", 0, -2) >= 0 else [piece]:
            number += 1
            check_count(path, number)
            yield number, line


def filled_lines(path: Path, text: str) -> list[tuple[int, str]]:
    return [(n, line.rstrip("\r\n")) for n, line in numbered_lines(path, text) if line.strip()]


@contextmanager
def writing(path: Path, overwrite: bool) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` only once it is complete."""
    if path.is_dir() or (path.exists() and not overwrite):
        raise FileExistsError(say("files.exists", file=path))
    target = path.resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(say("files.no_folder", folder=path.parent))
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".saving-") as folder:
            draft = Path(folder, "draft" + path.suffix.lower())
            yield draft
            if target.exists():
                if not overwrite:  # it appeared while we were writing
                    raise FileExistsError(say("files.exists", file=path))
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except PermissionError:
        raise PermissionError(say("files.locked", file=path)) from None
