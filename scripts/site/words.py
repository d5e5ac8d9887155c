"""The site's own words, in the current language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from vecviz_lesson.language import localise


@cache
def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text("utf-8"))


def word(key: str) -> str:
    return localise(read_table("words")[key])
