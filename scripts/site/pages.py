"""Every file of the site, by its path."""

import json
from importlib.metadata import distribution
from pathlib import Path

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from vecviz_lesson.language import LANGUAGES, current_language, localise, speaking

from .glossary import Term, read_glossary
from .lesson import Lesson
from .markup import CODE_FORMAT, markdown_html
from .sections import plain_text
from .words import read_table, word

_HERE = Path(__file__).parent
# MathML needs a font made for it, and phones have none.
_FORMULA_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def site_files(notebooks: Path) -> dict[str, bytes]:
    files = {f"static/{path.name}": path.read_bytes() for path in (_HERE / "static").iterdir()}
    files["static/code.css"] = CODE_FORMAT.get_style_defs("pre").encode()
    font = Path(str(distribution("ziamath").locate_file(_FORMULA_FONT)))
    files[f"static/{font.name}"] = font.read_bytes()
    files["index.html"] = _render("languages.html")
    for language in LANGUAGES:
        with speaking(language):
            lessons = [Lesson(path) for path in sorted((notebooks / language).glob("*.ipynb"))]
            files |= {f"{language}/{name}": data for name, data in _one_language(lessons).items()}
    return files


def _one_language(lessons: list[Lesson]) -> dict[str, bytes]:
    terms = read_glossary(lessons)
    files = {
        page: _render(page, page=page, lessons=lessons, terms=terms)
        for page in ("index.html", "glossary.html", "search.html")
    }
    files["passages.js"] = _search_index(lessons, terms)
    for lesson in lessons:
        files[lesson.page] = _render("lesson.html", page=lesson.page, lessons=lessons, this=lesson)
        files |= lesson.pictures
    return files


def _render(template: str, **values: object) -> bytes:
    shared = {"language": current_language(), "languages": LANGUAGES, "words": read_table("words")}
    page = _TEMPLATES.get_template(template)
    return page.render(word=word, markdown=markdown_html, **shared, **values).encode()


def _search_index(lessons: list[Lesson], terms: list[Term]) -> bytes:
    """A script and not JSON, which a page opened from a folder is not allowed to fetch."""
    passages = [
        {
            "address": f"glossary.html#{term.anchor}",
            "page": word("glossary"),
            "heading": localise(term.names),
            "text": plain_text(BeautifulSoup(term.html, "html.parser")),
        }
        for term in terms
    ] + [
        {"address": each.address, "page": lesson.title, "heading": each.heading, "text": each.text}
        for lesson in lessons
        for each in lesson.sections
    ]
    return f"const passages = {json.dumps(passages, ensure_ascii=False)};\n".encode()
