"""The students that a gradebook lists, and which of its rows a hand-in belongs to."""

import re
from collections import defaultdict
from dataclasses import dataclass

from blrcourse.grading.record import Record
from blrcourse.grading.spreadsheet import Table, key
from blrcourse.grading.work import Enrolled, HandIn

_IDS = ("Identifier", "ID", "Username")  # Moodle's, Canvas's and Blackboard's.
# Without a platform's id, a student's folder or file must be named as one of these is.
_NAMES = ("Student", "Full name", "Email address", "SIS Login ID", "SIS User ID", "Student ID")
_LATE = re.compile(r"\d[^-]* late\b")


@dataclass(frozen=True)
class Match:
    """The lines of the rows that get a hand-in's mark, and anything that is in doubt about them."""

    lines: set[int]
    doubt: str = ""


class Roster:
    """`rows` are those that name a student, by their line."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._id = next(name for name in _IDS if table.column(name) is not None)
        self.is_moodle = self._id == "Identifier"
        self.rows = {line: row for line, row in table.body if table.cell(row, self._id)}
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._groups: dict[str, dict[int, str]] = defaultdict(dict)
        for line, row in self.rows.items():
            ids = [self.id_of(row), table.cell(row, self._id)]
            names = [*ids, *(table.cell(row, column) for column in _NAMES), self._name(row)]
            for text in filter(None, ids):
                self._by_id[key(text)].add(line)
            for text in filter(None, names):
                self._by_name[key(text)].add(line)
            if group := table.cell(row, "Group"):
                # Moodle drops some punctuation from a group's name when it names the folder.
                self._groups[_letters(group)][line] = group

    def enrolled(self, record: Record) -> dict[str, Enrolled]:
        """Each student, under every name that is theirs alone."""
        groups: dict[int, str] = {}
        for student, hand_in in record.students.items():
            groups |= dict.fromkeys(self._members(hand_in), student)
        found = {}
        for name, lines in self._by_name.items():
            if len(lines) == 1:
                (line,) = lines
                row = self.rows[line]
                found[name] = Enrolled(self.who(row), self.id_of(row), groups.get(line, ""))
        return found

    def lateness(self, hand_in: HandIn) -> str:
        """How late they were, where Moodle's status says so, as in "… - 2 days 3 hours late"."""
        if not self.is_moodle:
            return ""
        found = map(_LATE.search, self.cells(hand_in, "Status"))
        return min((late[0] for late in found if late), default="")

    def cells(self, hand_in: HandIn, column: str) -> list[str]:
        """What their row holds in `column`; for a group, what each member's does."""
        return [self._table.cell(self.rows[line], column) for line in self.match(hand_in).lines]

    def absent(self, hand_ins: list[HandIn]) -> list[str]:
        """Those on the list to whom no file could be matched."""
        present: set[int] = set()
        for hand_in in hand_ins:
            if hand_in.fates:
                present |= self.match(hand_in).lines
        return [self.who(row) for line, row in self.rows.items() if line not in present]

    def match(self, hand_in: HandIn) -> Match:
        if members := self._members(hand_in):
            return Match(members)
        if hand_in.id.startswith("anon_"):
            doubt = "Canvas's gradebook has no anonymous ids. Enter this mark in SpeedGrader."
            return Match(set(), doubt)
        if hand_in.id and hand_in.has_a_file_by_hand and self.has_a_namesake(hand_in):
            doubt = "The file that was sent by hand may be a namesake's, so no mark was entered."
            return Match(set(), doubt)
        name = _name_on_files(hand_in)
        index = self._by_id if hand_in.id else self._by_name
        lines = index.get(key(hand_in.id or name), set())
        if len(lines) != 1:
            doubt = f"{hand_in.student} matches {len(lines) or 'no'} rows of the gradebook."
            return Match(set(), doubt)

        listed = self._name(self.rows[min(lines)])
        has_two_names = hand_in.id and listed and self._id != "Username"
        if not has_two_names or _is_same_name(name, listed):
            return Match(lines)
        if self.is_moodle:  # A group's id is not a participant's.
            doubt = f"Participant {hand_in.id} is {listed}, not {name}, so got no mark."
            return Match(set(), doubt)
        doubt = (
            f"This seems to be a group's work, handed in by {listed}, who got the mark. Canvas's "
            "gradebook does not list a group's members, so enter the others' marks yourself."
        )
        return Match(lines, doubt)

    def has_a_namesake(self, hand_in: HandIn) -> bool:
        """Whether their name in the class, as a file's name, could be another's on the list."""
        if hand_in.student == hand_in.id or hand_in.student.endswith(f" ({hand_in.id})"):
            return False
        own_rows = [self.rows[line] for line in self._by_id.get(key(hand_in.id), ())]
        names = [hand_in.student, *map(self._name, own_rows)]
        return any(len(self._by_name.get(key(name), ())) > 1 for name in names)

    def id_of(self, row: list[str]) -> str:
        """The platform's id. Moodle's is "Participant 5501", in the site's language."""
        text = self._table.cell(row, self._id)
        number = re.search(r"\d+$", text) if self.is_moodle else None
        return number[0] if number else text

    def who(self, row: list[str]) -> str:
        """Their name, or else their id."""
        return self._name(row) or self.id_of(row)

    def _name(self, row: list[str]) -> str:
        cell = self._table.cell
        parts = ", ".join(filter(None, [cell(row, "LastName"), cell(row, "FirstName")]))
        return cell(row, "Student") or cell(row, "Full name") or parts

    def _members(self, hand_in: HandIn) -> set[int]:
        """The rows of the Moodle group that handed this in, if one did."""
        if not (self.is_moodle and hand_in.fates):
            return set()
        group = _name_on_files(hand_in)
        alike = self._groups.get(_letters(group), {})
        if len(set(alike.values())) > 1:  # Only their punctuation tells these groups apart.
            return {line for line, name in alike.items() if name == group}
        return set(alike)


def _name_on_files(hand_in: HandIn) -> str:
    """Their latest name, less the id that tells them from a namesake."""
    return (hand_in.called or hand_in.student).removesuffix(f" ({hand_in.id})")


def _letters(text: str) -> str:
    return "".join(re.findall(r"[^\W_]+", key(text)))


def _is_same_name(in_file_name: str, listed: str) -> bool:
    """Canvas runs a name's words together. Only ASCII surely survives a file's encoding."""
    plain = re.sub(r"[^a-z0-9]", "", key(in_file_name))
    words = [re.sub(r"[^a-z0-9]", "", word) for word in re.split(r"[\s,]+", key(listed))]
    shared = sum(len(word) for word in set(words) if word in plain)
    return not any(words) or 2 * shared >= len(plain)
