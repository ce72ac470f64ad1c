"""The body of each page, from its notebook or its Markdown."""

import base64
import copy
import functools
import io
import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from PIL import Image

from blrcourse import files
from blrcourse.errors import CourseError
from blrcourse.notebooks import FRAMES_VIEW, STILL_EXPLORER, WIDGET_VIEW, unpair
from blrcourse.notebooks.execute import execute
from blrcourse.notebooks.pair import Pair
from blrcourse.notebooks.questions import quick_question
from blrcourse.rendering import parsed, prose
from blrcourse.rendering.embedding import embed_files
from blrcourse.rendering.outputs import Outputs, is_hidden
from blrcourse.sheets import handout
from blrcourse.sheets.issued import Shelf
from blrcourse.site import formulas, tasks
from blrcourse.site.contents import Kind, Page

HEADINGS = "h1, h2, h3, h4, h5, h6"
_WORKING = re.compile(r"^(with |for |def |if |[\w, ]+ = )", re.M)


@dataclass
class Article:
    """`notebook` is the one that a reader can take away; a private sheet has a `hand_out`."""

    page: Page
    tree: BeautifulSoup
    notebook: NotebookNode | None = None
    hand_out: bytes = b""
    remarks: list[str] = field(default_factory=list)

    @functools.cached_property
    def title(self) -> str:
        heading = self.tree.select_one("h1")
        return formulas.plain_text(heading) if heading else self.page.name


def article(page: Page) -> Article:
    """The page's content. Its links are as they were written, and its pictures are inside it."""
    if page.kind is Kind.MANUAL:
        made = _manual(page)
    elif page.kind in (Kind.SHEET, Kind.ASSIGNMENT):
        made = _sheet(page)
    else:
        made = _notebook(page)
    made.remarks += embed_files(made.tree, page.source)
    if not made.tree.select_one("h1"):
        made.tree.insert(0, parsed(f"<h1>{escape(page.name.capitalize())}</h1>"))
    if page.kind is Kind.SOLUTIONS:  # Its notebook has the title of its sheet.
        title = made.tree.select("h1")[0]
        title.string = title.get_text().replace(": exercises", ": solutions")
    _name_headings(made.tree)
    _frame_wide_things(made.tree)
    for corner in made.tree.select("th:empty"):  # A screen reader would announce it as a heading.
        corner.name = "td"
    formulas.mark_tables(made.tree)
    formulas.allow_breaks(made.tree)
    formulas.keep_punctuation(made.tree)
    return made


def slug(heading: str) -> str:
    """One name for a heading and for links to it, whether Jupyter or GitHub spelt those."""
    return "-".join(re.findall(r"\w+", re.sub(r"['’.]", "", heading.lower())))


def _manual(page: Page) -> Article:
    return Article(page, prose.markdown(files.text(page.source.read_bytes())))


def _notebook(page: Page) -> Article:
    pair = Pair.open(page.source)
    nb = pair.stored
    if nb is None or pair.staleness() or _has_widgets(nb) or not _ran_explorers(nb, page.source):
        nb = pair.latest()
        execute(nb, page.source, for_page=True)
    outputs = Outputs(nb)
    tree = parsed("".join(_cell(cell, outputs) for cell in nb.cells))
    return Article(page, tree, _to_take_away(nb), remarks=outputs.remarks)


def _sheet(page: Page) -> Article:
    assert page.sheet
    shelf = Shelf({page.name: page.sheet})
    nb = shelf.blank(page.name)
    outputs = Outputs(nb)
    cells = [tasks.in_place_of(cell, page) for cell in nb.cells]
    html = [_cell(cell, outputs) if own is None else own for cell, own in zip(nb.cells, cells)]
    tree = parsed("".join(html))
    if page.kind is Kind.SHEET:
        return Article(page, tree, _to_take_away(nb))
    contents = handout.contents(shelf, page.name)
    in_folder = {f"{page.name}/{name}": data for name, data in contents.items()}
    return Article(page, tree, hand_out=files.zipped(in_folder))


def _has_widgets(nb: NotebookNode) -> bool:
    """What a widget showed is not stored with its notebook."""
    outputs = (output for cell in nb.cells for output in cell.get("outputs", ()))
    return any(WIDGET_VIEW in output.get("data", ()) for output in outputs)


def _ran_explorers(nb: NotebookNode, path: Path) -> bool:
    """Give a built notebook's explorers their frames, by running their cells alone.

    False if they need the cells before them, or no longer show what is stored.
    """
    cells = [cell for cell in nb.cells if STILL_EXPLORER in _shown(cell, "text/html")]
    if not cells:
        return True
    alone = nbformat.v4.new_notebook(cells=copy.deepcopy(cells))
    try:
        execute(alone, path, for_page=True)
    except CourseError:
        return False
    for cell, run in zip(cells, alone.cells):
        if _shown(run, "text/plain") != _shown(cell, "text/plain"):
            return False
        cell.outputs = run.outputs
    return True


def _shown(cell: NotebookNode, kind: str) -> str:
    return "".join(output.get("data", {}).get(kind, "") for output in cell.get("outputs", ()))


def _to_take_away(nb: NotebookNode) -> NotebookNode:
    """One file, with no pairing, no widgets and no frames."""
    nb = copy.deepcopy(nb)
    unpair(nb)
    nb.metadata.pop("widgets", None)
    for cell in nb.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(FRAMES_VIEW, None)
    return nb


def _cell(cell: NotebookNode, outputs: Outputs) -> str:
    if cell.cell_type == "markdown":
        return _text(cell)
    if cell.cell_type == "raw":
        return prose.code(cell.source, "text")
    shown = outputs.of(cell)
    draws = bool(shown) and all(html.startswith("<figure") for html in shown)
    only_calls = draws and not _WORKING.search(cell.source)
    source = "" if only_calls or is_hidden(cell, "input") else prose.code(cell.source)
    return f'<div class="cell">{source}{"".join(shown)}</div>'


def _text(cell: NotebookNode) -> str:
    tree = prose.markdown(cell.source, cell.get("attachments", {}))
    question = quick_question(cell.source)
    if not question:
        return str(tree)
    for details, option in zip(tree.select("details"), question.options):
        details["class"] = "right" if option.is_right else "wrong"
    heading = "".join(str(each.extract()) for each in tree.select(HEADINGS))
    return f'{heading}<div class="question">{tree}</div>'


def _name_headings(tree: BeautifulSoup) -> None:
    taken = {str(element["id"]) for element in tree.select("[id]")}
    for heading in tree.select(HEADINGS):
        if heading.has_attr("id"):
            continue
        name = base = slug(heading.get_text()) or "section"
        repeats = 0
        while name in taken:
            repeats += 1
            name = f"{base}-{repeats}"
        heading["id"] = name
        taken.add(name)


def _frame_wide_things(tree: BeautifulSoup) -> None:
    """On a phone, a table or a figure scrolls sideways sooner than shrink past reading."""

    def frame(element: Tag) -> None:
        element.wrap(tree.new_tag("div", attrs={"class": "wide"}))

    for picture in tree.select("figure.blr-figure > img"):
        # With its shape known, a picture that loads late moves nothing below it.
        png = base64.b64decode(str(picture["src"]).partition(",")[2])
        width, height = Image.open(io.BytesIO(png)).size
        picture["style"] = f"--width: {picture['width']}px; aspect-ratio: {width} / {height}"
        frame(picture)
    for element in tree.select("table, .explorer .picture, .whole"):
        frame(element)
