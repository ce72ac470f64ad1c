"""marks.jsonl: what the teacher typed on the marking page, a line for each change.

Lines are only ever added, so two tabs or two markers cannot lose each other's work, and nor can a
spreadsheet that saves an old copy of manual.csv.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from blrcourse.errors import CourseError
from blrcourse.grading import manual, marks
from blrcourse.grading.marks import Mark
from blrcourse.grading.record import Record
from blrcourse.grading.work import Remark
from blrcourse.tasks import Task

NAME = "marks.jsonl"


@dataclass(frozen=True)
class Change:
    """`field` is "score" or "comment".

    `over` is what manual.csv held for that field at the time, and `shown` is the answer's digest.
    """

    student: str
    task: str
    field: str
    text: str
    over: str
    shown: str


def append(path: Path, change: Change) -> None:
    line = json.dumps(asdict(change)).encode() + b"\n"
    with path.open("a+b", buffering=0) as file:
        file.seek(max(file.tell() - 1, 0))
        is_mid_line = file.read(1) not in (b"", b"\n")  # An editor may have left it so.
        file.write(b"\n" + line if is_mid_line else line)


def read(path: Path, record: Record) -> list[Change]:
    if not path.exists():
        if any(given.edits for given in record.given.values()):
            raise CourseError(
                f"{path} held your marks from the marking page, and is gone. Put it back; or, to "
                "do without them, make an empty file of that name."
            )
        return []
    changes = []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if not line.strip():
            continue
        try:
            changes.append(Change(**json.loads(line)))
        except ValueError, TypeError:
            raise CourseError(f"{path}, line {number} is damaged; mend it or delete it.") from None
    return changes


def merged(
    rows: list[Mark], changes: list[Change], record: Record, tasks: Mapping[str, Task]
) -> tuple[list[Mark], list[Remark]]:
    """The marks of manual.csv and of the page as one list, and those that cannot count."""
    latest: dict[tuple[str, str], dict[str, Change]] = defaultdict(dict)
    shown = {}
    edits = Counter((change.student, change.task) for change in changes)
    for change in changes:
        latest[change.student, change.task][change.field] = change
        shown[change.student, change.task] = change.shown
    found = {(mark.student, mark.task.name): mark for mark in rows}
    remarks = []
    for (student, task), fields in latest.items():
        if student in record.students and task in tasks:
            empty = Mark(f"The marking page, {student}'s {task}", student, tasks[task], None, "")
            row = found.get((student, task), empty)
            row = replace(row, edits=edits[student, task], shown=shown[student, task])
            found[student, task] = _overlaid(row, fields)
        elif any(change.text for change in fields.values()):
            lost = "student" if task in tasks else "task"
            text = f"Your mark for {student}'s {task} does not count: there is no such {lost} now."
            remarks.append(("", text))
    return [mark for mark in found.values() if any(mark.fields.values()) or mark.doubts], remarks


def _overlaid(row: Mark, changes: Mapping[str, Change]) -> Mark:
    """Of each field, the one that was typed later counts. If they differ, both are reported."""
    fields = row.fields
    doubts = list(row.doubts)
    for field, change in changes.items():
        in_file = fields[field]
        if in_file in ("", change.over, change.text):
            fields[field] = change.text
            later = "the marking page"
        else:
            later = manual.NAME
        if in_file not in ("", change.text) and (change.text or change.over == in_file):
            doubts.append(
                f"the {field} is “{in_file}” in {manual.NAME} and “{change.text}” on the marking "
                f"page. The later one, from {later}, counts."
            )
    try:
        amount = marks.amount(fields["score"], row.task)
    except CourseError as error:  # The task's points have been lowered since.
        amount = None
        doubts.append(f"{error} It does not count.")
    return replace(row, amount=amount, comment=fields["comment"], doubts=tuple(doubts))
