"""The few operations on upper-triangular matrices that all the fitting comes down to."""

import numpy as np
from scipy.linalg import lapack

from blrlib.inputs import Array


def triangularize(A: Array) -> Array:
    """The R of A = QR: upper triangular, with RᵀR = AᵀA and no more rows than columns."""
    rows = min(A.shape)
    if not rows:
        return A[:0]
    packed, _, _ = lapack.dgeqrt(min(rows, 32 if rows > 100 else 8), A)
    return np.triu(packed[:rows])


def solve(R: Array, b: Array) -> Array:
    """R⁻¹b, by back substitution."""
    return lapack.dtrtrs(R, b)[0]


def invert(R: Array) -> Array:
    """R⁻¹, which is upper triangular too."""
    return lapack.dtrtri(R)[0]


def log_determinant(R: Array) -> float:
    """ln |det R|: a triangle's determinant is the product of its diagonal."""
    return float(np.log(np.abs(R.diagonal())).sum())


def lengths(A: Array) -> Array:
    """The length of each column, without the squares that could overflow."""
    return np.hypot.reduce(A, axis=0, initial=0.0)
