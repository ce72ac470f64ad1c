"""Coverage of weights and of new points, held-out log density and NIST digits, beside scikit-learn.

python benchmarks/honesty.py
"""

import sys
from pathlib import Path

import numpy as np
from scipy.stats import norm
from scipy.stats import t as student
from sklearn.linear_model import BayesianRidge, LinearRegression
from sklearn.preprocessing import StandardScaler

import blrlib as blr

sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tests/maths")]
from support import REFERENCE, TRUTHS, simulated
from test_worked_cases import NIST, nist

SHAPES = [
    (6, 1),
    (6, 3),
    (6, 5),
    (6, 12),
    (12, 3),
    (12, 10),
    (20, 18),
    (20, 40),
    (50, 10),
    (50, 45),
    (200, 10),
    (200, 180),
    (200, 300),
]


def weights():
    """How often the first weight's 95% interval holds the truth, and how wide it is."""
    print("| Truth | `fit` | width | least squares | `BayesianRidge` | `shrink=True` |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, draw in TRUTHS.items():
        rng = np.random.default_rng(0)
        hits = []
        widths = []
        for _ in range(2000):
            X, t, w = draw(rng)
            ends = np.array([method(X, t) for method in (flat, classical, ridge, shrunk)])
            hits.append((ends[:, 0] < w[0]) & (w[0] < ends[:, 1]))
            widths.append(np.ptp(ends[0]) / np.ptp(ends[1]))
        ours, *others = (f"{share:.1%}" for share in np.mean(hits, axis=0))
        print(f"| {name} | {ours} | {max(widths):.2f} | {' | '.join(others)} |", flush=True)


def flat(X, t):
    return np.array(blr.fit(X, t).weights.interval(0.95))[:, 1]


def shrunk(X, t):
    return np.array(blr.fit(X, t, shrink=True).weights.interval(0.95))[:, 1]


def classical(X, t):
    Phi = np.column_stack([np.ones(len(t)), X - X.mean(axis=0)])
    inverse = np.linalg.pinv(Phi)
    w = inverse @ t
    dof = len(t) - len(w)
    noise = np.linalg.norm(t - Phi @ w) / np.sqrt(dof)
    return student.interval(0.95, dof, w[1], noise * np.linalg.norm(inverse[1]))


def ridge(X, t):
    peer = BayesianRidge().fit(X, t)
    return norm.interval(0.95, peer.coef_[0], np.sqrt(peer.sigma_[0, 0]))


def scores(X, t, X_new, t_new):
    """The coverage, then the log density, of `fit`, of `fit` made to shrink, and of the peer."""
    inside = []
    densities = []
    for shrink in None, True:
        ours = blr.fit(X, t, shrink=shrink).predict(X_new)
        low, high = ours.interval(0.95)
        inside.append((low < t_new) & (t_new < high))
        densities.append(ours.logpdf(t_new))
    mean, std = BayesianRidge().fit(X, t).predict(X_new, return_std=True)
    inside.append(np.abs(t_new - mean) < norm.ppf(0.975) * std)
    densities.append(norm.logpdf(t_new, mean, std))
    return np.mean([inside, densities], axis=2)


def predictions():
    columns = "`fit` | `shrink=True` | peer"
    print(f"\n| N × M | Signal | Coverage, {columns} | Log density, {columns} |")
    print("|---|---|" + "--:|" * 6)
    for N, M in SHAPES:
        for label, signal in ("weak", 0.5), ("strong", 5):
            rng = np.random.default_rng([N, M])
            runs = 1000 if N < 200 else 300
            results = [scores(*simulated(rng, N, M, signal)) for _ in range(runs)]
            inside, densities = np.mean(results, axis=0)
            cells = [f"{share:.1%}" for share in inside] + [f"{d:,.2f}" for d in densities]
            print(f"| {N} × {M} | {label} | {' | '.join(cells)} |", flush=True)


def linear_regression(Phi, t):
    """As its users call it: with its own intercept in place of the column of ones."""
    if (Phi[:, 0] != 1).any():
        return LinearRegression(fit_intercept=False).fit(Phi, t).coef_
    peer = LinearRegression().fit(Phi[:, 1:], t)
    return np.append(peer.intercept_, peer.coef_)


def scaled_linear_regression(Phi, t):
    """The same after `StandardScaler`, with the weights taken back to the columns' own units."""
    if (Phi[:, 0] != 1).any():
        return linear_regression(Phi, t)
    scaler = StandardScaler().fit(Phi[:, 1:])
    peer = LinearRegression().fit(scaler.transform(Phi[:, 1:]), t)
    slopes = peer.coef_ / scaler.scale_
    return np.append(peer.intercept_ - scaler.mean_ @ slopes, slopes)


def digits():
    print("\n| Problem | `maximum_likelihood` | `LinearRegression` | scaled first | `lstsq` |")
    print("|---|--:|--:|--:|--:|")
    for name in NIST:
        Phi, t, certified = nist(name)
        fits = (
            blr.maximum_likelihood(Phi, t).w,
            linear_regression(Phi, t),
            scaled_linear_regression(Phi, t),
            np.linalg.lstsq(Phi, t)[0],
        )
        errors = [np.abs(w / certified[:, 0] - 1).max() for w in fits]
        correct = np.abs(np.log10(np.clip(errors, 1e-15, 1)))
        print(f"| {name} | " + " | ".join(f"{value:.1f}" for value in correct) + " |")


if __name__ == "__main__":
    weights()
    predictions()
    if REFERENCE.exists():
        digits()
