"""A figure that follows its controls. One definition serves the notebook, the deck and the site.

The axes, labels and legend are drawn once and kept as pixels. A move of a control draws only what
changed, which is what makes an explorer quick.
"""

import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from blrcourse.drawing.controls import Control
from blrcourse.drawing.picture import DENSITY, blank_figure, course_style, snapshot
from blrlib import UndeterminedError

Numbers = Mapping[str, str]
Update = Callable[..., Numbers]


@dataclass(frozen=True)
class Definition:
    """All that there is to an explorer, wherever it is shown."""

    setup: Callable[[Figure], Update]
    controls: Mapping[str, Control]
    caption: str
    alt: str
    size: tuple[float, float]

    @property
    def start(self) -> dict[str, Any]:
        return {name: control.start for name, control in self.controls.items()}


class Stage:
    """The one persistent figure of an explorer."""

    def __init__(self, definition: Definition) -> None:
        self.start = definition.start
        with course_style():
            self.fig, self.canvas = blank_figure(definition.size)
            self.update = definition.setup(self.fig)
            self.canvas.draw()
        self.fig.set_layout_engine("none")
        for ax in self.fig.axes:
            ax.set_autoscale_on(False)
        self.background = self.canvas.copy_from_bbox(self.fig.bbox)
        self.scenery = set(self._artists())

    @property
    def size_on_page(self) -> tuple[int, int]:
        width, height = self.canvas.get_width_height(physical=True)
        return width // DENSITY, height // DENSITY

    def render(self, **values: Any) -> tuple[Image.Image, Numbers]:
        """The picture and its numbers."""
        self.canvas.restore_region(self.background)
        with course_style(), self.posed(values) as (artists, numbers):
            for artist in artists:
                self.fig.draw_artist(artist)
        return snapshot(self.canvas), numbers

    def scenery_picture(self) -> Image.Image:
        """All that never moves."""
        self.canvas.restore_region(self.background)
        return snapshot(self.canvas)

    @contextmanager
    def posed(self, values: Mapping[str, Any]) -> Iterator[tuple[list[Artist], Numbers]]:
        """The artists that move, from back to front, and the numbers.

        A control that is not named stands at its start. Call this within `course_style`.
        """
        try:
            numbers = play(self.fig, self.update, {**self.start, **values})
            yield sorted(self._moving(), key=Artist.get_zorder), numbers
        finally:
            for artist in self._moving():
                artist.remove()
            for ax in self.fig.axes:
                ax.containers.clear()
                ax.set_prop_cycle(None)

    def _artists(self) -> list[Artist]:
        return [*self.fig.texts, *(a for ax in self.fig.axes for a in ax.get_children())]

    def _moving(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self.scenery]


def play(fig: Figure, update: Update, values: Mapping[str, Any]) -> Numbers:
    """Run `update`; where the data determine no fit, write that across the picture."""
    try:
        return update(**values)
    except UndeterminedError as error:
        reason = textwrap.shorten(str(error).split(". ")[0], 150, placeholder=" …")
        box = {"boxstyle": "round,pad=0.7", "facecolor": "#FFF4E0", "edgecolor": "#D55E00"}
        message = "No single best fit.\n" + textwrap.fill(reason.rstrip(".") + ".", 50)
        fig.text(0.5, 0.6, message, ha="center", va="center", bbox=box, zorder=100)
        return {"fit": "not determined by the data"}
