"""Markdown, formulas and code as HTML that needs no script."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from . import SiteError

CODE_FORMAT = HtmlFormatter(nowrap=True, style="xcode")
# A browser may break the line on either side of a formula, even before a full stop.
_FORMULA_WITH_PUNCTUATION = re.compile(r"[(（「]?<math>.*?</math>[,.:;?)、。：）」]*")
_LATEX = LatexToMathML(fancy_error=False)


def markdown_html(text: str) -> str:
    html = _MARKDOWN.render(text)
    html = re.sub(r'href="([^":#]+)\.ipynb', r'href="\1.html', html)
    html = _FORMULA_WITH_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', html)
    # Whatever may scroll sideways on a phone takes the focus, so that a keyboard can scroll it.
    html = html.replace("<table>", '<table tabindex="0">')
    return html.replace("<pre>", '<pre tabindex="0">')


def code_html(code: str) -> str:
    return f'<pre class="code" tabindex="0"><code>{_highlighted(code, "python")}</code></pre>'


def printed_html(text: str) -> str:
    return f'<pre class="printed" tabindex="0"><samp>{escape(text.rstrip())}</samp></pre>'


def _highlighted(code: str, language: str, _attributes: str = "") -> str:
    return highlight(code, PythonLexer(), CODE_FORMAT) if language == "python" else ""


def _formula(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    latex, own_line = tokens[index].content, tokens[index].markup == "$$"
    # math-core would print the gap in \\[1ex] as text. The style sheet spaces the rows instead.
    latex = re.sub(r"(?<=\\\\)\[[\d.]+[a-z]{2}\]", "", latex)
    # It would also space the minus in (1,\ -2) as a subtraction.
    latex = re.sub(r"(,\\[ ,;]\s*)-", r"\1{-}", latex)
    try:
        mathml = _LATEX.convert_with_local_state(latex, displaystyle=own_line)
    except LatexError as error:
        raise SiteError(f"The formula {latex.strip()} cannot be rendered: {error}") from None
    return f'<span class="formula" tabindex="0">{mathml}</span>' if own_line else mathml


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "highlight": _highlighted}).enable("table")
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, double_inline=True)
for _rule in ("math_inline", "math_inline_double", "math_block"):
    _MARKDOWN.add_render_rule(_rule, _formula)
