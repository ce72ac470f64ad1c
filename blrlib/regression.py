"""`fit`: regression with nothing to set, in the user's own units and names (lecture 08)."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from blrlib import inputs
from blrlib.averaging import average_over_g
from blrlib.factor import Data, Factor, factorize
from blrlib.gaussian import moments
from blrlib.inputs import Array, UndeterminedError
from blrlib.spectrum import decompose
from blrlib.student import Components, StudentPrediction
from blrlib.triangular import lengths, rounding, triangularize


def fit(X: Data, t: ArrayLike | None = None) -> "Fit":
    """Fit t = intercept + Xw + noise, averaging over the noise level and the prior's width.

    Predictions do not depend on the units or the origin of any column, or of the target.
    A constant column is ignored, since the intercept does its job.

    Parameters
    ----------
    X : shape (N, M) or (N,)
        The inputs, or a design matrix. A pandas table keeps its column names.
    t : shape (N,)

    Examples
    --------
    >>> from blrlib.datasets import hubble
    >>> model = fit(hubble()["distance"], hubble()["velocity"])
    >>> np.round(model.predict([2.5]).interval(0.95))
    array([[ 420.],
           [1601.]])
    """
    return Fit(factorize(X if isinstance(X, Factor) else _as_table(X), t, "X"))


class Fit:
    """What `fit` found. Print it for a table of the weights.

    Attributes
    ----------
    N
    names
        "intercept", then the name of each column.
    w : shape (M + 1,)
        The posterior mean of the intercept and of each column's weight.
    noise_std
        A typical value for the standard deviation of the noise. It is 0 for an exact fit.
    """

    def __init__(self, data: Factor) -> None:
        self.N, M = data.N, len(data.origin) - 1
        if self.N < 2:
            raise UndeterminedError(f"fit needs at least 2 points, but has {self.N}.")
        self._columns = data.names
        self.names = ("intercept", *(data.names or (f"x{j}" for j in range(M))))

        # The ones come first in R, so its first row holds the means and the rest are centred.
        self._centre = data.origin + data.R[0, 1:] / data.R[0, 0]
        centred = data.R[1:, 1:]
        spread = lengths(centred)
        stored = np.hypot(spread, np.sqrt(self.N) * self._centre)
        varies = spread > rounding(1) * stored
        per_unit = np.divide(1, spread, out=np.zeros(M + 1), where=varies)
        self._used, self._per_unit, self._t_unit = varies[:-1], per_unit[:-1], spread[-1]

        Z, sizes = centred * per_unit, stored * per_unit
        Z, sizes, z, z_size = Z[:, :-1][:, self._used], sizes[:-1][self._used], Z[:, -1], sizes[-1]
        spectrum = decompose(Z, z, self.N - 1, sizes, z_size)
        self._post = post = average_over_g(spectrum, self.N)
        self._V = np.zeros((M, len(spectrum.s)))
        self._V[self._used] = spectrum.V

        # The mixture's covariance is the mean of its covariances plus the covariance of its means.
        p, to_weights = post.probabilities, self._V * self._per_unit[:, None] * self._t_unit
        self._mean = p @ post.means
        between = np.sqrt(p * max(1 - 2 / post.dof, 0))[:, None] * (post.means - self._mean)
        root = triangularize(np.vstack([np.diag(np.sqrt(p @ post.spreads)), between]))
        self._spread, slopes = to_weights @ root.T, to_weights @ self._mean
        if not post.noise.any():  # In an exact fit, what is left of the other weights is rounding.
            slopes[np.abs(self._V @ self._mean) < 1e-12] = 0
        self.w = np.append(self._centre[-1] - self._centre[:-1] @ slopes, slopes)
        self.noise_std = float(np.sqrt(p @ post.noise) * self._t_unit)

    def predict(self, X_new: ArrayLike) -> StudentPrediction:
        """The distribution of the target at each row. A table or a dict is matched by name."""
        table = self._matched(X_new)
        rows = inputs.matrix(table, "X_new")
        if rows.shape[1] != len(self._used):
            raise ValueError(
                f"X_new has {rows.shape[1]} columns but X had {len(self._used)}; "
                "a single point is one row, such as [[1.0, 2.0]]."
            )
        prediction = self._combinations(rows - self._centre[:-1], np.broadcast_to(1.0, len(rows)))
        if not np.isfinite(prediction.mean).all():
            inputs.require_finite(rows, "X_new", table)
        return prediction

    @cached_property
    def weights(self) -> StudentPrediction:
        """The posterior of each of `w`, with `.mean`, `.std` and `.interval(level)`."""
        rows = np.vstack([-self._centre[:-1], np.eye(len(self._used))])
        return self._combinations(rows, np.eye(1, len(rows))[0]).curve

    def _combinations(self, rows: Array, level: Array) -> StudentPrediction:
        """The distribution of rowsᵀw + level × (the curve's height at the centre of the data)."""
        post, unit2 = self._post, self._t_unit**2
        mean, scale2 = moments(rows, self.w[1:], self._spread)
        mean += level * self._centre[-1]
        scale2 += level * (self.noise_std**2 / self.N)
        if self._V.shape[1] < self._used.sum():
            scale2 += self._split(rows)[1] * (post.probabilities @ post.unseen * unit2)
        parts = Components(
            post.probabilities, partial(self._curves, rows, level), post.noise * unit2
        )
        return StudentPrediction(mean, post.dof, scale2, parts)

    def _curves(self, rows: Array, level: Array, which: slice) -> tuple[Array, Array]:
        post, (along, across) = self._post, self._split(rows[which])
        scale2 = along**2 @ post.spreads.T + np.outer(across, post.unseen)
        scale2 += np.outer(level[which], post.noise / self.N)
        return along @ (post.means - self._mean).T * self._t_unit, scale2 * self._t_unit**2

    def _split(self, rows: Array) -> tuple[Array, Array]:
        """Coordinates along the axes that the data reach, and the squared distance from them."""
        z = rows * self._per_unit
        along = z @ self._V
        if self._V.shape[1] == self._used.sum():
            return along, np.zeros(len(z))
        z -= along @ self._V.T
        return along, np.einsum("nm,nm->n", z, z)

    def _matched(self, X_new: Any) -> Any:
        """`X_new` with the columns of X, in their order."""
        columns = self.names[1:]
        one_row = getattr(X_new, "ndim", 0) == 1 and hasattr(X_new, "keys")
        if isinstance(X_new, Mapping) or (one_row and set(columns) <= set(X_new.keys())):
            if missing := [name for name in columns if name not in X_new]:
                raise ValueError(f"X_new needs a value for {missing[0]!r}.")
            return np.column_stack([inputs.finite(X_new[n], f"X_new[{n!r}]") for n in columns])
        table = _as_table(X_new)
        given = inputs.column_names(table)
        if given is None or self._columns in (None, given):
            return table
        for name in self.names[1:]:
            if given.count(name) != 1 or self.names[1:].count(name) != 1:
                raise ValueError(f"X_new needs exactly one column {name!r}, but has {given}.")
        return table.iloc[:, [given.index(name) for name in self.names[1:]]]

    def __repr__(self) -> str:
        width = max(map(len, self.names))
        lines = [f"{'':{width}} {'weight':>11} {'sd':>11} {'95% from':>11} {'to':>11}"]
        columns = zip(self.w, self.weights.std, *self.weights.interval(0.95))
        for name, used, numbers in zip(self.names, [True, *self._used], columns):
            cells = " ".join(f"{_shown(number, numbers[3] - numbers[2]):>11}" for number in numbers)
            lines.append(f"{name:{width}} {cells if used else '(constant, so not used)':>47}")
        noise = (
            f"noise sd about {self.noise_std:.3g}"
            if self.noise_std
            else "no noise: the columns give t exactly"
        )
        return "\n".join([*lines, f"{self.N:,} points; {noise}"])


def _shown(number: float, width: float) -> str:
    """`number` with enough digits to tell apart the ends of an interval of this width."""
    if not (np.isfinite(number) and width > 1e-12 * abs(number) + 1e-100):
        return f"{number:.6g}" if abs(number) > 1e-100 else "0"
    place = int(np.floor(np.log10(width))) - 2
    if -7 <= place <= 6:
        return f"{number:z,.{max(-place, 0)}f}"
    return f"{number:.{max(int(np.log10(abs(number) + width)) - place, 1)}e}"


def _as_table(X: Any) -> Any:
    """One input, given as a flat list or a pandas series, is a table of one column."""
    if getattr(X, "ndim", None) == 1 and getattr(X, "name", None) and hasattr(X, "to_frame"):
        return X.to_frame()
    if not hasattr(X, "ndim") or (X.ndim < 2 and not hasattr(X, "reshape")):
        X = inputs.numeric(X, "X")
    return X.reshape(-1, 1) if X.ndim < 2 else X
