"""What the commands say while they work, and the slips of a teacher's that they catch."""

import shutil
from pathlib import Path

import pytest
from classroom import FULL, SHEET, grade, hand_in, needs_a_look, refused, text
from support import ROOT

from blrcourse import files
from blrcourse.cli import main
from blrcourse.commands import mark
from blrcourse.grading.folder import MarksFolder
from blrcourse.grading.typeset import typeset

GOOD = text()


@pytest.fixture(scope="module")
def once_graded(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    grade(hand_in(top / "in", {"ann.ipynb": GOOD}))
    return top


@pytest.fixture
def top(once_graded, tmp_path):
    shutil.copytree(once_graded, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.mark.parametrize("command", ["grade", "mark"])
def test_writing_the_results_is_announced_beforehand(top, capsys, monkeypatch, command):
    said = []
    write = MarksFolder.write

    def listening(folder, standing):
        said.append(capsys.readouterr().err)
        return write(folder, standing)

    def ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(MarksFolder, "write", listening)
    if command == "grade":
        grade(top / "in")
    else:
        monkeypatch.setattr(mark, "serve", ctrl_c)
        monkeypatch.setattr(mark.endings, "take_all_for_ctrl_c", lambda: None)
        assert main(["mark", str(top / "out"), "--no-browser"]) == 0
    assert "Writing the results" in said[0]


def test_an_update_hashes_an_unchanged_file_once_and_leaves_it_in_place(tmp_path, monkeypatch):
    files.MadeFiles(tmp_path, "grade").write({"same": b"photo", "other": b"old"})
    before = (tmp_path / "same").stat()
    hashed = []
    digest = files.digest
    monkeypatch.setattr(files, "digest", lambda data: hashed.append(data) or digest(data))
    files.MadeFiles(tmp_path, "grade").write({"same": b"photo", "other": b"new"})
    assert hashed.count(b"photo") == hashed.count(b"new") == 1
    assert (tmp_path / "same").stat().st_ino == before.st_ino
    assert (tmp_path / "other").read_bytes() == b"new"


def test_answers_with_the_same_words_keep_their_own_pictures():
    for picture in "data:ann", "data:bo":
        assert f'src="{picture}"' in typeset("![picture](picture:0)", [picture])


@pytest.mark.parametrize(("original", "score"), [("solutions", FULL), ("exercises", 0)])
def test_a_returned_notebook_beside_its_sheet_is_not_counted_again(top, capsys, original, score):
    folder = top / "out/returned/ann"
    (folder / f"{SHEET}.ipynb").write_text(text(source=original), encoding="utf-8")
    assert main(["check", str(folder)]) == 0
    said = capsys.readouterr().out
    assert f"{SHEET}_marked is a copy of {SHEET}" in said
    assert f"In all: {score} of {FULL} points" in said


def test_another_assignment_does_not_join_this_ones_totals(top, capsys):
    other = next(Path(ROOT, "exercises").glob("06_*.ipynb"))
    source = hand_in(top / "next", {"ann.ipynb": other.read_bytes()})
    before = (top / "out/grades.csv").read_bytes()
    assert "its own --out" in refused(capsys, source)
    assert (top / "out/grades.csv").read_bytes() == before
    assert grade(source, "--sheets", "05", "06")["ann"]["sheet"] == other.stem


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("Sheet_ann_attempt_2031-03-15-10-00-00_a.ipynb", "--due"),
        ("Ann Lee_7_assignsubmission_file_/a.ipynb", "--gradebook"),
    ],
)
def test_a_late_penalty_that_can_find_no_one_is_reported(tmp_path, name, option):
    grade(hand_in(tmp_path / "in.zip", {name: GOOD}), "--late-penalty", "2")
    assert f"--late-penalty needs {option}" in needs_a_look(tmp_path)
