"""`blr build`: bring both halves of each notebook, and its stored outputs, up to date."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from blrcourse import layout
from blrcourse.errors import CourseError
from blrcourse.notebooks.execute import execute, keep_equivalent_outputs
from blrcourse.notebooks.pair import Pair

SOURCES = ("lectures", "solutions")


def build(names: Sequence[str], *, check: bool = False) -> bool:
    """Build the named notebooks, or only report the stale ones. True if all is well."""
    root = layout.nearest(*SOURCES)
    if root is None:
        raise CourseError("There is no lectures or solutions folder here, or in a folder above.")
    sources = [path for folder in SOURCES for path in layout.notebooks_in(root / folder)]

    def attempt(path: Path) -> tuple[bool, str]:
        try:
            return True, _check(path) if check else _build(path)
        except CourseError as error:
            return False, str(error)

    paths, well = layout.choose(sources, names), True
    with ThreadPoolExecutor(1 if check else min(os.cpu_count() or 1, 4)) as pool:
        for path, (done, message) in zip(paths, pool.map(attempt, paths)):
            print(f"{path.parent.name}/{path.stem}: {message}", flush=True)
            well &= done
    return well


def _check(path: Path) -> str:
    if reason := Pair.open(path).staleness():
        raise CourseError(f"stale: {reason}. Run `blr build {path.stem}`.")
    return "up to date"


def _build(path: Path) -> str:
    pair = Pair.open(path)
    nb = pair.latest()
    execute(nb, path)
    if pair.stored:
        keep_equivalent_outputs(nb, pair.stored)
    return "built" if pair.save(nb) else "unchanged"
