"""Which sheets count towards the class's totals."""

from collections import Counter

from blrcourse.grading.record import Record


def handed_in(record: Record) -> Counter[str]:
    """How many students handed in each sheet."""
    return Counter(sheet for hand_in in record.students.values() for sheet in hand_in.works)


def sheets_that_count(record: Record) -> list[str]:
    """Those that the teacher named, or else those at least half as common as the commonest.

    A public sheet does not count beside its own private variant.
    """
    counts = handed_in(record)
    for hand_in in record.students.values():
        for work in hand_in.works.values():
            del counts[work.origin]
    common = [sheet for sheet, count in counts.items() if 2 * count >= max(counts.values())]
    return record.policy.sheets or sorted(common)
