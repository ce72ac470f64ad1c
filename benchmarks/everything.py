"""Time what users call: the commands, each lecture, `check`, and blrlib's public functions.

python benchmarks/everything.py [commands] [functions]
"""

import contextlib
import io
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import blrlib as blr
from blrcourse import check
from blrcourse.notebooks.execute import execute
from blrcourse.notebooks.pair import read

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import LECTURES, ROOT


def seconds(call, *arguments, repeat=1):
    """The shortest of `repeat` calls."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        call(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def commands():
    print("| What | Seconds |\n|---|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def run(words):
            command = [sys.executable, "-m", "blrcourse", *words.split()]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)

        for name in "lectures", "solutions", "exercises":
            shutil.copytree(ROOT / name, folder / name)
        print(f"| `blr --help` | {seconds(run, '--help', repeat=3):.2f} |")
        for words in (
            "check solutions/05_posterior.ipynb",
            "check solutions",
            "build --check",
            "build 05",
            "slides 13",
            "slides 05",
            "slides 05 --pdf",
            "handout 05",
            "practise 04 05",
            "new week5 --from 05",
            "site",
            "site --pdf",
        ):
            print(f"| `blr {words}` | {seconds(run, words):.1f} |", flush=True)

    lectures = sorted((seconds(execute, read(path), path), path.stem) for path in LECTURES)
    checks = []
    for answers in sorted(ROOT.glob("tests/sheets/answers/*.py")):
        for task, answer, _ in runpy.run_path(str(answers))["WRONG"]:
            with contextlib.redirect_stdout(io.StringIO()):
                checks.append((seconds(check, task, answer), task))
    for label, times in ("running a lecture", lectures), ("`check`", sorted(checks)):
        print(f"| {label}: the median | {times[len(times) // 2][0]:.2g} |")
        print(f"| {label}: the slowest, `{times[-1][1]}` | {times[-1][0]:.2g} |")


def calls(N, M):
    rng = np.random.default_rng(0)
    x, Phi, w = rng.uniform(size=N), rng.normal(size=(N, M)), rng.normal(size=M)
    t, known = Phi @ w + rng.normal(size=N), {"alpha": 2, "beta": 1}
    post, model = blr.posterior(Phi, t, **known), blr.fit(Phi, t)
    pred, mixture, seen = (
        blr.predictive(post, Phi, beta=1),
        model.predict(Phi),
        blr.summarize(Phi, t),
    )
    few, prior = (
        blr.fit(Phi[:30], t[:30]).predict(Phi),
        blr.NormalInverseGamma(w, np.eye(M), a=1, b=1),
    )
    centres = np.linspace(0, 1, M)
    return {
        "`design_matrix`, polynomial": lambda: blr.design_matrix(x, blr.polynomial(M)),
        "`design_matrix`, bumps": lambda: blr.design_matrix(
            x, blr.gaussian_bumps(centres, width=1)
        ),
        "`design_matrix`, Fourier": lambda: blr.design_matrix(
            x, blr.fourier(period=1, harmonics=M // 2)
        ),
        "`log_likelihood`": lambda: blr.log_likelihood(w, Phi, t, beta=1),
        "`maximum_likelihood`": lambda: blr.maximum_likelihood(Phi, t),
        "`posterior`": lambda: blr.posterior(Phi, t, **known),
        "`log_evidence`": lambda: blr.log_evidence(Phi, t, **known),
        "`leave_one_out`": lambda: blr.leave_one_out(Phi, t, **known),
        "`NormalInverseGamma.update`": lambda: prior.update(Phi, t),
        "adding two summaries": lambda: seen + seen,
        "`Gaussian.sample`, N draws": lambda: post.sample(N, 0),
        "`Prediction.interval`": pred.interval,
        "`.interval` of a `fit`": mixture.interval,
        "`.interval` of a `fit` to 30 points": few.interval,
        "`.logpdf` of a `fit`": lambda: mixture.logpdf(t),
        "`bayes_rule`": lambda: blr.bayes_rule(x / x.sum(), x),
    }


def functions():
    print("\n| Milliseconds | 50 × 4 | 200,000 × 16 |\n|---|--:|--:|")
    small, large = calls(50, 4), calls(200_000, 16)
    for name in small:
        times = seconds(small[name], repeat=20), seconds(large[name], repeat=2)
        print(f"| {name} | {1e3 * times[0]:.2f} | {1e3 * times[1]:,.1f} |", flush=True)


if __name__ == "__main__":
    for part in commands, functions:
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
