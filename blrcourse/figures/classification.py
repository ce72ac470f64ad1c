"""Figures for lecture 16."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.optimize import brentq
from scipy.special import expit, log_expit, ndtr

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider
from blrlib import plot
from blrlib.typing import Array

TEMPERATURE = "temperature at launch (°F)"
CHANCE = "probability of damage"
FORECAST = 31
APPROXIMATION = plot.DATA


def _flights(ax: Axes, x: Array, t: Array) -> None:
    """Flights that share a temperature and an outcome are stacked, away from the middle."""
    earlier = np.array([np.sum((x[:n] == x[n]) & (t[:n] == t[n])) for n in range(len(x))])
    plot.points(x, t + 0.04 * earlier * (2 * t - 1), ax=ax, markersize=5, label="flights")
    ax.set(xlabel=TEMPERATURE)


def _unseen(ax: Axes, x: Array) -> None:
    ax.axvspan(28, float(x.min()), color="0.93", zorder=0, label="colder than any flight")
    ax.axvline(FORECAST, color="grey", linestyle=":")
    ax.set(xlim=(28, 85), xticks=[FORECAST, 40, 50, 60, 70, 80])


@figure(
    caption="Damage was more common in the cold, but a straight line cannot be its probability: "
    "it leaves the range from 0 to 1 at both ends.",
    alt="23 flights between 53 and 81 °F, at height 1 for damage and 0 for none. The four "
    "coldest all had damage. A falling straight line is above 1.7 at 31 °F and below 0 at 81 °F.",
    size=(8, 4.0),
)
def straight_line(fig: Figure, x: Array, t: Array, w: Array) -> None:
    ax = fig.subplots()
    ends = np.array([28, 85])
    ax.hlines([0, 1], *ends, color="0.8", linewidth=1)
    _flights(ax, x, t)
    ax.plot(ends, w[0] + w[1] * (ends - 70), color=plot.WRONG, label="least squares")
    _unseen(ax, x)
    ax.set(ylabel="damage (1) or none (0)")
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="The logistic function turns any height into a probability. Equal steps in the "
    "log-odds move the probability most near one half.",
    alt="An S-shaped curve from 0 to 1. Log-odds of 0, 2 and 4 are marked, with probabilities "
    "0.50, 0.88 and 0.98.",
    size=(7, 3.5),
)
def squashing(fig: Figure) -> None:
    ax = fig.subplots()
    y = np.linspace(-6, 6, 241)
    ax.plot(y, expit(y), color=plot.DATA)
    for height in 0, 2, 4:
        ax.plot(height, expit(height), "o", color=plot.DATA)
        ax.text(height + 0.15, expit(height) - 0.09, f"{expit(height):.2f}")
    ax.set(xlabel="log-odds y", ylabel="probability g(y)", xlim=(-6, 6))


@figure(
    caption="Each of Newton's steps is one weighted regression. From a flat start, the third "
    "already lies close to the maximum of the likelihood.",
    alt="The flights, a flat line at one half, and S-shaped curves that fall with temperature. "
    "The curve after one step is too shallow; that after three is hard to tell from the last.",
    size=(8, 4.0),
)
def newton_steps(fig: Figure, x: Array, t: Array, path: Sequence[Array]) -> None:
    ax = fig.subplots()
    grid = np.linspace(50, 85, 141)
    curves = [expit(w[0] + w[1] * (grid - 70)) for w in path]
    ax.plot(grid, curves[-1], color=plot.LIKELIHOOD, linewidth=4, label="maximum")
    for step, dashes, name in (0, ":", "start"), (1, "-.", "1 step"), (3, "--", "3 steps"):
        ax.plot(grid, curves[step], dashes, color=plot.DATA, linewidth=1.2, label=name)
    _flights(ax, x, t)
    ax.set(ylabel=CHANCE)
    fig.legend(loc="outside upper center", ncols=5)


@figure(
    caption="Laplace's ellipses are centred on the peak, but the posterior is lopsided. The "
    "Gaussian has too few steep slopes, and too many near zero or above it.",
    alt="Left: contours of the posterior over intercept and slope, which reach further towards "
    "negative slopes than Laplace's dashed ellipses. Right: the slope's density, with a longer "
    "left tail and a shorter right tail than the dashed Gaussian.",
    size=(9, 3.9),
)
def beside_grid(fig: Figure, w_0: Array, w_1: Array, mass: Array, m_N: Array, S_N: Array) -> None:
    left, right = fig.subplots(1, 2)
    exact = mass.reshape(len(w_0), len(w_1))
    pairs = np.array([(a, b) for a in w_0 for b in w_1])
    gaussian = np.exp(blr.Gaussian(m_N, S_N).logpdf(pairs)).reshape(exact.shape)
    heights = np.exp(-(np.array([3, 2, 1]) ** 2) / 2)
    for table, colour, dashes, name in (
        (exact, plot.POSTERIOR, "-", "posterior, on a grid"),
        (gaussian, APPROXIMATION, "--", "Laplace"),
    ):
        left.contour(w_0, w_1, table.T / table.max(), heights, colors=colour, linestyles=dashes)
        density = table.sum(axis=0) / table.sum() / (w_1[1] - w_1[0])
        right.plot(w_1, density, dashes, color=colour, label=name)
    slope = "slope w₁ (per °F)"
    left.set(xlabel="log-odds at 70 °F, w₀", ylabel=slope, xlim=(-3.5, 1), ylim=(-0.65, 0.15))
    right.set(xlabel=slope, ylabel="density", xlim=(-0.65, 0.15))
    fig.legend(loc="outside upper center", ncols=2)


@explorer(
    tau=log_slider("prior sd, τ", 0.3, 30, start=1, per_decade=6),
    caption="When a threshold separates the outcomes, a wide prior leaves a posterior with a "
    "cliff on one side and a long tail on the other. No Gaussian has that shape.",
    alt="The posterior of one weight, and Laplace's dashed Gaussian. With a prior standard "
    "deviation of 1 they nearly agree, and both peak near 1.",
    size=(7.6, 3.8),
)
def separated(fig: Figure) -> Update:
    ax = fig.subplots()
    margins = np.array([2.0, 1, 1, 2])  # Each input, with its sign changed where the target is 0.
    ax.axvline(0, color="0.8", linewidth=1)
    ax.plot([], [], color=plot.POSTERIOR, label="posterior, on a grid")
    ax.plot([], [], "--", color=APPROXIMATION, label="Laplace")
    ax.set(xlim=(-15, 25), ylim=(0, 1.05), xlabel="weight w", ylabel="density / its peak")
    fig.legend(loc="outside upper center", ncols=2)

    def update(tau: float) -> Numbers:
        w = np.arange(-15, 180, 0.02) + 0.01
        log_density = log_expit(np.outer(w, margins)).sum(axis=1) - w**2 / (2 * tau**2)
        exact = np.exp(log_density - log_density.max())
        peak = brentq(lambda v: margins @ expit(-v * margins) - v / tau**2, 0, 50)
        mu = expit(peak * margins)
        sd = (tau**-2 + margins**2 @ (mu * (1 - mu))) ** -0.5
        shown = w[w < 25]
        ax.plot(shown, exact[w < 25], color=plot.POSTERIOR)
        ax.plot(shown, np.exp(-(((shown - peak) / sd) ** 2) / 2), "--", color=APPROXIMATION)
        return {
            "mean, grid": f"{w @ exact / exact.sum():.1f}",
            "mean, Laplace": f"{peak:.1f}",
            "P(w < 0), grid": f"{exact[w < 0].sum() / exact.sum():.3f}",
            "P(w < 0), Laplace": f"{ndtr(-peak / sd):.3f}",
        }

    return update


@figure(
    caption="With τ = 30 the posterior is nearly the right half of the prior. Laplace's Gaussian "
    "spills over the cliff, and gives probability 0.3 to weights that the data rule out.",
    alt="The posterior is almost zero for negative weights, rises steeply to a peak near 6, and "
    "falls slowly. Laplace's dashed Gaussian has the same peak, but reaches far below zero.",
    size=(7.6, 3.8),
)
def cliff(fig: Figure) -> None:
    update = separated.setup(fig)
    update(30)


@figure(
    caption="Two models agree on every flight, and part company in the cold. The data cannot "
    "choose between them, so the last 22 °F rest on an assumption.",
    alt="The predictive probability of damage rises from under 0.1 at 81 °F to almost 0.9 at "
    "53 °F. In the shaded range without flights, one curve goes on to 0.98 at 31 °F, and the "
    "other stays level.",
    size=(8, 4.2),
)
def extrapolation(
    fig: Figure, x: Array, t: Array, grid: Array, straight: Array, level: Array
) -> None:
    ax = fig.subplots()
    ax.plot(grid, straight, color=plot.POSTERIOR, label="log-odds stay straight")
    ax.plot(grid, level, "--", color=plot.DATA, linewidth=1.3, label="log-odds level off")
    _flights(ax, x, t)
    _unseen(ax, x)
    ax.set(ylabel=CHANCE)
    fig.legend(loc="outside upper center", ncols=2)
