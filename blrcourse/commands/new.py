"""`blr new`: start a private sheet in the working folder."""

import re
from importlib import resources
from pathlib import Path

import jupytext
import numpy as np
from nbformat import NotebookNode

from blrcourse import files, layout
from blrcourse.commands.build import build
from blrcourse.errors import CourseError
from blrcourse.notebooks import pair
from blrcourse.sheets import catalogue, private, supplies, versions
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.issued import Shelf

TEMPLATE_TASKS = ("slope", "more_readings", "moments", "why_too_small")


def new(name: str, original: str | None) -> bool:
    """Write the solutions and the tasks, and build them."""
    sheets = catalogue.sheets(Path())
    _require_usable(name, sheets)
    print(f"Writing {name}. Its solutions will then be run, and checked.", flush=True)
    rng = np.random.default_rng()
    if original:
        (sheet,) = catalogue.chosen(sheets, [original])
        nb, module = private.variant(sheet, name, rng)
        contents = supplies.for_tasks(sheet) | dict(Shelf(sheets)[sheet.name].files)
    else:
        nb, module = _template(name)
        contents = {f"{name}.csv": _spring(rng)}
    contents[f"{name}.py"] = jupytext.writes(pair.tidy(nb), fmt="py:percent").encode()
    contents[f"tasks/{name}.py"] = module.encode()

    folder = Path("solutions")
    for place, content in contents.items():
        files.require_free(folder / place, content)
    for place, content in contents.items():
        files.write(folder / place, content)
    if not build([str(folder / f"{name}.ipynb")]):
        return False
    print(f"The sheet is solutions/{name}.ipynb, and its tasks are in solutions/tasks/{name}.py.")
    if original:
        same = [task.name for task in sheet.tasks.values() if not versions.has_versions(task)]
        print(f"These are only renamed, so {sheet.name}'s solutions fit them: {', '.join(same)}.")
    print(f"After any edit, run `blr build {name}`. Then `blr handout {name}`.")
    return True


def _require_usable(name: str, sheets: dict[str, Sheet]) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name):
        raise CourseError("A sheet's name is up to 40 plain letters, digits, _ and -, as week5 is.")
    # A module that has no task yet does not make this a course's folder, but the new sheet will.
    begun = [module.stem for module in Path("solutions/tasks").glob("*.py")]
    taken = {private.suffix(sheet).casefold() for sheet in [*sheets, *begun]}
    if private.suffix(name).casefold() in taken or Path(f"solutions/{name}.ipynb").exists():
        raise CourseError(f"There is a sheet called {name} already.")
    number = name.partition("_")[0]
    for public in catalogue.modules(layout.SHIPPED):
        if public.partition("_")[0] == number:
            raise CourseError(f"{number} is short for {public}; begin the name in another way.")


def _template(name: str) -> tuple[NotebookNode, str]:
    folder = resources.files("blrcourse.sheets") / "template"
    sheet = (folder / "sheet.txt").read_text(encoding="utf-8").replace("NAME", name)
    module = (folder / "tasks.txt").read_text(encoding="utf-8").replace("NAME", name)
    names = {task: f"{task}_{private.suffix(name)}" for task in TEMPLATE_TASKS}
    return private.renamed(pair.parse("sheet.py", sheet.encode()), module, names)


def _spring(rng: np.random.Generator) -> bytes:
    """Made-up readings, so that no two templates have the same answer."""
    loads = np.arange(1, 13) / 2
    lengths = rng.uniform(10, 15) + rng.uniform(1.5, 4) * loads + rng.normal(0, 0.3, len(loads))
    rows = [f"{load:g},{length:.1f}\n" for load, length in zip(loads, lengths)]
    return "".join(["load,length\n", *rows]).encode()
