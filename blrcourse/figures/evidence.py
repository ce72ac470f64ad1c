"""Figures for lecture 07."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.optimize import minimize_scalar

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, slider
from blrlib import plot
from blrlib.typing import Array

GRID = np.linspace(0, 1, 101)
DEGREES = range(10)
ALPHA = "prior precision α"
EVIDENCE = "log evidence"


def _powers(x: Array, degree: int) -> Array:
    return blr.design_matrix(2 * x - 1, blr.polynomial(degree))


def _data_space(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(-2, 2), yticks=range(-2, 3), xlabel="input x", ylabel="target t")


def _ring(ax: Axes, x: float, y: float) -> None:
    ax.plot(x, y, "o", color=plot.DATA, markersize=13, markerfacecolor="none")


@figure(
    caption="A line is plainly too stiff. Between degrees 3 and 9 the eye cannot decide, and "
    "degree 9 is closer to the points.",
    alt="Thirty points from a sine wave, three times, with the posterior mean of a polynomial of "
    "degree 1, 3 and 9. The line misses both bends; the other two curves look alike.",
    size=(9, 3.3),
)
def candidates(fig: Figure, x: Array, t: Array, alpha: float, beta: float) -> None:
    for ax, degree in zip(fig.subplots(1, 3, sharey=True), (1, 3, 9), strict=True):
        post = blr.posterior(_powers(x, degree), t, alpha=alpha, beta=beta)
        ax.plot(GRID, _powers(GRID, degree) @ post.mean, color=plot.POSTERIOR)
        plot.points(x, t, ax=ax, markersize=5)
        _data_space(ax)
        ax.set(title=f"degree {degree}")
        ax.label_outer()


@figure(
    caption="Each model has one unit of probability to spread over what might be observed. "
    "The winner is the one that spreads it just widely enough.",
    alt="Three bell curves centred on zero: narrow, middling and wide. At the observed target, "
    "t = 2, the middling one is the highest.",
)
def razor(fig: Figure) -> None:
    ax = fig.subplots()
    t = np.linspace(-8, 8, 321)
    for alpha, name, dashes in (10, "narrow", ":"), (1, "middling", "-"), (0.01, "wide", "--"):
        density = np.exp(blr.Gaussian([0], [[1 / alpha + 1]]).logpdf(t[:, None]))
        ax.plot(t, density, dashes, color=plot.PRIOR, label=f"{name}, α = {alpha}")
        plot.points(2, np.interp(2, t, density), ax=ax, markersize=7)
    ax.axvline(2, color=plot.DATA, linewidth=1, label="the observed target")
    ax.set(xlim=(-8, 8), ylim=(0, 0.4), xlabel="target t", ylabel="evidence p(t | α)")
    ax.legend(loc="upper left")


@figure(
    caption="Up to degree 3, the gain in fit outweighs the Occam penalty. After that the fit "
    "barely improves, and the penalty keeps growing.",
    alt="Log-likelihood and log evidence against degree. Left: both climb steeply to degree 3. "
    "Right, enlarged from degree 3: the log-likelihood is nearly level, and the log evidence "
    "falls away below it.",
    size=(9, 3.8),
)
def fit_and_penalty(fig: Figure, fits: Array, evidences: Array) -> None:
    for ax, first in zip(fig.subplots(1, 2), (0, 3), strict=True):
        d = DEGREES[first:]
        fit = fits[first:]
        evidence = evidences[first:]
        ax.plot(d, fit, "s-", color=plot.LIKELIHOOD, label="fit: log-likelihood at the mean")
        ax.fill_between(d, evidence, fit, color="0.88", linewidth=0, label="Occam penalty")
        ax.plot(d, evidence, "o-", color=plot.POSTERIOR, label=EVIDENCE)
        _ring(ax, int(evidences.argmax()), float(evidences.max()))
        ax.set(xticks=d, xlabel="degree", ylabel="log density", ymargin=0.1)
        ax.set(title="from degree 3, enlarged" if first else "all degrees")
    fig.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=3)


@explorer(
    alpha=log_slider("prior precision, α", 1e-6, 100, start=0.25, per_decade=2),
    degree=slider("degree", DEGREES, start=3),
    beta=log_slider("noise precision, β", 1, 1000, start=25),
    caption="The evidence judges the degree, the prior and the noise together. It can change "
    "greatly while the fitted curve hardly moves.",
    alt="Left: thirty points and the predictive band of the chosen degree. Right: log evidence "
    "against degree, with the chosen one ringed. At the start the peak is at degree 3.",
    size=(9, 3.8),
)
def weighing(fig: Figure) -> Update:
    x, t = blr.datasets.sine(30, 2)
    left, right = fig.subplots(1, 2)
    designs = [_powers(x, degree) for degree in DEGREES]
    on_grid = _powers(GRID, DEGREES[-1])
    _data_space(left)
    left.set(title="95% band for a new point")
    ticks = [-10_000, -1000, -100, -30, -10]
    right.set_yscale("symlog", linthresh=1)
    right.set_yticks(ticks, [f"−{-tick:,}" for tick in ticks])
    right.set(xlim=(-0.5, 9.5), ylim=(-15_000, -5), xticks=DEGREES, xlabel="degree")
    right.set(ylabel=EVIDENCE, title="on a compressed scale")

    def update(alpha: float, degree: int, beta: float) -> Numbers:
        post = blr.posterior(designs[degree], t, alpha=alpha, beta=beta)
        plot.band(GRID, blr.predictive(post, on_grid[:, : degree + 1], beta=beta), ax=left)
        plot.points(x, t, ax=left, markersize=5)
        scores = np.array([blr.log_evidence(Phi, t, alpha=alpha, beta=beta) for Phi in designs])
        right.plot(scores, "o-", color=plot.POSTERIOR)
        _ring(right, degree, scores[degree])
        return {EVIDENCE: f"{scores[degree]:.1f}", "best degree": f"{scores.argmax()}"}

    return update


@figure(
    caption="The updates reach the peak in a few steps. The peak is far broader in α than in β: "
    "thirty residuals say more about the noise than four weights say about the prior.",
    alt="Contours of log evidence over α and β, on logarithmic axes. They are ovals, long in the "
    "direction of α. A path from α = 1, β = 1 ends at their centre.",
    size=(7.6, 4.0),
)
def climb(fig: Figure, Phi: Array, t: Array, path: Sequence[tuple[float, float]]) -> None:
    ax = fig.subplots()
    best = blr.maximize_evidence(Phi, t)
    alphas = np.geomspace(1e-4, 30, 51)
    betas = np.geomspace(0.6, 200, 51)
    heights = np.array([[blr.log_evidence(Phi, t, alpha=a, beta=b) for a in alphas] for b in betas])
    levels = [-20, -10, -5, -2]
    lines = ax.contour(
        alphas, betas, heights - best.log_evidence, levels, colors=plot.POSTERIOR, linestyles="-"
    )
    ax.set(xscale="log", yscale="log", xlabel=ALPHA, ylabel="noise precision β")
    ax.clabel(lines, fontsize=11, manual=[(0.01, 2.5), (0.01, 7), (0.03, 13), (0.08, 16)])
    ax.plot([], [], color=plot.POSTERIOR, label="log evidence, relative to its peak")
    ax.plot(*np.transpose(path), "o-", color=plot.DATA, linewidth=1, label="updates")
    ax.plot(best.alpha, best.beta, "*", color=plot.LIKELIHOOD, markersize=15, label="peak")
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="The second example is the first one turned through 45°. In both, the data narrow "
    "the prior greatly in one direction and a little in the other.",
    alt="Two panels of weight space. In each, the prior is a circle and the posterior an ellipse "
    "inside it. The ellipses have the same shape: upright on the left, tilted on the right. The "
    "short axis is marked eigenvalue 9, and the long axis eigenvalue 1.",
    size=(8, 4.2),
)
def two_directions(fig: Figure) -> None:
    angle = np.linspace(0, 2 * np.pi, 200)
    circle = np.array([np.cos(angle), np.sin(angle)])
    examples = {"measured separately": [[3, 0], [0, 1]], "measured together": [[2, 1], [1, 2]]}
    for ax, (title, rows) in zip(fig.subplots(1, 2), examples.items(), strict=True):
        Phi = np.array(rows)
        lam, directions = np.linalg.eigh(Phi.T @ Phi)
        ellipse = directions / np.sqrt(1 + lam) @ circle
        ax.plot(*circle, color=plot.PRIOR, label="prior")
        ax.plot(*ellipse, color=plot.POSTERIOR, label="posterior")
        for value, direction, dashes in zip(lam, directions.T, (":", "--"), strict=True):
            ends = np.outer(direction, [-1.2, 1.2])
            ax.plot(*ends, dashes, color="grey", linewidth=1.2, label=f"eigenvalue {value:.0f}")
        ax.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.set(aspect="equal", title=title, xlabel="first weight", ylabel="second weight")
    fig.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=4)


@figure(
    caption="Of the ten directions in the weight space of degree 9, the data control about six. "
    "In the others the posterior is still nearly the prior.",
    alt="Ten bars of height 1, each split between data and prior. The first five belong almost "
    "wholly to the data, the next two are shared, and the last three are left to the prior.",
)
def shares(fig: Figure, share: Array) -> None:
    ax = fig.subplots()
    order = np.arange(1, len(share) + 1)
    share = np.sort(share)[::-1]
    ax.bar(order, share, color=plot.LIKELIHOOD, label=f"from the data: γ = {share.sum():.1f}")
    ax.bar(order, 1 - share, bottom=share, color=plot.PRIOR, label="from the prior")
    ax.set(xticks=order, ylim=(0, 1), ylabel="share of the posterior precision")
    ax.set(xlabel="direction in weight space, best measured first")
    fig.legend(loc="outside upper center", ncols=2)


@figure(
    caption="All three scores reject degrees 0 to 2, and find little to choose among the rest. "
    "A ring marks each winner.",
    alt="Three panels of score against degree: evidence, cross-validation and fresh points. Each "
    "jumps at degree 3 and is then nearly level. They peak at degrees 3, 4 and 3.",
    size=(9, 3.5),
)
def three_scores(fig: Figure, scores: Mapping[str, Array]) -> None:
    axes = fig.subplots(1, len(scores), sharey=True)
    for ax, (name, score) in zip(axes, scores.items(), strict=True):
        ax.plot(DEGREES, score, "o-", color=plot.POSTERIOR)
        _ring(ax, int(score.argmax()), float(score.max()))
        ax.set(title=name, xticks=DEGREES, xlabel="degree", xmargin=0.08, ymargin=0.1)
        ax.grid(axis="y", color="0.9")
    axes[0].set(ylabel="log density per point")


@figure(
    caption="A vague prior loses heavily on the first four points, one for each weight, and "
    "predicts as well as a sensible one thereafter. The evidence never forgets the loss.",
    alt="Running total of log predictive density against the number of points, for α = 0.25 and "
    "α = 0.000001. The second drops far below the first over four points; then they run parallel.",
)
def running_totals(fig: Figure, steps: Mapping[float, Array]) -> None:
    ax = fig.subplots()
    styles = [(plot.POSTERIOR, "o-"), (plot.WRONG, "s--")]
    for (alpha, step), (colour, dashes) in zip(steps.items(), styles, strict=True):
        label = f"α = {np.format_float_positional(alpha)}"
        ax.plot(np.cumsum([0, *step]), dashes, color=colour, markersize=4, label=label)
    ax.set(xlabel="points predicted so far", ylabel="log evidence so far")
    fig.legend(loc="outside upper center", ncols=2)


def _at_best_beta(Phi: Array, t: Array, alpha: float) -> float:
    def cost(log_beta: float) -> float:
        return -blr.log_evidence(Phi, t, alpha=alpha, beta=np.exp(log_beta))

    return -float(minimize_scalar(cost, bounds=(-2, 6), method="bounded").fun)


@figure(
    caption="Ten points and two ways to write a cubic. With powers of x, no α beats the limit "
    "in which everything is noise. With powers of u, the wave is found.",
    alt="Left: log evidence against α. For powers of x it has a low bump, then rises to a level "
    "marked all noise. For powers of u it peaks above that level. Middle: a flat band about "
    "zero. Right: a band that follows the wave.",
    size=(9, 3.6),
)
def all_noise(fig: Figure, x: Array, t: Array) -> None:
    first, *others = fig.subplots(1, 3, width_ratios=[1.4, 1, 1])
    alphas = np.geomspace(1e-4, 1e4, 65)
    cubic = blr.polynomial(3)
    versions = [("x", x, GRID, plot.WRONG), ("u", 2 * x - 1, 2 * GRID - 1, plot.POSTERIOR)]
    for ax, (name, inputs, grid, colour) in zip(others, versions, strict=True):
        Phi = blr.design_matrix(inputs, cubic)
        label = f"powers of {name}"
        first.plot(alphas, [_at_best_beta(Phi, t, a) for a in alphas], color=colour, label=label)
        best = blr.maximize_evidence(Phi, t)
        pred = blr.predictive(best.posterior, blr.design_matrix(grid, cubic), beta=best.beta)
        plot.band(GRID, pred, ax=ax, color=colour)
        plot.points(x, t, ax=ax, markersize=5)
        _data_space(ax)
        ax.set(title=label)
    limit = blr.maximize_evidence(np.zeros((len(t), 1)), t).log_evidence
    first.axhline(limit, color="grey", linestyle=":", label="all noise, α = ∞")
    first.set(xscale="log", xlabel=ALPHA, ylabel=EVIDENCE, title="with β at its best")
    first.set(xticks=[1e-4, 1e-2, 1, 1e2, 1e4])
    fig.legend(loc="outside upper center", ncols=3)
