"""What every explorer shares: controls above a chart, and a still picture for saved notebooks."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from ..arrays import as_vectors
from ..language import current_language, say, speaking
from .chart import Chart
from .frame import Frame
from .still import still_png

MAX_SLIDER_VALUE = 1_000_000
_MOST_DECIMALS = 4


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

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        with speaking(self.language):
            png = b64encode(still_png(self.frame)).decode()
        return super()._repr_mimebundle_(**options) | {"image/png": png}


def wrapping_row(controls: Iterable[widgets.Widget]) -> widgets.Box:
    return widgets.HBox(list(controls), layout={"flex_flow": "row wrap"})


def stepped_slider(description: str, steps: Iterable[float], value: float) -> widgets.Widget:
    options = [(f"{step:g}", step) for step in steps]
    return widgets.SelectionSlider(description=description, options=options, value=value)


def component_sliders(vector: ArrayLike, key: str, most: int, reach: int) -> list[widgets.Widget]:
    """One slider for each of 2 to `most` components, all covering at least ±`reach`."""
    values = as_vectors(vector)
    if values.ndim != 1 or not 2 <= len(values) <= most:
        raise ValueError(say(f"explorers.{key}_count", most=most, shape=values.shape))
    if (largest := np.abs(values).max()) > MAX_SLIDER_VALUE:
        raise ValueError(say("explorers.too_large", value=largest, most=MAX_SLIDER_VALUE))
    reach = max(reach, int(np.ceil(largest)))
    # The browser moves a value to the nearest step, so the steps must be as fine as the values.
    decimals = next(
        (d for d in range(1, _MOST_DECIMALS) if np.abs(values.round(d) - values).max() < 1e-6),
        _MOST_DECIMALS,
    )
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


def slider_values(sliders: Iterable[widgets.Widget]) -> np.ndarray:
    """The values without the rounding noise of the browser's steps."""
    return np.round([slider.value for slider in sliders], _MOST_DECIMALS)
