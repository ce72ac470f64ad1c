"""Marking notebooks on hidden inputs, with or without isolation."""

import contextlib
import functools
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from nbformat import NotebookNode

from blrcourse.checking.key import Key
from blrcourse.checking.verdict import Verdict
from blrcourse.grading.results import Marker
from blrcourse.running.sandbox import sandbox
from blrcourse.running.supervisor import Limits, Start, spawn
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.marking import mark


@contextlib.contextmanager
def marker(
    seed: int,
    limits: Limits,
    jobs: int,
    hidden: Sequence[Path],
    isolation: Literal["full", "container", "none"],
) -> Iterator[Marker]:
    """A function that `jobs` threads may call."""
    keys: dict[str, list[Key]] = {}

    def mark_one(start: Start, nb: NotebookNode, sheet: Sheet) -> list[Verdict]:
        if sheet.name not in keys:
            keys[sheet.name] = [task.key(seed) for task in sheet.checked]
        if start is not spawn:  # A confined worker is in a scratch folder already.
            return mark(nb, keys[sheet.name], Path(), limits, start)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            return mark(nb, keys[sheet.name], Path(scratch), limits, start)

    if isolation == "none":
        yield functools.partial(mark_one, spawn)
    else:
        with sandbox(jobs, hidden, disposable=isolation == "container") as start:
            yield functools.partial(mark_one, start)
