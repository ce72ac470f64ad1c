"""Cutting an executed lecture into pieces of HTML, each with its author's mark or a sensible one.

The marks are Jupyter's slide types, and the three that are defined here.
"""

import base64
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby

from bs4 import BeautifulSoup, Comment, NavigableString, Tag
from nbformat import NotebookNode
from PIL import Image

from blrcourse.notebooks.questions import RIGHT, QuickQuestion, quick_question
from blrcourse.rendering import parsed, prose
from blrcourse.rendering.outputs import Outputs, is_hidden

HEADING = "heading"
BEFORE_HEADING = "before heading"  # It starts a slide, unless this one holds only a logo.
UNSEEN = "unseen"  # It takes no room, but defines macros, styles or scripts for what follows.
LONG_PARAGRAPH = 50  # words
SHORTEST_SENTENCE = 25  # letters
TALLEST_FIGURE = 2  # times its width
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_INLINE = {
    *("a", "abbr", "b", "big", "br", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd"),
    *(
        "mark",
        "q",
        "s",
        "samp",
        "small",
        "span",
        "strike",
        "strong",
        "sub",
        "sup",
        "tt",
        "u",
        "var",
    ),
}
_FRAMES = {"p", "center", "div", "header", *_INLINE}
_MYST_TARGET = re.compile(r"\([\w:.-]+\)=")
_MEDIA = "img, svg, video, audio, iframe, canvas, object, embed"
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|al|vs)\.)(?<!Prof\.)\s+(?=[A-Z])")
_DEFINES = re.compile(
    r"\\((re)?newcommand|(re)?newenvironment|def|let|DeclareMathOperator|require)\b"
)
_ONLY_IMPORTS = re.compile(r"(?:(?:import |from |[%#\s)]).*\n|\n)*")
# What a plotting call returns, which a notebook prints only for want of a semicolon.
_ECHO = re.compile(r"<(matplotlib|Axes|seaborn|Figure|function|\w+Container)| at 0x|^\[?Text\(")
_PLOTTING_CALL = re.compile(r"(plt|ax\w*)(\[.*\])?\.(?!get)\w+\(")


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
            if "```mermaid" in cell.source:
                outputs.remark(cell, "its Mermaid diagram shows as text; paste a picture of it.")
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
    if shown and any(map(_is_too_tall, cell.outputs)):
        outputs.remark(cell, "its figure is so tall that it will be hard to read; draw it wider.")
    if draws or is_set_up:
        echoes = [html for html in shown if _is_echo(html, cell)]
        results = [html for html in shown if html not in echoes]
        yield from (Piece("-", html) for html in _labelled(results))
        yield Piece("notes", "".join(echoes))
        yield Piece("notes", "".join(source))
    else:
        yield Piece("-", "".join(source + shown))


def _labelled(shown: list[str]) -> list[str]:
    """If a cell prints before it draws, each text labels the figure after it."""
    if not shown or not shown[0].startswith("<pre"):
        return shown
    *earlier, last = shown
    labelled = [f'<div class="label">{h}</div>' if h.startswith("<pre") else h for h in earlier]
    return [*labelled, last]


def _is_too_tall(output: NotebookNode) -> bool:
    png = base64.b64decode(output.get("data", {}).get("image/png", ""))
    try:
        width, height = Image.open(io.BytesIO(png)).size
    except OSError:  # It is no picture.
        return False
    return height > TALLEST_FIGURE * width


def _is_echo(html: str, cell: NotebookNode) -> bool:
    """Whether `html` is the cell's value, and that is only what a plotting call returned."""
    results = [output for output in cell.outputs if output.output_type == "execute_result"]
    value = results[-1].data.get("text/plain", "").strip() if results else ""
    if not value or _words(html) != value:
        return False
    last_line = cell.source.rstrip().rpartition("\n")[2]
    return bool(_ECHO.search(value) or _PLOTTING_CALL.match(last_line))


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
    runs = [list(run) for _, run in groupby(_top_level(tree), lambda tag: tag.name in _HEADINGS)]
    for run in runs:
        if run[0].name in _HEADINGS:
            yield from _headings(run, is_marked=is_marked, ends_cell=run is runs[-1])
        else:
            for block in run:
                yield from _block(block, is_marked=is_marked)


def _headings(run: list[Tag], *, is_marked: bool, ends_cell: bool) -> Iterator[Piece]:
    """Headings with nothing between them. Those around a title name its course or its author."""
    headings = [Piece(HEADING, tag.decode_contents(), level=int(tag.name[1])) for tag in run]
    levels = [heading.level for heading in headings]
    opens_a_section = levels == list(range(1, len(run) + 1)) and not ends_cell
    start = Piece("" if is_marked else BEFORE_HEADING)
    if levels.count(1) == 1 and not opens_a_section:
        yield start
        yield from sorted(headings, key=lambda heading: heading.level > 1)
    else:
        for heading in headings:
            yield start
            yield heading


def _block(block: Tag, *, is_marked: bool) -> Iterator[Piece]:
    if _is_unseen(block):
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
        if not isinstance(node, Tag) or (node.name in _INLINE and not _frames_heading(node)):
            loose += str(node) if isinstance(node, Tag) else escape(str(node))
            continue
        yield from _paragraph(loose)
        loose = ""
        if _frames_heading(node):
            yield from _top_level(node)
        else:
            yield node
    yield from _paragraph(loose)


def _frames_heading(element: Tag) -> bool:
    """A coloured box or a column keeps its heading, unless that is a title."""
    is_box = element.css.match('.alert, [style*="float"]')
    return element.name in _FRAMES and bool(element.find("h1" if is_box else _HEADINGS))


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
    words = _MYST_TARGET.sub("", rest.get_text()).strip()
    return not (words or rest.select_one(f"{_MEDIA}, hr, input, button"))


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
