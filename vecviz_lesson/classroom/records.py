"""What the class folder remembers of each student's work, so that a run can be resumed."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from .folder import read_json, write_json
from .matching import HandIn
from .scoring import Score


@dataclass
class Record:
    hand_in: HandIn
    replaced: list[str] = field(default_factory=list)
    """The digests of earlier hand-ins. Meeting one again must not undo a resubmission."""
    scores: dict[str, Score] = field(default_factory=dict)
    failure: str = ""
    """Why there are no scores."""
    scored_with: str = ""
    """A digest of the tasks behind the scores. Empty while marking is still due."""


class Records(dict[str, Record]):
    """One file for each student who has handed something in."""

    def __init__(self, assignment_folder: Path) -> None:
        self.folder = assignment_folder / "records"
        for file in self.folder.glob("*.json"):
            data = read_json(file)
            data["hand_in"] = HandIn(**data["hand_in"])
            data["scores"] = {task: Score(**each) for task, each in data["scores"].items()}
            self[file.stem] = Record(**data)

    def save(self, student: str, record: Record) -> None:
        write_json(self.folder / f"{student}.json", asdict(record))
        self[student] = record

    def receive(self, student: str, hand_in: HandIn, *, insist: bool) -> str:
        """Take a hand-in. Returns "new", "same", "replaced", or "older" if it was passed over."""
        if student not in self:
            self.save(student, Record(hand_in))
            return "new"
        old = self[student]
        if hand_in.content == old.hand_in.content or not hand_in.files:
            return "same"
        if hand_in.content in old.replaced and not insist:
            return "older"
        self.save(student, Record(hand_in, [*old.replaced, old.hand_in.content]))
        return "replaced"
