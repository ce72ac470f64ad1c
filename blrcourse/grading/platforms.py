"""Whose each file is, from the names that Canvas, Moodle and Blackboard give, or from its place."""

import contextlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import takewhile

from blrcourse import files
from blrcourse.errors import CourseError
from blrcourse.grading.intake import Entry

_MOODLE = re.compile(r"([^/]+?)_(\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r"([^/]+)_attempt_(\d{4}(?:-\d\d){5})(_[^/]+|\.txt)$")
_CANVAS = re.compile(r"([^/]+?)(_LATE|_late)?_(\d+)_([1-9]\d*)_[^/]+$")


@dataclass
class Student:
    """`id` is the platform's, if there is one. Each file has a key that sorts by attempt."""

    name: str
    id: str = ""
    files: list[tuple[Entry, tuple[int, ...]]] = field(default_factory=list)
    late: set[str] = field(default_factory=set)


def students(entries: list[Entry], sheets: Collection[str], *, zipped: bool) -> list[Student]:
    """The entries by student. No two students have the same `name`."""
    wrapper = _wrapper(entries, sheets, zipped)
    paths = [unicodedata.normalize("NFC", entry.path.removeprefix(wrapper)) for entry in entries]
    usernames = _usernames(entries, paths)
    found: dict[tuple[str, str], Student] = {}
    for entry, path in zip(entries, paths):
        order: tuple[int, ...] = ()
        late = False
        if match := _MOODLE.match(path):
            name, key = match[1], match[2]
        elif match := _BLACKBOARD.match(path):
            name = key = usernames[match[1]]
            order = tuple(map(int, match[2].split("-")))
        elif match := _CANVAS.match(path):
            name, key, order, late = match[1], match[3], (int(match[4]),), bool(match[2])
        elif "/" in path:
            name, key = path.partition("/")[0], ""
        else:
            name, key = _without_sheet(path.rpartition(".")[0] or path, sheets), ""
        student = found.setdefault((name, key), Student(name, key))
        student.files.append((entry, order))
        if late:
            student.late.add(entry.path)
    namesakes = Counter(name for name, _ in found)
    for (name, key), student in found.items():
        if namesakes[name] > 1 and key:
            student.name = f"{name} ({key})"
    return sorted(found.values(), key=lambda student: student.name.casefold())


def is_receipt(entry: Entry) -> bool:
    match = _BLACKBOARD.match(entry.name)
    return bool(match and match[3] == ".txt")


def _wrapper(entries: list[Entry], sheets: Collection[str], zipped: bool) -> str:
    """The one folder that holds everything, unless it is the one student's own."""
    tops = {entry.path.partition("/")[0] + "/" for entry in entries}
    top = tops.pop() if len(tops) == 1 else ""
    inner = [entry.path.removeprefix(top) for entry in entries]
    if not top or _MOODLE.match(top):
        return ""
    if any(pattern.match(path) for path in inner for pattern in (_MOODLE, _BLACKBOARD, _CANVAS)):
        return top
    own = len(inner) == 1 or all(path.startswith((*sheets, "exercises/")) for path in inner)
    return top if zipped and not own else ""


def _usernames(entries: list[Entry], paths: list[str]) -> dict[str, str]:
    """Blackboard joins assignment and username by "_", which both may hold. Its receipt tells."""
    matches = [(entry, m) for entry, path in zip(entries, paths) if (m := _BLACKBOARD.match(path))]
    heads = {match[1] for _, match in matches}
    columns = zip(*(head.split("_")[:-1] for head in heads))
    assignment = "_".join(words[0] for words in takewhile(lambda w: len(set(w)) == 1, columns))
    names = {head: head.removeprefix(f"{assignment}_") for head in heads}
    for entry, match in matches:
        if is_receipt(entry):
            with contextlib.suppress(CourseError):
                first_line = files.text(entry.read()[:1000]).strip().partition("\n")[0]
                stated = re.search(r"\(([^()]+)\)\s*$", first_line)
                if stated and match[1].endswith(f"_{stated[1]}"):
                    names[match[1]] = stated[1]
    return names


def _without_sheet(stem: str, sheets: Collection[str]) -> str:
    for sheet in sheets:
        if shorter := re.sub(rf"^{re.escape(sheet)}[-_ ]+|[-_ ]+{re.escape(sheet)}$", "", stem):
            stem = shorter
    return stem
