"""Figures for lecture 13."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from blrcourse.drawing import Numbers, Update, explorer, figure, slider
from blrlib import plot
from blrlib.typing import Array

LENGTH = "bill length (mm)"
DEPTH = "bill depth (mm)"
MARKERS = {"Adelie": ("o", "0.15"), "Chinstrap": ("^", "0.5"), "Gentoo": ("s", "0.62")}
ARROWS = {
    "confounder": ("zx", "zt", "xt"),
    "mediator": ("xz", "zt"),
    "collider": ("xz", "tz", "xt"),
}
RADIUS_95 = np.sqrt(-2 * np.log(0.05))  # of the circle that holds 95% of two standard Gaussians


def _line(ax: Axes, x: Array, t: Array) -> float:
    """Draw the least-squares line across the range of `x`, and return its slope."""
    slope, intercept = np.polyfit(x, t, 1)
    ends = np.array([x.min(), x.max()])
    ax.plot(ends, intercept + slope * ends, color=plot.POSTERIOR, linewidth=2.5, zorder=4)
    return float(slope)


def _birds(ax: Axes, x: Array, t: Array, species: Array) -> None:
    for name, (marker, shade) in MARKERS.items():
        own = species == name
        plot.points(x[own], t[own], ax=ax, marker=marker, color=shade, markersize=6, label=name)


@figure(
    caption="Over all the birds, longer bills are shallower. Within each species, longer bills "
    "are deeper.",
    alt="Two plots of bill depth against length for 342 penguins. On the left one line slopes "
    "down through them all. On the right the same points form three clusters, one for each "
    "species, and the line through each slopes up.",
    size=(9, 4.0),
)
def two_slopes(fig: Figure, length: Array, depth: Array, species: Array) -> None:
    left, right = fig.subplots(1, 2, sharex=True, sharey=True)
    plot.points(length, depth, ax=left, markersize=5)
    _line(left, length, depth)
    left.set(title="all together", xlabel=LENGTH, ylabel=DEPTH)
    _birds(right, length, depth, species)
    for name in MARKERS:
        _line(right, length[species == name], depth[species == name])
    right.set(title="species by species", xlabel=LENGTH)
    fig.legend(loc="outside upper right", ncols=3)


@figure(
    caption="Measure each bird from its own species' averages, and the three clusters fall on "
    "one another. The slope through them is the weight of length.",
    alt="Leftover depth against leftover length. The three species form one cloud about the "
    "origin, and a line of slope 0.200 rises through it.",
    size=(8, 4.0),
)
def leftovers(fig: Figure, u: Array, depth_left: Array, species: Array) -> None:
    ax = fig.subplots()
    _birds(ax, u, depth_left, species)
    slope = _line(ax, u, depth_left)
    ax.text(0.98, 0.05, f"slope {slope:.3f}", transform=ax.transAxes, ha="right")
    ax.set(xlabel="length less the species' mean (mm)", ylabel="depth less the species' mean (mm)")
    fig.legend(loc="outside upper center", ncols=3)


@figure(
    caption="With an interaction, a species' weight is the gap between two lines where the "
    "input is zero. Centring moves that place from far outside the data to their middle.",
    alt="The Adelie and Chinstrap lines, extended from the data back to a bill length of zero. "
    "They are 3.8 mm apart there, and 1.9 mm apart at the mean length of 43.9 mm.",
    size=(8, 4.0),
)
def where_zero_is(fig: Figure, length: Array, depth: Array, species: Array) -> None:
    ax = fig.subplots()
    places = np.array([0, length.mean()])
    heights = []
    for name in "Adelie", "Chinstrap":
        x = length[species == name]
        t = depth[species == name]
        marker, shade = MARKERS[name]
        plot.points(x, t, ax=ax, marker=marker, color=shade, markersize=5, label=name)
        _line(ax, x, t)
        line = np.polyfit(x, t, 1)
        gap = np.array([0, x.min()])
        ax.plot(gap, np.polyval(line, gap), ":", color=plot.POSTERIOR)
        heights.append(np.polyval(line, places))
    for place, top, bottom, name in zip(places, *heights, ("at zero", "at the mean"), strict=True):
        ax.plot([place, place], [top, bottom], color=plot.DATA, linewidth=3, zorder=5)
        label = f"gap {name}: {bottom - top:.1f} mm".replace("-", "−")
        ax.annotate(
            label, (place, bottom), (place + 1, bottom - 2.2), arrowprops={"arrowstyle": "-"}
        )
    ax.set(xlabel=LENGTH, ylabel=DEPTH, xlim=(-2, 68), ylim=(4, 23))
    fig.legend(loc="outside upper center", ncols=2)


@explorer(
    rho=slider("correlation, ρ", [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99], start=0.6),
    caption="As two inputs become collinear, the posterior stretches along the line on which "
    "the sum of their weights is constant.",
    alt="Left: 50 pairs of inputs with a correlation of 0.6. Right: the ellipse that holds 95% of "
    "the posterior of their two weights. It lies along a falling dotted line on which the weights "
    "sum to 2, and holds the true weights, which are both 1.",
    size=(7.6, 3.9),
)
def collinear(fig: Figure) -> Update:
    left, right = fig.subplots(1, 2)
    N = 50
    rng = np.random.default_rng(4)
    x, other, noise = rng.normal(size=(3, N))
    x = (x - x.mean()) / x.std()
    other = other - other.mean() - x * (x @ other) / N  # so that the correlation is exactly ρ
    other /= other.std()
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = RADIUS_95 * np.array([np.cos(angles), np.sin(angles)])

    left.set(xlim=(-3.2, 3.2), ylim=(-3.2, 3.2), xlabel="input x", ylabel="input z")
    right.set(xlim=(-2.5, 4.5), ylim=(-2.5, 4.5), xlabel="weight of x", ylabel="weight of z")
    right.axhline(0, color="0.85", linewidth=1)
    right.axvline(0, color="0.85", linewidth=1)
    right.fill([], [], color=plot.POSTERIOR, alpha=0.4, label="95% of the posterior")
    right.plot([-2.5, 4.5], [4.5, -2.5], ":", color="0.4", linewidth=1, label="weights add to 2")
    right.plot(1, 1, "+", color=plot.TRUTH, markersize=9, mew=2, zorder=4, label="true weights")
    fig.legend(loc="outside upper center", ncols=3)

    def update(rho: float) -> Numbers:
        z = rho * x + np.sqrt(1 - rho**2) * other
        Phi = np.column_stack([x, z])
        S_N = np.linalg.inv(Phi.T @ Phi)
        m_N = S_N @ Phi.T @ (x + z + noise)
        plot.points(x, z, ax=left, markersize=5)
        edge = m_N[:, None] + np.linalg.cholesky(S_N) @ circle
        right.fill(*edge, color=plot.POSTERIOR, alpha=0.4)
        return {
            "sd of each weight": f"{np.sqrt(S_N[0, 0]):.2f}",
            "sd of their sum": f"{np.sqrt(S_N.sum()):.2f}",
        }

    return update


@figure(
    caption="Three parts that a third variable z can play. Each arrow points from a cause to "
    "something that it helps to make.",
    alt="Three diagrams of x, z and t. Confounder: arrows from z to x, z to t, and x to t. "
    "Mediator: from x to z, and z to t. Collider: from x to z, t to z, and x to t.",
    size=(9, 2.6),
)
def three_stories(fig: Figure) -> None:
    places = {"x": (0, 0), "z": (1, 1), "t": (2, 0)}
    ring = {"boxstyle": "circle,pad=0.45", "facecolor": "white", "edgecolor": plot.DATA}
    head = {"arrowstyle": "-|>", "shrinkA": 19, "shrinkB": 19, "color": plot.DATA, "lw": 1.6}
    for ax, (name, arrows) in zip(fig.subplots(1, 3), ARROWS.items(), strict=True):
        for letter, place in places.items():
            ax.text(*place, letter, ha="center", va="center", fontsize=15, bbox=ring)
        for arrow in arrows:
            ax.annotate("", places[arrow[1]], places[arrow[0]], arrowprops=head)
        ax.set(title=f"z is a {name}", xlim=(-0.5, 2.5), ylim=(-0.35, 1.35))
        ax.set_axis_off()


@figure(
    caption="Adding z finds the effect of x when z is a confounder, and loses it when z is a "
    "mediator or a collider. The wrong answers look about as sure as the right ones.",
    alt="For each story, the weight of x without and with z, with very short 95% intervals, "
    "beside a dashed line at the true effect of 1. Confounder: 2 without z, 1 with. Mediator "
    "and collider: 1 without z, 0 with.",
    size=(9, 3.4),
)
def three_verdicts(fig: Figure, intervals: Mapping[str, Sequence[Array]]) -> None:
    axes = fig.subplots(1, len(intervals), sharey=True)
    for ax, (name, pair) in zip(axes, intervals.items(), strict=True):
        ax.axhline(1, color=plot.TRUTH, linestyle="--", linewidth=1.2)
        for place, (low, high) in enumerate(pair):
            middle = (low + high) / 2
            colour = plot.POSTERIOR if abs(middle - 1) < 0.5 else plot.WRONG
            ax.errorbar(place, middle, high - middle, fmt="o", ms=4, capsize=9, color=colour)
        ax.set(title=name, xlim=(-0.6, 1.6), ylim=(-0.4, 2.4))
        ax.set_xticks([0, 1], ["t ~ x", "t ~ x + z"])
    axes[0].set(ylabel="weight of x")
    axes[0].text(-0.55, 1.06, "true effect")


@figure(
    caption="A tight prior on the species' weights takes species out of the model, and the "
    "weight of length goes back to the overall slope. Its own prior is flat throughout.",
    alt="The weight of length, with its 95% band, against the prior standard deviation of the "
    "species' weights on a log scale. It climbs from −0.08 at 0.02 mm to 0.2 at 10 mm.",
    size=(8, 3.8),
)
def shrunken_species(fig: Figure, taus: Array, means: Array, sds: Array) -> None:
    ax = fig.subplots()
    ax.fill_between(taus, means - 1.96 * sds, means + 1.96 * sds, color=plot.POSTERIOR, alpha=0.2)
    ax.plot(taus, means, color=plot.POSTERIOR)
    for slope, name, place, side in (
        (0.2, "within species", 0, "left"),
        (-0.085, "overall", -1, "right"),
    ):
        ax.axhline(slope, color="0.4", linestyle=":")
        ax.text(taus[place], slope + 0.008, name, ha=side)
    ax.set(xscale="log", xlabel="prior sd of the species' weights, τ (mm)")
    ax.set(ylabel="weight of length (mm per mm)")
