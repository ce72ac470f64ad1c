"""`blr check`: how far a learner has got with their sheets."""

import textwrap
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from blrcourse import layout
from blrcourse.checking.verdict import Status
from blrcourse.commands.reporting import attempts
from blrcourse.errors import CourseError
from blrcourse.notebooks.pair import Pair, read
from blrcourse.running.limits import Limits
from blrcourse.sheets import catalogue
from blrcourse.sheets.catalogue import PRACTICE
from blrcourse.sheets.judging import judge_notebook
from blrcourse.sheets.recognition import recognise
from blrcourse.tasks import PRACTICE_SEED

DEEPEST_HAND_OUT = 3  # Folders. Unpacking a zip often adds one of the same name.


@dataclass(frozen=True)
class _Report:
    file: Path
    sheet: catalogue.Sheet
    text: str
    score: float
    most: float


def check(path: Path | None, limits: Limits) -> bool:
    """Judge each sheet under `path` and print the verdicts. False if a file could not be judged."""
    folder, notebooks = _find(path)
    print(f"Checking the saved sheets in {folder.resolve()}", flush=True)
    sheets = catalogue.sheets(notebooks[0].parent)

    def report(file: Path) -> _Report:
        return _report(file, file == path, sheets, limits, brief=len(notebooks) > 1)

    reports = []
    for file, result in attempts(notebooks, report):
        if isinstance(result, CourseError):
            print(f"{file.stem}: not checked. {result}", flush=True)
        else:
            print(result.text, flush=True)
            reports.append(result)
    if len(notebooks) > 1:
        _print_total(reports)
    return len(reports) == len(notebooks)


def _print_total(reports: list[_Report]) -> None:
    """A sheet counts once, though a copy of it, such as a returned one, may have been saved too."""
    copies = defaultdict(list)
    for report in reports:
        # Practice sheets in different folders can share a name.
        copies[report.sheet.name, tuple(report.sheet.tasks)].append(report)
    counted = []
    for same in copies.values():
        best = max(same, key=lambda report: (report.file.stem == report.sheet.name, report.score))
        counted.append(best)
        for other in same:
            if other is not best:
                print(f"{other.file.stem} is a copy of {best.file.stem}, which counts once.")
    score = sum(report.score for report in counted)
    most = sum(report.most for report in counted)
    print(f"In all: {score:g} of {most:g} points")


def _report(
    file: Path, alone: bool, sheets: dict[str, catalogue.Sheet], limits: Limits, *, brief: bool
) -> _Report:
    """`alone` reads this very file, and not the other half of its pair."""
    nb = read(file) if alone else Pair.open(file).latest()
    sheet = recognise(nb, (sheets | catalogue.handed_out(file.parent)).values())
    keys = [task.key(PRACTICE_SEED) for task in sheet.checked]
    judged = judge_notebook(nb, keys, file.parent.resolve(), limits)
    tasks = list(zip(sheet.checked, keys, judged.verdicts))
    score = sum(task.worth for task, _, verdict in tasks if verdict.passed)
    most = sum(task.worth for task, key, _ in tasks if not key.is_sealed)
    sealed = sum(task.worth for task, key, _ in tasks if key.is_sealed)

    headline = f"{file.stem}: {score:g} of {most:g} points"
    if sealed:
        headline += f", and {sealed:g} more that your teacher will mark"
    if brief and all(v.status is Status.BLANK and not v.notes for v in judged.verdicts):
        return _Report(file, sheet, f"{headline} (not attempted)", score, most)
    lines = [textwrap.indent(verdict.message, "    ").lstrip() for verdict in judged.verdicts]
    lines += [
        f"· {t.name}: a written answer; compare yours with the solutions" for t in sheet.written
    ]
    lines += [f"! {note}" for note in judged.notes]
    return _Report(file, sheet, "\n  ".join([headline, *lines]), score, most)


def _find(path: Path | None) -> tuple[Path, list[Path]]:
    """The folder that is read, and the sheets in it."""
    if path and path.is_file():
        return path.parent, [path]
    if path and not path.exists():
        folder, notebooks = _find(None)
        return folder, layout.choose(notebooks, [str(path)])
    top = path or _usual_folder()
    for course in top / layout.USUAL_COPY, top:
        folders = dict.fromkeys([course / "exercises", *_hand_outs(course)])
        if notebooks := [file for folder in folders for file in layout.notebooks_in(folder)]:
            return course, notebooks
    if top.resolve().name != "lectures" and (notebooks := layout.notebooks_in(top)):
        return top, notebooks
    raise CourseError(f"There are no sheets in {top.resolve()}. `blr lab` makes a copy of them.")


def _hand_outs(course: Path) -> list[Path]:
    """The folders that hold a hand-out or a practice sheet."""
    found: set[Path] = set()
    for depth in range(DEEPEST_HAND_OUT + 1):
        pattern = "*/" * depth + f"[!.]*{PRACTICE}"
        found |= {file.parent for file in course.glob(pattern)}
    return sorted(found)


def _usual_folder() -> Path:
    """The learner's copy, unless they are in a hand-out that lies outside it."""
    here = Path.cwd()
    copy = layout.learners_copy()
    in_a_hand_out = any(here.glob(f"*{PRACTICE}"))
    return copy if copy and (here.is_relative_to(copy) or not in_a_hand_out) else here
