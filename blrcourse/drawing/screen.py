"""The part of a notebook's explorer that follows its controls.

The kernel answers every move with a frame, but the round trip takes longer than the drawing. So
while the hand rests, the kernel also sends the frames that are one move away. The page holds them
hidden, and a style rule shows each when every control stands at its stop. Where no rule applies,
as in a front end whose controls have other markup, the kernel's answer shows.
"""

import asyncio
import contextlib
import functools
import threading
from collections.abc import Mapping
from html import escape
from uuid import uuid4

import ipywidgets as widgets

from blrcourse.drawing.picture import compact_png, course_style
from blrcourse.drawing.stage import Numbers, Stage
from blrcourse.drawing.vectors import VectorRenderer, with_own_hatching

REST = 0.05  # Seconds without a move after which the kernel is free to draw ahead.
BREATH = 0.002  # Seconds between two frames that are drawn ahead, in which a move can be heard.
REACH = 30  # Stops on each side of a handle that are drawn ahead.
FRAMES_KEPT = 256
NUMBERS_WIDTH = 150  # pixels

Setting = tuple[int, ...]  # The stop at which each control stands.

# JupyterLab's kernel hears of moves in one thread and runs cells in another.
_drawing = threading.Lock()


class Screen:
    """A frame is a few kilobytes of SVG, which are laid over a picture that is sent once."""

    def __init__(self, stage: Stage, controls: Mapping[str, widgets.Widget], alt: str) -> None:
        self.answer = widgets.HTML(layout={"margin": "0"}).add_class("blr-answer")
        self.held = widgets.HTML(layout={"margin": "0"}).add_class("blr-held")
        self._name = f"blr-{uuid4().hex[:12]}"
        self._stage = stage
        self._parameters = list(controls)
        self._controls = list(controls.values())
        self._alt = alt
        self._renderer = VectorRenderer(stage.fig)
        self._scenery = compact_png(stage.scenery_picture())
        self._drawn = functools.lru_cache(maxsize=FRAMES_KEPT)(self._draw)
        self._held_settings: set[Setting] = set()
        self._drawing_ahead: asyncio.Task[None] | None = None

        for place, control in enumerate(self._controls):
            control.add_class(f"{self._name}-control-{place}")
            control.observe(lambda _, place=place: self._follow(place), "value")
        self._follow(0)

    @property
    def style(self) -> str:
        """What every frame needs. With its size fixed, a new one does not reflow the notebook."""
        width, height = self._stage.size_on_page
        return (
            f"<style>.{self._name} {{ width: {width}px; max-width: 100%; contain: strict; "
            f"aspect-ratio: {width} / {height}; "
            f"background: url(data:image/png;base64,{self._scenery}) 0 0 / 100% 100% }}</style>"
        )

    def _follow(self, moved: int) -> None:
        setting = tuple(control.index for control in self._controls)
        self.answer.value = self._frame(setting, self._name)
        with contextlib.suppress(RuntimeError):  # Outside a kernel there is no loop to wait in.
            loop = asyncio.get_running_loop()
            self._drawing_ahead = loop.create_task(self._draw_ahead(setting, moved))

    async def _draw_ahead(self, setting: Setting, moved: int) -> None:
        """Have the page hold the stops of the control that moved, and then of the main slider."""
        await asyncio.sleep(REST)
        wanted: list[Setting] = []
        for place in dict.fromkeys([moved, 0]):
            for near in self._along(setting, place):
                if self._drawing_ahead is not asyncio.current_task():
                    return  # There has been another move.
                if near not in self._held_settings:
                    await asyncio.sleep(BREATH)
                # A frame that fails is left out, to fail in sight when someone moves to it.
                with contextlib.suppress(Exception):
                    self._drawn(near)
                    wanted.append(near)
            if not self._held_settings.issuperset(wanted):
                self._held_settings = set(wanted)
                self.held.value = "".join(map(self._held_frame, self._held_settings))

    def _along(self, setting: Setting, place: int) -> list[Setting]:
        """The settings that one control can reach, the nearest first."""
        count = len(self._controls[place].options)
        stops = sorted(range(count), key=lambda stop: abs(stop - setting[place]))
        return [(*setting[:place], stop, *setting[place + 1 :]) for stop in stops[: 2 * REACH + 1]]

    def _held_frame(self, setting: Setting) -> str:
        name = "-".join([self._name, *map(str, setting)])
        stands = "".join(self._stands_at(place, stop) for place, stop in enumerate(setting))
        return (
            f"<style>.blr-explorer{stands} {{ "
            f"#{name} {{ display: block }} .blr-answer {{ display: none }} }}</style>"
            f'<div id="{name}" hidden>{self._frame(setting, name)}</div>'
        )

    def _stands_at(self, place: int, stop: int) -> str:
        """A CSS condition on the explorer: that one of its controls stands at `stop`."""
        control = f".{self._name}-control-{place}"
        if isinstance(self._controls[place], widgets.Dropdown):
            return f":has({control} option:nth-child({stop + 1}):checked)"
        return f':has({control} [aria-valuenow="{stop}.0"])'

    def _frame(self, setting: Setting, name: str) -> str:
        pieces, numbers = self._drawn(setting)
        return (
            '<div style="display: flex; flex-wrap: wrap; align-items: center">'
            f'<svg class="blr-picture {self._name}" viewBox="{self._renderer.view_box}" '
            f'role="img" aria-label="{escape(self._alt)}">{with_own_hatching(pieces, name)}</svg>'
            f"{_numbers_html(numbers)}</div>"
        )

    def _draw(self, setting: Setting) -> tuple[str, Numbers]:
        stops = zip(self._parameters, self._controls, setting)
        values = {name: control.options[stop][1] for name, control, stop in stops}
        with _drawing, course_style(), self._stage.posed(values) as (artists, numbers):
            return "".join(map(self._renderer.svg, artists)), dict(numbers)


def _numbers_html(numbers: Numbers) -> str:
    """The numbers that stand beside the picture."""
    rows = "".join(
        f'<div style="margin: 4px 10px; line-height: 1.3">{escape(label)}<br>'
        f"<strong>{escape(text)}</strong></div>"
        for label, text in numbers.items()
    )
    style = f"flex: 1 1 {NUMBERS_WIDTH}px; display: flex; flex-wrap: wrap"
    return f'<div class="blr-numbers" style="{style}">{rows}</div>'
