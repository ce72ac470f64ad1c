"""What a folder of marks remembers, so that a later run adds to the class and loses no one."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from blrcourse.checking.verdict import Status, Verdict
from blrcourse.errors import CourseError
from blrcourse.grading.carrying import carry_over, known_as, settle_lateness
from blrcourse.grading.policy import Policy
from blrcourse.grading.work import Delivery, Fate, HandIn, Remark, Work, WrittenAnswer

FORMAT = 2
SETTINGS = "run.json"
CLASS = "class.json"


@dataclass(frozen=True)
class Given:
    """A `Mark` as it last stood, with the digest of its answer and the points then at stake."""

    fields: dict[str, str]
    edits: int
    answer: str
    out_of: float


@dataclass
class Record:
    """The choices that later runs use again, and all that earlier runs found.

    Attributes
    ----------
    worths
        The points that each written task has had, any of which manual.csv may show as max_score.
    filled
        For each row of the gradebook, the marks that we have put there, and so may replace.
    commented
        A digest of each comment that we have put in the gradebook, for the same reason.
    listed
        For each of Moodle's ids, the time that the worksheet gave to each file, by its digest.
    notices, no_ones
        What the last run had to say of the class, and its files that were no student's.
    """

    seed: int = 0
    policy: Policy = field(default_factory=Policy)
    students: dict[str, HandIn] = field(default_factory=dict)
    given: dict[str, Given] = field(default_factory=dict)
    worths: dict[str, list[float]] = field(default_factory=dict)
    filled: dict[str, list[float]] = field(default_factory=dict)
    commented: list[str] = field(default_factory=list)
    listed: dict[str, dict[str, str]] = field(default_factory=dict)
    notices: list[Remark] = field(default_factory=list)
    no_ones: list[Fate] = field(default_factory=list)

    def contents(self) -> dict[str, str]:
        """The two files that hold it."""
        found = dict(vars(self))
        settings = {"format": FORMAT, "seed": found.pop("seed"), "policy": found.pop("policy")}
        return {
            SETTINGS: json.dumps(settings, default=_plain, indent=1),
            CLASS: json.dumps(found, default=_plain),
        }

    def ids(self) -> dict[str, str]:
        """Each student's id on the platform, which is empty if there is none."""
        return {name: hand_in.id for name, hand_in in self.students.items()}

    def digests(self) -> dict[tuple[str, str], str]:
        """Each (student, task)'s answer as it stands."""
        return {
            (student, task): digest
            for student, hand_in in self.students.items()
            for work in hand_in.works.values()
            for task, digest in work.digests.items()
        }

    def forget(self, names: Collection[str]) -> None:
        for name in names:
            if self.students.pop(name, None) is None:
                raise CourseError(f"There is no student {name!r} to forget.")

    def add(self, graded: list[HandIn], source: str, *, has_new_rule: bool = False) -> None:
        """Put this run's students in, and keep the rest. See `carry_over` for `has_new_rule`."""
        at_first = dict(self.students)
        before = dict(self.students)  # Those who have not yet been met in this run.
        sources = {work.source for one in before.values() for work in one.works.values()}
        remarks = []
        for hand_in in graded:
            for work in hand_in.works.values():
                work.source = source
            name = known_as(hand_in, at_first)
            holder = self.students.get(name)
            if holder and hand_in.id and holder.id not in ("", hand_in.id):
                name = f"{name} ({hand_in.id})"  # A namesake.
            if name in self.students and name not in before:
                raise CourseError(
                    f"Two students in {source} would both be called {name}. Rename the files of "
                    "the one that did not come through the platform."
                )
            hand_in.called = hand_in.student
            hand_in.student = name
            if earlier := before.pop(name, None):
                kept = carry_over(earlier, hand_in, source, self.policy, has_new_rule=has_new_rule)
                remarks += [(name, text) for text in kept]
            elif sources - {""} and source not in sources:
                doubt = "" if hand_in.id else " Is that name someone else's?"
                remarks.append((name, f"They are new to this class.{doubt}"))
            settle_lateness(hand_in)
            self.students[name] = hand_in

        paths = {fate.file for hand_in in graded for fate in hand_in.fates}
        for name, absent in before.items():
            was_here = {work.source for work in absent.works.values()} <= {source, ""}
            if was_here and absent.fates and all(fate.file in paths for fate in absent.fates):
                del self.students[name]
                text = f"{name} is no longer in the class: their files are now someone else's."
                remarks.append(("", text))
            elif any(work.source == source for work in absent.works.values()):
                remarks.append((name, "Their files are gone, so their marks were kept (--forget)."))
        self.notices = remarks


def stored_format(folder: Path) -> int:
    """The format of a folder of marks, or 0 if it is not one yet."""
    if not (folder / SETTINGS).exists():
        return 0
    try:
        number = int(json.loads((folder / SETTINGS).read_bytes())["format"])
    except ValueError, KeyError, TypeError:
        raise CourseError(f"{folder / SETTINGS} is damaged; name another --out.") from None
    if number > FORMAT:
        raise CourseError(f"{folder} was graded by a newer version of the course; upgrade it.")
    return number


def read(folder: Path) -> Record:
    """The record of a folder in the present format."""
    try:
        settings = json.loads((folder / SETTINGS).read_bytes())
        found = json.loads((folder / CLASS).read_bytes())
        return Record(
            seed=settings["seed"],
            policy=Policy(**settings["policy"]),
            students={name: _hand_in(data) for name, data in found["students"].items()},
            given={name: Given(**data) for name, data in found["given"].items()},
            worths=found["worths"],
            filled=found["filled"],
            commented=found["commented"],
            listed=found.get("listed", {}),
            notices=[(student, text) for student, text in found["notices"]],
            no_ones=[Fate(**fate) for fate in found["no_ones"]],
        )
    except FileNotFoundError, ValueError, KeyError, TypeError:
        raise CourseError(
            f"{folder / CLASS} is missing or damaged. "
            "Copy manual.csv and marks.jsonl to a new --out."
        ) from None


def _plain(value: Any) -> Any:
    return value.name if isinstance(value, Status) else vars(value)


def _hand_in(data: dict[str, Any]) -> HandIn:
    data["works"] = {sheet: _work(work) for sheet, work in data["works"].items()}
    data["fates"] = [Fate(**fate) for fate in data["fates"]]
    if data.get("timing"):
        data["timing"] = Delivery(**data["timing"])
    return HandIn(**data)


def _work(data: dict[str, Any]) -> Work:
    for verdict in data["verdicts"].values():
        verdict["status"] = Status[verdict["status"]]
    data["verdicts"] = {task: Verdict(**verdict) for task, verdict in data["verdicts"].items()}
    data["written"] = {task: WrittenAnswer(**answer) for task, answer in data["written"].items()}
    data["delivery"] = Delivery(**data["delivery"])
    return Work(**data)
