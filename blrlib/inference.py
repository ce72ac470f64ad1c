"""From a prior over the weights to their posterior (lecture 05)."""

import numpy as np
from numpy.typing import ArrayLike

from blrlib import inputs
from blrlib.factor import Data, factorize
from blrlib.gaussian import Certain, Gaussian
from blrlib.inputs import Array
from blrlib.triangular import extend, lengths, solve, triangularize


def weight_error(w: ArrayLike) -> float:
    """E_W(w) = ½ wᵀw. The log posterior is −β E_D(w) − α E_W(w) + const.

    >>> weight_error([3, 4])
    12.5
    """
    weights = inputs.vector(w, "w")
    return float(weights @ weights / 2)


def posterior(
    Phi: Data,
    t: ArrayLike | None = None,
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
    Phi, t = factorize(Phi, t).stand_in()
    return condition(choose_prior(Phi.shape[1], alpha, prior), Phi, t, beta)[0]


def condition(prior: Gaussian, Phi: Array, t: Array, beta: float) -> tuple[Gaussian, float]:
    """The posterior, and the misfit at its mean: β‖t − Φm_N‖² + (m_N − m₀)ᵀS₀⁻¹(m_N − m₀)."""
    M, root_beta = Phi.shape[1], inputs.positive(beta, "beta") ** 0.5
    inputs.require_one_column_a_weight(M, len(prior.mean))
    if isinstance(prior, Certain):
        return prior, float(lengths(root_beta * (t - Phi @ prior.mean)) ** 2)

    # The prior acts as M more rows of data. For A = [√β Φ; U₀] and b = [√β t; U₀m₀],
    # AᵀA = S₀⁻¹ + β ΦᵀΦ = S_N⁻¹ and Aᵀb = S₀⁻¹m₀ + β Φᵀt, so m_N is a least-squares solution.
    A_and_b = np.zeros((len(t) + M + 1, M + 1))
    data, pseudo_data = A_and_b[: len(t)], A_and_b[len(t) :]
    data[:, :M], data[:, M] = root_beta * Phi, root_beta * t
    pseudo_data[:M, :M], pseudo_data[:M, M] = prior.root, prior.root @ prior.mean
    R = extend(pseudo_data, data) if 0 < 2 * len(t) < M else triangularize(A_and_b)
    root = R[:M, :M]
    return Gaussian.from_root(solve(root, R[:M, M]), root), float(R[M, M] ** 2)


def choose_prior(M: int, alpha: float | None, prior: Gaussian | None) -> Gaussian:
    """The prior that a caller gave, in one of its two forms."""
    if prior is None and alpha is not None:
        return Gaussian.isotropic(M, alpha=alpha)
    if alpha is not None or not isinstance(prior, Gaussian):
        raise TypeError("Give the prior in exactly one way: alpha=number or prior=Gaussian(...).")
    return prior
