"""Where the course's files are: in a checkout, in the installed package, or in a user's folder."""

import contextlib
import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from blrcourse import files
from blrcourse.errors import CourseError

FOLDERS = ("lectures", "exercises", "solutions", "companion")
_PACKAGE = Path(__file__).resolve().parent
SHIPPED = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent

USUAL_COPY = "my-course"
STATE = ".blr"  # In a learner's copy: their open tabs, and their history of checks.
LAST_COPY = ".blr-last-copy"  # Where `blr lab` was run: the path of the copy that it opened.
_SOURCES = ("tasks/*.py", "*.py", "*.ipynb")
_SIGN = re.compile(rb'(from|import) blrcourse\b|"blr":\s*\{')


def remember_copy(copy: Path) -> None:
    """Mark `copy` as a learner's, and as the one that commands run from here should use."""
    (copy / STATE).mkdir(parents=True, exist_ok=True)
    pointer = Path(LAST_COPY)
    with contextlib.suppress(OSError):  # This folder may be read-only.
        if copy in (Path(USUAL_COPY).resolve(), Path.cwd().resolve()):
            pointer.unlink(missing_ok=True)
        else:
            pointer.write_bytes(os.fsencode(copy))


def learners_copy() -> Path | None:
    """The copy that we are inside, or else the one last opened from here or a folder above."""
    here = Path.cwd().resolve()
    for place in _upwards(here):
        is_a_copy = (place / STATE).is_dir()
        for copy in [place] if is_a_copy else [opened_from(place), place]:
            if _is_ours(copy / "exercises", here):
                return copy
    return None


def opened_from(place: Path) -> Path:
    """The copy that `blr lab` last opened from `place` if it is still there, or the usual one."""
    pointer = place / LAST_COPY
    if pointer.is_file():
        last = Path(os.fsdecode(pointer.read_bytes()))
        if (last / "exercises").is_dir():
            return last
    return place / USUAL_COPY


def course_folder(*parts: str, start: Path = Path()) -> Path | None:
    """`start`, or its closest parent, if one of its `parts`, such as "lectures", is a course's."""
    here = start.resolve()
    found = (place for place in _upwards(here) for part in parts if _is_ours(place / part, here))
    return next(found, None)


def _upwards(here: Path) -> Iterator[Path]:
    """`here` and its parents, short of a shared one such as /tmp, where anyone can leave code."""
    yield here
    for parent in here.parents:
        if parent.stat().st_mode & stat.S_ISVTX:
            return
        yield parent


def _is_ours(part: Path, here: Path) -> bool:
    """Whether a folder with a common name, such as lectures/, holds this course's files.

    Sheets import blrcourse, and notebooks that were built or copied have its stamp. A lecturer's
    own may have neither, so those count when the user is right beside them, or among them.
    """
    if not part.is_dir():
        return False
    if part.name == "lectures" and (here == part.parent or here.is_relative_to(part)):
        return bool(notebooks_in(part))
    sources = (file for pattern in _SOURCES for file in part.glob(pattern))
    return any(_SIGN.search(file.read_bytes()) for file in sources if os.access(file, os.R_OK))


def notebooks_in(folder: Path) -> list[Path]:
    """Each notebook of a folder once, as the path of its .ipynb, whichever half exists."""
    scripts = [path for path in folder.glob("[!._]*.py") if _has_cells(path)]
    return sorted({file.with_suffix(".ipynb") for file in [*scripts, *folder.glob("[!._]*.ipynb")]})


def _has_cells(script: Path) -> bool:
    """Whether a script is a notebook, and not a plain module that notebooks import."""
    return bool(re.search(r"^# ?(%%|In\[|\+|jupyter:)", files.text(script.read_bytes()), re.M))


def choose(notebooks: Sequence[Path], names: Sequence[str]) -> list[Path]:
    """The notebooks that `names` mean: `05`, `05_posterior` or a path. No names means all."""
    chosen: list[Path] = []
    for name in names:
        path = Path(name).resolve().with_suffix(".ipynb")
        found = [n for n in notebooks if name == n.stem or n == path]
        found = found or [n for n in notebooks if n.stem.split("_")[0] in (name, name.zfill(2))]
        if not found:
            known = ", ".join(dict.fromkeys(n.stem for n in notebooks))
            raise CourseError(f"There is no notebook called {name!r}. The names are: {known}.")
        chosen += found
    return list(dict.fromkeys(chosen)) if names else list(notebooks)
