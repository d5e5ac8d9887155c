"""Drawings for the lessons on softmax."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from ..figures import plot_bars
from ..language import say
from ..style import COLOURS, GREY, course_style


@course_style()
def exponential_curve(scores: ArrayLike) -> None:
    """The graph of exp, with the way from each score up to the curve and across to its value."""
    _, ax = plt.subplots()
    left, right = -3, np.max(scores) + 0.25
    x = np.linspace(left, right, 200)
    ax.plot(x, np.exp(x))
    for score in np.asarray(scores):
        height = np.exp(score)
        ax.plot([score, score, left], [0, height, height], ":", color=GREY, linewidth=1)
        ax.plot(score, height, "o", color=COLOURS[1])
        text = f"exp({score:.1f}) ≈ {height:.3f}".replace("-", "−")
        ax.annotate(text, (score, height), (-6, 4), textcoords="offset points", ha="right")
    ax.set(xlabel=say("softmax.score"), ylabel="exp(x)", xlim=(left, right), ylim=(0, None))


@course_style()
def bar_panels(panels: Mapping[str, ArrayLike], labels: Sequence[str]) -> None:
    """One small bar chart for each named list of values, from left to right."""
    _, axes = plt.subplots(1, len(panels), figsize=(2.8 * len(panels), 2.9))
    for ax, (name, values) in zip(axes, panels.items(), strict=True):
        plot_bars(values, labels, ylabel=name, ax=ax)
