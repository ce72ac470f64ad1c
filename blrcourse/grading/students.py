"""The files by student. `platforms` and `filenames` say whose each one is."""

import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from blrcourse.grading import filenames, platforms
from blrcourse.grading.intake import Entry
from blrcourse.grading.platforms import MOODLE, Owner
from blrcourse.grading.work import Delivery

BY_HAND = (sys.maxsize,)  # A file that the teacher adds follows every attempt on the platform.


@dataclass
class Student:
    """`id` is the platform's, if there is one. Each file has a key that sorts by attempt.

    `chosen` are the files that the teacher wants graded, with the latest choice last.
    `just_chosen` are those of them that this run names.
    `side_files` are those that they handed in earlier, by sheet and by place.
    """

    name: str
    id: str = ""
    files: list[tuple[Entry, tuple[int, ...]]] = field(default_factory=list)
    deliveries: dict[str, Delivery] = field(default_factory=dict)
    chosen: list[str] = field(default_factory=list)
    just_chosen: list[str] = field(default_factory=list)
    side_files: dict[str, dict[str, bytes]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def delivery(self, path: str) -> Delivery:
        """That of this file, or of the zip that it was in."""
        outer = [own for own in self.deliveries if f"{path}/".startswith(f"{own}/")]
        return self.deliveries[outer[0]] if outer else Delivery()

    @property
    def timing(self) -> Delivery | None:
        """What the platform says of when their latest file came, if there is a platform."""
        sent = [(order, entry.path) for entry, order in self.files if order != BY_HAND]
        return replace(self.delivery(max(sent)[1]), address="") if self.id else None


def students(
    entries: list[Entry],
    sheets: Collection[str],
    *,
    zipped: bool,
    layout: str | None,
    known: Mapping[str, str],
) -> list[Student]:
    """The entries by student, no two of whom share a `name`.

    `known` are the students of earlier runs, each with the platform's id if there is one.
    """
    wrapper = _wrapper(entries, sheets, zipped, known)
    paths = [composed(entry.path.removeprefix(wrapper)) for entry in entries]
    owners = _owners(dict(zip(paths, entries)), sheets, layout, known)
    owners = _with_those_added_by_hand(owners, known)

    found: dict[tuple[str, str], Student] = {}
    for path, entry in zip(paths, entries):
        owner = owners[path]
        student = found.setdefault((owner.name, owner.apart), Student(owner.name, owner.id))
        student.files.append((entry, owner.order))
        student.deliveries[entry.path] = owner.delivery
        if owner.note and owner.note not in student.notes:
            student.notes.append(owner.note)
    namesakes = Counter(name for name, _ in found)
    for (name, apart), student in found.items():
        if namesakes[name] > 1 and apart:
            student.name = f"{name} ({apart})"
    _note_near_namesakes([student for student in found.values() if not student.id])
    return sorted(found.values(), key=lambda student: student.name.casefold())


def composed(name: str) -> str:
    """`name` with each accent joined to its letter, as students' names are. macOS parts them."""
    return unicodedata.normalize("NFC", name)


def _owners(
    paths: Mapping[str, Entry], sheets: Collection[str], layout: str | None, known: Collection[str]
) -> dict[str, Owner]:
    """Each way of naming files is tried on those that are left."""
    owners: dict[str, Owner] = {}
    if layout is None:
        owners |= platforms.moodle(paths)
        owners |= platforms.blackboard(paths, known)
    rest = [path for path in paths if path not in owners]
    # A name such as hw1_2026_10_ann fits Canvas's pattern, but an earlier run may know better.
    strangers = [path for path in rest if filenames.stem_of(path, sheets) not in known]
    has_a_lookalike = any(map(platforms.is_from_a_platform, set(rest).difference(strangers)))
    may_be_canvas = layout is None and not has_a_lookalike
    if layout == "canvas" or (may_be_canvas and platforms.looks_like_canvas(strangers)):
        owners |= platforms.canvas(rest)
    rest = [path for path in rest if path not in owners]
    return owners | filenames.owners(rest, sheets, layout, known)


def _with_those_added_by_hand(
    owners: Mapping[str, Owner], known: Mapping[str, str]
) -> dict[str, Owner]:
    """A file that has the name of one of the platform's students, and of no other, is theirs."""
    on_the_platform = {owner.id: owner for owner in owners.values() if owner.id}
    called = defaultdict(set)
    for owner in on_the_platform.values():
        called[owner.name].add(owner.id)
    called |= {name: {id} for name, id in known.items() if id in on_the_platform}
    joined = dict(owners)
    for path, owner in owners.items():
        if not owner.id and len(called[owner.name]) == 1:
            (id,) = called[owner.name]
            note = f"{path} did not come through the platform, and was taken for theirs."
            joined[path] = replace(
                on_the_platform[id], order=BY_HAND, delivery=Delivery(), note=note
            )
    return joined


def _note_near_namesakes(plain: list[Student]) -> None:
    """ann, Ann and ann_final are graded as three students, but may be one."""
    alike = defaultdict(list)
    for student in plain:
        alike[filenames.personal_words(student.name, ())].append(student)
    for words, group in alike.items():
        if not words or len(group) == 1:
            continue
        for student in group:
            others = ", ".join(other.name for other in group if other is not student)
            student.notes.append(
                f"This may be the same student as {others}. If so, put their files in one folder."
            )


def _wrapper(
    entries: list[Entry], sheets: Collection[str], zipped: bool, known: Collection[str]
) -> str:
    """The one folder that holds everything, unless it is the one student's own."""
    tops = {entry.path.partition("/")[0] + "/" for entry in entries}
    top = tops.pop() if len(tops) == 1 else ""
    inner = [entry.path.removeprefix(top) for entry in entries]
    if not top or MOODLE.match(top) or composed(top[:-1]) in known:
        return ""
    if any(map(platforms.is_from_a_platform, inner)):
        return top
    own = len(inner) == 1 or all(path.startswith((*sheets, "exercises/")) for path in inner)
    return top if zipped and not own else ""
