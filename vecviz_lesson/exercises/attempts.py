"""Running an answer and recording what happened, with no knowledge of the right result."""

import copy
import inspect
import io
import linecache
import sys
import time
import traceback
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, Literal

import numpy as np

from ..arrays import Floats
from .model import Arguments

SECONDS_PER_CALL = 2.0
_MAX_TEXT = 300

Problem = Literal[
    "blank", "no_value", "wrong_type", "not_a_function", "signature", "error", "too_slow"
]


@dataclass
class Attempt:
    """The outcome for one input: a value, or the problem that prevented one."""

    value: Floats | str | None = None
    problem: Problem | None = None
    detail: str = ""
    """The type of an unusable value, the count of items beside a blank, or "Error: message"."""
    line_number: int = 0
    line: str = ""
    printed: str = ""
    changed_input: bool = False
    helpers_called: list[str] = field(default_factory=list)


class _TooSlow(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


def attempt_value(value: object) -> Attempt:
    if value is None:
        return Attempt(problem="no_value")
    if isinstance(value, str):
        return Attempt(unicodedata.normalize("NFKC", value).strip(" ()").lower()[:_MAX_TEXT])
    try:
        array = np.asarray(value)
        if array.dtype == object and any(item is ... for item in array.flat):
            return Attempt(problem="blank", detail=str(sum(x is not ... for x in array.flat)))
        if array.dtype.kind == "U":
            return Attempt(str(array.tolist())[:_MAX_TEXT])
        if array.dtype.kind in "biufO":
            return Attempt(array.astype(np.float64))
    except (TypeError, ValueError, OverflowError):
        pass
    return Attempt(problem="wrong_type", detail=type(value).__name__)


def attempt_function(function: Any, inputs: Sequence[Arguments]) -> list[Attempt]:
    """One attempt for each input."""
    if not callable(function):
        problem: Problem = "blank" if function is ... else "not_a_function"
        return [Attempt(problem=problem, detail=type(function).__name__)] * len(inputs)
    attempts: list[Attempt] = []
    for arguments in inputs:
        hung = attempts and attempts[-1].problem == "too_slow"
        attempts.append(attempts[-1] if hung else _call(function, arguments))
    return attempts


def _call(function: Callable[..., object], arguments: Arguments) -> Attempt:
    handed = copy.deepcopy(arguments)
    home = getattr(function, "__globals__", None)
    printed, helpers = io.StringIO(), set[str]()
    try:
        with redirect_stdout(printed), warnings.catch_warnings(action="ignore"):  # noqa: SIM117
            with np.errstate(all="ignore"), _watching(home, helpers):
                result = function(*handed)
        attempt = attempt_value(result)
    except (Exception, SystemExit, _TooSlow) as error:
        attempt = _failure(error, home)
    if attempt.problem in ("blank", "no_value") and inspect.isfunction(function):
        attempt.line_number = max(line or 0 for _, _, line in function.__code__.co_lines())
        attempt.line = linecache.getline(function.__code__.co_filename, attempt.line_number).strip()
    attempt.printed = printed.getvalue()[:_MAX_TEXT]
    attempt.helpers_called = sorted(helpers)
    attempt.changed_input = not all(map(np.array_equal, handed, arguments))
    return attempt


@contextmanager
def _watching(home: object, helpers: set[str]) -> Iterator[None]:
    """Note calls of our helper, and stop the learner's own lines when time is up."""
    deadline = time.thread_time() + SECONDS_PER_CALL

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        if time.thread_time() > deadline:
            raise _TooSlow
        return on_line

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals.get("__name__", "").startswith("vecviz_lesson."):
            helpers.add(frame.f_code.co_name)
            return None
        return on_line if frame.f_globals is home else None

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


def _failure(error: BaseException, home: object) -> Attempt:
    attempt = Attempt(problem="error", detail=f"{type(error).__name__}: {error}"[:_MAX_TEXT])
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is home:
            attempt.line_number = number
            attempt.line = linecache.getline(frame.f_code.co_filename, number).strip()
    if isinstance(error, _TooSlow):
        attempt.problem, attempt.detail = "too_slow", ""
    elif isinstance(error, TypeError) and not attempt.line_number:
        attempt.problem = "signature"
    elif "ellipsis" in str(error):
        attempt.problem = "blank"
    return attempt
