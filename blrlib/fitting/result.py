"""What `fit` returns."""

import warnings
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from blrlib._inputs import checks, tables
from blrlib._numerics.dask_arrays import is_dask, with_known_sizes
from blrlib._numerics.factor import Factor
from blrlib._printing import roughly
from blrlib.fitting.curves import Curves
from blrlib.fitting.display import Shown, Tabular
from blrlib.fitting.draws import draw
from blrlib.fitting.left_out import LeaveOneOut
from blrlib.fitting.mixture import Correlated
from blrlib.fitting.model import Model
from blrlib.fitting.reading import Reader
from blrlib.fitting.report import Weights
from blrlib.fitting.rows import Rows
from blrlib.student_t import StudentPrediction
from blrlib.typing import Array, Seed

AGREEMENT = 1e-7  # For columns and targets of length 1.


class Fit(Tabular):
    """What `fit` found. Print it for a table of the weights.

    Attributes
    ----------
    N
    names
        "intercept", if there is one, and then the name of each column.
    w
        The posterior mean of each. Where the data cannot determine a weight, this is one of the
        values that fit, and `weights` has no bounds for it.
    noise_std
        A typical value for the standard deviation of the noise, where its scale is 1. It is 0 for
        an exact fit.
    shrunk
        Whether the prior pulled the weights towards zero.
    """

    def __init__(self, model: Model, reader: Reader, data: Rows | Factor) -> None:
        self._model = model
        self._reader = reader
        self._data = data if isinstance(data, Rows) and not is_dask(data.X) else None
        self._curves = curves = model.fitted_to(data)
        columns = curves.columns
        intercept = curves.height - columns.centre @ curves.slopes
        first = int(not model.has_intercept)

        self.N = columns.N
        self.names = ("intercept", *reader.column_names)[first:]
        self.w = np.concatenate([[intercept], curves.slopes])[first:]
        self.noise_std = curves.post.typical_noise**0.5 * columns.t_unit / (reader.noise_unit or 1)
        self.shrunk = curves.post.shrunk

    def predict(
        self, X_new: Any, *, noise_scale: Any = None, groups: Any = None, new_groups: bool = False
    ) -> StudentPrediction:
        """The distribution of the target at each row. A table or a dict is matched by name.

        A row that depends on a weight that the data could not determine gets an infinite interval.

        Parameters
        ----------
        noise_scale, groups
            As in `fit`. They are needed only if it was given arrays, and not columns' names.
        new_groups
            Whether a group that the fit has not seen is meant. With no groups given, all are new.
        """
        X = self._reader.inputs(X_new)
        curves = self._curves
        precision = float(tables.precisions(X).max())
        if precision > tables.FLOAT64_PRECISION:
            curves = Curves(curves.columns.for_rows_of(precision), curves.post, curves.groups)

        if is_dask(X) and curves.is_a_mixture:
            checks.require_no_categories(X, "X_new")
            X = with_known_sizes(X)
        members = self._reader.members(X_new, groups, X, may_be_new=new_groups)
        pred = curves.at(X, members)
        self._warn_of_unknown(pred)
        scale = self._reader.scale(X_new, noise_scale, len(pred.mean))
        return pred if scale is None else pred.with_noise_times(scale)

    @cached_property
    def weights(self) -> Weights:
        """The posterior of each of `w`, with `.mean`, `.std` and `.interval(level)`."""
        columns = self._curves.columns
        changes, level = self._weights_as_rows()
        own = self._curves.distribution(changes, level).curve
        prior_share = self._curves.prior_share(changes, level)
        first = int(self._model.has_intercept)
        held_at = {
            first + int(j): float(columns.centre[j]) for j in np.flatnonzero(columns.constant)
        }
        return Weights(**vars(own), names=self.names, prior_share=prior_share, _held_at=held_at)

    @cached_property
    def groups(self) -> Weights:
        """The posterior of how far each group's intercept lies from the common one."""
        if self._reader.labels is None:
            raise AttributeError("This fit has no groups.")
        J = len(self._reader.labels)
        none = np.zeros((J, self._reader.M))
        own = self._curves.distribution(none, np.zeros(J), np.arange(J)).curve
        names = tuple(self._reader.labels)
        return Weights(
            **vars(own), names=names, prior_share=np.zeros(J), _held_at={}, share_a_unit=True
        )

    @cached_property
    def group_std(self) -> float:
        """A typical value, near the posterior median, for the sd between the groups' intercepts."""
        post = self._curves.post
        if not (self._curves.groups and isinstance(post, Correlated)):
            raise AttributeError("This fit has no groups.")
        _, which = np.unique(post.g, return_inverse=True)
        p = np.bincount(which, post.probabilities)
        tau = np.bincount(which, post.probabilities * np.sqrt(post.g * self._curves.noise)) / p
        return float(np.interp(0.5, p.cumsum() - p / 2, tau))

    def to_frame(self, level: float = 0.95) -> Any:
        """The weights as a pandas table."""
        return self.weights.to_frame(level)

    def sample(self, n: int, rng: Seed = None) -> dict[str, Array]:
        """n joint draws of each weight by name, and of "noise_std". An unknown weight's are NaN.

        With groups there are also "group_std", and each group's offset as "column[label]".
        """
        draws = draw(self._curves, checks.whole(n, "n"), np.random.default_rng(rng))
        w = draws.at(*self._weights_as_rows())
        w[:, np.isin(self.names, self.weights.unknown)] = np.nan
        named = [
            *zip(self.names, w.T),
            ("noise_std", draws.noise_std / (self._reader.noise_unit or 1)),
        ]
        if draws.of_groups is not None and draws.group_std is not None:
            labels = [
                f"{self._reader.group_column or 'group'}[{one}]" for one in self._reader.labels
            ]
            named += [("group_std", draws.group_std), *zip(labels, draws.of_groups.T)]
        if len(dict(named)) < len(named):
            raise ValueError("Draws go by name, and two names are the same; rename a column.")
        return dict(named)

    def replicate(self, n: int, rng: Seed = None) -> Array:
        """n sets of targets, of shape (n, N), that the model might have given for the same rows."""
        rows = self._rows
        rng = np.random.default_rng(rng)
        draws = draw(self._curves, checks.whole(n, "n"), rng)
        y = draws.at(rows.X - self._curves.columns.centre, np.ones(self.N))
        if draws.of_groups is not None:
            y += draws.of_groups[:, rows.members]
        sd = draws.noise_std[:, None] * (1 if rows.scale is None else rows.scale)
        return y + sd * rng.standard_normal(y.shape)

    def leave_one_out(self) -> LeaveOneOut:
        """Each target as the other rows would predict it. Print it for a summary."""
        return self._left_out

    @cached_property
    def _left_out(self) -> LeaveOneOut:
        return LeaveOneOut(self._model, self._rows, self._curves)

    @cached_property
    def _rows(self) -> Rows:
        """The rows. The caller's own arrays may have been changed, so are copied and checked."""
        if self._data is None:
            raise TypeError(
                "This needs the rows in memory; a summary or a Dask array has not kept them."
            )
        rows = self._data.in_memory()
        if self._reader.formula:  # It made them, so no one else holds them.
            return rows
        rows = replace(rows, X=rows.X.copy(), t=rows.t.copy())
        if not _agree(self._curves, self._model.fitted_to(rows)):
            raise ValueError("X or t has been changed since it was fitted. Fit it again.")
        return rows

    def _weights_as_rows(self) -> tuple[Array, Array]:
        columns = self._curves.columns
        constant = columns.constant
        # The intercept is the curve where every column is 0, but for those that never varied.
        to_zero = np.where(constant, 0, -columns.centre)
        # A weight is the effect of a step of 1. In a constant column, the step must beat rounding.
        steps = np.where(constant, 1 + np.abs(columns.centre), 1)
        changes = np.vstack([to_zero, np.diag(steps)])
        level = np.concatenate([[1], np.zeros(len(steps))])
        first = int(not self._model.has_intercept)
        return changes[first:], level[first:]

    def _warn_of_unknown(self, pred: StudentPrediction) -> None:
        (rows,) = np.isinf(pred._curve_scale2).nonzero()
        if len(rows):
            others = f", and {len(rows) - 1:,} more," if len(rows) > 1 else ""
            warnings.warn(
                f"Row {rows[0]} of X_new{others} cannot be predicted without a weight that the "
                f"data do not determine ({', '.join(self.weights.unknown)}). "
                "The interval there is infinite, and the mean is only a guess.",
                stacklevel=3,
            )

    def _shown(self) -> Shown:
        table = self.weights._shown()
        reader = self._reader
        noise = "no noise: the columns give t exactly"
        if self.noise_std:
            noise = f"noise sd about {roughly(self.noise_std)}"
            noise += f" × {reader.noise_column or 'noise_scale'}" if reader.noise_unit else ""
        notes = [*table.notes, f"{self.N:,} points; {noise}"]
        if reader.labels is not None:
            groups = f"{len(reader.labels):,} groups" + f" of {reader.group_column}" * bool(
                reader.group_column
            )
            notes.append(f"{groups}, whose intercepts have sd about {roughly(self.group_std)}")
        for factor, level in reader.formula.baselines.items() if reader.formula else ():
            notes.append(f"{factor} is measured from {level}")
        notes += [
            f"prior of {one.name}: mean {one.mean:g}, sd {one.sd:g}" for one in self._model.beliefs
        ]
        if self.shrunk:
            notes.append("weights are shrunk towards zero: predict with them, do not report them")
        return replace(table, notes=notes)


def _agree(ours: Curves, theirs: Curves) -> bool:
    """Whether two fits are of the same data, by their centres, spreads and noise."""
    columns = ours.columns
    other = theirs.columns
    unit = columns.t_unit or 1
    gaps: list[Any] = [
        (columns.centre - other.centre) * columns.per_unit,
        (columns.per_unit - other.per_unit) / (columns.per_unit + columns.constant),
        [(ours.height - theirs.height) / unit, (columns.t_unit - other.t_unit) / unit],
        [ours.post.typical_noise**0.5 - theirs.post.typical_noise**0.5],
    ]
    return bool(np.abs(np.concatenate(gaps)).max() < AGREEMENT)
