"""What a slide shows of a code cell. Code that draws a figure gives way to the figure."""

import base64
import io
import re
from collections.abc import Iterator

from nbformat import NotebookNode
from PIL import Image

from blrcourse.rendering import parsed, prose
from blrcourse.rendering.outputs import Outputs, is_hidden
from blrcourse.slides.piece import MEDIA, Piece, words_of

TALLEST_FIGURE = 2  # times its width
_ONLY_IMPORTS = re.compile(r"(?:(?:import |from |[%#\s)]).*\n|\n)*")
# What a plotting call returns, which a notebook prints only for want of a semicolon.
_ECHO = re.compile(r"<(matplotlib|Axes|seaborn|Figure|function|\w+Container)| at 0x|^\[?Text\(")
_PLOTTING_CALL = re.compile(r"(plt|ax\w*)(\[.*\])?\.(?!get)\w+\(")


def code_pieces(cell: NotebookNode, mark: str, outputs: Outputs) -> Iterator[Piece]:
    shown = outputs.of(cell)
    source = [] if is_hidden(cell, "input") else [prose.code(cell.source)]
    draws = any(parsed(html).select_one(MEDIA) for html in shown)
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
    if not value or words_of(html) != value:
        return False
    last_line = cell.source.rstrip().rpartition("\n")[2]
    return bool(_ECHO.search(value) or _PLOTTING_CALL.match(last_line))
