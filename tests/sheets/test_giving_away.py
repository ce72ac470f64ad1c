"""What a teacher's sheet gives to students, and what it keeps back."""

import json
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from blrcourse.checking.judge import judge
from blrcourse.checking.verdict import Status
from blrcourse.cli import main
from blrcourse.sheets import catalogue, handout, private
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.exercise import exercise
from blrcourse.sheets.issued import Shelf
from blrcourse.tasks import Choice, Number


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("solutions/tasks").mkdir(parents=True)


def write_sheet(name, tasks, answers):
    Path(f"solutions/tasks/{name}.py").write_text(f"from blrcourse.tasks import *\n{tasks}\n")
    Path(f"solutions/{name}.py").write_text(f"# %%\n{answers}\n")


def blank_of(*cells):
    solutions = new_notebook(cells=list(map(new_code_cell, cells)))
    return [cell.source for cell in exercise(solutions, Sheet.named("w", {"a": Number(4)})).cells]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('check("a", a)  # 1 / 0.25 = 4', 'check("a", a)'),
        ('print(check("a", 4.0))', 'print(check("a", a))'),
        ("if True:\n    β = check(\n        'a', 2 + 2\n    )", 'if True:\n    β = check("a", a)'),
    ],
)
def test_a_check_holds_no_answer(typed, shown):
    assert blank_of("a = 4", typed) == ["a = ...", shown]


@pytest.mark.parametrize(
    "docstring", [r'r"""Return $\beta \xi$."""', r'"""A \\ and \n."""', """'''Say "4"'''"""]
)
def test_a_blank_keeps_its_docstring(docstring):
    solution = f"x = 1\ndef a():\n    {docstring}\n    return 4"
    documented = []
    for source in solution, *blank_of(solution):
        exec(source, names := {})
        documented.append(names["a"].__doc__)
    assert documented[0] == documented[1]


def test_a_hand_out_is_the_same_whichever_option_is_right():
    recordings = []
    for letter in "ac":
        write_sheet("w", f"pick = Choice({letter!r}, {{}})", f"pick = {letter!r}")
        recordings.append(handout.contents(Shelf(catalogue.sheets(Path())), "w"))
    assert recordings[0] == recordings[1]
    assert list(json.loads(recordings[0]["w.practice.json"])["tasks"]) == ["pick"]


def test_an_option_with_no_advice_is_called_wrong():
    verdict = judge(Choice("c", {}).key(0), {"text": "a"})
    assert verdict.status is Status.FAILED and "It is not (a)" in verdict.message


@pytest.mark.parametrize("command", [["handout"], ["gradescope"], ["site", "--sheets"]])
def test_a_short_name_does_not_give_out_two_sheets(capsys, command):
    write_sheet("exam_main", "first = Number(1)", "first = 1")
    write_sheet("exam_resit", "second = Number(2)", "second = 2")
    assert main([*command, "exam"]) == 1
    assert "could be exam_main or exam_resit" in capsys.readouterr().err


def test_a_task_cannot_have_the_name_of_an_adjustment(capsys):
    write_sheet("w", "penalty = Number(1)", "penalty = 1")
    assert main(["build"]) == 1
    assert "penalty adjusts a total" in capsys.readouterr().out


@pytest.mark.parametrize(("task", "origin"), [("mine", ""), ("ridge_penalty_w", "05_posterior")])
def test_a_sheet_that_only_shares_a_lecture_is_no_variant(task, origin):
    write_sheet("w", f"{task} = Number(1)\nLECTURE = '05_posterior'", f"{task} = 1")
    sheets = catalogue.sheets(Path())
    assert private.origin(sheets["w"], sheets) == origin
