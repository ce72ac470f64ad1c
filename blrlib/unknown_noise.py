"""The conjugate prior over the weights and the noise together (lecture 08)."""

import copy
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from blrlib import inputs
from blrlib.factor import Data, factorize
from blrlib.gaussian import Gaussian, brief
from blrlib.inference import condition
from blrlib.inputs import Array
from blrlib.student import Components, StudentPrediction
from blrlib.triangular import log_determinant


class NormalInverseGamma:
    """p(w, σ²) = 𝒩(w | mean, σ²V) InvGamma(σ² | a, b), where σ² = 1/β.

    Equally, β has a gamma distribution with shape a and rate b. The prior is worth 2a points
    whose squared errors add up to 2b.

    Parameters
    ----------
    mean : shape (M,)
    V : shape (M, M)
        The covariance of the weights, in units of the noise variance.

    Examples
    --------
    >>> prior = NormalInverseGamma([0, 0], np.eye(2), a=1, b=1)
    >>> prior.update([[1, 0], [1, 1], [1, 2]], [1, 3, 2])
    NormalInverseGamma(mean=[1, 0.6667], a=2.5, b=2.667)
    """

    def __init__(self, mean: ArrayLike, V: ArrayLike, *, a: float, b: float) -> None:
        self._given_unit_noise = Gaussian(mean, V)
        self.a, self.b = inputs.positive(a, "a"), inputs.positive(b, "b")

    @property
    def mean(self) -> Array:
        """The centre of the weights, shape (M,)."""
        return self._given_unit_noise.mean

    @property
    def V(self) -> Array:
        """The covariance of the weights given σ² = 1, shape (M, M)."""
        return self._given_unit_noise.cov

    def update(self, Phi: Data, t: ArrayLike | None = None) -> "NormalInverseGamma":
        """The posterior, which can be the next prior.

        V_N⁻¹ = V⁻¹ + ΦᵀΦ, m_N = V_N(V⁻¹m + Φᵀt), a_N = a + N/2, and
        b_N = b + ½‖t − Φm_N‖² + ½(m_N − m)ᵀV⁻¹(m_N − m).
        """
        data, post = factorize(Phi, t), copy.copy(self)
        post._given_unit_noise, misfit = condition(self._given_unit_noise, *data.stand_in(), 1)
        post.a, post.b = self.a + data.N / 2, self.b + misfit / 2
        return post

    def log_evidence(self, Phi: Data, t: ArrayLike | None = None) -> float:
        """ln p(t) under this prior: the ratio of the normalising constants after and before."""
        data = factorize(Phi, t)
        gain = self.update(data)._log_normaliser() - self._log_normaliser()
        return float(gain - data.N / 2 * np.log(2 * np.pi))

    def predict(self, Phi_new: ArrayLike) -> StudentPrediction:
        """A Student-t with 2a degrees of freedom, centre φᵀm and squared scale (b/a)(1 + φᵀVφ).

        The identity matrix as `Phi_new` makes `.curve` the distribution of each weight.
        """
        mean, spread = self._given_unit_noise.project(Phi_new)
        noise = self.b / self.a
        single = Components(np.ones(1), partial(_centred, noise * spread), np.array([noise]))
        return StudentPrediction(mean, 2 * self.a, noise * spread, single)

    def sample(self, n: int, rng: np.random.Generator | int | None = None) -> tuple[Array, Array]:
        """`n` draws of (w, β), with shapes (n, M) and (n,)."""
        rng = np.random.default_rng(rng)
        beta = rng.gamma(self.a, 1 / self.b, inputs.whole(n, "n"))
        offsets = self._given_unit_noise.sample(n, rng) - self.mean
        return self.mean + offsets / np.sqrt(beta)[:, None], beta

    def _log_normaliser(self) -> float:
        volume = -log_determinant(self._given_unit_noise.root)
        return float(volume + gammaln(self.a) - self.a * np.log(self.b))

    def __repr__(self) -> str:
        return f"NormalInverseGamma(mean={brief(self.mean)}, a={self.a:.4g}, b={self.b:.4g})"


def _centred(scale2: Array, rows: slice) -> tuple[Array, Array]:
    column = scale2[rows, None]
    return np.zeros_like(column), column
