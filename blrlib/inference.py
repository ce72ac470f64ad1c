"""From a prior over the weights to their posterior (lecture 05)."""

import numpy as np
from numpy.typing import ArrayLike

from blrlib import inputs
from blrlib.factor import factorize
from blrlib.gaussian import Gaussian
from blrlib.triangular import solve, triangularize


def weight_error(w: ArrayLike) -> float:
    """E_W(w) = ½ wᵀw. The log posterior is −β E_D(w) − α E_W(w) + const.

    >>> weight_error([3, 4])
    12.5
    """
    weights = inputs.vector(w, "w")
    return float(weights @ weights / 2)


def posterior(
    Phi: ArrayLike,
    t: ArrayLike,
    *,
    beta: float,
    alpha: float | None = None,
    prior: Gaussian | None = None,
) -> Gaussian:
    """p(w | t) = 𝒩(w | m_N, S_N), where

        S_N⁻¹ = S₀⁻¹ + β ΦᵀΦ        m_N = S_N (S₀⁻¹ m₀ + β Φᵀt)

    Parameters
    ----------
    Phi : shape (N, M)
    t : shape (N,)
    beta
        The precision of the noise.
    alpha
        The precision of the prior 𝒩(0, α⁻¹I), so that m₀ = 0 and S₀⁻¹ = αI.
    prior
        Any 𝒩(m₀, S₀) in place of `alpha`, such as the posterior from earlier data.

    Examples
    --------
    >>> post = posterior([[1, 0], [1, 1], [1, 2]], [1, 3, 2], alpha=2, beta=4)
    >>> (41 * post.mean).round(6)
    array([48., 26.])
    """
    beta = inputs.positive(beta, "beta")
    Phi, t = factorize(Phi, t).stand_in()
    M = Phi.shape[1]
    if prior is None and alpha is not None:
        prior = Gaussian.isotropic(M, alpha=alpha)
    elif alpha is not None or not isinstance(prior, Gaussian):
        raise TypeError("Give the prior in exactly one way: alpha=number or prior=Gaussian(...).")
    inputs.require_one_column_a_weight(M, len(prior.mean))

    # The prior acts as M more rows of data. For A = [√β Φ; U₀] and b = [√β t; U₀m₀],
    # AᵀA = S₀⁻¹ + β ΦᵀΦ = S_N⁻¹ and Aᵀb = S₀⁻¹m₀ + β Φᵀt, so m_N is a least-squares solution.
    A = np.vstack([np.sqrt(beta) * Phi, prior.root])
    b = np.concatenate([np.sqrt(beta) * t, prior.root @ prior.mean])
    R = triangularize(np.column_stack([A, b]))
    root = R[:M, :M]
    return Gaussian.from_root(solve(root, R[:M, M]), root)
