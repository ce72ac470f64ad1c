"""Cutting an executed lecture into pieces of HTML, each with its author's mark or a sensible one.

The marks are Jupyter's slide types, and the three that are defined here.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from bs4 import BeautifulSoup, Comment, NavigableString, Tag
from nbformat import NotebookNode

from blrcourse.notebooks.questions import RIGHT, QuickQuestion, quick_question
from blrcourse.rendering import parsed, prose
from blrcourse.rendering.outputs import Outputs, is_hidden

HEADING = "heading"
BEFORE_HEADING = "before heading"  # It starts a slide, unless this one holds only a logo.
UNSEEN = "unseen"  # It takes no room, but defines macros, styles or scripts for what follows.
LONG_PARAGRAPH = 50  # words
SHORTEST_SENTENCE = 25  # letters
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_INLINE = {"a", "b", "br", "code", "em", "i", "img", "span", "strong", "sub", "sup", "u"}
_MEDIA = "img, svg, video, audio, iframe, canvas, object, embed"
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|al|vs)\.)(?<!Prof\.)\s+(?=[A-Z])")
_DEFINES = re.compile(
    r"\\((re)?newcommand|(re)?newenvironment|def|let|DeclareMathOperator|require)\b"
)
_ONLY_IMPORTS = re.compile(r"(?:(?:import |from |[%#\s)]).*\n|\n)*")
# What a plotting call returns, which a notebook prints only for want of a semicolon.
_ECHO = re.compile(r'<pre class="output">\[?(&lt;(matplotlib|Axes|seaborn|Figure|function)|Text\()')


@dataclass(frozen=True)
class Piece:
    """`level` is that of a heading. A mark with no `html` only starts a slide or a step."""

    mark: str
    html: str = ""
    level: int = 0

    @property
    def may_be_a_logo(self) -> bool:
        return not (self.html.startswith(("<figure", '<div class="whole"')) or _words(self.html))


def pieces(outputs: Outputs) -> Iterator[Piece]:
    """The pieces of the notebook that `outputs` renders, in order."""
    for cell in outputs.nb.cells:
        mark = cell.metadata.get("slideshow", {}).get("slide_type", "")
        if mark == "skip":
            yield from _definitions(cell, Outputs(outputs.nb))
        elif cell.cell_type == "code":
            yield from _code(cell, mark, outputs)
        elif cell.cell_type == "markdown":
            yield from _text(cell, mark)
        else:
            outputs.remark(cell, "it is a raw cell, and went to the notes.")
            yield Piece("notes", prose.code(cell.source, "text"))


def _definitions(cell: NotebookNode, outputs: Outputs) -> Iterator[Piece]:
    if cell.cell_type == "markdown":
        tree = prose.markdown(cell.source)
    elif cell.cell_type == "code":
        tree = parsed("".join(outputs.of(cell)))
    else:
        return
    macros = [formula for formula in tree.select(".math") if _DEFINES.search(formula.get_text())]
    # A script that comes with something to see belongs to that alone.
    is_set_up = not tree.select_one(_MEDIA)
    kept = [*macros, *tree.select("style, script" if is_set_up else "style")]
    if kept:
        yield Piece(UNSEEN, "".join(map(str, kept)))


def _code(cell: NotebookNode, mark: str, outputs: Outputs) -> Iterator[Piece]:
    shown = outputs.of(cell)
    source = [] if is_hidden(cell, "input") else [prose.code(cell.source)]
    draws = any(parsed(html).select_one(_MEDIA) for html in shown)
    is_set_up = not (mark or shown) and _ONLY_IMPORTS.fullmatch(cell.source + "\n")
    if mark == "notes":
        yield Piece("notes", "".join(shown if draws else source + shown))
        return
    yield Piece(mark)
    if draws or is_set_up:
        yield from (Piece("notes" if _ECHO.match(html) else "-", html) for html in shown)
        yield Piece("notes", "".join(source))
    else:
        yield Piece("-", "".join(source + shown))


def _text(cell: NotebookNode, mark: str) -> Iterator[Piece]:
    question = quick_question(cell.source)
    attachments = cell.get("attachments", {})
    if mark == "notes":
        yield Piece("notes", str(prose.markdown(cell.source, attachments)))
    elif question:
        yield Piece("subslide")
        yield from _blocks(prose.markdown(question.stem, attachments), is_marked=True)
        yield from _to_the_room(question)
    else:
        yield Piece(mark)
        yield from _blocks(prose.markdown(cell.source, attachments), is_marked=bool(mark))


def _to_the_room(question: QuickQuestion) -> Iterator[Piece]:
    """The options, then the answer at the next key press. The notes have every reason."""
    options = "\n".join(f'<p class="option">{option.text}</p>' for option in question.options)
    letter = question.answer.text.partition(" ")[0]
    answer = question.answer.reason.replace(RIGHT, f"**{letter}**", 1)
    reasons = "\n\n".join(f"{option.text} {option.reason}" for option in question.options)
    for mark, text in ("-", options), ("fragment", answer), ("notes", reasons):
        yield Piece(mark, str(prose.markdown(text)))


def _blocks(tree: BeautifulSoup, *, is_marked: bool) -> Iterator[Piece]:
    """In a cell with no mark, a heading starts a slide, and long prose goes to the notes."""
    for block in _top_level(tree):
        if block.name in _HEADINGS:
            yield Piece("" if is_marked else BEFORE_HEADING)
            yield Piece(HEADING, block.decode_contents(), level=int(block.name[1]))
        elif _is_unseen(block):
            yield Piece(UNSEEN, str(block))
        elif block.name == "details" and not is_marked:
            yield Piece("notes", str(block))
        elif _is_long(block) and not is_marked:
            yield Piece("-", _first_sentence(block))
            yield Piece("notes", str(block))
        else:
            yield Piece("-", str(block))


def _top_level(parent: Tag) -> Iterator[Tag]:
    """The blocks of a cell. A heading is taken out of whatever merely centres or frames it."""
    loose = ""
    for node in list(parent.children):
        if isinstance(node, Comment):
            continue
        if not isinstance(node, Tag) or node.name in _INLINE:
            loose += str(node) if isinstance(node, Tag) else escape(str(node))
            continue
        yield from _paragraph(loose)
        loose = ""
        if node.name in ("p", "center", "div", "header") and node.find(_HEADINGS):
            yield from _top_level(node)
        else:
            yield node
    yield from _paragraph(loose)


def _words(html: str) -> str:
    return parsed(html).get_text().strip()


def _paragraph(html: str) -> list[Tag]:
    return parsed(f"<p>{html}</p>").select("p", limit=1) if html.strip() else []


def _is_unseen(block: Tag) -> bool:
    """Whether it is only an anchor, a style, or macros."""
    rest = parsed(str(block))
    for formula in rest.select(".math"):
        if _only_defines(formula.get_text()[2:-2]):
            formula.decompose()
    return not (rest.get_text().strip() or rest.select_one(f"{_MEDIA}, hr, input, button"))


def _only_defines(tex: str) -> bool:
    emptied = 1
    while emptied:  # Take away every group, from the innermost outwards.
        tex, emptied = re.subn(r"\{[^{}]*\}", "", tex)
    definition = rf"{_DEFINES.pattern}\*?\s*(\\[a-zA-Z]+)?(\s|\[[^]]*\]|#\d)*"
    return bool(re.fullmatch(rf"\s*({definition})+", tex))


def _is_long(block: Tag) -> bool:
    if block.name != "p" or block.select_one(f".display, {_MEDIA}"):
        return False
    in_formulas = sum(len(formula.get_text().split()) - 1 for formula in block.select(".math"))
    return len(block.get_text().split()) - in_formulas > LONG_PARAGRAPH


def _first_sentence(paragraph: Tag) -> str:
    html = ""
    for node in paragraph.children:
        if not isinstance(node, NavigableString):
            html += str(node)
        elif end := _SENTENCE_END.search(node, pos=max(0, SHORTEST_SENTENCE - len(html))):
            return f"<p>{html}{escape(node[: end.start()])}</p>"
        else:
            html += escape(node)
    return f"<p>{html}</p>"
