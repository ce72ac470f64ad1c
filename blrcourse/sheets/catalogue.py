"""Finding the tasks: those of the course, and any that a teacher keeps beside their own sheets."""

import functools
import json
import re
import runpy
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from blrcourse import files, layout
from blrcourse.checking.key import Key
from blrcourse.errors import CourseError
from blrcourse.tasks import Checked, Recorded, Task, Written

PRACTICE = ".practice.json"
PRACTICE_FORMAT = 2  # Format 1 lacks two fields of a key, which have defaults.


@dataclass(frozen=True)
class Sheet:
    """`module` defines the tasks, and `digest` is that of its text. A hand-out has neither.

    `lecture` holds the sections to reread, and `files` are patterns of files that students get.
    """

    name: str
    tasks: dict[str, Task]
    module: Path | None = None
    digest: str = ""
    lecture: str = ""
    files: Sequence[str] = ()

    @classmethod
    def named(cls, name: str, tasks: dict[str, Task], lecture: str = "") -> "Sheet":
        """The sheet of these tasks, each of which learns its name and its sheet's."""
        for task_name, task in tasks.items():
            task.name = task_name
            task.sheet = name
            task.lecture = lecture or name
        return cls(name, tasks, lecture=lecture or name)

    @property
    def folder(self) -> Path | None:
        """Where its solutions and its files are."""
        return self.module.parents[1] if self.module else None

    @property
    def notebook(self) -> Path:
        """Its solutions, of which either half may be missing. A hand-out has only this name."""
        return (self.folder or Path()) / f"{self.name}.ipynb"

    @property
    def checked(self) -> list[Checked]:
        return [task for task in self.tasks.values() if isinstance(task, Checked)]

    @property
    def written(self) -> list[Written]:
        return [task for task in self.tasks.values() if isinstance(task, Written)]


def modules(near: Path) -> dict[str, Path]:
    """Each sheet's task module. Those of the course folder at or above `near` come first."""
    found: dict[str, Path] = {}
    for root in layout.course_folder("solutions", start=near), layout.SHIPPED:
        for path in sorted(root.glob("solutions/tasks/[!._]*.py")) if root else ():
            found.setdefault(path.stem, path)
    return found


def sheets(near: Path) -> dict[str, Sheet]:
    """Every sheet that is known from the folder `near`."""
    found = {name: load(path) for name, path in modules(near).items()}
    _require_unique(found.values())
    return found


def chosen(known: Mapping[str, Sheet], names: Sequence[str]) -> list[Sheet]:
    """The sheet that each of `names` means, such as `05` or `05_posterior`. No names means all."""
    paths = [sheet.notebook for sheet in known.values()]
    for name in names:
        meant = [path.stem for path in layout.choose(paths, [name])]
        if len(meant) > 1:
            raise CourseError(f"{name!r} could be {' or '.join(meant)}; name the sheet in full.")
    return [known[path.stem] for path in layout.choose(paths, names)]


def recording(sheet: str, keys: Mapping[str, Key], points: Mapping[str, float]) -> str:
    """The contents of the file that `handed_out` reads."""
    tasks = {name: {"points": points[name], "key": asdict(key)} for name, key in keys.items()}
    return json.dumps({"format": PRACTICE_FORMAT, "sheet": sheet, "tasks": tasks})


def handed_out(folder: Path) -> dict[str, Sheet]:
    """The sheets whose recorded practice cases lie in `folder`."""
    found = {}
    for path in sorted(folder.glob(f"[!.]*{PRACTICE}")):
        try:
            data = json.loads(path.read_bytes())
            if data["format"] > PRACTICE_FORMAT:
                raise CourseError(f"{path.name} needs a newer version of the course; upgrade it.")
            tasks: dict[str, Task] = {
                name: Recorded(Key.from_json(task["key"]), points=task["points"])
                for name, task in data["tasks"].items()
            }
            found[data["sheet"]] = Sheet.named(data["sheet"], tasks)
        except (ValueError, KeyError, TypeError):
            raise CourseError(f"{path.name} is damaged; unpack the hand-out again.") from None
    return found


def find(name: str, near: Path) -> Task | None:
    """The named task. Only modules that mention it are run, so that a check starts quickly."""
    for sheet in handed_out(near).values():
        if name in sheet.tasks:
            return sheet.tasks[name]
    defines = re.compile(rf"^(def )?{re.escape(name)}\b".encode(), re.M)
    likely = [path for path in modules(near).values() if defines.search(path.read_bytes())]
    for sheet in map(load, likely):
        if name in sheet.tasks:
            return sheet.tasks[name]
    return None


def load(path: Path) -> Sheet:
    """The sheet that a task module defines, read again if the file has changed."""
    return _load(path, path.read_bytes())


@functools.cache
def _load(path: Path, contents: bytes) -> Sheet:
    folder = str(path.resolve().parent.parent)
    if folder not in sys.path and not path.is_relative_to(layout.SHIPPED):
        sys.path.append(folder)  # The tasks may import a module that lies beside the sheet.
    try:
        names = runpy.run_path(str(path))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f", line {lines[-1]}" if lines else ""
        raise CourseError(f"{path}{where}: {type(error).__name__}: {error}") from error
    tasks = {name: task for name, task in names.items() if isinstance(task, Task)}
    sheet = Sheet.named(path.stem, tasks, names.get("LECTURE", ""))
    return replace(sheet, module=path, digest=files.digest(contents), files=names.get("FILES", ()))


def _require_unique(found: Iterable[Sheet]) -> None:
    owners: dict[str, str] = {}
    for sheet in found:
        for name in sheet.tasks:
            if owners.setdefault(name, sheet.name) != sheet.name:
                raise CourseError(
                    f"Sheets {owners[name]} and {sheet.name} both have a task called {name!r}. "
                    "Rename yours: a task's name must be unique in the course."
                )
