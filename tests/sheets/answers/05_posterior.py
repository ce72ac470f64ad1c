"""Answers as learners write them: RIGHT must pass, and each of WRONG must draw its phrase."""

from fractions import Fraction

import numpy as np
from scipy import linalg


def fit(Phi, t, a, b, b_mean):
    """Through the eigenvectors, so as to share no code with the task's own mistakes."""
    d, V = np.linalg.eigh(Phi.T @ Phi)
    S = (V / (a + b * d)) @ V.T
    return S.dot(Phi.T.dot(t)) * b_mean, S


def finish(S, Phi, t, beta):
    return S.dot(t @ Phi) * beta, S


def A(Phi, a, b):
    return np.diag([a] * len(Phi[0])) + b * np.einsum("ni,nj->ij", Phi, Phi)


def kalman(m, S, phi, t, beta):
    gain = S @ phi / (1 / beta + phi @ S @ phi)
    return m + gain * (t - phi @ m), S - np.outer(gain, phi @ S)


def step(m, S, phi, t, beta, *, added=None, weight=None, pull=None):
    P = linalg.inv(S)
    new = P + (beta * phi[:, None] * phi if added is None else added)
    h = (P if weight is None else weight) @ m + (beta * t if pull is None else pull) * phi
    return linalg.solve(new, h), linalg.inv(new)


def spread(variance):
    return lambda m, S, j, k: (m[j] - m[k], variance(S[j][j], S[k][k], S[k][j]) ** 0.5)


RIGHT = [
    ("prior_precision", (1.96 / 6) ** 2),
    ("one_weight_mean", Fraction(44, 23)),
    ("one_weight_mean", 1.91),
    ("what_narrows", " (C) "),
    ("posterior", lambda P, t, a, b: [v.tolist() for v in fit(P, t, a, b, b)]),
    ("absorb", kalman),
    ("weight_difference", spread(lambda a, b, c: a + b - 2 * c)),
]

WRONG = [
    ("prior_precision", 0.333, "one over the standard deviation"),
    ("prior_precision", 9, "prior's variance"),
    ("one_weight_mean", 2.2, "least-squares"),
    ("one_weight_mean", 2.93, "without squaring"),
    ("ridge_penalty", 0.25, "α alone"),
    ("reused_data", "a", "already holds"),
    ("posterior", lambda P, t, a, b: fit(P, t, b, a, a), "swapped"),
    ("posterior", lambda P, t, a, b: fit(P, t, a, b, 1), "missing from m_N"),
    ("posterior", lambda P, t, a, b: fit(P, t, a, 1, b), "missing from S_N"),
    ("posterior", lambda P, t, a, b: fit(P, t, a, 1, 1), "ridge regression with the penalty α"),
    ("posterior", lambda P, t, a, b: (fit(P, t, a, b, b)[0], A(P, a, b)), "precision matrix"),
    ("posterior", lambda P, t, a, b: finish(A(P, a, b), P, t, b), "precision matrix"),
    ("posterior", lambda P, t, a, b: finish(linalg.inv(A(P, 0, b) + a), P, t, b), "every entry"),
    ("posterior", lambda P, t, a, b: finish(A(P, a, b) ** -1, P, t, b), "one over each entry"),
    ("posterior", lambda P, t, a, b: fit(P, t, 1 / a, 1 / b, 1 / b), "as if they were variances"),
    ("posterior", lambda P, t, a, b: fit(P, t, 1 / a, b, b), "α seems to be inverted"),
    ("posterior", lambda P, t, a, b: fit(P, t, a / b, 1, 1), "β times too large"),
    ("posterior", lambda P, t, a, b: fit(P, t, 0, b, b), "prior seems to be missing"),
    (
        "posterior",
        lambda P, t, a, b: finish(A(P, 1 / a, 0) + linalg.inv(A(P, 0, b)), P, t, b),
        "Precisions add",
    ),
    (
        "posterior",
        lambda P, t, a, b: (fit(P, t, a, b, b)[1] * (t @ P) * b, fit(P, t, a, b, b)[1]),
        "with `*`",
    ),
    (
        "posterior",
        lambda P, t, a, b: (A(P, a, b).dot(t @ P) * b, fit(P, t, a, b, b)[1]),
        "where the covariance belongs",
    ),
    ("absorb", lambda m, S, p, t, b: step(m, S, p, t, b, added=b * p.dot(p)), "one number"),
    ("absorb", lambda m, S, p, t, b: step(m, S, p, t, b, added=b * p**2), "vector of squares"),
    ("absorb", lambda m, S, p, t, b: step(m, S, p, t, b, weight=0 * S), "forgotten"),
    ("absorb", lambda m, S, p, t, b: kalman(m, linalg.inv(S), p, t, b), "old precision belongs"),
    ("absorb", lambda *a: (kalman(*a)[0], linalg.inv(kalman(*a)[1])), "new precision matrix"),
    ("absorb", lambda m, S, *new: kalman(*kalman(m, S, *new), *new), "counted twice"),
    ("absorb", lambda m, S, p, t, b: step(m, S, p, t, b, pull=t), "missing from the new mean"),
    ("absorb", lambda m, S, p, t, b: kalman(m, S, p, t, 1), "missing from the new covariance"),
    ("absorb", lambda *a: step(*a, weight=linalg.inv(kalman(*a)[1])), "overwritten"),
    ("absorb", lambda m, *a: step(m, *a, weight=np.eye(len(m))), "needs weighting"),
    ("absorb", lambda m, S, *a: step(m, S, *a, weight=S), "by the old covariance"),
    ("weight_difference", spread(lambda a, b, c: a + b), "independent"),
    ("weight_difference", spread(lambda a, b, c: a + b + 2 * c), "of the sum"),
    ("weight_difference", spread(lambda a, b, c: a + b - c), "counted once"),
    ("weight_difference", spread(lambda a, b, c: (a + b - 2 * c) ** 2), "That is the variance"),
    ("weight_difference", spread(lambda a, b, c: a - b), "subtracted"),
    ("weight_difference", spread(lambda a, b, c: (a**0.5 + b**0.5) ** 2), "do not add"),
    (
        "weight_difference",
        lambda m, S, j, k: (m[j] - m[k], S[j, j] ** 0.5 - S[k, k] ** 0.5),
        "do not subtract",
    ),
    (
        "weight_difference",
        lambda m, S, j, k: (np.ptp(m[[j, k]]), (S[j, j] + S[k, k] - 2 * S[j, k]) ** 0.5),
        "lost its sign",
    ),
]
