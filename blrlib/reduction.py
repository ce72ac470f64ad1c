"""The two ways from many rows to the triangular factor R of [1, Φ − origin, t − origin].

Cholesky's factor of the Gram matrix is as quick as ΦᵀΦ, but squaring the data loses twice as many
digits as need be. QR loses the fewest, and takes a few times as long (lecture 09).
"""

from collections.abc import Iterator
from functools import partial
from operator import call
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blrlib import cores
from blrlib.inputs import Array
from blrlib.triangular import extend, invert, triangularize

MOST_INFLATION = 1e6  # The Gram matrix may cost six of the sixteen digits; past that, use QR.
# Values in a block of rows. It should stay in the processor's cache, and QR passes over it often.
GRAM_BLOCK, QR_BLOCK = 2**17, 2**14


@np.errstate(all="ignore")  # A NaN or an infinity reaches R, and the caller traces it from there.
def reduce_rows(Phi: NDArray[Any], t: NDArray[Any]) -> tuple[Array, Array]:
    """R, and the origin from which the data were measured."""
    origin = np.zeros(Phi.shape[1] + 1)
    if len(t):
        origin[:-1], origin[-1] = Phi[0], t[0]
    if _promising(Phi, t):
        gram, used = _gram(Phi, t, origin)
        if (R := _by_cholesky(gram)) is not None:
            return R, used
    return _by_qr(Phi, t, origin), origin


def _promising(Phi: NDArray[Any], t: NDArray[Any]) -> bool:
    """Whether to try the Gram matrix: not for small data, nor if it fails on a sample of rows."""
    N, M = Phi.shape
    every = N // (500 + 4 * M)
    if every < 20:
        return N > 2 * M and N * M > 2000
    sample = np.column_stack([Phi[::every], t[::every]]).astype(np.float64)
    sample = sample[1:] - sample[0]
    return _by_cholesky(sample.T @ sample) is not None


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
    R: Array = np.zeros((len(origin) + 1 if len(t) > len(origin) else 0, len(origin) + 1))
    for block in _blocks(Phi, t, origin, _slices(Phi, QR_BLOCK), "F"):
        R = extend(R, block) if len(R) else triangularize(block)
    return R


def _gram(Phi: NDArray[Any], t: NDArray[Any], origin: Array) -> tuple[Array, Array]:
    """The sums of products of [1, Φ − origin, t − origin], and the origin used."""
    slices = _slices(Phi, GRAM_BLOCK)
    add_up = cores.add_up if Phi.shape[1] <= 32 else call  # Wider, the BLAS shares it out itself.
    moves = np.abs(Phi[:: max(len(t) // 8, 1)] - origin[:-1]).max(axis=0)
    (far,) = (np.abs(origin[:-1]) > 10 * moves).nonzero()
    if Phi.dtype != np.float64 or any((Phi[:, j] != origin[j]).any() for j in far):
        return add_up(partial(_shifted_products, Phi, t, origin), slices), origin

    # Every column is constant or near enough to zero, so Φ can be multiplied where it lies.
    gram = add_up(partial(_products, Phi, t, origin[-1:]), slices)
    used = np.zeros(len(origin))
    used[-1] = origin[-1]
    for j in far:
        used[j], gram[j + 1], gram[:, j + 1] = origin[j], 0, 0
    return gram, used


@np.errstate(all="ignore")
def _shifted_products(
    Phi: NDArray[Any], t: NDArray[Any], origin: Array, slices: list[slice]
) -> Any:
    order = "F" if Phi.flags.f_contiguous else "C"
    return sum(block.T @ block for block in _blocks(Phi, t, origin, slices, order))


@np.errstate(all="ignore")
def _products(Phi: Array, t: NDArray[Any], t_origin: Array, slices: list[slice]) -> Array:
    size = Phi.shape[1] + 2
    gram, ends = np.zeros((size, size)), slice(None, None, size - 1)
    buffer = np.ones((2, slices[0].stop - slices[0].start))
    for rows in slices:
        block, ones_and_t = Phi[rows], buffer[:, : rows.stop - rows.start]
        np.subtract(t[rows], t_origin, out=ones_and_t[1])
        gram[1:-1, 1:-1] += np.dot(block.T, block)  # Unlike @, this lets other threads run.
        gram[0, 1:-1] += np.dot(ones_and_t[0], block)
        gram[-1, 1:-1] += np.dot(ones_and_t[1], block)
        gram[-1, ends] += ones_and_t @ ones_and_t[1]
        gram[0, 0] += len(block)
    gram[:-1, ends] = gram[ends, :-1].T
    return gram


def _slices(Phi: NDArray[Any], values: int) -> list[slice]:
    N, M = Phi.shape
    size = max(values // (M + 2), 8 * M) | 1  # Odd, since a power of two is slow to transpose.
    return [slice(start, min(start + size, N)) for start in range(0, N, size)]


def _blocks(
    Phi: NDArray[Any], t: NDArray[Any], origin: Array, slices: list[slice], order: Any
) -> Iterator[Array]:
    """[1, Φ − origin, t − origin], some rows at a time, in one reused buffer."""
    longest = max((rows.stop - rows.start for rows in slices), default=0)
    buffer, shift = np.ones((longest, len(origin) + 1), order=order), np.append(0, origin)
    for rows in slices:
        block = buffer[: rows.stop - rows.start]
        block[:, 1:-1], block[:, -1] = Phi[rows], t[rows]
        block -= shift
        yield block
