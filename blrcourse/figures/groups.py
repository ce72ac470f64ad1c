"""Figures for lecture 14."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, slider
from blrlib import plot
from blrlib.typing import Array

EFFECT = "effect of coaching (points)"
SPREADS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 50, 100)
PRIOR_VARIANCE = 25  # Of the common mean.
Q_95 = 1.96


def _bars(ax: Axes, shift: float, mean: Array, sd: Array, colour: str, label: str = "") -> None:
    """A dot and a bar of 1.96 standard deviations each way, for each school."""
    places = np.arange(len(mean)) + shift
    ax.vlines(places, mean - Q_95 * sd, mean + Q_95 * sd, color=colour, linewidth=1.6)
    ax.plot(places, mean, "s" if shift > 0 else "o", color=colour, label=label)


def _schools(ax: Axes, t: Array, sigma: Array, shift: float) -> None:
    ax.axhline(0, color="0.85", linewidth=1)
    _bars(ax, shift, t, sigma, plot.DATA, "the school's own estimate")
    ax.set_xticks(range(len(t)), list("ABCDEFGH"))
    ax.set(xlim=(-0.6, len(t) - 0.4), ylim=(-40, 62), xlabel="school", ylabel=EFFECT)


@figure(
    caption="The estimates differ by up to 31 points, yet every school's 95% interval holds the "
    "pooled estimate.",
    alt="Eight estimates with long error bars. School A is highest, at 28, and C lowest, at −3. "
    "A dashed line at 7.7 passes through all eight bars.",
    size=(8, 3.8),
)
def eight_estimates(fig: Figure, t: Array, sigma: Array, pooled: float) -> None:
    ax = fig.subplots()
    _schools(ax, t, sigma, 0)
    ax.axhline(pooled, color=plot.LIKELIHOOD, linestyle="--", label="complete pooling")
    fig.legend(loc="outside upper center", ncols=2)


@explorer(
    tau=slider("spread of the schools, τ", SPREADS, start=30),
    caption="One number, τ, leads from complete pooling to none. The least precise schools "
    "give way first. Bars reach 1.96 standard deviations each way.",
    alt="Each school's own estimate beside its posterior. With τ = 30 the two are much alike, "
    "and school A is still well ahead.",
    size=(7.6, 4.0),
)
def pooling(fig: Figure) -> Update:
    ax = fig.subplots()
    schools = blr.datasets.eight_schools()
    t = schools["effect"]
    sigma = schools["se"]
    _schools(ax, t, sigma, -0.12)
    ax.plot([], [], "s", color=plot.POSTERIOR, label="posterior, given τ")
    ax.plot([], [], ":", color=plot.POSTERIOR, label="common mean")
    fig.legend(loc="outside upper center", ncols=3)

    def update(tau: float) -> Numbers:
        v = sigma**2 + tau**2
        S_N = 1 / (1 / PRIOR_VARIANCE + np.sum(1 / v))
        m_N = S_N * np.sum(t / v)
        B = sigma**2 / v
        mean = (1 - B) * t + B * m_N
        ax.plot([-1, len(t)], [m_N, m_N], ":", color=plot.POSTERIOR)
        _bars(ax, 0.12, mean, np.sqrt(B * tau**2 + B**2 * S_N), plot.POSTERIOR)
        return {
            "school A": f"{mean[0]:.1f}",
            "school G": f"{mean[6]:.1f}",
            "common mean": f"{m_N:.1f}",
        }

    return update


@figure(
    caption="The evidence is greatest at τ = 0, but falls slowly. Eight schools rule out a large "
    "spread, and cannot tell a modest one from none.",
    alt="Three curves against τ, all highest at zero. The evidence halves near 8.5, the prior "
    "at 5, and the posterior near 4. Past 20 the posterior is almost zero.",
    size=(8, 3.8),
)
def spread(fig: Figure, taus: Array, prior: Array, evidence: Array, p: Array) -> None:
    ax = fig.subplots()
    ax.plot(taus, prior / prior.max(), "--", color=plot.PRIOR, label="prior")
    ax.plot(taus, evidence / evidence.max(), "-.", color=plot.LIKELIHOOD, label="evidence")
    ax.plot(taus, p / p.max(), color=plot.POSTERIOR, label="posterior")
    ax.fill_between(taus, p / p.max(), color=plot.POSTERIOR, alpha=0.15, linewidth=0)
    ax.set(xlim=(0, 30), ylim=(0, 1.05))
    ax.set(xlabel="spread of the schools, τ (points)", ylabel="height, relative to the peak")
    ax.legend()


@figure(
    caption="Averaged over τ, the schools are pulled close together, and each is known better "
    "than from its own experiment. Bars reach 1.96 standard deviations each way.",
    alt="Each school's own estimate beside its posterior. The posterior means all lie between 3 "
    "and 7 points, and their bars are about half as long or less.",
    size=(8, 3.8),
)
def partly_pooled(fig: Figure, t: Array, sigma: Array, mean: Array, sd: Array) -> None:
    ax = fig.subplots()
    _schools(ax, t, sigma, -0.12)
    _bars(ax, 0.12, mean, sd, plot.POSTERIOR, "posterior")
    fig.legend(loc="outside upper center", ncols=2)


@figure(
    caption="Each step adds uncertainty: from the common mean, to a new school's true effect, to "
    "what an experiment there would report.",
    alt="Three densities, all centred near 4 points. That of the common mean is narrow, that of "
    "a new school's effect is wider, and that of its estimate is widest.",
    size=(8, 3.6),
)
def new_school(fig: Figure, draws: Mapping[str, Array]) -> None:
    ax = fig.subplots()
    edges = np.linspace(-35, 45, 81)
    for (name, values), dashes in zip(draws.items(), (":", "-", "--"), strict=True):
        density = np.histogram(values, edges)[0] / (len(values) * (edges[1] - edges[0]))
        middles = (edges[1:] + edges[:-1]) / 2
        ax.plot(middles, density, dashes, color=plot.POSTERIOR, label=name)
    ax.set(xlim=(edges[0], edges[-1]), ylim=(0, 0.13), xlabel=EFFECT, ylabel="density")
    ax.legend()


@figure(
    caption="A firm's years lie together, above or below the common line. So 220 rows are far "
    "from 220 independent pieces of news about that line.",
    alt="Log investment against log market value, rising along a dashed line. Union Oil's twenty "
    "points lie mostly above it, and Diamond Match's and General Electric's below. Each "
    "firm has a short parallel line of its own.",
    size=(8, 4.2),
)
def firm_lines(fig: Figure, x: Array, t: Array, names: Array, Z: Array, w: Array) -> None:
    ax = fig.subplots()
    marked = {"Union Oil": "^", "Diamond Match": "s", "General Electric": "D"}
    ends = np.array([x.min(), x.max()])
    for name, rows, offset in zip(names, Z.T > 0, w[2:], strict=True):
        if name in marked:
            ax.plot(x[rows], t[rows], marked[name], color=plot.DATA, markersize=4, label=name)
        else:
            ax.plot(x[rows], t[rows], ".", color="0.7", zorder=1)
        own = np.array([x[rows].min(), x[rows].max()])
        ax.plot(own, w[0] + offset + w[1] * own, color=plot.POSTERIOR, linewidth=1.6, zorder=3)
    ax.plot([], [], color=plot.POSTERIOR, linewidth=1.6, label="a firm's line")
    ax.plot(ends, w[0] + w[1] * ends, "--", color=plot.POSTERIOR, label="common line")
    ax.set(xlabel="ln market value (millions of dollars)")
    ax.set(ylabel="ln investment (millions of dollars)")
    ax.legend(loc="lower right")
