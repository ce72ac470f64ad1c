"""Where the class stands: what grading found, joined to all that the teacher has given."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from blrcourse.grading import attention, journal, manual, marks
from blrcourse.grading.gradebook import Gradebook
from blrcourse.grading.journal import Change
from blrcourse.grading.marks import Mark
from blrcourse.grading.record import Record
from blrcourse.grading.results import Result, results
from blrcourse.grading.totals import Total, totals
from blrcourse.grading.work import Remark
from blrcourse.sheets.catalogue import Sheet


@dataclass(frozen=True)
class TeachersFiles:
    """They are read before any grading, so that a fault in one is reported at once."""

    rows: list[Mark]
    changes: list[Change]
    book: Gradebook | None

    @classmethod
    def read(cls, folder: Path, sheets: Mapping[str, Sheet], record: Record) -> TeachersFiles:
        policy = record.policy
        return cls(
            manual.read(folder / manual.NAME, sheets, record),
            journal.read(folder / journal.NAME, record),
            Gradebook(policy.gradebook_from(folder), policy.column) if policy.gradebook else None,
        )


@dataclass(frozen=True)
class Standing:
    """`rows` are the marks of manual.csv alone, and `marks` are all that there are."""

    totals: list[Total]
    rows: list[Mark]
    marks: list[Mark]
    remarks: list[Remark]
    book: Gradebook | None

    @property
    def counting(self) -> list[Result]:
        return [result for total in self.totals for result in total.counting]


def standing(
    record: Record,
    sheets: Mapping[str, Sheet],
    given: TeachersFiles,
    shown: Mapping[tuple[str, str], str],
    *,
    accept_changed: bool = False,
) -> Standing:
    """Total the class, and note in `record` which answer each mark is for.

    `shown` are the answers' digests as the teacher last saw them.
    """
    book = given.book
    enrolled = book.roster.enrolled(record) if book else {}
    rows = marks.matched(given.rows, record, enrolled)
    joined, remarks = journal.merged(rows, given.changes, record, marks.markable(sheets))
    joined = marks.with_staleness(joined, record, shown, accept=accept_changed)
    scores = results(record, sheets, joined)
    for sheet in {result.sheet.name: result.sheet for result in scores}.values():
        for task in sheet.written:
            record.worths[task.name] = sorted({*record.worths.get(task.name, []), task.worth})
    students = totals(record, scores, joined, book.roster.lateness if book else lambda _: "")
    remarks += record.notices + attention.needs_a_look(record, students)
    return Standing(students, rows, joined, remarks, book)
