"""What several test modules share."""

import importlib
import os
import pkgutil
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlparse

import mpmath as mp
import numpy as np
import pytest

from blrcourse import figures
from blrcourse.drawing import Explorer

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT.parent / "shared" / "reference"
UV = os.environ.get("UV") or shutil.which("uv") or shutil.which("uv", path=ROOT / ".uv/bin")
LECTURES = sorted((ROOT / "lectures").glob("*.ipynb"))

# Case A, small enough to work by hand.
PHI_A, T_A = [[1, 0], [1, 1], [1, 2]], [1, 3, 2]


def sampled(cases, every=7):
    """A few cases of a slow test, or all of them if the variable BLR_THOROUGH is set."""
    return list(cases)[:: 1 if os.environ.get("BLR_THOROUGH") else every]


def reference(name):
    if not (REFERENCE / name).exists():
        pytest.skip(f"the published data ({name}) are not in ../shared/reference")
    return REFERENCE / name


def problem(seed, N, M, noise=0.5):
    """A design with a bias column and off-centre inputs, and noisy targets."""
    rng = np.random.default_rng(seed)
    Phi = np.column_stack([np.ones(N), rng.normal(0.7, 1.3, (N, M - 1))])
    return Phi, Phi @ rng.normal(size=M) + rng.normal(0, noise, N)


def simulated(rng, N, M, signal):
    """(X, t, X_new, t_new) from a linear model whose signal is `signal` times its noise."""
    X, w = rng.standard_normal((N + 40, M)), rng.standard_normal(M)
    t = 3 + X @ w * signal / np.linalg.norm(w) + rng.standard_normal(N + 40)
    return X[:N], t[:N], X[N:], t[N:]


def _sparse(rng):
    return rng.standard_normal((100, 31)), 0.5 * np.eye(31)[0]


def _confounded(rng):
    Z = rng.standard_normal((100, 20))
    x = Z.sum(axis=1) / np.sqrt(20) + 0.3 * rng.standard_normal(100)
    return np.column_stack([x, Z]), np.append(0, np.full(20, 0.3))


def _collinear(rng):
    x = rng.standard_normal(100)
    return np.column_stack([x, x + 0.05 * rng.standard_normal(100)]), np.array([2, -2])


def _uncentred(rng):
    year = np.arange(1871.0, 1971)
    return np.column_stack([year, year**2]), np.array([-2 * 1940 * 5e-4, 5e-4])


def _precise(rng):
    return np.arange(1.0, 5)[:, None], np.array([100])


def _with_noise(design):
    def draw(rng):
        X, w = design(rng)
        return X, X @ w + rng.standard_normal(len(X)), w

    return draw


# Truths that a shrinking prior gets wrong. Each draws (X, t, the true weights).
TRUTHS = {
    "one real column among 31": _with_noise(_sparse),
    "no effect, and 20 confounders": _with_noise(_confounded),
    "nearly equal columns, weights ±2": _with_noise(_collinear),
    "year and year²": _with_noise(_uncentred),
    "four points close to a line": _with_noise(_precise),
}


def exact_posterior(Phi, t, alpha, beta):
    """(m_N, S_N) from the textbook formulas, as mpmath matrices; use inside `mp.workdps`."""
    Phi, t = mp.matrix(np.asarray(Phi).tolist()), mp.matrix(np.asarray(t).tolist())
    S = (alpha * mp.eye(Phi.cols) + beta * (Phi.T * Phi)) ** -1
    return beta * S * (Phi.T * t), S


def floats(matrix):
    return np.array(matrix.tolist(), dtype=float).squeeze()


def all_explorers():
    return {
        f"{module.name}.{name}": value
        for module in pkgutil.iter_modules(figures.__path__)
        for name, value in vars(
            importlib.import_module(f"{figures.__name__}.{module.name}")
        ).items()
        if isinstance(value, Explorer)
    }


@contextmanager
def running_desk(folder, ending=signal.SIGINT):
    """Run `blr mark` on `folder`, and yield its address. It is ended as by Ctrl-C."""
    command = [sys.executable, "-m", "blrcourse", "mark", str(folder), "--no-browser"]
    options = {"stdout": subprocess.PIPE, "encoding": "utf-8"}
    if sys.platform == "win32":  # Only Ctrl-Break can be sent to one process and not to all.
        ending = signal.CTRL_BREAK_EVENT
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    with subprocess.Popen(command, **options) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            try:
                server.send_signal(ending)
                server.communicate(timeout=60)
            finally:
                server.kill()  # If it never ends, the test must fail and not wait for it.
    assert server.returncode == 0


@contextmanager
def running_lab(folder, command=(sys.executable, "-m", "blrcourse")):
    """Run `blr lab` in `folder`; yield the address of its first page and its token."""
    home = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    log = folder / "lab.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            [*command, "lab", "--no-browser"],
            cwd=folder,
            env=os.environ | home,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 120
        pattern = r"(http://localhost:\d+/\S*)\?token=(\w{20,})"
        while not (found := re.search(pattern, said := log.read_text("utf-8", "replace"))):
            assert server.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.05)
        while True:  # The address is printed just before the server starts to listen.
            with (
                suppress(OSError),
                socket.create_connection(("localhost", urlparse(found[1]).port)),
            ):
                break
            assert time.monotonic() < deadline
            time.sleep(0.05)
        yield found[1], found[2]
    finally:
        server.terminate()
        server.wait(30)
