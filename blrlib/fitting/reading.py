"""How a fit reads a table: its inputs, the scale of each row's noise, and each row's group."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from blrlib._inputs import checks, tables
from blrlib._numerics.dask_arrays import is_dask
from blrlib._numerics.factor import Factor
from blrlib.fitting.rows import Members, Rows, of_table
from blrlib.typing import Array

if TYPE_CHECKING:
    from blrlib.fitting.formulas import Formula


@dataclass(frozen=True, eq=False)
class Reader:
    """What was learned from the table that was fitted, so that new rows are read alike.

    Attributes
    ----------
    names
        Of the columns, where they have any.
    noise_unit
        The noise's scale in a typical row. It is None if the noise does not change.
    noise_column, group_column
        Empty where the values were given as an array.
    labels
        Of the groups, as a pandas index.
    """

    M: int
    names: tuple[str, ...] | None
    formula: "Formula | None" = None
    noise_unit: float | None = None
    noise_column: str = ""
    labels: Any = None
    group_column: str = ""

    @property
    def has_intercept(self) -> bool:
        return self.formula is None or self.formula.has_intercept

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        return self.names or tuple(f"x{j}" for j in range(self.M))

    def inputs(self, table: Any) -> Any:
        """The columns of Φ for new rows, less the ones."""
        if self.formula:
            return self.formula.rows(_frame(table))
        X = tables.matching_columns(table, self.column_names, by_name=bool(self.names))
        if not is_dask(X) and len(shape := np.shape(X)) == 2 and shape[1] != self.M:
            raise ValueError(
                f"X_new has {shape[1]} columns but X had {self.M}; "
                "a single point is one row, such as [[1.0, 2.0]]."
            )
        return X

    def scale(self, table: Any, given: Any, N: int) -> Array | None:
        """The scale of each new row's noise, in the unit of `Rows.scale`, if the noise changes."""
        if self.noise_unit is None:
            if given is not None:
                raise ValueError("This fit has noise of one size, so predict takes no noise_scale.")
            return None
        if given is None and not self.noise_column:
            raise ValueError("This fit has changing noise, so predict needs noise_scale= too.")
        return _scale(table, self.noise_column if given is None else given, N) / self.noise_unit

    def members(self, table: Any, given: Any, X: Any, *, may_be_new: bool) -> Members | None:
        """The number of each new row's group. A new group has the one after the last."""
        if self.labels is None:
            if given is not None or may_be_new:
                raise ValueError("This fit has no groups.")
            return None
        N = np.shape(X)[0]
        if given is None and self.group_column and self.group_column in _frame(table):
            given = self.group_column
        if given is None and may_be_new:
            return np.full(N, len(self.labels))
        if given is None:
            needed = f"a column {self.group_column!r}" if self.group_column else "groups="
            raise ValueError(f"predict needs {needed}, or new_groups=True for groups not yet seen.")
        frame, name = _column(table, given, "groups", N)
        members = self.labels.get_indexer(frame[name])
        for label in frame[name][members < 0].unique():
            if isinstance(label, str) != (self.labels.inferred_type == "string"):
                raise ValueError(
                    f"Column {name!r} has {label!r}, which is not of the same type as the fit's "
                    f"groups, such as {self.labels[0]!r}."
                )
        if (members < 0).any() and not may_be_new:
            row = int(members.argmin())
            raise ValueError(
                f"Column {name!r} has {frame[name].tolist()[row]!r} in {frame.place(row)}, which "
                "is no group of the fit. If it is a new one, give new_groups=True."
            )
        return np.where(members < 0, len(self.labels), members)


def read(X: Any, t: Any, noise_scale: Any, groups: Any) -> tuple[Reader, Rows | Factor]:
    """The arguments of `fit`, as rows or as their summary."""
    is_plain = noise_scale is None and groups is None
    if not is_plain and (isinstance(X, Factor) or is_dask(X)):
        raise TypeError("noise_scale and groups need the rows themselves, in memory.")
    if isinstance(X, Factor) or t is None:
        if not isinstance(X, Factor) or t is not None:
            raise TypeError("Give fit X and t, a formula and a table, or a summary alone.")
        return Reader(X.M, X.names), X

    if isinstance(X, str):
        from blrlib.fitting.formulas import Formula

        table = _frame(t)
        formula = Formula(X, table, [groups] if isinstance(groups, str) else [])
        rows = Rows(formula.X, formula.t, formula.names, formula.precision)
        reader = Reader(len(formula.names), formula.names, formula)
    else:
        if isinstance(groups, str):
            raise TypeError(
                "Without a formula, give groups as an array, with a label for each row."
            )
        tables.require_same_rows(X, t, "X")
        table = X
        rows = of_table(tables.as_table(X), t)
        reader = Reader(len(rows.names) if rows.names else rows.X.shape[-1], rows.names)
    if is_plain:
        return reader, rows

    rows = rows.in_memory()
    if noise_scale is not None:
        rows, reader = with_noise_scale(rows, reader, _scale(table, noise_scale, len(rows.t)))
        reader = replace(reader, noise_column=_name(noise_scale))
    if groups is not None:
        frame, name = _column(table, groups, "groups", len(rows.t))
        members, labels = frame[name].factorize(sort=True)
        rows = replace(rows, members=members, groups=len(labels))
        reader = replace(reader, labels=labels.astype(object), group_column=_name(groups))
    return reader, rows


def with_noise_scale(rows: Rows, reader: Reader, scale: Array) -> tuple[Rows, Reader]:
    """Both, with the scale in a unit for which the rows' weights average 1."""
    least = scale.min()
    unit = float(least * np.mean((least / scale) ** 2) ** -0.5)
    return replace(rows, scale=scale / unit), replace(reader, noise_unit=unit)


def _name(given: Any) -> str:
    return given if isinstance(given, str) else ""


def _frame(table: Any) -> Any:
    from blrlib.fitting.frames import Frame  # It loads pandas.

    return table if isinstance(table, Frame) else Frame(table)


def _column(table: Any, given: Any, option: str, N: int) -> tuple[Any, str]:
    """A table with the column that `given` names or is, and that column's name."""
    if isinstance(given, str):
        return _frame(table), given
    given = given.compute() if is_dask(given) else given
    tables.require_same_rows(getattr(table, "source", table), given, "the table", option)
    frame = _frame({option: given if np.ndim(given) else np.full(N, given)})
    if frame.N != N:
        raise ValueError(f"{option} has {frame.N} values, but there are {N} rows.")
    return frame, option


def _scale(table: Any, given: Any, N: int) -> Array:
    frame, name = _column(table, given, "noise_scale", N)
    scale = checks.vector(frame[name], name)
    if not (scale > 0).all():
        row = int((scale <= 0).argmax())
        raise ValueError(
            f"The noise's scale must be positive, but {name!r} has {scale[row]:g} in "
            f"{frame.place(row)}."
        )
    return scale
