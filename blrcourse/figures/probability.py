"""Figures for lecture 01."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, slider
from blrlib import plot
from blrlib.typing import Array

FACES = np.arange(1, 7)
TOTAL = FACES[:, None] + FACES
TOTALS = np.arange(2, 13)
TRIALS = [*(step * 10**power for power in range(1, 5) for step in (1, 2, 3, 5, 7)), 100_000]
BARS = "#BBBBBB"
SHADE = to_rgba(plot.TRUTH, 0.45)


def _gaussian(t: Array, mu: float, beta: float) -> Array:
    return np.exp(blr.Gaussian([mu], [[1 / beta]]).logpdf(t[:, None]))


def _histogram(ax: Axes, lengths: Array, width: int) -> None:
    """Bars of total area 1. Edges fall on half millimetres, between the recorded values."""
    heights, edges = np.histogram(lengths, np.arange(170.5, 215, width), density=True)
    ax.bar(edges[:-1], heights, width, align="edge", color=BARS, edgecolor="white")
    ax.set(xlim=(167, 214), xlabel="flipper length (mm)")


@figure(
    caption="An event is a set of outcomes. Four of the 36 outcomes total 9, but only three "
    "total 10, because a double five can be thrown in only one way.",
    alt="Two six-by-six grids of the totals of two dice. On the left a diagonal of four squares "
    "marked 9 is shaded; on the right, a diagonal of three squares marked 10.",
    size=(7.2, 4),
)
def dice_events(fig: Figure) -> None:
    colours = ListedColormap([to_rgba("#F2F2F2"), SHADE])
    edges = np.arange(0.5, 7)
    for ax, total in zip(fig.subplots(1, 2), (9, 10)):
        ax.pcolormesh(edges, edges, total == TOTAL, cmap=colours, edgecolor="white")
        for (row, column), value in np.ndenumerate(TOTAL):
            ax.text(column + 1, row + 1, str(value), ha="center", va="center")
        ax.set(xticks=FACES, yticks=FACES, xlabel="first die", ylabel="second die")
        ax.set(aspect="equal", title=f"the total is {total}")
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)


@figure(
    caption="Adding the Adélie row to the Dream column counts the 56 birds in both of them twice.",
    alt="Counts of penguins by species and island. The Adélie row, with 151 birds, and the Dream "
    "column, with 124, are shaded, and cross in a darker cell that holds 56.",
    size=(7, 3.6),
)
def penguin_counts(fig: Figure, species: NDArray[np.str_], island: NDArray[np.str_]) -> None:
    ax = fig.subplots()
    for row, kind in enumerate(np.unique(species)):
        for column, place in enumerate(np.unique(island)):
            count = np.sum((species == kind) & (island == place))
            ax.text(column, row, str(count), ha="center", va="center", size=16)
    ax.add_patch(Rectangle((-0.5, -0.5), 3, 1, facecolor=SHADE))
    ax.add_patch(Rectangle((0.5, -0.5), 1, 3, facecolor=plot.DATA, alpha=0.18))
    ax.text(2.56, 0, f"A: {np.sum(species == 'Adelie')} birds", va="center")
    ax.text(1, -0.58, f"B: {np.sum(island == 'Dream')} birds", ha="center", va="bottom")
    ax.set_xticks(range(3), np.unique(island))
    ax.set_yticks(range(3), ["Adélie", "Chinstrap", "Gentoo"])
    ax.set(xlim=(-0.5, 2.5), ylim=(2.5, -0.5), xlabel="island", ylabel="species")
    ax.spines[:].set_visible(True)
    ax.tick_params(length=0)


@explorer(
    N=slider("number of trials, N", TRIALS, start=100),
    seed=slider("run", range(1, 6), start=1),
    caption="Frequencies settle on the probabilities, but slowly: a hundred times as many "
    "trials make the gaps about a tenth as large.",
    alt="Left, bars for the frequency of each total in N throws, against a triangle of dots for "
    "the probabilities. Right, the frequency of a total of 9 as the throws accumulate, "
    "wandering about a line at 4/36.",
    size=(8.4, 3.8),
)
def frequencies(fig: Figure) -> Update:
    left, right = fig.subplots(1, 2, sharey=True)
    left.set(xlim=(1.3, 12.7), ylim=(0, 0.42), xticks=TOTALS, title="every total, after N trials")
    left.set(xlabel="total of two dice", ylabel="fraction of trials")
    right.set(xscale="log", xlim=(8, 130_000), xlabel="trials so far", title="a total of 9")
    masses = np.array([blr.probability(total == TOTAL) for total in TOTALS])
    right.axhline(blr.probability(TOTAL == 9), color=plot.TRUTH, label="probability")
    right.plot([], [], color=plot.DATA, label="frequency")
    fig.legend(loc="outside upper center", ncols=2)

    stops = np.union1d(np.geomspace(10, TRIALS[-1], 200).round().astype(int), TRIALS)
    runs = {}
    for seed in range(1, 6):
        throws = np.random.default_rng(seed).integers(1, 7, (TRIALS[-1], 2)).sum(axis=1)
        runs[seed] = (throws[:, None] == TOTALS).cumsum(axis=0)[stops - 1] / stops[:, None]

    def update(N: int, seed: int) -> Numbers:
        seen = runs[seed][stops <= N]
        now = seen[-1]
        nines = seen[:, 9 - TOTALS[0]]
        left.vlines(TOTALS, 0, now, color=plot.DATA, linewidth=12, alpha=0.75)
        plot.points(TOTALS, masses, ax=left, color=plot.TRUTH, markersize=9)
        right.plot(stops[: len(seen)], nines, color=plot.DATA, linewidth=1.5)
        plot.points(N, nines[-1], ax=right)
        return {
            "frequency of 9": f"{nines[-1]:.3f}",
            "frequency of 10": f"{now[10 - TOTALS[0]]:.3f}",
            "largest gap": f"{np.abs(now - masses).max():.4f}",
        }

    return update


@figure(
    caption="The mean is where the masses balance. The standard deviation is a typical distance "
    "from it.",
    alt="The mass function of the total of two dice, a triangle of stems from 2 to 12 that peaks "
    "at 7. A pivot stands under 7, and a band reaches 2.42 to either side.",
)
def balance(fig: Figure, values: Array, masses: Array, mean: float, std: float) -> None:
    ax = fig.subplots()
    band = f"within one standard deviation, {std:.2f}"
    ax.axvspan(mean - std, mean + std, color=BARS, alpha=0.3, linewidth=0, label=band)
    ax.vlines(values, 0, masses, color=plot.TRUTH, linewidth=3)
    plot.points(values, masses, ax=ax, color=plot.TRUTH, markersize=10)
    ax.axhline(0, color=plot.DATA)
    ax.plot(mean, -0.008, "^", color=plot.DATA, markersize=13, label=f"mean, {mean:.0f}")
    ax.set(xticks=values, ylim=(-0.016, 0.18), xlabel="total of two dice, x", ylabel="P(X = x)")
    fig.legend(loc="outside upper center", ncols=2)


@figure(
    caption="Narrower bins each hold less probability (left). Divided by the width of the bin, "
    "the heights roughly agree (right): that ratio is the density.",
    alt="Histograms of Adélie flipper lengths with bins of 8, 4 and 2 mm. As fractions of the "
    "birds, their peaks fall from 0.45 to under 0.2. As fractions per millimetre, all three "
    "follow roughly the same hill.",
    size=(8.6, 3.8),
)
def narrowing_bins(fig: Figure, lengths: Array) -> None:
    left, right = fig.subplots(1, 2)
    styles = {
        8: {"color": "#DDDDDD", "fill": True},
        4: {"color": plot.TRUTH, "linewidth": 2.5},
        2: {"color": plot.DATA, "linewidth": 1.3},
    }
    for width, style in styles.items():
        counts, edges = np.histogram(lengths, np.arange(170.5, 211, width))
        left.stairs(counts / len(lengths), edges, label=f"bins of {width} mm", **style)
        right.stairs(counts / len(lengths) / width, edges, **style)
    left.set(xlabel="flipper length (mm)", ylabel="probability of the bin")
    right.set(xlabel="flipper length (mm)", ylabel="probability / width (per mm)")
    fig.legend(loc="outside upper center", ncols=3)


@explorer(
    beta=log_slider("precision, β", 0.25, 25, start=1, per_decade=8),
    mu=slider("mean, μ", np.linspace(-2, 2, 9), start=0),
    caption="Higher precision makes the bell narrower and, since its area stays 1, taller. The "
    "shaded part, within one standard deviation of the mean, always holds 68%.",
    alt="A Gaussian density, shaded within one standard deviation of its mean, and a dotted "
    "line at height 1 which the peak passes when the precision is high.",
)
def bell(fig: Figure) -> Update:
    ax = fig.subplots()
    t = np.linspace(-5, 5, 501)
    ax.set(xlim=(-5, 5), ylim=(0, 2.1), xlabel="x", ylabel="density, p(x)")
    ax.axhline(1, color=BARS, linestyle=":")

    def update(beta: float, mu: float) -> Numbers:
        middle = mu + np.linspace(-1, 1, 101) / np.sqrt(beta)
        heights = _gaussian(middle, mu, beta)
        ax.fill_between(middle, heights, color=SHADE, linewidth=0)
        ax.plot(t, _gaussian(t, mu, beta), color=plot.TRUTH)
        return {
            "standard deviation": f"{beta**-0.5:.2f}",
            "height of the peak": f"{heights.max():.2f}",
            "shaded area": f"{np.trapezoid(heights, middle):.2f}",
        }

    return update


@figure(
    caption="A Gaussian with the birds' own mean and variance follows their histogram. The "
    "probability of a long flipper is the shaded area, about 5%.",
    alt="A histogram of 151 Adélie flipper lengths under a bell curve centred on 190 mm. The "
    "thin tail of the curve beyond 200.5 mm is shaded.",
)
def long_flippers(fig: Figure, lengths: Array, mu: float, sigma: float) -> None:
    ax = fig.subplots()
    _histogram(ax, lengths, 3)
    ax.patches[0].set_label(f"{len(lengths)} Adélie penguins")
    x = np.linspace(167, 214, 200)
    tail = np.linspace(200.5, 214, 60)
    ax.plot(x, _gaussian(x, mu, sigma**-2), color=plot.TRUTH, label="Gaussian model")
    heights = _gaussian(tail, mu, sigma**-2)
    ax.fill_between(tail, heights, color=plot.TRUTH, alpha=0.7, label="beyond 200.5 mm")
    ax.set_ylabel("density (per mm)")
    ax.legend(loc="upper right")
