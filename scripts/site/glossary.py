"""The terms of glossary.toml, each linked to the section that introduces it."""

from dataclasses import dataclass

from vecviz_lesson.language import Text, current_language, localise

from . import SiteError
from .lesson import Lesson
from .markup import markdown_html
from .words import read_table


@dataclass(frozen=True)
class Term:
    anchor: str
    names: Text
    html: str
    lesson: Lesson
    address: str


def read_glossary(lessons: list[Lesson]) -> list[Term]:
    """In alphabetical order, which for Japanese is the order of the readings."""
    by_number = {lesson.number: lesson for lesson in lessons}
    entries = sorted(read_table("glossary").items(), key=lambda item: _sort_key(item[1]))
    terms = []
    for anchor, entry in entries:
        lesson = by_number[entry["lesson"]]
        address = introduction(localise(entry["name"]), lesson)
        terms.append(Term(anchor, entry["name"], markdown_html(localise(entry)), lesson, address))
    return terms


def _sort_key(entry: dict) -> str:
    return entry.get("reading", {}).get(current_language(), localise(entry["name"])).casefold()


def introduction(name: str, lesson: Lesson) -> str:
    """The first section that has the term in bold, or else the first that uses it."""
    term = name.casefold()
    in_bold = [
        section
        for section in lesson.sections
        if {term, f"{term}s"} & {bold.casefold() for bold in section.bold}
    ]
    in_text = [section for section in lesson.sections if term in section.text.casefold()]
    if not in_text:
        raise SiteError(f"glossary.toml: lesson {lesson.number} never uses “{name}”.")
    return (in_bold or in_text)[0].address
