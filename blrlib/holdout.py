"""Predicting each point from all the others, without fitting N times (lecture 10)."""

import numpy as np
from numpy.typing import ArrayLike

from blrlib import inputs
from blrlib.factor import Factor
from blrlib.gaussian import Gaussian
from blrlib.inference import posterior
from blrlib.prediction import Prediction


def leave_one_out(
    Phi: ArrayLike,
    t: ArrayLike,
    *,
    beta: float,
    alpha: float | None = None,
    prior: Gaussian | None = None,
) -> Prediction:
    """For each n, the prediction of tₙ from the other N − 1 points.

    With the leverage hₙ = β φₙᵀS_Nφₙ and the residual rₙ = tₙ − φₙᵀm_N, it has mean
    tₙ − rₙ/(1 − hₙ) and variance 1/(β(1 − hₙ)). The arguments are those of `posterior`.

    >>> leave_one_out([[1], [1]], [2, 4], alpha=1, beta=1)
    Prediction(mean=[2, 1], std=[1.225, 1.225])
    """
    if isinstance(Phi, Factor):
        raise TypeError("leave_one_out needs the rows themselves; a summary has forgotten them.")
    fitted, var = posterior(Phi, t, beta=beta, alpha=alpha, prior=prior).project(Phi)
    targets, rest = inputs.vector(t, "t"), 1 - beta * var
    # A point that alone fixes some weight has h ≈ 1, and 1 − h has no digits left; refit those.
    alone = np.flatnonzero(rest < 1e-6)
    rest[alone] = 1
    mean, curve_var = targets - (targets - fitted) / rest, var / rest
    if len(alone):
        rows = inputs.matrix(Phi, "Phi")
        common = np.delete(rows, alone, axis=0), np.delete(targets, alone)
        shared = posterior(*common, beta=beta, alpha=alpha, prior=prior)
        for n in alone:
            others = alone[alone != n]
            without = posterior(rows[others], targets[others], beta=beta, prior=shared)
            mean[[n]], curve_var[[n]] = without.project(rows[[n]])
    return Prediction(mean, curve_var, 1 / beta)
