"""Figures for lecture 05."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, slider
from blrlib import plot
from blrlib.typing import Array, Basis

LINE = blr.polynomial(1)
W_TRUE = np.array([-0.4, 0.8])
ENDS = np.array([-1.0, 1.0])
PHI_ENDS = blr.design_matrix(ENDS, LINE)
UNIT = np.linspace(0, 1, 201)


def toy_line() -> tuple[Array, Array]:
    """(x, t): the two opening points, then 18 simulated from t = −0.4 + 0.8x with β = 25."""
    rng = np.random.default_rng(3)
    x = rng.uniform(-1, 1, 18)
    t = blr.design_matrix(x, LINE) @ W_TRUE + rng.normal(0, 0.2, 18)
    return np.concatenate([[0.2, 0.6], x]), np.concatenate([[-0.3, 0.2], t])


def _weight_axes(ax: Axes, title: str = "weight space") -> None:
    ax.set(xlim=(-2, 2), ylim=(-2, 2), xlabel="intercept $w_0$", ylabel="slope $w_1$")
    ax.set(aspect="equal", title=title, xticks=range(-2, 3), yticks=range(-2, 3))


def _two_spaces(fig: Figure) -> tuple[Axes, Axes]:
    weights, data = fig.subplots(1, 2, width_ratios=(1, 1.2))
    _weight_axes(weights)
    data.set(xlim=(-1, 1), ylim=(-2, 2), xlabel="input $x$", ylabel="target $t$")
    data.set(title="data space", xticks=np.linspace(-1, 1, 5), yticks=range(-2, 3))
    return weights, data


def _draw_family(weights: Axes, data: Axes, belief: blr.Gaussian, colour: str, n: int) -> None:
    """The 95% ellipse and `n` draws, each as a dot on the left and a line on the right."""
    draws = belief.sample(n, 35)
    plot.ellipse(belief, ax=weights, color=colour)
    weights.plot(*draws.T, ".", color=colour, markersize=5, alpha=0.7)
    plot.curves(ENDS, PHI_ENDS, draws, ax=data, color=colour, alpha=0.45)


@figure(
    caption="A point in weight space is a whole line in data space. A fits exactly, but B and C "
    "miss by no more than the noise could explain.",
    alt="Left: three points, A, B and C, in the plane of intercept and slope. Right: their three "
    "lines, from steep to nearly flat, passing close to two data points with error bars.",
)
def two_spaces(fig: Figure, x: Array, t: Array, beta: float) -> None:
    weights, data = _two_spaces(fig)
    lines = [("A", (-0.55, 1.25), "-"), ("B", (-0.3, 0.6), "--"), ("C", (-0.05, -0.05), ":")]
    for name, w, dashes in lines:
        weights.plot(*w, "o", color="0.4")
        weights.annotate(name, w, xytext=(7, 2), textcoords="offset points")
        y = PHI_ENDS @ w
        data.plot(ENDS, y, dashes, color="0.4")
        data.annotate(name, (-1, y[0]), xytext=(6, 9), textcoords="offset points")
    bars = "data ± 2 noise standard deviations"
    data.errorbar(x, t, 2 * beta**-0.5, fmt="o", color=plot.DATA, capsize=4, label=bars)
    data.legend(loc="upper left")


@figure(
    caption="Every Gaussian is a round cloud that has been stretched, tilted and moved. Each "
    "ellipse encloses 95% of the probability.",
    alt="Three clouds of 400 points inside ellipses: round at the origin, then stretched along a "
    "rising diagonal, then the same shape moved right and down.",
    size=(9, 3.4),
)
def stretched_cloud(fig: Figure, z: Array, L: Array, m: Array) -> None:
    stages = [
        (r"$\mathbf{z}$", np.eye(2), np.zeros(2)),
        (r"$\mathbf{Lz}$", L, np.zeros(2)),
        (r"$\mathbf{w} = \mathbf{m} + \mathbf{Lz}$", L, m),
    ]
    for ax, (title, A, b) in zip(fig.subplots(1, 3), stages, strict=True):
        ax.axhline(0, color="0.85", linewidth=1)
        ax.axvline(0, color="0.85", linewidth=1)
        ax.plot(*(b + z[:400] @ A.T).T, ".", color="0.45", markersize=3, alpha=0.6)
        plot.ellipse(blr.Gaussian(b, A @ A.T), ax=ax, color=plot.DATA)
        ax.set(xlim=(-7, 7), ylim=(-7, 7), aspect="equal", title=title)
        ax.set(xlabel="entry 0", ylabel="entry 1", xticks=(-5, 0, 5), yticks=(-5, 0, 5))


@figure(
    caption="Thirty draws from the prior, as dots and as lines. It favours no direction, but it "
    "does expect intercepts and slopes of modest size. The circle holds 95% of its probability.",
    alt="Left: thirty green dots in and around a circle centred on the origin. Right: the thirty "
    "matching lines, rising and falling at many angles.",
)
def prior_lines(fig: Figure, prior: blr.Gaussian) -> None:
    _draw_family(*_two_spaces(fig), prior, plot.PRIOR, 30)


@figure(
    caption="The basis sets the shapes that the prior can draw, and α sets their size: ten "
    "times the precision makes the same curves about a third as tall.",
    alt="Three panels of eight wavy green curves, built from a constant and nine Gaussian bumps. "
    "They flatten towards zero as α goes from 0.2 to 2 to 20.",
    size=(9, 3.3),
)
def prior_curves(fig: Figure) -> None:
    Phi = blr.design_matrix(UNIT, blr.gaussian_bumps(np.linspace(0, 1, 9), width=0.1))
    axes = fig.subplots(1, 3, sharey=True)
    for ax, alpha in zip(axes, (0.2, 2, 20), strict=True):
        draws = blr.Gaussian.isotropic(Phi.shape[1], alpha=alpha).sample(8, 1)
        plot.curves(UNIT, Phi, draws, ax=ax, color=plot.PRIOR, alpha=0.7, linewidth=1.3)
        ax.set(xlim=(0, 1), xticks=(0, 0.5, 1), xlabel="input $x$", title=f"α = {alpha}")
    axes[0].set_ylabel(r"$y(x, \mathbf{w})$")


@figure(
    caption="The likelihood is a long streak of lines that pass near both points. The prior "
    "trims its far end, and what is left looks like another Gaussian.",
    alt="Three shaded maps of weight space: a round green prior, a long thin orange likelihood "
    "running from upper left to lower right, and a shorter blue ellipse nearer the origin.",
    size=(9, 3.4),
)
def grid_product(fig: Figure, W: Array, prior: Array, likelihood: Array, product: Array) -> None:
    panels = [
        ("prior", prior, plot.PRIOR),
        ("× likelihood", likelihood, plot.LIKELIHOOD),
        ("∝ posterior", product, plot.POSTERIOR),
    ]
    levels = np.linspace(0.05, 1.001, 7)
    for ax, (title, height, colour) in zip(fig.subplots(1, 3), panels, strict=True):
        shades = [(colour, opacity) for opacity in np.linspace(0.2, 1, len(levels) - 1)]
        ax.contourf(W[..., 0], W[..., 1], height / height.max(), levels, colors=shades)
        _weight_axes(ax, title)


@explorer(
    N=slider("points seen, N", range(21), start=2),
    alpha=log_slider("prior precision α", 0.1, 1000, start=2, named=[1, 10]),
    beta=log_slider("noise precision β", 0.1, 1000, start=25, named=[10, 100]),
    caption="Data squeeze the posterior from the prior towards the true line. Raising α pulls it "
    "to the origin; raising β makes each point count for more. Ellipses hold 95%.",
    alt="Left: a green prior circle, a blue posterior ellipse with twelve draws, and a cross at "
    "the true weights. Right: the twelve lines, the dashed true line and the N points seen.",
    size=(8, 4),
)
def learning(fig: Figure) -> Update:
    weights, data = _two_spaces(fig)
    x, t = toy_line()
    Phi = blr.design_matrix(x, LINE)
    data.plot([], [], color=plot.PRIOR, label="prior")
    data.plot([], [], color=plot.POSTERIOR, label="posterior")
    data.plot([], [], "x--", color=plot.TRUTH, markeredgewidth=2, label="truth")
    plot.points([], [], ax=data, label="data")
    fig.legend(loc="outside upper center", ncols=4)

    def update(N: int, alpha: float, beta: float) -> Numbers:
        post = blr.posterior(Phi[:N], t[:N], alpha=alpha, beta=beta)
        plot.ellipse(blr.Gaussian.isotropic(2, alpha=alpha), ax=weights, color=plot.PRIOR)
        _draw_family(weights, data, post, plot.POSTERIOR, 12)
        weights.plot(*W_TRUE, "x", color=plot.TRUTH, markeredgewidth=2)
        data.plot(ENDS, PHI_ENDS @ W_TRUE, "--", color=plot.TRUTH)
        plot.points(x[:N], t[:N], ax=data)
        mean = post.mean
        sd = post.std
        return {
            "intercept ± sd": f"{mean[0]:z.2f} ± {sd[0]:.3f}",
            "slope ± sd": f"{mean[1]:z.2f} ± {sd[1]:.3f}",
            "correlation": f"{post.cov[0, 1] / sd.prod():z.2f}",
        }

    return update


@figure(
    caption="Ten weights, ten points. Least squares needs huge weights to hit every point. The "
    "prior keeps the weights small, and the posterior's draws show where the curve is in doubt.",
    alt="Two fits to ten noisy points from a sine curve. Left: the least-squares curve hits every "
    "point and swings off the plot. Right: the MAP curve and posterior draws stay near the sine.",
    size=(9, 3.8),
)
def ridge(fig: Figure, x: Array, t: Array, basis: Basis, w_ML: Array, post: blr.Gaussian) -> None:
    Phi = blr.design_matrix(UNIT, basis)
    left, right = fig.subplots(1, 2, sharey=True)
    left.plot(UNIT, Phi @ w_ML, color=plot.LIKELIHOOD, label="least squares")
    right.plot(UNIT, Phi @ post.mean, color=plot.POSTERIOR, linewidth=2.5, label="MAP")
    plot.curves(UNIT, Phi, post.sample(12, 0), ax=right, alpha=0.25, label="posterior draws")
    for ax, label in ((left, None), (right, "truth")):
        ax.plot(UNIT, np.sin(2 * np.pi * UNIT), "--", color=plot.TRUTH, label=label)
        plot.points(x, t, ax=ax)
        ax.set(xlim=(0, 1), ylim=(-2.2, 2.2), xlabel="input $x$")
    left.set_ylabel("target $t$")
    fig.legend(loc="outside upper center", ncols=4)


@figure(
    caption="One point pins the height of the line at one input, which is a strip in weight "
    "space. Each update keeps the part of the last ellipse that lies along the new strip.",
    alt="Three panels of weight space, one for each of the first three points. In each, an orange "
    "strip crosses a green ellipse and leaves a smaller blue one, which is the next panel's green.",
    size=(9, 3.8),
)
def updates(fig: Figure, beliefs: Sequence[blr.Gaussian], x: Array, t: Array, beta: float) -> None:
    slopes = np.array([-2.0, 2.0])
    half = 2 * beta**-0.5
    axes = fig.subplots(1, 3)
    for n, ax in enumerate(axes):
        centre = t[n] - slopes * x[n]
        strip = ax.fill_betweenx(slopes, centre - half, centre + half, linewidth=0)
        strip.set(color=plot.LIKELIHOOD, alpha=0.35)
        plot.ellipse(beliefs[n], ax=ax, color=plot.PRIOR)
        plot.ellipse(beliefs[n + 1], ax=ax)
        _weight_axes(ax, f"point {n + 1}, at $x$ = {x[n]:.2f}".replace("-", "−"))
    names = ["before (95%)", "after (95%)", "lines within 2 noise sd of the point"]
    fig.legend([*axes[0].lines, strip], names, loc="outside upper center", ncols=3)


@figure(
    caption="The two blue fits, from broad priors, almost coincide. Keep α but measure distance "
    "in Gpc, and the isotropic prior holds the slope close to zero, against the data.",
    alt="Left: thirty lines from the prior in physical units, fanning widely up and down from "
    "near the origin. Right: Hubble's data, two rising fits that nearly coincide and a flat one.",
    size=(9, 4),
)
def units(fig: Figure, x: Array, t: Array, prior: blr.Gaussian, means: Mapping[str, Array]) -> None:
    """`means` holds three posterior means, each in km/s and km/s per Mpc."""
    ends = np.array([0, 2.2])
    Phi = blr.design_matrix(ends, LINE)
    left, right = fig.subplots(1, 2)
    plot.curves(ends, Phi, prior.sample(30, 35), ax=left, color=plot.PRIOR, alpha=0.45)
    styles = [("-", plot.POSTERIOR), (":", plot.POSTERIOR), ("--", plot.WRONG)]
    for (name, w), (dashes, colour) in zip(means.items(), styles, strict=True):
        right.plot(ends, Phi @ w, dashes, color=colour, label=name)
    plot.points(x, t, ax=right)
    for ax, title in ((left, "draws from the physical prior"), (right, "posterior means")):
        ax.set(xlim=(0, 2.2), xlabel="distance (Mpc)", ylabel="velocity (km/s)", title=title)
    right.set_ylim(-300, 1600)
    right.legend(loc="upper left")
