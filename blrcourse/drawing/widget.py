"""An explorer in a notebook: live widgets, with a picture for wherever no kernel is running."""

import os
from collections.abc import Callable
from html import escape

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from blrcourse.drawing.controls import Control
from blrcourse.drawing.frames import frames
from blrcourse.drawing.picture import Picture
from blrcourse.drawing.screen import NUMBERS_WIDTH, Screen
from blrcourse.drawing.stage import Definition, Stage, Update
from blrcourse.notebooks import FRAMES_VIEW, STILL_EXPLORER, WIDGET_VIEW, WITH_FRAMES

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
    screen = Screen(stage, controls, definition.alt)
    width, _ = stage.size_on_page
    caption = widgets.HTML(
        f'{screen.style}<p style="line-height: 1.4"><em>{escape(definition.caption)}</em></p>',
        layout={"max_width": f"{width + NUMBERS_WIDTH}px"},
    )
    row = widgets.HBox([*controls.values()], layout={"flex_flow": "row wrap"})
    return widgets.VBox([row, screen.answer, screen.held, caption]).add_class("blr-explorer")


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


def _close(widget: widgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        _close(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            part.close()
    widget.unobserve_all()
    widget.close()
