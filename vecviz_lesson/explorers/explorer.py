"""What every explorer shares: controls above a chart, and a still picture for saved notebooks."""

from base64 import b64encode
from collections.abc import Iterable, Sequence

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from numpy.typing import ArrayLike

from ..arrays import as_vectors
from ..language import current_language, say, speaking
from .chart import Chart
from .frame import Frame
from .still import still_png

MAX_SLIDER_VALUE = 1_000_000
_MOST_DECIMALS = 3
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Explorer(widgets.VBox):
    """Draws `compose()` again whenever a control changes.

    A drag leaves no queue of stale frames: ipywidgets holds a control's next value back until the
    kernel has dealt with the last one, and then sends only the newest.
    """

    def __init__(self, *control_rows: Sequence[widgets.Widget]) -> None:
        super().__init__()
        self.add_class("vv-explorer")
        self.language = current_language()
        self.chart = Chart()
        self.frame = self.compose()
        self.chart.show(self.frame)
        self.children = [*map(wrapping_row, control_rows), self.chart]
        self.chart.observe(self.redraw, "hidden")
        for row in control_rows:
            for control in row:
                control.observe(self.redraw, "value")

    def compose(self) -> Frame:
        raise NotImplementedError

    def redraw(self, _change: object = None) -> None:
        with speaking(self.language):
            try:
                self.frame = self.compose()
                self.chart.show(self.frame)
            except Exception as error:
                # JupyterLab puts a callback's traceback in its log, where no reader looks.
                self.chart.error = say("explorers.failed", cause=str(error) or repr(error))
                raise

    def __repr__(self) -> str:
        with speaking(self.language):
            return say("explorers.plain")

    def _ipython_display_(self) -> None:
        """Show a still picture and then the widget, whose style sheet hides the picture.

        In one output, a reopened notebook would show "model not found" and no picture at all.
        """
        with speaking(self.language):
            png = b64encode(still_png(self.frame)).decode()
        display({"image/png": png, "text/plain": repr(self)}, raw=True)
        display({_WIDGET_VIEW: self._repr_mimebundle_()[_WIDGET_VIEW]}, raw=True)


def wrapping_row(controls: Iterable[widgets.Widget]) -> widgets.Box:
    return widgets.HBox(list(controls), layout={"flex_flow": "row wrap"})


def stepped_slider(description: str, steps: Iterable[float], value: float) -> widgets.Widget:
    options = [(f"{step:g}", step) for step in steps]
    return widgets.SelectionSlider(description=description, options=options, value=value)


def component_sliders(vector: ArrayLike, key: str, most: int, reach: int) -> list[widgets.Widget]:
    """One slider for each of 2 to `most` components, covering at least ±`reach`.

    Fractions such as cosines get ±1 instead, or a pixel would be a large step for them.
    """
    values = as_vectors(vector)
    if values.ndim != 1 or not 2 <= len(values) <= most:
        raise ValueError(say(f"explorers.{key}_count", most=most, shape=values.shape))
    if (largest := np.abs(values).max()) > MAX_SLIDER_VALUE:
        raise ValueError(say("explorers.too_large", value=largest, most=MAX_SLIDER_VALUE))
    # The browser moves a value to the nearest step, so the steps must be as fine as the values.
    decimals = next(
        (d for d in range(1, _MOST_DECIMALS) if np.abs(values.round(d) - values).max() < 1e-6),
        _MOST_DECIMALS,
    )
    reach = 1 if largest <= 1 and decimals > 1 else max(reach, int(np.ceil(largest)))
    return [
        widgets.FloatSlider(
            description=say(f"explorers.{key}", index=index),
            value=value,
            min=-reach,
            max=reach,
            step=10**-decimals,
            readout_format=f".{decimals}f",
        )
        for index, value in enumerate(values.round(decimals))
    ]


def rename(control: widgets.Widget, name: str) -> None:
    """Label `control` with a user's words, which JupyterLab would otherwise read as TeX."""
    control.description = name.replace("\\", "\\\N{WORD JOINER}").replace("$", r"\$")
    control.tooltip = name


def slider_values(sliders: Iterable[widgets.Widget]) -> np.ndarray:
    """The values without the rounding noise of the browser's steps."""
    return np.round([slider.value for slider in sliders], _MOST_DECIMALS)
