"""Predictions when the noise is unknown: a Student-t, or an average of several (lecture 08)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, logsumexp, stdtr, stdtrit

from blrlib import inputs
from blrlib.gaussian import brief
from blrlib.inputs import Array
from blrlib.prediction import targets_for


@dataclass(frozen=True, eq=False)
class Components:
    """K Student-t distributions for each input, with their probabilities.

    `curves(rows)` gives, for those inputs, how far each centre lies from the overall mean and
    the curve's part of each squared scale: two arrays (n, K). `noise` is the noise's part, (K,).
    """

    probabilities: Array
    curves: Callable[[slice], tuple[Array, Array]]
    noise: Array


@dataclass(frozen=True, eq=False, repr=False)
class StudentPrediction:
    """Reads like a `Prediction`, but has heavier tails.

    With `dof` of 2 or less the variance is infinite, while intervals are still finite.
    """

    mean: Array
    dof: float
    _curve_scale2: Array  # The curve's variance times (dof − 2) / dof, which is always finite.
    _components: Components

    @property
    def var(self) -> Array:
        """The variance of each new target."""
        scale2 = self._curve_scale2 + self._components.probabilities @ self._components.noise
        return scale2 * (self.dof / (self.dof - 2)) if self.dof > 2 else np.where(scale2, np.inf, 0)

    @property
    def std(self) -> Array:
        """The standard deviation of each new target."""
        return np.sqrt(self.var)

    @property
    def curve(self) -> "StudentPrediction":
        """The same for the curve itself, which has no noise."""
        quiet = replace(self._components, noise=0 * self._components.noise)
        return replace(self, _components=quiet)

    def interval(self, level: float = 0.95) -> tuple[Array, Array]:
        """(low, high): for each input, the central interval that holds `level` of the mass."""
        tail, low, high = inputs.tail(level), self.mean.copy(), self.mean.copy()
        for rows, centres, scales in self._blocks():
            low[rows] += self._quantile(tail, centres, scales)
            high[rows] -= self._quantile(tail, -centres, scales)
        return low, high

    def logpdf(self, t: ArrayLike) -> Array:
        """The log density of each target under its own prediction."""
        residuals = targets_for(self.mean, t) - self.mean
        result = np.empty_like(residuals)
        for rows, centres, scales in self._blocks():
            rows = rows if len(self.mean) > 1 else slice(None)
            each = _log_student((residuals[rows, None] - centres) / scales, self.dof) - np.log(
                scales
            )
            result[rows] = logsumexp(each, axis=1, b=self._components.probabilities)
        return result

    def _blocks(self) -> Iterator[tuple[slice, Array, Array]]:
        for start in range(0, len(self.mean), 2048):
            rows = slice(start, start + 2048)
            centres, scale2 = self._components.curves(rows)
            # Data without noise give a scale of zero, which could not be divided by.
            yield rows, centres, np.maximum(np.sqrt(scale2 + self._components.noise), 1e-140)

    def _quantile(self, tail: float, centres: Array, scales: Array) -> Array:
        """Where the mixture's distribution function reaches `tail`, by Halley's method."""
        p = self._components.probabilities
        each = centres + scales * stdtrit(self.dof, tail)
        left, right, at = each.min(axis=1), each.max(axis=1), each @ p
        # Where the components all but agree, their average is right to about six digits.
        open_ = np.flatnonzero((each - at[:, None]) ** 2 @ p > 1e-6 * (scales @ p) ** 2)
        for _ in range(200):
            if not len(open_):
                return at
            here, scale = at[open_], scales[open_]
            z = (here[:, None] - centres[open_]) / scale
            excess = stdtr(self.dof, z) @ p - tail
            heights = np.exp(_log_student(z, self.dof)) / scale
            density = heights @ p + 1e-300
            bend = (heights * (self.dof + 1) * z / (self.dof + z**2) / scale) @ p / density
            step = -excess / np.maximum(density + excess * bend / 2, density / 2)
            left[open_] = low = np.where(excess < 0, here, left[open_])
            right[open_] = high = np.where(excess < 0, right[open_], here)
            inside = (low <= here + step) & (here + step <= high)
            at[open_] = np.where(inside, here + step, (low + high) / 2)
            open_ = open_[np.abs(excess) > np.where(inside, 0.02, 1e-7) * tail]
        raise ArithmeticError("The search for the ends of the interval did not converge.")

    def __repr__(self) -> str:
        return f"StudentPrediction(mean={brief(self.mean)}, std={brief(self.std)})"


def _log_student(z: Array, dof: float) -> Array:
    """The log density of the standard Student-t."""
    stretch = np.log1p(np.minimum(np.abs(z), 1e150) ** 2 / dof) / 2
    return -(dof + 1) * stretch - betaln(0.5, dof / 2) - np.log(dof) / 2
