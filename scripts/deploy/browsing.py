"""What a learner does first, in a JupyterLab with its default settings."""

import re

from playwright.sync_api import Page, expect

from .processes import confirm

_TITLES = {"en": "00 Start here", "ja": "00 はじめに"}


def confirm_first_lesson_works(page: Page, language: str) -> None:
    """Lesson 00 is in front, and a new cell in it brings up a live explorer."""
    notebook = page.locator(".jp-NotebookPanel:visible")
    expect(notebook.locator("h1").first).to_contain_text(_TITLES[language])
    expect(page.locator("#jp-main-statusbar")).to_contain_text(re.compile(r"ipykernel\) \| Idle"))
    notebook.locator("h1").first.click()
    page.keyboard.press("b")
    cell = notebook.locator(".jp-CodeCell.jp-mod-active .cm-content")
    cell.fill("import vecviz_lesson as vv; vv.explore([[1, 3, 2, 5], [2, 0, 4, 1]])")
    page.keyboard.press("Control+Enter")
    explorer = notebook.locator(".jp-OutputArea canvas").first  # a still picture has no canvas
    expect(explorer).to_be_visible()
    confirm(explorer.is_visible(), f"lesson 00 opens in {language}, and an explorer runs in it")
