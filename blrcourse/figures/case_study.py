"""Figures for lecture 12."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, slider
from blrlib import plot
from blrlib.typing import Array

RECORD = blr.datasets.co2()
YEAR = RECORD["year"]
CO2 = RECORD["co2"]
PAST = YEAR < 1990
PPM = "CO₂ (ppm)"
DOTS: dict[str, Any] = {"markersize": 3, "markeredgewidth": 0}


def _zero(ax: Axes) -> None:
    ax.axhline(0, color="grey", linewidth=1)


def _errors(ax: Axes, pred: blr.Prediction) -> None:
    """The held-out months and the band, both measured from the forecast's mean."""
    plot.band(YEAR[~PAST], blr.Prediction(0 * pred.mean, pred.curve_var, pred.noise_var), ax=ax)
    plot.points(YEAR[~PAST], CO2[~PAST] - pred.mean, ax=ax, color=plot.TRUTH, **DOTS)


def _error_axes(ax: Axes, limit: float) -> None:
    ax.set(xlim=(1990, 2002), ylim=(-limit, limit), xticks=range(1990, 2003, 4))
    ax.set(xlabel="year", ylabel="measured − forecast (ppm)")


def _key(fig: Figure, ax: Axes) -> None:
    ax.fill_between([], [], color=plot.POSTERIOR, alpha=0.2, linewidth=0, label="95% band")
    ax.plot([], [], color=plot.POSTERIOR, label="forecast")
    ax.plot([], [], "o", color=plot.TRUTH, markersize=5, label="held-out months")
    fig.legend(loc="outside upper center", ncols=3)


def _forecast(fig: Figure, pred: blr.Prediction) -> None:
    left, right = fig.subplots(1, 2)
    plot.band(YEAR[~PAST], pred, ax=left)
    left.lines[0].set_linewidth(1)
    plot.points(YEAR[PAST], CO2[PAST], ax=left, **DOTS)
    plot.points(YEAR[~PAST], CO2[~PAST], ax=left, color=plot.TRUTH, **DOTS)
    left.set(xlim=(1986, 2002), ylim=(340, 390), xticks=range(1986, 2003, 4))
    left.set(xlabel="year", ylabel=PPM)
    _errors(right, pred)
    _error_axes(right, 10)
    _key(fig, right)


@figure(
    caption="The training years show a rise that steepens, and a cycle that repeats each year.",
    alt="Monthly carbon dioxide from 1958 to 1989, a saw-tooth climbing from 315 to 353 ppm. A "
    "close-up of three years shows a peak each May and a trough each autumn.",
    size=(9, 3.8),
)
def record(fig: Figure, x: Array, t: Array) -> None:
    left, right = fig.subplots(1, 2, width_ratios=[2, 1])
    left.plot(x, t, color=plot.DATA, linewidth=1)
    left.axvspan(1990, 2002, color="grey", alpha=0.15, linewidth=0)
    left.text(1996, 335, "held out", ha="center")
    left.set(xlim=(1957, 2002), xlabel="year", ylabel=PPM)
    right.plot(x[x > 1987], t[x > 1987], "o-", color=plot.DATA, linewidth=1, markersize=4)
    right.set(xticks=range(1987, 1991), xlabel="year", ylabel=PPM)


@figure(
    caption="The prior allows rises, falls and bends of about the right size, and favours none.",
    alt="Eight rippling curves drawn from the prior, between about 300 and 400 ppm. Some rise "
    "and some fall. The measured record lies among them.",
)
def prior_curves(fig: Figure, x: Array, t: Array, Phi: Array, prior: blr.Gaussian) -> None:
    ax = fig.subplots()
    plot.curves(x, Phi, prior.sample(8, 1), ax=ax, color=plot.PRIOR, alpha=0.6, label="prior draws")
    ax.plot(x, t, color=plot.DATA, linewidth=1.5, label="measured")
    ax.set(xlabel="year", ylabel=PPM)
    fig.legend(loc="outside upper center", ncols=2)


@figure(
    caption="The residuals are of the right size, but stay on one side of zero for years.",
    alt="Standardised leave-one-out residuals against year move in slow waves between about −3 "
    "and 4. Plotted against the previous month's, they lie along a rising diagonal.",
    size=(9, 3.6),
)
def residual_waves(fig: Figure, x: Array, z: Array) -> None:
    _residuals(fig, x, z)


@figure(
    caption="With a wandering trend, one month's residual says little about the next.",
    alt="Standardised leave-one-out residuals against year scatter evenly about zero. Plotted "
    "against the previous month's, they form a round cloud.",
    size=(9, 3.6),
)
def residuals_mended(fig: Figure, x: Array, z: Array) -> None:
    _residuals(fig, x, z)


def _residuals(fig: Figure, x: Array, z: Array) -> None:
    left, right = fig.subplots(1, 2, width_ratios=[2, 1])
    _zero(left)
    plot.points(x, z, ax=left, **DOTS)
    left.set(ylim=(-4, 4), xlabel="year", ylabel="standardised residual")
    plot.points(z[:-1], z[1:], ax=right, **DOTS)
    right.set(xlim=(-4, 4), ylim=(-4, 4), xlabel="previous residual", ylabel="this residual")


@figure(
    caption="The first forecast leaves the measurements behind, and its band hardly widens.",
    alt="The forecast for 1990 to 2001 climbs faster than the measurements. Their difference "
    "falls to about −6 ppm, far outside a band of about ±1 ppm.",
    size=(9, 3.9),
)
def first_forecast(fig: Figure, pred: blr.Prediction) -> None:
    _forecast(fig, pred)


@figure(
    caption="The second forecast is still too high, but its band allows for an error that large.",
    alt="The forecast for 1990 to 2001 climbs faster than the measurements. Their difference "
    "falls to about −5 ppm, inside a band that fans out to ±8 ppm, and touches its edge in 1993.",
    size=(9, 3.9),
)
def second_forecast(fig: Figure, pred: blr.Prediction) -> None:
    _forecast(fig, pred)


@figure(
    caption="A parabola makes growth speed up steadily. Real growth is erratic, and in most "
    "held-out years it fell short.",
    alt="The rise of the annual mean, from 1960 to 2001, scatters about a climbing straight "
    "line. After 1990 most points are below the line, those of 1992 and 1993 far below.",
)
def growth(fig: Figure, years: Array, measured: Array, modelled: Array) -> None:
    ax = fig.subplots()
    ax.plot(years, modelled, color=plot.POSTERIOR, label="the parabola")
    plot.points(years[years < 1990], measured[years < 1990], ax=ax, label="training years")
    late = years >= 1990
    plot.points(years[late], measured[late], ax=ax, color=plot.TRUTH, label="held-out years")
    ax.set(ylim=(0, 3.2), xlabel="year", ylabel="rise since the year before (ppm)")
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="Each ramp shifts the level for good. With independent weights, the ramps add up to "
    "a random walk, which spreads as time passes.",
    alt="Four ramps, each rising from 0 to 1 over one quarter and then staying at 1. Beside "
    "them, ten jagged paths start at zero in 1958 and spread to several ppm by 2002.",
    size=(9, 3.6),
)
def random_walks(fig: Figure, ramps: Callable[[Array], Array], step: float) -> None:
    left, right = fig.subplots(1, 2, width_ratios=[1, 2])
    near = np.linspace(1959.75, 1961.25, 7)
    left.plot(near, ramps(near)[:, 8:12], color="0.45")
    left.set(xticks=[1960, 1961], xlabel="year", ylabel="basis function")
    Phi = ramps(YEAR)
    steps = blr.Gaussian.isotropic(Phi.shape[1], alpha=step**-2).sample(10, 0)
    plot.curves(YEAR, Phi, steps, ax=right, color=plot.PRIOR, alpha=0.7)
    right.set(xlabel="year", ylabel="wander (ppm)")


@explorer(
    step=log_slider("step size, τ (ppm)", 0.001, 1, start=0.001),
    degree=slider("degree of the trend", range(1, 4), start=2),
    caption="The step size sets how fast the band opens. The degree decides on which side of "
    "the measurements the forecast falls.",
    alt="Measured minus forecast carbon dioxide from 1990 to 2001, with the 95% band about "
    "zero. With tiny steps the band is narrow and the points fall far below it.",
)
def wander(fig: Figure) -> Update:
    ax = fig.subplots()
    beta = 1 / 0.23**2
    _error_axes(ax, 15)
    _key(fig, ax)
    powers = blr.design_matrix((YEAR - 1974) / 16, blr.polynomial(3))
    waves = blr.design_matrix(YEAR, blr.fourier(period=1, harmonics=3), bias=False)
    ramps = np.clip((YEAR[:, None] - np.arange(1958, 2002, 0.25)) / 0.25, 0, 1)
    designs = {d: np.hstack([powers[:, : d + 1], waves, ramps]) for d in range(1, 4)}
    seen = {d: blr.summarize(Phi[PAST], CO2[PAST]) for d, Phi in designs.items()}

    def update(step: float, degree: int) -> Numbers:
        sd = np.array([30] + [20] * degree + [3] * 6 + [step] * ramps.shape[1])
        prior = blr.Gaussian(330 * np.eye(len(sd))[0], np.diag(sd**2))
        post = seen[degree].posterior(prior=prior, beta=beta)
        pred = blr.predictive(post, designs[degree][~PAST], beta=beta)
        _errors(ax, pred)
        low, high = pred.interval(0.95)
        inside = (low < CO2[~PAST]) & (CO2[~PAST] < high)
        return {
            "log evidence": f"{seen[degree].log_evidence(prior=prior, beta=beta):.0f}",
            "held-out months in the band": f"{inside.mean():.0%}",
        }

    return update
