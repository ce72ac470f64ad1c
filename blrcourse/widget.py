"""An explorer in a notebook: live widgets, with a picture for wherever no kernel is running."""

import io
import os
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display
from PIL import Image

from blrcourse.controls import Control
from blrcourse.explorer import Explorer, Numbers, Stage
from blrcourse.notebooks import DECK_VIEW, FOR_DECK, WIDGET_VIEW
from blrcourse.picture import DENSITY, Picture
from blrcourse.slides.frames import frames

# ipywidgets keeps every widget until it is closed, so running a cell again closes its last one.
_shown: dict[tuple[str | None, str], widgets.Widget] = {}


def show(definition: Explorer) -> None:
    """Display the explorer, in place of the one that this cell showed before."""
    stage = Stage(definition)
    image, numbers = stage.render()
    request = getattr(get_ipython(), "parent_header", {})
    key = (request.get("metadata", {}).get("cellId"), definition.caption)
    if key in _shown:
        _close(_shown.pop(key))
    _shown[key] = view = _view(definition, stage, image, numbers)

    data, metadata = Picture(image, definition.caption, definition.alt)._repr_mimebundle_()
    settings = {c.label: c.start_text for c in definition.controls.values()}
    still = "; ".join(f"{label}: {text}" for label, text in {**settings, **numbers}.items())
    data["text/html"] += (
        f"<p><small>Run this cell to move the controls. {escape(still)}.</small></p>"
    )
    data["text/plain"] += f"\n{still}"
    data[WIDGET_VIEW] = {"version_major": 2, "version_minor": 0, "model_id": view.model_id}
    if os.environ.get(FOR_DECK):
        data[DECK_VIEW] = frames(definition, stage)
    display(data, metadata=metadata, raw=True)


def _view(definition: Explorer, stage: Stage, first: Image.Image, numbers: Numbers) -> widgets.VBox:
    width = first.width // DENSITY
    controls = {name: control_widget(control) for name, control in definition.controls.items()}
    picture = widgets.Image(
        value=_jpeg(first),
        format="jpeg",
        layout={"width": f"{width}px", "max_width": "100%", "margin": "0"},
    )
    readout = widgets.HTML(numbers_html(numbers), layout={"flex": "1 1 150px"})

    def redraw(_: Any) -> None:
        image, numbers = stage.render(**{name: w.value for name, w in controls.items()})
        picture.value = _jpeg(image)
        readout.value = numbers_html(numbers)

    for control in controls.values():
        control.observe(redraw, "value")
    wrapping = {"flex_flow": "row wrap", "align_items": "center"}
    view = widgets.VBox(
        [
            widgets.HBox(list(controls.values()), layout=wrapping),
            widgets.HBox([picture, readout], layout=wrapping),
            widgets.HTML(
                # An Image widget has no alt text, so screen readers get it here.
                f'<span role="img" aria-label="{escape(definition.alt)}"></span>'
                f'<p style="line-height: 1.4"><em>{escape(definition.caption)}</em></p>',
                layout={"max_width": f"{width + 150}px"},
            ),
        ]
    )
    return view.add_class("blr-explorer")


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


def _jpeg(image: Image.Image) -> bytes:
    """At this quality a JPEG looks like the PNG, and takes a tenth of the time to make."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90, subsampling=0)
    return file.getvalue()


def _close(widget: widgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        _close(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            part.close()
    widget.unobserve_all()
    widget.close()
