"""Time blrlib beside scikit-learn's BayesianRidge, and measure its memory.

python benchmarks/fitting.py [speed] [awkward] [predict] [memory]
"""

import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import BayesianRidge

import blrlib as blr
from blrlib.sklearn import BayesianRegressor

SHAPES = [(30, 10), (1_000, 20), (100_000, 20), (1_000_000, 50), (20_000, 500)]


def data(N, M, seed=0):
    rng = np.random.default_rng(seed)
    Phi = rng.standard_normal((N, M))
    return Phi, Phi @ rng.standard_normal(M) + rng.standard_normal(N)


def seconds(calls, *arguments):
    """The time of each call. They take turns, and each keeps its best median of three rounds."""

    def median(call):
        time.sleep(0.15)  # NumPy's and SciPy's idle threads spin for a while after the last call.
        times = []
        while sum(times) < 0.15:
            start = time.perf_counter()
            call(*arguments)
            times.append(time.perf_counter() - start)
        return statistics.median(times)

    # Whichever follows the peer pays for the memory that it gave back, so the order alternates.
    rounds = [[median(call) for call in calls[::way]][::way] for way in (1, -1, 1)]
    return np.min(rounds, axis=0)


def header(*titles):
    print("\n| " + " | ".join(titles) + " |\n|---|" + "--:|" * (len(titles) - 1))


def row(label, peer, *ours):
    cells = [f"{1e3 * peer:,.2f}", *(f"{peer / t:.1f}×" for t in ours)]
    print(f"| {label} | " + " | ".join(cells) + " |", flush=True)


def speed():
    header(
        "N × M", "Peer, ms", "`maximize_evidence`", "`fit`", "`BayesianRegressor`", "`Phi.T @ Phi`"
    )
    for N, M in SHAPES:
        Phi, t = data(N, M)
        calls = BayesianRidge().fit, blr.maximize_evidence, blr.fit, BayesianRegressor().fit
        times = seconds([*calls, lambda Phi, _: Phi.T @ Phi], Phi, t)
        row(f"{N:,} × {M}", *times)


def awkward():
    header("Input", "Peer, ms", "`maximize_evidence`", "`fit`")

    def compare(label, Phi, t):
        calls = BayesianRidge().fit, blr.maximize_evidence, blr.fit
        row(label, *seconds(calls, Phi, t))

    for N, M in SHAPES:
        Phi, t = data(N, M)
        Phi[:, -1] = Phi[:, 0] + 1e-7 * Phi[:, -1]
        compare(f"{N:,} × {M}, two columns equal to 7 digits", Phi, t)
    Phi, t = data(20_000, 500)
    compare("20,000 × 500, column scales over 8 decades", Phi * np.logspace(-4, 4, 500), t)
    Phi, t = data(200_000, 8)
    compare("200,000 × 8, pandas", pd.DataFrame(Phi), pd.Series(t))
    compare("200,000 × 8, float32", Phi.astype(np.float32), t.astype(np.float32))
    Phi, t = data(200, 2_000)
    compare("200 × 2,000, mostly noise", Phi, np.random.default_rng(2).standard_normal(200))


def predict():
    header("N × M", "Peer, ms", "`predictive`", "`Fit.predict`")
    for N, M in SHAPES:
        Phi, t = data(N, M)
        best, model = blr.maximize_evidence(Phi, t), blr.fit(Phi, t)
        calls = [
            partial(BayesianRidge().fit(Phi, t).predict, return_std=True),
            lambda new, best=best: blr.predictive(best.posterior, new, beta=best.beta).std,
            lambda new, model=model: model.predict(new).std,
        ]
        row(f"{N:,} × {M}", *seconds(calls, Phi))


def memory():
    def peak(call, *arguments):
        tracemalloc.start()
        start = time.perf_counter()
        call(*arguments)
        elapsed, size = time.perf_counter() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return f"{size / 1e6:,.1f} | {elapsed:.2f} |"

    def stream(blocks):
        return sum(blr.summarize(*data(100_000, 10, seed)) for seed in range(blocks)).fit()

    header("Work", "Peak MB beyond the inputs", "Seconds")
    tall = data(1_000_000, 50)
    print("| `fit`, 1,000,000 × 50 |", peak(blr.fit, *tall))
    print("| the peer, the same |", peak(BayesianRidge().fit, *tall))
    for blocks in 100, 1_000:
        print(f"| generating and streaming {blocks // 10} million × 10 |", peak(stream, blocks))
    for module in "blrlib", "sklearn.linear_model":
        (elapsed,) = seconds([subprocess.run], [sys.executable, "-c", f"import {module}"])
        print(f"| starting Python and importing `{module}` | | {elapsed:.2f} |")


if __name__ == "__main__":
    for part in speed, awkward, predict, memory:
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
