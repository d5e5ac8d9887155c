"""What a learner calls: `check`, `hint`, `solution` and `progress`."""

from collections import Counter

from IPython.display import display

from ..language import localise, say
from .catalogue import find_exercise, lesson_exercises
from .feedback import MARKS, feedback
from .judging import Status, assess
from .pages import hint_markdown, solution_markdown

_latest: dict[str, Status] = {}
_hints_given = Counter[str]()


def check(exercise_id: str, answer: object) -> None:
    """Say whether `answer` is not tried yet, wrong (and why) or right."""
    exercise = find_exercise(exercise_id)
    verdict = assess(exercise, answer)
    _latest[exercise.id] = verdict.status
    display(feedback(exercise, verdict), raw=True)


def hint(exercise_id: str) -> None:
    """Show the hints so far, and one more each time it is called."""
    exercise = find_exercise(exercise_id)
    given = _hints_given[exercise.id] = min(_hints_given[exercise.id] + 1, len(exercise.hints))
    hints = [hint_markdown(exercise, number) for number in range(1, given + 1)]
    then = "more_hints" if given < len(exercise.hints) else "no_more_hints"
    _show("\n\n".join([*hints, say(f"exercises.{then}", id=exercise.id)]))


def solution(exercise_id: str) -> None:
    """Show the worked solution."""
    _show(solution_markdown(find_exercise(exercise_id)))


def progress(lesson: int) -> None:
    """List a lesson's exercises with the result of each one's latest check."""
    statuses = [(each, _latest.get(each.id, "untried")) for each in lesson_exercises(lesson)]
    solved = sum(status == "right" for _, status in statuses)
    lines = [
        f"- {MARKS[status]} {each.id} {localise(each.title)}{say(f'exercises.state_{status}')}"
        for each, status in statuses
    ]
    heading = say("exercises.progress", solved=solved, count=len(lines))
    _show("\n".join([f"**{heading}**", "", *lines]))


def _show(markdown: str) -> None:
    display({"text/markdown": markdown, "text/plain": markdown}, raw=True)
