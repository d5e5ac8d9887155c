"""How long `check` takes to answer, over every exercise of the lessons."""

import runpy
from pathlib import Path
from statistics import median
from time import perf_counter

from vecviz_lesson.exercises.catalogue import find_exercise, lesson_exercises, lesson_numbers
from vecviz_lesson.exercises.feedback import feedback
from vecviz_lesson.exercises.judging import assess

ANSWERS = Path(__file__).parents[1] / "tests" / "learner_answers"


def milliseconds(exercise_id: str, code: str) -> float:
    exercise = find_exercise(exercise_id)
    answer, start = exercise.answer_in(code), perf_counter()
    feedback(exercise, assess(exercise, answer))
    return (perf_counter() - start) * 1e3


def main() -> None:
    exercises = [each for lesson in lesson_numbers() for each in lesson_exercises(lesson)]
    wrong = [row for path in ANSWERS.glob("*.py") for row in runpy.run_path(str(path))["WRONG"]]
    answers = {
        "untried": [(each.id, each.starter) for each in exercises],
        "right": [
            (each.id, code) for each in exercises for code in (each.solution, each.also_right)
        ],
        # An endless loop is given its two seconds on purpose.
        "wrong": [(name, code) for name, diagnosis, code in wrong if diagnosis != "too_slow"],
    }
    print(
        "| answers | count | median, ms | slowest, ms | slowest exercise |\n|---|--:|--:|--:|--:|"
    )
    for kind, rows in answers.items():
        times = [(milliseconds(*row), row[0]) for row in rows]
        middle, (worst, name) = median(time for time, _ in times), max(times)
        print(f"| {kind} | {len(times)} | {middle:.1f} | {worst:.0f} | {name} |")


if __name__ == "__main__":
    main()
