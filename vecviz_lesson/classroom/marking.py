"""Marking every hand-in that is due, several at a time."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import replace

from tqdm import tqdm

from ..language import say
from .papers import Paper
from .records import Record, Records
from .sandbox import Sandbox, Stopped
from .scoring import cells_to_run, hidden_inputs, score


def forget_scores(records: Records, version: str | None) -> None:
    """Drop the scores that were not made with `version`, so that none outlives a failed regrade."""
    for student, record in records.items():
        if record.scored_with not in ("", version):
            records.save(student, Record(record.hand_in, record.replaced))


def due(papers: Mapping[str, Paper], records: Records) -> list[str]:
    waiting = {each for each, record in records.items() if not record.scored_with}
    return [each for each in papers if each in waiting and records[each].hand_in.runnable]


def mark_due(
    papers: Mapping[str, Paper], records: Records, sandbox: Sandbox, version: str, jobs: int
) -> None:
    """Each result is saved as it arrives. The threads only wait; judging is not thread-safe."""
    cells = {
        student: cells_to_run(papers[student], records[student].hand_in.code)
        for student in due(papers, records)
    }
    pool = ThreadPoolExecutor(jobs)
    try:
        runs = {
            pool.submit(sandbox.run, cells[student], hidden_inputs(papers[student])): student
            for student in cells
        }
        label = say("classroom.progress")
        for done in tqdm(as_completed(runs), label, len(runs), unit="", mininterval=0.5):
            student = runs.pop(done)
            fresh = Record(records[student].hand_in, records[student].replaced)
            records.save(student, _judged(fresh, papers[student], cells[student], done, version))
    finally:
        sandbox.cancel.set()
        pool.shutdown(cancel_futures=True)


def _judged(record: Record, paper: Paper, cells: list[str], run: Future, version: str) -> Record:
    try:
        return replace(record, scores=score(paper, cells, run.result()), scored_with=version)
    except Stopped as stop:
        if stop.args[0] == "crash":  # which the machine may have caused, so it is tried again
            return replace(record, failure=say("classroom.crashed"))
        failure = say("classroom.stopped", limit=say(f"classroom.limit_{stop.args[0]}"))
        return replace(record, failure=failure, scored_with=version)
    except Exception as error:
        return replace(record, failure=say("classroom.our_failure", cause=repr(error)[:200]))
