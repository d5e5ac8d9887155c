"""What an exercise consists of."""

import ast
import linecache
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

import vecviz_lesson

from ..language import Text, localise

Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Mistake:
    """A misconception, recognised by the answer it leads to."""

    name: str
    answer: Any
    """The wrong value, or a function that goes wrong in this way."""
    says: Text
    """What went wrong and what to look at. Plain text, with `backticks` for code."""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """One task. Its code is text, because the learner reads the very code that we run.

    The last name that `starter` defines is the answer, and `solution` and `also_right` define the
    same name. All three may use `np`, `vv` and `«English|日本語»`.
    """

    id: str
    kind: Literal["predict", "by_hand", "function", "bug", "proof"]
    title: Text
    prompt: Text
    starter: str
    hints: Sequence[Text]
    solution: str
    explanation: Text
    also_right: str
    """A correct answer by another route. The tests run it, which tests the prompt's truth too."""
    mistakes: Sequence[Mistake] = ()
    cases: Callable[[np.random.Generator], Sequence[Arguments]] | None = None
    """The inputs to try a function on. None if the answer is a value."""
    decimals: int | None = None
    """Accept a difference of one unit in this decimal place, as work by hand may give."""
    choices: Sequence[str] = ()
    """The letters of a multiple-choice question."""
    without: Sequence[str] = ()
    """Functions of the helper that would do the learner's work for them."""
    picture: Literal["curves", "bars"] | None = None
    """How to draw a wrong vector beside the right one."""

    @property
    def answer_name(self) -> str:
        last = ast.parse(localise(self.starter)).body[-1]
        if isinstance(last, ast.Assign):
            return ast.unparse(last.targets[0])
        if isinstance(last, ast.FunctionDef):
            return last.name
        raise ValueError(f"The starter of {self.id} must end in an assignment or a function.")

    def answer_in(self, code: str) -> Any:
        """Run `code` and return the answer that it defines."""
        source = localise(code)
        filename = f"<exercise {hash(source)}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        namespace = {"np": np, "vv": vecviz_lesson}
        exec(compile(source, filename, "exec"), namespace)
        return namespace[self.answer_name]

    def inputs(self, seed: int = 0) -> list[Arguments]:
        """The generated inputs, smallest first. A value has one empty case."""
        if self.cases is None:
            return [()]
        cases = self.cases(np.random.default_rng(seed))
        return sorted(cases, key=lambda case: sum(np.size(argument) for argument in case))
