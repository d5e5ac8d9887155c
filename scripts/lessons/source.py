"""Reading a lesson's source into blocks."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import jupytext

from vecviz_lesson.language import LANGUAGES, Text

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


class LessonError(Exception):
    """A fault in a lesson, for its author to mend."""


@dataclass(frozen=True)
class Passage:
    text: Text


@dataclass(frozen=True)
class Code:
    code: str
    alt: str = ""


@dataclass(frozen=True)
class Check:
    """Claims about the prose since the previous check. The reader never sees them."""

    lines: list[str]


@dataclass(frozen=True)
class ExercisePlace:
    id: str


Block = Passage | Code | Check | ExercisePlace


def source_paths() -> list[Path]:
    return sorted((NOTEBOOKS / "source").glob("[0-9][0-9]_*.md"))


def notebook_path(source: Path, language: str) -> Path:
    return NOTEBOOKS / language / f"{source.stem}.ipynb"


def read_blocks(source: str) -> list[Block]:
    blocks: list[Block] = []
    cells = jupytext.reads(source, fmt="md:markdown").cells
    for is_code, run in groupby(cells, key=lambda cell: cell.cell_type == "code"):
        if is_code:
            blocks += [Code(cell.source, cell.metadata.get("alt", "")) for cell in run]
        else:
            blocks += _prose_blocks("\n\n".join(cell.source for cell in run))
    return blocks


def _prose_blocks(markdown: str) -> list[Block]:
    stray, *parts = re.split(r"^::: *(.+?) *$", markdown, flags=re.MULTILINE)
    if stray.strip():
        raise LessonError(f"This text has no ::: line above it: {stray.strip()[:60]}")
    sections = [(name, body.strip()) for name, body in zip(parts[::2], parts[1::2], strict=True)]
    blocks: list[Block] = []
    while sections:
        name, body = sections[0]
        used = 1
        if name == "check":
            blocks.append(Check([line for line in body.splitlines() if line.strip()]))
        elif name.startswith("exercise ") and not body:
            blocks.append(ExercisePlace(name.split()[1]))
        elif name == "all":
            blocks.append(Passage(dict.fromkeys(LANGUAGES, body)))
        else:
            used = len(LANGUAGES)
            text = dict(sections[:used])
            if tuple(text) != LANGUAGES or len(set(text.values()) - {""}) < used:
                raise LessonError(f"This passage lacks a language: ::: {name} {body[:60]}")
            blocks.append(Passage(text))
        del sections[:used]
    return blocks
