"""Markdown and TeX as HTML that does nothing: no script, no request, and no tag of the writer's."""

import functools
import html
import re
from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

LONGEST_TYPESET = 200_000  # characters. A longer text is shown whole, as it was typed.
LONGEST_FORMULA = 5000
# An answer is shown in the report and in its feedback, and again each time that those are written.
TEXTS_KEPT = 4096
FORMULAS_KEPT = 20_000
_PICTURE = Markup('<img src="{}" alt="picture">')
_CODE_OR_MATHS = re.compile(
    r"(?P<code>^(?P<fence>`{3,}).*?^(?P=fence)|`[^`\n]+`)"
    r"|\$\$(?P<dollars>.+?)\$\$"
    r"|\\{1,2}\[(?P<brackets>.+?)\\{1,2}\]"
    r"|(?P<inline>\$[^$\n]+\$)"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|\\{1,2}\((?P<round>.+?)\\{1,2}\)",
    re.M | re.S,
)
_TAGS = re.compile(
    r"m(ath|[ino]|text|row|frac|sqrt|root|su[bp]|subsup|over|under|underover|table|t[rd]|space)"
)
_ATTRIBUTES = {"display", "stretchy", "accent", "linethickness", "mathvariant"}


def typeset(text: str, pictures: Sequence[str] = ()) -> Markup:
    """`text` as HTML. The only pictures shown are those that it links to as `picture:NUMBER`."""
    if len(text) > LONGEST_TYPESET:
        shown = Markup().join(map(_PICTURE.format, pictures))
        return Markup("<pre>{}</pre>{}").format(text, shown)
    markdown = _markdown()
    return Markup(markdown.renderer.render(_parsed(text), markdown.options, {"pictures": pictures}))


@functools.lru_cache(maxsize=TEXTS_KEPT)
def _parsed(text: str) -> list[Token]:
    return _markdown().parse(_CODE_OR_MATHS.sub(_in_dollars, text))


def _in_dollars(found: re.Match[str]) -> str:
    """Maths in any of TeX's brackets, on one line, where Markdown cannot take it for a list."""
    if tex := found["dollars"] or found["brackets"] or found["environment"]:
        return f"$${' '.join(tex.split())}$$"
    return f"${' '.join(found['round'].split())}$" if found["round"] else found[0]


@functools.cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": False}).enable("table")
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False)
    parser.disable(["math_block", "reference"])  # A link's definition would vanish from the page.
    parser.add_render_rule(
        "math_inline", lambda _, tokens, i, *__: _formula(tokens[i].content, "inline")
    )
    parser.add_render_rule(
        "math_inline_double", lambda _, tokens, i, *__: _formula(tokens[i].content, "block")
    )
    parser.add_render_rule("image", _image)
    parser.add_render_rule("heading_open", lambda *_: "<p><strong>")
    parser.add_render_rule("heading_close", lambda *_: "</strong></p>")
    return parser


def _image(_: Any, tokens: Any, i: int, __: Any, env: dict[str, Any]) -> str:
    link = str(tokens[i].attrs["src"])
    number = re.fullmatch(r"picture:(\d{1,6})", link)
    if number and int(number[1]) < len(env["pictures"]):
        return str(_PICTURE.format(env["pictures"][int(number[1])]))
    return str(escape(f"(picture: {link[:200]})"))


@functools.lru_cache(maxsize=FORMULAS_KEPT)
def _formula(typed: str, display: str) -> str:
    # The converter knows the environments that line up equations only as align*.
    tex = re.sub(r"\{(align(ed)?|split|eqnarray|gather(ed)?)\*?\}", "{align*}", typed)
    tex = re.sub(r"\\(begin|end)\{equation\*?\}", "", tex)
    try:
        if len(tex) <= LONGEST_FORMULA:
            return _markup(convert_to_element(tex, display=display))
    except Exception:  # Broken TeX fails in many ways, and is best shown as it was typed.
        pass
    return str(escape(f"${typed}$"))


def _markup(element: Element) -> str:
    """Only tags and attributes that are known to do nothing but lay out maths get through."""
    tag = element.tag if _TAGS.fullmatch(element.tag) else "mrow"
    kept = "".join(f' {k}="{html.escape(v)}"' for k, v in element.items() if k in _ATTRIBUTES)
    text = html.escape(html.unescape(element.text or ""))
    return f"<{tag}{kept}>{text}{''.join(map(_markup, element))}</{tag}>"
