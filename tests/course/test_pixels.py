"""The picture comparison notices a changed figure, and forgives a redrawn font."""

import matplotlib as mpl
import numpy as np
import pytest

from blrcourse.drawing.picture import compact_png, figure
from blrcourse.notebooks.pixels import same_picture


@figure(caption="", alt="")
def wave(fig, height=1.0, colour="C0", label="time (s)", dots=5, hinting="no_hinting"):
    mpl.rcParams["text.hinting"] = hinting
    ax, x = fig.subplots(), np.linspace(0, 6, 100)
    ax.plot(x, height * np.sin(x), color=colour)
    ax.plot(np.arange(dots), np.zeros(dots), "ko")
    ax.set(xlabel=label, ylabel="height (m)", ylim=(-1.2, 1.2))


@pytest.mark.parametrize(
    "change", [{"height": 1.03}, {"colour": "C2"}, {"label": "time (min)"}, {"dots": 4}], ids=str
)
def test_a_small_change_is_seen(change):
    assert not same_picture(compact_png(wave().image), compact_png(wave(**change).image))


def test_other_hinting_is_forgiven():
    first, second = (compact_png(wave(hinting=h).image) for h in ("no_hinting", "force_autohint"))
    assert first != second and same_picture(first, second)
