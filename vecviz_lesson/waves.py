"""Curves whose gaps are true distances: principal axes carried by cosine waves."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.fft import dct, idct

from .arrays import Floats, as_count, as_vectors
from .language import say

MAX_COMPONENTS = 8192


@dataclass(frozen=True, eq=False, repr=False)
class WaveBasis:
    """Draws a vector as a sum of cosine waves, with as many points as it has components.

    Its coordinate on axis k is the size of wave k, which makes k half-turns across the picture.
    Wave 0 is flat, so the first axis sets the height of the curve. Both steps are rotations, so
    the gap between two complete curves is the distance between their vectors.
    """

    centre: Floats
    """The mean of the reference set. Its curve is zero everywhere."""
    axes: Floats
    """One unit vector per row, at right angles, in order of the reference set's spread."""

    @classmethod
    def fit(cls, reference: ArrayLike) -> Self:
        """Find the principal axes of `reference`, which holds one vector per row."""
        rows = np.atleast_2d(as_vectors(reference))
        size = rows.shape[1]
        if size > MAX_COMPONENTS:
            raise ValueError(say("waves.too_long", size=size, most=MAX_COMPONENTS))
        if (rows == rows[0]).all():
            raise ValueError(say("waves.no_spread"))
        centre = rows.mean(axis=0)
        offsets = rows - centre
        offsets /= max(offsets.max(), -offsets.min())  # so that the squares fit
        spread, directions = np.linalg.eigh(offsets.T @ offsets)
        principal = directions[:, spread > spread[-1] * 1e-12][:, ::-1]
        # Rounding decides eigh's directions of no spread. QR fills them in alike on any processor.
        axes = np.linalg.qr(principal, mode="complete").Q.T
        largest = np.abs(axes).round(9).argmax(axis=1)
        return cls(centre, axes * np.sign(axes[np.arange(size), largest])[:, None])

    def scores(self, vectors: ArrayLike, terms: int | None = None) -> Floats:
        """Each vector's coordinates on the first `terms` axes (default: all), from the centre."""
        if terms is not None:
            terms = as_count(terms, "terms", 1, len(self.axes))
        return (self._matching(vectors) - self.centre) @ self.axes[:terms].T

    def curves(self, vectors: ArrayLike, terms: int | None = None) -> Floats:
        """Each vector's curve from the `terms` slowest waves. Only all of them lose nothing."""
        return idct(self.scores(vectors, terms), n=len(self.axes), norm="ortho")

    def vectors(self, curves: ArrayLike) -> Floats:
        """Undo `curves`. Along the axes that a curve left out, its vector lies at the centre."""
        return dct(self._matching(curves), norm="ortho") @ self.axes + self.centre

    def share_kept(self, vectors: ArrayLike, terms: int | None = None) -> float:
        """The share, 0 to 1, of the vectors' squared distance from the centre that `terms` keep.

        It flatters the basis on the vectors it was fitted to, so measure it on others.
        """
        kept = np.square(self.scores(vectors, terms)).sum()
        whole = np.square(self._matching(vectors) - self.centre).sum()
        return min(float(kept / whole), 1.0) if whole else 1.0

    def _matching(self, values: ArrayLike) -> Floats:
        rows = as_vectors(values)
        if rows.shape[-1] != len(self.axes):
            raise ValueError(say("waves.wrong_size", given=rows.shape[-1], size=len(self.axes)))
        return rows

    def __repr__(self) -> str:
        return f"WaveBasis({len(self.axes)})"
