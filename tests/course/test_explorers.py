"""Every explorer, over the whole range of its controls."""

import itertools
import random
import re

import ipywidgets
import numpy as np
import pytest
from support import all_explorers

import blrlib as blr
from blrcourse.drawing import explorer
from blrcourse.drawing.controls import slider
from blrcourse.drawing.stage import Stage

EXPLORERS = all_explorers()


def settings(definition):
    """Each value of each control, every corner, and a seeded scatter in between."""
    controls, rng = definition.controls, random.Random(0)
    yield from ({name: value} for name, c in controls.items() for value in c.values)
    ends = [c.values if c.is_menu else (c.values[0], c.values[-1]) for c in controls.values()]
    yield from (dict(zip(controls, corner)) for corner in itertools.product(*ends))
    for _ in range(20 * (len(controls) - 1)):
        yield {name: rng.choice(c.values) for name, c in controls.items()}


def frame_of(stage):
    return [
        (ax.get_xlim(), ax.get_ylim(), ax.get_title(), ax.get_xlabel()) for ax in stage.fig.axes
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXPLORERS)
def test_every_setting_draws(name):
    definition = EXPLORERS[name]
    stage = Stage(definition)
    frame, (first, _) = frame_of(stage), stage.render()
    for values in settings(definition):
        _, numbers = stage.render(**values)
        assert numbers and not re.search(r"\bnan\b", " ".join(numbers.values())), values
        assert frame_of(stage) == frame, f"the axes moved at {values}"
    assert stage.render()[0] == first, "earlier frames left a trace"
    for key, control in definition.controls.items():
        assert (
            stage.render(**{key: control.values[0]})[0]
            != stage.render(**{key: control.values[-1]})[0]
        )


@explorer(N=slider("N", range(4), start=3), caption="A line.", alt="A line.")
def line(fig):
    ax = fig.subplots()

    def update(N):
        w = blr.maximum_likelihood(np.vander(np.arange(N), 2), np.arange(N)).w
        ax.plot([0, 1], w)
        return {"slope": f"{w[0]:.1f}"}

    return update


def test_the_picture_says_when_the_data_determine_no_fit():
    image, numbers = Stage(line).render(N=1)
    assert numbers == {"fit": "not determined by the data"}
    assert (0xFF, 0xF4, 0xE0) in {colour for _, colour in image.getcolors(10**6)}


def test_showing_an_explorer_again_leaves_no_widgets_behind():
    line()
    alive = len(ipywidgets.widgets.widget._instances)
    line()
    assert len(ipywidgets.widgets.widget._instances) == alive
