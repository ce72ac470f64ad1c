"""Any number of rows, reduced to one small triangular matrix (lecture 09).

Every fit sees the data only through sums of products of columns: ΦᵀΦ, Φᵀt and tᵀt. A triangular
R with RᵀR = [Φ t]ᵀ[Φ t] has the same sums in M + 1 rows, so it can stand in for the data.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import lapack

from blrlib import inputs
from blrlib.inputs import Array
from blrlib.triangular import invert, triangularize

BLOCK_VALUES = 2**16  # A block of rows this large stays in the processor's cache.
MOST_INFLATION = 1e6  # The Gram matrix may cost six of the sixteen digits; past that, use QR.


@dataclass(frozen=True, eq=False)
class Factor:
    """N rows of data, as the triangular factor R of [1, Φ − origin, t − origin].

    `origin` is the first row of [Φ t]. Measuring from it keeps the digits of columns such as
    dates, whose changes are small beside their size, and makes a constant column exactly zero.
    """

    R: Array
    N: int
    origin: Array

    def measured_from(self, origin: Array | float) -> Array:
        """R for another origin. Moving it adds multiples of the ones, which touch row 0 alone."""
        R = self.R.copy()
        R[:1, 1:] += R[:1, :1] * (self.origin - origin)
        return R

    def stand_in(self) -> tuple[Array, Array]:
        """A few rows (Φ, t) with the same ΦᵀΦ, Φᵀt and tᵀt as all the data."""
        R = self.measured_from(0.0)
        return R[:, 1:-1], R[:, -1]


def factorize(Phi: ArrayLike, t: ArrayLike, name: str = "Phi") -> Factor:
    """Check the data and reduce them, by the fast route where that is accurate."""
    design, targets = inputs.matrix(Phi, name), inputs.flat(inputs.numeric(t, "t"), "t")
    inputs.require_one_target_a_row(len(design), len(targets), name)
    N, M = design.shape
    origin = np.append(design[0], targets[0]).astype(np.float64) if N else np.zeros(M + 1)
    with np.errstate(all="ignore"):  # A NaN or an infinity reaches R, and is traced from there.
        R = None
        if N > 2 * M and N * M > 2000:
            R = _by_cholesky(_blocks(design, targets, origin))
        if R is None:
            R = _by_qr(_blocks(design, targets, origin), M + 2)
    if not np.isfinite(R).all():
        inputs.require_finite(design, name, Phi)
        inputs.require_finite(targets, "t", t)
        raise ValueError(f"The values in {name} or t are too large to add up; use larger units.")
    return Factor(R, N, origin)


def _blocks(Phi: NDArray[Any], t: NDArray[Any], origin: Array) -> Iterator[Array]:
    """[1, Φ − origin, t − origin], some rows at a time, in one reused buffer."""
    N, M = Phi.shape
    size = max(BLOCK_VALUES // (M + 2), 8 * M)
    buffer = np.ones((min(N, size), M + 2), order="F" if Phi.flags.f_contiguous else "C")
    for start in range(0, N, size):
        block = buffer[: N - start]
        np.subtract(Phi[start : start + size], origin[:-1], out=block[:, 1:-1])
        np.subtract(t[start : start + size], origin[-1:], out=block[:, -1])
        yield block


def _by_cholesky(blocks: Iterator[Array]) -> Array | None:
    """R from the Gram matrix, or None where squaring the data would lose too many digits."""
    gram: Any = sum(block.T @ block for block in blocks)
    varies = gram.any(axis=0)
    part = np.ix_(varies, varies)
    scale = np.sqrt(gram.diagonal()[varies])
    if not (1e-140 < scale.min() <= scale.max() < 1e140):
        return None
    unit, failed = lapack.dpotrf(gram[part] / scale / scale[:, None])
    if failed or (invert(unit) ** 2).sum(axis=1).max() > MOST_INFLATION:
        return None
    R = np.zeros_like(gram)
    R[part] = unit * scale
    return R


def _by_qr(blocks: Iterator[Array], columns: int) -> Array:
    """R by orthogonal steps, which never square the data: each block joins the triangle so far."""
    R: Array = np.zeros((0, columns))
    for block in blocks:
        R = triangularize(np.vstack([R, block]))
    return R
