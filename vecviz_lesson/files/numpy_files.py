"""Reading .npy and .npz files, never through pickle."""

import math
from contextlib import ExitStack
from pathlib import Path
from tokenize import TokenError
from typing import IO
from zipfile import BadZipFile, ZipFile
from zlib import error as BadCompression

import numpy as np
from numpy.lib import format as npy

from ..arrays import Floats, as_numbers
from .columns import Column
from .disk import MAX_VECTOR_MEGABYTES, check_count, check_unpacked_size, problem

_DAMAGE = (BadZipFile, BadCompression, EOFError, TokenError, RuntimeError)


def read_numpy(
    path: Path, array: str | None, labels: Column | bool | None
) -> tuple[list[str] | None, Floats]:
    try:
        with ExitStack() as stack:
            if path.suffix.lower() == ".npy":
                return None, _as_rows(path, _load(path, stack.enter_context(path.open("rb"))))
            check_unpacked_size(path, MAX_VECTOR_MEGABYTES)
            return _read_archive(path, stack.enter_context(ZipFile(path)), array, labels)
    except _DAMAGE:
        raise problem(path, "damaged") from None


def _read_archive(
    path: Path, archive: ZipFile, array: str | None, labels: Column | bool | None
) -> tuple[list[str] | None, Floats]:
    members = {name.removesuffix(".npy"): name for name in archive.namelist()}
    axes = {name: len(_header(path, archive.open(file))[0]) for name, file in members.items()}

    def choose(given: object, usual: str, candidates: list[str], option: str) -> np.ndarray:
        if given is None and (usual in candidates or len(candidates) == 1):
            given = usual if usual in candidates else candidates[0]
        if given not in members:
            raise problem(path, f"which_{option}", arrays=", ".join(map(repr, members)))
        return _load(path, archive.open(members.pop(str(given))))

    tables = [name for name in members if axes[name] == 2] or list(members)
    vectors = _as_rows(path, choose(array, "vectors", tables, "array"))
    lists = [name for name in members if axes[name] == 1]
    if labels is False or (labels is None and not lists):
        return None, vectors
    names = choose(labels, "labels", lists, "label_array")
    if names.shape != (len(vectors),):
        raise problem(path, "label_count", labels=names.size, count=len(vectors))
    return [
        n.decode(errors="backslashreplace") if isinstance(n, bytes) else str(n) for n in names
    ], vectors


def _header(path: Path, file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype]:
    try:
        old = npy.read_magic(file) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(file)
    except ValueError:
        raise problem(path, "damaged") from None
    return shape, dtype


def _load(path: Path, file: IO[bytes]) -> np.ndarray:
    shape, dtype = _header(path, file)
    if dtype.hasobject:
        raise problem(path, "pickle")
    check_count(path, math.prod(shape[:-1]), math.prod(shape))
    if math.prod(shape) * dtype.itemsize > MAX_VECTOR_MEGABYTES * 1e6:
        raise problem(path, "too_large", most=MAX_VECTOR_MEGABYTES)
    file.seek(0)
    try:
        return npy.read_array(file, allow_pickle=False)
    except ValueError:
        raise problem(path, "damaged") from None


def _as_rows(path: Path, values: np.ndarray) -> Floats:
    if values.dtype.kind not in "biuf" or values.ndim not in (1, 2) or not values.size:
        raise problem(path, "bad_array", shape=values.shape, dtype=values.dtype)
    vectors = np.atleast_2d(as_numbers(values))
    if not (finite := np.isfinite(vectors)).all():
        row, column = divmod(int(finite.argmin()), vectors.shape[1])
        raise problem(path, "array_not_finite", row=row, column=column, value=vectors[row, column])
    return vectors
