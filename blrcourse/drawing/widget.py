"""An explorer in a notebook: live widgets, with a picture for wherever no kernel is running."""

import asyncio
import base64
import contextlib
import functools
import io
import os
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from blrcourse.drawing.controls import Control
from blrcourse.drawing.frames import frames
from blrcourse.drawing.picture import DENSITY, Picture
from blrcourse.drawing.stage import Definition, Numbers, Stage, Update
from blrcourse.notebooks import FRAMES_VIEW, STILL_EXPLORER, WIDGET_VIEW, WITH_FRAMES

REST = 0.05  # Seconds without a move after which the kernel is free to draw ahead.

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
    controls = {name: control_widget(control) for name, control in definition.controls.items()}
    width, height = (side // DENSITY for side in stage.canvas.get_width_height(physical=True))
    size = f"blr-{width}x{height}"
    picture = widgets.Image(
        format="url", layout={"width": f"{width}px", "max_width": "100%", "margin": "0"}
    ).add_class(size)
    readout = widgets.HTML(layout={"flex": "1 1 150px"})
    ahead: list[asyncio.TimerHandle] = []

    @functools.lru_cache(maxsize=8)
    def frame(*values: Any) -> tuple[bytes, str]:
        image, numbers = stage.render(**dict(zip(controls, values)))
        return jpeg_url(image), numbers_html(numbers)

    def redraw(moved: widgets.Widget) -> None:
        picture.value, readout.value = frame(*(control.value for control in controls.values()))
        # While the hand rests, draw the two stops that it is likely to reach next.
        while ahead:
            ahead.pop().cancel()
        with contextlib.suppress(RuntimeError):  # Outside a kernel there is no loop to wait in.
            for stop in {moved.index - 1, moved.index + 1} & {*range(len(moved.options))}:
                values = [c.options[stop][1] if c is moved else c.value for c in controls.values()]
                ahead.append(asyncio.get_running_loop().call_later(REST, frame, *values))

    redraw(next(iter(controls.values())))
    for control in controls.values():
        control.observe(lambda change: redraw(change.owner), "value")
    caption = widgets.HTML(
        # With its size fixed, a new picture does not make the whole notebook reflow.
        f"<style>.{size} {{ contain: strict; aspect-ratio: {width} / {height} }}</style>"
        # An Image widget has no alt text, so screen readers get it here.
        f'<span role="img" aria-label="{escape(definition.alt)}"></span>'
        f'<p style="line-height: 1.4"><em>{escape(definition.caption)}</em></p>',
        layout={"max_width": f"{width + 150}px"},
    )
    wrapping = {"flex_flow": "row wrap", "align_items": "center"}
    rows = [
        widgets.HBox(row, layout=wrapping) for row in ([*controls.values()], [picture, readout])
    ]
    return widgets.VBox([*rows, caption]).add_class("blr-explorer")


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


def numbers_html(numbers: Numbers) -> str:
    """The numbers that stand beside the picture."""
    rows = "".join(
        f'<div style="margin: 4px 10px; line-height: 1.3">{escape(label)}<br>'
        f"<strong>{escape(text)}</strong></div>"
        for label, text in numbers.items()
    )
    return f'<div class="blr-numbers" style="display: flex; flex-wrap: wrap">{rows}</div>'


def jpeg_url(image: Image.Image) -> bytes:
    """At this quality a JPEG looks like the PNG, and takes a tenth of the time to make."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=88)
    return b"data:image/jpeg;base64," + base64.b64encode(file.getvalue())


def _close(widget: widgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        _close(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            part.close()
    widget.unobserve_all()
    widget.close()
