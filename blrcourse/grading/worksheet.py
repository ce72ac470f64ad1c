"""Whether Moodle's worksheet is new enough to say that a student was on time.

Moodle's files do not say when they came, and the worksheet is a download of its own.
"""

from blrcourse.grading.platforms import MOODLE
from blrcourse.grading.record import Record
from blrcourse.grading.roster import Roster
from blrcourse.grading.work import HandIn

OUT_OF_DATE = (
    "The worksheet is older than their files, so it cannot say whether they were late, and no mark "
    "was entered. Download it again. If that changes nothing, as when you have mended a file "
    "yourself, give them a `late` row in manual.csv: 0 is no penalty."
)


def note_times(record: Record, roster: Roster) -> None:
    """Remember when the worksheet says that each file came, unless it does not know of it."""
    for hand_in in record.students.values():
        if not is_out_of_date(hand_in, record, roster):
            listed = dict.fromkeys(_from_moodle(hand_in), _last_modified(hand_in, roster))
            if any(listed.values()):
                record.listed[hand_in.id] = listed | record.listed.get(hand_in.id, {})


def is_out_of_date(hand_in: HandIn, record: Record, roster: Roster) -> bool:
    """Whether their row knows of no file, or gives a new one the time of an earlier."""
    earlier = record.listed.get(hand_in.id, {})
    if _from_moodle(hand_in) <= earlier.keys():
        return False
    statuses = roster.cells(hand_in, "Status")
    knows_of_none = bool(statuses) and all(text.startswith("No submission") for text in statuses)
    return knows_of_none or _last_modified(hand_in, roster) in earlier.values()


def _from_moodle(hand_in: HandIn) -> set[str]:
    """A digest of each notebook and side file of theirs that came through Moodle."""
    found = set()
    for work in hand_in.works.values():
        if MOODLE.match(work.delivery.address):
            found.update(work.passed_over)
            if not work.by_hand:
                found.update([work.fingerprint, *work.side_files.values()])
    return found


def _last_modified(hand_in: HandIn, roster: Roster) -> str:
    return max(roster.cells(hand_in, "Last modified (submission)"), default="")
