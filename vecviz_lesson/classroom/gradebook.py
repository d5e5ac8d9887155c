"""The marks, kept in nbgrader's gradebook: automatic and manual scores, and comments."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbformat import NotebookNode
from nbgrader.api import Comment, Grade, Gradebook, MissingEntry, SubmittedNotebook
from nbgrader.dbutil import ALEMBIC_DIR
from nbgrader.preprocessors import SaveCells
from sqlalchemy import URL, NullPool, create_engine, text

from .errors import ClassError
from .scoring import Score

# nbgrader does not record which answer a manual score was given for, so we add that.
_CREATE = "CREATE TABLE IF NOT EXISTS vecviz_marked (grade_id TEXT PRIMARY KEY, answer TEXT)"


@dataclass(frozen=True)
class Manual:
    """The teacher's own mark and comment for one task."""

    points: float | None
    comment: str
    answer: str
    """A digest of the answer that they saw."""


def _stamp_if_new(url: URL) -> None:
    """Record the schema's version. nbgrader itself would need `alembic` on the PATH for that."""
    with create_engine(url, poolclass=NullPool).begin() as connection:
        context = MigrationContext.configure(connection)
        if context.get_current_revision() is None:
            context.stamp(ScriptDirectory(ALEMBIC_DIR), "head")


class Book:
    """One assignment in the gradebook."""

    def __init__(self, class_path: Path, name: str, handout: NotebookNode) -> None:
        url = URL.create("sqlite", database=str(class_path / "gradebook.db"))
        _stamp_if_new(url)
        self.name, self.book = name, Gradebook(url)
        self.book.db().expire_on_commit = False  # the folder's lock keeps other writers out
        self.book.db.execute(text(_CREATE))
        self.book.update_or_create_assignment(name)
        place = {"notebook": name, "assignment": name, "db_url": url}
        try:
            SaveCells().preprocess(handout, {"nbgrader": place})
        except RuntimeError:
            self.close()
            raise ClassError("tasks_fixed", name=name) from None
        self.book.db.expire_all()  # SaveCells wrote through a session of its own
        self._answers = dict(self.book.db.execute(text("SELECT * FROM vecviz_marked")).all())

    def close(self) -> None:
        self.book.close()

    def update(
        self, student: str, name: str, scores: Mapping[str, Score], entered: Mapping[str, Manual]
    ) -> dict[str, Manual]:
        """Store a student's automatic scores and the teacher's entries. Returns all of the latter.

        A score that is absent or in doubt is stored as none, and never keeps an earlier value.
        """
        notebook = self._notebook(student, name)
        comments = {comment.name: comment for comment in notebook.comments}
        manual = {}
        for grade in notebook.grades:
            comment, score = comments[grade.name], scores.get(grade.name)
            grade.auto_score = score.points if score and not score.doubt else None
            comment.auto_comment = score.feedback if score else None
            if entry := entered.get(grade.name):
                self._enter(grade, comment, entry)
            grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
            answer = self._answers.get(grade.id, "")
            manual[grade.name] = Manual(grade.manual_score, comment.manual_comment or "", answer)
        self.book.db.commit()
        return manual

    def _notebook(self, student: str, name: str) -> SubmittedNotebook:
        try:
            return self.book.find_submission_notebook(self.name, self.name, student)
        except MissingEntry:
            self.book.update_or_create_student(student, last_name=name)
            with self.book.db.no_autoflush:  # or SQLAlchemy warns about nbgrader's order of steps
                return self.book.add_submission(self.name, student).notebooks[0]

    def _enter(self, grade: Grade, comment: Comment, entry: Manual) -> None:
        # An empty row takes back a mark for the same answer, but not one for an earlier answer.
        if entry.points is not None or self._answers.get(grade.id) == entry.answer:
            grade.manual_score = entry.points
            self._answers[grade.id] = entry.answer
            self.book.db.execute(
                text("INSERT OR REPLACE INTO vecviz_marked VALUES (:grade, :answer)"),
                {"grade": grade.id, "answer": entry.answer},
            )
        comment.manual_comment = entry.comment or None
