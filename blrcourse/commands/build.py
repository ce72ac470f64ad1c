"""`blr build`: bring both halves of each notebook, and its stored outputs, up to date."""

import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode

from blrcourse import files, layout
from blrcourse.commands.reporting import label, report_each
from blrcourse.errors import CourseError
from blrcourse.grading.marks import SIGNS
from blrcourse.grading.runner import Isolation, runner
from blrcourse.notebooks.execute import execute, keep_equivalent_outputs
from blrcourse.notebooks.pair import Pair, fingerprint, read
from blrcourse.running.limits import Limits
from blrcourse.running.sandbox import NoIsolation
from blrcourse.sheets import catalogue, supplies
from blrcourse.sheets.exercise import exercise

SOURCES = ("lectures", "solutions", "companion")
_NOT_THERE = ("FileNotFoundError", "ModuleNotFoundError", "PermissionError", "URLError")
_ONE_AT_A_TIME = threading.Lock()  # The sheets of a folder share one list of what was made there.


def build(names: Sequence[str], *, check: bool = False) -> bool:
    """Build the named notebooks, or only report the stale ones. True if all is well."""
    root = layout.course_folder("lectures", "solutions")
    if root is None:
        raise CourseError("No lectures/ or solutions/ of a course is here, or in a folder above.")
    print(f"{'Checking' if check else 'Building'} the notebooks in {root}", flush=True)
    sources = [path for folder in SOURCES for path in layout.notebooks_in(root / folder)]

    chosen = layout.choose(sources, names)
    work = _check if check else _build
    return report_each(chosen, lambda path: f"{label(path)}: {work(path)}", label)


def _check(path: Path) -> str:
    pair = Pair.open(path)
    reason = pair.staleness()
    if not reason and path.parent.name == "solutions":
        target = _exercise_pair(path)
        if problem := target.staleness():
            reason = f"exercises/{problem}"
        elif fingerprint(target.latest()) != fingerprint(exercise(pair.latest(), _sheet(path))):
            reason = f"exercises/{path.name} no longer matches its solutions"
    if reason:
        raise CourseError(f"stale: {reason}. Run `blr build {path.stem}`.")
    return "up to date"


def _build(path: Path) -> str:
    pair = Pair.open(path)
    nb = pair.latest()
    execute(nb, path)
    if pair.stored:
        keep_equivalent_outputs(nb, pair.stored)
    if path.parent.name != "solutions":
        return "built" if pair.save(nb) else "unchanged"

    sheet = _sheet(path)
    target = _exercise_pair(path)
    blank = exercise(nb, sheet)
    beside = supplies.for_students(sheet, nb, blank)
    _require_all_passed(nb, sheet, beside)
    changed = pair.save(nb)
    if beside:
        with _ONE_AT_A_TIME:
            files.MadeFiles(target.path.parent, "build").write(beside)
    given = f"; students also get {', '.join(beside)}" if beside else ""
    if any(fingerprint(read(half)) != fingerprint(blank) for half in target.edited()):
        return f"built; exercises/{path.stem} has been worked in, so it was left alone"
    changed |= target.save(blank)
    return f"built{given}" if changed else f"unchanged{given}"


def _sheet(path: Path) -> catalogue.Sheet:
    module = path.parent / "tasks" / f"{path.stem}.py"
    if not module.exists():
        raise CourseError(f"Its tasks belong in solutions/tasks/{module.name}, which is missing.")
    sheet = catalogue.sheets(path.parent)[path.stem]
    if taken := sorted(sheet.tasks.keys() & SIGNS.keys()):
        raise CourseError(f"In marking, {taken[0]} adjusts a total. Give the task another name.")
    return sheet


def _exercise_pair(path: Path) -> Pair:
    return Pair.open(path.parent.with_name("exercises") / path.name)


def _require_all_passed(
    nb: NotebookNode, sheet: catalogue.Sheet, beside: Mapping[str, bytes]
) -> None:
    """Grade the solutions as a student's would be: confined, with only the files that travel."""

    def failures(isolation: Isolation) -> list[str]:
        private = [sheet.folder] if sheet.folder else []
        with runner(seed=1, limits=Limits(), jobs=1, hidden=private, isolation=isolation) as run:
            verdicts = run(nb, sheet, beside).verdicts
        return [verdict.message for verdict in verdicts if not verdict.passed]

    try:
        wrong = failures("full")
    except NoIsolation:  # A sheet may be set on one machine, and graded on another.
        wrong = failures("none")
    if any(kind in text for text in wrong for kind in _NOT_THERE):
        wrong.append(
            "When it is marked, a sheet has no network, and no files but those in solutions/ that "
            "the students' copy names, outside the answers' cells, or that FILES lists."
        )
    if wrong:
        raise CourseError("\n".join(["The solutions do not pass their own tasks.", *wrong]))
