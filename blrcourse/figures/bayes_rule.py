"""Figures for lecture 02."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, menu, slider
from blrlib import plot
from blrlib.typing import Array

GREY = "#BBBBBB"
W_LABEL = "chance of heads, w"
W = (np.arange(400) + 0.5) / 400
PRIOR_SHAPES = {
    "favours tails": np.exp(-0.5 * ((W - 0.25) / 0.12) ** 2),
    "flat": np.ones_like(W),
    "probably fair": np.exp(-0.5 * ((W - 0.5) / 0.05) ** 2),
    "never above 0.5": np.where(W < 0.5, 1.0, 0.0),
}


@figure(
    caption="The well so outnumber the ill that their rare false alarms (triangles) outnumber "
    "the true alarms (squares).",
    alt="A block of 2,000 markers, one for each person. At the left are 18 ill people who test "
    "positive, 2 ill who test negative and 99 well who test positive. The rest are grey.",
    size=(8.4, 3.6),
)
def people(fig: Figure, counts: Array) -> None:
    ax = fig.subplots()
    groups = [
        (counts[1, 1], "ill, positive", "s", plot.POSTERIOR),
        (counts[1, 0], "ill, negative", "x", plot.POSTERIOR),
        (counts[0, 1], "well, positive", "^", plot.WRONG),
        (counts[0, 0], "well, negative", ".", GREY),
    ]
    first = 0
    for count, name, marker, colour in groups:
        column, row = np.divmod(np.arange(first, first + count), 25)
        ax.plot(column, -row, marker, color=colour, markersize=4.5, label=f"{count:,} {name}")
        first += count
    ax.set_axis_off()
    ax.margins(0.01, 0.03)
    fig.legend(loc="outside upper center", ncols=4, markerscale=1.8, handletextpad=0.1)


@figure(
    caption="Multiply along a path to get a joint probability. Add the paths that end in the "
    "same result to get the probability of that result.",
    alt="A tree that splits into ill (0.01) and well (0.99), and each of these into positive and "
    "negative. The two paths to a positive result have probabilities 0.009 and 0.0495.",
    size=(7.6, 3.8),
)
def tree(fig: Figure, joint: Array) -> None:
    ax = fig.subplots()
    ax.set(xlim=(-0.3, 3.6), ylim=(-0.4, 3.9))
    ax.set_axis_off()
    white = {"facecolor": "white", "edgecolor": "none", "pad": 2}

    def branch(x: float, start: float, end: float, chance: float, name: str, colour: str) -> None:
        ax.plot([x + 0.22, x + 0.85], [start, end], color=colour, linewidth=2)
        ax.text(x + 0.535, (start + end) / 2, f"{chance:.2f}", ha="center", va="center", bbox=white)
        ax.text(x + 0.9, end, name, va="center", fontsize=12)

    ax.text(0.17, 1.5, "a person", ha="right", va="center", fontsize=12)
    for x, state, height in [(1, "ill", 2.5), (0, "well", 0.5)]:
        P_x = joint[x].sum()
        branch(0, 1.5, height, P_x, state, plot.PRIOR)
        for y, result in enumerate(["negative", "positive"]):
            end = height + y - 0.5
            P_xy = joint[x, y]
            branch(0.95, height, end, P_xy / P_x, result, plot.LIKELIHOOD)
            product = f"{P_x:.2f} \N{MULTIPLICATION SIGN} {P_xy / P_x:.2f} = {P_xy:.4f}"
            ax.text(3, end, product, ha="center", va="center", weight="bold" if y else "normal")
    for across, heading in [(0.535, "P(x)"), (1.485, "P(y | x)"), (3, "P(x, y)")]:
        ax.text(across, 3.6, heading, ha="center", fontsize=13)


@explorer(
    prevalence=slider(
        "prevalence, P(ill)", [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5], start=0.01
    ),
    sensitivity=slider("P(+ | ill)", [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1], start=0.9),
    false_alarm=slider(
        "P(+ | well)", [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5], start=0.05
    ),
    caption="The same result from the same test means little where the condition is rare, and a "
    "great deal where it is common.",
    alt="The probability of being ill against prevalence on a logarithmic axis: before the test, "
    "after a positive result and after a negative one. Dots mark the chosen prevalence.",
)
def screening(fig: Figure) -> Update:
    ax = fig.subplots()
    rates = np.geomspace(0.0008, 0.6, 36)
    ax.set(xscale="log", xlim=(rates[0], rates[-1]), ylim=(-0.03, 1.03))
    ax.set(xlabel="prevalence (logarithmic scale)", ylabel="probability of being ill")
    ax.set_xticks([0.001, 0.01, 0.1, 0.5], ["0.1%", "1%", "10%", "50%"])
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.plot(rates, rates, color=plot.PRIOR, label="prior")
    ax.plot([], [], color=plot.POSTERIOR, label="after a positive")
    ax.plot([], [], "--", color=plot.POSTERIOR, label="after a negative")
    fig.legend(loc="outside upper center", ncols=3)

    def ill(rate: float, likelihood: Array) -> float:
        return float(blr.bayes_rule([1 - rate, rate], likelihood)[1])

    def update(prevalence: float, sensitivity: float, false_alarm: float) -> Numbers:
        positive = np.array([false_alarm, sensitivity])
        for likelihood, dashes in [(positive, "-"), (1 - positive, "--")]:
            ax.plot(rates, [ill(r, likelihood) for r in rates], dashes, color=plot.POSTERIOR)
        after = ill(prevalence, positive)
        ax.plot([prevalence] * 2, [prevalence, after], ":", color=plot.DATA, linewidth=1)
        plot.points([prevalence], [prevalence], ax=ax, color=plot.PRIOR, markersize=9)
        plot.points([prevalence], [after], ax=ax, color=plot.POSTERIOR, markersize=9)
        return {
            "P(+)": f"{blr.evidence([1 - prevalence, prevalence], positive):.2%}",
            "P(ill | +)": f"{after:.1%}",
            "P(ill | negative)": f"{ill(prevalence, 1 - positive):.2%}",
        }

    return update


@figure(
    caption="Points in the shaded quadrants, where the two deviations have the same sign, raise "
    "the covariance, and the others lower it. On the right they cancel, although X fixes Y.",
    alt="Three scatter plots divided at their means. Penguin mass rises with flipper length, "
    "correlation 0.87. Bill depth falls with it, correlation -0.58. A parabola has correlation 0.",
    size=(9, 3.3),
)
def covariances(fig: Figure) -> None:
    birds = blr.datasets.penguins()
    even = np.linspace(-1, 1, 41)
    flipper = birds["flipper_length"]
    panels = [
        (flipper, birds["body_mass"] / 1000, "flipper length (mm)", "body mass (kg)"),
        (flipper, birds["bill_depth"], "flipper length (mm)", "bill depth (mm)"),
        (even, even**2, "X", "Y = X²"),
    ]
    for ax, (x, y, xlabel, ylabel) in zip(fig.subplots(1, 3), panels, strict=True):
        plot.points(x, y, ax=ax, markersize=4, markeredgewidth=0.3)
        xlim = ax.get_xlim()
        ylim = ax.get_ylim()
        for across, up in zip(xlim, ylim, strict=True):
            ax.fill_between([x.mean(), across], y.mean(), up, color=GREY, alpha=0.4, linewidth=0)
        correlation = round(np.corrcoef(x, y)[0, 1], 2) + 0.0  # Adding 0 turns -0 into 0.
        ax.set(xlim=xlim, ylim=ylim, xlabel=xlabel, ylabel=ylabel)
        ax.set_title(f"correlation {correlation:.2f}".replace("-", "\N{MINUS SIGN}"))
        ax.grid(False)


@figure(
    caption="To condition on x, cut a slice through the joint density and divide it by its own "
    "area, which is p(x).",
    alt="Left, the density x + y on the unit square, cut by a line at x = 0.1. Right, that slice "
    "rises from 0.1 to 1.1 and has area 0.6; divided by 0.6 it is a steeper line with area 1.",
    size=(8.6, 3.6),
)
def density_slice(fig: Figure) -> None:
    left, right = fig.subplots(1, 2)
    y = np.linspace(0, 1, 51)
    x = 0.1
    shades = left.contourf(y, y, y + y[:, None], levels=np.linspace(0, 2.0001, 11), cmap="Greys")
    fig.colorbar(shades, ax=left, ticks=[0, 1, 2])
    left.axvline(x, color=plot.WRONG, linestyle="--", linewidth=2)
    left.set(xlabel="x", ylabel="y", title="joint density p(x, y) = x + y")
    left.grid(False)
    right.plot(y, (x + y) / (x + 0.5), color=plot.POSTERIOR, label="p(y | x = 0.1), area 1")
    right.plot(y, x + y, "--", color=plot.WRONG, label="p(0.1, y), area 0.6")
    right.fill_between(y, x + y, color=plot.WRONG, alpha=0.15, linewidth=0)
    right.set(xlim=(0, 1), ylim=(0, 2.2), xlabel="y", ylabel="density")
    right.set_title("the slice at x = 0.1")
    right.legend(loc="upper left")


@figure(
    caption="Under a flat prior the posterior has the shape of the likelihood. Only the scale "
    "differs: the posterior's bars sum to 1.",
    alt="Three panels over the chance of heads: a flat prior, a likelihood that peaks at 0.7 "
    "with height 0.0022, and a posterior of the same shape with height 0.029.",
    size=(9, 3.2),
)
def coin_update(fig: Figure, w: Array, prior: Array, likelihood: Array, posterior: Array) -> None:
    left, middle, right = axes = fig.subplots(1, 3)
    left.vlines(w, 0, prior, color=plot.PRIOR, linewidth=0.8, snap=False)
    left.set(title="prior", ylabel="P(w)", ylim=(0, 1.1 * posterior.max()))
    middle.plot(w, likelihood, color=plot.LIKELIHOOD)
    middle.set(title="likelihood", ylabel="P(D | w)", ylim=(0, 1.1 * likelihood.max()))
    right.vlines(w, 0, posterior, color=plot.POSTERIOR, linewidth=0.8, snap=False)
    right.set(title="posterior", ylabel="P(w | D)", ylim=left.get_ylim())
    for ax in axes:
        ax.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel=W_LABEL)


@figure(
    caption="Each posterior is the next prior. A head moves belief to the right, and a tail to "
    "the left.",
    alt="Three panels, each with a prior and a posterior. A head turns a flat line into a rising "
    "one, another head curves it upwards, and a tail turns it into an arch that leans right.",
    size=(9, 3.3),
)
def toss_by_toss(fig: Figure, w: Array, beliefs: list[Array], tosses: Array) -> None:
    axes = fig.subplots(1, 3, sharey=True)
    for n, ax in enumerate(axes):
        ax.plot(w, beliefs[n], "--", color=plot.PRIOR, label="before the toss")
        ax.plot(w, beliefs[n + 1], color=plot.POSTERIOR, label="after it")
        ax.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel=W_LABEL)
        ax.set_title(f"toss {n + 1}: {'heads' if tosses[n] else 'tails'}")
    axes[0].set(ylabel="probability", ylim=(0, None))
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)


@explorer(
    N=slider("tosses, N", [*range(11), 15, 20, 30, 50, 70, 100, 150, 200, 300, 500], start=10),
    prior=menu("prior", *PRIOR_SHAPES),
    truth=slider("true w", np.linspace(0.1, 0.9, 9), start=0.7),
    caption="With enough tosses, different priors lead to much the same posterior, unless one "
    "of them rules out the truth. Each curve is scaled to a peak of 1.",
    alt="Prior, likelihood and posterior over the chance of heads, with a vertical line at its "
    "true value. The likelihood and the posterior narrow as tosses are added.",
)
def coin(fig: Figure) -> Update:
    ax = fig.subplots()
    ax.set(xlim=(0, 1), ylim=(0, 1.05), xlabel=W_LABEL, ylabel="height relative to the peak")
    ax.plot([], [], color=plot.PRIOR, label="prior")
    ax.plot([], [], "--", color=plot.LIKELIHOOD, label="likelihood")
    ax.plot([], [], color=plot.POSTERIOR, label="posterior")
    ax.plot([], [], ":", color=plot.TRUTH, label="true w")
    fig.legend(loc="outside upper center", ncols=4)
    draws = np.random.default_rng(102).random(500)  # At w = 0.7, starts with the lecture's ten.

    def update(N: int, prior: str, truth: float) -> Numbers:
        N_H = int((draws[:N] < truth).sum())
        shape = PRIOR_SHAPES[prior]
        likelihood = W**N_H * (1 - W) ** (N - N_H)
        posterior = blr.bayes_rule(shape / shape.sum(), likelihood)
        ax.plot(W, shape / shape.max(), color=plot.PRIOR)
        ax.plot(W, posterior / posterior.max(), color=plot.POSTERIOR, linewidth=3)
        ax.plot(W, likelihood / likelihood.max(), "--", color=plot.LIKELIHOOD)
        ax.axvline(truth, linestyle=":", color=plot.TRUTH)
        return {
            "heads": f"{N_H} of {N}",
            "posterior mean": f"{W @ posterior:.2f}",
            "P(w > 0.5 | D)": f"{blr.probability(W > 0.5, posterior):.3f}",
        }

    return update
