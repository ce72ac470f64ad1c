"""Telling a rounded value from one that is merely near."""

import math

import numpy as np
from numpy.typing import ArrayLike

THREE_FIGURES = 0.005  # The largest relative error of a number rounded to three.
MOST_PLACES = 10
MOST_FIGURES = 12
LAST_BITS = 1e-11  # The relative error that arithmetic alone may leave.


def to_figures(values: ArrayLike, figures: int) -> np.ndarray:
    """Each value to that many significant figures."""
    flat = [float(f"{value:.{figures}g}") for value in np.ravel(values)]
    return np.reshape(flat, np.shape(values))


def figures(value: float) -> int:
    """How many significant figures it takes to write `value`, up to MOST_FIGURES."""
    enough = (n for n in range(1, MOST_FIGURES) if same(value, float(f"{value:.{n}g}")))
    return next(enough, MOST_FIGURES)


def is_written_as(got: float, value: float, figures: int) -> bool:
    """Whether `got` is `value` to that many figures. A final 5 may have been rounded either way."""
    if not math.isfinite(value):
        return False
    smaller = min(abs(got), abs(value))
    exponent = int(f"{smaller:.{MOST_FIGURES - 1}e}".partition("e")[2])
    half_unit = 10.0 ** (exponent - figures + 1) / 2 if smaller else 0
    return abs(got - value) <= half_unit + LAST_BITS * abs(value)


def same(first: ArrayLike, second: ArrayLike) -> bool:
    """Equal, but for the last bits."""
    return bool(np.allclose(first, second, rtol=LAST_BITS, atol=0))


def is_rounded(got: np.ndarray, want: np.ndarray) -> bool:
    """Whether all of `got` is `want`, to one number of decimal places or of significant figures."""
    if not np.allclose(got, want, rtol=0.05, atol=0.05):
        return False
    return any(
        same(got, np.round(want, places)) or same(got, to_figures(want, places + 1))
        for places in range(1, MOST_PLACES)
    )
