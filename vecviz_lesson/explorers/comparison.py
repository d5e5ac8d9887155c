"""The numbers beside the legend, which say how alike the vectors really are."""

import numpy as np

from ..arrays import Floats
from ..maths import cosine_similarity
from .frame import number

_UNDEFINED = "–"


def cosine_cells(vectors: Floats, columns: list[int]) -> list[list[str]]:
    """The cosine of each vector with those at `columns`. A zero vector has none."""
    is_zero = ~vectors.any(axis=1)
    usable = np.where(is_zero[:, None], 1, vectors)
    cosines = cosine_similarity(usable, usable[columns])
    cosines[is_zero[:, None] | is_zero[columns]] = np.nan
    return [[_UNDEFINED if np.isnan(value) else number(value) for value in row] for row in cosines]


def gap_cells(vectors: Floats, curves: Floats, columns: list[int]) -> list[list[str]]:
    """The gap between two curves, as a share of the distance between their vectors."""
    gaps, distances = (
        np.linalg.norm(rows[:, None] - rows[columns], axis=-1) for rows in (curves, vectors)
    )
    shares = gaps / np.where(distances > 0, distances, np.nan)
    return [[_UNDEFINED if np.isnan(share) else percent(share) for share in row] for row in shares]


def percent(share: float) -> str:
    """`share` in per cent, which reads 100% only if nothing is lost."""
    return "100%" if share > 1 - 1e-9 else f"{min(share, 0.999):.1%}"
