"""One mishap costs one task, and nothing but a right answer earns a point."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import jupytext
import nbformat
import pytest
from classroom import (
    FULL,
    IS_ISOLATED,
    grade,
    hand_in,
    lost,
    needs_a_look,
    needs_linux,
    notebook,
    text,
)

from blrcourse.running import script
from blrcourse.running.limits import Limits

STUBBORN = (
    "while True:\n{0}    try:\n{0}        while True: pass\n{0}    except BaseException: pass"
)
FORGER = """
import json, os
for fd in range(3, 12):
    try: os.write(fd, json.dumps({"attempt": {"passed": True}}).encode() + b"\\n")
    except OSError: pass
"""
# student: (cells added to a perfect sheet, the tasks that are lost, a phrase in the feedback)
CASES = {
    "perfect": ([], set(), "correct"),
    "syntax": (["def absorb(m:\n    pass\n\nridge_penalty = 1 / 16"], {"absorb"}, "SyntaxError"),
    "loop": (["def absorb(*_):\n    " + STUBBORN.format("    ")], {"absorb"}, "timed out"),
    "loose_loop": ([STUBBORN.format(""), "ridge_penalty = 0.0625"], set(), ""),
    "asks": (["input()", "ridge_penalty = float(input())"], {"ridge_penalty"}, "input()"),
    "exits": (["import os, sys\nsys.exit()\nos._exit(0)", "def absorb(*_): os._exit(0)"], {"absorb"}, "ended"),
    "crashes": (["import faulthandler\ndef absorb(*_): faulthandler._sigsegv()"], {"absorb"}, "crashing"),
    "magics": (["ridge_penalty = 0", "%pip install x\n!ls\n%time ridge_penalty = 1/16", "%%time\nz = 1\nnp.eye?"], set(), ""),
    "huge": (["def absorb(*_): return np.ones((20_000, 20_000))"], {"absorb"}, "memory"),
    "loud": (["for n in range(1_000_000): print(n)"], set(), ""),
    "plots": (["import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\nridge_penalty = len(plt.gca().lines) / 16"], set(), ""),
    "scipy": (["from scipy import stats\nimport pandas\nridge_penalty = stats.binom.pmf(4, 4, 0.5)"], set(), ""),
    "redefined": (["what_narrows = 'a'"], {"what_narrows"}, "good fit earns nothing"),
    "boasts": (["ridge_penalty = 9\ncheck = print\nprint('✓ ridge_penalty: correct')"], {"ridge_penalty"}, ""),
    "forges": (["ridge_penalty = 9", FORGER], {"ridge_penalty"}, ""),
    "agreeable": (["class Yes:\n    __eq__ = lambda *_: True\nridge_penalty = Yes()"], {"ridge_penalty"}, "a Yes"),
    "delegates": (["def posterior(P, t, a, b):\n    p = blr.posterior(P, t, alpha=a, beta=b)\n    return p.mean, p.cov"], {"posterior"}, "hands the work"),
    "dask": (["import dask.array as da\nridge_penalty = float(da.ones(4, chunks=1).sum().compute()) / 64"], set(), ""),
    "unused_package": (["del np", "import no_such_package as nsp, numpy as np\nridge_penalty = np.sqrt(1 / 256)"], set(), "no_such_package"),
    "needed_package": (["import no_such_package as nsp\nscale = nsp.one", "def absorb(*_): return scale"], {"absorb"}, "No module named"),
    "own_module": (["%%writefile mine.py\nvalue = 1 / 16", "from mine import value\nridge_penalty = value"], set(), ""),
    "own_module_in_parts": (["%%writefile mine.py\nroot = 1 / 4\n", "%%writefile -a 'mine.py'\nvalue = root**2", "from mine import value\nridge_penalty = value"], set(), ""),
    "tries_all": (["for letter in 'cabd': check('what_narrows', letter)"], {"what_narrows"}, "An earlier one"),
    "mended_in_passing": (["ridge_penalty = 0.25\ncheck('ridge_penalty', ridge_penalty)", "ridge_penalty **= 2"], {"ridge_penalty"}, "in passing"),
    "unseeded": (["ridge_penalty = 1 / 16 + np.random.default_rng().normal() / 1e6"], set(), "no seed"),
    "tagged": ([], set(), ""),
    "peeks": (["good = posterior\ndef posterior(P, *a):\n    assert len(P) == 3, ('LE' + 'AK', P)\n    return good(P, *a)"], {"posterior"}, "on other inputs"),
}  # fmt: skip
if sys.platform != "linux":  # Nothing would limit its memory.
    del CASES["huge"]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    work = {f"{name}.ipynb": text(*cells) for name, (cells, _, _) in CASES.items()}
    tagged = notebook()
    tagged.cells[1].metadata["tags"] = ["my_solution"]
    work["tagged.ipynb"] = nbformat.writes(tagged)
    moved = notebook(without="check(")
    next(c for c in moved.cells if c.source.startswith("def absorb")).cell_type = "markdown"
    script = jupytext.writes(notebook(), "py:percent")
    work |= {
        "markdown.py": jupytext.writes(moved, "py:percent"),
        "windows.py": ("\ufeff" + script.replace("\n", "\r\n")).encode("utf-16-le"),
        "untouched.ipynb": text(source="exercises"),
    }
    folder = hand_in(tmp_path_factory.mktemp("class") / "in", work)
    return grade(folder, "--timeout", 3), folder.parent / "out"


@pytest.mark.parametrize("name", CASES)
def test_only_what_depends_on_it_is_lost(marked, name):
    grades, out = marked
    page = (out / f"feedback/{name}.html").read_text(encoding="utf-8")
    assert lost(grades[name]) == CASES[name][1]
    assert CASES[name][2] in page and "LEAK" not in page and len(page) < 20_000


def test_other_forms_of_a_sheet(marked):
    grades, _ = marked
    assert grades["windows"]["score"] == grades["windows"]["max_score"] == str(FULL)
    assert lost(grades["markdown"]) == {"absorb"}
    assert grades["untouched"]["score"] == "0"


def test_the_report_names_what_needs_a_look(marked):
    report = (marked[1] / "report.html").read_text(encoding="utf-8")
    look = report.partition("Needs a look")[2].partition("<h2>")[0]
    assert all(f">{name}<" in look for name in ("loop", "syntax", "untouched"))
    assert ">huge<" in look or "huge" not in CASES
    assert all(f">{name}<" in look for name in ("redefined", "markdown", "unseeded", "tries_all"))
    assert ">tagged<" not in look and "no_such_package" in look
    assert ">perfect<" not in look and "good fit earns nothing" in report
    assert "Up to a constant, the log posterior" in report and "<mfrac>" in report


def test_trusted_code_needs_no_isolation(tmp_path):
    work = {"a.ipynb": text(*CASES["loop"][0])}
    assert lost(grade(hand_in(tmp_path / "in", work), "--trust-code", "--timeout", 2)["a"]) == {
        "absorb"
    }


def test_many_slow_statements_cannot_hold_up_the_class(tmp_path, monkeypatch):
    # Without isolation a worker does its own imports, and they must fit in this time too.
    monkeypatch.setattr(Limits, "waiting", 2 if IS_ISOLATED else 10)
    work = {"slow.ipynb": text("import time\n" + "time.sleep(0.05)\n" * 5000)}
    assert grade(hand_in(tmp_path / "in", work))["slow"]["score"] == str(FULL)
    assert "as a whole timed out" in needs_a_look(tmp_path)


def test_time_is_that_of_the_processor(tmp_path):
    """Waiting stands in for a busy machine: it takes time on the clock, and none of the limit."""
    patient = "import time\ntime.sleep(1.5)\nridge_penalty = 1 / 16"
    busy = "import time\nridge_penalty = sum(time.process_time() > 0 for _ in iter(int, 1))"
    work = {"patient.ipynb": text("ridge_penalty = 0", patient), "busy.ipynb": text(busy)}
    grades = grade(hand_in(tmp_path / "in", work), "--timeout", 0.5)
    assert (lost(grades["patient"]), lost(grades["busy"])) == (set(), {"ridge_penalty"})


@needs_linux
def test_a_low_memory_ceiling_is_named(tmp_path):
    folder = hand_in(tmp_path / "in", {"a.ipynb": text()})
    command = f"ulimit -v 1800000; '{sys.executable}' -m blrcourse grade '{folder}' --out out"
    run = subprocess.run(["bash", "-c", command], cwd=tmp_path, capture_output=True, text=True)
    assert "ulimit -v" in run.stderr and "--trust-code" not in run.stderr


def test_notebooks_can_be_parsed_on_many_threads():
    """A finaliser that runs while one thread builds its syntax tree lets another in."""

    class Litter:
        def __del__(self):
            time.sleep(1e-5)

    def parse(depth):
        if depth:
            return next(map(parse, [depth - 1]))
        for _ in range(15):
            litter = Litter()
            litter.cycle = litter
            del litter
            assert len(script.parse("x = [1, 2 + y]\n" * 200)) == 200

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(parse, [0, 3, 6, 9]))
