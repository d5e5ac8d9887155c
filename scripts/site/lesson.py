"""A saved notebook as a page to read."""

import base64
import io
from collections.abc import Iterator
from html import escape
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode
from PIL import Image

from vecviz_lesson.exercises.catalogue import find_exercise
from vecviz_lesson.exercises.model import Exercise
from vecviz_lesson.exercises.pages import hint_markdown, question_markdown, solution_markdown
from vecviz_lesson.language import localise

from .markup import code_html, markdown_html, printed_html
from .sections import split_at_headings


class Lesson:
    """One lesson in the current language: its HTML, its sections and its picture files."""

    def __init__(self, path: Path) -> None:
        self.number, self.page = path.name[:2], f"{path.stem}.html"
        self.pictures: dict[str, bytes] = {}
        cells = nbformat.read(path, as_version=4).cells
        body = BeautifulSoup("\n".join(self._parts(cells)), "html.parser")
        for count, heading in enumerate(body.select("h1, h2, h3:not([id])")):
            heading["id"] = f"section-{count}"
        self.html = str(body)
        self.outline = [(heading["id"], heading.decode_contents()) for heading in body("h2")]
        # Every lesson opens with a list whose first item is what the reader will be able to do.
        self.aim = next((item.decode_contents() for item in body.select("li:has(> strong)")), "")
        self.sections = split_at_headings(body, self.page)
        self.title = self.sections[0].heading

    def _parts(self, cells: list[NotebookNode]) -> Iterator[str]:
        for cell, following in zip(cells, [*cells[1:], None], strict=True):
            if following and "exercise" in following.metadata:
                continue  # the question, which comes again with its exercise
            if "exercise" in cell.metadata:
                yield _exercise_html(find_exercise(cell.metadata.exercise))
            elif cell.cell_type == "markdown":
                yield markdown_html(cell.source)
            elif not cell.source.startswith("vv.progress("):
                yield code_html(cell.source)
                yield from map(self._output_html, cell.outputs)

    def _output_html(self, output: NotebookNode) -> str:
        data = output.get("data", {})
        if "image/png" in data:
            png = base64.b64decode(data["image/png"])
            return self._picture_html(png, output.metadata["image/png"]["alt"])
        if "text/markdown" in data:
            return f'<div class="shown">{markdown_html(data["text/markdown"])}</div>'
        if "text/html" in data:
            return f'<div class="shown">{data["text/html"]}</div>'
        return printed_html(data["text/plain"] if data else output.text)

    def _picture_html(self, png: bytes, alt: str) -> str:
        name = f"figures/{self.number}-{len(self.pictures) + 1}.png"
        self.pictures[name] = png
        width, height = Image.open(io.BytesIO(png)).size
        image = f'<img src="{name}" alt="{escape(alt)}" width="{width}" height="{height}">'
        return f'<figure><a href="{name}">{image}</a></figure>'


def _exercise_html(exercise: Exercise) -> str:
    anchor = f"exercise-{exercise.id}"
    question = markdown_html(question_markdown(exercise)).replace("<h3>", f'<h3 id="{anchor}">', 1)
    hints = [hint_markdown(exercise, number + 1) for number in range(len(exercise.hints))]
    folded = "".join(map(_folded, [*hints, solution_markdown(exercise)]))
    starter = code_html(localise(exercise.starter).strip())
    return f'<div class="exercise">{question}{starter}{folded}</div>'


def _folded(markdown: str) -> str:
    """The first paragraph, a bold label, stays in sight."""
    label, _, rest = markdown.partition("\n\n")
    return f"<details><summary>{escape(label.strip('*'))}</summary>{markdown_html(rest)}</details>"
