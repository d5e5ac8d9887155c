"""Where each student stands, once the automatic and the teacher's marks are put together."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ..language import localise, say
from .gradebook import Book, Manual
from .handouts import handout
from .model import WRITTEN
from .papers import Paper, digest
from .records import Record
from .scoring import Score, mentions

Status = Literal["graded", "review", "missing"]


@dataclass
class Item:
    """One task of one student."""

    id: str
    title: str
    out_of: int
    answer: str
    seen: str
    """A digest of all that a mark for this task rests on."""
    automatic: Score | None
    manual: float | None
    comment: str
    doubt: str
    """What the teacher must look into. Their own mark settles it."""

    @property
    def points(self) -> float | None:
        if self.manual is None and self.automatic and not self.doubt:
            return self.automatic.points
        return self.manual


@dataclass
class Outcome:
    paper: Paper
    files: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)

    @property
    def doubts(self) -> list[str]:
        return list(dict.fromkeys(item.doubt for item in self.items if item.doubt))

    @property
    def status(self) -> Status:
        return "missing" if not self.items else "review" if self.doubts else "graded"

    def total(self, *, written: bool = True) -> float | None:
        """None until every part of it is known."""
        points = [item.points for item in self.items if written or item.id != WRITTEN]
        return sum(filter(None, points)) if self.status == "graded" and None not in points else None


def settle(
    paper: Paper, record: Record | None, book: Book, entered: Mapping[str, Manual]
) -> Outcome:
    if record is None:
        return Outcome(paper)
    hand_in, doubt = record.hand_in, _overall_doubt(paper, record)
    scores = {
        task: replace(each, doubt=doubt or each.doubt) for task, each in record.scores.items()
    }
    manual = book.update(paper.student, paper.student_name, scores, entered)

    def item(task: str, title: str, answer: str, basis: object, doubt: str) -> Item:
        seen, given = digest([paper.student, task, basis]), manual[task]
        points = given.points if given.answer == seen else None
        if points is not None:
            doubt = ""
        elif given.points is not None:
            doubt = f"{doubt} {say('classroom.changed_since', points=given.points)}".strip()
        out_of = paper.points[task]
        return Item(
            task, title, out_of, answer, seen, scores.get(task), points, given.comment, doubt
        )

    items = []
    given_cells = [cell.source for cell in handout(paper).cells]
    ours = {*paper.givens, *paper.displays}
    theirs = [cell for cell in hand_in.code if cell not in ours]
    for task in paper.tasks:
        name = task.answer_name
        code = "\n\n".join(cell for cell in theirs if mentions(cell, name))
        task_doubt = scores[task.id].doubt if scores else doubt
        items.append(item(task.id, localise(task.title), code, hand_in.content, task_doubt))
    text = _own_words(hand_in.text, given_cells)
    items.append(item(WRITTEN, say("classroom_pages.written"), text, text or hand_in.content, ""))
    return Outcome(paper, hand_in.files, items)


def _overall_doubt(paper: Paper, record: Record) -> str:
    hand_in = record.hand_in
    doubts = list(hand_in.doubts)
    if not doubts and paper.stamp not in hand_in.stamps:
        doubts.append(say("classroom.other_edition"))
    if hand_in.runnable and not record.scores:
        doubts.append(record.failure or say("classroom.not_marked"))
    return " ".join(doubts)


def _own_words(text: list[str], given_cells: list[str]) -> str:
    """The lines of text that the handout did not have, in whichever cell they were typed."""
    given = {line.strip() for cell in given_cells for line in cell.splitlines() if line.strip()}
    lines = [line for line in "\n\n".join(text).splitlines() if line.strip() not in given]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
