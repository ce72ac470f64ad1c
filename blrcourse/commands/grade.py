"""`blr grade`: from a folder or a zip of submissions to grades, feedback and a report."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from blrcourse.commands.course import shelf_at_hand
from blrcourse.commands.outcome import announce_writing, print_outcome
from blrcourse.errors import CourseError
from blrcourse.grading.batch import Settings, grade_batch
from blrcourse.grading.choices import policy_with, require_attempts_found, require_same_assignment
from blrcourse.grading.folder import MarksFolder
from blrcourse.grading.standing import TeachersFiles, standing

SEEDS = 10**9


def grade(source: Path, out: Path, settings: Settings, choices: Mapping[str, Any]) -> bool:
    """Mark everything in `source`. Nothing in `out` changes until all of it is marked.

    `choices` are those options of a `Policy` that were given.
    """
    if source.resolve() == out.resolve():
        raise CourseError("The results need a folder of their own; name another with --out.")
    shelf = shelf_at_hand()
    folder = MarksFolder(out, shelf)
    record = folder.record
    record.seed = settings.seed or record.seed or 1 + secrets.randbelow(SEEDS)
    record.policy = policy_with(record.policy, choices, shelf.sheets, out)
    given = TeachersFiles.read(out, shelf.sheets, record)
    folder.require_free(given.book.upload_name if given.book else None)

    shown = record.digests()
    record.forget(settings.forget)
    batch = grade_batch(source, out, shelf, record, settings)
    require_attempts_found(choices.get("attempt", ()), batch.hand_ins)
    require_same_assignment(record, batch.hand_ins, out)
    record.add(batch.hand_ins, str(source.resolve()))
    record.no_ones = batch.no_ones
    folder.keep(batch.notebooks)
    now = standing(record, shelf.sheets, given, shown, accept_changed=settings.accept_changed)
    announce_writing(out)
    written = folder.write(now)

    marked = sum(len(hand_in.works) for hand_in in batch.hand_ins)
    print(f"Marked {marked} sheets from {len(batch.hand_ins)} students.")
    if kept := len(record.students) - len(batch.hand_ins):
        print(f"The other {kept} in {out} keep their marks.")
    if described := record.policy.described():
        print(f"Your choices: {'; '.join(described)}.")
    print_outcome(out, now, written)
    return True
