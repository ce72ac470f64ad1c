"""The options of one run of `blr grade`, checked and laid over the policy of the run before."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from blrcourse.errors import CourseError
from blrcourse.grading.carrying import known_as
from blrcourse.grading.counting import handed_in
from blrcourse.grading.intake import is_called
from blrcourse.grading.policy import Amount, Policy
from blrcourse.grading.record import Record
from blrcourse.grading.roster import Roster
from blrcourse.grading.work import HandIn, Work
from blrcourse.sheets import catalogue
from blrcourse.sheets.catalogue import Sheet

ORDERS = ("first", "last")


def policy_with(
    policy: Policy, given: Mapping[str, Any], sheets: Mapping[str, Sheet], out: Path
) -> Policy:
    """Choices that are given take the place of those of the last run."""
    choices = dict(given)
    if "sheets" in choices:
        choices["sheets"] = sorted(one.name for one in catalogue.chosen(sheets, choices["sheets"]))
    if choices.get("gradebook"):
        book = Path(choices["gradebook"]).resolve()
        if book.drive == out.resolve().drive:  # No relative path leads to another drive.
            book = Path(os.path.relpath(book, out.resolve()))
        choices["gradebook"] = book.as_posix()
    if text := choices.get("late_penalty"):
        amount = Amount.parse(text)
        if amount is None:
            raise CourseError(f"--late-penalty takes points or a percentage, and not {text!r}.")
        choices["late_penalty"] = str(replace(amount, number=abs(amount.number)))
    for name in choices.pop("attempt", ()):
        if name in ORDERS:  # A rule for everyone ends the exceptions to the one before.
            policy = replace(policy, attempt=name, chosen=[], chosen_for={})
        else:
            policy = replace(policy, chosen=[*policy.chosen, name])
    return replace(policy, **choices)


def with_attempts_assigned(
    record: Record, attempts: Sequence[str], hand_ins: list[HandIn]
) -> Policy:
    """The policy with each chosen file tied to its student, since another's may have its name.

    Each that this run's `attempts` name must have been graded, for exactly one student.
    """
    policy = record.policy
    unassigned = []
    chosen_for = dict(policy.chosen_for)
    for name in policy.chosen:
        owners = [one for one in hand_ins if _graded_as(name, one)]
        if len(owners) == 1:
            whose = owners[0].id or owners[0].student
            if whose in chosen_for or not _only_undoes(name, owners[0], record):
                chosen_for[whose] = [*chosen_for.get(whose, []), name]
        elif name in attempts:
            raise CourseError(
                f"--attempt {name} names a sheet of {len(owners) or 'no'} students. Give first, "
                "last, or a file's name as files.csv has it."
            )
        else:
            unassigned.append(name)
    return replace(policy, chosen=unassigned, chosen_for=chosen_for)


def _only_undoes(name: str, hand_in: HandIn, record: Record) -> bool:
    """Whether the choice goes back to the rule's own, from a file that was sent by hand.

    That says nothing of attempts that are yet to come, so it is not remembered.
    """
    earlier = record.students.get(known_as(hand_in, record.students))
    for new in _graded_as(name, hand_in):
        old = earlier.works.get(new.sheet) if earlier else None
        if not (new.rule and old and old.by_hand and old.fingerprint != new.fingerprint):
            return False
    return True


def _graded_as(name: str, hand_in: HandIn) -> list[Work]:
    return [work for work in hand_in.works.values() if is_called(work.file, name)]


def require_no_namesakes(by_hand: list[HandIn], record: Record, roster: Roster) -> None:
    """Raise if a file that was given to a student by its name alone could be another's."""
    has_a_platform = any(hand_in.id for hand_in in record.students.values())
    for hand_in in by_hand:
        if has_a_platform and roster.has_a_namesake(hand_in):
            raise CourseError(
                f"The gradebook has more than one {hand_in.student}, so the file of that name "
                "could be either's. Name it as the platform names its student's files, with their "
                "id, and mark it alone."
            )


def require_same_assignment(record: Record, hand_ins: list[HandIn], out: Path) -> None:
    """Raise if these would add another assignment's points to the totals of this one."""
    earlier = set(handed_in(record))
    now = {sheet for hand_in in hand_ins for sheet in hand_in.works}
    if earlier and now.isdisjoint([*earlier, *record.policy.sheets]):
        raise CourseError(
            f"{out} has marks for {', '.join(sorted(earlier))}, and these files are of "
            f"{', '.join(sorted(now))}. Give each assignment its own --out; or, if this is the "
            "same one, name all the sheets that count with --sheets."
        )
