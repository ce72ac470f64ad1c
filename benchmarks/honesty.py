"""Coverage, held-out log density and NIST digits, beside scikit-learn.

python benchmarks/honesty.py
"""

import sys
from pathlib import Path

import numpy as np
from scipy.stats import norm
from sklearn.linear_model import BayesianRidge, LinearRegression

import blrlib as blr

sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tests/maths")]
from support import REFERENCE, simulated
from test_worked_cases import NIST, nist

SHAPES = [
    (6, 1),
    (6, 3),
    (6, 5),
    (6, 12),
    (12, 3),
    (20, 18),
    (20, 40),
    (50, 10),
    (50, 45),
    (200, 10),
    (200, 180),
    (200, 300),
]


def scores(X, t, X_new, t_new):
    ours = blr.fit(X, t).predict(X_new)
    low, high = ours.interval(0.95)
    mean, std = BayesianRidge().fit(X, t).predict(X_new, return_std=True)
    inside = (low < t_new) & (t_new < high), np.abs(t_new - mean) < norm.ppf(0.975) * std
    return np.mean([*inside, ours.logpdf(t_new), norm.logpdf(t_new, mean, std)], axis=1)


def coverage():
    print("| N × M | Signal | Coverage, `fit` | peer | Log density, `fit` | peer |")
    print("|---|---|--:|--:|--:|--:|")
    for N, M in SHAPES:
        for label, signal in ("weak", 0.5), ("strong", 5):
            rng, runs = np.random.default_rng([N, M]), 1000 if N < 200 else 600
            a, b, c, d = np.mean(
                [scores(*simulated(rng, N, M, signal)) for _ in range(runs)], axis=0
            )
            print(f"| {N} × {M} | {label} | {a:.1%} | {b:.1%} | {c:.3f} | {d:,.3f} |", flush=True)


def digits():
    print("\n| Problem | `maximum_likelihood` | `LinearRegression` |\n|---|--:|--:|")
    for name in NIST:
        Phi, t, certified = nist(name)
        fits = (
            blr.maximum_likelihood(Phi, t).w,
            LinearRegression(fit_intercept=False).fit(Phi, t).coef_,
        )
        errors = [np.abs(w / certified[:, 0] - 1).max() for w in fits]
        ours, peer = np.abs(np.log10(np.clip(errors, 1e-15, 1)))
        print(f"| {name} | {ours:.1f} | {peer:.1f} |")


if __name__ == "__main__":
    coverage()
    if REFERENCE.exists():
        digits()
