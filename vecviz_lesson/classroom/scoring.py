"""From a student's cells to a score for each task. None of their code runs here."""

import re
from dataclasses import dataclass

from ..exercises.attempts import Attempt
from ..exercises.feedback import diagnosis_text
from ..exercises.judging import Verdict, judge
from ..exercises.model import Arguments
from ..language import say
from .handouts import IMPORTS, setup_code
from .model import Task
from .papers import Paper
from .runs import read_run

# Errors that may be the sandbox's doing: the same cell could have worked on the student's machine.
_NOT_THEIR_FAULT = {
    *("TooSlow", "TooMuchOutput", "MemoryError", "EOFError", "ImportError", "ModuleNotFoundError"),
    *("OSError", "FileNotFoundError", "PermissionError"),
}
_LIMITS = {"TooSlow": "time", "TooMuchOutput": "output", "MemoryError": "memory"}


@dataclass
class Score:
    points: float
    diagnosis: str
    """The name of what went wrong, or "right"."""
    feedback: str
    """For the student. It holds no hidden input, no expected value and no text from the run."""
    doubt: str = ""
    """For the teacher: why `points` is only a suggestion."""


def cells_to_run(paper: Paper, code: list[str]) -> list[str]:
    """A fresh setup cell, the starters that are unchanged, and then the student's cells in order.

    So a leftover starter never overwrites an answer that was written elsewhere. Our own cells that
    only style or draw are left out: loading Matplotlib would take most of the time.
    """
    unchanged = [starter for starter in paper.starters if starter in code]
    ours = {setup_code(paper), *paper.starters, *paper.displays}
    return ["\n".join([IMPORTS, *paper.givens]), *unchanged, *(c for c in code if c not in ours)]


def hidden_inputs(paper: Paper) -> dict[str, list[Arguments] | None]:
    return {task.answer_name: paper.inputs(task) if task.cases else None for task in paper.tasks}


def score(paper: Paper, cells: list[str], report: bytes) -> dict[str, Score]:
    inputs = {task.answer_name: paper.inputs(task) for task in paper.tasks}
    run = read_run(report, len(cells), {name: len(cases) for name, cases in inputs.items()})
    if 0 in run.errors:
        raise RuntimeError(f"The setup cell failed with {run.errors[0][0]}")
    failures = {cells[number]: kinds for number, kinds in run.errors.items()}
    scores = {}
    for task, starter in zip(paper.tasks, paper.starters, strict=True):
        name = task.answer_name
        written = run.answers[name][starter in cells :]
        verdicts = [judge(task, inputs[name], attempts) for attempts in written]
        verdict = verdicts[-1] if verdicts else Verdict("untried")
        if verdict.status == "right":
            scores[task.id] = Score(task.points, "right", say("classroom_pages.right"))
            continue
        doubts = [
            _failure(kinds, cell)
            for cell, kinds in failures.items()
            if _may_hide_an_answer(cell, kinds, name, verdict)
        ]
        if not run.answers[name]:
            doubts.append(say("classroom.undefined", name=name))
        if any(each.status == "right" for each in verdicts):
            doubts.append(say("classroom.redefined", name=name))
        if verdict.yours:
            doubts += _stopped_call(verdict.yours, name)
        feedback = _feedback(task, verdict, cells)
        scores[task.id] = Score(0, verdict.diagnosis or "untried", feedback, "".join(doubts[:1]))
    return scores


def _may_hide_an_answer(cell: str, kinds: list[str], name: str, verdict: Verdict) -> bool:
    """False for a cell that only tried a wrong answer out: the answer itself has been judged."""
    never_ran = verdict.status == "untried" or {"SyntaxError", "NameError"} & set(kinds)
    return bool(_NOT_THEIR_FAULT & set(kinds) or (never_ran and mentions(cell, name)))


def mentions(cell: str, name: str) -> bool:
    return re.search(rf"\b{name}\b", cell) is not None


def _failure(kinds: list[str], code: str) -> str:
    start = code.partition("\n")[0][:40]
    if limits := [_LIMITS[kind] for kind in kinds if kind in _LIMITS]:
        return say("classroom.stopped_at", start=start, limit=say(f"classroom.limit_{limits[0]}"))
    return say("classroom.failed_at", start=start, error=kinds[0])


def _stopped_call(attempt: Attempt, name: str) -> list[str]:
    if attempt.problem == "too_slow":
        return [_failure(["TooSlow"], name)]
    # A NameError often means that the cells were run in another order than they stand in.
    doubtful = attempt.problem == "error" and attempt.detail in {*_NOT_THEIR_FAULT, "NameError"}
    return [_failure([attempt.detail], name)] if doubtful else []


def _feedback(task: Task, verdict: Verdict, cells: list[str]) -> str:
    if verdict.status == "untried":
        return say("classroom_pages.untried")
    if verdict.diagnosis == "wrong_shape":  # the usual message gives the size of a hidden input
        return say("classroom_pages.wrong_shape")
    if verdict.diagnosis == "error" and verdict.yours:
        line = verdict.yours.line
        is_theirs = line and any(line in map(str.strip, cell.splitlines()) for cell in cells)
        key = "classroom_pages.error_at" if is_theirs else "classroom_pages.error"
        return say(key, error=verdict.yours.detail, line=line)
    return diagnosis_text(task, verdict)
