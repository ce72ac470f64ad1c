"""Opening a folder of marks in format 1, which kept no record but its tables and pages."""

import json
from collections.abc import Mapping
from pathlib import Path

from blrcourse import files
from blrcourse.checking.verdict import Status, Verdict
from blrcourse.errors import CourseError
from blrcourse.grading import spreadsheet
from blrcourse.grading.record import SETTINGS, Record
from blrcourse.grading.work import Fate, HandIn, Work, WrittenAnswer
from blrcourse.sheets.catalogue import Sheet

COPIES = "format-1"
ON_THEIR_PAGE = "*See their feedback page, or mark their file again.*"


def read(folder: Path, sheets: Mapping[str, Sheet]) -> Record:
    """The seed, and each student's points as grades.csv has them."""
    record = Record(seed=json.loads((folder / SETTINGS).read_bytes()).get("seed", 0))
    if (folder / "grades.csv").exists():
        table = spreadsheet.read(folder / "grades.csv", [("student", "sheet", "score", "file")])
        for _, row in table.body:
            cells = {name: spreadsheet.typed(table.cell(row, name)) for name in table.header}
            name = cells["student"]
            hand_in = HandIn(name, cells.get("id", ""), page_only=True)
            hand_in = record.students.setdefault(name, hand_in)
            if cells["file"]:
                hand_in.works[cells["sheet"]] = _work(cells, sheets)
    if (folder / "files.csv").exists():
        table = spreadsheet.read(folder / "files.csv", [("file", "student", "outcome")])
        for _, row in table.body:
            file, name, outcome = (spreadsheet.typed(table.cell(row, c)) for c in table.header[:3])
            if name in record.students:
                record.students[name].fates.append(Fate(file, outcome, "not marked" in outcome))
    return record


def take_over(outputs: files.MadeFiles) -> None:
    """Format 1 cannot tell which of its files were edited since, so all are copied aside first."""
    listed = json.loads(outputs.path(SETTINGS).read_bytes()).get("files", [])
    for name in [*listed, SETTINGS]:
        path = outputs.path(name)
        is_here = path.is_file() and path.resolve().is_relative_to(outputs.folder.resolve())
        if is_here and name not in outputs.names:  # An interrupted run may have copied it.
            files.write(outputs.path(f"{COPIES}/{name}"), path.read_bytes())
            outputs.adopt(name)


def _work(cells: dict[str, str], sheets: Mapping[str, Sheet]) -> Work:
    if cells["sheet"] not in sheets:
        raise CourseError(f"This folder has marks for {cells['sheet']}, whose tasks are not here.")
    sheet = sheets[cells["sheet"]]
    work = Work(sheet.name, cells["file"], notes=[cells["notes"]] if cells.get("notes") else [])
    for task in sheet.checked:
        passed = spreadsheet.number(cells.get(task.name, "")) == task.worth
        work.verdicts[task.name] = Verdict(task.name, Status.PASSED if passed else Status.FAILED)
    for question in sheet.written:
        answered = cells.get(question.name) or cells.get("unmarked", "0") != "0"
        work.written[question.name] = WrittenAnswer(ON_THEIR_PAGE if answered else "")
    return work
