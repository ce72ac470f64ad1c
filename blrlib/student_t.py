"""Predictions when the noise is unknown: a Student-t, or an average of several (lecture 08)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from blrlib._inputs import checks
from blrlib._numerics.blocks import Measure, by_rows
from blrlib._numerics.mixtures import Mixtures, rows_at_once
from blrlib._printing import brief
from blrlib.typing import Array


@dataclass(frozen=True, eq=False)
class Components:
    """K Student-t distributions for each input.

    Attributes
    ----------
    probabilities : shape (K,)
    noise : shape (K,)
        The noise's part of each squared scale.
    inputs
        A row for each prediction, in memory or in a Dask array. A single Student-t needs none.
    curves
        For n of those rows and their numbers: how far each centre lies from the overall mean, and
        the curve's part of each squared scale, as two arrays (n, K).
    noise_scale
        What the noise's standard deviation is multiplied by, at each input.
    """

    probabilities: Array
    noise: Array
    inputs: Any = None
    curves: Callable[[Any, Any], tuple[Array, Array]] | None = None
    noise_scale: Array | float = 1.0


@dataclass(frozen=True, eq=False, repr=False)
class StudentPrediction:
    """Reads like a `Prediction`, but has heavier tails.

    With `dof` of 2 or less the variance is infinite, while intervals are still finite. Where the
    data say nothing, the interval is infinite too.
    """

    mean: Array
    dof: float
    _curve_scale2: Array  # The curve's variance times (ν − 2)/ν, which is finite for any ν.
    _components: Components

    @property
    def var(self) -> Array:
        """The variance of each new target, s² ν/(ν − 2) for the squared scale s²."""
        nu = self.dof
        parts = self._components
        s2 = self._curve_scale2 + parts.probabilities @ parts.noise * parts.noise_scale**2
        return s2 / (1 - 2 / nu) if nu > 2 else np.where(s2, np.inf, 0)

    @property
    def std(self) -> Array:
        """The standard deviation of each new target."""
        return np.sqrt(self.var)

    @property
    def curve(self) -> Self:
        """The same for the curve itself, which has no noise."""
        quiet = replace(self._components, noise=0 * self._components.noise)
        return replace(self, _components=quiet)

    def with_noise_times(self, scale: Array | float) -> Self:
        """The same, with the noise's standard deviation multiplied by `scale`."""
        return replace(self, _components=replace(self._components, noise_scale=scale))

    def interval(self, level: float = 0.95) -> tuple[Array, Array]:
        """(low, high): for each input, the central interval that holds `level` of the mass."""
        tail = checks.tail(level)
        below, above = self._measured(lambda own, _: own.interval(tail))
        return self.mean + below, self.mean + above

    def logpdf(self, t: ArrayLike) -> Array:
        """The log density of each target under its own prediction."""
        r = checks.targets_for(len(self.mean), t) - self.mean
        is_shared = len(self.mean) == 1  # One prediction serves any number of targets.

        def log_density(own: Mixtures, numbers: Any) -> list[Array]:
            return [own.logpdf(r if is_shared and len(numbers) else r[numbers])]

        return self._measured(log_density)[0]

    def _measured(self, measure: Measure) -> Sequence[Array]:
        """What `measure(mixtures, their numbers)` gives, with each mixture moved to mean zero."""
        inputs = self._components.inputs if self._components.curves else self._curve_scale2
        parts = replace(self._components, inputs=None)  # `at` may be sent to Dask's workers.
        dof = self.dof
        N = len(self.mean)
        scales = np.broadcast_to(parts.noise_scale, N)

        def at(rows: Any, numbers: Any) -> Sequence[Array]:
            if parts.curves:
                centres, scale2 = parts.curves(rows, numbers)
            else:
                scale2 = rows[:, None]
                centres = np.zeros_like(scale2)
            noise = np.outer(scales[numbers] ** 2, parts.noise)
            mixtures = Mixtures(parts.probabilities, centres, scale2 + noise, dof)
            return measure(mixtures, numbers)

        return by_rows(at, inputs, np.arange(N), size=rows_at_once(len(parts.noise)))

    def __repr__(self) -> str:
        return f"StudentPrediction(mean={brief(self.mean)}, std={brief(self.std)})"
