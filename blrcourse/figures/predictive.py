"""Figures for lecture 06."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, menu, slider
from blrlib import plot
from blrlib.typing import Array, Basis

DISTANCE = "distance (Mpc)"
VELOCITY = "velocity (km/s)"
NEW_POINT = "95% band for a new point"
CURVE = "95% band for the curve"
SINE_BASES = {
    "9 Gaussian bumps": blr.gaussian_bumps(np.linspace(0, 1, 9), width=0.125),
    "9 sigmoids": blr.sigmoid_bumps(np.linspace(0, 1, 9), width=0.06),
    "straight line": blr.polynomial(1),
    "polynomial of degree 9": blr.polynomial(9),
}


def _lines(x: Array | float) -> Array:
    return blr.design_matrix(x, blr.polynomial(1))


def _bands(ax: Axes, x: Array, pred: blr.Prediction) -> None:
    plot.band(x, pred, ax=ax)
    plot.band(x, pred.curve, ax=ax, alpha=0.35)


def _band_keys(ax: Axes) -> None:
    """Legend entries for `_bands`, whose dark band is the two tints on top of each other."""
    ax.fill_between([], [], color=plot.POSTERIOR, alpha=0.2, linewidth=0, label=NEW_POINT)
    ax.fill_between([], [], color=plot.POSTERIOR, alpha=0.48, linewidth=0, label=CURVE)


@figure(
    caption="Lines that all fit the data disagree by hundreds of km/s at 2.5 Mpc. A prediction "
    "from the best line alone ignores that.",
    alt="Hubble's 24 nebulae and 40 lines drawn from the posterior. The lines bunch together "
    "near 1 Mpc and fan out where they cross a dotted vertical line at 2.5 Mpc.",
)
def plausible_lines(fig: Figure, x: Array, t: Array, post: blr.Gaussian, x_star: float) -> None:
    ax = fig.subplots()
    ends = np.array([0.0, 3.0])
    plot.curves(ends, _lines(ends), post.sample(40, 0), ax=ax, label="lines from the posterior")
    ax.plot(ends, _lines(ends) @ post.mean, color=plot.POSTERIOR, linewidth=3, label="best line")
    plot.points(x, t, ax=ax, label="Hubble's nebulae")
    ax.axvline(x_star, color="grey", linestyle=":", label="the new nebula's distance")
    ax.set(xlim=(0, 3), ylim=(-400, 1800), xlabel=DISTANCE, ylabel=VELOCITY)
    ax.legend(loc="upper left")


@figure(
    caption="Each plausible line predicts a bell of the same width, centred on its own height. "
    "The average of many such bells is lower and wider than any one of them.",
    alt="Left: twelve thin bell curves of equal width with different centres. Right: a histogram "
    "of simulated velocities, matched by the average of the bells and wider than the dashed "
    "bell of the best line alone.",
    size=(9, 3.8),
)
def average_of_bells(fig: Figure, y_star: Array, t_star: Array, beta: float) -> None:
    left, right = fig.subplots(1, 2, sharex=True, sharey=True)
    v = np.linspace(0, 2200, 221)
    noise = blr.Gaussian([0], [[1 / beta]])
    bells = np.exp(noise.logpdf((v[:, None] - y_star[:2000])[..., None]))
    left.plot(v, bells[:, :12], color=plot.POSTERIOR, alpha=0.5, linewidth=1)
    left.set(title="the predictions of 12 lines", xlim=(0, 2200), ylabel="density (per km/s)")
    right.hist(t_star, 60, density=True, color="0.8", label="simulated nebulae")
    right.plot(v, bells.mean(axis=1), color=plot.POSTERIOR, label="average of 2,000 bells")
    best = np.exp(noise.logpdf((v - y_star.mean())[:, None]))
    right.plot(v, best, "--", color=plot.WRONG, label="best line alone")
    right.set(title="all lines together")
    for ax in (left, right):
        ax.set(xlabel="velocity of the new nebula (km/s)")
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="The variance from the weights is least in the middle of the data, grows with "
    "distance from there, and falls with more data. The noise never changes.",
    alt="Two stacked plots of variance against distance. Both have the same flat grey layer for "
    "the noise. On it lies a blue layer for the weights, thick towards 4 Mpc with 24 nebulae "
    "and thin with 240.",
    size=(9, 3.8),
)
def two_variances(fig: Figure, x: Array, t: Array, alpha: float, beta: float) -> None:
    grid = np.linspace(0, 4, 81)
    axes = fig.subplots(1, 2, sharey=True)
    for ax, copies in zip(axes, (1, 10), strict=True):
        # The variance does not depend on the targets, so repeated ones serve as well as new ones.
        post = blr.posterior(_lines(np.tile(x, copies)), np.tile(t, copies), alpha=alpha, beta=beta)
        pred = blr.predictive(post, _lines(grid), beta=beta)
        ax.fill_between(grid, 0, pred.noise_var, color="0.8", linewidth=0, label="noise")
        ax.fill_between(
            grid, pred.noise_var, pred.var, color=plot.POSTERIOR, alpha=0.6, label="weights"
        )
        ax.plot(x, np.full(len(x), 4000), "|", color=plot.DATA, label="distances measured")
        ax.set(title=f"{copies * len(x)} nebulae", xlabel=DISTANCE, xlim=(0, 4), ylim=(0, 115_000))
        ax.set_xticks(range(5))
    axes[0].set(ylabel="predictive variance, (km/s)²")
    axes[0].yaxis.set_major_formatter("{x:,.0f}")
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)


@figure(
    caption="The dark band says where the line is, and many nebulae rightly lie outside it. "
    "The pale band says where a nebula will be.",
    alt="Hubble's nebulae with a rising line, a narrow dark band that misses about half of them "
    "and a wide pale band that holds nearly all. Both bands widen towards 3 Mpc.",
)
def two_bands(fig: Figure, x: Array, t: Array, x_new: Array, pred: blr.Prediction) -> None:
    ax = fig.subplots()
    _bands(ax, x_new, pred)
    _band_keys(ax)
    plot.points(x, t, ax=ax, label="Hubble's nebulae")
    ax.set(xlim=(0, 3), ylim=(-600, 2100), xlabel=DISTANCE, ylabel=VELOCITY)
    ax.legend(loc="upper left")


@explorer(
    N=slider("points, N", [*range(13), 15, 20, 25, 30, 40, 50, 70, 100, 150, 200], start=4),
    alpha=log_slider("prior precision, α", 0.001, 1000, start=1, per_decade=2),
    beta=log_slider("assumed noise precision, β", 1, 1000, start=25),
    basis=menu("basis", *SINE_BASES),
    caption="The bands pinch where there are data. More points shrink the dark band, but the "
    "pale one only down to the noise that β asserts, whether or not the curve fits.",
    alt="N noisy points from a sine curve, with the predictive mean, a dark band for the curve "
    "and a pale band for a new point. With four points the bands swell away from the data.",
    size=(7.6, 4.0),
)
def bands(fig: Figure) -> Update:
    ax = fig.subplots()
    grid = np.linspace(-0.25, 1.25, 121)
    x, t = blr.datasets.sine(200, 8)
    x_fresh, t_fresh = blr.datasets.sine(2000, 1)
    designs = {
        name: [blr.design_matrix(inputs, basis) for inputs in (x, grid, x_fresh)]
        for name, basis in SINE_BASES.items()
    }
    ax.set(xlim=(-0.25, 1.25), ylim=(-3, 3), xlabel="input x", ylabel="target t")
    _band_keys(ax)
    ax.plot([], [], "--", color=plot.TRUTH, label="true curve")
    fig.legend(loc="outside upper center", ncols=3)

    def update(N: int, alpha: float, beta: float, basis: str) -> Numbers:
        Phi, Phi_grid, Phi_fresh = designs[basis]
        post = blr.posterior(Phi[:N], t[:N], alpha=alpha, beta=beta)
        _bands(ax, grid, blr.predictive(post, Phi_grid, beta=beta))
        ax.plot(grid, np.sin(2 * np.pi * grid), "--", color=plot.TRUTH)
        plot.points(x[:N], t[:N], ax=ax, markersize=6 if N <= 50 else 4)
        fresh = blr.predictive(post, Phi_fresh, beta=beta)
        low, high = fresh.interval()
        return {
            "noise variance": f"{fresh.noise_var:.2g}",
            "weight variance, mean on [0, 1]": f"{fresh.curve_var.mean():.4f}",
            "fresh points in the pale band": f"{np.mean((low < t_fresh) & (t_fresh < high)):.0%}",
        }

    return update


@figure(
    caption="Only the sum of both variances keeps its promise at every distance. Noise alone "
    "fails far from the data, and the weights alone fail worst among them.",
    alt="Share of new nebulae inside a 95% interval, against distance. With both variances it is "
    "flat at 95%. With noise alone it falls from 95% as distance grows. With the weights alone "
    "it dips to 30% near 1 Mpc and then climbs.",
)
def coverage(fig: Figure, distances: Array, covered: Mapping[str, Array]) -> None:
    ax = fig.subplots()
    styles = [(plot.POSTERIOR, "-"), (plot.WRONG, "--"), ("0.4", "-.")]
    for (name, share), (colour, dashes) in zip(covered.items(), styles, strict=True):
        ax.plot(distances, 100 * share, color=colour, linestyle=dashes, label=name)
    ax.set(xlim=(distances[0], distances[-1]), ylim=(0, 100), yticks=[0, 25, 50, 75, 95])
    ax.grid(axis="y", color="0.9")
    ax.set(xlabel="distance of the new nebula (Mpc)", ylabel="new nebulae inside (%)")
    ax.legend(loc="lower right")


@figure(
    caption="Three bases that nearly agree among the data disagree beyond them. Each band is "
    "computed as though its own basis were certainly right.",
    alt="Three panels of Hubble's nebulae with bands out to 5 Mpc. The line rises in a slowly "
    "widening band. The parabola's band flares. The bumps' mean falls back to a constant, and "
    "its band stops widening.",
    size=(9, 3.8),
)
def extrapolation(
    fig: Figure, x: Array, t: Array, bases: Mapping[str, Basis], alpha: float, beta: float
) -> None:
    grid = np.linspace(0, 5, 151)
    axes = fig.subplots(1, len(bases), sharey=True)
    for ax, (name, basis) in zip(axes, bases.items(), strict=True):
        post = blr.posterior(blr.design_matrix(x, basis), t, alpha=alpha, beta=beta)
        _bands(ax, grid, blr.predictive(post, blr.design_matrix(grid, basis), beta=beta))
        plot.points(x, t, ax=ax, markersize=5)
        ax.set(title=name, xlim=(0, 5), ylim=(-1000, 4500), xlabel=DISTANCE)
    axes[0].set(ylabel=VELOCITY)
    _band_keys(axes[0])
    fig.legend(loc="outside upper center", ncols=2)
