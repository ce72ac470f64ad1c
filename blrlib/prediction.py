"""The distribution of a new target (lecture 06)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from blrlib import inputs
from blrlib.gaussian import Gaussian, brief
from blrlib.inputs import Array


@dataclass(frozen=True, eq=False, repr=False)
class Prediction:
    """One Gaussian for each of N new inputs.

    Attributes
    ----------
    mean : shape (N,)
    curve_var : shape (N,)
        The variance that comes from not knowing the weights, φᵀS_Nφ.
    noise_var
        The variance that comes from the noise, 1/β.
    """

    mean: Array
    curve_var: Array
    noise_var: float

    @property
    def var(self) -> Array:
        """The variance of each new target, σ_N²(x) = 1/β + φᵀS_Nφ."""
        return self.noise_var + self.curve_var

    @property
    def std(self) -> Array:
        """The standard deviation of each new target."""
        return np.sqrt(self.var)

    @property
    def curve(self) -> "Prediction":
        """The same for the curve y(x, w) itself, which has no noise."""
        return Prediction(self.mean, self.curve_var, 0.0)

    def interval(self, level: float = 0.95) -> tuple[Array, Array]:
        """(low, high): for each input, the central interval that holds `level` of the mass."""
        half = -ndtri(inputs.tail(level)) * self.std
        return self.mean - half, self.mean + half

    def logpdf(self, t: ArrayLike) -> Array:
        """The log density of each target under its own prediction."""
        residuals = targets_for(self.mean, t) - self.mean
        return -(np.log(2 * np.pi * self.var) + residuals**2 / self.var) / 2

    def __repr__(self) -> str:
        return f"Prediction(mean={brief(self.mean)}, std={brief(self.std)})"


def targets_for(mean: Array, t: ArrayLike) -> Array:
    """`t` as one value a prediction. One value suits many predictions, and many values one."""
    targets = inputs.flat(np.atleast_1d(inputs.finite(t, "t")), "t")
    if len(targets) != 1 and len(mean) != 1:
        inputs.require_one_target_a_row(len(mean), len(targets), "the prediction")
    return targets


def predictive(post: Gaussian, Phi_new: ArrayLike, *, beta: float) -> Prediction:
    """p(t* | x*, t) = 𝒩(t* | m_Nᵀφ, 1/β + φᵀS_Nφ), for each row φ of `Phi_new`.

    Parameters
    ----------
    post
        The posterior over the weights. A prior gives the prior predictive.
    Phi_new : shape (N, M)
        The design matrix of the new inputs, from the basis that `post` was fitted with.
    beta
        The precision of the noise.

    Examples
    --------
    >>> predictive(Gaussian([1, 2], np.eye(2)), [[1, 3]], beta=4).var
    array([10.25])
    """
    if not isinstance(post, Gaussian):
        raise TypeError(
            f"post must be a Gaussian, as posterior() returns, but is a {type(post).__name__}; "
            "Gaussian(m_N, S_N) makes one from a mean and a covariance."
        )
    mean, curve_var = post.project(Phi_new)
    return Prediction(mean, curve_var, 1 / inputs.positive(beta, "beta"))
