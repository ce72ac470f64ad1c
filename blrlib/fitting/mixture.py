"""The one form that every posterior of `fit` takes: an average of K Student-t distributions.

It is over d coordinates: the curve's height at the centre of the standardised data, and then the
weights along each axis of their spectrum. A row x of coordinates asks about xᵀθ.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from blrlib._numerics.triangles import triangularize
from blrlib.typing import Array

VALUES_AT_ONCE = 2**20


@dataclass(frozen=True, eq=False, kw_only=True)
class Posterior:
    """Here each covariance is diagonal.

    Attributes
    ----------
    probabilities : shape (K,)
    means : shape (K, d)
        m_N.
    scales : shape (K, d)
        The roots of the diagonal of (b_N/a_N) V_N.
    noise : shape (K,)
        The noise's squared scale, b_N/a_N.
    dof
        ν = 2a_N. It is infinite where each component has a noise of known size.
    typical_noise
        One value for b_N/a_N.
    prior_spread : shape (K,)
        The shrinking prior's squared scale, which remains in directions that the data never reach.
    unseen
        The mean of `prior_spread`. It is infinite where the prior sets no useful bound.
    """

    probabilities: Array
    means: Array
    scales: Array
    noise: Array
    dof: float
    typical_noise: float
    prior_spread: Array | None = None
    unseen: float = np.inf

    @property
    def shrunk(self) -> bool:
        return self.prior_spread is not None

    @property
    def mean(self) -> Array:
        return self.probabilities @ self.means

    def scale2(self, x: Array) -> Array:
        """The squared scale of xᵀθ, for each row and each component."""
        return x**2 @ (self.scales**2).T

    def from_prior(self, x: Array) -> Array:
        """The prior's part of that: S_N = S_N (βZᵀZ + S₀⁻¹) S_N, whose second term it is."""
        if self.prior_spread is None:
            return np.zeros((len(x), len(self.noise)))
        return x[:, 1:] ** 2 @ (self.scales[:, 1:] ** 4).T / self.prior_spread

    def deviations(self, k: NDArray[np.intp], z: Array) -> Array:
        """Rows of standard Gaussians, given the covariances of components `k`."""
        return z * self.scales[k]

    def root(self) -> Array:
        """An L for which L Lᵀ is the whole covariance, times (ν − 2)/ν.

        That of an average is the mean of the covariances plus the covariance of the means.
        """
        p = self.probabilities
        if len(p) == 1:
            return self._within().T
        share = max(1 - 2 / self.dof, 0)
        between = np.sqrt(p * share)[:, None] * (self.means - self.mean)
        return triangularize(np.vstack([self._within(), between])).T

    def _within(self) -> Array:
        return np.diag(np.sqrt(self.probabilities @ self.scales**2))


@dataclass(frozen=True, eq=False, kw_only=True)
class Correlated(Posterior):
    """Here `scales` has shape (K, d, d): each is an L for which L Lᵀ is the squared scale.

    Attributes
    ----------
    prior_root : shape (p, d)
        A P for which PᵀP is the precision of the user's priors.
    g : shape (K,)
        The variance between groups, over that of the noise.
    """

    prior_root: Array
    g: Array

    def scale2(self, x: Array) -> Array:
        return _squared_lengths(x, self.scales)

    def scale2_less(self, x: Array, share: Array, y: Array) -> Array:
        """The same for x − share × y, where the share differs by row and by component."""
        rows = share.T[:, None, :] * -y.T
        rows += x.T
        products = self.scales.mT @ rows
        return np.einsum("kdn,kdn->nk", products, products)

    def from_prior(self, x: Array) -> Array:
        return _squared_lengths(x, self.scales @ (self.prior_root @ self.scales).mT)

    def deviations(self, k: NDArray[np.intp], z: Array) -> Array:
        result = np.empty_like(z)
        for component in np.unique(k):
            result[k == component] = z[k == component] @ self.scales[component].T
        return result

    def _within(self) -> Array:
        weighted = np.sqrt(self.probabilities)[:, None, None] * self.scales.mT
        return weighted.reshape(-1, self.means.shape[1])


def _squared_lengths(x: Array, matrices: Array) -> Array:
    """‖xᵀA‖² for each row x and each matrix A, some rows at a time."""
    result = np.empty((len(x), len(matrices)))
    size = max(VALUES_AT_ONCE // max(matrices[:, 0].size, 1), 1)
    for start in range(0, len(x), size):
        products = matrices.mT @ x[start : start + size].T
        result[start : start + size] = np.einsum("kdn,kdn->nk", products, products)
    return result
