"""Finding the lessons' exercises. Exercise "4.2" is in `lessons/lesson04.py`."""

import pkgutil
import unicodedata
from importlib import import_module

from ..language import say
from . import lessons
from .model import Exercise


def lesson_numbers() -> list[int]:
    modules = pkgutil.iter_modules(lessons.__path__)
    return sorted(int(module.name.removeprefix("lesson")) for module in modules)


def lesson_exercises(lesson: int | str) -> list[Exercise]:
    if not (str(lesson).isdecimal() and int(lesson) in lesson_numbers()):
        raise ValueError(say("exercises.unknown_lesson", lesson=lesson))
    return import_module(f"{lessons.__name__}.lesson{int(lesson):02d}").EXERCISES


def find_exercise(exercise_id: str) -> Exercise:
    name = unicodedata.normalize("NFKC", str(exercise_id))  # a Japanese keyboard types "１．２"
    known = {each.id: each for each in lesson_exercises(name.partition(".")[0])}
    if name not in known:
        raise ValueError(say("exercises.unknown_id", id=exercise_id, known=", ".join(known)))
    return known[name]
