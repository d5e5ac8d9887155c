"""The one look that every figure shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes

from .language import set_language

# Okabe and Ito's colour-blind-safe palette, without the yellow that vanishes on white.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
# Lines and markers differ in form as well, so that colour never stands alone.
DASHES = ("-", "--", "-.", ":")
MARKERS = ("o", "^", "s", "D", "v")
GREY = "#666666"

with mpl.rc_context():  # the import registers the font, but also changes the user's settings
    import matplotlib_fontja  # noqa: F401

STYLE: dict[Any, Any] = {
    "font.family": ["IPAexGothic", "DejaVu Sans"],
    "font.size": 11,
    "figure.figsize": (7.2, 3.4),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.wspace": 0.06,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlesize": 12,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "legend.fontsize": 10,
    "lines.linewidth": 1.8,
    "image.cmap": "Blues",
}


def setup(language: str = "en") -> None:
    """Prepare a notebook: the language of all messages, the figure style and tidy printing."""
    from IPython import get_ipython  # slow to import outside a notebook

    set_language(language)
    mpl.rcParams.update(STYLE)
    # Few digits, so that processors that round differently print the same; no np.float64(...).
    np.set_printoptions(precision=4, suppress=True, legacy="1.25")
    if shell := get_ipython():
        # A cell that ends in a plot shows the picture alone, without "<Axes: ...>" above it.
        shell.display_formatter.ipython_display_formatter.for_type(Axes, lambda _: None)


@contextmanager
def course_style() -> Iterator[None]:
    """Draw in the course's style inside a `with` block, whether or not `setup` was called."""
    # rc_context would also undo the interactive mode that a notebook's first figure turns on.
    previous = {key: mpl.rcParams[key] for key in STYLE}
    mpl.rcParams.update(STYLE)
    try:
        yield
    finally:
        mpl.rcParams.update(previous)
