"""An explorer in a notebook: live widgets, with a picture for wherever no kernel is running."""

import asyncio
import contextlib
import functools
import os
import zlib
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from blrcourse.drawing.controls import Control
from blrcourse.drawing.frames import frames
from blrcourse.drawing.picture import Picture, compact_png, course_style
from blrcourse.drawing.stage import Definition, Numbers, Stage, Update
from blrcourse.drawing.vectors import VectorRenderer
from blrcourse.notebooks import FRAMES_VIEW, STILL_EXPLORER, WIDGET_VIEW, WITH_FRAMES

REST = 0.05  # Seconds without a move after which the kernel is free to draw ahead.
FRAMES_KEPT = 64
NUMBERS_WIDTH = 150  # pixels

# ipywidgets keeps every widget until it is closed, so running a cell again closes its last one.
_shown: dict[tuple[str | None, str], widgets.Widget] = {}


class Explorer(Definition):
    """A definition that shows itself when it is called in a notebook."""

    def __call__(self) -> None:
        _show(self)


def explorer(
    *, caption: str, alt: str, size: tuple[float, float] = (7.2, 3.8), **controls: Control
) -> Callable[[Callable[[Figure], Update]], Explorer]:
    """Define an explorer from `setup(fig)`. The first control is its main slider.

    `setup` makes the axes, fixes their limits, draws whatever never changes, and returns
    `update`. That takes the controls' values by name, draws the rest with ordinary matplotlib
    calls, and returns the numbers to show as {label: text}. What it drew last time is gone by
    then. If it raises `UndeterminedError`, the picture says so.
    """
    return lambda setup: Explorer(setup, controls, caption, alt, size)


def _show(definition: Definition) -> None:
    """Display the explorer, in place of the one that this cell showed before."""
    stage = Stage(definition)
    image, numbers = stage.render()
    request = getattr(get_ipython(), "parent_header", {})
    key = (request.get("metadata", {}).get("cellId"), definition.caption)
    if key in _shown:
        _close(_shown.pop(key))
    _shown[key] = view = _view(definition, stage)

    data, metadata = Picture(image, definition.caption, definition.alt)._repr_mimebundle_()
    settings = {c.label: c.start_text for c in definition.controls.values()}
    still = "; ".join(f"{label}: {text}" for label, text in {**settings, **numbers}.items())
    data["text/html"] += f"<p><small>{STILL_EXPLORER} {escape(still)}.</small></p>"
    data["text/plain"] += f"\n{still}"
    data[WIDGET_VIEW] = {"version_major": 2, "version_minor": 0, "model_id": view.model_id}
    if os.environ.get(WITH_FRAMES):
        data[FRAMES_VIEW] = frames(definition, stage)
    display(data, metadata=metadata, raw=True)


def _view(definition: Definition, stage: Stage) -> widgets.VBox:
    """A move sends a few kilobytes of SVG, which are laid over a picture that is sent once."""
    controls = {name: control_widget(control) for name, control in definition.controls.items()}
    renderer = VectorRenderer(stage.fig)
    scenery = compact_png(stage.scenery_picture())
    backdrop = f"blr-{zlib.crc32(scenery.encode())}"
    moving = widgets.HTML(layout={"margin": "0"})
    ahead: list[asyncio.TimerHandle] = []

    @functools.lru_cache(maxsize=FRAMES_KEPT)
    def frame(*values: Any) -> str:
        with course_style(), stage.posed(dict(zip(controls, values))) as (artists, numbers):
            pieces = "".join(map(renderer.svg, artists))
        return (
            '<div style="display: flex; flex-wrap: wrap; align-items: center">'
            f'<svg class="blr-picture {backdrop}" viewBox="{renderer.view_box}" role="img" '
            f'aria-label="{escape(definition.alt)}">{pieces}</svg>{_numbers_html(numbers)}</div>'
        )

    def redraw(moved: widgets.Widget) -> None:
        moving.value = frame(*(control.value for control in controls.values()))
        # While the hand rests, draw the two stops that it is likely to reach next.
        while ahead:
            ahead.pop().cancel()
        neighbours = [n for n in (moved.index - 1, moved.index + 1) if 0 <= n < len(moved.options)]
        with contextlib.suppress(RuntimeError):  # Outside a kernel there is no loop to wait in.
            for stop in neighbours:
                values = [c.options[stop][1] if c is moved else c.value for c in controls.values()]
                ahead.append(asyncio.get_running_loop().call_later(REST, frame, *values))

    redraw(next(iter(controls.values())))
    for control in controls.values():
        control.observe(lambda change: redraw(change.owner), "value")
    width, height = stage.size_on_page
    caption = widgets.HTML(
        # With its size fixed, a new picture does not make the whole notebook reflow.
        f"<style>.{backdrop} {{ width: {width}px; max-width: 100%; contain: strict; "
        f"aspect-ratio: {width} / {height}; "
        f"background: url(data:image/png;base64,{scenery}) 0 0 / 100% 100% }}</style>"
        f'<p style="line-height: 1.4"><em>{escape(definition.caption)}</em></p>',
        layout={"max_width": f"{width + NUMBERS_WIDTH}px"},
    )
    row = widgets.HBox([*controls.values()], layout={"flex_flow": "row wrap"})
    return widgets.VBox([row, moving, caption]).add_class("blr-explorer")


def control_widget(control: Control) -> widgets.Widget:
    """The ipywidgets control for one of ours."""
    kind = widgets.Dropdown if control.is_menu else widgets.SelectionSlider
    return kind(
        options=list(zip(control.texts, control.values)),
        value=control.start,
        description=control.label,
        style={"description_width": "initial"},
        layout={"width": "400px", "max_width": "95%", "margin": "2px 20px 2px 2px"},
    )


def _numbers_html(numbers: Numbers) -> str:
    """The numbers that stand beside the picture."""
    rows = "".join(
        f'<div style="margin: 4px 10px; line-height: 1.3">{escape(label)}<br>'
        f"<strong>{escape(text)}</strong></div>"
        for label, text in numbers.items()
    )
    style = f"flex: 1 1 {NUMBERS_WIDTH}px; display: flex; flex-wrap: wrap"
    return f'<div class="blr-numbers" style="{style}">{rows}</div>'


def _close(widget: widgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        _close(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            part.close()
    widget.unobserve_all()
    widget.close()
