"""Figures for lecture 09."""

from collections.abc import Mapping, Sequence
from decimal import Decimal, localcontext
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, menu, slider
from blrlib import plot
from blrlib.typing import Array

LINE = blr.polynomial(1)
ROUTES = (("textbook inverse", plot.WRONG), ("triangular factor", plot.POSTERIOR))
# Sevenths of a second have endless decimals, so rounding always has something to remove.
SEVENTHS = (0, 8, 23, 29, 45, 51, 64, 83, 94, 107, 125, 134)
CLOCK = log_slider("clock starts at (s)", 1, 1e9, start=1e5, per_decade=2)
READINGS = ("1.3", "0.9", "1.8", "2.3", "2.1", "2.9", "2.7", "3.8", "3.5", "4.4", "4.6", "5.3")


def twins() -> tuple[Array, Array, Array]:
    """(x, t, t_bent): two sets of targets with the same least-squares line and the same misfit."""
    x = np.linspace(0, 1, 30)
    Phi = blr.design_matrix(x, LINE)
    t = 0.3 + x + np.random.default_rng(1).normal(0, 0.2, len(x))
    fitted = Phi @ blr.maximum_likelihood(Phi, t).w
    bend = x**2 - Phi @ blr.maximum_likelihood(Phi, x**2).w
    return x, t, fitted + bend * np.linalg.norm(t - fitted) / np.linalg.norm(bend)


@figure(
    caption="Two data sets with the same four statistics get the same posterior and the same "
    "95% band. The statistics cannot tell that a line is the wrong model for one of them.",
    alt="Two panels with an identical rising line and band. On the left the thirty points scatter "
    "about the line; on the right they lie exactly on a parabola.",
    size=(9, 3.6),
)
def same_statistics(
    fig: Figure, x: Array, t: Array, t_bent: Array, alpha: float, beta: float
) -> None:
    Phi = blr.design_matrix(x, LINE)
    axes = fig.subplots(1, 2, sharey=True)
    for ax, targets, title in zip(axes, (t, t_bent), ("a line with noise", "a curve with none")):
        post = blr.posterior(Phi, targets, alpha=alpha, beta=beta)
        plot.band(x, blr.predictive(post, Phi, beta=beta), ax=ax)
        plot.points(x, targets, ax=ax)
        ax.set(xlabel="input $x$", title=title)
    axes[0].set_ylabel("target $t$")


@figure(
    caption="A hundred times the rows make the weights, and so the curve, ten times as certain. "
    "A new point is no easier to predict, because its noise remains.",
    alt="Left: the posterior mean of one weight closes in on its true value, in a narrowing band. "
    "Right, on log axes: the curve's standard deviation falls while a new point's stays at 0.2.",
    size=(9, 3.8),
)
def stream(
    fig: Figure, rows: int, posts: Sequence[blr.Gaussian], w_true: Array, beta: float
) -> None:
    """`posts` holds the posterior over a polynomial's weights after each block of `rows` rows."""
    N = rows * np.arange(1, len(posts) + 1)
    mean, sd = np.transpose([(post.mean[1], post.std[1]) for post in posts])
    left, right = fig.subplots(1, 2)
    left.fill_between(N, mean - 2 * sd, mean + 2 * sd, color=plot.POSTERIOR, alpha=0.2, linewidth=0)
    left.plot(N, mean, color=plot.POSTERIOR, label="posterior mean ± 2 sd")
    left.axhline(w_true[1], linestyle="--", color=plot.TRUTH, label="truth")
    left.set(xscale="log", xlabel="rows seen, $N$", ylabel="weight $w_1$")
    left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    phi = blr.design_matrix([0.5], blr.polynomial(len(w_true) - 1))
    preds = [blr.predictive(post, phi, beta=beta) for post in posts]
    right.loglog(N, [p.std[0] for p in preds], color=plot.DATA, label="a new point")
    right.loglog(N, [p.curve.std[0] for p in preds], color=plot.POSTERIOR, label="the curve")
    right.set(xlabel="rows seen, $N$", ylabel="standard deviation at $x$ = 0.5", ylim=(3e-5, 1))
    right.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)


@figure(
    caption="Each block is reduced where it lies, and only summaries travel. Merging in pairs "
    "takes three rounds for eight blocks, and twenty for a million.",
    alt="Eight tall grey blocks of rows, each with an arrow to a small blue summary. The summaries "
    "merge in pairs into four, then two, then one.",
    size=(8, 3.8),
)
def tree(fig: Figure) -> None:
    ax = fig.subplots()
    ax.set(xlim=(-3, 7.6), ylim=(-2.3, 3.4))
    ax.set_axis_off()
    levels = [np.arange(8.0).reshape(-1, 2**k).mean(axis=1) for k in range(4)]
    arrow = {"arrowstyle": "->", "color": "0.4", "shrinkA": 9, "shrinkB": 9}
    ax.bar(levels[0], 1.4, 0.5, bottom=-2.2, color="0.75")
    for x in levels[0]:
        ax.annotate("", (x, 0), (x, -0.8), arrowprops=arrow | {"shrinkA": 0})
    for height, (below, above) in enumerate(pairwise(levels)):
        for i, x in enumerate(below):
            ax.annotate("", (above[i // 2], height + 1), (x, height), arrowprops=arrow)
    names = ["summarise", "merge, round 1", "round 2", "round 3"]
    for height, (level, name) in enumerate(zip(levels, names)):
        ax.plot(level, np.full(len(level), height), "s", color=plot.POSTERIOR, markersize=11)
        ax.text(-0.8, height, name, ha="right", va="center")
    ax.text(-0.8, -1.5, "blocks of rows", ha="right", va="center")


@figure(
    caption="The statistics take no more memory as rows are added, and the sums outweigh solving "
    "until M nears N. These are counts from the formulas, with 8 bytes a number.",
    alt="Two log-log plots. Left: against N, the memory for all rows rises steadily while that for "
    "the statistics is flat. Right: against M, the work of the sums rises as its square, and that "
    "of solving as its cube, from far below.",
    size=(9, 3.7),
)
def cost(fig: Figure) -> None:
    left, right = fig.subplots(1, 2)
    N = np.geomspace(1e3, 1e10)
    M = 100
    left.loglog(N, 8 * N * (M + 1), color=plot.DATA, label="all the rows")
    left.loglog(N, np.full(len(N), 8 * (M**2 + M + 2)), color=plot.POSTERIOR, label="statistics")
    left.set(xlabel="rows $N$", ylabel="memory", title="$M$ = 100", ylim=(1e3, 1e14))
    left.set_yticks([1e3, 1e6, 1e9, 1e12], ["1 kB", "1 MB", "1 GB", "1 TB"])
    sizes = np.geomspace(10, 1e5)
    right.loglog(sizes, 1e6 * sizes**2, color=plot.DATA, label="the sums, $NM^2$")
    right.loglog(sizes, sizes**3, color=plot.POSTERIOR, label="solving, $M^3$")
    right.set(xlabel="basis functions $M$", ylabel="multiplications", title="$N$ = one million")
    left.legend(loc="upper left")
    right.legend(loc="lower right")


@figure(
    caption="Two nearly parallel columns differ by sin θ, but their product differs from 1 only "
    "by about θ²/2. At θ = 0.0001, seven-digit arithmetic sees the first and misses the second.",
    alt="Left: two unit arrows at a small angle, with the tall gap sin θ and the much shorter gap "
    "1 − cos θ marked. Right, on log axes: the second gap shrinks twice as steeply as the first, "
    "and is first to enter a grey zone of rounding error.",
    size=(9, 3.7),
)
def two_gaps(fig: Figure) -> None:
    left, right = fig.subplots(1, 2)
    c = np.cos(0.45)
    s = np.sin(0.45)
    arrow = {"arrowstyle": "-|>", "color": plot.DATA, "shrinkA": 0, "shrinkB": 0}
    for tip in (1, 0), (c, s):
        left.annotate("", tip, (0, 0), arrowprops=arrow)
    left.plot([c, c], [0, s], color=plot.POSTERIOR, linewidth=3)
    left.plot([c, 1], [-0.03, -0.03], color=plot.WRONG, linewidth=3)
    left.text(0.2, 0.03, "θ")
    left.text(0.45, -0.08, "column 0", ha="center")
    left.text(0.4, 0.27, "column 1", ha="right")
    left.text(c + 0.03, s / 2, "sin θ", color=plot.POSTERIOR)
    left.text((c + 1) / 2, -0.12, "1 − cos θ", color=plot.WRONG, ha="center")
    left.set(xlim=(-0.02, 1.12), ylim=(-0.2, 0.55), aspect="equal")
    left.set_axis_off()

    theta = np.geomspace(1e-6, 1)
    right.axhspan(1e-13, 5e-8, color="0.9", label="lost beside 1, with 7 digits")
    right.loglog(theta, np.sin(theta), color=plot.POSTERIOR)
    right.loglog(theta, 2 * np.sin(theta / 2) ** 2, color=plot.WRONG)
    right.text(2e-6, 2e-3, "sin θ", color=plot.POSTERIOR)
    right.text(3e-2, 1e-5, "1 − cos θ", color=plot.WRONG)
    right.set(xlim=(1e-6, 1), ylim=(1e-13, 2), xlabel="angle θ (radians)", ylabel="gap")
    right.legend(loc="lower right")


@figure(
    caption="Whatever the precision of the arithmetic, the textbook inverse loses about eight "
    "digits on Longley's data, and the triangular factor two or three.",
    alt="Correct digits against digits carried, from 7 to 20. Two rising lines run below the "
    "diagonal of no loss: the factor's close to it, and the inverse's far below, starting at zero.",
    size=(7, 4),
)
def digits_kept(fig: Figure, kept: Mapping[int, Sequence[float]]) -> None:
    """`kept` maps the digits carried to the correct digits of the inverse and of the factor."""
    ax = fig.subplots()
    carried = list(kept)
    ax.plot(carried, carried, ":", color="0.4", label="no loss")
    for correct, (name, colour) in zip(np.transpose(list(kept.values())), ROUTES):
        ax.plot(carried, correct, "o-", color=colour, label=name)
    ax.set(xlabel="digits carried by the arithmetic", ylabel="correct digits in the worst weight")
    ax.set(xticks=carried, yticks=range(0, 21, 4))
    ax.legend(loc="upper left")


def _slopes(clock: int, digits: int) -> list[Decimal | None]:
    """The slope by each route in decimal arithmetic, or None where that divides by zero."""
    with localcontext(prec=digits):
        x = np.array([Decimal(7 * clock + count) / 7 for count in SEVENTHS])
        t = np.array([Decimal(reading) for reading in READINGS])
        N = len(x)
        determinant = N * (x @ x) - x.sum() ** 2
        inverse = (N * (x @ t) - x.sum() * t.sum()) / determinant if determinant else None
        # Gram–Schmidt, against the column of ones.
        x = x - x.sum() / N
        t = t - t.sum() / N
        return [inverse, (x @ t) / (x @ x) if x @ x else None]


@explorer(
    start=CLOCK,
    digits=slider("digits carried", range(7, 17), start=11),
    origin=menu("time is measured from", "zero", "the first row"),
    caption="Starting the clock later changes no true slope, but it turns the column of times "
    "towards the column of ones. The textbook inverse loses digits twice as fast as the factor.",
    alt="Left: twelve readings against time, with a line of the slope that each route computes. "
    "Right: their correct digits against the clock's start, falling twice as fast for the inverse.",
    size=(8, 3.8),
)
def late_clock(fig: Figure) -> Update:
    data, kept = fig.subplots(1, 2)
    x = np.array(SEVENTHS) / 7
    t = np.array(READINGS, dtype=float)
    ends = np.array([-1, 20])
    plot.points(x, t, ax=data)
    data.set(xlim=ends, ylim=(0, 6), xticks=range(0, 21, 5), ylabel="reading $t$")
    data.set_xlabel("time since the first row (s)")
    kept.set(xscale="log", xlim=(0.5, 2e9), ylim=(-0.6, 16.6), yticks=range(0, 17, 4))
    kept.set(xlabel="clock starts at (s)", ylabel="correct digits in the slope")
    for (name, colour), dashes in zip(ROUTES, ("-", "--")):
        data.plot([], [], dashes, color=colour, label=name)
    fig.legend(loc="outside upper center", ncols=2)
    exact = _slopes(0, 50)[1]
    assert exact is not None

    def update(start: float, digits: int, origin: str) -> Numbers:
        numbers = {"exact slope": f"{exact:.6f}"}
        now = CLOCK.values.index(start)
        routes = zip(*(_slopes(round(c) if origin == "zero" else 0, digits) for c in CLOCK.values))
        for slopes, (name, colour), dashes in zip(routes, ROUTES, ("-", "--")):
            errors = [1 if slope is None else float(abs(slope / exact - 1)) for slope in slopes]
            correct = -np.log10(np.clip(errors, 10.0**-digits, 1))
            slope = slopes[now]
            kept.plot(CLOCK.values, correct, dashes, color=colour, marker="o", markevery=[now])
            numbers[name] = "divides by zero" if slope is None else f"{slope:z.6f}"
            if slope is not None:
                data.plot(ends, t.mean() + float(slope) * (ends - x.mean()), dashes, color=colour)
        return numbers

    return update
