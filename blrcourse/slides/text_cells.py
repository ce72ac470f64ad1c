"""What slides show of a Markdown cell: its headings, its blocks, or a question to the room."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from bs4 import BeautifulSoup, Comment, NavigableString, Tag
from nbformat import NotebookNode

from blrcourse.notebooks.questions import RIGHT, QuickQuestion, quick_question
from blrcourse.rendering import parsed, prose
from blrcourse.slides.piece import BEFORE_HEADING, DEFINES, HEADING, MEDIA, UNSEEN, Piece

LONG_PARAGRAPH = 50  # words
SHORTEST_SENTENCE = 25  # letters
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_INLINE = {
    *("a", "abbr", "b", "big", "br", "cite", "code", "del", "em", "font", "i", "img", "ins"),
    *("kbd", "mark", "q", "s", "samp", "small", "span", "strike", "strong", "sub", "sup"),
    *("tt", "u", "var"),
}
_FRAMES = {"p", "center", "div", "header", *_INLINE}
_MYST_TARGET = re.compile(r"\([\w:.-]+\)=")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|al|vs)\.)(?<!Prof\.)\s+(?=[A-Z])")


def text_pieces(cell: NotebookNode, mark: str) -> Iterator[Piece]:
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


def _paragraph(html: str) -> list[Tag]:
    return parsed(f"<p>{html}</p>").select("p", limit=1) if html.strip() else []


def _is_unseen(block: Tag) -> bool:
    """Whether it is only an anchor, a style, or macros."""
    rest = parsed(str(block))
    for formula in rest.select(".math"):
        if _only_defines(prose.tex_of(formula)):
            formula.decompose()
    words = _MYST_TARGET.sub("", rest.get_text()).strip()
    return not (words or rest.select_one(f"{MEDIA}, hr, input, button"))


def _only_defines(tex: str) -> bool:
    emptied = 1
    while emptied:  # Take away every group, from the innermost outwards.
        tex, emptied = re.subn(r"\{[^{}]*\}", "", tex)
    definition = rf"{DEFINES.pattern}\*?\s*(\\[a-zA-Z]+)?(\s|\[[^]]*\]|#\d)*"
    return bool(re.fullmatch(rf"\s*({definition})+", tex))


def _is_long(block: Tag) -> bool:
    if block.name != "p" or block.select_one(f".display, {MEDIA}"):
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
