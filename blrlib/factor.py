"""Any number of rows, reduced to one small triangular matrix (lecture 09).

Every fit sees the data only through sums of products of columns: ΦᵀΦ, Φᵀt and tᵀt. A triangular
R with RᵀR = [Φ t]ᵀ[Φ t] has the same sums in M + 1 rows, so it can stand in for the data.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blrlib import inputs, parallel
from blrlib.inputs import Array
from blrlib.triangular import extend, invert, triangularize

# Values in a block of rows. It should stay in the processor's cache, and QR passes over it often.
GRAM_BLOCK, QR_BLOCK = 2**17, 2**14
MOST_INFLATION = 1e6  # The Gram matrix may cost six of the sixteen digits; past that, use QR.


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
    N, M = design.shape
    origin = np.zeros(M + 1)
    if N:
        origin[:-1], origin[-1] = design[0], targets[0]
    with np.errstate(all="ignore"):  # A NaN or an infinity reaches R, and is traced from there.
        R = _by_cholesky(_gram(design, targets, origin)) if _promising(design, targets) else None
        if R is None:
            R = _by_qr(design, targets, origin)
    if not np.isfinite(R).all():
        inputs.require_finite(design, name, Phi)
        inputs.require_finite(targets, "t", t)
        raise ValueError(f"The values in {name} or t are too large to add up; use larger units.")
    return Factor(R, N, origin, names)


def _promising(Phi: NDArray[Any], t: NDArray[Any]) -> bool:
    """Whether to try the Gram matrix: not for small data, nor if it fails on a sample of rows."""
    N, M = Phi.shape
    every = N // (500 + 4 * M)
    if every < 20:
        return N > 2 * M and N * M > 2000
    sample = np.column_stack([Phi[::every], t[::every]]).astype(np.float64)
    sample = sample[1:] - sample[0]
    return _by_cholesky(sample.T @ sample) is not None


def _slices(N: int, M: int, values: int) -> list[slice]:
    size = max(values // (M + 2), 8 * M) | 1  # Odd: a power of two is slow to transpose.
    return [slice(start, min(start + size, N)) for start in range(0, N, size)]


def _blocks(
    Phi: NDArray[Any], t: NDArray[Any], origin: Array, values: int, order: Any
) -> Iterator[Array]:
    """[1, Φ − origin, t − origin], some rows at a time, in one reused buffer."""
    slices = _slices(len(Phi), Phi.shape[1], values)
    buffer = np.ones((slices[0].stop if slices else 0, len(origin) + 1), order=order)
    shift = np.append(0, origin)
    for rows in slices:
        block = buffer[: rows.stop - rows.start]
        block[:, 1:-1], block[:, -1] = Phi[rows], t[rows]
        block -= shift
        yield block


def _gram(Phi: NDArray[Any], t: NDArray[Any], origin: Array) -> Any:
    """The sums of products of [1, Φ − origin, t − origin]. It may set parts of `origin` to 0."""
    N, M = Phi.shape
    moves = np.abs(Phi[:: max(N // 8, 1)] - origin[:-1]).max(axis=0)
    (far,) = (np.abs(origin[:-1]) > 10 * moves).nonzero()
    if Phi.dtype != np.float64 or any((Phi[:, j] != origin[j]).any() for j in far):
        order = "F" if Phi.flags.f_contiguous else "C"
        return sum(block.T @ block for block in _blocks(Phi, t, origin, GRAM_BLOCK, order))

    # Every column is constant or near enough to zero, so Φ can be multiplied where it lies.
    gram, ends = np.zeros((M + 2, M + 2)), slice(None, None, M + 1)
    slices = _slices(N, M, GRAM_BLOCK)
    buffer = np.ones((2, slices[0].stop))
    for rows in slices:
        block, ones_and_t = Phi[rows], buffer[:, : rows.stop - rows.start]
        np.subtract(t[rows], origin[-1:], out=ones_and_t[1])
        gram[1:-1, 1:-1] += block.T @ block
        gram[0, 1:-1] += ones_and_t[0] @ block
        gram[-1, 1:-1] += ones_and_t[1] @ block
        gram[-1, ends] += ones_and_t @ ones_and_t[1]
    gram[1:-1, ends] = gram[ends, 1:-1].T
    gram[0, ends] = N, gram[-1, 0]
    origin[:-1] = 0
    for j in far:
        origin[j], gram[j + 1], gram[:, j + 1] = Phi[0, j], 0, 0
    return gram


def _by_cholesky(gram: Array) -> Array | None:
    """R from the Gram matrix, or None where squaring the data has lost too many digits."""
    zero = ~gram.any(axis=0)
    scale = np.sqrt(gram.diagonal() + zero)
    if not (1e-140 < scale.min() <= scale.max() < 1e140):
        return None
    try:
        unit = np.linalg.cholesky((gram + np.diag(zero)) / scale / scale[:, None]).T
    except np.linalg.LinAlgError:
        return None
    if (invert(unit) ** 2).sum(axis=1).max() > MOST_INFLATION:
        return None
    return unit * (scale * ~zero)


def _by_qr(Phi: NDArray[Any], t: NDArray[Any], origin: Array) -> Array:
    """R by orthogonal steps, which never square the data: each block joins the triangle so far."""
    R: Array = np.zeros((len(origin) + 1,) * 2 if len(Phi) > len(origin) else (0, len(origin) + 1))
    for block in _blocks(Phi, t, origin, QR_BLOCK, "F"):
        R = extend(R, block) if len(R) else triangularize(block)
    return R
