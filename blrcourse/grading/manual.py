"""manual.csv: the teacher's marks for written answers, and overrides. It is never rewritten."""

from collections.abc import Mapping
from pathlib import Path

from blrcourse.errors import CourseError
from blrcourse.grading import spreadsheet
from blrcourse.grading.results import Result
from blrcourse.sheets.catalogue import Sheet

Marks = dict[tuple[str, str], tuple[float | None, str]]  # (student, task): (score, comment)


def blank(results: list[Result]) -> bytes:
    """The file to start from: a row for each written answer."""
    rows = [
        [result.student, result.sheet.name, task, None, result.sheet.tasks[task].worth, None]
        for result in results
        for task in result.written
    ]
    rows.sort(key=lambda row: str(row[1:3]))  # A teacher marks one question at a time.
    return spreadsheet.write([["student", "sheet", "task", "score", "max_score", "comment"], *rows])


def read(path: Path, sheets: Mapping[str, Sheet]) -> Marks:
    """The rows that hold a score or a comment. One that cannot be right is an error."""
    if not path.exists():
        return {}
    table = spreadsheet.read(path, [("student", "task", "score")])
    tasks = {name: task for sheet in sheets.values() for name, task in sheet.tasks.items()}
    marks: Marks = {}
    for line, row in table.body:
        student, task, text, comment = (
            table.cell(row, c) for c in ("student", "task", "score", "comment")
        )
        where, score = f"{path}, row {line}", spreadsheet.number(text)
        # 1,5 typed into a file that is split at commas pushes the rest of its row along.
        limit = table.cell(row, "max_score")
        shifted = task in tasks and limit and spreadsheet.number(limit) != tasks[task].worth
        if "".join(row[len(table.header) :]).strip() or (
            text and shifted and comment[:1].isdigit()
        ):
            raise CourseError(f"{where} has too many cells. Put quotes round one that has a comma.")
        if not text and not comment:
            continue
        if task not in tasks:
            raise CourseError(f"{where}: there is no task called {task!r}.")
        if text and (score is None or not 0 <= score <= tasks[task].worth):
            raise CourseError(
                f"{where}: the score {text!r} is not a number from 0 to {tasks[task].worth:g}."
            )
        if marks.setdefault((_key(student), task), (score, comment)) != (score, comment):
            raise CourseError(f"{where}: {student} already has another mark for {task}.")
    return marks


def merge(marks: Marks, results: list[Result]) -> list[str]:
    """Give each result its marks, and say which rows belong to none."""
    counted = {task for (_, task), (score, _) in marks.items() if score is not None}
    unused = set(marks)
    for result in results:
        result.counted = counted
        for task in result.sheet.tasks:
            if (key := (_key(result.student), task)) in marks:
                result.manual[task] = marks[key]
                unused.discard(key)
    return [
        f"manual.csv has a mark for {s} on {t}, but no such work was found."
        for s, t in sorted(unused)
    ]


def _key(student: str) -> str:
    return spreadsheet.plain(student).removeprefix("'")
