"""Figures for lecture 08."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, slider
from blrlib import plot
from blrlib.typing import Array

DISTANCE = "distance (Mpc)"
VELOCITY = "velocity (km/s)"
NOISE = "noise standard deviation, σ (km/s)"
STYLES = {
    "plug-in": (plot.WRONG, "s--"),
    "fit": (plot.POSTERIOR, "o-"),
}


def _lines(x: Array | float) -> Array:
    return blr.design_matrix(x, blr.polynomial(1))


def _sigma_density(sigma: Array, belief: blr.NormalInverseGamma) -> Array:
    return 2 * sigma * stats.invgamma.pdf(sigma**2, belief.a, scale=belief.b)


@figure(
    caption="Six points often understate the noise. A survey that does so loses far more "
    "coverage than one that overstates it can gain.",
    alt="Coverage against estimated noise, one dot for each simulated survey. Left of the true "
    "230 km/s the dots fall steeply, to below 40%. Right of it they level off under 100%.",
)
def lucky_surveys(fig: Figure, estimates: Array, coverage: Array, sigma: float) -> None:
    ax = fig.subplots()
    ax.plot(estimates, 100 * coverage, ".", color=plot.WRONG, alpha=0.3, markeredgewidth=0)
    ax.axvline(sigma, color=plot.TRUTH, linestyle="--", label="true noise")
    ax.axhline(95, color="0.4", linewidth=1, label="promised coverage")
    ax.set(xlim=(0, 550), ylim=(0, 102), yticks=[0, 25, 50, 75, 95])
    ax.set(xlabel="the survey's estimate of the noise (km/s)", ylabel="new nebulae inside (%)")
    ax.legend(loc="lower right")


@figure(
    caption="Three gamma priors with the same mean precision. The shape a sets how firmly the "
    "guess is held; a small one leaves a long tail of large noise.",
    alt="Left: gamma densities of the precision for a of 1, 3 and 12, narrowing about one value. "
    "Right: the same beliefs as densities of the noise, narrowing about 200 km/s and skewed "
    "to the right.",
    size=(9, 3.6),
)
def gamma_priors(fig: Figure, guess: float) -> None:
    left, right = fig.subplots(1, 2)
    beta = np.linspace(0, 80, 201)
    sigma = np.linspace(1, 600, 300)
    for a, dashes in (1, "-"), (3, "--"), (12, ":"):
        belief = blr.NormalInverseGamma([0], [[1]], a=a, b=a * guess**2)
        density = stats.gamma.pdf(beta, a, scale=1e6 / belief.b)
        left.plot(beta, density, dashes, color=plot.PRIOR, label=f"a = {a}")
        right.plot(sigma, _sigma_density(sigma, belief), dashes, color=plot.PRIOR)
    left.set(xlabel="precision, β (millionths of (km/s)⁻²)", xlim=(0, 80), ylim=(0, None))
    right.set(xlabel=NOISE, xlim=(0, 600), ylim=(0, None))
    left.set(ylabel="density (per millionth)")
    right.set(ylabel="density (per km/s)")
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="The slope and the noise are not independent: the larger the noise, the wider the "
    "range of slopes. The data narrow both.",
    alt="Draws of slope against noise. The prior's form a wide funnel that opens upwards. After "
    "four nebulae the funnel is narrower, and after 24 it is a small cloud near a slope of 450 "
    "and a noise of 220.",
    size=(9, 3.6),
)
def funnels(fig: Figure, prior: blr.NormalInverseGamma, Phi: Array, t: Array) -> None:
    axes = fig.subplots(1, 3, sharex=True, sharey=True)
    beliefs = {
        "prior": prior,
        "4 nebulae": prior.update(Phi[::6], t[::6]),
        f"{len(t)} nebulae": prior.update(Phi, t),
    }
    for ax, (title, belief) in zip(axes, beliefs.items(), strict=True):
        w, beta = belief.sample(2000, 0)
        colour = plot.PRIOR if belief is prior else plot.POSTERIOR
        ax.plot(w[:, 1], beta**-0.5, ".", color=colour, alpha=0.25, ms=4, markeredgewidth=0)
        ax.set(title=title, xlabel="slope (km/s per Mpc)", xlim=(-3000, 3000), ylim=(0, 700))
    axes[0].set(ylabel="noise, σ (km/s)")


@figure(
    caption="A Student-t is an average of Gaussians of different widths. Its tails are heavier "
    "than a Gaussian's, and with few degrees of freedom its 95% interval is far wider.",
    alt="Left: thin bell curves of many widths, and their average, which has heavier tails than "
    "the dashed Gaussian. Right: the multiplier of a 95% interval falls from 4.3 at two degrees "
    "of freedom towards 1.96.",
    size=(9, 3.6),
)
def student(fig: Figure) -> None:
    left, right = fig.subplots(1, 2)
    z = np.linspace(-5, 5, 201)
    dof = np.arange(2, 31)
    beta = stats.gamma.ppf((np.arange(9) + 0.5) / 9, 1.5, scale=1 / 1.5)
    bells = stats.norm.pdf(z[:, None], scale=beta**-0.5)
    left.plot(z, bells, color="0.75", linewidth=1)[0].set_label("Gaussians of plausible widths")
    left.plot(z, stats.t.pdf(z, 3), color=plot.POSTERIOR, linewidth=2.5, label="Student-t")
    left.plot(z, stats.norm.pdf(z), "--", color=plot.WRONG, label="one Gaussian")
    left.set(title="ν = 3", xlabel="distance from the centre, in scales", ylabel="density")
    left.set(xlim=(-5, 5), ylim=(0, None))
    right.plot(dof, stats.t.ppf(0.975, dof), "o-", color=plot.POSTERIOR, markersize=4)
    right.axhline(1.96, color=plot.WRONG, linestyle="--")
    right.set(title="half-width of the 95% interval", xlabel="degrees of freedom, ν")
    right.set(ylabel="scales", ylim=(0, 4.6), yticks=[0, 1, 1.96, 3, 4])
    right.yaxis.set_major_formatter("{x:g}")
    fig.legend(loc="outside upper center", ncols=3)


@explorer(
    N=slider("nebulae, N", range(25), start=3),
    a=slider("prior shape, a₀", [0.5, 1, 2, 5, 10, 20, 50], start=1),
    guess=slider("guess at σ, √(b₀/a₀)", [50, 100, 200, 300, 400], start=200),
    caption="The band's width now answers to the scatter of the points. It is wider than the "
    "plug-in band for as long as the noise is in doubt.",
    alt="Left: prior and posterior densities of the noise. Right: N of Hubble's nebulae in a "
    "Student-t band, with the narrower plug-in band dashed inside it.",
    size=(8.4, 3.8),
)
def learning_the_noise(fig: Figure) -> Update:
    left, right = fig.subplots(1, 2, width_ratios=[2, 3])
    nebulae = blr.datasets.hubble()
    order = np.random.default_rng(3).permutation(24)
    x = nebulae["distance"][order]
    t = nebulae["velocity"][order]
    sigma = np.linspace(2, 600, 300)
    grid = np.linspace(0, 2.5, 26)
    Phi = _lines(x)
    Phi_grid = _lines(grid)
    left.set(xlim=(0, 600), ylim=(0, 1.05), yticks=[0, 1])
    left.set(xlabel="noise, σ (km/s)", ylabel="density, relative to its peak")
    right.set(xlim=(0, 2.5), ylim=(-1200, 2400), xlabel=DISTANCE, ylabel=VELOCITY)
    left.plot([], [], color=plot.PRIOR, label="prior")
    left.plot([], [], color=plot.POSTERIOR, label="posterior")
    right.fill_between([], [], color=plot.POSTERIOR, alpha=0.2, linewidth=0, label="95% Student-t")
    right.plot([], [], "--", color=plot.WRONG, label="95% plug-in")
    fig.legend(loc="outside upper center", ncols=4)

    def update(N: int, a: float, guess: float) -> Numbers:
        prior = blr.NormalInverseGamma([0, 0], np.diag([1, 25]), a=a, b=a * guess**2)
        post = prior.update(Phi[:N], t[:N])
        for belief, colour in (prior, plot.PRIOR), (post, plot.POSTERIOR):
            density = _sigma_density(sigma, belief)
            left.plot(sigma, density / density.max(), color=colour)
        pred = post.predict(Phi_grid)
        noise = post.b / post.a
        plot.band(grid, pred, ax=right)
        known = blr.predictive(blr.Gaussian(post.mean, noise * post.V), Phi_grid, beta=1 / noise)
        right.plot(grid, np.transpose(known.interval()), "--", color=plot.WRONG, linewidth=1.5)
        plot.points(x[:N], t[:N], ax=right, markersize=6)
        return {
            "degrees of freedom": f"{pred.dof:g}",
            "typical noise": f"{np.sqrt(noise):.0f} km/s",
            "95% at 1 Mpc": f"± {pred.interval()[1][10] - pred.mean[10]:.0f} km/s",
        }

    return update


@figure(
    caption="Hubble's data put g anywhere from about 2 to 150. Each g keeps a different "
    "share of the least-squares slope, and the posterior averages them.",
    alt="Left: prior and posterior densities of g on a logarithmic axis; the posterior is broad "
    "and peaks near 11. Right: the slope given g rises from zero towards the least-squares "
    "value of 454, passing the average of 409 near g = 9.",
    size=(9, 3.6),
)
def over_g(fig: Figure, g: Array, p: Array, slopes: Array) -> None:
    left, right = fig.subplots(1, 2, sharex=True)
    left.plot(g, g / (1 + g) ** 2, color=plot.PRIOR, label="prior")
    left.plot(g, p / np.log(g[1] / g[0]), color=plot.POSTERIOR, label="posterior")
    left.set(xscale="log", xlim=(0.01, 10_000), ylim=(0, None), xlabel="g")
    left.set(ylabel="density of ln g")
    left.legend(loc="upper right")
    right.plot(g, slopes, color=plot.DATA, label="given g")
    right.axhline(slopes[-1], color=plot.LIKELIHOOD, linestyle=":", label="least squares")
    right.axhline(p @ slopes, color=plot.POSTERIOR, linestyle="--", label="average over g")
    right.set(xlabel="g", ylabel="slope (km/s per Mpc)", ylim=(0, 500))
    right.legend(loc="lower right")


@figure(
    caption="On small samples plugging in covers too little. Integrating over the noise keeps "
    "the promise, with wider intervals. With 48 points the choice hardly matters.",
    alt="Left: coverage against the number of nebulae. Plug-in rises from 80% towards 95%, while "
    "fit stays at 95%. Right: the median half-widths, of which fit's is the larger, converge "
    "near 460 km/s.",
    size=(9, 3.6),
)
def contest(fig: Figure, sizes: Sequence[int], scores: Mapping[str, Array]) -> None:
    left, right = fig.subplots(1, 2, sharex=True)
    left.axhline(95, color="0.8", linewidth=1)
    for name, score in scores.items():
        colour, marks = STYLES[name]
        left.plot(sizes, 100 * score[:, 0], marks, color=colour, label=name)
        right.plot(sizes, score[:, 1], marks, color=colour)
    left.set(ylabel="new nebulae inside (%)", ylim=(78, 100), yticks=[80, 85, 90, 95, 100])
    right.set(ylabel="median half-width (km/s)", ylim=(0, None))
    for ax in left, right:
        ax.set(xscale="log", xlabel="nebulae in the survey, N")
        ax.set_xticks(sizes, [str(N) for N in sizes])
        ax.minorticks_off()
    fig.legend(loc="outside upper center", ncols=2)


@figure(
    caption="The tied prior takes a steep line as a sign of large noise. The untied prior "
    "believes the points.",
    alt="Two panels of the same four points, which lie almost exactly on a line. Under the tied "
    "prior the 95% band is about six units tall. Under the untied prior it hugs the line.",
    size=(9, 3.6),
)
def tied_and_untied(
    fig: Figure, x: Array, t: Array, grid: Array, bands: Mapping[str, Sequence[Sequence[float]]]
) -> None:
    """Each band is the two ends of an interval, for each input in `grid`."""
    axes = fig.subplots(1, 2, sharey=True)
    for ax, colour, name in zip(axes, [plot.WRONG, plot.POSTERIOR], bands, strict=True):
        low, high = np.transpose(bands[name])
        ax.fill_between(grid, low, high, color=colour, alpha=0.3, linewidth=0)
        plot.points(x, t, ax=ax, markersize=6)
        ax.set(title=f"95% band, {name}", xlabel="input, x", xticks=x)
    axes[0].set(ylabel="reading, t")


@figure(
    caption="The flat prior's intervals scatter about the true weight. The shrinking prior's are "
    "shorter, but sit too low, and most of them miss.",
    alt="Two panels of forty vertical intervals, with the true weight as a horizontal line. "
    "Nearly all of the flat prior's cross the line. Most of the shrinking prior's end below it.",
    size=(9, 3.6),
)
def first_weights(fig: Figure, intervals: Mapping[str, tuple[Array, Array]], truth: float) -> None:
    axes = fig.subplots(1, 2, sharey=True)
    runs = np.arange(1, 41)
    for ax, name in zip(axes, intervals, strict=True):
        low, high = np.array(intervals[name])[:, : len(runs)]
        holds = (low < truth) & (truth < high)
        ax.vlines(runs[holds], low[holds], high[holds], plot.POSTERIOR, label="holds it")
        ax.vlines(runs[~holds], low[~holds], high[~holds], plot.WRONG, ":", label="misses it")
        ax.axhline(truth, color=plot.TRUTH, linestyle="--", label="true weight")
        ax.set(title=name, xlabel="simulated data set")
    axes[0].set(ylabel="95% interval of the first weight")
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
