"""The two zips that a teacher gives away: a hand-out for students, an autograder for Gradescope."""

import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import requires, version
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from packaging.requirements import Requirement

import blrlib
from blrcourse import files
from blrcourse.commands.course import shelf_at_hand
from blrcourse.errors import CourseError
from blrcourse.grading.runner import fresh_seed
from blrcourse.sheets import catalogue, supplies
from blrcourse.sheets.handout import contents as sheet_contents

_NOT_FOR_GRADING = {"course", "figures", "__pycache__"}


def handout(names: Sequence[str], out: Path) -> bool:
    """Blank sheets with their files, and recorded practice cases for `check`. No task's code."""
    shelf = shelf_at_hand()
    contents: dict[str, bytes] = {}
    beside: dict[str, bytes] = {}
    needed = set()
    for sheet in catalogue.chosen(shelf.sheets, names):
        contents |= sheet_contents(shelf, sheet.name)
        beside |= shelf[sheet.name].files
        needed |= supplies.packages(_code(shelf.blank(sheet.name)), beside)
    _write(out, {f"{out.stem}/{name}": data for name, data in contents.items()}, "handout")
    print(f"Wrote {out}. Students unpack it into their my-course folder.")
    if beside:
        print(f"It also holds {', '.join(beside)}.")
    if more := sorted(needed - _installed_with_the_course()):
        print(f"Students must install {', '.join(more)}.")
    return True


def autograder(names: Sequence[str], out: Path) -> bool:
    """The tasks and their files, the code that grades them, and the scripts for Gradescope."""
    course = Path(__file__).parents[1]
    shelf = shelf_at_hand()
    sheets = catalogue.chosen(shelf.sheets, names)
    contents = {
        name: (course / "grading/templates" / name).read_bytes()
        for name in ("setup.sh", "run_autograder")
    }
    private: dict[str, bytes] = {}
    needed = _installed_with_the_course()
    for sheet in sheets:
        issued = shelf[sheet.name]
        own = supplies.for_tasks(sheet) | dict(issued.files)
        own[f"tasks/{sheet.name}.py"] = sheet.module.read_bytes() if sheet.module else b""
        if issued.solutions:
            own[f"{sheet.name}.ipynb"] = nbformat.writes(issued.solutions).encode()
        needed |= supplies.packages(_code(issued.solutions) if issued.solutions else "", own)
        private |= own
    contents |= {f"private/solutions/{name}": data for name, data in private.items()}
    contents["private/seed"] = b"%d\n" % fresh_seed()
    pins = [f"{name}=={version(name)}\n" for name in sorted(needed)]
    contents["requirements.txt"] = "".join(pins).encode()
    contents["python-version"] = b"%d.%d\n" % sys.version_info[:2]
    for package in Path(blrlib.__file__).parent, course:
        contents |= _library(package)
    _write(out, contents, "gradescope")
    points = sum(task.worth for sheet in sheets for task in sheet.checked)
    print(f"Wrote {out}. Upload it to Gradescope, and set the autograder's points to {points:g}.")
    return True


def _library(package: Path) -> dict[str, bytes]:
    """The files of one of our packages, by their names in the autograder."""
    found = {}
    for file in sorted(package.rglob("*")):
        inside = file.relative_to(package)
        if file.is_file() and _NOT_FOR_GRADING.isdisjoint(inside.parts):
            found[f"lib/{package.name}/{inside.as_posix()}"] = file.read_bytes()
    return found


def _installed_with_the_course() -> set[str]:
    """The packages that every student has, and that grading therefore has too."""
    requirements = map(Requirement, requires("blr-course") or ())
    return {each.name for each in requirements if not each.marker}


def _code(nb: NotebookNode) -> str:
    return "\n".join(cell.source for cell in nb.cells if cell.cell_type == "code")


def _write(out: Path, contents: Mapping[str, bytes], command: str) -> None:
    if out.is_dir():
        raise CourseError(f"{out} is a folder; give --out the name of a zip file.")
    files.MadeFiles(out.parent, command).write({out.name: files.zipped(contents)})
