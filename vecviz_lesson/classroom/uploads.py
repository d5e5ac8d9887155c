"""Reading what the students uploaded. Nothing is unpacked, and nothing is written."""

import hashlib
import json
import re
import stat
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import FileIO
from pathlib import Path
from typing import IO

from ..language import say
from .errors import ClassError

MAX_FILES = 20_000
MAX_TOTAL_MB = 2000
MAX_FILE_MB = 50
MAX_SOURCE_MB = 5
_MB = 1_000_000
_UTF8_FLAG = 0x800
_STAMP = re.compile(rb"vecviz:[a-z]{1,20}:[0-9a-f]{12}:[0-9a-f]{6}")
# What an archiver, Jupyter or an operating system adds by itself.
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.git/|\._|\.DS_Store$|Thumbs\.db$)")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

_Entry = tuple[str, int, Callable[[], IO[bytes]] | None]
"""A file's path, its size, and how to open it. A link cannot be opened."""


@dataclass
class Upload:
    """All that marking needs of one file. Outputs, tags and metadata are left behind."""

    path: str
    code: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    stamps: list[str] = field(default_factory=list)
    problem: str = ""
    content: str = ""
    """A digest, which two notebooks share if their cells say the same."""


def printable(text: str) -> str:
    """`text` without what would upset a terminal or a spreadsheet."""
    return _UNPRINTABLE.sub("", text)


def read_uploads(source: Path) -> list[Upload]:
    """Every file in a folder or a zip, or a single notebook."""
    if source.is_dir():
        return _read_all(source, list(_files(source.rglob("*"), source)))
    if source.suffix.lower() == ".ipynb":
        return _read_all(source, [(source.name, source.stat().st_size, partial(FileIO, source))])
    try:
        with zipfile.ZipFile(source) as archive:
            return _read_all(source, list(_members(archive)))
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError):
        raise ClassError("not_a_zip", file=source) from None


def _files(paths: Iterator[Path], root: Path) -> Iterator[_Entry]:
    for path in paths:
        status = path.lstat()
        if not stat.S_ISDIR(status.st_mode):
            opener = partial(FileIO, path) if stat.S_ISREG(status.st_mode) else None
            yield path.relative_to(root).as_posix(), status.st_size, opener


def _members(archive: zipfile.ZipFile) -> Iterator[_Entry]:
    for member in archive.infolist():
        name = member.orig_filename
        if not member.flag_bits & _UTF8_FLAG:
            name = _legacy_name(name.encode("cp437"))
        if not name.endswith(("/", "\\")):
            yield name.replace("\\", "/"), member.file_size, partial(archive.open, member)


def _legacy_name(raw: bytes) -> str:
    """A name with no stated encoding is UTF-8 from a Mac, or CP932 from Japanese Windows."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp932", "replace")


def _read_all(source: Path, entries: list[_Entry]) -> list[Upload]:
    total = sum(size for _, size, _ in entries if size <= MAX_FILE_MB * _MB)
    if len(entries) > MAX_FILES or total > MAX_TOTAL_MB * _MB:
        raise ClassError("too_much", file=source, files=MAX_FILES, megabytes=MAX_TOTAL_MB)
    wanted = [entry for entry in entries if not _LITTER.search(entry[0])]
    return [_read(*entry) for entry in sorted(wanted, key=lambda entry: entry[0])]


def _read(path: str, size: int, opener: Callable[[], IO[bytes]] | None) -> Upload:
    upload, data = Upload(printable(path)), f"{path} {size}".encode(errors="replace")
    too_big = say("classroom.too_big", file=MAX_FILE_MB, cells=MAX_SOURCE_MB)
    if opener is None or size > MAX_FILE_MB * _MB:
        upload.problem = too_big if opener else say("classroom.is_link")
    else:
        try:
            with opener() as file:
                data = file.read(size)
            upload.stamps = sorted({stamp.decode() for stamp in _STAMP.findall(data)})
            code, text = _sources(data)
        except Exception:  # each damaged archive or notebook fails in a way of its own
            damaged = path.lower().endswith(".ipynb")
            upload.problem = say("classroom.unreadable" if damaged else "classroom.not_a_notebook")
        else:
            data = json.dumps([code, text]).encode()
            if len(data) > MAX_SOURCE_MB * _MB:
                upload.problem = too_big
            else:
                upload.code, upload.text = code, text
    upload.content = hashlib.sha256(data).hexdigest()[:16]
    return upload


def _sources(data: bytes) -> tuple[list[str], list[str]]:
    code, text = list[str](), list[str]()
    for cell in json.loads(data)["cells"]:
        if source := printable("".join(cell["source"])).strip():
            (code if cell["cell_type"] == "code" else text).append(source)
    return code, text
