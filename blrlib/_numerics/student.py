"""The standard Student-t's density and tail, for many values with the same degrees of freedom.

SciPy's tail costs as much as a hundred multiplications. But the tail over the density is a gentle
function, so a polynomial through a few of SciPy's values gives all the others, to ten digits.
"""

import functools

import numpy as np
from numpy.polynomial import chebyshev
from scipy.special import ndtr, poch, stdtr

from blrlib.typing import Array

LARGEST_Z = 1e150  # Its square is still a number.
FEWEST_VALUES = 1000  # Fewer do not repay the making of a polynomial.
FEWEST_DOF = 1  # Below this the polynomial loses digits.
REACH = 30.0  # Of the polynomial, in |z|. Even a Gaussian's tail has not yet underflowed there.
KNEE = 2.0  # The polynomial is in 1/(KNEE + |z|), stretched to run from −1 to 1.
DEGREE = 24


def log_density(z: Array, dof: float) -> Array:
    squares = np.minimum(np.abs(z), LARGEST_Z) ** 2
    if dof == np.inf:
        return -(squares + np.log(2 * np.pi)) / 2
    log_peak = np.log(poch(dof / 2, 0.5) / np.sqrt(np.pi * dof))
    return log_peak - (dof + 1) / 2 * np.log1p(squares / dof)


def tail(z: Array, dof: float, density: Array) -> Array:
    """The probability above |z|, given the density there."""
    size = np.abs(z)
    if z.size < FEWEST_VALUES or dof < FEWEST_DOF:
        return _exact_tail(size, dof)
    near = np.minimum(size, REACH)
    result = _horner(_coefficients(dof), _stretched(near))
    result *= _rough_tail(near, dof, density)
    far = size > REACH
    if far.any():
        result[far] = _exact_tail(size[far], dof)
    return result


def _exact_tail(size: Array, dof: float) -> Array:
    if dof == 1:  # Here SciPy's has only eight digits near zero.
        return np.arctan2(1, size) / np.pi
    return ndtr(-size) if dof == np.inf else stdtr(dof, -size)


def _rough_tail(size: Array, dof: float, density: Array) -> Array:
    """It is right to within a small factor, for any size and any degrees of freedom."""
    return density * (1 + size**2 / dof) / (KNEE + size)


def _stretched(size: Array) -> Array:
    """From 1 at a size of 0, to −1 at `REACH`."""
    return 2 * KNEE * (KNEE + REACH) / REACH / (KNEE + size) - (1 + 2 * KNEE / REACH)


@functools.lru_cache
def _coefficients(dof: float) -> Array:
    """Of the polynomial that gives that factor, from the constant up."""
    x = chebyshev.chebpts2(DEGREE + 1)  # They include z = 0, where the two halves must meet.
    size = KNEE * REACH * (1 - x) / (2 * KNEE + REACH * (1 + x))  # It undoes `_stretched`.
    density = np.exp(log_density(size, dof))
    factor = _exact_tail(size, dof) / _rough_tail(size, dof, density)
    return np.asarray(chebyshev.cheb2poly(chebyshev.chebfit(x, factor, DEGREE)))


def _horner(coefficients: Array, x: Array) -> Array:
    """As `polyval`, which is slower because it makes a new array at each step."""
    result = np.full_like(x, coefficients[-1])
    for coefficient in coefficients[-2::-1]:
        result *= x
        result += coefficient
    return result
