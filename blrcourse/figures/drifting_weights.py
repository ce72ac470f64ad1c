"""Figures for lecture 17."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider
from blrlib import plot
from blrlib.typing import Array

FLOW = "flow (10⁸ m³)"


def drifting_sensor() -> tuple[Array, Array, Array]:
    """(x, t, slope): 200 readings 1 + slope × x, with noise of 0.5 and steps of 0.05 in slope."""
    rng = np.random.default_rng(17)
    slope = 2 + np.cumsum(rng.normal(0, 0.05, 200))
    x = rng.uniform(-2, 2, 200)
    return x, 1 + slope * x + rng.normal(0, 0.5, 200), slope


def _river(ax: Axes, year: Array, t: Array) -> None:
    plot.points(year, t, ax=ax, markersize=4.5, label="yearly flow")
    ax.set(xlim=(1868, 1973), ylim=(400, 1500), xlabel="year", ylabel=FLOW)


def _band(
    ax: Axes, x: Array, mean: Array, var: Array, label: str = "", colour: str = plot.POSTERIOR
) -> None:
    plot.band(x, blr.Prediction(mean, var, 0), ax=ax, color=colour, label=label)


@figure(
    caption="One fixed level does not describe the Nile. Nearly all the early years lie above "
    "the average, and most of the later ones below it.",
    alt="A hundred yearly flows, with a horizontal line at their average of 919. They scatter "
    "around 1,100 until the late 1890s, and around 850 afterwards.",
    size=(8, 3.8),
)
def river(fig: Figure, year: Array, t: Array) -> None:
    ax = fig.subplots()
    _river(ax, year, t)
    ax.axhline(float(t.mean()), color=plot.WRONG, linestyle="--", label="average")
    fig.legend(loc="outside upper center", ncols=2)


@figure(
    caption="Drift widens the belief and leaves its centre alone. The new target then moves it "
    "and narrows it.",
    alt="Left: a bell at 10 becomes a bell twice as wide, still at 10. Right: that wide bell and "
    "a likelihood at 18 give a narrow posterior at 16.",
    size=(9, 3.5),
)
def two_steps(fig: Figure) -> None:
    left, right = fig.subplots(1, 2, sharey=True)
    w = np.linspace(0, 26, 261)
    for ax, mean, var, colour, dashes, name in (
        (left, 10, 3, plot.POSTERIOR, ":", "last year's posterior"),
        (left, 10, 12, plot.PRIOR, "-", "this year's prior"),
        (right, 10, 12, plot.PRIOR, "-", ""),
        (right, 18, 4, plot.LIKELIHOOD, "--", "likelihood"),
        (right, 16, 3, plot.POSTERIOR, "-", "this year's posterior"),
    ):
        density = np.exp(blr.Gaussian([mean], [[var]]).logpdf(w[:, None]))
        ax.plot(w, density, dashes, color=colour, label=name)
    left.set(title="drift", xlabel="level w", ylabel="density")
    right.set(title="update", xlabel="level w")
    fig.legend(loc="outside upper center", ncols=4)


@figure(
    caption="The filter follows the fall, some years late. After the first few years its band "
    "stops narrowing.",
    alt="The Nile's flows with the filtered level. It stays near 1,100 until 1898, falls to "
    "about 850 by 1905, and then wobbles. The band has a constant width after 1880.",
    size=(8, 3.8),
)
def filtered(fig: Figure, year: Array, t: Array, m: Array, S: Array) -> None:
    ax = fig.subplots()
    _river(ax, year, t)
    _band(ax, year, m, S, "95% band for the level, given the years so far")
    fig.legend(loc="outside upper center", ncols=2)


@explorer(
    tau=log_slider("step size, τ", 1, 1000, start=38),
    caption="At τ = 38 the level follows the fall, but not each odd year. Smaller steps give a "
    "longer memory, and larger steps a shorter one.",
    alt="The Nile's flows with the filtered level and its band, for a step size of 38. The "
    "level follows the fall around 1900, and passes by single odd years.",
    size=(7.6, 4.0),
)
def memory(fig: Figure) -> Update:
    ax = fig.subplots()
    nile = blr.datasets.nile()
    year = nile["year"]
    t = nile["flow"]
    noise = 15099
    _river(ax, year, t)
    ax.fill_between([], [], color=plot.POSTERIOR, alpha=0.2, lw=0, label="95% band for the level")
    fig.legend(loc="outside upper center", ncols=2)

    def update(tau: float) -> Numbers:
        m = 1000.0
        S = 1e8
        log_evidence = 0.0
        beliefs = []
        for target in t:
            c = S + tau**2 + noise
            gain = (S + tau**2) / c
            log_evidence -= (np.log(2 * np.pi * c) + (target - m) ** 2 / c) / 2
            m += gain * (target - m)
            S = gain * noise
            beliefs.append((m, S))
        means, variances = np.array(beliefs).T
        _band(ax, year, means, variances)
        return {"gain in 1970": f"{gain:.2f}", "log evidence": f"{log_evidence:.1f}"}

    return update


@figure(
    caption="With hindsight the fall begins before 1899, and no longer lags. A random walk "
    "spreads it over about ten years.",
    alt="The smoothed level with its band, and the filtered level as a dashed line. The smoothed "
    "level slides from 1,100 in 1895 to 860 in 1904, ahead of the filter. They meet in 1970.",
    size=(8, 3.8),
)
def smoothed(fig: Figure, year: Array, t: Array, m: Array, m_all: Array, S_all: Array) -> None:
    ax = fig.subplots()
    _river(ax, year, t)
    _band(ax, year, m_all, S_all, "smoothed level, 95% band")
    ax.plot(year, m, "--", color="0.35", linewidth=1.2, label="filtered level")
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="If the level jumped once, then 1899 was probably the first year at the new level.",
    alt="A bar chart of the probability of each year from 1890 to 1910. The bar at 1899 reaches "
    "0.8, with small ones at 1897, 1898 and 1900, and almost nothing elsewhere.",
    size=(8, 3.2),
)
def jump_year(fig: Figure, year: Array, probability: Array) -> None:
    ax = fig.subplots()
    ax.bar(year, probability, color=plot.POSTERIOR)
    ax.set(xlim=(1889.5, 1910.5), ylim=(0, 1), xticks=range(1890, 1911, 5))
    ax.set(xlabel="first year at the new level", ylabel="posterior probability")


@figure(
    caption="Told that the slope is fixed, the filter grows ever surer of an average of the "
    "past. Allowed to drift, it keeps up.",
    alt="Two panels with the same wandering true slope over 200 days. Left: a band that narrows "
    "to a thin strip and loses the truth. Right: a band of steady width that follows it.",
    size=(9, 3.6),
)
def slopes(fig: Figure, truth: Array, beliefs: dict[str, tuple[Array, Array]]) -> None:
    axes = fig.subplots(1, len(beliefs), sharey=True)
    day = np.arange(1.0, len(truth) + 1)
    for ax, (name, (mean, var)) in zip(axes, beliefs.items(), strict=True):
        _band(ax, day, mean, var, "95% band for the slope")
        ax.plot(day, truth, "--", color=plot.TRUTH, linewidth=1.2, label="true slope")
        ax.set(title=name, xlabel="day", ylim=(truth.min() - 0.5, truth.max() + 0.5))
    axes[0].set(ylabel="slope")
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
