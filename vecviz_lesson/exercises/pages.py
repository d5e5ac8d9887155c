"""An exercise's question, hints and solution as Markdown, and its cell as code."""

from ..language import localise, say
from .model import Exercise


def question_markdown(exercise: Exercise) -> str:
    kind, title = say(f"exercises.kind_{exercise.kind}"), localise(exercise.title)
    heading = say("exercises.heading", id=exercise.id, kind=kind, title=title)
    return f"### {heading}\n\n{localise(exercise.prompt).strip()}"


def answer_cell(exercise: Exercise, code: str) -> str:
    """The notebook cell that defines an answer with `code` and checks it."""
    return f'{localise(code).strip()}\n\nvv.check("{exercise.id}", {exercise.answer_name})'


def hint_markdown(exercise: Exercise, number: int) -> str:
    heading = say("exercises.hint", number=number, count=len(exercise.hints))
    return f"**{heading}**\n\n{localise(exercise.hints[number - 1]).strip()}"


def solution_markdown(exercise: Exercise) -> str:
    return "\n\n".join(
        [
            f"**{say('exercises.solution', id=exercise.id)}**",
            localise(exercise.explanation).strip(),
            f"```python\n{localise(exercise.solution).strip()}\n```",
        ]
    )
