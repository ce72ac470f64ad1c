"""Figures for lecture 00."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, slider
from blrlib import plot

NEBULAE = blr.datasets.hubble()
DISTANCES = np.linspace(0, 3, 61)


def _hubble_axes(fig: Figure) -> Axes:
    ax = fig.subplots()
    ax.set(xlim=(0, 3), ylim=(-900, 2300), xlabel="distance (Mpc)", ylabel="velocity (km/s)")
    return ax


def _draw_band(ax: Axes, rows: np.ndarray) -> blr.Prediction:
    """Draw what these nebulae imply, and return the prediction at 2.5 Mpc."""
    line = blr.polynomial(1)
    beta = 1 / 230**2
    x = NEBULAE["distance"][rows]
    t = NEBULAE["velocity"][rows]
    post = blr.posterior(blr.design_matrix(x, line), t, alpha=1 / 500**2, beta=beta)
    pred = blr.predictive(post, blr.design_matrix(DISTANCES, line), beta=beta)
    plot.band(DISTANCES, pred, ax=ax, label="where a new nebula should lie (95%)")
    plot.band(DISTANCES, pred.curve, ax=ax, alpha=0.35, label="where the true line lies (95%)")
    plot.points(x, t, ax=ax, label="Hubble's nebulae")
    return blr.predictive(post, blr.design_matrix(2.5, line), beta=beta)


@figure(
    caption="More distant nebulae recede faster. The bands say how well 24 measurements pin "
    "that down, and both widen beyond the last of the data.",
    alt="Velocity against distance for 24 nebulae, rising to about 1,000 km/s at 2 Mpc. A "
    "straight line runs through them inside a narrow dark band and a wider pale band.",
)
def destination(fig: Figure) -> None:
    ax = _hubble_axes(fig)
    _draw_band(ax, np.arange(24))
    ax.legend(loc="upper left")


@explorer(
    N=slider("nebulae seen, N", range(25), start=3),
    caption="As nebulae are added, nearest first, the dark band for the line keeps narrowing. "
    "The pale band for a new nebula cannot get narrower than the scatter of the data.",
    alt="Velocity against distance for the N nearest nebulae, with a line, a dark band for the "
    "line and a pale band for a new nebula. With few nebulae the bands fan out widely.",
)
def first_slider(fig: Figure) -> Update:
    ax = _hubble_axes(fig)

    def update(N: int) -> Numbers:
        far = _draw_band(ax, np.arange(N))
        half = far.interval()[1] - far.mean
        return {"a new nebula at 2.5 Mpc": f"{far.mean[0]:.0f} ± {half[0]:.0f} km/s (95%)"}

    return update
