"""Figures for the maths primer."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from blrcourse.drawing import figure
from blrlib import plot
from blrlib.typing import Array

GREY = "#999999"


def _plane(ax: Axes, low: float, high: float) -> None:
    ax.set(xlim=(low, high), ylim=(low, high), aspect="equal", xlabel="$w_0$", ylabel="$w_1$")
    ax.locator_params(integer=True, nbins=5)


def _arrow(ax: Axes, start: ArrayLike, step: ArrayLike, color: str = plot.DATA) -> None:
    x, y = np.asarray(start).T
    u, v = np.asarray(step).T
    ax.quiver(x, y, u, v, color=color, angles="xy", scale_units="xy", scale=1, zorder=3)


def _quadratic_form(A: Array, centre: ArrayLike = (0, 0)) -> tuple[Array, Array, Array]:
    """A grid over the plane, and dᵀAd on it, where d is the step from `centre`."""
    w0, w1 = np.meshgrid(np.linspace(-5, 5, 251), np.linspace(-5, 5, 251))
    d = np.stack([w0, w1], axis=-1) - np.asarray(centre)
    return w0, w1, ((d @ A) * d).sum(axis=-1)


@figure(
    caption="The gradient Aw − b crosses the contours of f at right angles, pointing uphill. "
    "It is longest where they are closest together.",
    alt="Tilted elliptical contours around a minimum at (2, −1). Arrows point outwards across "
    "them, longer where the contours are closer together.",
    size=(6.6, 4),
)
def gradient(fig: Figure, A: Array, b: Array) -> None:
    ax = fig.subplots()
    lowest = np.linalg.solve(A, b)
    ax.contour(*_quadratic_form(A, lowest), np.arange(1, 13) * 1.5, colors=GREY, linewidths=1)
    angle = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    ring = np.linalg.solve(np.linalg.cholesky(A).T, circle.T).T * np.sqrt(4.5)
    _arrow(ax, lowest + ring, ring @ A / 4)
    ax.plot([], [], color=GREY, linewidth=1, label="contours of f")
    ax.plot([], [], color=plot.DATA, label="gradient, at ¼ length")
    plot.points(*lowest, ax=ax, color=plot.TRUTH, markersize=10, label="minimum")
    _plane(ax, -4, 4)
    ax.set(xlim=(-1, 5), ylim=(-4, 2))
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))


@figure(
    caption="The determinant is the factor by which a matrix changes area. A singular matrix "
    "flattens the square on to a line, which cannot be undone.",
    alt="Three panels: the unit square; its image under A, a parallelogram of area 3; and its "
    "image under the singular matrix C, a line segment with no area.",
    size=(9, 3.3),
)
def areas(fig: Figure, A: Array, C: Array) -> None:
    square = np.array([[0, 1, 1, 0], [0, 0, 1, 1]])
    panels = {"the unit square": np.eye(2), "multiplied by A": A, "multiplied by C": C}
    for ax, (name, matrix) in zip(fig.subplots(1, 3), panels.items()):
        ax.fill(*matrix @ square, color=plot.TRUTH, alpha=0.6, linewidth=3)
        _plane(ax, -0.3, 3.3)
        ax.set_title(f"{name}: area {abs(np.linalg.det(matrix)):.0f}")


@figure(
    caption="Only a positive definite matrix makes a bowl with one lowest point. Otherwise the "
    "quadratic form is flat along some direction, or falls.",
    alt="Contours of three quadratic forms: nested ellipses around a point, parallel lines "
    "along a level valley, and the hyperbolas of a saddle, dashed where the form is negative.",
    size=(9, 3.6),
)
def bowls(fig: Figure, A: Array, C: Array) -> None:
    panels = {
        "positive definite (A)": A,
        "only semi-definite (C)": C,
        "neither: a saddle": np.diag([1.0, -1.0]),
    }
    heights = np.array([0.5, 2, 4, 6, 8])
    axes = fig.subplots(1, 3)
    for ax, (name, matrix) in zip(axes, panels.items()):
        levels = np.concatenate([-heights[::-1], heights])
        ax.contour(*_quadratic_form(matrix), levels, colors=GREY, linewidths=1.2)
        _plane(ax, -2.5, 2.5)
        ax.set_title(name)
    ends = np.array([-3, 3])
    plot.points(0, 0, ax=axes[0], color=plot.TRUTH, markersize=10)
    axes[0].plot([], [], color=GREY, linewidth=1.2, label="positive")
    axes[1].plot(ends, -ends * C[0, 0] / C[0, 1], color=plot.TRUTH, label="zero")
    axes[2].plot(ends, ends, ends, -ends, color=plot.TRUTH)
    axes[2].plot([], [], color=GREY, linewidth=1.2, linestyle="--", label="negative")
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="The eigenvectors are the axes of the contour wᵀAw = 1. The larger the eigenvalue, "
    "the steeper the bowl and the shorter the axis.",
    alt="A tilted ellipse with two arrows at right angles from its centre to its edge. The long "
    "one belongs to the eigenvalue 1, and the short one to the eigenvalue 3.",
    size=(6.6, 4),
)
def ellipse_axes(fig: Figure, A: Array) -> None:
    ax = fig.subplots()
    ax.contour(*_quadratic_form(A), [1], colors=GREY)
    values, vectors = np.linalg.eigh(A)
    for j, color in enumerate((plot.TRUTH, plot.DATA)):
        value = values[j]
        u = vectors[:, j]
        _arrow(ax, (0, 0), u * np.sign(u[0]) / np.sqrt(value), color)
        ax.plot([], [], color=color, label=f"$λ_{j}$ = {value:.0f}: length {value**-0.5:.2f}")
    _plane(ax, -1.1, 1.1)
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
