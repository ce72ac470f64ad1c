"""`blr practise`: new sheets that can be worked and checked like any other."""

import re
from collections import Counter

import nbformat
import numpy as np
import pytest
from support import ROOT

from blrcourse import check
from blrcourse.checking import plain
from blrcourse.cli import main
from blrcourse.sheets import catalogue, practice
from blrcourse.sheets.exercise import solutions_of
from blrcourse.sheets.versions import has_versions, version
from blrcourse.tasks import Choice

SHEETS = catalogue.sheets(ROOT)


@pytest.fixture
def copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["lab", "--copy-only"]) == 0
    return tmp_path / "my-course"


def tasks_of(copy, number=1):
    return catalogue.handed_out(copy / "practice")[f"practice_{number}"].checked


def sheets_of(tasks):
    return {
        name for name, s in SHEETS.items() for t in tasks if practice.original(t.name) in s.tasks
    }


def option(statement, letter):
    return re.search(rf"\*\*\({letter}\)\*\* (.+?)(\n\n|\Z)", statement, re.S)[1]


@pytest.mark.parametrize("name", SHEETS)
def test_a_shuffled_choice_keeps_each_option_with_its_verdict(name):
    solutions = solutions_of(SHEETS[name])
    for task in filter(has_versions, SHEETS[name].checked):
        one = version(task, solutions, np.random.default_rng(0))
        assert one.title and one.solution and "Hint 2" in one.hints
        if isinstance(task, Choice):
            released = next(c.source for c in solutions.cells if one.title in c.source)
            assert one.task.correct != task.correct
            assert option(one.statement, one.task.correct) == option(released, task.correct)
            before = {option(released, k): advice for k, advice in task.wrong.items()}
            assert {option(one.statement, k): v for k, v in one.task.wrong.items()} == before


def test_a_practice_sheet_is_worked_and_checked(copy, capsys, monkeypatch):
    assert main(["practise", "04", "05"]) == main(["practice", "04", "05"]) == 0
    tasks = tasks_of(copy)
    assert len(tasks) == 6 and sheets_of(tasks) == {"04_design_matrix", "05_posterior"}
    path = copy / "practice/practice_1.ipynb"
    nb = nbformat.read(path, 4)
    assert sum("<summary>Solution" in cell.source for cell in nb.cells) == 6

    monkeypatch.chdir(path.parent)
    for task in tasks:
        key = task.key(0)
        answer = key.letter or float(plain.decode(key.expected)[0][0])
        assert check(task.name, answer).passed
        for cell in nb.cells:
            cell.source = cell.source.replace(f"{task.name} = ...", f"{task.name} = {answer!r}")
    nbformat.write(nb, path)
    assert main(["check", "practice_1"]) == 0
    assert re.search(r"practice_1: (\d+) of \1 points", capsys.readouterr().out)


def test_with_no_names_it_keeps_to_what_was_reached(copy, capsys):
    assert main(["practise"]) == 0 and sheets_of(tasks_of(copy)) == {"01_probability"}
    sheet = copy / "exercises/05_posterior.ipynb"
    sheet.write_bytes(sheet.read_bytes().replace(b"what_narrows = ...", b"what_narrows = 'a'"))
    assert main(["practise"]) == 0
    assert "Checking your answers in 05_posterior" in capsys.readouterr().err
    drawn = sheets_of(tasks_of(copy, 2))
    assert len(drawn) > 1 and max(drawn) <= "05_posterior"


def test_checks_on_sheets_are_remembered_and_those_in_lectures_are_not(copy, monkeypatch):
    for folder in "lectures", "solutions", "exercises":
        monkeypatch.chdir(copy / folder)
        check("one_weight_mean", 2.2)
    assert (copy / ".blr/checks.txt").read_text() == "one_weight_mean wrong\n"


def test_what_was_wrong_is_favoured():
    sheets = list(SHEETS.values())[:6]
    checks = [("ridge_penalty", False), ("new_target_sd", False), ("new_target_sd", True)]
    favour = practice.weights(sheets, checks)
    rng = np.random.default_rng(0)
    drawn = Counter(
        t.name for _ in range(300) for t in practice.choose(sheets, favour, rng, each=False)
    )
    assert drawn["ridge_penalty"] > drawn["new_target_sd"] > 2 * drawn["readings_needed"]
