"""Every lesson's exercises, against their own solutions and against learners' wrong answers."""

import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from scripts.lessons.claims import unshared_numbers
from scripts.lessons.markdown import markdown_faults
from vecviz_lesson.exercises import pages
from vecviz_lesson.exercises.catalogue import find_exercise, lesson_exercises, lesson_numbers
from vecviz_lesson.exercises.feedback import feedback
from vecviz_lesson.exercises.judging import assess
from vecviz_lesson.language import LANGUAGES, speaking

every_lesson = pytest.mark.parametrize("lesson", lesson_numbers(), ids="lesson{:02d}".format)


def wrong_answers(lesson):
    path = Path(__file__).parent / "learner_answers" / f"lesson{lesson:02d}.py"
    return runpy.run_path(str(path))["WRONG"]


def verdict_on(exercise, code):
    return assess(exercise, exercise.answer_in(code))


@every_lesson
def test_a_lesson_has_four_or_more_complete_exercises(lesson):
    exercises = lesson_exercises(lesson)
    assert len(exercises) >= 4
    assert [each.id for each in exercises] == [f"{lesson}.{n + 1}" for n in range(len(exercises))]
    assert len({each.kind for each in exercises}) >= 3
    for each in exercises:
        assert len(each.hints) >= 2 and each.mistakes, each.id
        said = [mistake.says for mistake in each.mistakes]
        for text in [each.title, each.prompt, each.explanation, *each.hints, *said]:
            assert tuple(text) == LANGUAGES and all(text.values()), each.id
            assert not unshared_numbers(list(text.values())), text


@every_lesson
@pytest.mark.parametrize("language", LANGUAGES)
def test_starters_are_untried_and_both_correct_answers_are_right(lesson, language):
    with speaking(language):
        for each in lesson_exercises(lesson):
            assert each.also_right.split() != each.solution.split(), each.id
            codes = [each.starter, each.solution, each.also_right]
            statuses = [verdict_on(each, code).status for code in codes]
            assert statuses == ["untried", "right", "right"], each.id
            hints = [pages.hint_markdown(each, n + 1) for n in range(len(each.hints))]
            for page in [pages.question_markdown(each), pages.solution_markdown(each), *hints]:
                assert not list(markdown_faults(page)), each.id


@every_lesson
def test_mistakes_are_told_apart_and_never_pass_when_rounded(lesson):
    for each in lesson_exercises(lesson):
        for mistake in each.mistakes:
            # A mistake may itself be written with the helper.
            assert assess(replace(each, without=()), mistake.answer).diagnosis == mistake.name, (
                each.id
            )
            if each.cases is None and not each.choices:
                for places in range(1, 5):
                    rounded = np.round(mistake.answer, places)
                    assert assess(each, rounded).status == "wrong", each.id


@every_lesson
def test_wrong_answers_get_their_own_diagnosis_in_every_language(lesson):
    for exercise_id, diagnosis, code in wrong_answers(lesson):
        exercise = find_exercise(exercise_id)
        verdict = verdict_on(exercise, code)
        assert (verdict.status, verdict.diagnosis) == ("wrong", diagnosis), code
        words = set()
        for language in LANGUAGES:
            with speaking(language):
                words.add(feedback(exercise, verdict)["text/plain"].splitlines()[1])
        assert len(words) == len(LANGUAGES), code


@every_lesson
def test_each_named_misconception_has_a_wrong_answer(lesson):
    named = {mistake.name for each in lesson_exercises(lesson) for mistake in each.mistakes}
    assert named <= {diagnosis for _, diagnosis, _ in wrong_answers(lesson)}
