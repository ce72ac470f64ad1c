"""The teacher's own marks, wherever they were typed: what each says, whose it is, and for what."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from blrcourse.errors import CourseError
from blrcourse.grading import spreadsheet
from blrcourse.grading.filenames import without_copy_suffix
from blrcourse.grading.policy import Amount
from blrcourse.grading.record import Given, Record
from blrcourse.grading.work import Enrolled, HandIn
from blrcourse.phrases import suggestion
from blrcourse.sheets.catalogue import Sheet
from blrcourse.tasks import Task

NO_ANSWER = "none"  # In place of a digest, where the student handed in no such sheet.
SIGNS = {"late": -1, "penalty": -1, "bonus": 1}


class Adjustment(Task):
    """What a penalty or a bonus has in place of a task. It belongs to no sheet."""


@dataclass(frozen=True)
class Mark:
    """A score and a comment, either of which may be empty.

    Attributes
    ----------
    where
        Its place, for an error to name.
    edits, shown
        How often it was changed on the marking page, and the digest of the answer last shown there.
    stale
        Whether the answer has changed since the mark was given.
    doubts
        What the teacher should look at.
    """

    where: str
    student: str
    task: Task
    amount: Amount | None
    comment: str
    edits: int = 0
    shown: str = ""
    stale: bool = False
    doubts: tuple[str, ...] = ()

    @property
    def score(self) -> float | None:
        return self.amount.number if self.amount else None

    @property
    def fields(self) -> dict[str, str]:
        """As they would be typed."""
        return {"score": str(self.amount or ""), "comment": self.comment}


def markable(sheets: Mapping[str, Sheet]) -> dict[str, Task]:
    """All that can have a mark, by name."""
    found: dict[str, Task] = {name: Adjustment() for name in SIGNS}
    for name, adjustment in found.items():
        adjustment.name = name
    return found | {name: task for sheet in sheets.values() for name, task in sheet.tasks.items()}


def amount(text: str, task: Task) -> Amount | None:
    """The score that `text` gives, or None if it is blank."""
    if not text.strip():
        return None
    given = Amount.parse(text)
    if isinstance(task, Adjustment):
        is_a_bonus = SIGNS[task.name] > 0
        if given is None or (is_a_bonus and given.number < 0):
            raise CourseError(f"{text!r} is neither a number of points nor a percentage.")
        return replace(given, number=abs(given.number))  # A penalty of −2 can only mean one thing.
    if given is None or given.is_percentage or not 0 <= given.number <= task.worth:
        raise CourseError(f"the score {text!r} is not a number from 0 to {task.worth:g}.")
    return given


def matched(marks: list[Mark], record: Record, enrolled: Mapping[str, Enrolled]) -> list[Mark]:
    """The marks under their students' own names, each once.

    `enrolled` are the gradebook's students, by every name that it has for them. One who has a mark
    and no file is in the record for as long as that is so.
    """
    listed: dict[str, Enrolled] = {}
    known = defaultdict(set)
    for name, hand_in in list(record.students.items()):
        keys = [spreadsheet.key(text) for text in (name, hand_in.id) if text]
        if hand_in.fates or hand_in.works:
            for key in keys:
                known[key].add(name)
        else:
            listed |= dict.fromkeys(keys, Enrolled(name, hand_in.id))
            del record.students[name]
    listed |= enrolled
    found: dict[tuple[str, str], Mark] = {}
    for mark in marks:
        mark = replace(mark, student=_student(mark, record, known, listed))
        first = found.setdefault((mark.student, mark.task.name), mark)
        if first.fields != mark.fields:
            raise CourseError(
                f"{mark.where}: {mark.student} already has another mark for {mark.task.name}."
            )
    return list(found.values())


def _student(
    mark: Mark, record: Record, known: Mapping[str, set[str]], enrolled: Mapping[str, Enrolled]
) -> str:
    if mark.student in record.students:
        return mark.student
    key = spreadsheet.key(mark.student)
    names = known.get(key) or known.get(spreadsheet.key(without_copy_suffix(mark.student)))
    if not names and (person := enrolled.get(key)):
        if person.group:
            raise CourseError(
                f"{mark.where}: {mark.student} gets the mark of {person.group}. Give this one to "
                "the group, or change the member's own mark in the gradebook."
            )
        aliases = [alias for alias, other in enrolled.items() if other == person]
        names = {name for alias in aliases for name in known.get(alias, ())}
        if not names:
            listed = record.students.setdefault(person.name, HandIn(person.name, person.id))
            names = {listed.student}
    if names and len(names) == 1:
        return min(names)
    if names:
        raise CourseError(f"{mark.where}: {mark.student} could be {' or '.join(sorted(names))}.")
    near = suggestion(mark.student, record.students)
    raise CourseError(
        f"{mark.where}: there is no student called {mark.student!r}.{near} Correct the name, or "
        "delete the row. Someone who handed in no notebook must be in the gradebook, or have any "
        "file with their name among the submissions."
    )


def with_staleness(
    marks: list[Mark], record: Record, shown: Mapping[tuple[str, str], str], *, accept: bool
) -> list[Mark]:
    """Note which answer each mark was given to, and whether that is still the answer.

    A row that is new, or has been edited, was given to the answer that the last run had `shown`.
    """
    digests = record.digests()
    given = {}
    result = []
    for mark in marks:
        place = mark.student, mark.task.name
        now = digests.get(place, NO_ANSWER)
        name = " / ".join(place)
        before = record.given.get(name)
        latest = Given(mark.fields, mark.edits, now, mark.task.worth)
        if not record.students[mark.student].page_only:
            if not accept:
                latest = _given(mark, latest, before, shown.get(place, now))
            given[name] = latest
        if mark.amount and latest.out_of != mark.task.worth:
            doubt = (
                f"your {mark.amount} was out of {latest.out_of:g}, and now counts out of "
                f"{mark.task.worth:g}. Edit it, or add --accept-changed."
            )
            mark = replace(mark, doubts=(*mark.doubts, doubt))
        result.append(replace(mark, stale=latest.answer != now))
    record.given = given
    return result


def _given(mark: Mark, fresh: Given, before: Given | None, last_shown: str) -> Given:
    """The mark is for the answer that was in view when it was last edited."""
    if mark.edits > (before.edits if before else 0):
        return replace(fresh, answer=mark.shown)
    if before and before.fields == mark.fields:
        return replace(before, edits=mark.edits)
    return replace(fresh, answer=last_shown)
