"""The box in which the reader types a new sentence."""

from collections.abc import Callable
from html import escape

import ipywidgets as widgets

from ..language import current_language, say, speaking
from .explorer import wrapping_row


class SentenceBox(widgets.VBox):
    """Passes each sentence to `add`, and says what is happening meanwhile."""

    def __init__(self, add: Callable[[str], None], model: str) -> None:
        self.add, self.model, self.language = add, model, current_language()
        self.text = widgets.Text(
            description=say("explorers.sentence"),
            placeholder=say("explorers.sentence_help"),
            continuous_update=False,
            layout={"width": "min(95%, 40em)"},
        )
        self.retry = widgets.Button(description=say("explorers.retry"), layout={"display": "none"})
        self.status = widgets.HTML()
        super().__init__([wrapping_row([self.text, self.retry]), self.status])
        self.text.observe(self._submit, "value")
        self.retry.on_click(self._submit)

    def _submit(self, _event: object) -> None:
        if not (sentence := self.text.value.strip()):
            return
        with speaking(self.language):
            self._report("busy", say("explorers.embedding", model=self.model))
            try:
                self.add(sentence)
            except BaseException as error:  # an interrupt, too, must end the "busy" message
                self._report("error", say("explorers.not_added", cause=str(error) or repr(error)))
                if not isinstance(error, ValueError | OSError | ImportError):
                    raise
            else:
                self.text.value = ""
                self._report("done", say("explorers.added", sentence=sentence))

    def _report(self, state: str, message: str) -> None:
        self.status.value = f'<p class="vv-{state}" role="status">{escape(message)}</p>'
        self.retry.layout.display = None if state == "error" else "none"
