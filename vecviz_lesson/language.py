"""The reader's language, and the two ways of writing words for it.

The helper's own words live in `messages/<language>/`. Course material keeps its languages side by
side instead: a `Text`, or `«English|日本語»` inside code.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ja")
MESSAGES = Path(__file__).parent / "messages"

Text = Mapping[str, str]
"""One passage in every language, such as `{"en": "dog", "ja": "犬"}`."""

_language = LANGUAGES[0]


def current_language() -> str:
    return _language


def set_language(language: str) -> None:
    global _language
    if language not in LANGUAGES:
        raise ValueError(say("language.unknown", given=language, known=", ".join(LANGUAGES)))
    _language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use `language` inside a `with` block."""
    previous = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(previous)


@cache
def message_table(language: str, area: str) -> dict[str, str]:
    return tomllib.loads((MESSAGES / language / f"{area}.toml").read_text(encoding="utf-8"))


def say(key: str, /, **values: object) -> str:
    """The message `area.name` in the current language, with its `{fields}` filled in."""
    area, name = key.split(".")
    return message_table(_language, area)[name].format(**values)


def localise(text: Text | str) -> str:
    """The current language's part of a `Text`, or of each `«English|日本語»` in a string."""
    if not isinstance(text, str):
        return text[_language]

    def choose(match: re.Match[str]) -> str:
        versions = match[1].split("|")
        if len(versions) != len(LANGUAGES):
            raise ValueError(f"{match[0]} needs one version for each of {', '.join(LANGUAGES)}")
        return versions[LANGUAGES.index(_language)]

    return re.sub(r"«([^«»]*)»", choose, text)
