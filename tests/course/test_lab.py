"""A learner's copy of the course."""

import shutil

import nbformat
from support import LECTURES, ROOT

from blrcourse.commands.lab import copy_course


def test_the_copy_is_one_unpaired_notebook_each(tmp_path):
    assert copy_course(tmp_path) == []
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
    assert copy_course(mine, source) == []

    nb.metadata.update(blr={"sources": "newer"}, jupytext={})
    nbformat.write(nb, source / "lectures" / worked.name)
    assert copy_course(mine, source) == [worked]
    assert (
        worked.read_bytes() == before and damaged.read_text() == "half a file" and deleted.exists()
    )
