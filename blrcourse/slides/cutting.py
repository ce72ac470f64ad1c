"""Cutting an executed lecture into pieces, each with its author's mark or a sensible one."""

from collections.abc import Iterator

from nbformat import NotebookNode

from blrcourse.rendering import parsed, prose
from blrcourse.rendering.outputs import Outputs
from blrcourse.slides.code_cells import code_pieces
from blrcourse.slides.piece import DEFINES, MEDIA, UNSEEN, Piece
from blrcourse.slides.text_cells import text_pieces


def pieces(outputs: Outputs) -> Iterator[Piece]:
    """The pieces of the notebook that `outputs` renders, in order."""
    for cell in outputs.nb.cells:
        if not cell.source.strip():
            continue
        mark = cell.metadata.get("slideshow", {}).get("slide_type", "")
        if mark == "skip":
            yield from _definitions(cell, Outputs(outputs.nb))
        elif cell.cell_type == "code":
            yield from code_pieces(cell, mark, outputs)
        elif cell.cell_type == "markdown":
            if "```mermaid" in cell.source:
                outputs.remark(cell, "its Mermaid diagram shows as text; paste a picture of it.")
            yield from text_pieces(cell, mark)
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
    macros = [formula for formula in tree.select(".math") if DEFINES.search(formula.get_text())]
    # A script that comes with something to see belongs to that alone.
    is_set_up = not tree.select_one(MEDIA)
    kept = [*macros, *tree.select("style, script" if is_set_up else "style")]
    if kept:
        yield Piece(UNSEEN, "".join(map(str, kept)))
