"""The posterior behind `fit`, with the noise and the prior's width integrated out (lecture 08).

The columns and the target are centred, which is what a flat prior on the intercept comes to, and
scaled to length 1. Then w ~ 𝒩(0, gσ²I), p(σ²) ∝ 1/σ² and p(g) = (1 + g)⁻². Given g, this is the
normal-inverse-gamma model with N − 1 degrees of freedom. The integral over ln g is a sum on a grid.
"""

from dataclasses import dataclass

import numpy as np

from blrlib.inputs import Array
from blrlib.spectrum import Spectrum


@dataclass(frozen=True, eq=False)
class Average:
    """K posteriors, one for each g that matters, along the r axes of the spectrum.

    Every spread is the squared scale of a Student-t with `dof` degrees of freedom.
    """

    probabilities: Array  # (K,)
    means: Array  # (K, r)
    spreads: Array  # (K, r)
    unseen: Array  # (K,) the prior's spread, which remains where the data never reach
    noise: Array  # (K,)
    dof: int


def average_over_g(spectrum: Spectrum, N: int) -> Average:
    """The posterior from the spectrum of N centred rows."""
    s, b, dof = spectrum.s, spectrum.b, N - 1
    if not spectrum.rss and len(s) < dof:
        return _without_noise(spectrum)

    # The peak in ln g is about √(2/r) wide or more, so this step integrates it to eight digits.
    low, high = spectrum.log_g_range(dof)
    log_g = np.arange(min(low, 0) - 21, max(high, 0) + 42, min(0.5, 1.3 / np.sqrt(len(s) + 1)))
    g = np.exp(log_g)
    Q = spectrum.misfit(g)
    log_prior = log_g - 2 * np.log1p(g)
    log_posterior = log_prior - spectrum.log_volume(g) / 2 - dof / 2 * np.log(Q)
    p = np.exp(log_posterior - log_posterior.max())

    # Keep each g that counts towards the probability, or towards the variance of a weight.
    share = p * g * Q if len(s) < len(spectrum.V) else p
    keep = (p > 1e-9) | (share > 1e-9 * share.max())
    g, noise = g[keep, None], Q[keep] / dof
    variances = g / (1 + g * s**2)
    p = p[keep] / p[keep].sum()
    return Average(p, variances * s * b, variances * noise[:, None], g[:, 0] * noise, noise, dof)


def _without_noise(spectrum: Spectrum) -> Average:
    """The limit σ² → 0 at a fixed gσ²: the exact fit, and doubt only where there are no data."""
    w, dof = spectrum.b / spectrum.s, len(spectrum.s) + 2
    return Average(np.ones(1), w[None], 0 * w[None], np.array([w @ w / dof]), np.zeros(1), dof)
