"""Basis functions and the design matrix (lecture 04).

A basis is any function from N inputs to one or more columns of N values. None of those here
includes the constant φ₀ = 1: `design_matrix` adds it once, however many bases are combined.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from blrlib import inputs, parallel
from blrlib.inputs import Array

Basis = Callable[[Array], ArrayLike]


def design_matrix(x: ArrayLike, *bases: Basis, bias: bool = True) -> Array:
    """Φ, whose entry in row n and column j is φⱼ(xₙ).

    Parameters
    ----------
    x : shape (N,) or (N, D)
        The inputs. A single number counts as one point. A Dask array gives a Dask array.
    *bases
        Functions from `x` to shape (N,) or (N, K). Their columns stand side by side.
    bias
        Whether the first column is φ₀ = 1.

    Examples
    --------
    >>> design_matrix([1, 2, 3], polynomial(2))
    array([[1., 1., 1.],
           [1., 2., 4.],
           [1., 3., 9.]])
    """
    if parallel.is_dask(x):
        return parallel.map_rows(partial(_in_memory, bases=bases, bias=bias), x)
    return _in_memory(x, bases, bias)


def _in_memory(x: ArrayLike, bases: tuple[Basis, ...], bias: bool) -> Array:
    points = np.atleast_1d(inputs.finite(x, "x"))
    if points.ndim > 2:
        raise ValueError(f"x must have shape (N,) or (N, D), but has shape {points.shape}.")
    if not bases:
        raise ValueError("design_matrix needs a basis; a straight line is polynomial(1).")
    columns: list[Array] = [np.ones((len(points), int(bias)))]
    for number, basis in enumerate(bases, start=1):
        if not callable(basis):
            raise TypeError(f"Basis {number} is {basis!r}, not a function such as polynomial(3).")
        block = inputs.finite(basis(points.copy()), f"The result of basis {number}")
        if block.ndim not in (1, 2) or len(block) != len(points):
            raise ValueError(
                f"Basis {number} returned shape {block.shape} for {len(points)} points; "
                "it must return one row a point."
            )
        columns.append(block)
    return np.column_stack(columns)


def polynomial(degree: int) -> Basis:
    """x, x², …, up to `degree`. With D inputs: all D of them, then their squares, and so on.

    Products of different inputs are not included; pass a function of your own for those.
    """
    degree = inputs.whole(degree, "degree")

    def powers(x: Array) -> Array:
        x = _rows(x)
        repeated = np.broadcast_to(x[:, None, :], (len(x), degree, x.shape[1]))
        return repeated.cumprod(axis=1).reshape(len(x), degree * x.shape[1])

    return powers


def fourier(*, period: float, harmonics: int = 1) -> Basis:
    """sin(2πkx / period) and cos(2πkx / period), in that order, for k = 1 … `harmonics`."""
    period = inputs.positive(period, "period")
    k = np.arange(1, inputs.whole(harmonics, "harmonics", least=1) + 1)

    def waves(x: Array) -> Array:
        angles = 2 * np.pi * _one_input(x, "fourier") / period * k
        return np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(len(x), 2 * len(k))

    return waves


def gaussian_bumps(centres: ArrayLike, *, width: float) -> Basis:
    """exp(−‖x − μⱼ‖² / 2s²) for each centre μⱼ, with s = `width`.

    `centres` has shape (K,) for one input, and (K, D) for D inputs.
    """
    mu = _rows(inputs.finite(centres, "centres")).copy()
    s = inputs.positive(width, "width")

    def bumps(x: Array) -> Array:
        x = _rows(x)
        if x.shape[1] != mu.shape[1]:
            raise ValueError(f"x has {x.shape[1]} inputs a point, the centres {mu.shape[1]}.")
        squares = sum(((x[:, [d]] - mu[:, d]) / s) ** 2 for d in range(x.shape[1]))
        return np.exp(-np.asarray(squares) / 2)

    return bumps


def sigmoid_bumps(centres: ArrayLike, *, width: float) -> Basis:
    """Smooth steps 1 / (1 + exp(−(x − μⱼ) / s)) for each centre μⱼ, with s = `width`."""
    mu = inputs.vector(np.array(centres, ndmin=1), "centres")
    s = inputs.positive(width, "width")
    return lambda x: expit((_one_input(x, "sigmoid_bumps") - mu) / s)


def _rows(values: ArrayLike) -> Array:
    x = np.atleast_1d(np.asarray(values, dtype=np.float64))
    return x[:, None] if x.ndim == 1 else x


def _one_input(x: Array, name: str) -> Array:
    x = _rows(x)
    if x.shape[1] != 1:
        raise ValueError(
            f"{name} takes one input a point, but x has {x.shape[1]}; "
            "choose one with a basis such as lambda x: basis(x[:, 0])."
        )
    return x
