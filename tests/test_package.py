"""What holds for the package as a whole."""

import re
import string
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import vecviz_lesson as vv
from vecviz_lesson.language import LANGUAGES, MESSAGES, message_table, set_language

ROOT = Path(__file__).parents[1]
AREAS = sorted({path.stem for path in MESSAGES.glob("*/*.toml")})


def test_no_public_name_loads_a_heavy_package():
    code = (
        "import sys; from vecviz_lesson import *\n"
        "print(sorted({'torch', 'transformers', 'nbgrader'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_reference_page_has_every_public_name():
    page = (ROOT / "docs" / "helper.md").read_text(encoding="utf-8")
    assert [name for name in vv.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("area", AREAS)
def test_every_language_has_the_same_messages_and_fields(area):
    def outline(language):
        return {
            key: {field for _, field, _, _ in string.Formatter().parse(text) if field}
            for key, text in message_table(language, area).items()
        }

    for language in LANGUAGES[1:]:
        assert outline(language) == outline(LANGUAGES[0])


def test_every_message_that_the_code_names_exists():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "vecviz_lesson").rglob("*.py"))
    named = re.findall(r'say\(\s*"(\w+)\.(\w+)"', source)
    assert named
    assert [key for key in named if key[1] not in message_table("en", key[0])] == []


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="'jp'.*en, ja"):
        set_language("jp")


def test_every_dependency_has_a_tested_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["models"]
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text("utf-8"), re.M)
    assert {re.match(r"[\w-]+", line)[0] for line in needed} <= set(pinned)


def test_links_in_the_docs_lead_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    broken = [
        (page.name, target)
        for page in pages
        for target in re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text("utf-8"))
        if not (page.parent / target).exists()
    ]
    assert broken == []
