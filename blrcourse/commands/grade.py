"""`blr grade`: from a folder or a zip of submissions to grades, feedback and a report."""

import contextlib
import json
import os
import secrets
import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blrcourse import files
from blrcourse.checking.verdict import Status, Verdict
from blrcourse.errors import CourseError
from blrcourse.grading import intake, manual, pages, platforms, tables
from blrcourse.grading.gradebook import Gradebook
from blrcourse.grading.marker import marker
from blrcourse.grading.results import Fate, Result, mark_student
from blrcourse.running.supervisor import Limits
from blrcourse.sheets import catalogue
from blrcourse.sheets.catalogue import Sheet

RECORD, RECORD_FORMAT = "run.json", 1
WRITTEN_HERE = ("grades.csv", "files.csv", "report.html", "upload.csv")


@dataclass(frozen=True)
class Settings:
    gradebook: Path | None
    column: str | None
    seed: int | None
    jobs: int | None
    limits: Limits
    trust_code: bool


def grade(source: Path, out: Path, settings: Settings) -> bool:
    """Mark everything in `source`. Nothing in `out` changes until all of it is marked."""
    if source.resolve() == out.resolve():
        raise CourseError("The results need a folder of their own; name another with --out.")
    record = _earlier_record(out)
    seed = settings.seed or record.get("seed") or 1 + secrets.randbelow(10**9)
    modules = catalogue.modules(Path())
    if any(module.is_relative_to(source.resolve()) for module in modules.values()):
        raise CourseError(f"{source} holds solutions/tasks. Keep tasks and submissions apart.")
    sheets = catalogue.sheets(Path())
    marks = manual.read(out / "manual.csv", sheets)
    book = Gradebook(settings.gradebook, settings.column) if settings.gradebook else None

    hidden = [source, out, *{module.parents[1] for module in modules.values()}]
    results, fates = _mark_all(source, out, sheets, seed, hidden, settings)
    problems = _problems(results, fates) + [("", text) for text in manual.merge(marks, results)]
    outputs = {"grades.csv": tables.grades(results), "files.csv": tables.files(fates)}
    column = ""
    if book:
        outputs["upload.csv"], column, unmatched = book.fill(results)
        problems += [("", text) for text in unmatched]
    names = pages.page_names([result.student for result in results])
    outputs["report.html"] = pages.report(
        results, fates, pages=names, problems=problems, seed=seed, gradebook=column
    )

    with _uninterrupted():
        written = [*outputs, *names.values()]
        files.write(
            out / RECORD, json.dumps({"format": RECORD_FORMAT, "seed": seed, "files": written})
        )
        for name, content in outputs.items():
            files.write(out / name, content)
        _write_feedback(out, names, results, fates)
        for stale in set(record.get("files", ())) - set(written):
            if _place(out, stale).resolve().is_relative_to(out.resolve()):
                _place(out, stale).unlink(missing_ok=True)
        if not (out / "manual.csv").exists():
            files.write(out / "manual.csv", manual.blank(results))

    print(f"Marked {sum(bool(r.file) for r in results)} sheets from {len(names)} students.")
    for student, problem in problems[:20]:
        text = f"{student}: {problem}" if student else problem
        print("  " + "".join(c if c.isprintable() else "?" for c in text))
    if len(problems) > 20:
        print(f"  and {len(problems) - 20} more that need a look.")
    if waiting := sum(len(result.unmarked) for result in results):
        print(f"{waiting} written answer(s) need a mark in {out / 'manual.csv'}.")
        print("  For a student who has no row there, add one: student, task and score.")
    if book:
        print(f"Upload {out / 'upload.csv'} ({column}).")
    print(f"See {out / 'report.html'}")
    return True


def _place(out: Path, name: str) -> Path:
    """Where a result goes. Its name is in UTF-8, as the report's links are, whatever the locale."""
    return out / os.fsdecode(name.encode())


def _earlier_record(out: Path) -> dict[str, Any]:
    if not (out / RECORD).exists():
        for name in WRITTEN_HERE:
            if (out / name).exists():
                raise CourseError(f"{out / name} was not made by blr grade; name another --out.")
        return {}
    try:
        record: dict[str, Any] = json.loads((out / RECORD).read_bytes())
        if record["format"] > RECORD_FORMAT:
            raise CourseError(f"{out} was graded by a newer version of the course; upgrade it.")
        return record
    except (ValueError, KeyError, TypeError):
        raise CourseError(f"{out / RECORD} is damaged; name another --out.") from None


def _mark_all(
    source: Path,
    out: Path,
    sheets: dict[str, Sheet],
    seed: int,
    hidden: list[Path],
    settings: Settings,
) -> tuple[list[Result], list[Fate]]:
    with intake.entries(source, skip=out) as entries:
        fates = [Fate(e.path, "", "ignored: not a student's work") for e in entries if e.is_litter]
        work = [entry for entry in entries if not entry.is_litter]
        students = platforms.students(work, sheets, zipped=source.is_file())
        if not students:
            raise CourseError(f"There are no submissions in {source}.")
        jobs = min(settings.jobs or os.cpu_count() or 1, len(students))
        results: list[Result] = []
        with (
            _pool(jobs) as pool,
            marker(
                seed, settings.limits, jobs, hidden, "none" if settings.trust_code else "full"
            ) as mark,
        ):
            marked = pool.map(lambda student: mark_student(student, sheets, mark), students)
            for done, (own, own_fates) in enumerate(marked, start=1):
                results += own
                fates += own_fates
                _show_progress(done, len(students))

    # A student with nothing that could be marked still gets a row, for the class's usual sheet.
    usual = Counter(result.sheet.name for result in results).most_common(1)
    sheet, present = sheets[usual[0][0]] if usual else Sheet("", {}), {r.student for r in results}
    with_usual = {result.student for result in results if result.sheet is sheet}
    for result in results:
        if result.student not in with_usual and 2 * len(with_usual) > len(students):
            result.notes.append(f"This is {result.sheet.name}; most handed in {sheet.name}.")
    for student in students:
        if student.name not in present:
            blanks = {task.name: Verdict(task.name, Status.BLANK) for task in sheet.checked}
            notes = ["Nothing could be marked."]
            results.append(Result(student.name, student.id, sheet, verdicts=blanks, notes=notes))
    return sorted(results, key=lambda r: (r.student.casefold(), r.sheet.name)), fates


def _problems(results: list[Result], fates: list[Fate]) -> list[tuple[str, str]]:
    """(student, what the teacher should look at)."""
    found = [(fate.student, f"{fate.file}: {fate.outcome}") for fate in fates if fate.worrying]
    for result in (result for result in results if result.file):
        found += [(result.student, note) for note in result.notes]
        verdicts = result.verdicts.values()
        found += [(result.student, f"{v.task}: {v.findings[0]}") for v in verdicts if v.mishap]
        if verdicts and all(verdict.status is Status.BLANK for verdict in verdicts):
            found.append((result.student, f"{result.file} has no answers in it."))
    return sorted(found, key=lambda problem: problem[0].casefold())


def _write_feedback(
    out: Path, names: dict[str, str], results: list[Result], fates: list[Fate]
) -> None:
    own: dict[str, list[Result]] = defaultdict(list)
    own_fates: dict[str, list[Fate]] = defaultdict(list)
    for result in results:
        own[result.student].append(result)
    for fate in fates:
        own_fates[fate.student].append(fate)
    for student, name in names.items():
        files.write(_place(out, name), pages.feedback(student, own[student], own_fates[student]))


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(
            f"\rMarking: {done} of {total}", end="\n" * (done == total), file=sys.stderr, flush=True
        )
    elif done * 10 // total > (done - 1) * 10 // total:
        print(f"Marking: {done} of {total}", file=sys.stderr, flush=True)


@contextlib.contextmanager
def _pool(jobs: int) -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Finish writing, so that the results are all from one run."""
    before = {n: signal.signal(n, signal.SIG_IGN) for n in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
