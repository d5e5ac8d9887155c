"""Comparing attempts with the solution, and naming what went wrong."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any, Literal

import numpy as np

from ..arrays import Floats
from .attempts import Attempt, attempt_function, attempt_value
from .model import Arguments, Exercise, Mistake

Status = Literal["untried", "wrong", "right"]

# Loose enough for float32 or another order of operations.
_RELATIVE_TOLERANCE = 1e-6
# The most that a learner's own rounding may take from the largest value.
_ROUNDING_LOSS = 0.01


@dataclass(frozen=True)
class Verdict:
    status: Status
    diagnosis: str = ""
    """The name of a `Mistake`, or a key of the message table."""
    mistake: Mistake | None = None
    arguments: Arguments = ()
    """The smallest input that fails."""
    yours: Attempt | None = None
    expected: Floats | str | None = None


def assess(exercise: Exercise, answer: Any) -> Verdict:
    """Run and judge a learner's answer."""
    if is_untouched(exercise, answer):
        return Verdict("untried")
    inputs = exercise.inputs()
    return judge(exercise, inputs, attempt(exercise, answer, inputs))


def is_untouched(exercise: Exercise, answer: Any) -> bool:
    """Whether `answer` is still the starter's function, whatever comments were added."""
    if exercise.cases is None or not inspect.isfunction(answer):
        return False
    return _logic(answer.__code__) == _logic(exercise.answer_in(exercise.starter).__code__)


def _logic(code: CodeType) -> tuple[object, ...]:
    constants = [_logic(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code, code.co_names, repr(constants)


def attempt(exercise: Exercise, answer: Any, inputs: Sequence[Arguments]) -> list[Attempt]:
    return [attempt_value(answer)] if exercise.cases is None else attempt_function(answer, inputs)


def judge(exercise: Exercise, inputs: Sequence[Arguments], yours: Sequence[Attempt]) -> Verdict:
    """Judge attempts at `inputs`. This runs none of the learner's code."""
    if exercise.cases is None and yours[0].problem == "blank":
        starter = attempt_value(exercise.answer_in(exercise.starter))
        if yours[0].detail in ("", "0", starter.detail):
            return Verdict("untried")
    if any(set(each.helpers_called) & set(exercise.without) for each in yours):
        return Verdict("wrong", "called_helper")
    expected = attempt(exercise, exercise.answer_in(exercise.solution), inputs)
    if broken := [each for each in expected if each.problem]:
        raise RuntimeError(f"The solution of {exercise.id} fails: {broken[0]}")

    def wrong(case: int, diagnosis: str, mistake: Mistake | None = None) -> Verdict:
        return Verdict("wrong", diagnosis, mistake, inputs[case], yours[case], expected[case].value)

    agrees = [_agree(exercise, *pair) for pair in zip(yours, expected, strict=True)]
    failing = [case for case, agreed in enumerate(agrees) if not agreed]
    if failing:
        case = failing[0]
        if mistake := _best_mistake(exercise, inputs, yours, failing):
            return wrong(case, mistake.name, mistake)
        return wrong(case, _plain_diagnosis(exercise, yours[case], expected[case].value))
    for case, each in enumerate(yours):
        if each.changed_input:
            return wrong(case, "changed_input")
    return Verdict("right")


def _agree(exercise: Exercise, yours: Attempt, other: Attempt) -> bool:
    mine, theirs = yours.value, other.value
    if yours.problem or other.problem:
        same_type = yours.detail.partition(":")[0] == other.detail.partition(":")[0]
        return yours.problem == other.problem == "error" and same_type
    if not (isinstance(mine, np.ndarray) and isinstance(theirs, np.ndarray)):
        return isinstance(mine, str) and isinstance(theirs, str) and mine == theirs
    if mine.shape != theirs.shape:
        return False
    largest = np.abs(theirs[np.isfinite(theirs)]).max(initial=0)
    # A whole-number answer, such as a count, is either hit or missed however large it is.
    slack = min(_RELATIVE_TOLERANCE * largest, 0.01) + 1e-12 * (1 + largest)
    if exercise.decimals is not None:
        slack += 10.0**-exercise.decimals
    if np.allclose(mine, theirs, rtol=0, atol=slack, equal_nan=True):
        return True
    # A function that rounds must keep more: its results go on into other calculations.
    rounded = _is_rounding(mine, theirs, 1 if exercise.cases is None else 3)
    return rounded and np.allclose(mine, theirs, rtol=0, atol=_ROUNDING_LOSS * largest)


def _best_mistake(
    exercise: Exercise, inputs: Sequence[Arguments], yours: Sequence[Attempt], failing: list[int]
) -> Mistake | None:
    """The mistake that explains the first failure, most of the others, and most cases in all."""
    best, best_score = None, 0
    for mistake in exercise.mistakes:
        theirs = attempt(exercise, mistake.answer, inputs)
        same = [_agree(exercise, *pair) for pair in zip(yours, theirs, strict=True)]
        explained = sum(same[case] for case in failing)
        if same[failing[0]] and 2 * explained > len(failing) and sum(same) > best_score:
            best, best_score = mistake, sum(same)
    return best


def _is_rounding(mine: object, exact: object, least_decimals: int) -> bool:
    if not (isinstance(mine, np.ndarray) and isinstance(exact, np.ndarray)):
        return False
    # Half a unit either way, because people round 0.125 up and NumPy rounds it down.
    return mine.shape == exact.shape and any(
        np.allclose(mine, mine.round(places), rtol=0, atol=1e-13)
        and np.allclose(mine, exact, rtol=0, atol=0.500001 * 10.0**-places)
        for places in range(least_decimals, 10)
    )


def _plain_diagnosis(exercise: Exercise, yours: Attempt, expected: Any) -> str:
    if yours.problem == "no_value" and exercise.cases is not None:
        return "printed" if yours.printed else "no_return"
    if exercise.choices:
        chosen = isinstance(yours.value, str) and yours.value in exercise.choices
        return "other_choice" if chosen else "not_a_choice"
    if yours.problem:
        return yours.problem
    if not isinstance(yours.value, np.ndarray):
        return "other_value" if isinstance(expected, str) else "text"
    if yours.value.shape != np.shape(expected):
        return "wrong_shape"
    if not np.isfinite(yours.value).all():
        return "not_finite"
    if yours.value.any() and _is_rounding(yours.value, expected, 1):
        return "too_rounded"
    return "changed_input" if yours.changed_input else "other_value"
