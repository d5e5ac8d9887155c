"""A page's text, heading by heading, for the search and for the glossary's links."""

import unicodedata
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag


@dataclass
class Section:
    address: str
    heading: str
    text: str = ""
    bold: list[str] = field(default_factory=list)


def split_at_headings(body: BeautifulSoup, page: str) -> list[Section]:
    """Takes `body` apart. Hints and solutions are left out, so that a search spoils nothing."""
    for unwanted in body.select("details, .formula, .printed"):
        unwanted.decompose()
    for exercise in body.select(".exercise"):
        exercise.unwrap()
    sections: list[Section] = []
    for block in body.find_all(recursive=False):
        if block.has_attr("id"):
            sections.append(Section(f"{page}#{block['id']}", plain_text(block)))
        else:
            sections[-1].text += plain_text(block) + " "
            sections[-1].bold += [bold.get_text() for bold in block("strong")]
    return sections


def plain_text(element: Tag) -> str:
    for formula in element("math"):
        for name, sign in {"msup": "^", "msub": "_", "mfrac": "/"}.items():
            for pair in formula(name):
                pair.insert(1, sign)
        formula.replace_with(unicodedata.normalize("NFKC", formula.get_text()))
    return " ".join(element.get_text().split())
