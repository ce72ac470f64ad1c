"""Figures for lecture 04."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import blrlib as blr
from blrcourse.drawing import Numbers, Update, explorer, figure, log_slider, menu, slider
from blrlib import plot
from blrlib.typing import Array, Basis

GRID = np.linspace(0, 1, 301)
GREY = "#777777"
FAMILIES = ("polynomial", "Gaussian bumps", "sigmoids")
MOST_CONDITION = 1e10  # Past this, rounding can reach the digits that the explorer shows.


def _hubble_axes(fig: Figure, x: Array, t: Array) -> Axes:
    ax = fig.subplots()
    ax.set(xlim=(0, 2.2), xlabel="distance x (Mpc)", ylabel="velocity t (km/s)")
    plot.points(x, t, ax=ax)
    return ax


def _sine_axes(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(-2, 2), xticks=[0, 0.5, 1], yticks=range(-2, 3), xlabel="input x")
    ax.plot(GRID, np.sin(2 * np.pi * GRID), "--", color=plot.TRUTH, label="true curve")
    ax.plot([], [], color=plot.LIKELIHOOD, label="least-squares fit")
    plot.points([], [], ax=ax, label="training points")


def _basis(family: str, M: int, s: float) -> Basis:
    """The M − 1 functions that follow the constant, centred on equal parts of [0, 1]."""
    if family == "polynomial" or M == 1:
        return blr.polynomial(M - 1)
    centres = (np.arange(M - 1) + 0.5) / (M - 1)
    bumps = blr.gaussian_bumps if family == "Gaussian bumps" else blr.sigmoid_bumps
    return bumps(centres, width=s)


@figure(
    caption="Velocity rises with distance, but no line passes through all the points.",
    alt="Velocity against distance for 24 nebulae, scattered about a trend that rises from "
    "zero nearby to about 900 km/s at 2 Mpc.",
)
def nebulae(fig: Figure, x: Array, t: Array) -> None:
    _hubble_axes(fig, x, t)


@figure(
    caption="Powers act over the whole range. A bump acts only near its centre, and a sigmoid "
    "changes only near its centre. The constant is dashed.",
    alt="Three panels, each with four basis functions on 0 to 1 and a dashed constant: powers "
    "of x, evenly spaced bell shapes, and evenly spaced smooth steps.",
    size=(9, 3.2),
)
def families(fig: Figure) -> None:
    axes = fig.subplots(1, 3, sharey=True)
    for ax, family, s in zip(axes, FAMILIES, (1, 0.1, 0.04), strict=True):
        Phi = blr.design_matrix(GRID, _basis(family, 5, s))
        ax.plot(GRID, Phi[:, 0], "--", color=GREY, linewidth=1)
        for column, shade in zip(Phi.T[1:], ("0.1", "0.35", "0.55", "0.72"), strict=True):
            ax.plot(GRID, column, color=shade)
        title = family if family == "polynomial" else f"{family}, s = {s}"
        ax.set(title=title, xlabel="input x", xticks=[0, 0.5, 1])
    axes[0].set_ylabel(r"$\phi_j(x)$")


@figure(
    caption="The weights stretch or flip fixed shapes, and the curve is their sum.",
    alt="On the left, a constant and three bumps, each scaled by its weight, the middle bump "
    "pointing down. On the right, their sum: a curve with two peaks and a valley.",
    size=(8, 3.4),
)
def weighted_sum(fig: Figure, basis: Basis, w: Array) -> None:
    left, right = fig.subplots(1, 2, sharey=True)
    Phi = blr.design_matrix(GRID, basis)
    left.plot(GRID, Phi * w, color=GREY)
    for j, column in enumerate(Phi.T):
        where = (GRID[column.argmax()] if j else 0.5, w[j] + (0.1 if w[j] > 0 else -0.3))
        left.text(*where, f"$w_{j} = {w[j]:g}$", ha="center")
    right.plot(GRID, Phi @ w, color=plot.LIKELIHOOD)
    left.set(title=r"the terms $w_j\,\phi_j(x)$", xlabel="input x", ylabel="y", ylim=(-1.5, 2.7))
    right.set(title=r"their sum $y(x, \mathbf{w})$", xlabel="input x")


@figure(
    caption="At every distance the model puts the same bell over the velocity, centred on the "
    "line. The weights move the bells; β sets their width.",
    alt="Hubble's points and a rising line. At three distances a Gaussian density is drawn "
    "sideways, with its peak at the height of the line.",
)
def noise_model(fig: Figure, x: Array, t: Array, w: Array, beta: float) -> None:
    ax = _hubble_axes(fig, x, t)
    ax.axline((0, w[0]), slope=w[1], color=plot.LIKELIHOOD, label=r"$y(x, \mathbf{w})$")
    z = np.linspace(-3, 3, 81)
    for at in (0.35, 1.15, 1.75):
        y = w[0] + w[1] * at
        bell = ax.fill_betweenx(
            y + z / np.sqrt(beta), at, at + 0.2 * np.exp(-(z**2) / 2), color=plot.LIKELIHOOD
        )
        bell.set_alpha(0.3)
        ax.plot([at, at + 0.2], [y, y], ":", color=GREY, linewidth=1)
    bell.set_label("density of t, drawn sideways")
    ax.legend(loc="upper left")


@figure(
    caption="The error is a bowl with one lowest point. Its valley is tilted: a steeper line "
    "can be partly made up for by a lower intercept.",
    alt="Nested tilted ellipses of equal error over intercept and slope, centred on an "
    "intercept of −41 km/s and a slope of 454 km/s per Mpc.",
)
def error_bowl(fig: Figure, Phi: Array, t: Array) -> None:
    ax = fig.subplots()
    intercepts = np.linspace(-450, 350, 51)
    slopes = np.linspace(100, 800, 51)
    E_D = np.array([[blr.data_error([w0, w1], Phi, t) for w0 in intercepts] for w1 in slopes])
    levels = [0.65, 0.8, 1, 1.5, 2.5, 4]
    contours = ax.contour(intercepts, slopes, E_D / 1e6, levels, colors=plot.LIKELIHOOD)
    ax.clabel(contours, colors=plot.DATA)
    w = blr.maximum_likelihood(Phi, t).w
    ax.plot(*w, "o", color=plot.LIKELIHOOD)
    ax.annotate(
        r"$\mathbf{w}_\mathrm{ML}$", (w[0], w[1]), xytext=(5, -9), textcoords="offset points"
    )
    ax.set(xlabel="intercept $w_0$ (km/s)", ylabel="slope $w_1$ (km/s per Mpc)")
    ax.set_title(r"$E_D(\mathbf{w})$, in millions of (km/s)²")


@figure(
    caption="One fit, seen twice. Making the two residuals small (left) is finding the point "
    "of a line that is nearest to t (right), where the residual meets it at a right angle.",
    alt="On the left, targets 1 and 3 with a constant fit at 2. On the right, the point (1, 3) "
    "and its perpendicular projection (2, 2) on the diagonal line of all constant fits.",
    size=(8.4, 3.8),
)
def projection(fig: Figure) -> None:
    left, right = fig.subplots(1, 2, gridspec_kw={"wspace": 0.15})
    t = np.array([1.0, 3.0])
    (w,) = blr.maximum_likelihood(np.ones((2, 1)), t).w
    left.axhline(w, color=plot.LIKELIHOOD)
    left.vlines([1, 2], w, t, color=GREY)
    plot.points([1, 2], t, ax=left, markersize=9)
    left.set(xlim=(0.4, 2.6), ylim=(0, 4), xticks=[1, 2], yticks=range(5))
    left.set(title="one dot for each target", xlabel="point n", ylabel="target $t_n$")
    right.axline((0, 0), slope=1, color=plot.LIKELIHOOD)
    right.plot([t[0], w], [t[1], w], color=GREY)
    right.plot(w + np.array([-0.17, -0.34, -0.17]), w + np.array([0.17, 0, -0.17]), GREY, lw=1)
    plot.points(t[:1], t[1:], ax=right, markersize=9)
    plot.points([w], [w], ax=right, markersize=9, color=plot.LIKELIHOOD)
    right.text(0.7, 3.1, r"$\mathbf{t}$")
    right.text(1.55, 2.6, r"$\mathbf{r}$")
    right.text(2.15, 1.75, r"$\mathbf{\Phi w}_\mathrm{ML}$")
    right.text(0.8, 0.45, r"every possible $\mathbf{\Phi w}$")
    right.set(xlim=(0, 4), ylim=(0, 4), xticks=range(5), yticks=range(5), aspect="equal")
    right.set(title="one axis for each target", xlabel="$t_1$", ylabel="$t_2$")


@figure(
    caption="No other line has a smaller sum of squared residuals, which are measured vertically.",
    alt="Hubble's points, each joined by a vertical grey segment to the fitted line.",
)
def fitted_line(fig: Figure, x: Array, t: Array, w: Array) -> None:
    ax = _hubble_axes(fig, x, t)
    ax.axline((0, w[0]), slope=w[1], color=plot.LIKELIHOOD, label="maximum likelihood line")
    ax.vlines(x, w[0] + w[1] * x, t, color=GREY, linewidth=1, label="residuals")
    ax.legend(loc="upper left")


@figure(
    caption="Degree 1 cannot follow the curve. Degree 9 passes through every point, noise and "
    "all, and swings far from the curve to do so.",
    alt="Three polynomial fits to ten noisy points from a sine curve: a straight line, a cubic "
    "close to the sine, and a curve of degree 9 that hits each point and leaves the frame.",
    size=(9, 3.5),
)
def three_fits(fig: Figure, x: Array, t: Array) -> None:
    axes = fig.subplots(1, 3, sharey=True)
    for ax, degree in zip(axes, (1, 3, 9), strict=True):
        basis = blr.polynomial(degree)
        w = blr.maximum_likelihood(blr.design_matrix(x, basis), t).w
        _sine_axes(ax)
        ax.plot(GRID, blr.design_matrix(GRID, basis) @ w, color=plot.LIKELIHOOD)
        plot.points(x, t, ax=ax)
        ax.set_title(f"degree {degree}")
    axes[0].set_ylabel("target t")
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)


@figure(
    caption="Training error falls all the way to zero. Held-out error falls almost to the level "
    "of the noise, then climbs.",
    alt="Root-mean-square error against degree. Training error falls to zero at degree 9. "
    "Held-out error is lowest at degree 3 and leaves the top of the frame at degree 9.",
)
def error_curves(fig: Figure, training: Sequence[float], held_out: Sequence[float]) -> None:
    ax = fig.subplots()
    ax.plot(training, "o-", color=plot.DATA, label="training points", clip_on=False)
    ax.plot(held_out, "s-", color=plot.LIKELIHOOD, label="held-out points")
    ax.axhline(0.2, linestyle="--", color=plot.TRUTH, label="noise, 0.2", zorder=1)
    ax.text(8.2, 1.5, f"to {held_out[-1]:.1f}")
    ax.set(ylim=(0, 1.6), xticks=range(len(training)), xlabel="degree", ylabel="RMS error")
    ax.legend(loc="upper left", ncols=3)


def _rms_text(residuals: Array) -> str:
    error = np.sqrt(np.mean(residuals**2))
    return f"{error:.2f}" if error < 10 else "over 10"


@explorer(
    M=slider("weights, M", range(1, 13), start=5),
    family=menu("basis", "Gaussian bumps", "sigmoids", "polynomial"),
    s=log_slider("width, s (not for polynomials)", 0.02, 0.5, start=0.15, per_decade=6),
    caption="Every family overfits as M nears the number of points, 10. Beyond that, the data "
    "no longer determine the weights.",
    alt="Above, ten noisy points, the sine curve that they came from and a least-squares fit. "
    "Below, the M basis functions from which the fit is made.",
    size=(7.2, 4.6),
)
def basis_explorer(fig: Figure) -> Update:
    rng = np.random.default_rng(1)
    x, t = blr.datasets.sine(10, rng)
    x_held, t_held = blr.datasets.sine(1000, rng)
    top, bottom = fig.subplots(2, 1, sharex=True, height_ratios=(3, 1))
    _sine_axes(top)
    top.set(xlabel="", ylabel="target t")
    bottom.set(ylim=(-0.05, 1.1), xlabel="input x", ylabel=r"$\phi_j(x)$")
    fig.legend(loc="outside upper center", ncols=3)

    def update(M: int, family: str, s: float) -> Numbers:
        basis = _basis(family, M, s)
        Phi = blr.design_matrix(x, basis)
        Phi_grid = blr.design_matrix(GRID, basis)
        plot.points(x, t, ax=top)
        bottom.plot(GRID, Phi_grid, color=GREY, linewidth=1)
        w = blr.maximum_likelihood(Phi, t).w
        top.plot(GRID, Phi_grid @ w, color=plot.LIKELIHOOD)
        if np.linalg.cond(Phi / np.linalg.norm(Phi, axis=0)) > MOST_CONDITION:
            return {"fit": "barely determined", "errors": "too sensitive to rounding to quote"}
        largest = np.abs(w).max()
        return {
            "training RMS error": _rms_text(t - Phi @ w),
            "held-out RMS error": _rms_text(t_held - blr.design_matrix(x_held, basis) @ w),
            "largest |weight|": f"{float(f'{largest:.2g}'):,.9g}" if largest < 1e8 else "over 10⁸",
        }

    return update
