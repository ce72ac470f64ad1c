"""Commands use the folder that the user means, and say which."""

import os
from pathlib import Path

import pytest

from blrcourse import layout
from blrcourse.cli import main
from blrcourse.sheets import catalogue

TASKS = "from blrcourse.tasks import Number\nmine = Number(1)\n"
STAMPED = '{"cells": [], "metadata": {"blr": {"sources": "0"}}, "nbformat": 4}'


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def top(tmp_path, monkeypatch):
    """A folder that lies two above the working one."""
    (tmp_path / "a/b").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "a/b")
    return tmp_path.resolve()


def test_another_projects_folders_are_passed_over_and_never_run(top):
    for place in top, top / "a/b":
        put(place / "solutions/tasks/other.py", "raise SystemExit('it was run')")
        put(place / "exercises/other.ipynb", "{}")
    put(top / "lectures/history.ipynb", "{}")
    (top / "a/b/lectures").mkdir()
    assert layout.course_folder("lectures", "solutions") is None
    assert layout.learners_copy() is None
    assert "other" not in catalogue.sheets(Path())


def test_a_teachers_folder_is_found_from_below_and_named(top, capsys):
    put(top / "solutions/tasks/week5.py", TASKS)
    put(top / "lectures/built.ipynb", STAMPED)
    assert layout.course_folder("lectures") == top
    assert main(["gradescope", "week5"]) == 0
    assert f"Using the sheets in {top / 'solutions'}" in capsys.readouterr().err


def test_a_lecturers_plain_notebooks_count_from_beside_them_or_among_them(top):
    put(top / "lectures/week1/figure.png", "")
    put(top / "lectures/history.ipynb", "{}")
    for start in top, top / "lectures", top / "lectures/week1":
        assert layout.course_folder("lectures", start=start) == top


@pytest.mark.skipif(os.name != "posix", reason="only there do users share a temporary folder")
def test_nothing_is_taken_from_a_folder_that_everyone_shares(top):
    put(top / "solutions/tasks/week5.py", TASKS)
    put(top / "exercises/built.ipynb", STAMPED)
    top.chmod(0o1777)
    assert layout.course_folder("solutions") is None
    assert layout.learners_copy() is None
