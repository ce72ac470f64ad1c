"""`blr practise`: write a short new sheet, with fresh numbers."""

import itertools
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import nbformat
import numpy as np

from blrcourse import files, layout
from blrcourse.checking.verdict import Status
from blrcourse.errors import CourseError
from blrcourse.notebooks.pair import Pair
from blrcourse.running.limits import Limits
from blrcourse.sheets import catalogue, history, practice
from blrcourse.sheets.catalogue import PRACTICE, Sheet
from blrcourse.sheets.exercise import solutions_of
from blrcourse.sheets.judging import judge_notebook
from blrcourse.sheets.versions import version
from blrcourse.tasks import PRACTICE_SEED


def practise(names: Sequence[str], out: Path | None) -> bool:
    """Mix the named lectures, or else all that the learner has reached."""
    sheets = {
        name: catalogue.load(path) for name, path in catalogue.modules(layout.SHIPPED).items()
    }
    named = catalogue.chosen(sheets, names) if names else []
    copy = layout.learners_copy()
    noted = history.read(copy) if copy else ()
    checks = [(practice.original(task), passed) for task, passed in noted]
    if copy and not names:
        known = {task for task, _ in checks}
        checks += [check for check in _on_saved_sheets(copy, sheets) if check[0] not in known]
    mixed = named or _reached(sheets, checks)

    rng = np.random.default_rng()
    tasks = practice.choose(mixed, practice.weights(mixed, checks), rng, each=bool(names))
    solutions = {name: solutions_of(sheets[name]) for name in {task.sheet for task in tasks}}
    versions = [version(task, nb, rng) for task in tasks if (nb := solutions[task.sheet])]

    home = copy if copy and copy != layout.SHIPPED else Path(layout.USUAL_COPY)
    folder = out or home / "practice"
    number = next(n for n in itertools.count(1) if not any(folder.glob(f"practice_{n}.*")))
    nb, keys = practice.sheet(versions, number)
    name = f"practice_{number}"
    points = {task: one.task.worth for task, one in zip(keys, versions)}
    files.write(folder / f"{name}{PRACTICE}", catalogue.recording(name, keys, points))
    files.write(folder / f"{name}.ipynb", nbformat.writes(nb) + "\n")
    lectures = ", ".join(sorted({task.sheet for task in tasks}))
    print(f"Wrote {folder / name}.ipynb: {len(tasks)} questions from {lectures}.")
    return True


def _on_saved_sheets(copy: Path, sheets: Mapping[str, Sheet]) -> Iterator[tuple[str, bool]]:
    """The state of each answer on the sheets that have been worked in."""
    for name, sheet in sheets.items():
        try:
            pair = Pair.open(copy / "exercises" / f"{name}.ipynb")
            if not pair.edited():
                continue
            print(f"Checking your answers in {name}", file=sys.stderr, flush=True)
            keys = [task.key(PRACTICE_SEED) for task in sheet.checked]
            judged = judge_notebook(pair.latest(), keys, pair.path.parent, Limits())
        except CourseError:  # `blr check` says what is wrong with it.
            continue
        for verdict in judged.verdicts:
            if verdict.status is not Status.BLANK:
                yield verdict.task, verdict.passed


def _reached(sheets: Mapping[str, Sheet], checks: Sequence[tuple[str, bool]]) -> list[Sheet]:
    """Every sheet up to the last one in which something has been tried, or else the first."""
    tried = {task for task, _ in checks}
    ordered = [sheets[name] for name in sorted(sheets)]
    begun = [number for number, sheet in enumerate(ordered) if tried & sheet.tasks.keys()]
    if not begun:
        print("No sheet has been begun yet, so this one is on the first lecture.")
    return ordered[: max(begun, default=0) + 1]
