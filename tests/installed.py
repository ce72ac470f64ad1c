"""Try an installed course as its three users would: `pytest tests/installed.py`.

It builds a wheel and installs it in a new environment, or tries the `blr` that BLR_COMMAND names.
The paths have spaces and accents, the locale is ASCII, and the usual port is taken.
"""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import nbformat
import pytest
from classroom import FULL, hand_in, needs_isolation, rows, text
from support import ROOT, UV, running_lab

from blrcourse.site.colab import Repository

PATH = os.environ["PATH"]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
NOT_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}
COLABS_PYTHON = "3.13"
EVERY_IMPORT = """
import importlib, pkgutil
import blrcourse.figures, blrlib

for package in blrlib, blrcourse.figures:
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if "sklearn" not in module.name:
            importlib.import_module(module.name)
"""


@pytest.fixture(scope="module")
def blr(tmp_path_factory):
    if command := os.environ.get("BLR_COMMAND"):
        return Path(command)
    folder = tmp_path_factory.mktemp("my envé")
    subprocess.run([UV, "build", "-q", "--out-dir", folder, ROOT], check=True)
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run(
        [UV, "pip", "install", "-q", "-p", folder / "env", *folder.glob("*.whl")], check=True
    )
    return Path(shutil.which("blr", path=folder / "env" / SCRIPTS))


@pytest.fixture
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "mes cours d'été").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", os.defpath)
    for name, value in NOT_UTF8.items():
        monkeypatch.setenv(name, value)
    return folder


def run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_learner(blr, home):
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):  # If someone else has it, so much the better.
            stack.enter_context(socket.create_server(("127.0.0.1", 8888)))
        address, token = stack.enter_context(running_lab(home, [blr]))
        contents = address.partition("/lab/")[0] + "/api/contents/lectures/00_start_here.ipynb"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(contents)
        assert json.load(urllib.request.urlopen(f"{contents}?token={token}"))["type"] == "notebook"

    sheet = home / "my-course/exercises/05_posterior.ipynb"
    sheet.write_bytes(
        worked := sheet.read_bytes().replace(b"what_narrows = ...", b"what_narrows = 'c'")
    )
    run(blr, "lab", "--copy-only")
    assert sheet.read_bytes() == worked
    assert f"05_posterior: 1 of {FULL} points" in run(blr, "check")


def test_a_lecturer(blr, home):
    run(blr, "slides", "00", "09")  # Lecture 09 needs the most packages.
    assert "what_narrows: not yet" in (home / "slides/00_start_here.slides.html").read_text("utf-8")


def test_a_copy_for_colab_in_an_empty_environment(home, monkeypatch):
    """It has only a kernel and pip, and installs the last commit from this repository."""
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip reads this one the wrong way round.
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("PATH", PATH)
    run(UV, "venv", "-q", "--seed", "--python", COLABS_PYTHON, "env")
    run(UV, "pip", "install", "-q", "-p", "env", "nbclient", "ipykernel")
    lecture = nbformat.read(ROOT / "lectures/00_start_here.ipynb", 4)
    copy = Repository.at(str(ROOT)).copy_of(lecture, "lectures/00_start_here", [])
    copy.cells.append(nbformat.v4.new_code_cell(EVERY_IMPORT))
    for cell in copy.cells[1:]:
        cell.get("outputs", []).clear()
    nbformat.write(copy, "copy.ipynb")
    monkeypatch.setenv("PATH", os.pathsep.join([str(home / "env" / SCRIPTS), PATH]))
    run(shutil.which("jupyter-execute"), "--inplace", "copy.ipynb")
    shown = Path("copy.ipynb").read_text("utf-8")
    assert "what_narrows: not yet" in shown and "Run this cell to move" in shown


@needs_isolation
def test_a_teacher(blr, home):
    run(blr, "handout", "05")
    tasks = next(
        blr.parents[1].glob("lib/*/site-packages/blrcourse/course/solutions/tasks"),
        ROOT / "solutions/tasks",
    )
    read = f"open({os.fsencode(tasks / '05_posterior.py')})"
    peek = f"try:\n    {read}\n    ridge_penalty = 0\nexcept OSError:\n    pass"
    run(blr, "grade", hand_in(home / "in", {"Zoë.ipynb": text(peek)}), "--out", "out")
    assert [(row["student"], row["score"]) for row in rows(home / "out/grades.csv")] == [
        ("Zoë", str(FULL))
    ]
