"""The class's scores: what grading found, with the teacher's marks laid over it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from blrcourse.checking.verdict import Status, Verdict
from blrcourse.errors import CourseError
from blrcourse.grading.counting import handed_in, sheets_that_count
from blrcourse.grading.marks import Adjustment, Mark
from blrcourse.grading.record import Record
from blrcourse.grading.work import HandIn, Work
from blrcourse.sheets.catalogue import Sheet


@dataclass(frozen=True, eq=False)
class Result:
    """One student on one sheet. `counted` are the written tasks that anyone has a mark for."""

    hand_in: HandIn
    sheet: Sheet
    work: Work
    marks: dict[str, Mark]
    counted: set[str]
    partial_credit: bool

    @property
    def student(self) -> str:
        return self.hand_in.student

    def teachers_mark(self, task: str) -> Mark | None:
        """The teacher's mark, unless it was given to another answer than this."""
        mark = self.marks.get(task)
        return mark if mark and not mark.stale else None

    def points(self, task: str) -> float | None:
        """None for a written answer that has no mark."""
        mark = self.teachers_mark(task)
        if mark and mark.score is not None:
            return mark.score
        return self.automatic(task) if task in self.work.verdicts else None

    def automatic(self, task: str) -> float:
        """What a checked task earns without the teacher."""
        verdict = self.work.verdicts[task]
        worth = self.sheet.tasks[task].worth
        if verdict.passed:
            return worth
        return round(worth * verdict.share, 2) if self.partial_credit else 0

    def out_of(self, task: str) -> str:
        """The task's points, as a student is told them."""
        points = self.points(task)
        if points is None and (task not in self.counted or task in self.unmarked):
            return "not marked"
        return f"{points or 0:g} / {self.sheet.tasks[task].worth:g}"

    @property
    def has_a_score(self) -> bool:
        """Whether the score stands on anything: a file, or points from the teacher."""
        given = [mark for task in self.marks if (mark := self.teachers_mark(task))]
        return bool(self.work.file) or any(mark.score is not None for mark in given)

    @property
    def score(self) -> float:
        return sum(self.points(task) or 0 for task in self.sheet.tasks)

    @property
    def max_score(self) -> float:
        written = [task for task in self.sheet.written if task.name in self.counted]
        return sum(task.worth for task in [*self.sheet.checked, *written])

    @property
    def unmarked(self) -> list[str]:
        answered = [task for task, answer in self.work.written.items() if answer.text]
        return [task for task in answered if self.points(task) is None]


def results(record: Record, sheets: Mapping[str, Sheet], marks: list[Mark]) -> list[Result]:
    """A result for each student on each sheet that counts, and on any other that they have."""
    counts = handed_in(record)
    counting = sheets_that_count(record)
    for name in counting:
        if name not in sheets:
            raise CourseError(f"The sheet {name} counts, but its tasks are not here.")
    own: dict[str, dict[str, dict[str, Mark]]] = defaultdict(lambda: defaultdict(dict))
    marks = [mark for mark in marks if not isinstance(mark.task, Adjustment)]
    for mark in marks:
        if mark.task.sheet not in [*counts, *counting]:
            raise CourseError(
                f"{mark.where}: no one handed in {mark.task.sheet}, that task's sheet."
            )
        own[mark.student][mark.task.sheet][mark.task.name] = mark
    counted = {mark.task.name for mark in marks if mark.score is not None}

    partial_credit = record.policy.partial_credit
    found = []
    for student in sorted(record.students, key=str.casefold):
        hand_in = record.students[student]
        for name in sorted({*counting, *hand_in.works, *own[student]}):
            work = hand_in.works.get(name) or _nothing(sheets[name])
            given = own[student][name]
            found.append(Result(hand_in, sheets[name], work, given, counted, partial_credit))
    return found


def _nothing(sheet: Sheet) -> Work:
    blanks = {task.name: Verdict(task.name, Status.BLANK) for task in sheet.checked}
    return Work(sheet.name, verdicts=blanks)
