"""Each target as the other rows would predict it, with the noise still unknown (lecture 10).

In each component, with leverage h and residual r, the prediction misses by r/(1 − h), and the
misfit Q falls by r²/(1 − h). Bayes' rule in reverse then takes the row out of the components'
probabilities.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, ndtri, softmax

from blrlib._inputs import checks
from blrlib._inputs.checks import UndeterminedError
from blrlib._numerics.mixtures import Mixtures, rows_at_once
from blrlib._printing import roughly
from blrlib.fitting.curves import Curves
from blrlib.fitting.model import Model
from blrlib.fitting.rows import Rows
from blrlib.typing import Array

FEWEST_DIGITS = 1e-6  # A share of 1 − h or of Q that is smaller than this has too few digits left.
MOST_SHIFT = 1e4  # Past this gain in a component's probability, the grid may no longer cover them.
MOST_REFITTED = 500  # The shrinking prior is scaled to the rows, so few rows are really left out.

Numbers = NDArray[np.intp]


class LeaveOneOut:
    """It reads like a prediction of the targets that were fitted.

    Attributes
    ----------
    t, mean, var, std
    log_density
        Of each target. It is −inf for a row that alone determines a weight.
    z
        Each target's place in its prediction, on the scale of a standard Gaussian.
    """

    def __init__(self, model: Model, rows: Rows, curves: Curves) -> None:
        if not curves.post.typical_noise:
            raise UndeterminedError("The columns give t exactly, so there is no noise to check.")
        self._model = replace(model, shrink=curves.post.shrunk)
        self._rows = rows
        self._curves = curves
        self._refitted: dict[int, Mixtures] = {}
        self.t: Array = rows.t
        self.mean, self.var, self.log_density, below, above = self._gathered(
            lambda own, t: (own.mean, own.var, own.logpdf(t), *own.tails(t))
        )
        self.z = np.where(below < above, ndtri(below), -ndtri(above))
        self.z[np.isinf(self.log_density)] = np.nan

    @property
    def std(self) -> Array:
        return np.sqrt(self.var)

    @property
    def alone(self) -> Numbers:
        """The rows that the others cannot predict."""
        return np.flatnonzero(np.isinf(self.log_density))

    @property
    def score(self) -> float:
        """The sum of the log densities. Higher is better."""
        return float(self.log_density.sum())

    def interval(self, level: float = 0.95) -> tuple[Array, Array]:
        tail = checks.tail(level)
        low, high = self._gathered(lambda own, _: own.interval(tail))
        return low, high

    def logpdf(self, t: ArrayLike) -> Array:
        t = np.broadcast_to(checks.targets_for(len(self.t), t), self.t.shape)
        return self._gathered(lambda own, values: (own.logpdf(values),), t)[0]

    def coverage(self, level: float = 0.95) -> float:
        """The share of the targets inside their intervals, of those that have one."""
        z = np.delete(self.z, self.alone)
        return float(np.mean(ndtr(-np.abs(z)) > checks.tail(level)))

    def __repr__(self) -> str:
        z = np.nan_to_num(self.z)
        worst = int(np.abs(z).argmax())
        lines = [f"Each of {len(z):,} rows, predicted from the others"]
        if len(self.alone) < len(z):
            misses = np.delete(self.t - self.mean, self.alone)
            lines += [
                f"score {np.delete(self.log_density, self.alone).sum():,.1f}; "
                f"root-mean-square miss {roughly(float(np.sqrt(np.mean(misses**2))))}",
                f"inside 50%: {self.coverage(0.5):.0%}; inside 95%: {self.coverage():.0%}",
                f"most surprising: row {worst}, with z = {z[worst]:.1f}",
            ]
        if len(self.alone):
            lines.append(f"not counted: {described(self.alone)}, which the others cannot predict")
        return "\n".join(lines)

    def _gathered(self, measure: Any, t: Array | None = None) -> list[Array]:
        """The arrays that `measure(mixtures, targets)` gives, for all the rows."""
        t = self.t if t is None else t
        found: list[Array] = []
        for numbers, mixtures in self._pieces():
            values = measure(mixtures, t[numbers])
            found = found or [np.empty(len(t)) for _ in values]
            for whole, part in zip(found, values):
                whole[numbers] = part
        return found

    def _pieces(self) -> Iterator[tuple[Numbers, Mixtures]]:
        N = len(self.t)
        size = rows_at_once(len(self._curves.noise))
        for start in range(0, N, size):
            numbers = np.arange(start, min(start + size, N))
            mixtures, is_sound = self._by_formula(numbers)
            if is_sound.any():
                yield numbers[is_sound], mixtures
            for row in numbers[~is_sound]:
                if row not in self._refitted:
                    self._refitted[row] = self._by_refitting(row)
                yield np.array([row]), self._refitted[row]

    @np.errstate(all="ignore")
    def _by_formula(self, numbers: Numbers) -> tuple[Mixtures, NDArray[np.bool_]]:
        """The predictions of the rows for which the formula can be trusted, and which they are."""
        post = self._curves.post
        t = self.t[numbers]
        centres, curve, noise = _at(self._curves, self._rows, numbers)
        r = t[:, None] - centres
        unexplained = 1 - curve / noise  # 1 − h
        kept = 1 - r**2 / (unexplained * noise * post.dof)  # The share of Q that is left.
        nu = post.dof - 1
        scale2 = noise / unexplained * kept * (1 + 1 / np.float64(nu))
        each = Mixtures(post.probabilities, t[:, None] - r / unexplained, scale2, nu)
        p = softmax(np.log(post.probabilities) - each.log_heights(t), axis=1)

        is_sound = (unexplained > FEWEST_DIGITS) & (kept > FEWEST_DIGITS) & (nu > 0)
        is_sound = (is_sound & (p < MOST_SHIFT * post.probabilities + FEWEST_DIGITS)).all(axis=1)
        is_sound &= not (post.shrunk and len(self.t) <= MOST_REFITTED)
        return Mixtures(p[is_sound], each.centres[is_sound], scale2[is_sound], nu), is_sound

    def _by_refitting(self, row: int) -> Mixtures:
        try:
            curves = self._model.fitted_to(self._rows.without(row))
        except UndeterminedError:
            return Mixtures(
                np.ones(1), np.full((1, 1), self._curves.height), np.full((1, 1), np.inf), 1
            )
        centres, curve, noise = _at(curves, self._rows, np.array([row]))
        return Mixtures(curves.post.probabilities, centres, curve + noise, curves.post.dof)


def _at(curves: Curves, rows: Rows, numbers: Numbers) -> tuple[Array, Array, Array]:
    """For those rows and each component: the centre, and the squared scales of curve and noise."""
    members = None if rows.members is None else rows.members[numbers]
    scale = np.ones(len(numbers)) if rows.scale is None else rows.scale[numbers]
    changes = rows.X[numbers] - curves.columns.centre
    centres, curve = curves.each(changes, np.ones(len(numbers)), members)
    return centres, curve, np.outer(scale**2, curves.noise)


def described(rows: Numbers) -> str:
    more = f" and {len(rows) - 3:,} more" if len(rows) > 3 else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:3]))}{more}"
