"""Running students' notebooks on hidden inputs, with or without isolation."""

import contextlib
import functools
import secrets
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from nbformat import NotebookNode

from blrcourse.checking.key import Key
from blrcourse.errors import CourseError
from blrcourse.running.limits import Limits
from blrcourse.running.sandbox import sandbox
from blrcourse.running.spawning import Start, spawn
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.judging import Judged, judge_notebook

LIBRARIES = 2**30  # The address space that Python and its libraries may take before any answer.
SEEDS = 10**9

Isolation = Literal["full", "container", "none"]
RunNotebook = Callable[[NotebookNode, Sheet, Mapping[str, bytes]], Judged]


def fresh_seed() -> int:
    """For the hidden inputs. It is never 0, which gives those that students practise on."""
    return 1 + secrets.randbelow(SEEDS)


@contextlib.contextmanager
def runner(
    seed: int,
    limits: Limits,
    jobs: int,
    hidden: Sequence[Path],
    isolation: Isolation,
) -> Iterator[RunNotebook]:
    """A function that `jobs` threads may call."""
    _require_memory(limits)
    keys: dict[str, list[Key]] = {}

    def run(start: Start, nb: NotebookNode, sheet: Sheet, files: Mapping[str, bytes]) -> Judged:
        if sheet.name not in keys:
            keys[sheet.name] = [task.key(seed) for task in sheet.checked]
        if start is not spawn:  # A confined worker is in a scratch folder already.
            return judge_notebook(nb, keys[sheet.name], Path(), limits, start, files)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            return judge_notebook(nb, keys[sheet.name], Path(scratch), limits, start, files)

    if isolation == "none":
        yield functools.partial(run, spawn)
    else:
        with sandbox(jobs, hidden, disposable=isolation == "container") as start:
            yield functools.partial(run, start)


def _require_memory(limits: Limits) -> None:
    """Under a lower ceiling than the stated limit, marks would depend on the machine."""
    if sys.platform == "linux":
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
        needed = limits.memory + LIBRARIES
        if ceiling != resource.RLIM_INFINITY and ceiling < needed:
            raise CourseError(
                f"This shell limits memory to {ceiling >> 20:,} MB (`ulimit -v`), but marking "
                f"needs {needed >> 20:,} MB. Raise that limit, or lower --memory."
            )
