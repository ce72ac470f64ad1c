"""Densities and quantiles of averages of Student-t distributions with equal degrees of freedom."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from blrlib._numerics import student
from blrlib.typing import Array

VALUES_IN_A_BLOCK = 2**15  # Rows times components. These stay in the processor's cache.
FEWEST_ROWS = 32
SMALLEST_SCALE = 1e-140  # Data without noise give a scale of zero, which could not be divided by.
MOST_STEPS = 200
# Errors of probability, as shares of the tail or of the interval's level, whichever is smaller.
AGREEMENT = 2e-5  # Quantiles whose variance, in their own scales, is below this can be averaged.
BEFORE_HALLEY_STEP = 0.02  # A search ends below this, as a short step of Halley's method cubes it.
BEFORE_ANY_STEP = 1e-7
ROUNDING = 1e-14  # As a share of the tail.
SHORT_STEP = 0.02  # As a share of the distance over which any component's shape changes.


@dataclass(frozen=True, eq=False)
class Mixtures:
    """n mixtures, of K components each. A scale may be infinite, and so may `dof`."""

    probabilities: Array  # (K,) or (n, K)
    centres: Array  # (n, K)
    squared_scales: Array  # (n, K)
    dof: float

    @cached_property
    def scales(self) -> Array:
        return np.maximum(np.sqrt(self.squared_scales), SMALLEST_SCALE)

    @property
    def mean(self) -> Array:
        return _average(self.centres, self.probabilities)

    @property
    def var(self) -> Array:
        if self.dof <= 2:
            return np.full(len(self.centres), np.inf)
        each = self.squared_scales / (1 - 2 / self.dof) + (self.centres - self.mean[:, None]) ** 2
        return _average(each, self.probabilities)

    def logpdf(self, values: Array) -> Array:
        """The log density of each mixture at its own value."""
        heights = self.log_heights(values)
        with np.errstate(divide="ignore"):  # A probability, or all the heights, may be zero.
            return _log_sum_exp(heights + np.log(self.probabilities))

    def log_heights(self, values: Array) -> Array:
        """The same for each component."""
        return student.log_density(self._z(values), self.dof) - np.log(self.scales)

    def tails(self, values: Array) -> tuple[Array, Array]:
        """The probability of each mixture below its own value, and above it."""
        z = self._z(values)
        tail = student.tail(z, self.dof, np.exp(student.log_density(z, self.dof)))
        below = _average(_below(z, tail), self.probabilities)
        above = _average(_below(-z, tail), self.probabilities)
        return below, above

    def _z(self, values: Array) -> Array:
        return (values[:, None] - self.centres) / self.scales

    def interval(self, tail: float) -> tuple[Array, Array]:
        """The two points that leave `tail` of each mixture beyond them."""
        scales = self.scales
        low = self._quantile(tail, self.centres, scales)
        high = -self._quantile(tail, -self.centres, scales)
        return low, high

    def _quantile(self, tail: float, centres: Array, scales: Array) -> Array:
        """Where the distribution function reaches `tail`: Halley's method, inside a bracket."""
        p = self.probabilities
        each = centres + scales * stdtrit(self.dof, tail)
        if each.shape[1] == 1:
            return each[:, 0]
        left = each.min(axis=1)
        right = each.max(axis=1)
        smaller = min(tail, 1 - 2 * tail)
        with np.errstate(invalid="ignore", over="ignore"):  # An infinite scale gets no search.
            # Each counts by its density, so that their errors cancel to first order.
            agreed = _average(each / scales, p) / _average(1 / scales, p)
            disagreement = _average(((each - agreed[:, None]) / scales) ** 2, p)
        is_settled = disagreement <= AGREEMENT * smaller
        # A search starts from the plain average, which no narrow component can capture.
        at = np.where(is_settled, agreed, _average(each, p))
        unsettled = np.flatnonzero(~is_settled & np.isfinite(at))

        for _ in range(MOST_STEPS):
            if not len(unsettled):
                return at
            here = at[unsettled]
            own = p[unsettled] if p.ndim > 1 else p
            excess, step, room = self._halley(
                tail, here, own, centres[unsettled], scales[unsettled]
            )
            low = np.where(excess < 0, here, left[unsettled])
            high = np.where(excess < 0, right[unsettled], here)
            middle = (low + high) / 2
            inside = (low < here + step) & (here + step < high)
            is_close = np.abs(excess) <= max(BEFORE_ANY_STEP * smaller, ROUNDING * tail)
            is_short = inside & (np.abs(step) < SHORT_STEP * room)
            will_be_close = is_short & (np.abs(excess) < BEFORE_HALLEY_STEP * smaller)
            has_digits_left = (low < middle) & (middle < high)
            left[unsettled] = low
            right[unsettled] = high
            at[unsettled] = np.select([is_close, inside], [here, here + step], middle)
            unsettled = unsettled[has_digits_left & ~is_close & ~will_be_close]
        raise ArithmeticError("The search for the ends of the interval did not converge.")

    def _halley(
        self, tail: float, here: Array, p: Array, centres: Array, scales: Array
    ) -> tuple[Array, Array, Array]:
        """By how much the probability below `here` exceeds `tail`, and the step that mends it.

        Last is the distance over which the densities are smooth, so that the step can be trusted.
        """
        z = (here[:, None] - centres) / scales
        heights = np.exp(student.log_density(z, self.dof))
        excess = _average(_below(z, student.tail(z, self.dof, heights)), p) - tail
        heights /= scales
        density = _average(heights, p) + np.finfo(float).tiny
        falls = heights * (1 + 1 / self.dof) * z / (1 + z**2 / self.dof) / scales
        bend = _average(falls, p) / density
        step = -excess / np.maximum(density + excess * bend / 2, density / 2)
        room = (scales * np.maximum(np.abs(z), 1)).min(axis=1)
        return excess, step, room


def rows_at_once(components: int) -> int:
    """How many mixtures are best worked on together."""
    return max(VALUES_IN_A_BLOCK // components, FEWEST_ROWS)


def _average(values: Array, p: Array) -> Array:
    return values @ p if p.ndim == 1 else np.einsum("nk,nk->n", values, p)


def _below(z: Array, tail: Array) -> Array:
    """The probability below z, from that beyond |z|."""
    return np.abs((z > 0) - tail)


def _log_sum_exp(values: Array) -> Array:
    """For each row. SciPy's takes several times as long."""
    highest = np.maximum(values.max(axis=1), np.finfo(float).min)
    return highest + np.log(np.exp(values - highest[:, None]).sum(axis=1))
