"""A figure as the course shows it: one output, with a caption and alt text."""

import base64
import functools
import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, Concatenate

import matplotlib.style
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

DENSITY = 2  # Pixels of the picture for each pixel of the page.


def course_style() -> AbstractContextManager[None]:
    """The course's look, whatever the user's own matplotlib settings, and leaving those alone."""
    return matplotlib.style.context(["default", str(Path(__file__).with_name("course.mplstyle"))])


def blank_figure(size: tuple[float, float] | None) -> tuple[Figure, FigureCanvasAgg]:
    """A figure that pyplot does not know of, so that nothing has to close it."""
    fig = Figure(figsize=size)
    return fig, FigureCanvasAgg(fig)


def snapshot(canvas: FigureCanvasAgg) -> Image.Image:
    """A copy of what is on the canvas now."""
    size = canvas.get_width_height(physical=True)
    return Image.frombytes("RGB", size, canvas.buffer_rgba(), "raw", "RGBX")


def compact_png(image: Image.Image) -> str:
    """`image` as a PNG in base 64. A palette makes it a third of the size."""
    file = io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


@dataclass(frozen=True)
class Picture:
    """A finished figure. `caption` states its point; `alt` says what it shows."""

    image: Image.Image
    caption: str
    alt: str

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png = compact_png(self.image)
        width, height = (side // DENSITY for side in self.image.size)
        # JupyterLab drops the alt text of a bare PNG, so the picture also goes as HTML.
        html = (
            f'<figure class="blr-figure" style="margin: 0; max-width: {width}px">'
            f'<img src="data:image/png;base64,{png}" alt="{escape(self.alt)}" width="{width}" '
            f'style="max-width: 100%; height: auto">'
            f"<figcaption><em>{escape(self.caption)}</em></figcaption></figure>"
        )
        data = {"text/html": html, "image/png": png, "text/plain": f"Figure: {self.caption}"}
        return data, {"image/png": {"alt": self.alt, "width": width, "height": height}}


def figure[**P](
    *, caption: str, alt: str, size: tuple[float, float] | None = None
) -> Callable[[Callable[Concatenate[Figure, P], None]], Callable[P, Picture]]:
    """Turn `draw(fig, ...)` into a function of the other arguments that returns a `Picture`.

    `size` is in inches. Captions and alt text are plain text.
    """

    def decorate(draw: Callable[Concatenate[Figure, P], None]) -> Callable[P, Picture]:
        @functools.wraps(draw)
        def show(*args: P.args, **kwargs: P.kwargs) -> Picture:
            with course_style():
                fig, canvas = blank_figure(size)
                draw(fig, *args, **kwargs)
                canvas.draw()
            return Picture(snapshot(canvas), caption, alt)

        return show

    return decorate


@contextmanager
def panels(caption: str, alt: str, size: tuple[float, float] | None = None) -> Iterator[Figure]:
    """An empty figure to draw on, shown as a `Picture` when the block ends."""
    with course_style():
        fig, canvas = blank_figure(size)
        yield fig
        canvas.draw()
    display(Picture(snapshot(canvas), caption, alt))


@contextmanager
def sketch(caption: str, alt: str) -> Iterator[Axes]:
    """The same, with one pair of axes."""
    with panels(caption, alt) as fig:
        yield fig.subplots()
