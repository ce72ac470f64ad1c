"""What needs a look: each guess that grading made, and each mark that a person might change."""

from collections import defaultdict
from collections.abc import Iterator

from blrcourse.checking.verdict import Status, Verdict
from blrcourse.grading.counting import handed_in, sheets_that_count
from blrcourse.grading.marks import SIGNS
from blrcourse.grading.platforms import MOODLE
from blrcourse.grading.policy import Policy
from blrcourse.grading.record import Record
from blrcourse.grading.results import Result
from blrcourse.grading.totals import Total
from blrcourse.grading.work import Delivery, Remark


def needs_a_look(record: Record, totals: list[Total]) -> list[Remark]:
    found = [("", text) for text in _on_the_class(record)]
    for student, hand_in in record.students.items():
        found += [(student, note) for note in hand_in.notes]
        worrying = [fate for fate in hand_in.fates if fate.worrying]
        found += [(student, f"{fate.file}: {fate.for_the_teacher}") for fate in worrying]
    found += _on_files_sent_by_hand(record)
    found += _on_the_rule_for_attempts(record)
    for total in totals:
        texts = [text for result in total.results for text in on_result(result)]
        found += [(total.student, text) for text in [*texts, *_on_adjustments(total)]]
    return found


def on_result(result: Result) -> Iterator[str]:
    """What to look at in one student's sheet. A task that the teacher has marked is settled."""
    work = result.work
    if not work.file:
        yield f"Nothing could be marked for {result.sheet.name}."
    if work.displaced:
        yield f"{work.file} from {work.source} replaces {work.displaced}, which was marked earlier."
    yield from work.notes
    yield from work.remarks
    if work.tasks not in ("", result.sheet.digest):
        yield f"The tasks of {result.sheet.name} have changed since this was marked."
    if result.hand_in.page_only:
        yield "Their points and page are from an earlier version; mark their file to renew them."

    for task, verdict in work.verdicts.items():
        mark = result.teachers_mark(task)
        is_settled = mark is not None and mark.score is not None
        if not is_settled and (said := _on_verdict(verdict)):
            yield f"{task}: {said}"
    is_blank = all(verdict.status is Status.BLANK for verdict in work.verdicts.values())
    if work.file and is_blank and not any(answer.text for answer in work.written.values()):
        yield f"{work.file} has no answers in it."

    for task, mark in result.marks.items():
        yield from (f"{task}: {doubt}" for doubt in mark.doubts)
        if task in SIGNS and mark.amount:
            yield f"{task}: {mark.amount} is the score of the task of that name, not an adjustment."
        if mark.stale:
            yield (
                f"{task}: the answer has changed since you marked it, so your mark is not applied. "
                "Edit its score or comment, or add --accept-changed."
            )
    for task in result.unmarked:
        if task in result.counted and task not in result.marks:
            yield f"{task}: it counts as 0 until you mark it."


def _on_files_sent_by_hand(record: Record) -> Iterator[Remark]:
    """Whose such a file is rests on the name that the teacher gave it."""
    owners = defaultdict(list)
    for student, hand_in in record.students.items():
        for work in hand_in.works.values():
            owners[work.fingerprint].append(student)
    for student, hand_in in record.students.items():
        for work in hand_in.works.values():
            if not (hand_in.id and work.by_hand):
                continue
            if others := [name for name in owners[work.fingerprint] if name != student]:
                yield student, f"{work.file} is the same notebook as {others[0]}'s. Whose is it?"


def _on_the_rule_for_attempts(record: Record) -> Iterator[Remark]:
    """The rule may have changed in a run that had only someone else's files."""
    policy = record.policy
    for student, hand_in in record.students.items():
        for work in hand_in.works.values():
            is_settled = work.chosen or (hand_in.id and work.by_hand)  # Under either rule.
            if work.passed_over and work.rule not in ("", policy.attempt) and not is_settled:
                text = f"{work.file} was marked as their {work.rule} attempt."
                yield student, f"{text} To mark their {policy.attempt}, mark the class again."


def _on_verdict(verdict: Verdict) -> str:
    """What went wrong, if it was no fault of the mathematics, and how the answer was found."""
    said = []
    if verdict.mishap:
        said += [_as_sentence(finding) for finding in verdict.findings if finding]
        if verdict.code:
            said.append(f"`{verdict.code}`")
    return " ".join([*said, *verdict.notes])


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "?", ":")) else f"{text}."


def _on_adjustments(total: Total) -> Iterator[str]:
    if total.late and not total.policy.late_penalty and "late" not in total.marks:
        yield f"Their work was {total.late}, and no penalty is set (--late-penalty)."
    is_off_the_platform = total.hand_in.id and total.hand_in.has_a_file_by_hand
    if total.late and is_off_the_platform and "late" not in total.marks:
        yield "The file that was sent by hand counts as late, since their last on the platform was."
    for kind, mark in total.marks.items():
        yield from (f"{kind}: {doubt}" for doubt in mark.doubts)
    for extra in total.extras:
        if not extra.reason:
            yield f"Their {extra.label.lower()} has no reason. Give one as its comment."


def _on_the_class(record: Record) -> Iterator[str]:
    counts = handed_in(record)
    with_work = [hand_in for hand_in in record.students.values() if hand_in.works]
    is_uneven = any(count < len(with_work) for count in counts.values())
    if not record.policy.sheets and (is_uneven or sheets_that_count(record) != sorted(counts)):
        tally = ", ".join(f"{name} by {count}" for name, count in sorted(counts.items()))
        yield (
            f"The class handed in different sheets ({tally}). "
            f"{' + '.join(sheets_that_count(record))} counted; --sheets names others."
        )
    deliveries = [work.delivery for hand_in in with_work for work in hand_in.works.values()]
    yield from _on_lateness(record.policy, deliveries)
    missing = defaultdict(list)
    for hand_in in with_work:
        for package in {name for work in hand_in.works.values() for name in work.missing}:
            missing[package].append(hand_in.student)
    for package, students in sorted(missing.items()):
        yield (
            f"The package {package} is not installed here, which cost only answers that use it. "
            f"It is imported by {', '.join(students)}."
        )


def _on_lateness(policy: Policy, deliveries: list[Delivery]) -> Iterator[str]:
    """An option about lateness that can have no effect."""
    has_times = any(delivery.time for delivery in deliveries)
    is_moodle = any(MOODLE.match(delivery.address) for delivery in deliveries)
    if policy.due and not has_times:
        yield "--due had no effect: only Blackboard's files say when they were handed in."
    if policy.late_penalty and has_times and not policy.due:
        yield "--late-penalty needs --due: Blackboard's files do not say whether they are late."
    if policy.late_penalty and is_moodle and not policy.gradebook:
        yield "--late-penalty needs --gradebook: only Moodle's worksheet says who was late."
