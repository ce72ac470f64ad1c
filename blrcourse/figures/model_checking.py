"""Figures for lecture 10."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator
from scipy.special import ndtri

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, menu, slider
from blrlib import plot
from blrlib.typing import Array

INCOME = "income (francs a year)"
FOOD = "food (francs a year)"
LINE = blr.polynomial(1)
LEVELS = np.linspace(0, 1, 41)


def _legend(fig: Figure, ax: Axes) -> None:
    handles, labels = ax.get_legend_handles_labels()
    fig.legend(handles, labels, loc="outside upper center", ncols=len(labels))


def _income_axis(ax: Axes) -> None:
    ax.set(xscale="log", xlim=(330, 5600), xlabel="income (francs a year, log scale)")
    ax.set_xticks([500, 1000, 2000, 4000], ["500", "1000", "2000", "4000"])
    ax.xaxis.set_minor_locator(NullLocator())


def _strip(ax: Axes) -> None:
    """Where 95% of standardised residuals should lie."""
    ax.axhspan(-1.96, 1.96, color=plot.POSTERIOR, alpha=0.15, linewidth=0)
    ax.axhline(0, color=plot.POSTERIOR, linewidth=1)


def _calibration_axes(ax: Axes) -> None:
    ax.plot([0, 1], [0, 1], color="grey", linestyle=":", linewidth=1.5)
    ax.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="level of the interval", ylabel="share inside")
    ax.set_xticks([0, 0.5, 1])


def _shares(z: Array) -> Array:
    return (np.abs(z)[:, None] < ndtri((1 + LEVELS) / 2)).mean(axis=0)


def _thirds(ax: Axes, x: Array, z: Array) -> None:
    poor, _, rich = np.array_split(np.argsort(x, kind="stable"), 3)
    _calibration_axes(ax)
    ax.plot(LEVELS, _shares(z), color=plot.DATA, label="all households")
    ax.plot(LEVELS, _shares(z[poor]), "--", color=plot.POSTERIOR, label="poorest third")
    ax.plot(LEVELS, _shares(z[rich]), "-.", color=plot.WRONG, label="richest third")


@figure(
    caption="The band holds nearly all the households, and has much the same width at any income.",
    alt="Food spending against income for 235 households, with a line and a 95% band. The points "
    "fan out as income rises, and the richest household lies far below the band.",
)
def first_fit(fig: Figure, x: Array, t: Array, post: blr.Gaussian, beta: float) -> None:
    ax = fig.subplots()
    grid = np.linspace(300, 5100, 50)
    pred = blr.predictive(post, blr.design_matrix(grid, LINE), beta=beta)
    plot.band(grid, pred, ax=ax, label="95% band for a new household")
    plot.points(x, t, ax=ax, markersize=5, label="households")
    ax.set(xlabel=INCOME, ylabel=FOOD)
    ax.legend(loc="upper left")


@explorer(
    position=slider("input of the extra point", np.linspace(0, 4, 21), start=3),
    shift=slider("its distance from the true line", np.linspace(-3, 3, 13), start=-2),
    caption="Far from the other inputs, a wrong point pulls the line towards itself and is left "
    "with a small residual. The line fitted without it shows the whole miss.",
    alt="Twelve points near a rising line between x = 0 and 1, and one movable point. The line "
    "fitted to all the points bends towards it, away from the line fitted to the twelve.",
)
def lever(fig: Figure) -> Update:
    alpha = 0.01
    beta = 1 / 0.3**2
    x = np.linspace(0, 1, 12)
    ends = np.array([-0.2, 4.2])
    t = x + np.random.default_rng(1).normal(0, 0.3, 12)
    others = blr.posterior(blr.design_matrix(x, LINE), t, alpha=alpha, beta=beta)
    Phi_ends = blr.design_matrix(ends, LINE)
    ax = fig.subplots()
    ax.set(xlim=tuple(ends), ylim=(-3.5, 7.5), xlabel="x", ylabel="t")
    plot.points(x, t, ax=ax)
    ax.plot([], [], "D", color=plot.WRONG, label="extra point")
    ax.plot([], [], color=plot.POSTERIOR, label="fit with it")
    ax.plot(ends, Phi_ends @ others.mean, "--", color="grey", label="fit without it")
    _legend(fig, ax)

    def update(position: float, shift: float) -> Numbers:
        row = blr.design_matrix([position], LINE)
        target = position + shift
        post = blr.posterior(row, [target], prior=others, beta=beta)
        pred = blr.predictive(post, row, beta=beta)
        ax.plot(ends, Phi_ends @ post.mean, color=plot.POSTERIOR)
        ax.plot(position, target, "D", color=plot.WRONG)
        return {
            "leverage": f"{beta * pred.curve_var[0]:.2f}",
            "residual": f"{target - pred.mean[0]:.2f}",
            "miss without it": f"{target - row[0] @ others.mean:.2f}",
        }

    return update


@figure(
    caption="The standardised residuals form a funnel: too small for the poor, too large for the "
    "rich. Under the model, 95% would lie in the strip at every income.",
    alt="Standardised residuals against income. They hug zero at low incomes and spread beyond "
    "the strip at high ones; the richest household is below minus seven.",
)
def funnel(fig: Figure, x: Array, z: Array) -> None:
    ax = fig.subplots()
    _strip(ax)
    plot.points(x, z, ax=ax, markersize=5)
    _income_axis(ax)
    ax.set(ylabel="standardised residual, z")


@figure(
    caption="Intervals are too wide for the poorest third and too narrow for the richest. Pooling "
    "the households hides much of both faults.",
    alt="Share of households inside an interval against its level. The curve for the poorest "
    "third is far above the diagonal, that for the richest below it, and that for all between.",
    size=(7, 4),
)
def calibration(fig: Figure, x: Array, z: Array) -> None:
    ax = fig.subplots()
    _thirds(ax, x, z)
    _legend(fig, ax)


@explorer(
    strength=slider("strength of the fault", np.linspace(0, 1, 11), start=0.8),
    fault=menu("fault", "wrong basis", "changing noise", "outliers"),
    sample=slider("data set", range(1, 11), start=1),
    caption="Each fault leaves its own mark on the residuals: an arch, a funnel, or a few strays. "
    "The calibration plot can miss a fault that the residuals make plain.",
    alt="Three panels: 100 simulated points with a fitted line, their standardised residuals "
    "against x, and a calibration curve. With a wrong basis the residuals form an arch.",
    size=(9, 3.4),
)
def faults(fig: Figure) -> Update:
    data, residuals, shares = fig.subplots(1, 3)
    data.set(xlim=(0, 1), ylim=(-2.5, 5), xlabel="x", ylabel="t", title="data")
    residuals.set(xlim=(0, 1), ylim=(-7, 7), xlabel="x", ylabel="z", title="residuals")
    shares.set(title="calibration")
    _strip(residuals)
    _calibration_axes(shares)
    x = np.linspace(0.01, 0.99, 100)
    Phi = blr.design_matrix(x, LINE)

    def update(strength: float, fault: str, sample: int) -> Numbers:
        noise = np.random.default_rng(sample).normal(0, 0.25, 100)
        if fault == "wrong basis":
            noise += strength * (0.6 - 7 * (x - 0.5) ** 2)
        elif fault == "changing noise":
            noise *= 1 + strength * (3.5 * x**2 - 0.95)
        else:
            noise[[20, 55, 80]] += strength * np.array([2.5, -2.5, 2.5])
        t = 2 * x + noise
        ml = blr.maximum_likelihood(Phi, t)
        loo = blr.leave_one_out(Phi, t, alpha=1e-6, beta=ml.beta)
        z = (t - loo.mean) / loo.std
        plot.points(x, t, ax=data, markersize=4, markeredgewidth=0)
        data.plot(x, Phi @ ml.w, color=plot.POSTERIOR)
        plot.points(x, z, ax=residuals, markersize=4, markeredgewidth=0)
        shares.plot(LEVELS, _shares(z), color=plot.DATA)
        return {
            "inside 50% intervals": f"{np.mean(np.abs(z) < ndtri(0.75)):.0%}",
            "inside 95% intervals": f"{np.mean(np.abs(z) < ndtri(0.975)):.0%}",
            "largest |z|": f"{np.abs(z).max():.1f}",
        }

    return update


@figure(
    caption="The real households fan out from a narrow tip, and the replicates do not. Incomes up "
    "to 2,100 francs are shown.",
    alt="Three scatter plots of food against income. The real data are tight at low incomes and "
    "fan out; the two replicates have the same thickness throughout.",
    size=(9, 3.4),
)
def replicates(fig: Figure, x: Array, t: Array, t_rep: Array) -> None:
    axes = fig.subplots(1, 3, sharey=True)
    for ax, targets, title in zip(axes, [t, *t_rep], ["real", "replicate 1", "replicate 2"]):
        colour = plot.DATA if title == "real" else plot.POSTERIOR
        plot.points(x, targets, ax=ax, color=colour, markersize=3, markeredgewidth=0)
        ax.set(title=title, xlabel=INCOME, xlim=(300, 2100), ylim=(0, 1650))
    axes[0].set(ylabel=FOOD)


@figure(
    caption="The model reproduces the overall spread, to which it was fitted, but never the "
    "difference in spread between rich and poor.",
    alt="Two histograms of replicated statistics. The real spread is in the middle of the first. "
    "The real ratio of spreads is far to the right of the second, which is centred on 1.",
)
def statistics(fig: Figure, checks: dict[str, tuple[float, Array]]) -> None:
    axes = fig.subplots(1, len(checks), sharey=True)
    for ax, (name, (real, replicated)) in zip(axes, checks.items()):
        ax.hist(replicated, 25, color=plot.POSTERIOR, alpha=0.6, label="replicates")
        ax.axvline(real, color=plot.DATA, label="real data")
        ax.set(xlabel=name)
    axes[0].set(ylabel="number of replicates")
    _legend(fig, axes[0])


@figure(
    caption="Both repairs give a band that is narrow for the poor and wide for the rich.",
    alt="Two plots of food against income, each with a 95% band that fans out with the points. "
    "The band of the log model bends slightly downwards.",
    size=(9, 3.8),
)
def repairs(
    fig: Figure, x: Array, t: Array, grid: Array, bands: dict[str, tuple[Array, Array]]
) -> None:
    axes = fig.subplots(1, len(bands), sharey=True)
    for ax, (name, (low, high)) in zip(axes, bands.items()):
        ax.fill_between(grid, low, high, color=plot.POSTERIOR, alpha=0.25, linewidth=0)
        plot.points(x, t, ax=ax, markersize=3, markeredgewidth=0)
        ax.set(title=name, xlabel=INCOME)
    axes[0].set(ylabel=FOOD)


@figure(
    caption="With noise proportional to income the funnel has gone. Calibration is much better, "
    "though the middle levels are still too narrow for the rich.",
    alt="Left, standardised residuals in an even cloud between about minus three and three. "
    "Right, three calibration curves near the diagonal; that of the richest third sags a little.",
    size=(9, 3.8),
)
def rechecked(fig: Figure, x: Array, z: Array) -> None:
    left, right = fig.subplots(1, 2, width_ratios=[3, 2])
    _strip(left)
    plot.points(x, z, ax=left, markersize=5)
    _income_axis(left)
    left.set(ylabel="standardised residual, z")
    _thirds(right, x, z)
    _legend(fig, right)


@figure(
    caption="Day 21 is the only day outside the interval predicted from the other twenty.",
    alt="The miss for each of 21 days, against a bar for its 95% interval. Day 21 lies below its "
    "bar; day 4 is near the top of its own.",
)
def days(fig: Figure, miss: Array, low: Array, high: Array) -> None:
    ax = fig.subplots()
    day = np.arange(1, len(miss) + 1)
    ax.bar(day, high - low, 0.6, low, color=plot.POSTERIOR, alpha=0.25, label="95% interval")
    ax.axhline(0, color=plot.POSTERIOR, linewidth=1)
    plot.points(day, miss, ax=ax, label="measured")
    ax.set(xlabel="day", ylabel="loss − prediction (0.1%)", xticks=day, ylim=(-12, 12))
    _legend(fig, ax)


@figure(
    caption="Student-t noise lets the data decide how much each day counts. Days 21 and 4 count "
    "least, but no day is thrown away.",
    alt="A bar for each of 21 days. Most are near 1; those for days 4 and 21 are far shorter.",
)
def trust(fig: Figure, u: Array) -> None:
    ax = fig.subplots()
    day = np.arange(1, len(u) + 1)
    ax.bar(day, u, 0.6, color=plot.POSTERIOR, label="Student-t noise")
    ax.axhline(1, color="grey", linestyle="--", label="Gaussian noise")
    ax.set(xlabel="day", ylabel="factor on the precision, u", xticks=day)
    _legend(fig, ax)
