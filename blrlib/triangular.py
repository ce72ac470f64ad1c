"""The few operations on upper-triangular matrices that all the fitting comes down to.

Large products go through NumPy where they can. SciPy has threads of its own, and when the two take
turns they compete for the processor.
"""

import numpy as np
from scipy.linalg import lapack

from blrlib.inputs import Array


def triangularize(A: Array) -> Array:
    """The R of A = QR: upper triangular, with RᵀR = AᵀA and no more rows than columns."""
    if not 0 < A.size < 4000:
        return np.asarray(np.linalg.qr(A, mode="r"))
    packed = lapack.dgeqrf(A)[0][: min(A.shape)]  # The same, with less ceremony.
    return packed * (np.arange(len(packed))[:, None] <= np.arange(A.shape[1]))


def extend(R: Array, rows: Array) -> Array:
    """`triangularize` for a square triangle with `rows` below it, skipping the triangle's zeros."""
    return lapack.dtpqrt(0, min(len(R), 8 if len(R) < 100 else 32), R, rows)[0]


def solve(R: Array, b: Array) -> Array:
    """R⁻¹b, by back substitution."""
    return lapack.dtrtrs(R, b)[0]


def invert(R: Array) -> Array:
    """R⁻¹, which is upper triangular too."""
    if len(R) <= 64:
        return lapack.dtrtri(R)[0]
    half = len(R) // 2
    A, C = invert(R[:half, :half]), invert(R[half:, half:])
    return np.block([[A, -A @ R[:half, half:] @ C], [np.zeros((len(C), half)), C]])


def log_determinant(R: Array) -> float:
    """ln |det R|: a triangle's determinant is the product of its diagonal."""
    return float(np.log(np.abs(R.diagonal())).sum())


def lengths(A: Array) -> Array:
    """The length of each column, without the squares that could overflow."""
    return np.asarray(np.hypot.reduce(A, axis=0, initial=0.0))


def rounding(N: int) -> float:
    """The relative size below which a result from N rows is rounding error."""
    return 2.0**-52 * (4 + N**0.25)
