"""A frame, as a browser draws it, is what matplotlib draws in the notebook."""

import base64
import io
import random

import nbformat
import numpy as np
import pytest
from matplotlib.patches import Circle
from support import all_explorers, sampled

from blrcourse import rendering
from blrcourse.drawing import explorer, frames, menu, slider
from blrcourse.drawing.stage import Stage
from blrcourse.notebooks import FRAMES_VIEW
from blrcourse.notebooks.pixels import changed_pixels
from blrcourse.rendering.outputs import Outputs

SPECKS = 60  # Two programs smooth their edges differently. A lost dot changes 125 pixels.
CROWDED = {"sampling.step_size": 20}  # A trace of 2,000 steps is nearly all edge.


@explorer(n=slider("n", range(1, 4), start=1), kind=menu("kind", "a", "b"), caption="", alt="")
def unusual(fig):
    """What an author may draw, and the course's explorers do not."""
    left, right = fig.subplots(1, 2)
    left.set(xlim=(0, 4), ylim=(0, 4))
    right.set(xlim=(0, 4), ylim=(0, 4))

    def update(n, kind):
        left.imshow(np.eye(4) * n, extent=(0, 4, 0, 4), aspect="auto", vmax=3, cmap="Blues")
        left.plot([0, 1, np.nan, 2, 3], [0, n, 0, 1, 1e200], "o-")
        right.scatter([1, 2], [n, 1], s=[200, 400], c=["red", "blue"], alpha=0.5)
        right.fill_between([0, 4], 0, 4, color="gold").set_clip_path(
            Circle((3, 3), 0.5, transform=right.transData)
        )
        right.annotate(kind, (2, 2), (1, 3), arrowprops={"arrowstyle": "->"})
        return {"n": f"<{n}>"}

    return update


EXPLORERS = all_explorers() | {"unusual": unusual}


@pytest.mark.parametrize("name", sampled(reversed(EXPLORERS)))
def test_a_frame_is_the_notebooks_picture(browser, monkeypatch, name):
    monkeypatch.setattr(frames, "MOST_FRAMES", 12)
    definition = EXPLORERS[name]
    stage = Stage(definition)
    view = frames.frames(definition, stage)
    output = nbformat.v4.new_output("display_data", {FRAMES_VIEW: view})
    cell = nbformat.v4.new_code_cell(outputs=[output])
    (html,) = Outputs(nbformat.v4.new_notebook(cells=[cell])).of(cell)

    with browser.new_page(device_scale_factor=2) as page:
        page.set_content(html)
        page.add_style_tag(path=rendering.STATIC / "outputs.css")
        page.add_style_tag(
            content=".picture {position: fixed !important; inset: 0 auto auto 0} img {display: block}"
        )
        page.add_script_tag(path=rendering.STATIC / "explorer.js")
        rng = random.Random(0)
        for _ in range(2):
            stops = [rng.randrange(len(control["texts"])) for control in view["controls"]]
            page.evaluate(
                "stops => new Explorer(document.body, async () => document.scripts[document.scripts.length - 1].text).moveTo(stops)",
                stops,
            )
            values = {
                key: control.values[control.texts.index(shown["texts"][stop])]
                for (key, control), shown, stop in zip(
                    definition.controls.items(), view["controls"], stops
                )
            }
            image, numbers = stage.render(**values)
            image.save(file := io.BytesIO(), "PNG", compress_level=1)
            pictures = file.getvalue(), page.locator(".picture").screenshot()
            assert changed_pixels(
                *(base64.b64encode(p).decode() for p in pictures)
            ) < SPECKS * CROWDED.get(name, 1), values
            assert page.locator("dd").all_text_contents() == list(numbers.values())
