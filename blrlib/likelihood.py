"""The Gaussian likelihood, and the weights that maximise it (lecture 04)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from blrlib import inputs, parallel
from blrlib.factor import Data, factorize
from blrlib.inputs import Array, UndeterminedError
from blrlib.triangular import invert, lengths, rounding, solve, triangularize


def data_error(w: ArrayLike, Phi: ArrayLike, t: ArrayLike) -> float:
    """E_D(w) = ½ ‖t − Φw‖², for w of shape (M,), Phi (N, M) and t (N,).

    >>> data_error([1, 1], [[1, 0], [1, 1], [1, 2]], [1, 3, 2])
    1.0
    """
    if parallel.is_dask(Phi):
        Phi, t = factorize(Phi, t).stand_in()
    weights, targets = inputs.vector(w, "w"), inputs.vector(t, "t")
    design = inputs.matrix(inputs.finite(Phi, "Phi"), "Phi")
    inputs.require_one_target_a_row(len(design), len(targets))
    inputs.require_one_column_a_weight(design.shape[1], len(weights))
    residuals = targets - design @ weights
    return float(residuals @ residuals / 2)


def log_likelihood(w: ArrayLike, Phi: ArrayLike, t: ArrayLike, *, beta: float) -> float:
    """ln p(t | w, β) = (N/2) ln β − (N/2) ln 2π − β E_D(w).

    >>> round(log_likelihood([1, 1], [[1, 0], [1, 1], [1, 2]], [1, 3, 2], beta=4), 4)
    -4.6774
    """
    beta, E_D, N = inputs.positive(beta, "beta"), data_error(w, Phi, t), np.size(t)
    return float(N / 2 * np.log(beta) - N / 2 * np.log(2 * np.pi) - beta * E_D)


@dataclass(frozen=True, eq=False)
class MaximumLikelihood:
    """The least-squares fit.

    Attributes
    ----------
    w : shape (M,)
        w_ML = (ΦᵀΦ)⁻¹Φᵀt.
    beta
        β_ML = N / RSS, where RSS = ‖t − Φw_ML‖². It is infinite for an exact fit.
    stderr : shape (M,)
        The standard error of each weight, with RSS / (N − M) as the noise variance. It is
        infinite when N = M, where no point is left over to measure the noise.
    """

    w: Array
    beta: float
    stderr: Array


def maximum_likelihood(Phi: Data, t: ArrayLike | None = None) -> MaximumLikelihood:
    """The w and β under which the targets are most probable.

    With Φ = QR, the normal equations ΦᵀΦw = Φᵀt become Rw = Qᵀt, which is solved here.

    Raises
    ------
    UndeterminedError
        If many weight vectors fit equally well.

    Examples
    --------
    >>> ml = maximum_likelihood([[1, 0], [1, 1], [1, 2]], [1, 3, 2])
    >>> ml.w.round(6), round(ml.beta, 6)
    (array([1.5, 0.5]), 2.0)
    """
    data = factorize(Phi, t)
    both = triangularize(np.column_stack(data.stand_in()))
    N, M = data.N, both.shape[1] - 1
    R, Qt_t = both[:M, :M], both[:M, M]
    _require_determined(R, N)
    w = solve(R, Qt_t)

    residual = float(lengths(both[M:, M]))  # √RSS
    if residual <= rounding(N) * (lengths(R) @ np.abs(w)):
        residual = 0.0
    beta = N / residual / residual if residual else np.inf
    noise_std = residual / np.sqrt(N - M) if N > M else np.inf
    return MaximumLikelihood(w, beta, noise_std * lengths(invert(R).T))


def _require_determined(R: Array, N: int) -> None:
    M = R.shape[1]
    remedy = "Use fewer basis functions, more distinct inputs, or a prior (see posterior)."
    if N < M:
        raise UndeterminedError(f"{N} points cannot determine {M} weights. {remedy}")
    # Scaled first, so that the units of a column have no say in the rank.
    size = lengths(R)
    unit = R / np.where(size, size, 1)
    tolerance = 4 * M * rounding(N)
    if np.abs(unit.diagonal()).min() > tolerance and np.abs(invert(unit)).max() < 1 / tolerance:
        return
    weakest = np.abs(np.linalg.svd(unit).Vh[-1])
    columns = np.flatnonzero(weakest > 1e-3 * weakest.max()).tolist()
    cause = (
        f"column {columns[0]} of Phi is zero"
        if len(columns) == 1
        else f"columns {columns} of Phi are linearly dependent"
    )
    raise UndeterminedError(f"The data do not determine the weights: {cause}. {remedy}")
