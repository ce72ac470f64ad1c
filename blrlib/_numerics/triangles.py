"""The few operations on upper-triangular matrices that all the fitting comes down to."""

import numpy as np
from scipy.linalg import lapack

from blrlib._inputs.tables import FLOAT64_PRECISION
from blrlib.typing import Array

# SciPy shares the work on larger matrices among threads of its own, which then fight NumPy's.
SMALL = 64
LEAST_BAND = 24  # Rows of a triangle that are multiplied together.
MOST_BANDS = 3  # Each product waits for the threads of the BLAS, which is slow on a busy machine.


def triangularize(A: Array) -> Array:
    """The R of A = QR: upper triangular, with RᵀR = AᵀA and no more rows than columns."""
    return np.asarray(np.linalg.qr(A, mode="r"))


def extend(R: Array, rows: Array) -> Array:
    """`triangularize` for a square triangle with `rows` below it, skipping the triangle's zeros."""
    columns_at_once = 8 if len(R) < 100 else 32
    return lapack.dtpqrt(0, min(len(R), columns_at_once), R, rows)[0]


def multiply(R: Array, columns: Array) -> Array:
    """R @ columns, skipping most of R's zeros. R may have one diagonal below its main one."""
    result = np.empty((len(R), columns.shape[1]))
    height = max(LEAST_BAND, len(R) // MOST_BANDS + 1)
    for top in range(0, len(R), height):
        band = slice(top, top + height)
        first = max(top - 1, 0)
        np.matmul(R[band, first:], columns[first:], out=result[band])
    return result


def solve(R: Array, b: Array) -> Array:
    """R⁻¹b, by back substitution."""
    return lapack.dtrtrs(R, b)[0]


def invert(R: Array) -> Array:
    """R⁻¹, which is upper triangular too."""
    return lapack.dtrtri(R)[0] if len(R) <= SMALL else np.linalg.inv(R)


def log_determinant(R: Array) -> float:
    """ln |det R|: a triangle's determinant is the product of its diagonal."""
    return float(np.log(np.abs(R.diagonal())).sum())


def lengths(A: Array) -> Array:
    """The length of each column, without the squares that could overflow."""
    return np.asarray(np.hypot.reduce(A, axis=0, initial=0.0))


def rounding(N: int) -> float:
    """The relative size below which a result from N rows is rounding error."""
    return FLOAT64_PRECISION * (4 + N**0.25)
