"""Lecture 15's PyMC listings, taken from its text and run, beside the lecture's own samplers.

uv run --with pymc --with "numpy<2.6" python benchmarks/sampling.py

Exits with status 1 if a mean differs by more than four Monte Carlo errors, or a standard
deviation by more than a tenth.
"""

import logging
import re
import sys
from pathlib import Path

import arviz
import numpy as np
import pymc

LECTURE = Path(__file__).parents[1] / "lectures" / "15_sampling.py"
MOST_ERRORS = 4
MOST_SPREAD = 0.1


def own_code(text):
    """The lecture's code cells, less those that draw, which need Jupyter."""
    cells = re.split(r"^(?=# %%)", text, flags=re.MULTILINE)
    code = "".join(cell for cell in cells if not cell.startswith("# %% [markdown]"))
    drawing = r"^(from blrcourse\b|figures\.|step_size\().*$"
    return re.sub(drawing, "", code, flags=re.MULTILINE)


def listings(text):
    blocks = re.findall(r"^# ```python\n(.*?)^# ```$", text, flags=re.MULTILINE | re.DOTALL)
    return [re.sub(r"^# ?", "", block, flags=re.MULTILINE) for block in blocks]


def pairs(lecture):
    """For each unknown, the lecture's chains and PyMC's."""
    student, plant = lecture["student"], lecture["plant_draws"].posterior
    for j, name in enumerate(["intercept", "air flow", "temperature", "acid"]):
        yield name, student[..., j], plant["w"].values[..., j]
    yield "ln β", np.log(student[..., 4]), plant["log_beta"].values

    walk, schools = lecture["non_centred"], lecture["school_draws"].posterior
    mu, tau = walk[..., 0], np.exp(walk[..., 1])
    yield "μ", mu, schools["mu"].values
    yield "τ", tau, schools["tau"].values
    yield "θ₁", mu + tau * walk[..., 2], schools["theta"].values[..., 0]


def main():
    logging.getLogger("pymc").setLevel(logging.ERROR)
    text = LECTURE.read_text(encoding="utf-8")
    lecture = {"print": lambda *args, **options: None}
    for code in own_code(text), *listings(text):
        exec(code, lecture)

    print(f"\nPyMC {pymc.__version__}, ArviZ {arviz.__version__}, NumPy {np.__version__}\n")
    print(
        "| Unknown | Lecture, mean ± sd | PyMC, mean ± sd | Gap, in Monte Carlo errors "
        "| Effective size of the lecture's draws: its own, ArviZ's |"
    )
    print("|---|---|---|---|---|")
    agree = True
    for name, ours, theirs in pairs(lecture):
        size = lecture["effective_size"](ours)
        their_size = float(arviz.ess(theirs, method="mean"))
        error = np.sqrt(ours.var() / size + theirs.var() / their_size)
        gap = abs(ours.mean() - theirs.mean()) / error
        agree &= gap < MOST_ERRORS and abs(ours.std() / theirs.std() - 1) < MOST_SPREAD
        print(
            f"| {name} | {ours.mean():.3f} ± {ours.std():.3f} "
            f"| {theirs.mean():.3f} ± {theirs.std():.3f} | {gap:.1f} "
            f"| {size:,.0f}, {float(arviz.ess(ours, method='mean')):,.0f} |"
        )
    print()
    for name in "plant_draws", "school_draws":
        print(f"Divergences in {name}: {int(lecture[name].sample_stats['diverging'].sum())}")
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
