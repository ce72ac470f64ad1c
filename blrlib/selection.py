"""The evidence for a model, and the precisions that maximise it (lecture 07)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from blrlib.factor import Data, factorize
from blrlib.gaussian import Gaussian
from blrlib.inference import choose_prior, condition
from blrlib.inputs import Array, UndeterminedError
from blrlib.spectrum import Spectrum, decompose
from blrlib.triangular import lengths, log_determinant

_FINER = np.linspace(0, 1, 33)


def log_evidence(
    Phi: Data,
    t: ArrayLike | None = None,
    *,
    beta: float,
    alpha: float | None = None,
    prior: Gaussian | None = None,
) -> float:
    """ln p(t | α, β) = (N/2) ln(β/2π) − β E_D(m_N) − α E_W(m_N) + (M/2) ln α − ½ ln |S_N⁻¹|.

    The arguments are those of `posterior`.

    >>> round(log_evidence([[1, 0], [1, 1], [1, 2]], [1, 3, 2], alpha=2, beta=4), 4)
    -7.6073
    """
    data = factorize(Phi, t)
    Phi, t = data.stand_in()
    prior = choose_prior(Phi.shape[1], alpha, prior)
    post, misfit = condition(prior, Phi, t, beta)
    occam = 0 if post is prior else log_determinant(prior.root) - log_determinant(post.root)
    return float(data.N / 2 * np.log(beta / (2 * np.pi)) - misfit / 2 + occam)


@dataclass(frozen=True, eq=False, repr=False)
class BestEvidence:
    """The precisions under which the data are most probable.

    Attributes
    ----------
    alpha
        Infinite if the data are best explained as noise alone. The posterior is then certain that
        every weight is zero, and can be used like any other.
    beta, log_evidence, posterior
    gamma
        The effective number of parameters, between 0 and M.
    """

    alpha: float
    beta: float
    gamma: float
    log_evidence: float
    posterior: Gaussian

    def __repr__(self) -> str:
        names = "alpha", "beta", "gamma", "log_evidence"
        values = ", ".join(f"{name}={getattr(self, name):.4g}" for name in names)
        note = ": no signal found; the targets are best explained as noise about zero"
        return f"BestEvidence({values}){note if self.alpha == np.inf else ''}"


def maximize_evidence(Phi: Data, t: ArrayLike | None = None) -> BestEvidence:
    """The α and β with the highest evidence of all, and the posterior under them.

    For each g = β/α the best β is N/Q(g), which leaves a search over g alone. Every peak on a
    grid of ln g is refined, and compared with the limit α = ∞.

    Raises
    ------
    UndeterminedError
        If the evidence has no maximum, but keeps rising as the noise goes to zero.

    Examples
    --------
    >>> maximize_evidence([[1, 0], [1, 1], [1, 2], [1, 3]], [1, 3, 4, 7])
    BestEvidence(alpha=0.4334, beta=3.001, gamma=1.883, log_evidence=-6.972)
    """
    data = factorize(Phi, t)
    (Phi, t), N = data.stand_in(), data.N
    sizes, unit = lengths(Phi), float(lengths(t))
    if not unit:
        raise _no_maximum("Every target is zero" if N else "There are no data")
    width = sizes.max() or 1.0  # The search works in units that make both of these 1.
    spectrum = decompose(Phi / width, t / unit, N, sizes / width, 1.0)
    if not spectrum.rss and len(spectrum.s) < N:
        raise _no_maximum("The basis fits the targets exactly")

    low, high = spectrum.log_g_range(N)
    grid = np.arange(low - 10, high + (1 if spectrum.rss else 20), 0.25)
    slope = _slope(spectrum, N, grid)
    tops = ((slope[:-1] > 0) & (slope[1:] <= 0)).nonzero()[0]
    peaks = [_climb(spectrum, N, grid[i], grid[i + 1]) for i in tops]
    candidates = np.exp([-np.inf, *peaks, grid[-1]])
    Q = spectrum.misfit(candidates)
    heights = -N / 2 * np.log(Q) - spectrum.log_volume(candidates) / 2
    best = (heights > heights.max() - 1e-12 * N).argmax()  # In a tie, the simplest.
    if best == len(candidates) - 1:
        raise _no_maximum(
            f"With {Phi.shape[1]} weights for {N} points, an exact fit is the most probable"
        )

    g, beta = candidates[best], N / Q[best] / unit**2
    alpha = beta * width**2 / g if g else np.inf
    signal = g * spectrum.s**2
    prior = Gaussian.isotropic(Phi.shape[1], alpha=alpha)
    return BestEvidence(
        alpha=float(alpha),
        beta=float(beta),
        gamma=float((signal / (1 + signal)).sum()),
        log_evidence=float(
            heights[best] + N / 2 * (math.log(N / math.tau) - 1) - N * math.log(unit)
        ),
        posterior=condition(prior, Phi, t, beta)[0],
    )


def _slope(spectrum: Spectrum, N: int, log_g: Array) -> Array:
    """Twice the slope of the log evidence in ln g, with β at its best: α m_Nᵀm_N − γ."""
    g, s2 = np.exp(log_g), spectrum.s**2
    signal = g[:, None] * s2
    kept = 1 / (1 + signal)
    fitted, b2 = signal * kept, spectrum.b**2
    return (fitted * kept) @ (N * b2) / (spectrum.rss + kept @ b2) - kept @ s2 * g


def _climb(spectrum: Spectrum, N: int, left: float, right: float) -> float:
    """Where the slope crosses zero, between a point where it is positive and one where it is not.

    A finer grid narrows that down, and a parabola then places it to about eight digits.
    """
    grid = left + (right - left) * _FINER
    slope = _slope(spectrum, N, grid)
    i = min(max(int(np.count_nonzero(slope > 0)), 1), len(grid) - 2)
    before, here, after = slope[i - 1 : i + 2].tolist()
    fall, bend = (before - after) / 2, before - 2 * here + after
    # The root of here − fall·u + bend·u²/2 that lies nearest to u = 0.
    divisor = fall + math.sqrt(max(fall**2 - 2 * bend * here, 0))
    return float(grid[i] + (grid[1] - grid[0]) * 2 * here / divisor if divisor > 0 else grid[i])


def _no_maximum(reason: str) -> UndeterminedError:
    return UndeterminedError(
        f"{reason}, so the evidence has no maximum: it keeps rising as beta grows. "
        "Give beta to posterior(), or use fit(), which averages over it."
    )
