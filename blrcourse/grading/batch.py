"""Grading every student in one folder or zip, several at a time."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from blrcourse.errors import CourseError
from blrcourse.grading import alone, intake
from blrcourse.grading.folder import MarksFolder
from blrcourse.grading.handin import grade_hand_in
from blrcourse.grading.intake import Entry
from blrcourse.grading.record import Record
from blrcourse.grading.runner import Isolation, RunNotebook, runner
from blrcourse.grading.students import Student, students
from blrcourse.grading.work import Fate, HandIn
from blrcourse.running.limits import Limits
from blrcourse.sheets.issued import Shelf

MOST_REASONS = 10
PROGRESS_LINES = 10  # Where the output is no terminal.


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
    copies: dict[str, bytes]  # Of notebooks and side files, by the names that they are to have.


def grade_batch(source: Path, folder: MarksFolder, shelf: Shelf, settings: Settings) -> Batch:
    """Grade all that is in `source`. It is an error if that is nothing."""
    out = folder.path
    record = folder.record
    solutions = {sheet.folder for sheet in shelf.sheets.values() if sheet.folder}
    if any((one / "tasks").is_relative_to(source.resolve()) for one in solutions):
        raise CourseError(f"{source} holds solutions/tasks. Keep tasks and submissions apart.")
    policy = record.policy
    skip = [out, policy.gradebook_from(out)] if policy.gradebook else [out]
    # A notebook in its student's folder needs the modules and pictures that lie beside it.
    listed = source.resolve().parent if alone.is_in_own_folder(source, record) else source
    hidden = [source, out, *solutions]
    isolation: Isolation = "none" if settings.trust_code else "full"
    is_one_file = alone.is_one_students_file(source, record)

    with intake.entries(listed, skip, whole=is_one_file) as entries:
        found = _students_in(source, entries, shelf, record, is_one_file=is_one_file)
        if still_here := [student.name for student in found if student.name in settings.forget]:
            raise CourseError(f"To forget {still_here[0]}, first take their files out of {source}.")
        alone.lend_side_files(found, folder)
        jobs = min(settings.jobs or os.process_cpu_count() or 1, len(found))
        with (
            _pool(jobs) as pool,
            runner(record.seed, settings.limits, jobs, hidden, isolation) as run,
        ):
            hand_ins, copies = _grade_each(found, shelf, policy.attempt, pool, run)

    _require_sheets_found(source, hand_ins)
    litter = [entry.path for entry in entries if entry.is_litter]
    no_ones = [Fate(path, "ignored: not a student's work") for path in litter]
    return Batch(hand_ins, no_ones, copies)


def _students_in(
    source: Path, entries: list[Entry], shelf: Shelf, record: Record, *, is_one_file: bool
) -> list[Student]:
    policy = record.policy
    own = alone.own_folder(source, record)
    work = [replace(entry, path=own + entry.path) for entry in entries if not entry.is_litter]
    known = record.ids()
    found = students(work, shelf.sheets, zipped=source.is_file(), layout=policy.layout, known=known)
    if not found:
        raise CourseError(f"There are no submissions in {source}.")
    named = [own + source.name] if is_one_file else []
    for student in found:
        earlier = policy.chosen_for.get(student.id or student.name, [])
        student.just_chosen = [*policy.chosen, *named]
        student.chosen = [*earlier, *student.just_chosen]
    return found


def _grade_each(
    found: list[Student], shelf: Shelf, attempt: str, pool: ThreadPoolExecutor, run: RunNotebook
) -> tuple[list[HandIn], dict[str, bytes]]:
    """Their hand-ins, in order, and the copies to keep."""
    hand_ins = []
    copies: dict[str, bytes] = {}
    grade = functools.partial(grade_hand_in, shelf=shelf, run=run, attempt=attempt)
    for hand_in, own in pool.map(grade, found):
        hand_ins.append(hand_in)
        copies |= own
        _show_progress(len(hand_ins), len(found))
    return hand_ins, copies


def _require_sheets_found(source: Path, hand_ins: list[HandIn]) -> None:
    """Raise if no one's file is a sheet, or if most of a class have one that is not known here."""
    empty = [hand_in for hand_in in hand_ins if not hand_in.works]
    if len(empty) == len(hand_ins):
        reasons = [f"  {fate.file}: {fate.outcome}" for one in empty for fate in one.fates]
        raise CourseError(
            "\n".join([f"Nothing in {source} could be marked.", *reasons[:MOST_REASONS]])
        )
    unknown = [one for one in empty if any(fate.is_of_unknown_sheet for fate in one.fates)]
    if 2 * len(unknown) > len(hand_ins):
        raise CourseError(
            f"Most notebooks in {source} are of no sheet that is known here. For a private sheet, "
            "run this from the folder that holds its solutions/."
        )


def _show_progress(done: int, total: int) -> None:
    line = f"Marking: {done} of {total}"
    if sys.stderr.isatty():
        print(f"\r{line}", end="\n" if done == total else "", file=sys.stderr, flush=True)
    elif done * PROGRESS_LINES // total > (done - 1) * PROGRESS_LINES // total:
        print(line, file=sys.stderr, flush=True)


@contextlib.contextmanager
def _pool(jobs: int) -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
