"""A learner's copy of the course."""

import shutil
import zipfile

import nbformat
import pytest
from support import LECTURES, ROOT

from blrcourse.cli import main
from blrcourse.commands.lab import Changes, copy_course


def test_the_copy_is_one_unpaired_notebook_each(tmp_path):
    assert copy_course(tmp_path) == Changes()
    assert sorted(p.name for p in (tmp_path / "lectures").iterdir()) == [p.name for p in LECTURES]
    assert "jupytext" not in nbformat.read(tmp_path / "lectures" / LECTURES[0].name, 4).metadata


def test_work_is_never_overwritten_and_newer_versions_are_named(tmp_path):
    source, mine = tmp_path / "source", tmp_path / "mine"
    shutil.copytree(ROOT / "lectures", source / "lectures")
    copy_course(mine, source)
    worked, damaged, deleted = (mine / "lectures" / p.name for p in LECTURES[:3])
    nb = nbformat.read(worked, 4)
    nb.cells[0].source = "my notes"
    nbformat.write(nb, worked)
    damaged.write_text("half a file")
    deleted.unlink()
    before = worked.read_bytes()
    assert copy_course(mine, source) == Changes()

    nb.metadata.update(blr={"sources": "newer"}, jupytext={})
    nbformat.write(nb, source / "lectures" / worked.name)
    assert copy_course(mine, source) == Changes(kept=[worked])
    assert (
        worked.read_bytes() == before and damaged.read_text() == "half a file" and deleted.exists()
    )


def test_errata_reach_a_notebook_that_was_only_run(tmp_path):
    source, mine = tmp_path / "source", tmp_path / "mine"
    shutil.copytree(ROOT / "lectures", source / "lectures")
    copy_course(mine, source)
    only_run = mine / "lectures" / LECTURES[0].name
    nb = nbformat.read(only_run, 4)
    code = next(cell for cell in nb.cells if cell.cell_type == "code")
    code.update(execution_count=99, outputs=[])
    nb.cells.append(nbformat.v4.new_code_cell(""))  # Shift+Enter on the last cell adds one.
    nbformat.write(nb, only_run)
    assert copy_course(mine, source) == Changes()

    original = source / "lectures" / only_run.name
    original.write_bytes(original.read_bytes().replace(b"Start here", b"Begin here"))
    assert copy_course(mine, source) == Changes(updated=[only_run])
    assert b"Begin here" in only_run.read_bytes()


@pytest.mark.parametrize("place", [".", "elsewhere", "elsewhere/lectures"])
def test_check_finds_the_copy_that_was_last_opened(tmp_path, monkeypatch, capsys, place):
    monkeypatch.chdir(tmp_path)
    assert main(["lab", "--copy-only"]) == main(["lab", "elsewhere", "--copy-only"]) == 0
    sheet = tmp_path / "elsewhere/exercises/05_posterior.ipynb"
    sheet.write_bytes(sheet.read_bytes().replace(b"what_narrows = ...", b"what_narrows = 'c'"))
    capsys.readouterr()
    monkeypatch.chdir(place)
    assert main(["check", "05"]) == 0
    said = capsys.readouterr().out
    assert f"in {tmp_path / 'elsewhere'}\n" in said and "05_posterior: 1 of" in said


def test_check_finds_a_hand_out_unpacked_deeper_and_counts_no_zero(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["handout", "05", "--out", "week3.zip"]) == 0
    zipfile.ZipFile("week3.zip").extractall("my-course/week3")
    sheet = tmp_path / "my-course/week3/week3/05_posterior.ipynb"
    sheet.write_bytes(sheet.read_bytes().replace(b"what_narrows = ...", b"what_narrows = 3"))
    assert main(["check"]) == 0
    said = capsys.readouterr().out
    assert "more that your teacher will mark" in said and "✗ what_narrows" in said


def test_a_stray_notebook_in_a_clone_is_not_copied(tmp_path):
    (lectures := tmp_path / "clone/lectures").mkdir(parents=True)
    shutil.copy(LECTURES[0], lectures)
    nbformat.write(nbformat.v4.new_notebook(), lectures / "Untitled.ipynb")
    copy_course(tmp_path / "copy", tmp_path / "clone")
    assert [path.name for path in tmp_path.glob("copy/*/*")] == [LECTURES[0].name]


def test_slides_take_a_lecture_from_the_copy_that_was_last_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["lab", "mine", "--copy-only"]) == 0
    edited = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# My own title")])
    nbformat.write(edited, tmp_path / "mine/lectures" / LECTURES[0].name)
    assert main(["slides", "00"]) == 0
    assert b"My own title" in (tmp_path / "slides/00_start_here.slides.html").read_bytes()
