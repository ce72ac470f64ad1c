"""manual.csv: the teacher's marks for written answers, and overrides.

Every row that holds anything either counts, or is an error that names it.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from blrcourse.errors import CourseError
from blrcourse.grading import spreadsheet
from blrcourse.grading.marks import Adjustment, Mark, amount, markable
from blrcourse.grading.record import Record
from blrcourse.grading.work import HandIn
from blrcourse.phrases import suggestion
from blrcourse.sheets.catalogue import Sheet
from blrcourse.tasks import Task

NAME = "manual.csv"
HEADER = ("student", "sheet", "task", "score", "max_score", "comment")
SHORT_ROW = ("student", "task", "score", "comment")  # A row that is added may hold just these.


def blank(hand_ins: Collection[HandIn], sheets: Mapping[str, Sheet]) -> bytes:
    """The file to start from: a row for each written answer."""
    rows = [
        [hand_in.student, work.sheet, task.name, None, task.worth, None]
        for hand_in in sorted(hand_ins, key=lambda hand_in: hand_in.student.casefold())
        for work in hand_in.works.values()
        for task in sheets[work.sheet].written
    ]
    rows.sort(key=lambda row: str(row[1:3]))  # A teacher marks one question at a time.
    return spreadsheet.write([HEADER, *rows])


def read(path: Path, sheets: Mapping[str, Sheet], record: Record) -> list[Mark]:
    """The rows that hold a score or a comment, with the students as the teacher typed them."""
    if not path.exists() and not all(given.edits for given in record.given.values()):
        raise CourseError(
            f"{path} held marks of yours, and is gone. Put it back; or, to do "
            "without them, make it anew with just the line student,task,score."
        )
    if not path.exists():
        return []
    table = spreadsheet.read(path, [("student", "task", "score")])
    _require_nothing_astray(path, table)
    tasks = markable(sheets)
    marks = []
    for line, row in table.body:
        where = f"{path}, row {line}"
        cells, others = _cells(table, row, sheets, tasks)
        mark = _mark(where, cells, others, tasks, record)
        if mark is None:
            continue
        if table.encoding == "cp1252" and not mark.comment.isascii():
            doubt = (
                f"{NAME} is not in UTF-8, so your comment was read as “{mark.comment}”. "
                "If that is garbled, save the file as CSV UTF-8."
            )
            mark = replace(mark, doubts=(doubt,))
        marks.append(mark)
    return marks


def _cells(
    table: spreadsheet.Table, row: list[str], sheets: Collection[str], tasks: Collection[str]
) -> tuple[dict[str, str], list[str]]:
    """A row's cells by their headings, and any that are left over."""
    cells = {name: table.cell(row, name) for name in HEADER}
    is_short = cells["sheet"] in tasks and cells["sheet"] not in sheets
    if not is_short:
        return cells, [text for text in table.unnamed(row) if text]
    texts = [text.strip() for text in row]
    cells = dict.fromkeys(HEADER, "") | dict(zip(SHORT_ROW, texts))
    others = [text for text in texts[len(SHORT_ROW) :] if text]
    if cells["comment"].isdecimal():  # It is the rest of a score such as 1,5.
        others.append(cells["comment"])
    return cells, others


def _require_nothing_astray(path: Path, table: spreadsheet.Table) -> None:
    """A title may stand above the header, and the teacher's own notes under a heading with #."""
    for line, row in enumerate(table.rows[: table.start], start=1):
        if sum(bool(text.strip()) for text in row) > 1:
            raise CourseError(
                f"{path}, row {line} is above the header. Move the header to the top."
            )
    seen = set()
    for column, heading in enumerate(table.header):
        is_read = heading.casefold() in HEADER and heading.casefold() not in seen
        seen.add(heading.casefold())
        filled = [line for line, row in table.body if row[column].strip()]
        if filled and heading and not is_read and not heading.startswith("#"):
            raise CourseError(
                f"{path}, row {filled[0]}: nothing under this {heading!r} would count. The columns "
                f"are {', '.join(HEADER)}, once each; begin a heading with # for notes of your own."
            )


def _mark(
    where: str, cells: dict[str, str], others: list[str], tasks: Mapping[str, Task], record: Record
) -> Mark | None:
    task = tasks.get(cells["task"])
    text = cells["score"]
    if task is None:
        near = suggestion(cells["task"], tasks)
        raise CourseError(f"{where}: there is no task called {cells['task']!r}.{near}")
    if others:  # 1,5 typed into a file that is split at commas pushes the rest of its row along.
        raise CourseError(f"{where} has too many cells. Put quotes round one that has a comma.")
    if not isinstance(task, Adjustment):
        _require_its_own(where, cells, task, record.worths.get(task.name, []))
    if not text and not cells["comment"]:
        return None
    if not text and spreadsheet.number(cells["comment"]) is not None:
        raise CourseError(f"{where}: there is a number under comment, and none under score.")
    try:
        score = amount(text, task)
    except CourseError as error:
        raise CourseError(f"{where}: {error}") from None
    return Mark(where, spreadsheet.typed(cells["student"]), task, score, cells["comment"])


def _require_its_own(where: str, cells: dict[str, str], task: Task, earlier: list[float]) -> None:
    """The row's sheet and max_score, if it gives them, must be the task's."""
    if cells["max_score"] and spreadsheet.number(cells["max_score"]) not in [task.worth, *earlier]:
        raise CourseError(
            f"{where}: max_score is {cells['max_score']!r}, but {task.name} is worth "
            f"{task.worth:g}. Is something in the wrong column, or does a cell need quotes?"
        )
    is_its_number = task.sheet.startswith(cells["sheet"].zfill(2))  # 05 may have been saved as 5.
    if cells["sheet"] not in ("", task.sheet) and not is_its_number:
        raise CourseError(f"{where}: {task.name} is on {task.sheet}, not on {cells['sheet']}.")
