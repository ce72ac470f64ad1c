"""Markdown as Jupyter shows it. Each formula becomes an element of class `math`, for MathJax.

As in Jupyter, formulas are taken out before the Markdown is read, so that they may hold any of
its signs, and may stand inside raw HTML.
"""

import re
from collections.abc import Callable, Mapping
from html import escape
from urllib.parse import unquote

from bs4 import BeautifulSoup, NavigableString, Tag
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from blrcourse.rendering import parsed

_WITHIN_PARAGRAPH = r"(?:(?!\n\s*\n).)"
# Money is no formula. It runs from a digit to a space with no TeX between, or ends before a digit.
_MONEY = r"\d(?:\\\$|[^$\\^_=])*\s\$(?=[^\s.,;:)])"
_IN_MARKDOWN = re.compile(
    rf"""(?P<code>^[ ]*(?P<fence>```+|~~~+)[^`\n]*\n.*?^[ ]*(?P=fence)
        | (?P<ticks>`+){_WITHIN_PARAGRAPH}+?(?P=ticks)
        | <!--.*?--> | <(?P<tag>script|style|pre|code)\b.*?</(?P=tag)>)
    | (?P<dollar>\\{{1,2}}\$)
    | \$\$(?P<display>.+?)\$\$
    | \\\\\[(?P<bracketed>.+?)\\\\\]
    | (?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}.*?\\end\{{(?P=name)\}})
    | \\\\\((?P<parenthesised>.+?)\\\\\)
    | (?P<reference>\\(?:eq)?ref\{{[^{{}}]*\}})
    | \$(?!{_MONEY})(?P<inline>(?:\\.|(?![$\\]){_WITHIN_PARAGRAPH})+)\$(?:(?!\d)|(?<=[}}\\a-z]\$))
    """,
    re.M | re.S | re.X,
)
# What code prints is more often money, so here a formula also has no space just inside it.
_IN_OUTPUT = re.compile(
    r"\$\$(?P<display>.+?)\$\$|\\\[(?P<bracketed>.+?)\\\]|\\\((?P<parenthesised>.+?)\\\)"
    r"|(?<![\w$])\$(?P<inline>[^\s$](?:[^$]*[^\s$])?)\$(?![\d$])",
    re.S,
)
_TEX_BRACKET = re.compile(r"(?<!\\)\\[][()]")
_DISPLAYED = ("display", "bracketed", "environment")
# What stands in for a formula. It passes unchanged through Markdown, HTML and addresses.
_TOKEN = re.compile(r"@@formula(\d+)@@")
_VERBATIM = ["code", "pre", "script", "style", "textarea"]
_OWN_TEXT = re.compile("blr-figure|tex2jax_ignore|mathjax_ignore")


def markdown(source: str, attachments: Mapping[str, Mapping[str, str]] = {}) -> BeautifulSoup:
    """The HTML of a Markdown cell, with its pasted pictures inside it."""
    formulas: list[re.Match[str]] = []

    def take_out(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        formulas.append(found)
        return f"@@formula{len(formulas) - 1}@@"

    def as_written(text: str) -> str:
        return _TOKEN.sub(lambda token: formulas[int(token[1])][0], text)

    tree = parsed(_MARKDOWN.render(_IN_MARKDOWN.sub(take_out, source)))
    for text in tree.find_all(string=_TOKEN):
        if text.find_parent(_VERBATIM):
            text.replace_with(as_written(text))
        else:
            _replace(text, _TOKEN, lambda token: _formula(formulas[int(token[1])]))
    for element in tree.find_all(True):
        for name, value in element.attrs.items():
            if isinstance(value, str):
                element[name] = as_written(value)
    for picture in tree.select('img[src^="attachment:"]'):
        name = str(picture["src"]).removeprefix("attachment:")
        for kind, data in (attachments.get(name) or attachments.get(unquote(name), {})).items():
            picture["src"] = f"data:{kind};base64,{''.join(data.split())}"
    return tree


def latex(source: str) -> BeautifulSoup:
    """The HTML of a LaTeX output. Its brackets have one backslash, where Markdown's have two."""
    return markdown(_TEX_BRACKET.sub(r"\\\g<0>", source))


def mark_formulas(tree: BeautifulSoup) -> None:
    """Find the formulas in HTML that a cell has put out."""
    for text in tree.find_all(string=_IN_OUTPUT):
        is_verbatim = text.find_parent(_VERBATIM) or text.find_parent(class_=_OWN_TEXT)
        if type(text) is NavigableString and not is_verbatim:
            _replace(text, _IN_OUTPUT, _formula)


def tex_of(formula: Tag) -> str:
    """The TeX of an element of class `math`, without the brackets that MathJax looks for."""
    return formula.get_text()[2:-2]


def code(source: str, language: str = "ipython3") -> str:
    """`source` in colours, or plain if the language is unknown."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    coloured = highlight(source, lexer, HtmlFormatter(nowrap=True)).rstrip("\n")
    return f'<pre class="highlight">{coloured}</pre>'


def _formula(found: re.Match[str]) -> str:
    kinds = {kind: tex for kind, tex in found.groupdict().items() if tex and kind != "name"}
    kind, tex = kinds.popitem()
    if kind == "dollar":
        return "$"
    tex = escape(re.sub(r"\n *> ?", "\n", tex) if _is_quoted(found) else tex)
    if kind in _DISPLAYED:
        return rf'<span class="math display">\[{tex}\]</span>'
    return rf'<span class="math">\({tex}\)</span>'


def _is_quoted(found: re.Match[str]) -> bool:
    """Whether the formula begins on a line of a block quotation."""
    line_start = found.string.rfind("\n", 0, found.start()) + 1
    return found.string[line_start : found.start()].lstrip().startswith(">")


def _replace(
    text: NavigableString, pattern: re.Pattern[str], html: Callable[[re.Match[str]], str]
) -> None:
    parts = []
    reached = 0
    for found in pattern.finditer(text):
        parts += [escape(text[reached : found.start()]), html(found)]
        reached = found.end()
    wrapped = parsed(f"<span>{''.join(parts)}{escape(text[reached:])}</span>")
    text.replace_with(*list(wrapped.contents[0].children))  # type: ignore[attr-defined]


_MARKDOWN = MarkdownIt(
    "commonmark", {"highlight": lambda source, language, _: code(source, language)}
)
_MARKDOWN.enable(["table", "strikethrough"])
_MARKDOWN.validateLink = lambda url: True  # type: ignore[method-assign]  # As for raw HTML.
