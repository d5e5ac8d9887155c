"""A paper as the notebook that the student gets."""

from nbformat import NotebookNode
from nbgrader.preprocessors import LockCells

from ..language import current_language, localise, say
from .model import WRITTEN
from .papers import Paper, as_cell

IMPORTS = "import numpy as np\n\nimport vecviz_lesson as vv"
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def setup_code(paper: Paper) -> str:
    return f'# {paper.stamp}\n{IMPORTS}\n\nvv.setup("{current_language()}")'


def handout(paper: Paper) -> NotebookNode:
    """It is made of the prompts and starters alone, so no solution can be left in by mistake."""
    assignment, points = paper.assignment, paper.points
    opening = [
        f"# {localise(assignment.title)}",
        # Indented, so that a name is never read as Markdown.
        f"    {paper.student}  {paper.student_name}",
        localise(assignment.introduction).strip(),
        say("classroom_pages.instructions", total=sum(points.values())).strip(),
        f"<!-- {paper.stamp} -->",
    ]
    cells = [_given("markdown", "opening", *opening), _given("code", "setup", setup_code(paper))]
    for task, starter in zip(paper.tasks, paper.starters, strict=True):
        title = localise(task.title)
        heading = say("classroom_pages.task_heading", id=task.id, title=title, points=task.points)
        prompt = localise(task.prompt).strip()
        cells.append(_given("markdown", f"prompt-{task.id}", f"## {heading}", prompt))
        if task.given:
            cells.append(_given("code", f"given-{task.id}", as_cell(task.given)))
        if task.figure:
            cells.append(_cell("code", f"figure-{task.id}", as_cell(task.figure)))
        cells.append(_answer("code", task.id, starter, task.points))
        if task.example:
            cells.append(_cell("code", f"example-{task.id}", as_cell(task.example)))
    heading = say("classroom_pages.written_heading", points=points[WRITTEN])
    question = [f"## {heading}", localise(assignment.question).strip(), _rubric_table(paper)]
    cells.append(_given("markdown", "prompt-written", *question))
    cells.append(_answer("markdown", WRITTEN, say("classroom_pages.write_here"), points[WRITTEN]))
    metadata = {"kernelspec": _KERNEL, "vecviz_stamp": paper.stamp}
    notebook = NotebookNode(nbformat=4, nbformat_minor=5, metadata=NotebookNode(metadata))
    notebook.cells = cells
    return LockCells().preprocess(notebook, {})[0]


def _rubric_table(paper: Paper) -> str:
    rows = [f"| {localise(quality)} | {points} |" for points, quality in paper.assignment.rubric]
    quality, most = say("classroom_pages.rubric_quality"), say("classroom_pages.rubric_points")
    return "\n".join([f"| {quality} | {most} |", "|:--|--:|", *rows])


def _cell(kind: str, cell_id: str, source: str, **role: object) -> NotebookNode:
    # nbformat's own constructors validate each cell, which would be most of a handout's time.
    cell = NotebookNode(cell_type=kind, id=cell_id, source=source, metadata=NotebookNode())
    if kind == "code":
        cell.update(execution_count=None, outputs=[])
    if role:
        unset = dict.fromkeys(["grade", "solution", "locked", "task"], False)
        cell.metadata.nbgrader = NotebookNode({"schema_version": 3, **unset, **role})
    return cell


def _given(kind: str, cell_id: str, *passages: str) -> NotebookNode:
    return _cell(kind, cell_id, "\n\n".join(passages), grade_id=cell_id, locked=True)


def _answer(kind: str, task_id: str, source: str, points: int) -> NotebookNode:
    role = {"grade_id": task_id, "grade": True, "solution": True, "points": points}
    return _cell(kind, f"answer-{task_id}", source, **role)
