"""Figures for lecture 11."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, slider
from blrlib import plot
from blrlib.typing import Array

INPUT = "input x"
TARGET = "target t"
LIMITS = (-0.5, 2.75)


def sine_with_gap() -> tuple[Array, Array]:
    """30 points of sin(2πx) with noise of precision 25: 20 on [0, 1] and 10 on [1.5, 2]."""
    rng = np.random.default_rng(11)
    x = np.concatenate([np.linspace(0, 1, 20), np.linspace(1.5, 2, 10)])
    return x, np.sin(2 * np.pi * x) + rng.normal(0, 0.2, len(x))


def _kernel(x: Array, z: Array, a: float, ell: float) -> Array:
    return a**2 * np.exp(-((x[:, None] - z) ** 2) / (2 * ell**2))


def _process(x: Array, t: Array, x_new: Array, a: float, ell: float, beta: float) -> blr.Prediction:
    K_star = _kernel(x_new, x, a, ell)
    E = np.linalg.solve(_kernel(x, x, a, ell) + np.eye(len(x)) / beta, K_star.T).T
    return blr.Prediction(E @ t, a**2 - (E * K_star).sum(axis=1), 1 / beta)


def _scene(ax: Axes, x: Array, t: Array, height: float = 2.4) -> None:
    """The data and the truth, and the legend's entry for a band that is drawn later."""
    grid = np.linspace(*LIMITS, 261)
    ax.fill_between([], [], color=plot.POSTERIOR, alpha=0.2, lw=0, label="95% band for the curve")
    ax.plot(grid, np.sin(2 * np.pi * grid), "--", color=plot.TRUTH, label="true curve")
    plot.points(x, t, ax=ax, markersize=5, label="data")
    ax.set(xlim=LIMITS, ylim=(-height, height), xlabel=INPUT, ylabel=TARGET)


@figure(
    caption="The band is narrowest where there are no data. In the gap and at both ends the "
    "bumps have died away, so every curve that the model can draw is near zero.",
    alt="Above: noisy points on a sine curve, with a gap from 1 to 1.5. The band follows the "
    "points, but shrinks to a line at zero in the gap and beyond the ends, missing the true "
    "curve. Below: 17 bumps, which lie only under the data.",
    size=(8, 4.4),
)
def false_certainty(
    fig: Figure, x: Array, t: Array, grid: Array, pred: blr.Prediction, Phi_grid: Array
) -> None:
    top, bottom = fig.subplots(2, sharex=True, height_ratios=(3.5, 1))
    _scene(top, x, t, 1.6)
    plot.band(grid, pred.curve, ax=top)
    top.set(xlabel="")
    bottom.plot(grid, Phi_grid, color="0.45", linewidth=1)
    bottom.set(xlabel=INPUT, ylabel="bumps", yticks=[0, 1])
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="A prediction is a weighted sum of the targets. Among the data, near neighbours "
    "count most. In the gap, this basis gives every target almost no share.",
    alt="Three stem plots of the share given to each of the 30 targets. For predictions at 0.5 "
    "and 1.75 the stems peak at that input, with small negative ones on either side. For 1.25 "
    "all are close to zero.",
    size=(9, 3.4),
)
def equivalent_kernel(fig: Figure, x: Array, x_new: Array, E: Array) -> None:
    axes = fig.subplots(1, len(x_new), sharey=True)
    for ax, x_star, row in zip(axes, x_new, E, strict=True):
        ax.axhline(0, color="0.8", linewidth=1)
        ax.axvline(x_star, color="grey", linestyle=":")
        ax.vlines(x, 0, row, color=plot.POSTERIOR)
        plot.points(x, row, ax=ax, color=plot.POSTERIOR, markersize=5)
        ax.set(title=f"predicting at {x_star:g}", xlabel="input of the target")
    axes[0].set(ylabel="share of the target")


@figure(
    caption="Seeing one of two correlated quantities picks out a slice of their joint "
    "distribution. The other's mean moves, and its spread shrinks.",
    alt="Left: a tilted cloud of pairs of a target and the curve's height nearby, with a thin "
    "vertical slice at a target of 1. Right: the histogram of heights in the slice matches the "
    "conditional Gaussian, which is narrower than the prior and centred on 0.77.",
    size=(9, 3.8),
)
def slice_of_cloud(fig: Figure, pairs: Array, kept: Array, mean: float, var: float) -> None:
    left, right = fig.subplots(1, 2)
    left.plot(*pairs[:2500].T, ".", color=plot.PRIOR, alpha=0.3, markersize=3)
    left.axvline(1, color=plot.POSTERIOR, linewidth=3)
    left.set(xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), xlabel="target t", ylabel="height nearby, y")
    y = np.linspace(-3.5, 3.5, 201)
    right.hist(kept, np.linspace(-3.5, 3.5, 43), density=True, color="0.8", label="the slice")
    for m, v, colour, name in (
        (0, 1, plot.PRIOR, "prior"),
        (mean, var, plot.POSTERIOR, "given t = 1"),
    ):
        density = np.exp(blr.Gaussian([m], [[v]]).logpdf(y[:, None]))
        right.plot(y, density, color=colour, label=name)
    right.set(xlabel="height nearby, y", ylabel="density")
    right.legend(loc="upper left")


@explorer(
    M=slider("bumps, M", [6, 9, 11, 13, 15, 17, 19, 21, 25, 31, 41, 61, 81, 121, 161], start=13),
    caption="With α growing in step with their number, ever more bumps settle on one "
    "prediction: that of the squared exponential kernel.",
    alt="The band from M evenly spaced bumps, and dotted lines for the edges of the limiting "
    "band. With 13 bumps the band swells and pinches, and does not match the dotted lines.",
    size=(7.6, 4.0),
)
def more_bumps(fig: Figure) -> Update:
    ax = fig.subplots()
    grid = np.linspace(*LIMITS, 196)
    (x, t) = sine_with_gap()
    s = 0.1
    beta = 25
    _scene(ax, x, t, 3.2)
    limit = _process(x, t, grid, 1, np.sqrt(2) * s, beta).curve
    low, high = limit.interval()
    ax.plot(grid, low, ":", color=plot.DATA, linewidth=1.2, label="limiting band")
    ax.plot(grid, high, ":", color=plot.DATA, linewidth=1.2)
    fig.legend(loc="outside upper center", ncols=4)

    def update(M: int) -> Numbers:
        bumps = blr.gaussian_bumps(np.linspace(-1, 3, M), width=s)
        spacing = 4 / (M - 1)
        alpha = s * np.sqrt(np.pi) / spacing
        post = blr.posterior(blr.design_matrix(x, bumps, bias=False), t, alpha=alpha, beta=beta)
        pred = blr.predictive(post, blr.design_matrix(grid, bumps, bias=False), beta=beta).curve
        plot.band(grid, pred, ax=ax)
        return {
            "spacing / width, Δ / s": f"{spacing / s:.2f}",
            "α": f"{alpha:.2f}",
            "largest error in the mean": f"{np.abs(pred.mean - limit.mean).max():.3f}",
        }

    return update


@figure(
    caption="The length scale sets how far the curve remembers its height. All three priors "
    "have the same 95% band, shaded.",
    alt="Three panels, each with three random curves inside a flat band from −2 to 2. They "
    "wiggle quickly for a length scale of 0.05, gently for 0.25, and hardly bend for 1.",
    size=(9, 3.3),
)
def prior_draws(fig: Figure, grid: Array, draws: Mapping[float, Array]) -> None:
    axes = fig.subplots(1, len(draws), sharey=True)
    for ax, (ell, curves) in zip(axes, draws.items(), strict=True):
        ax.axhspan(-1.96, 1.96, color=plot.PRIOR, alpha=0.12, linewidth=0)
        for curve, dashes in zip(curves, ("-", "--", ":"), strict=True):
            ax.plot(grid, curve, dashes, color=plot.PRIOR, linewidth=1.4)
        ax.set(title=f"ℓ = {ell:g}", xlabel=INPUT, xlim=(grid[0], grid[-1]), ylim=(-3.5, 3.5))
        ax.set_xticks([0, 1, 2])
    axes[0].set(ylabel="height y")


@explorer(
    ell=log_slider("length scale, ℓ", 0.02, 2, start=0.14, per_decade=10),
    a=log_slider("amplitude, a", 0.1, 10, start=1),
    beta=log_slider("noise precision, β", 1, 1000, start=25),
    caption="A short length scale forgets the data at once. A long one bridges the gap with "
    "confidence, whether or not it can follow the points.",
    alt="The Gaussian process's band for the sine data. It is narrow at the points, swells in "
    "the gap, and levels off at ±2 beyond the ends.",
    size=(7.6, 4.0),
)
def settings(fig: Figure) -> Update:
    ax = fig.subplots()
    grid = np.linspace(*LIMITS, 261)
    x, t = sine_with_gap()
    _scene(ax, x, t, 3.2)
    fig.legend(loc="outside upper center", ncols=3)

    def update(ell: float, a: float, beta: float) -> Numbers:
        plot.band(grid, _process(x, t, grid, a, ell, beta).curve, ax=ax)
        middle = _process(x, t, np.array([1.25]), a, ell, beta).curve
        C = _kernel(x, x, a, ell) + np.eye(len(x)) / beta
        return {
            "mean at 1.25": f"{middle.mean[0]:z.2f}",
            "sd at 1.25": f"{middle.std[0]:.2f}",
            "log evidence": f"{blr.Gaussian(np.zeros(len(x)), C).logpdf(t):.1f}",
        }

    return update


@figure(
    caption="With the settings that the evidence prefers, the band opens in the gap and holds "
    "the crest. Beyond the data it returns to the prior.",
    alt="The band follows the points, rises over the gap with the true curve inside it, and "
    "widens beyond both ends while its mean returns to zero.",
    size=(8, 4.0),
)
def honest_band(fig: Figure, x: Array, t: Array, grid: Array, pred: blr.Prediction) -> None:
    ax = fig.subplots()
    _scene(ax, x, t)
    plot.band(grid, pred.curve, ax=ax)
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="Given no formula, the Gaussian process finds a drop of about 4 mm in the depth of "
    "the bill. Its band opens at both ends, where birds are few.",
    alt="Bill depth against flipper length for 342 penguins. The curve climbs from about 18 mm to "
    "19 mm at flippers of 198 mm, falls below 15 mm by 212 mm, and then rises again.",
    size=(8, 4.0),
)
def penguin_bills(
    fig: Figure, flipper: Array, depth: Array, grid: Array, centred: blr.Prediction
) -> None:
    ax = fig.subplots()
    curve = blr.Prediction(centred.mean + depth.mean(), centred.curve_var, 0)
    plot.points(flipper, depth, ax=ax, markersize=4, label="penguins")
    plot.band(grid, curve, ax=ax, label="95% band for the curve")
    ax.set(xlabel="flipper length (mm)", ylabel="bill depth (mm)")
    fig.legend(loc="outside upper center", ncols=2)
