"""Making submissions, and reading what grading makes of them."""

import csv
import html
import os
import re
import sys
import zipfile

import nbformat
import pytest
from support import ROOT

from blrcourse.cli import main

SHEET = "05_posterior"
FULL = 13


def _expects_isolation():
    """On Linux, CI must test it, and so fails without Landlock."""
    if sys.platform != "linux":
        return False
    from blrcourse.running import landlock

    return bool(landlock.version() or os.environ.get("CI"))


IS_ISOLATED = _expects_isolation()
GRADE = ["grade"] if IS_ISOLATED else ["grade", "--trust-code"]
needs_isolation = pytest.mark.skipif(not IS_ISOLATED, reason="isolation needs Linux with Landlock")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")


def notebook(*extra, source="solutions", without=None):
    """The worked sheet as a student's: `extra` cells come last, and cell `without` is removed."""
    nb = nbformat.read(ROOT / source / f"{SHEET}.ipynb", 4)
    nb.cells = [cell for cell in nb.cells if "solution" not in cell.metadata.get("tags", ())]
    nb.cells = [cell for cell in nb.cells if not (without and cell.source.startswith(without))]
    nb.cells += map(nbformat.v4.new_code_cell, extra)
    return nb


def text(*extra, **options):
    return nbformat.writes(notebook(*extra, **options))


def hand_in(target, contents):
    """Write {name: text} as a zip or a folder, whichever `target` is named like."""
    if target.suffix == ".zip":
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in contents.items():
                archive.writestr(name, content)
        return target
    for name, content in contents.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return target


def rows(path, encoding="utf-8-sig", **options):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, **options))


def grade(source, *options):
    """Grade into `out` beside `source`, and return each student's row."""
    out = source.parent / "out"
    assert main([*GRADE, str(source), "--out", str(out), *map(str, options)]) == 0
    return {row["student"]: row for row in rows(out / "grades.csv")}


def refused(capsys, source, *options):
    """The message of a run into `out` beside `source` that must fail."""
    assert main([*GRADE, str(source), "--out", str(source.parent / "out"), *map(str, options)]) == 1
    return capsys.readouterr().err


def needs_a_look(folder):
    """That part of the report in `folder`/out, as text."""
    report = (folder / "out/report.html").read_text(encoding="utf-8")
    part = report.partition("Needs a look</h2>")[2].partition("<h2>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", part)).split())


def lost(row):
    return {task for task, points in row.items() if points == "0"} - {"score", "unmarked"}
