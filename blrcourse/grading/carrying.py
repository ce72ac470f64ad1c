"""What a student keeps from earlier runs, when a run meets them again."""

from collections.abc import Mapping
from dataclasses import replace

from blrcourse.checking.verdict import Status
from blrcourse.grading.intake import is_called
from blrcourse.grading.platforms import MOODLE
from blrcourse.grading.policy import Policy
from blrcourse.grading.work import Delivery, HandIn, Work


def known_as(hand_in: HandIn, students: Mapping[str, HandIn]) -> str:
    """Their name in the class, which stays as it was when the platform's name for them changes."""
    if hand_in.id:
        found = [name for name, one in students.items() if one.id == hand_in.id]
    elif hand_in.student in students:
        found = []
    else:
        found = [name for name, one in students.items() if one.called == hand_in.student]
    return found[0] if len(found) == 1 else hand_in.student


def carry_over(
    earlier: HandIn, now: HandIn, source: str, policy: Policy, *, has_new_rule: bool
) -> list[str]:
    """Keep in `now` each earlier sheet that this run does not replace, and say which.

    `has_new_rule` means that this run says whether the first attempt counts, or the last.
    """
    if earlier.id and not now.id:  # What is sent by hand changes nothing that the platform said.
        now.id = earlier.id
        now.called = earlier.called
        now.timing = earlier.timing
    present = {fate.file for fate in now.fates}
    remarks = []
    for sheet, old in earlier.works.items():
        new = now.works.get(sheet)
        is_gone = old.file not in present
        # A fresh download lacks the file that the teacher added to the last one.
        was_added = bool(earlier.id) and old.by_hand and is_gone
        from_elsewhere = was_added or old.source not in (source, "")
        if not new:
            if not from_elsewhere:
                remarks.append(f"{old.file} is gone or unreadable, so its earlier marks were kept.")
        elif (from_elsewhere and _still_replaces(old, new, has_new_rule)) or (
            is_gone and _was_asked_for(old, new, policy, now.id)
        ):
            remarks.append(
                f"{old.file}, marked earlier from {old.source}, still replaces {new.file}. "
                "To mark that instead, name it with --attempt."
            )
            _stand_in(old, new)
            now.fates = [fate for fate in now.fates if fate.file != new.file]
        else:
            _succeed(old, new, from_elsewhere)
            continue
        now.works[sheet] = old
        now.fates += [fate for fate in earlier.fates if fate.file == old.file]
    return remarks


def settle_lateness(hand_in: HandIn) -> None:
    """A file that is sent by hand is as late as the student's latest on the platform."""
    for work in hand_in.works.values():
        if work.by_hand and hand_in.timing:
            work.delivery = replace(hand_in.timing, address=work.delivery.address)


def _still_replaces(old: Work, new: Work, has_new_rule: bool) -> bool:
    if new.chosen or (has_new_rule and old.fingerprint in new.passed_over):
        return False
    is_an_exception = old.by_hand or (old.chosen and not has_new_rule)
    if new.rule == "first" and _is_an_earlier_attempt(new, old) and not is_an_exception:
        return False
    outranks = old.by_hand and not new.by_hand and new.fingerprint in old.passed_over
    return outranks or new.contents in old.replaced


def _was_asked_for(old: Work, new: Work, policy: Policy, id: str) -> bool:
    """Whether --attempt asks for `old`, which is not in a download that has only the latest.

    Moodle keeps no earlier attempt, and its worksheet has the lateness of the latest alone.
    """
    if new.by_hand or new.chosen or MOODLE.match(old.delivery.address):
        return False
    chosen = policy.chosen_for.get(id, ())
    if not old.by_hand and any(is_called(old.file, name) for name in chosen):
        return True
    return new.rule == "first" and _is_an_earlier_attempt(old, new)


def _is_an_earlier_attempt(work: Work, other: Work) -> bool:
    """A copy with under half the answers is no attempt."""
    return [] < work.order < other.order and 2 * _answered(work) >= _answered(other)


def _answered(work: Work) -> int:
    return sum(verdict.status is not Status.BLANK for verdict in work.verdicts.values())


def _stand_in(old: Work, new: Work) -> None:
    """Give `old` what it needs to go on counting in the place of `new`."""
    if new.delivery.address:
        old.delivery = replace(old.delivery, address=new.delivery.address)
    if old.by_hand:
        old.side_files = new.side_files | old.side_files


def _succeed(old: Work, new: Work, from_elsewhere: bool) -> None:
    """Have `new` remember what it takes the place of."""
    new.replaced = [one for one in (*old.replaced, old.contents) if one not in ("", new.contents)]
    if new.delivery == Delivery():
        new.delivery = old.delivery
    if new.by_hand:
        new.order = old.order
        on_the_platform = [] if old.by_hand else [old.fingerprint]
        passed_over = {*on_the_platform, *old.passed_over, *new.passed_over}
        new.passed_over = sorted(passed_over - {new.fingerprint, ""})
    is_another = old.fingerprint not in ("", new.fingerprint)
    if new.contents == old.contents:
        new.displaced = old.displaced
    elif (old.file, old.source) == (new.file, new.source):
        new.displaced = "another file of that name" if is_another else old.displaced
    elif from_elsewhere or is_another:
        new.displaced = f"{old.file} from {old.source}"
