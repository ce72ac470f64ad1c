"""The example in docs/authors.md, built and checked outside the project."""

import re

import nbformat
import pytest
from support import ROOT

from blrcourse.cli import main


@pytest.fixture
def course(tmp_path, monkeypatch):
    text = (ROOT / "docs/authors.md").read_text(encoding="utf-8").partition("## Sheets")[2]
    tasks, sheet = re.findall(r"```python\n(.*?)```", text, re.S)[:2]
    (tmp_path / "solutions/tasks").mkdir(parents=True)
    (tmp_path / "solutions/tasks/week1.py").write_text(tasks, encoding="utf-8")
    (tmp_path / "solutions/week1.py").write_text(sheet, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert main(["build"]) == 0
    return tmp_path


def work_in(course, *cells):
    path = course / "exercises/week1.ipynb"
    nb = nbformat.read(path, 4)
    nb.cells += map(nbformat.v4.new_code_cell, cells)
    nbformat.write(nb, path)
    return path


def test_the_exercise_holds_no_answer_and_is_left_alone_once_worked_in(course, capsys):
    text = (course / "exercises/week1.py").read_text(encoding="utf-8")
    assert not re.search(r'0\.5\*\*2|"b"|np\.mean|derivative', text)
    assert main(["build", "--check"]) == 0
    worked = work_in(course, "noise_precision = 2")
    before = worked.read_bytes()
    assert main(["build"]) == 0 and worked.read_bytes() == before
    assert "left alone" in capsys.readouterr().out
    assert main(["build", "--check"]) == 1


def test_solutions_that_fail_their_tasks_do_not_build(course, capsys):
    source = course / "solutions/week1.py"
    source.write_bytes(source.read_bytes().replace(b"0.5**2", b"0.5"))
    assert main(["build"]) == 1
    assert "A precision is one over the variance" in capsys.readouterr().out


def test_a_task_that_could_pass_anything_does_not_build(course, capsys):
    tasks = course / "solutions/tasks/week1.py"
    tasks.write_bytes(tasks.read_bytes().replace(b"return np.var(t)", b"return str(t)"))
    assert main(["build"]) == 1
    assert "spread must return numbers" in capsys.readouterr().out


def test_progress_survives_an_endless_loop(course, capsys):
    work_in(
        course,
        "def spread(t):\n    while True:\n        pass\n\nspread([1])\nnoise_precision = 4",
        "more_data = 'a'",
    )
    assert main(["check", "--timeout", "1"]) == 0
    report = capsys.readouterr().out
    assert "week1: 1 of 4 points" in report and "✓ noise_precision" in report
    assert "timed out" in report and "Noise does not shrink" in report


def test_working_cannot_slip_into_the_exercise(course, capsys):
    source = course / "solutions/week1.py"
    text = source.read_text(encoding="utf-8")
    working = text.replace(
        "noise_precision = 1 / 0.5**2", "v = 0.25\n\n# %%\nnoise_precision = 1 / v"
    )
    for leaky, advice in (
        (working, "`given`"),
        (f"{text}\n# %% [markdown]\n# And so on.\n", "heading"),
    ):
        source.write_text(leaky, encoding="utf-8")
        assert main(["handout", "week1"]) == 1 and advice in capsys.readouterr().err
    source.write_text(text.replace('", more_data)', '", "b")'), encoding="utf-8")
    assert main(["build"]) == 0 and b'"b"' not in (course / "exercises/week1.py").read_bytes()
