"""Each student's mark for the whole assignment: the sheets that count, and any adjustments."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from blrcourse.grading.counting import sheets_that_count
from blrcourse.grading.marks import SIGNS, Adjustment, Mark
from blrcourse.grading.policy import Amount, Policy
from blrcourse.grading.record import Record
from blrcourse.grading.results import Result
from blrcourse.grading.work import HandIn, Work

LABELS = {"late": "Late penalty", "penalty": "Penalty", "bonus": "Bonus"}


@dataclass(frozen=True)
class Extra:
    """A penalty, whose `points` are negative, or a bonus."""

    kind: str
    points: float
    reason: str

    @property
    def label(self) -> str:
        return LABELS[self.kind]

    @property
    def signed(self) -> str:
        if self.points:
            return f"{self.points:+g}"
        return "waived" if SIGNS[self.kind] < 0 else "0"


@dataclass(frozen=True)
class Total:
    """`results` are for all their sheets. `late` says how late they were, and is empty if not."""

    hand_in: HandIn
    results: list[Result]
    counting: list[Result]
    late: str
    marks: dict[str, Mark]  # The teacher's adjustments, by kind.
    policy: Policy

    @property
    def student(self) -> str:
        return self.hand_in.student

    @property
    def earned(self) -> float:
        return sum(result.score for result in self.counting)

    @property
    def most(self) -> float:
        return sum(result.max_score for result in self.counting)

    @property
    def extras(self) -> list[Extra]:
        """A student's own late penalty takes the place of the class's."""
        found = []
        for kind, sign in SIGNS.items():
            mark = self.marks.get(kind)
            amount = mark.amount if mark else None
            comment = mark.comment if mark else ""
            reason = comment
            if kind == "late" and self.late:
                amount = amount or Amount.parse(self.policy.late_penalty)
                reason = comment or self.late
            points = sign * amount.points(self.most) if amount else 0
            if points or comment:
                found.append(Extra(kind, points or 0, reason))  # Never −0.
        return found

    @property
    def adjustment(self) -> float:
        """What the extras come to. No penalty takes the total below zero."""
        return max(sum(extra.points for extra in self.extras), -self.earned) or 0

    @property
    def score(self) -> float:
        return round(self.earned + self.adjustment, 6)

    @property
    def has_a_score(self) -> bool:
        return any(result.has_a_score for result in self.counting) or self.adjustment > 0


def totals(
    record: Record, results: list[Result], marks: list[Mark], listed_late: Callable[[HandIn], str]
) -> list[Total]:
    """A total for each student of `results`, in order. `listed_late` asks the gradebook."""
    by_student = defaultdict(list)
    for result in results:
        by_student[result.student].append(result)
    adjustments: dict[str, dict[str, Mark]] = defaultdict(dict)
    for mark in marks:
        if isinstance(mark.task, Adjustment):
            adjustments[mark.student][mark.task.name] = mark
    sheets = sheets_that_count(record)
    found = []
    for student, own in by_student.items():
        hand_in = record.students[student]
        counting = [result for result in own if result.sheet.name in sheets]
        lateness = [_lateness(result.work, record.policy.due) for result in counting]
        late = listed_late(hand_in) or next(filter(None, lateness), "")
        found.append(Total(hand_in, own, counting, late, adjustments[student], record.policy))
    return found


def _lateness(work: Work, due: str) -> str:
    if due and work.delivery.time:
        delay = datetime.fromisoformat(work.delivery.time) - datetime.fromisoformat(due)
        return f"{delay} late" if delay.total_seconds() > 0 else ""
    return "handed in late" if work.delivery.late else ""
