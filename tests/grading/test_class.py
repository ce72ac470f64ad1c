"""Whose files are whose, the gradebooks, the teacher's own marks, and hand-outs."""

import json
import os
import zipfile

import jupytext
import nbformat
import pytest
from classroom import FULL, GRADE, SHEET, grade, hand_in, notebook, rows, text

from blrcourse import check
from blrcourse.cli import main
from blrcourse.grading import intake
from blrcourse.notebooks.pair import fingerprint

GOOD, WORSE = text(), text("ridge_penalty = 1")


def scores(grades):
    return {student: float(row["score"]) for student, row in grades.items()}


def page(tmp_path, name="report.html"):
    return (tmp_path / "out" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("order", [1, -1])
def test_canvas(tmp_path, order):
    work = [
        ("oneann_11_901_sheet.ipynb", WORSE),
        ("oneann_LATE_11_1002_sheet-1.ipynb", GOOD),
        ("twobo_12_903_my_work.ipynb", WORSE),
        ("twobo_13_904_x.ipynb", GOOD),
    ]
    book = tmp_path / "book.csv"
    book.write_text(
        "Student,ID,Section,Quiz (7),Sheet 5 (8),Current Score\n    Points\xa0Possible,,,5,2.6E+01,(read only)\n"
        '"One, Ann",11,A,4.50,,\n"Two, Bo",12.0,A,,,\n"Three, Cy",14,A,,3,\n',
        encoding="utf-8",
    )
    grades = grade(
        hand_in(tmp_path / "in.zip", dict(work[::order])), "--gradebook", book, "--column", "sheet"
    )
    assert scores(grades) == {"oneann": FULL, "twobo (12)": FULL - 1, "twobo (13)": FULL}
    upload = rows(tmp_path / "out/upload.csv")
    assert [row["Sheet 5 (8)"] for row in upload] == ["2.6E+01", "26", "24", "3"] and upload[1][
        "Quiz (7)"
    ] == "4.50"
    assert all(
        s in page(tmp_path)
        for s in ("twobo (13) matches no rows", "latest attempt", "handed in late")
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_moodle_with_semicolons_and_decimal_commas(tmp_path, encoding):
    work = {
        "Zoë Ä_5501_assignsubmission_file/a.ipynb": WORSE,
        "Bo_B_5502_assignsubmission_file_b.ipynb": GOOD,
    }
    book = tmp_path / "book.csv"
    lines = [
        "Identifier;Full name;Grade;Maximum Grade",
        "Participant 5501;Zoë Ä;;10,00",
        "Participant 5502;Bo;;10,00",
        ";;;",
    ]
    book.write_bytes("\r\n".join(lines).encode(encoding))
    grade(hand_in(tmp_path / "in.zip", work), "--gradebook", book)
    upload = rows(tmp_path / "out/upload.csv", encoding, delimiter=";")
    assert [(row["Full name"], row["Grade"]) for row in upload[:2]] == [
        ("Zoë Ä", "9,23"),
        ("Bo", "10"),
    ]


def test_blackboard(tmp_path):
    work = {
        "Week_5_a_one_attempt_2027-01-09-10-00-00_s.ipynb": GOOD,
        "Week_5_a_one_attempt_2027-01-02-23-00-00_s.ipynb": WORSE,
        "Week_5_a_two_attempt_2027-01-03-10-00-00_s.ipynb": WORSE,
        "Week_5_a_one_attempt_2027-01-09-10-00-00.txt": "Name: A One (a_one)\n",
        "Week_5_a_two_attempt_2027-01-03-10-00-00.txt": "Name: A Two (a_two)\n",
    }
    column, book = "Week 5 [Total Pts: 13 Score] |321", tmp_path / "book.csv"
    book.write_text(f'"Last Name","Username","{column}"\nOne,a_one,\nTwo,a_two,\nX,one,\n')
    grade(hand_in(tmp_path / "in.zip", work), "--gradebook", book)
    assert [row[column] for row in rows(tmp_path / "out/upload.csv")] == ["13", "12", ""]


def test_every_file_is_accounted_for(tmp_path):
    inner = hand_in(tmp_path / "inner.zip", {"work/x.ipynb": GOOD}).read_bytes()
    blank = notebook(source="exercises")
    blank.metadata.blr.sources = fingerprint(blank)
    work = {
        "ann/renamed.ipynb": WORSE,
        "ann/.ipynb_checkpoints/renamed-checkpoint.ipynb": GOOD,
        f"ann/solutions/{SHEET}.ipynb": GOOD,
        "bo/work.zip": inner,
        "cy/empty.ipynb": "",
        "cy/cut.ipynb": GOOD[:900],
        "cy/list.ipynb": "[1]",
        "cy/odd.ipynb": json.dumps({"nbformat": 4, "metadata": {}, "cells": [{"source": 3}]}),
        "cy/essay.pdf": "%PDF",
        "cy/other.py": "x = 1",
        "di/pair.py": jupytext.writes(notebook(), "py:percent"),
        "di/pair.ipynb": nbformat.writes(blank),
        f"ed_{SHEET}.ipynb": GOOD,
    }
    folder = hand_in(tmp_path / "in", work)
    special = []
    if os.name == "posix":  # Windows has no such pipes, and makes links only for administrators.
        special = ["cy/link.ipynb", "cy/pipe.ipynb"]
        (folder / "cy/link.ipynb").symlink_to(folder / "ann/renamed.ipynb")
        os.mkfifo(folder / "cy/pipe.ipynb")
    assert scores(grade(folder)) == {"ann": FULL - 1, "bo": FULL, "cy": 0, "di": FULL, "ed": FULL}
    listed = {row["file"] for row in rows(tmp_path / "out/files.csv")}
    assert listed == {*work, *special, "bo/work.zip/work/x.ipynb"}
    assert page(tmp_path).count("not marked. ") == 6 + len(special)


def test_names_and_answers_stay_text_and_a_zip_stays_put(tmp_path):
    nb = notebook("def absorb(*_): raise ValueError('<script>')")
    nb.cells.append(
        nbformat.v4.new_markdown_cell(
            "**Answer to `precision_weighting`.** <script> $\\text{<script>} \\href{<img>}{x}$ $\\frac{$"
        )
    )
    work = {
        "=1+1<img src=x>.ipynb": nbformat.writes(nb),
        "../../escape.ipynb": GOOD,
        "/etc.ipynb": GOOD,
    }
    (tmp_path / "a/b").mkdir(parents=True)
    assert "'=1+1<img src=x>" in grade(hand_in(tmp_path / "a/b/in.zip", work))
    made = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != "in.zip"]
    assert all(path.is_relative_to(tmp_path / "a/b/out") for path in made)
    assert not [
        p
        for p in made
        if p.suffix == ".html" and (b"<script" in p.read_bytes() or b"<img" in p.read_bytes())
    ]


def test_a_zip_past_the_limits_is_refused(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(intake, "MOST_BYTES", 2**20)
    archive = hand_in(tmp_path / "in.zip", {"a.ipynb": " " * 2**21})
    assert main([*GRADE, str(archive), "--out", str(tmp_path / "out")]) == 1
    assert "limits are" in capsys.readouterr().err


def test_manual_marks_are_merged_and_never_overwritten(tmp_path, capsys):
    folder = hand_in(tmp_path / "in", {"ann.ipynb": WORSE, "bo.ipynb": GOOD})
    assert grade(folder)["ann"]["unmarked"] == "1"
    manual, first = tmp_path / "out/manual.csv", page(tmp_path, "run.json")
    assert [row["task"] for row in rows(manual)] == ["precision_weighting"] * 2
    marks = "Student;Task;Score;Comment\r\nann;precision_weighting;1,5;Très bien\r\nann;ridge_penalty;1\r\n"
    manual.write_bytes(marks.encode("cp1252"))
    grades = grade(folder)
    assert scores(grades) == {"ann": FULL + 1.5, "bo": FULL} and grades["bo"]["max_score"] == str(
        FULL + 2
    )
    assert "Très bien" in page(tmp_path, "feedback/ann.html")
    assert manual.read_bytes() == marks.encode("cp1252") and page(tmp_path, "run.json") == first

    for row, message in ("ann,absorb,20", "from 0 to 2"), ("ann,absorb,1,5", "too many cells"):
        manual.write_text(f"student,task,score\n{row}\n")
        assert main([*GRADE, str(folder), "--out", str(manual.parent)]) == 1
        assert message in capsys.readouterr().err


def test_a_private_sheet_is_handed_out_practised_and_marked(tmp_path, monkeypatch, capsys):
    tasks = (
        "from blrcourse.tasks import Number, function\n"
        "warm_up = Number(271.8, points=0)\n"
        "@function(example=(2.0,), inputs=lambda rng, case: (rng.normal(),))\n"
        "def cube(x): return x * x * x\n"
    )
    sheet = "# %%\nwarm_up = 271.8\n\n# %%\ndef cube(x):\n    return x * x * x\n"
    hand_in(tmp_path / "teacher/solutions", {"tasks/week1.py": tasks, "week1.py": sheet})
    monkeypatch.chdir(tmp_path / "teacher")
    assert main(["handout", "week1"]) == 0
    zipfile.ZipFile("handout.zip").extractall(tmp_path / "student")
    handed = b"".join(path.read_bytes() for path in (tmp_path / "student/handout").iterdir())
    assert b"x * x" not in handed and b"271.8" not in handed

    monkeypatch.chdir(tmp_path / "student/handout")
    assert check("cube", lambda x: x**3).passed and not check("cube", lambda x: x**2).passed
    assert {check("warm_up", n).message for n in (271.8, 3)} == {
        "● warm_up: answered; your teacher will mark it"
    }
    assert main(["check"]) == 0 and "cube: not attempted" in capsys.readouterr().out

    monkeypatch.chdir(tmp_path / "teacher")
    row = grade(hand_in(tmp_path / "in", {"ann.py": sheet}))["ann"]
    assert (row["sheet"], row["score"], row["max_score"]) == ("week1", "1", "1")
    assert "✓ warm_up: correct" in page(tmp_path, "feedback/ann.html")


def test_answers_in_odd_places_are_found_or_reported(tmp_path):
    typed_over, deleted = (
        notebook('check("ridge_penalty", 0.0625)', source="exercises") for _ in "ab"
    )
    next(c for c in typed_over.cells if "Answer to" in c.source).source = "My own words."
    deleted.cells = [cell for cell in deleted.cells if "Answer to" not in cell.source]
    late_import = text(
        "import numpy as np\nimport blrlib as blr",
        "ridge_penalty = np.sqrt(1 / 256)",
        without="import",
    )
    work = {
        "a.ipynb": nbformat.writes(typed_over),
        "b.ipynb": nbformat.writes(deleted),
        "c.ipynb": late_import,
    }
    grades = grade(hand_in(tmp_path / "in", work))
    assert "My own words." in page(tmp_path) and grades["a"]["ridge_penalty"] == "1"
    assert grades["b"]["unmarked"] == "0" and grades["c"]["score"] == str(FULL)
