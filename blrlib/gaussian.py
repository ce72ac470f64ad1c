"""The multivariate Gaussian, which serves as prior and as posterior (lecture 05)."""

from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from blrlib import inputs, parallel
from blrlib.inputs import Array
from blrlib.triangular import invert, lengths, log_determinant


class Gaussian:
    """𝒩(w | mean, cov), a distribution over M weights. It cannot be changed once made.

    Inside it is `root`, the upper-triangular U with UᵀU = cov⁻¹. Variances computed from U are
    sums of squares, so rounding cannot make them negative.

    Parameters
    ----------
    mean : shape (M,)
    cov : shape (M, M), symmetric and positive definite

    Examples
    --------
    >>> Gaussian([0, 500], [[100**2, 0], [0, 300**2]]).std.round(6)
    array([100., 300.])
    """

    def __init__(self, mean: ArrayLike, cov: ArrayLike) -> None:
        m, S = inputs.vector(mean, "mean"), inputs.finite(cov, "cov")
        if S.shape != (len(m), len(m)) or not len(m):
            raise ValueError(
                f"mean has {len(m)} values, so cov must have shape {(len(m), len(m))}, but has "
                f"shape {S.shape}; for independent weights use np.diag(variances)."
            )
        std = np.sqrt(np.abs(S.diagonal()))
        lopsided = np.argwhere(np.abs(S - S.T) > 1e-6 * np.outer(std, std))
        if len(lopsided):
            i, j = lopsided[0]
            raise ValueError(
                f"cov must be symmetric, but cov[{i}, {j}] differs from cov[{j}, {i}]."
            )
        try:  # Cholesky on the reversed matrix gives an upper-triangular W with W Wᵀ = cov.
            W = np.linalg.cholesky(S[::-1, ::-1])[::-1, ::-1]
        except np.linalg.LinAlgError:
            raise ValueError(
                "cov must be positive definite, but gives some combination of the weights "
                "a variance of zero or less."
            ) from None
        self._mean, self._root = _frozen(m), _frozen(invert(W))

    @classmethod
    def from_root(cls, mean: Array, root: Array) -> Self:
        """The Gaussian whose precision matrix is rootᵀ root, for an upper-triangular `root`."""
        self = cls.__new__(cls)
        # One sign for each row, so that a seed gives the same samples however U was found.
        self._mean, self._root = _frozen(mean), _frozen(root * np.sign(root.diagonal())[:, None])
        return self

    @classmethod
    def isotropic(cls, M: int, *, alpha: float) -> "Gaussian":
        """𝒩(w | 0, α⁻¹I): M independent weights, each with mean 0 and precision α."""
        zero = np.zeros(inputs.whole(M, "M", least=1))
        if isinstance(alpha, float) and alpha == np.inf:
            return Certain(zero)
        return cls.from_root(zero, inputs.positive(alpha, "alpha") ** 0.5 * np.eye(M))

    @property
    def mean(self) -> Array:
        """The centre, shape (M,)."""
        return self._mean

    @property
    def root(self) -> Array:
        """The upper-triangular U with UᵀU = cov⁻¹."""
        return self._root

    @cached_property
    def _spread(self) -> Array:
        """W = U⁻¹, so that W Wᵀ = cov."""
        return invert(self.root)

    @property
    def cov(self) -> Array:
        """The covariance matrix, shape (M, M)."""
        return self._spread @ self._spread.T

    @property
    def precision(self) -> Array:
        """The inverse of the covariance matrix."""
        return self.root.T @ self.root

    @property
    def std(self) -> Array:
        """The standard deviation of each weight, shape (M,)."""
        return lengths(self._spread.T)

    def sample(self, n: int, rng: np.random.Generator | int | None = None) -> Array:
        """`n` draws, shape (n, M): mean + Wz for standard normal z. `rng` may be a seed."""
        z = np.random.default_rng(rng).standard_normal((inputs.whole(n, "n"), len(self.mean)))
        return self.mean + z @ self._spread.T

    def logpdf(self, w: ArrayLike) -> Array:
        """ln 𝒩(w | mean, cov) for one w of shape (M,), or for many, of shape (…, M)."""
        points, M = np.atleast_1d(inputs.finite(w, "w")), len(self.mean)
        inputs.require_one_column_a_weight(points.shape[-1], M, "w")
        z = (points - self.mean) @ self.root.T
        return log_determinant(self.root) - M / 2 * np.log(2 * np.pi) - (z**2).sum(axis=-1) / 2

    def project(self, Phi: ArrayLike) -> tuple[Array, Array]:
        """The mean and the variance of φᵀw for each row φ of `Phi`: φᵀm and φᵀSφ = ‖Wᵀφ‖²."""
        if parallel.is_dask(Phi):
            mean, var = parallel.join_rows(self.project, Phi)
            return mean, var
        design = inputs.matrix(Phi, "Phi_new")
        inputs.require_one_column_a_weight(design.shape[1], len(self.mean), "Phi_new")
        mean, var = moments(design, self.mean, self._spread)
        if not np.isfinite(var).all():
            inputs.require_finite(design, "Phi_new", Phi)
        return mean, var

    def __repr__(self) -> str:
        return f"Gaussian(mean={brief(self.mean)}, std={brief(self.std)})"


class Certain(Gaussian):
    """The limit α = ∞: all the probability is on one weight vector, and no data can move it."""

    def __init__(self, mean: Array) -> None:
        self._mean, self._root = _frozen(mean), _frozen(np.diag(np.full(len(mean), np.inf)))
        self._spread = np.zeros_like(self._root)

    @property
    def precision(self) -> Array:
        return self.root

    def logpdf(self, w: ArrayLike) -> Array:
        return np.where((inputs.finite(w, "w") == self.mean).all(axis=-1), np.inf, -np.inf)


def moments(rows: Array, mean: Array, spread: Array) -> tuple[Array, Array]:
    """φᵀm and ‖Wᵀφ‖² for each row φ, a block at a time, so that no large matrix is formed."""
    both, size = np.column_stack([mean, spread]), max(2**15 // len(mean), 1024)
    centre, var = np.empty((2, len(rows)))
    with np.errstate(invalid="ignore"):
        for start in range(0, len(rows), size):
            block = slice(start, start + size)
            product = rows[block] @ both
            centre[block] = product[:, 0]
            np.einsum("nm,nm->n", product[:, 1:], product[:, 1:], out=var[block])
    return centre, var


def brief(values: ArrayLike) -> str:
    """Numbers to four significant digits, for a repr."""
    return np.array2string(
        np.asarray(values), separator=", ", threshold=12, formatter={"all": "{:.4g}".format}
    )


def _frozen(array: Array) -> Array:
    copy = array.copy()
    copy.flags.writeable = False
    return copy
