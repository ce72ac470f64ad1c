"""Marking every student in one folder or zip, several at a time."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from blrcourse.errors import CourseError
from blrcourse.grading import intake
from blrcourse.grading.handin import grade_hand_in
from blrcourse.grading.record import Record
from blrcourse.grading.runner import Isolation, runner
from blrcourse.grading.students import MOODLE, students
from blrcourse.grading.work import Fate, HandIn
from blrcourse.running.supervisor import Limits
from blrcourse.sheets.issued import Shelf
from blrcourse.sheets.recognition import UNKNOWN

MOST_REASONS = 10


@dataclass(frozen=True)
class Settings:
    """The options of `blr grade` that are for this run alone."""

    seed: int | None
    jobs: int | None
    limits: Limits
    trust_code: bool
    forget: Sequence[str]
    accept_changed: bool


@dataclass(frozen=True)
class Batch:
    hand_ins: list[HandIn]
    no_ones: list[Fate]  # The files that are no student's.
    notebooks: dict[str, bytes]  # By the names that their copies are to have.


def grade_batch(source: Path, out: Path, shelf: Shelf, record: Record, settings: Settings) -> Batch:
    """Mark all that is in `source`. It is an error if that is nothing."""
    sheets = shelf.sheets
    solutions = {sheet.module.parents[1] for sheet in sheets.values() if sheet.module}
    if any((folder / "tasks").is_relative_to(source.resolve()) for folder in solutions):
        raise CourseError(f"{source} holds solutions/tasks. Keep tasks and submissions apart.")
    policy = record.policy
    skip = [out, policy.gradebook_from(out)] if policy.gradebook else [out]
    own = _own_folder(source, record)
    # A notebook in its student's folder needs the modules and pictures that lie beside it.
    is_one_of_theirs = bool(own) and source.is_file() and source.suffix.lower() != ".zip"
    with intake.entries(source.resolve().parent if is_one_of_theirs else source, skip) as entries:
        work = [replace(entry, path=own + entry.path) for entry in entries if not entry.is_litter]
        found = students(
            work, sheets, zipped=source.is_file(), layout=policy.layout, known=record.students
        )
        if not found:
            raise CourseError(f"There are no submissions in {source}.")
        for student in found:
            student.chosen = policy.chosen + [own + source.name] * is_one_of_theirs
        if still_here := [student.name for student in found if student.name in settings.forget]:
            raise CourseError(f"To forget {still_here[0]}, first take their files out of {source}.")
        jobs = min(settings.jobs or os.cpu_count() or 1, len(found))
        isolation: Isolation = "none" if settings.trust_code else "full"
        hand_ins = []
        notebooks: dict[str, bytes] = {}
        with (
            _pool(jobs) as pool,
            runner(record.seed, settings.limits, jobs, [source, out, *solutions], isolation) as run,
        ):
            grade = functools.partial(grade_hand_in, shelf=shelf, run=run, attempt=policy.attempt)
            for hand_in, copies in pool.map(grade, found):
                hand_ins.append(hand_in)
                notebooks |= copies
                _show_progress(len(hand_ins), len(found))

    if not any(hand_in.works for hand_in in hand_ins):
        reasons = [f"  {fate.file}: {fate.outcome}" for one in hand_ins for fate in one.fates]
        raise CourseError(
            "\n".join([f"Nothing in {source} could be marked.", *reasons[:MOST_REASONS]])
        )
    unknown = [one for one in hand_ins if any(UNKNOWN in fate.outcome for fate in one.fates)]
    if 2 * sum(not one.works for one in unknown) > len(hand_ins) > 2:
        raise CourseError(
            f"Most notebooks in {source} are of no sheet that is known here. For a private sheet, "
            "run this from the folder that holds its solutions/."
        )
    litter = [Fate(e.path, "ignored: not a student's work") for e in entries if e.is_litter]
    return Batch(hand_ins, litter, notebooks)


def _own_folder(source: Path, record: Record) -> str:
    """When one student's folder, or a file in it, is marked alone: that folder, as a prefix."""
    folder = source.resolve() if source.is_dir() else source.resolve().parent
    is_theirs = folder.name in record.students or MOODLE.match(folder.name)
    return f"{folder.name}/" if is_theirs else ""


def _show_progress(done: int, total: int) -> None:
    line = f"Marking: {done} of {total}"
    if sys.stderr.isatty():
        print(f"\r{line}", end="\n" * (done == total), file=sys.stderr, flush=True)
    elif done * 10 // total > (done - 1) * 10 // total:
        print(line, file=sys.stderr, flush=True)


@contextlib.contextmanager
def _pool(jobs: int) -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
