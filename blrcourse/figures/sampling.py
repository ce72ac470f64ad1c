"""Figures for lecture 15."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

from blrcourse.drawing import Numbers, Update, explorer, figure, slider
from blrlib import plot
from blrlib.typing import Array

WEIGHT = "weight of temperature (0.1% per °C)"
EDGES = np.linspace(-0.75, 3, 51)
FINE = np.linspace(-0.75, 3, 301)
STEPS = 2000


@figure(
    caption="The chain never settles at a value. What settles is the share of its time that it "
    "spends at each, which matches the exact posterior.",
    alt="Left: 200 successive draws of the weight jump about between roughly 0.3 and 2.3. Right: "
    "the histogram of all the draws lies under the exact Student-t curve, centred on 1.3.",
    size=(9, 3.6),
)
def against_exact(fig: Figure, chain: Array, draws: Array, exact: Callable[[Array], Array]) -> None:
    left, right = fig.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    left.plot(chain[:200], color=plot.POSTERIOR, linewidth=1)
    left.set(xlabel="sweep", ylabel="weight of temperature\n(0.1% per °C)", ylim=(-0.5, 3))
    density, _ = np.histogram(draws, EDGES, density=True)
    right.stairs(
        density,
        EDGES,
        orientation="horizontal",
        fill=True,
        color=plot.POSTERIOR,
        alpha=0.4,
        label="draws",
    )
    right.plot(exact(FINE), FINE, "--", color=plot.DATA, label="exact")
    right.set(xlabel="density")
    right.legend(loc="upper right")


@figure(
    caption="Noise that expects a few odd days moves the weight of temperature down, and leaves "
    "it about as uncertain as before.",
    alt="The histogram of draws under Student-t noise is highest near 0.8, with a longer tail to "
    "the right. The curve for Gaussian noise is about as wide, and centred on 1.3.",
    size=(8, 3.8),
)
def two_noises(fig: Figure, draws: Array, gaussian: Callable[[Array], Array]) -> None:
    ax = fig.subplots()
    density, _ = np.histogram(draws, EDGES, density=True)
    ax.stairs(density, EDGES, fill=True, color=plot.POSTERIOR, alpha=0.4, label="Student-t noise")
    ax.plot(FINE, gaussian(FINE), "--", color=plot.DATA, label="Gaussian noise")
    ax.set(xlabel=WEIGHT, ylabel="posterior density", xlim=(-0.75, 3))
    ax.legend(loc="upper right")


def _walk(delta: float) -> Array:
    """A Metropolis chain for the standard Gaussian, from the same random numbers for any step."""
    rng = np.random.default_rng(3)
    now = 0.0
    chain = []
    for jump, toss in zip(rng.normal(size=STEPS), rng.random(STEPS), strict=True):
        proposal = now + delta * jump
        if np.log(toss) < (now**2 - proposal**2) / 2:
            now = proposal
        chain.append(now)
    return np.array(chain)


def _effective_size(chain: Array) -> float:
    z = (chain - chain.mean()) / chain.std()
    total = 0.0
    for k in range(1, len(chain)):
        rho = float(np.mean(z[k:] * z[:-k]))
        if rho <= 0:
            break
        total += rho
    return len(chain) / (1 + 2 * total)


@explorer(
    delta=slider("step size, δ", [0.03, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50], start=0.1),
    caption="The size of the step decides how much the same number of draws is worth.",
    alt="Left: a chain of 2,000 small steps wanders slowly up and down. Right: its histogram is "
    "lumpy, and does not match the Gaussian curve that it should.",
    size=(7.6, 3.8),
)
def step_size(fig: Figure) -> Update:
    left, right = fig.subplots(1, 2, sharey=True, width_ratios=(5, 2))
    w = np.linspace(-4, 4, 161)
    edges = np.linspace(-4, 4, 25)
    left.set(xlim=(0, STEPS), ylim=(-4, 4), xlabel="step", ylabel="draw of w")
    right.plot(np.exp(-(w**2) / 2) / np.sqrt(2 * np.pi), w, "--", color=plot.DATA, label="exact")
    right.set(xlim=(0, 1), xlabel="density")
    right.legend(loc="upper right")

    def update(delta: float) -> Numbers:
        chain = _walk(delta)
        left.plot(chain, color=plot.POSTERIOR, linewidth=0.8)
        density, _ = np.histogram(chain, edges, density=True)
        right.stairs(
            density, edges, orientation="horizontal", fill=True, color=plot.POSTERIOR, alpha=0.4
        )
        return {
            "accepted": f"{np.mean(np.diff(chain) != 0):.0%}",
            "worth in independent draws": f"{_effective_size(chain):.0f}",
        }

    return update


@figure(
    caption="A fifth of the posterior lies below the dotted line, τ = 1. The centred chains never "
    "get far into this neck. The non-centred chains fill it, because in η, where they walk, it "
    "is not narrow.",
    alt="Three clouds of draws of the log of tau. Against the first school's distance from the "
    "mean, the centred cloud narrows and ends just below zero, while the non-centred one goes on "
    "in a thin neck to below minus 4. Against eta, the non-centred cloud has no neck.",
    size=(9, 3.7),
)
def funnel(fig: Figure, centred: Array, non_centred: Array) -> None:
    left, middle, right = fig.subplots(1, 3, sharey=True)
    first = centred[:, ::20].reshape(-1, 10)
    second = non_centred[:, ::20].reshape(-1, 10)
    eta = second[:, 2]
    for ax, title, colour, across, log_tau in (
        (left, "centred", plot.WRONG, first[:, 2] - first[:, 0], first[:, 1]),
        (middle, "non-centred, as θ", plot.POSTERIOR, np.exp(second[:, 1]) * eta, second[:, 1]),
        (right, "non-centred, as η", plot.POSTERIOR, eta, second[:, 1]),
    ):
        ax.plot(across, log_tau, ".", color=colour, alpha=0.3, markersize=3)
        ax.axhline(0, color="grey", linestyle=":")
        ax.set(title=title)
    for ax in left, middle:
        ax.set(xlabel="θ₁ − μ (points)", xlim=(-25, 35))
    left.set(ylabel="ln τ", ylim=(-5, 3.5))
    right.set(xlabel="η₁", xlim=(-4, 4))


@figure(
    caption="A centred chain drifts slowly, and sticks where τ is small. A non-centred chain "
    "crosses the whole range again and again.",
    alt="Two rows of four traces of the log of tau. The centred traces wander, with long "
    "stretches near their lowest values. The non-centred traces are dense, alike, and spike "
    "far downwards.",
    size=(9, 4.0),
)
def traces(fig: Figure, centred: Array, non_centred: Array) -> None:
    top, bottom = fig.subplots(2, len(centred), sharex=True, sharey=True)
    thousands = np.arange(centred.shape[1]) / 1000
    for row, name, colour, chains in (
        (top, "centred", plot.WRONG, centred),
        (bottom, "non-centred", plot.POSTERIOR, non_centred),
    ):
        for ax, chain in zip(row, chains, strict=True):
            ax.plot(thousands[::20], chain[::20], color=colour, linewidth=0.6)
        row[0].set(ylabel=f"ln τ, {name}", ylim=(-5, 3.5))
    for number, (above, below) in enumerate(zip(top, bottom, strict=True), start=1):
        above.set(title=f"chain {number}")
        below.set(xlabel="step (thousands)")
