"""What students are given of a sheet: the blank, its files, and recorded cases for `check`."""

import copy
from dataclasses import replace

import nbformat

from blrcourse.checking.key import Key
from blrcourse.notebooks import unpair
from blrcourse.sheets import catalogue
from blrcourse.sheets.issued import Shelf
from blrcourse.tasks import PRACTICE_SEED


def contents(shelf: Shelf, name: str) -> dict[str, bytes]:
    """The files of one sheet's hand-out. None holds a task's code."""
    sheet = shelf.sheets[name]
    nb = copy.deepcopy(shelf.blank(name))
    unpair(nb)
    keys = {task.name: _sealed(task.key(PRACTICE_SEED)) for task in sheet.checked}
    points = {task.name: task.worth for task in sheet.checked}
    return {
        **shelf[name].files,
        f"{name}.ipynb": nbformat.writes(nb).encode(),
        f"{name}{catalogue.PRACTICE}": catalogue.recording(name, keys, points).encode(),
    }


def _sealed(key: Key) -> Key:
    """The key to a number or a choice would be the answer itself, so it is left out.

    So are a choice's letters: if its task has no advice for some, the rest would narrow it down.
    """
    if key.question["kind"] == "function":
        return key
    return replace(key, expected=[], letter="", options="", mistakes=[], steps=[])
