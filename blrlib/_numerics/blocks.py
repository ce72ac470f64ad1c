"""Predicting a block of rows at a time, so that no large matrix is ever formed."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from blrlib._inputs import checks
from blrlib._numerics import dask_arrays
from blrlib.typing import Array

VALUES_IN_A_BLOCK = 2**15  # These stay in the processor's cache.
FEWEST_ROWS = 1024

# From some rows, and the same part of each vector beside them, to vectors with a value a row.
Measure = Callable[..., Sequence[Array]]


def in_blocks(
    moments: Measure, rows: ArrayLike, M: int, name: str, *beside: Any, size: int | None = None
) -> Sequence[Array]:
    """The means and variances that `moments` gives for `rows`, which must have M columns."""

    def checked(part: ArrayLike, name: str, *beside: Any) -> Sequence[Array]:
        matrix = checks.matrix(part, name) if M else np.asarray(part)
        checks.require_one_column_a_weight(matrix.shape[1], M, name)
        with np.errstate(invalid="ignore"):  # A NaN reaches the means, and is traced below.
            means, variances = by_rows(moments, matrix, *beside, size=size or rows_at_once(M))
        if not np.isfinite(means).all():
            checks.require_finite(matrix, name, part)
        return means, variances

    if dask_arrays.is_dask(rows):
        checks.require_no_categories(rows, name)
        return dask_arrays.join_rows(checked, rows, name, *beside)
    return checked(rows, name, *beside)


def by_rows(measure: Measure, rows: Any, *beside: Any, size: int) -> Sequence[Array]:
    """`measure(rows, *beside)`, worked out `size` rows at a time."""
    if dask_arrays.is_dask(rows):
        return dask_arrays.join_rows(
            lambda block, _, *own: by_rows(measure, block, *own, size=size), rows, "", *beside
        )
    if len(rows) <= size:
        return measure(rows, *beside)
    found: list[Array] = []
    for start in range(0, len(rows), size):
        block = slice(start, start + size)
        parts = measure(rows[block], *(vector[block] for vector in beside))
        found = found or [np.empty(len(rows)) for _ in parts]
        for whole, part in zip(found, parts):
            whole[block] = part
    return found


def rows_at_once(M: int) -> int:
    return max(VALUES_IN_A_BLOCK // max(M, 1), FEWEST_ROWS)


def squared_lengths(rows: Array) -> Any:
    """The sum of squares of each row."""
    return np.einsum("nm,nm->n", rows, rows)
