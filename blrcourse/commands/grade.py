"""`blr grade`: from a folder or a zip of submissions to grades, feedback and a report."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from blrcourse.commands.course import shelf_at_hand
from blrcourse.commands.outcome import announce_writing, print_outcome
from blrcourse.errors import CourseError
from blrcourse.grading.batch import Settings, grade_batch
from blrcourse.grading.choices import (
    ORDERS,
    policy_with,
    require_no_namesakes,
    require_same_assignment,
    with_attempts_assigned,
)
from blrcourse.grading.folder import MarksFolder
from blrcourse.grading.runner import fresh_seed
from blrcourse.grading.standing import TeachersFiles, standing


def grade(source: Path, out: Path, settings: Settings, choices: Mapping[str, Any]) -> bool:
    """Grade everything in `source`. Nothing in `out` changes until all of it is graded.

    `choices` are those options of a `Policy` that were given.
    """
    if source.resolve() == out.resolve():
        raise CourseError("The results need a folder of their own; name another with --out.")
    shelf = shelf_at_hand()
    folder = MarksFolder(out, shelf)
    record = folder.record
    record.seed = settings.seed or record.seed or fresh_seed()
    record.policy = policy_with(record.policy, choices, shelf.sheets, out)
    given = TeachersFiles.read(out, shelf.sheets, record)
    folder.require_free(given.book.upload_name if given.book else None)

    shown = record.digests()
    record.forget(settings.forget)
    batch = grade_batch(source, folder, shelf, settings)
    attempts = choices.get("attempt", ())
    record.policy = with_attempts_assigned(record, attempts, batch.hand_ins)
    require_same_assignment(record, batch.hand_ins, out)
    by_hand = [hand_in for hand_in in batch.hand_ins if hand_in.has_a_file_by_hand]
    has_new_rule = any(name in ORDERS for name in attempts)
    record.add(batch.hand_ins, str(source.resolve()), has_new_rule=has_new_rule)
    if given.book:
        require_no_namesakes(by_hand, record, given.book.roster)
    record.no_ones = batch.no_ones
    folder.keep(batch.copies)
    now = standing(record, shelf.sheets, given, shown, accept_changed=settings.accept_changed)
    announce_writing(out)
    published = folder.write(now)

    graded = sum(len(hand_in.works) for hand_in in batch.hand_ins)
    print(f"Marked {graded} sheets from {len(batch.hand_ins)} students.")
    if kept := len(record.students) - len(batch.hand_ins):
        print(f"The other {kept} in {out} keep their marks.")
    if described := record.policy.described():
        print(f"Your choices: {'; '.join(described)}.")
    print_outcome(out, now, published)
    return True
