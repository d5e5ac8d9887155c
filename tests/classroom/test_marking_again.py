"""What must survive a second run: the teacher's marks, and nothing stale."""

import json
import shutil
from pathlib import Path

import pytest

from tests.classroom.course import Course, command, need_sandbox
from vecviz_lesson.classroom import marking
from vecviz_lesson.classroom.folder import ClassFolder
from vecviz_lesson.classroom.sandbox import Sandbox

NAMES = {"S001": "Placeholder A", "S002": "Placeholder B"}
GUIDE = Path(__file__).parents[2] / "docs" / "teaching.md"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    need_sandbox()
    course = Course(tmp_path_factory.mktemp("first"), NAMES)
    wrong = course.solved("S002").write("answer-1", "bird_logit = 99")
    course.mark(course.upload({"S001.ipynb": course.solved("S001"), "S002.ipynb": wrong}))
    return course


@pytest.fixture
def course(first_run, tmp_path):
    shutil.copytree(first_run.home, tmp_path, dirs_exist_ok=True)
    return Course(tmp_path, NAMES)


def standing(course, student):
    row = course.marks()[student]
    return row["Status"], row["Tasks"], row["Total"]


def test_the_teachers_marks_survive_a_regrade_and_a_lost_file(course):
    course.enter("S001", "written", 4.5, "Say <why>.")
    course.enter("S002", "1", 1)
    course.mark("--regrade")
    for lost in (course.place / "review.xlsx", course.folder / "gradebook.db"):
        lost.unlink()
        course.mark()
    assert standing(course, "S001") == ("graded", "14", "18.5")
    assert standing(course, "S002") == ("graded", "13", "")
    assert "Say &lt;why&gt;." in course.feedback("S001")


def test_a_resubmission_replaces_the_first_and_the_old_zip_does_not_bring_it_back(course):
    course.enter("S002", "written", 6)
    assert standing(course, "S002") == ("graded", "12", "")
    _, printed = course.mark(course.upload({"S002.ipynb": course.solved("S002")}, "later"))
    assert "S002: this submission replaces" in printed
    assert standing(course, "S002") == ("graded", "14", "20")
    assert "S002: passed over" in course.mark(course.home / "uploads")[1]
    assert standing(course, "S002") == ("graded", "14", "20")
    assert standing(course, "S001") == ("graded", "14", "")


def test_a_mark_for_an_answer_that_has_since_changed_is_not_exported(course):
    course.enter("S001", "written", 6)
    changed = course.solved("S001").write("answer-written", "Something else.")
    course.mark(course.upload({"S001.ipynb": changed}, "later"))
    assert standing(course, "S001") == ("needs review", "", "")
    assert "since you gave it 6" in course.marks()["S001"]["Reason"]
    course.enter("S001", "written", 2)
    course.mark()
    assert standing(course, "S001") == ("graded", "14", "16")


def test_a_broken_resubmission_does_not_leave_the_earlier_mark(course):
    course.mark(course.upload({"S001.ipynb": b"{"}, "later"))
    assert standing(course, "S001") == ("needs review", "", "")
    for task in ("1", "2", "3", "4", "5", "written"):
        course.enter("S001", task, 1)
    course.mark()
    assert standing(course, "S001") == ("graded", "5", "6")


def test_a_failed_regrade_exports_neither_zero_nor_the_earlier_mark(course, monkeypatch):
    def disk_full(*arguments):
        raise OSError("No space left on device")

    course.enter("S001", "written", 6)
    with monkeypatch.context() as patch:
        patch.setattr(Sandbox, "run", disk_full)
        course.mark("--regrade")
    assert standing(course, "S001") == ("needs review", "", "")
    assert "No space left" in course.marks()["S001"]["Reason"]
    assert "14" not in course.feedback("S001").partition("<main>")[2]
    course.mark()
    assert standing(course, "S001") == ("graded", "14", "20")


def test_an_interrupted_run_goes_on_where_it_stopped(course, monkeypatch):
    judged, real = [], marking.score

    def interrupt_the_second(paper, *others):
        judged.append(paper.student)
        if len(judged) == 2:
            raise KeyboardInterrupt
        return real(paper, *others)

    monkeypatch.setattr(marking, "score", interrupt_the_second)
    assert course.mark("--regrade", "--jobs", 1)[0] == 130
    assert standing(course, "S002") == ("needs review", "", "")
    assert course.mark()[0] == 0
    assert judged == ["S001", "S002", "S002"]
    assert standing(course, "S002") == ("graded", "12", "")


@pytest.mark.parametrize("mark", [7, -1, "good"])
def test_a_slip_in_the_sheet_is_named_and_the_sheet_is_kept(course, mark):
    course.enter("S001", "written", mark)
    before = (course.place / "review.xlsx").read_bytes()
    code, printed = course.mark()
    assert code == 1 and f"'{mark}' is not a number from 0 to 6" in printed
    assert (course.place / "review.xlsx").read_bytes() == before


def test_a_file_that_was_nobodys_leaves_the_list_once_it_is_named(course):
    course.mark(course.upload({"scan.ipynb": b"{"}, "stray"))
    assert "scan.ipynb" in course.mark()[1]
    assert "No student" not in course.mark(course.upload({"S001 scan.ipynb": b"{"}, "named"))[1]


def test_without_a_sandbox_nothing_runs_until_the_flag_is_given(tmp_path, monkeypatch):
    course, trace = Course(tmp_path, NAMES, language="ja"), tmp_path / "ran"
    files = {"S001.ipynb": course.solved("S001").add(f"open({str(trace)!r}, 'w').close()")}
    uploads = course.upload(files)
    monkeypatch.setattr(shutil, "which", lambda name: str(tmp_path / name))
    code, printed = course.mark(uploads)
    assert code == 1 and all(word in printed for word in ("WSL", "JupyterHub", "--no-sandbox"))
    assert not trace.exists() and not (course.place / "marks.csv").exists()
    assert course.mark(uploads, "--no-sandbox")[0] == 0
    assert trace.exists() and course.marks()["S001"]["問題の小計"] == "14"


def test_the_guides_private_task_is_marked_and_an_older_handout_is_noticed(tmp_path):
    need_sandbox()
    course = Course(tmp_path, NAMES)
    older = course.solved("S002")
    example = GUIDE.read_text("utf-8").partition("```python")[2].partition("```")[0]
    (course.folder / "private" / "softmax.py").write_text(example, "utf-8")
    course.hand_out("softmax")
    newer = course.solved("S001").write("answer-6", "dog_probability = vv.softmax([gap, 0])[0]")
    course.mark(course.upload({"S001.ipynb": newer, "S002.ipynb": older}))
    assert standing(course, "S001") == ("graded", "16", "")
    assert "differ from the present ones" in course.marks()["S002"]["Reason"]


def test_a_folder_of_another_format_is_refused_untouched(tmp_path):
    course = Course(tmp_path, NAMES)
    file = course.folder / "class.json"
    settings = json.loads(file.read_text())
    assert settings["format"] == 1
    file.write_text(json.dumps(settings | {"format": 2}))
    for code, printed in (course.mark(), command("handouts", course.folder, "ema", course.roster)):
        assert code == 1 and "has format 2" in printed
    assert not (course.folder / "ema").exists()


def test_a_second_run_at_the_same_time_is_refused(course):
    with ClassFolder.open(course.folder).alone():
        code, printed = course.mark()
    assert code == 1 and "Another vecviz-class" in printed
