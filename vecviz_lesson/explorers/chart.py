"""The widget that draws a frame in the browser."""

from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget

from ..language import current_language, say
from .frame import Frame

_HERE = Path(__file__).parent


class Chart(AnyWidget):
    _esm = (_HERE / "chart.js").read_text(encoding="utf-8")
    _css = (_HERE / "chart.css").read_text(encoding="utf-8")

    drawing = traitlets.Dict().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    hidden = traitlets.List(traitlets.Int()).tag(sync=True)
    """The keys of the legend entries that the reader has switched off."""

    def show(self, frame: Frame) -> None:
        words = {
            "language": current_language(),
            "help": say("explorers.chart_help"),
            "model": say("figures.model", model=frame.model) if frame.model else "",
        }
        with self.hold_sync():
            self.drawing, self.error = _plain(vars(frame) | words), ""


def _plain(value: object) -> Any:
    """`value` as JSON, but for arrays, which travel faster as bytes."""
    if isinstance(value, np.ndarray):
        return value.astype("<f8", copy=False).tobytes()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return _plain(vars(value)) if is_dataclass(value) else value
