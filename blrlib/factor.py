"""Any number of rows, reduced to one small triangular matrix (lecture 09).

Every fit sees the data only through sums of products of columns: ΦᵀΦ, Φᵀt and tᵀt. A triangular
R with RᵀR = [Φ t]ᵀ[Φ t] has the same sums in M + 1 rows, so it can stand in for the data.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from blrlib import inputs, parallel
from blrlib.inputs import Array
from blrlib.reduction import reduce_rows
from blrlib.triangular import triangularize


@dataclass(frozen=True, eq=False)
class Factor:
    """N rows of data, as the triangular factor R of [1, Φ − origin, t − origin].

    `origin` is the first row of [Φ t], or 0 where that does as well. Measuring from it keeps the
    digits of columns such as dates, whose changes are small beside their size, and makes a constant
    column exactly zero.
    """

    R: Array
    N: int
    origin: Array
    names: tuple[str, ...] | None = None

    def __add__(self, other: "Factor") -> Self:
        """Both sets of rows together: stack the triangles, and make a triangle again."""
        if not isinstance(other, Factor):
            return NotImplemented
        named = self.names and other.names and self.names != other.names
        if named or len(self.origin) != len(other.origin):
            ours, theirs = (f.names or len(f.origin) - 1 for f in (self, other))
            raise ValueError(f"To be merged, data need the same columns, not {ours} and {theirs}.")
        origin = self.origin if self.N else other.origin
        R = triangularize(np.vstack([self.measured_from(origin), other.measured_from(origin)]))
        return replace(
            self, R=R, N=self.N + other.N, origin=origin, names=self.names or other.names
        )

    def __radd__(self, zero: int) -> Self:
        """So that `sum` works, which starts from 0."""
        return self if zero == 0 else NotImplemented

    def measured_from(self, origin: Array | float) -> Array:
        """R for another origin. Moving it adds multiples of the ones, which touch row 0 alone."""
        R = self.R.copy()
        R[:1, 1:] += R[:1, :1] * (self.origin - origin)
        return R

    def stand_in(self) -> tuple[Array, Array]:
        """A few rows (Φ, t) with the same ΦᵀΦ, Φᵀt and tᵀt as all the data."""
        R = self.measured_from(0.0)
        return R[:, 1:-1], R[:, -1]


Data = ArrayLike | Factor


def factorize(Phi: Data, t: ArrayLike | None, name: str = "Phi") -> Factor:
    """Check the data and reduce them, by the fast route where that is accurate."""
    if isinstance(Phi, Factor) and t is None:
        return Phi
    if isinstance(Phi, Factor) or t is None:
        raise TypeError(f"Give the data either as {name} and t, or as a summary alone.")
    if parallel.is_dask(Phi):
        return parallel.add_up(_in_memory, Phi, t, name)
    return _in_memory(Phi, t, name, inputs.column_names(Phi))


def _in_memory(Phi: ArrayLike, t: ArrayLike, name: str, names: tuple[str, ...] | None) -> Factor:
    design, targets = inputs.matrix(Phi, name), inputs.flat(inputs.numeric(t, "t"), "t")
    inputs.require_one_target_a_row(len(design), len(targets), name)
    R, origin = reduce_rows(design, targets)
    if not np.isfinite(R).all():
        inputs.require_finite(design, name, Phi)
        inputs.require_finite(targets, "t", t)
        raise ValueError(f"The values in {name} or t are too large to add up; use larger units.")
    return Factor(R, len(design), origin, names)
