"""What Canvas, Moodle and Blackboard say of a file in the name that they give it."""

import contextlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from blrcourse import files
from blrcourse.errors import CourseError
from blrcourse.grading.intake import Entry
from blrcourse.grading.work import Delivery

RECEIPT_START = 1000  # bytes, which hold its first line.
# Group work has the group's name and id here, and the group of the ungrouped has no id.
MOODLE = re.compile(r"(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_")
# The word before the date is "attempt", in the site's language.
_BLACKBOARD = re.compile(
    r"(?P<head>[^/]+)_[^\d_/]+_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>_[^/]+|\.txt)$"
)
_CANVAS = re.compile(
    r"(?:(?P<anon_late>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)"
    r"|(?P<name>[^/ ]+?)(?P<late>_LATE|_late)?_(?P<id>\d+))"
    r"_(?:(?P<file>[1-9]\d*)_[^/]+|text\.html|link\.html)$"
)


@dataclass(frozen=True)
class Owner:
    """Whose one file is.

    Attributes
    ----------
    apart
        What keeps namesakes apart: the platform's id, or the file's folder.
    order
        It sorts the student's files by attempt.
    note
        Any guess that the teacher should look at.
    """

    name: str
    apart: str = ""
    id: str = ""
    order: tuple[int, ...] = ()
    delivery: Delivery = field(default_factory=Delivery)
    note: str = ""


def is_from_a_platform(path: str) -> bool:
    return any(pattern.match(path) for pattern in (MOODLE, _BLACKBOARD, _CANVAS))


def is_receipt(entry: Entry) -> bool:
    match = _BLACKBOARD.match(entry.name)
    return bool(match and match["rest"] == ".txt")


def own_name(entry: Entry) -> str:
    """The file's name as its student gave it, without what a platform puts in front."""
    blackboard = _BLACKBOARD.match(entry.name)
    if blackboard:
        return blackboard["rest"].removeprefix("_")
    if MOODLE.match(entry.name):
        return re.sub(r".*?_assignsubmission_[a-z]+_", "", entry.name, count=1)
    if _CANVAS.match(entry.name):
        return re.sub(r".*?_(\d+|anon_\w+?)_\d+_", "", f"_{entry.name}", count=1)
    return entry.name


def unnumbered_name(entry: Entry) -> str:
    """Its `own_name`, less the -1 or -2 that Canvas adds when a name is handed in again."""
    name = own_name(entry)
    return re.sub(r"-\d+(\.\w+)$", r"\1", name) if _CANVAS.match(entry.name) else name


def moodle(paths: Collection[str]) -> dict[str, Owner]:
    owners = {}
    for path in paths:
        if match := MOODLE.match(path):
            # Moodle's versions differ in whether there is a folder, and in how its name ends.
            folder = re.match(r"[a-z]+_?/|[a-z]+_", path[match.end() :])
            delivery = Delivery(address=match[0] + folder[0] if folder else "")
            person = match["id"] or ""
            owners[path] = Owner(match["name"], apart=person, id=person, delivery=delivery)
    return owners


def blackboard(paths: Mapping[str, Entry], known: Collection[str]) -> dict[str, Owner]:
    """Blackboard joins assignment and username by "_", which both may hold. Its receipt tells."""
    matches = {path: match for path in paths if (match := _BLACKBOARD.match(path))}
    heads = {match["head"] for match in matches.values()}
    stated = {}
    for head in heads:
        if earlier := [name for name in known if head.endswith(f"_{name}")]:
            stated[head] = max(earlier, key=len)
    for path, match in matches.items():
        username = _on_receipt(paths[path]) if match["rest"] == ".txt" else None
        if username and match["head"].endswith(f"_{username}"):
            stated[match["head"]] = username

    assignment = _shared_start(heads)
    owners = {}
    for path, match in matches.items():
        head = match["head"]
        name = stated.get(head) or head.removeprefix(f"{assignment}_")
        is_a_guess = head not in stated and "_" in assignment
        note = f"With no receipt, the username was guessed from {head}." if is_a_guess else ""
        order = tuple(map(int, match["time"].split("-")))
        delivery = Delivery(time="{}-{:02}-{:02} {:02}:{:02}:{:02}".format(*order))
        owners[path] = Owner(name, apart=name, id=name, order=order, delivery=delivery, note=note)
    return owners


def _shared_start(heads: Collection[str]) -> str:
    """The words that all of these begin with, short of the last word of any."""
    columns = zip(*(head.split("_")[:-1] for head in heads))
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return "_".join(words[0] for words in shared)


def _on_receipt(receipt: Entry) -> str | None:
    with contextlib.suppress(CourseError):
        start = files.text(receipt.read()[:RECEIPT_START])
        first_line = start.strip().partition("\n")[0]
        if username := re.search(r"\(([^()]+)\)\s*$", first_line):
            return username[1]
    return None


def looks_like_canvas(paths: Collection[str]) -> bool:
    """Names such as hw1_2026_10_ann fit Canvas's pattern too, but its ids never repeat."""
    matches = [match for path in paths if (match := _CANVAS.match(path))]
    if 2 * len(matches) < len(paths):
        return False
    file_ids = [match["file"] for match in matches if match["file"]]
    people = {(match["name"], match["id"] or match["anon"]) for match in matches}
    ids = {person for _, person in people}
    is_a_year = len(ids) == 1 and bool(re.fullmatch(r"20\d\d", min(ids)))
    return len(set(file_ids)) == len(file_ids) and len(people) == len(ids) and not is_a_year


def canvas(paths: Collection[str]) -> dict[str, Owner]:
    owners = {}
    for path in paths:
        if match := _CANVAS.match(path):
            person = match["id"] or f"anon_{match['anon']}"
            is_late = bool(match["late"] or match["anon_late"])
            owners[path] = Owner(
                match["name"] or person,
                apart=person,
                id=person,
                order=(int(match["file"] or 0),),
                delivery=Delivery(late=is_late, address=path),
            )
    return owners
