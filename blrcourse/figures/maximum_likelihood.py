"""Figures for lecture 03."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import stats

from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, slider
from blrlib import plot
from blrlib.typing import Array

W = np.linspace(0, 1, 401)
CHANCE = "chance of heads, w"
GREY = "#AAAAAA"


def _relative_likelihood(w: Array | float, N_H: int, N: int) -> Array:
    """The likelihood divided by its maximum."""
    return np.asarray(stats.binom.pmf(N_H, N, w) / stats.binom.pmf(N_H, N, N_H / N if N else 0.5))


def _histogram(ax: Axes, values: Array, edges: Array) -> None:
    ax.stairs(np.histogram(values, edges)[0] / len(values), edges, fill=True, color=GREY)


@figure(
    caption="One formula, read in two directions. Over the possible data it sums to 1. Over w "
    "it is the likelihood, and its area need not be 1. The black dot is the same number in both.",
    alt="Left: bars for 0 to 3 heads when w is 0.7, with the bar for 3 heads marked at 0.343. "
    "Right: the curve w cubed rising from 0 to 1, with area one quarter, marked at w = 0.7.",
)
def two_readings(fig: Figure) -> None:
    left, right = fig.subplots(1, 2, sharey=True)
    counts = np.arange(4)
    left.bar(counts, stats.binom.pmf(counts, 3, 0.7), color=[GREY, GREY, GREY, plot.LIKELIHOOD])
    left.set(xticks=counts, xlabel="heads in three tosses", ylabel="probability", ylim=(0, 1.02))
    left.set_title("Fix w = 0.7: the bars sum to 1")
    right.plot(W, W**3, color=plot.LIKELIHOOD)
    right.fill_between(W, W**3, color=plot.LIKELIHOOD, alpha=0.2, linewidth=0)
    right.set(xlim=(0, 1), xlabel=CHANCE, title="Fix three heads: the area is 1/4")
    plot.points(3, 0.7**3, ax=left, markersize=9)
    plot.points(0.7, 0.7**3, ax=right, markersize=9)


@explorer(
    w=slider(CHANCE, np.linspace(0.1, 0.9, 17), start=0.5),
    N=slider("tosses, N", (10, 20, 30, 50, 100), start=10),
    caption="Seven tosses in every ten were heads. The likelihood is the height of the orange bar: "
    "it is greatest at w = 0.7, and its peak narrows as N grows.",
    alt="Left: the probability of each fraction of heads for the chosen w, with the observed 0.7 "
    "marked. Right: the likelihood, peaking at w = 0.7, with a dot at the chosen w.",
    size=(8, 3.6),
)
def climb(fig: Figure) -> Update:
    left, right = fig.subplots(1, 2, sharey=True)
    left.set(xlim=(-0.04, 1.04), ylim=(0, 0.4), title="What this coin would produce")
    left.set(xlabel="fraction of heads", ylabel="probability")
    left.axvline(0.7, color=plot.DATA, linestyle=":", linewidth=1.2, label="observed fraction")
    right.set(xlim=(-0.04, 1.04), xlabel=CHANCE, title="How well each coin explains it")
    right.plot([], [], "o", color=plot.DATA, label="chosen w")
    fig.legend(loc="outside upper center", ncols=2)

    def update(w: float, N: int) -> Numbers:
        N_H = 7 * N // 10
        counts = np.arange(N + 1)
        P = stats.binom.pmf(counts, N, w)
        width = 130 / N
        left.vlines(counts / N, 0, P, color=GREY, linewidth=width)
        left.vlines(N_H / N, 0, P[N_H], color=plot.LIKELIHOOD, linewidth=max(width, 2))
        right.plot(W, stats.binom.pmf(N_H, N, W), color=plot.LIKELIHOOD)
        plot.points(w, P[N_H], ax=right, markersize=9, clip_on=False)
        return {
            "data": f"{N_H} heads in {N}",
            "likelihood": f"{P[N_H]:.3g}",
            "likelihood / its maximum": f"{_relative_likelihood(w, N_H, N):.2g}",
        }

    return update


@figure(
    caption="The likelihood is the product of the heights of the stems, one for each bird (some "
    "coincide). A narrow curve is too low at the outer points, and a wide one is low everywhere.",
    alt="Three Gaussians over the same flipper lengths, with a stem from each bird up to the "
    "curve. The middle one, of the best width, has the highest log-likelihood.",
    size=(9, 3.6),
)
def three_widths(fig: Figure, t: Array) -> None:
    mu = t.mean()
    best = t.std()
    grid = np.linspace(mu - 4 * best, mu + 4 * best, 301)
    axes = fig.subplots(1, 3, sharey=True)
    for ax, sigma in zip(axes, (best / 2, best, 2 * best), strict=True):
        bell = stats.norm(mu, sigma)
        ax.plot(grid, bell.pdf(grid), color="#555555")
        ax.vlines(t, 0, bell.pdf(t), color=plot.LIKELIHOOD)
        plot.points(t, np.zeros_like(t), ax=ax, clip_on=False)
        ax.set_title(f"σ = {sigma:.1f} mm\nln L = {bell.logpdf(t).sum():.1f}".replace("-", "−"))
        ax.set_xlabel("flipper length (mm)")
    axes[0].set(ylabel="density (per mm)", ylim=(0, None))


@figure(
    caption="From three points, the maximum-likelihood variance is usually too small, and "
    "averages two thirds of the truth.",
    alt="A histogram of variance estimates, highest near zero with a long right tail. Its "
    "average, 0.67, lies to the left of the true variance, 1.",
)
def biased_variance(fig: Figure, estimates: Array) -> None:
    ax = fig.subplots()
    _histogram(ax, estimates, np.linspace(0, 4, 41))
    ax.axvline(float(estimates.mean()), color=plot.LIKELIHOOD, label="average estimate")
    ax.axvline(1, color=plot.TRUTH, linestyle="--", label="true variance")
    ax.set(xlim=(0, 4), xlabel="maximum-likelihood variance", ylabel="fraction of data sets")
    ax.legend()


@figure(
    caption="The coin stays the same while the estimate varies from one data set to the next. "
    "Ten times the tosses make the spread about three times smaller.",
    alt="The distribution of the fraction of heads for 3, 30 and 300 tosses of a coin with "
    "w = 0.7. It has four widely spaced values at first and ends in a narrow peak at 0.7.",
    size=(9, 3.5),
)
def sampling_distributions(fig: Figure, w: float) -> None:
    axes = fig.subplots(1, 3)
    for ax, N in zip(axes, (3, 30, 300), strict=True):
        counts = np.arange(N + 1)
        P = stats.binom.pmf(counts, N, w)
        ax.bar(counts / N, P, width=min(1 / N, 0.03), color=GREY, snap=False)
        ax.axvline(w, color=plot.TRUTH, linestyle="--", label=f"true w = {w:g}")
        ax.set(xlim=(-0.05, 1.05), xticks=(0, 0.5, 1), xlabel="fraction of heads", title=f"N = {N}")
    axes[0].set_ylabel("probability")
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center")


@figure(
    caption="Resampling the birds that we have gives nearly the same spread as the formula for "
    "the standard error, without using it.",
    alt="A bell-shaped histogram of bootstrap means of flipper length, closely followed by a "
    "Gaussian curve whose standard deviation is the standard error.",
)
def bootstrap(fig: Figure, t: Array, means: Array) -> None:
    ax = fig.subplots()
    N = len(t)
    bell = stats.norm(t.mean(), t.std() / np.sqrt(N))
    # Means of whole millimetres are multiples of 1/N; each bin holds equally many of those.
    edges = t.mean() + (5 * np.arange(-20, 21) + 0.5) / N
    ax.hist(means, edges.tolist(), density=True, color=GREY, label="means of resamples")
    grid = np.linspace(edges[0], edges[-1], 201)
    ax.plot(grid, bell.pdf(grid), color=plot.LIKELIHOOD, label="Gaussian from the formula")
    ax.set(xlabel="mean flipper length (mm)", ylabel="density (per mm)")
    fig.legend(loc="outside upper center", ncols=2)


@figure(
    caption="The same three heads move a vague prior a long way, and a firm one hardly at all.",
    alt="Three panels of prior and posterior densities. A flat prior becomes a curve rising to "
    "w = 1; a broad hump shifts right; a narrow peak at one half barely moves.",
    size=(9, 3.6),
)
def three_priors(fig: Figure, N_H: int, N: int) -> None:
    axes = fig.subplots(1, 3, sharey=True)
    for ax, a in zip(axes, (1, 2, 50), strict=True):
        ax.plot(W, stats.beta.pdf(W, a, a), "--", color=plot.PRIOR, label="prior")
        ax.plot(W, stats.beta.pdf(W, a + N_H, a + N - N_H), color=plot.POSTERIOR, label="posterior")
        ax.set(xlim=(0, 1), ylim=(0, 8.5), xticks=(0, 0.5, 1), xlabel=CHANCE, title=f"a = b = {a}")
    axes[0].set_ylabel("density")
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)


@explorer(
    N=slider("tosses, N", (0, 10, 20, 30, 50, 70, 100, 150, 200, 300, 500, 1000), start=10),
    a=log_slider("prior heads, a", 1, 100, start=50),
    b=log_slider("prior tails, b", 1, 100, start=50),
    caption="Seven tosses in every ten were heads. The posterior leaves the prior for the "
    "likelihood as N overtakes a + b.",
    alt="Prior, likelihood and posterior over w, each scaled to a peak of 1. The posterior lies "
    "between the other two, nearer to the prior when there are few tosses.",
)
def tug_of_war(fig: Figure) -> Update:
    ax = fig.subplots()
    ax.set(xlim=(0, 1), ylim=(0, 1.05), xlabel=CHANCE, ylabel="height / its maximum")
    ax.plot([], [], "--", color=plot.PRIOR, label="prior")
    ax.plot([], [], color=plot.LIKELIHOOD, linewidth=4, label="likelihood")
    ax.plot([], [], color=plot.POSTERIOR, label="posterior")
    fig.legend(loc="outside upper center", ncols=3)

    def update(N: int, a: float, b: float) -> Numbers:
        N_H = 7 * N // 10
        prior = stats.beta.pdf(W, a, b)
        post = stats.beta.pdf(W, a + N_H, b + N - N_H)
        ax.plot(W, _relative_likelihood(W, N_H, N), color=plot.LIKELIHOOD, linewidth=4)
        ax.plot(W, post / post.max(), color=plot.POSTERIOR)
        ax.plot(W, prior / prior.max(), "--", color=plot.PRIOR)
        return {
            "prior mean": f"{a / (a + b):.2f}",
            "maximum likelihood": f"{N_H / N:.2f}" if N else "no data",
            "posterior mean": f"{(a + N_H) / (a + b + N):.2f}",
        }

    return update


@figure(
    caption="Confidence counts how often intervals from repeated experiments catch one fixed w. "
    "Credibility measures belief about w after one experiment.",
    alt="Left: forty horizontal intervals, nearly all crossing a vertical line at the true w; "
    "the misses are marked by crosses. Right: one posterior with its central 95% shaded.",
    size=(9, 4.2),
)
def two_intervals(fig: Figure, w: float, low: Array, high: Array, N_H: int, N: int) -> None:
    left, right = fig.subplots(1, 2, sharex=True)
    rows = np.arange(1, len(low) + 1)
    missed = (w < low) | (high < w)
    left.hlines(rows[~missed], low[~missed], high[~missed], color=GREY)
    left.hlines(rows[missed], low[missed], high[missed], color=plot.WRONG)
    left.plot((low + high)[missed] / 2, rows[missed], "x", color=plot.WRONG, mew=2, label="missed")
    left.axvline(w, color=plot.TRUTH, linestyle="--", label="true w")
    left.set(xlim=(0.4, 1), xlabel=CHANCE, ylabel="experiment")
    left.set_title("Confidence: one w, many data sets")
    post = stats.beta(1 + N_H, 1 + N - N_H)
    start, end = post.interval(0.95)
    inside = np.linspace(start, end, 101)
    right.plot(W, post.pdf(W), color=plot.POSTERIOR, label=f"posterior, {N_H} heads in {N}")
    right.fill_between(
        inside, post.pdf(inside), color=plot.POSTERIOR, alpha=0.2, lw=0, label="95% of its area"
    )
    right.set(ylim=(0, None), xlabel=CHANCE, ylabel="density")
    right.set_title("Credibility: one data set, many w")
    fig.legend(loc="outside upper center", ncols=4)


@figure(
    caption="With 300 tosses a Gaussian follows the sampling distribution closely. With three, "
    "only four fractions are possible, and the Gaussian spills past 1. The panels differ in scale.",
    alt="Bars for the fraction of heads, with a Gaussian curve over them. Left, three tosses: four "
    "bars and a curve that runs beyond 1. Right, 300 tosses: the curve follows the bars' tops.",
    size=(8.4, 3.6),
)
def nearly_gaussian(fig: Figure, w: float) -> None:
    axes = fig.subplots(1, 2)
    for ax, N in zip(axes, (3, 300), strict=True):
        counts = np.arange(N + 1)
        SE = np.sqrt(w * (1 - w) / N)
        grid = np.linspace(w - 3.5 * SE, w + 3.5 * SE, 201)
        P = stats.binom.pmf(counts, N, w)
        ax.bar(counts / N, P, width=min(0.75 / N, 0.08), color=GREY, snap=False, label="binomial")
        # Neighbouring fractions are 1/N apart, so a bar's probability is the density over N.
        ax.plot(grid, stats.norm.pdf(grid, w, SE) / N, color=plot.LIKELIHOOD, label="Gaussian")
        ax.set(xlim=(grid[0], grid[-1]), xlabel="fraction of heads", title=f"N = {N}")
    axes[0].set_ylabel("probability")
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)


@figure(
    caption="The ends of the exact interval are the two coins for which the observed count is "
    "only just plausible: it and the counts beyond it have probability 2.5%.",
    alt="Two bar charts of the number of heads in ten tosses. For w = 0.35 the bars for seven or "
    "more are marked, and for w = 0.93 those for seven or fewer. Each marked tail holds 2.5%.",
    size=(8.4, 3.6),
)
def exact_interval(fig: Figure, N_H: int, N: int) -> None:
    axes = fig.subplots(1, 2, sharey=True)
    counts = np.arange(N + 1)
    low, high = stats.binomtest(N_H, N).proportion_ci(0.95)
    ends = [("Lower", low, counts >= N_H, "more"), ("Upper", high, counts <= N_H, "fewer")]
    for ax, (name, w, in_tail, side) in zip(axes, ends, strict=True):
        P = stats.binom.pmf(counts, N, w)
        tail = counts[in_tail]
        label = f"{N_H} or {side}: {P[in_tail].sum():.1%}"
        ax.axvspan(tail[0] - 0.5, tail[-1] + 0.5, color=plot.LIKELIHOOD, alpha=0.12, linewidth=0)
        ax.bar(counts[~in_tail], P[~in_tail], color=GREY)
        ax.bar(tail, P[in_tail], color=plot.LIKELIHOOD, label=label)
        ax.set(xlim=(-0.5, N + 0.5), xticks=counts, xlabel=f"heads in {N} tosses")
        ax.set_title(f"{name} end: w = {w:.2f}")
        ax.legend(loc="upper left")
    axes[0].set_ylabel("probability")
