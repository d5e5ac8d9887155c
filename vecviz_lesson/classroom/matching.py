"""Deciding whose each file is, and which of a student's files to mark."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ..language import say
from .papers import Paper, digest
from .roster import plain
from .uploads import Upload

_SHORTEST_FREE_ID = 4


@dataclass
class HandIn:
    """What one student handed in at one time."""

    files: list[str]
    code: list[str]
    text: list[str]
    stamps: list[str]
    doubts: list[str]
    """Why no mark can be trusted until the teacher has looked."""
    runnable: bool
    content: str


def match(
    uploads: list[Upload], papers: Mapping[str, Paper]
) -> tuple[dict[str, HandIn], list[Upload]]:
    """Each student's hand-in, and the files that are nobody's."""
    by_token = {paper.token: student for student, paper in papers.items()}
    patterns = {student: _pattern(paper) for student, paper in papers.items()}
    claims = defaultdict[str, list[tuple[Upload, str]]](list)
    lent, unmatched = dict[str, Upload](), []
    for upload in uploads:
        tokens = {stamp.split(":")[2] for stamp in upload.stamps}
        owners = sorted(by_token[token] for token in tokens & by_token.keys())
        named = _first_named(upload.path, patterns)
        senders = [each for each in named if each in owners] or named or owners
        if not senders:
            unmatched.append(upload)
        for sender in senders:
            others = [owner for owner in owners if owner != sender]
            doubt = _doubt(upload, papers[sender], others)
            claims[sender].append((upload, doubt))
            lent |= dict.fromkeys(others, upload)
    hand_ins = {student: _choose(theirs, papers[student]) for student, theirs in claims.items()}
    for owner in lent.keys() - hand_ins.keys():
        doubt = say("classroom.lent", file=lent[owner].path)
        hand_ins[owner] = HandIn([], [], [], [], [doubt], False, "lent")
    return hand_ins, unmatched


def _pattern(paper: Paper) -> re.Pattern[str]:
    """Finds the student's ID, or their name in either order and with any separator."""
    words = re.findall(r"[^\W_]+", plain(paper.student_name))
    orders = (words, words[1:] + words[:1], words[-1:] + words[:-1])
    names = [r"[\W_]*".join(order) for order in orders if order]
    # A short ID, such as 1, would be found in "課題1 (1)" too, so it must begin a name.
    anchor = "" if len(paper.student) >= _SHORTEST_FREE_ID else "(?<![^/])"
    choices = "|".join([*names, anchor + re.escape(plain(paper.student))])
    return re.compile(f"(?<![a-z0-9])(?:{choices})(?![a-z0-9])")


def _first_named(path: str, patterns: Mapping[str, re.Pattern[str]]) -> list[str]:
    """An LMS puts the sender in front of the file's own name, which may be a friend's."""
    path = plain(path)
    found = {student: pattern.search(path) for student, pattern in patterns.items()}
    places = {student: (hit.start(), -hit.end()) for student, hit in found.items() if hit}
    return [student for student, place in places.items() if place == min(places.values())]


def _doubt(upload: Upload, paper: Paper, others: list[str]) -> str:
    if upload.problem:
        return upload.problem
    if others:
        return say("classroom.friends", others=", ".join(others))
    if not upload.stamps:
        return say("classroom.no_stamp")
    if not _is_for(upload, paper):
        return say("classroom.wrong_assignment", name=upload.stamps[0].split(":")[1])
    return "" if any(paper.token in stamp for stamp in upload.stamps) else say("classroom.foreign")


def _is_for(upload: Upload, paper: Paper) -> bool:
    return any(stamp.split(":")[1] == paper.name for stamp in upload.stamps)


def _choose(claims: list[tuple[Upload, str]], paper: Paper) -> HandIn:
    """A PDF, a lesson or another assignment beside the notebook is no rival to it."""

    def could_be_the_work(upload: Upload) -> bool:
        if upload.problem:
            return upload.path.lower().endswith(".ipynb")
        return _is_for(upload, paper)

    rivals = [claim for claim in claims if could_be_the_work(claim[0])] or claims
    upload = min(rivals, key=lambda claim: (bool(claim[0].problem), bool(claim[1])))[0]
    files = [each.path for each, _ in rivals]
    contents = sorted({each.content for each, _ in rivals})
    doubts = sorted({doubt for _, doubt in rivals if doubt})
    if len(contents) > 1:
        doubts.insert(0, say("classroom.several", count=len(files), file=upload.path))
    runnable = not upload.problem and (_is_for(upload, paper) or not upload.stamps)
    content = digest([contents, doubts])
    return HandIn(files, upload.code, upload.text, upload.stamps, doubts, runnable, content)
