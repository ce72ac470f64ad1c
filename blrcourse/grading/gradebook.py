"""Filling in the gradebook that a teacher downloaded from Canvas, Moodle or Blackboard.

It goes back as it came, byte for byte, but for the cells that get a mark or a comment.
"""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from blrcourse import files
from blrcourse.errors import CourseError
from blrcourse.grading import spreadsheet
from blrcourse.grading.counting import sheets_that_count
from blrcourse.grading.record import Record
from blrcourse.grading.spreadsheet import key
from blrcourse.grading.totals import Total
from blrcourse.grading.work import Enrolled, HandIn, Remark

_HEADERS = [("Identifier", "Grade"), ("Student", "ID"), ("LastName", "ID"), ("Username",)]
# Without a platform's id, a student's folder or file must be named as one of these is.
_NAMES = ("Student", "Full name", "Email address", "SIS Login ID", "SIS User ID", "Student ID")
_NO_MARK_YET = re.compile(r"(?i)|-|needs (grading|marking)|in progress")


@dataclass
class Upload:
    """The filled-in file, a sentence on what went into it, and what did not."""

    name: str
    contents: bytes
    summary: str
    remarks: list[Remark]
    absent: list[str]  # Who handed in nothing.


class Gradebook:
    """Reading it checks that it can be filled in, before any marking starts."""

    def __init__(self, path: Path, column: str | None) -> None:
        if not path.is_file():
            raise CourseError(
                f'The gradebook {path} is not there. Give blr grade another --gradebook, or "".'
            )
        self.upload_name = f"upload{path.suffix or '.csv'}"
        self._table = table = spreadsheet.read(path, _HEADERS)
        self._id = next(c for c in ("Identifier", "ID", "Username") if table.column(c) is not None)
        self._is_moodle = self._id == "Identifier"
        if self._is_moodle and table.column("Scale") is not None:
            raise CourseError(
                "This assignment is graded on a scale, and Moodle would discard numbers. Set its "
                f"grade type to Point, and download {path.name} again."
            )
        self._column = self._choose_column(column, path.name)
        self._rows = {line: row for line, row in table.body if table.cell(row, self._id)}
        self._by_id = self._index([self._id])
        self._by_name = self._index([self._id, *_NAMES])
        # Moodle drops some punctuation from a group's name when it names the folder.
        self._groups: dict[str, dict[int, str]] = defaultdict(dict)
        for line, row in self._rows.items():
            if group := table.cell(row, "Group"):
                self._groups[_letters(group)][line] = group
        for row in list(self._rows.values())[:1]:
            self._possible(row)

    def enrolled(self, record: Record) -> dict[str, Enrolled]:
        """Each student, under every name that is theirs alone."""
        groups = {
            line: name
            for name, hand_in in record.students.items()
            for line in self._members(hand_in)
        }
        people = {}
        for line, row in self._rows.items():
            person = self._person(row)
            people[line] = Enrolled(self._name(row) or person, person, groups.get(line, ""))
        return {
            name: people[min(lines)] for name, lines in self._by_name.items() if len(lines) == 1
        }

    def lateness(self, hand_in: HandIn) -> str:
        """How late they were, where Moodle's status says so, as in "… - 2 days 3 hours late"."""
        statuses = [self._table.cell(self._rows[line], "Status") for line in self._find(hand_in)[0]]
        late = [found[0] for text in statuses if (found := re.search(r"\d[^-]* late\b", text))]
        return min(late, default="") if self._is_moodle else ""

    def fill(self, record: Record, totals: list[Total]) -> Upload:
        """Enter the totals, and note in `record` what was entered."""
        remarks = []
        claims: dict[int, list[Total]] = defaultdict(list)
        for total in totals:
            lines, doubt = self._find(total.hand_in)
            if doubt:
                remarks.append((total.student, doubt))
            if lines and not total.has_a_mark:
                remarks.append(
                    (total.student, f"{total.student} has no mark to put in the gradebook.")
                )
            for line in lines if total.has_a_mark else ():
                claims[line].append(total)

        cells: dict[tuple[int, int], str] = {}
        for line, claimants in claims.items():
            entered, doubts = self._entered(self._rows[line], claimants, record)
            cells |= {(line, column): text for column, text in entered.items()}
            remarks += [(claimants[0].student, doubt) for doubt in doubts]
        remarks += [("", text) for text in self._left_as_they_were(claims.keys())]

        most = totals[0].most
        scales = {self._possible(self._rows[line]) or most for line in claims}
        scaled = "".join(f", scaled to {possible:g}" for possible in sorted(scales - {most}))
        sheets = " + ".join(sheets_that_count(record))
        summary = f"{self._heading}: {sheets}, out of {most:g}{scaled}"
        contents = self._table.with_cells(cells)
        return Upload(self.upload_name, contents, summary, remarks, self._absent(totals))

    def _entered(
        self, row: list[str], claimants: list[Total], record: Record
    ) -> tuple[dict[int, str], list[str]]:
        """The new cells of one row, by column, and anything that is in doubt about them."""
        total = claimants[0]
        possible = self._possible(row) or total.most
        mark = round(total.score * possible / (total.most or 1), 2)
        doubts = []
        if self._is_moodle and mark > possible:
            doubts.append(f"Moodle takes no mark above {possible:g}, so their {mark:g} was cut.")
            mark = possible
        ours = record.filled.setdefault(f"{self._heading} / {self._person(row)}", [])
        if obstacle := self._obstacle(row, claimants, [mark, *ours]):
            return {}, [f"{obstacle}, so {mark:g} was not entered."]
        cells = {}
        if spreadsheet.number(row[self._column]) != mark:
            cells[self._column] = f"{mark:g}".replace(".", self._decimal_mark)
            ours += [mark] * (mark not in ours)
        column = self._table.column("Feedback comments") if self._is_moodle else None
        if column is not None and _digest(row[column]) in {_digest(""), *record.commented}:
            cells[column] = _comment(total)
            record.commented = sorted({*record.commented, _digest(cells[column])})
        return cells, doubts

    def _absent(self, totals: list[Total]) -> list[str]:
        """Those on the list to whom no file could be matched."""
        present = [total.hand_in for total in totals if total.hand_in.fates]
        lines = {line for hand_in in present for line in self._find(hand_in)[0]}
        rows = [row for line, row in self._rows.items() if line not in lines]
        return [self._name(row) or self._person(row) for row in rows]

    @property
    def _heading(self) -> str:
        return self._table.header[self._column]

    def _choose_column(self, column: str | None, file: str) -> int:
        header = self._table.header
        # Canvas and Blackboard end the heading of each assignment with its id.
        pattern = r"(?i)^Grade$" if self._is_moodle else r"(\(\d+\)|\|\d+)$"
        offered = [name for name in header if re.search(pattern, name)]
        chosen = offered
        if column:
            chosen = [name for name in header if name.casefold() == column.casefold()]
            chosen = chosen or [name for name in offered if column.casefold() in name.casefold()]
        if len(chosen) != 1:
            raise CourseError(
                f"Say with --column which one column of {file} to fill in. "
                f"It has: {'; '.join(offered or header)}"
            )
        return header.index(chosen[0])

    def _find(self, hand_in: HandIn) -> tuple[set[int], str]:
        """The rows that get this student's mark, and anything that is in doubt about them."""
        student = hand_in.student
        name = (hand_in.called or student).removesuffix(f" ({hand_in.id})")
        if members := self._members(hand_in):
            return members, ""
        if hand_in.id.startswith("anon_"):
            return set(), "Canvas's gradebook has no anonymous ids. Enter this mark in SpeedGrader."
        lines = (self._by_id if hand_in.id else self._by_name).get(key(hand_in.id or name), set())
        if len(lines) != 1:
            return set(), f"{student} matches {len(lines) or 'no'} rows of the gradebook."

        listed = self._name(self._rows[min(lines)])
        if not hand_in.id or self._id == "Username" or not listed or _is_same_name(name, listed):
            return lines, ""
        if self._is_moodle:  # A group's id is not a participant's.
            return set(), f"Participant {hand_in.id} is {listed}, not {name}, so got no mark."
        return lines, (
            f"This seems to be a group's work, handed in by {listed}, who got the mark. Canvas's "
            "gradebook does not list a group's members, so enter the others' marks yourself."
        )

    def _members(self, hand_in: HandIn) -> set[int]:
        """The rows of the Moodle group that handed this in, if one did."""
        group = (hand_in.called or hand_in.student).removesuffix(f" ({hand_in.id})")
        found = self._groups.get(_letters(group), {}) if self._is_moodle and hand_in.fates else {}
        if len(set(found.values())) > 1:
            found = {n: name for n, name in found.items() if name == group}
        return set(found)

    def _obstacle(self, row: list[str], claims: list[Total], ours: list[float]) -> str:
        """Why this row's cell must stay as it is, if it must."""
        there = row[self._column].strip()
        who = self._name(row) or self._person(row)
        if len(claims) > 1:
            students = " and ".join(total.student for total in claims)
            return f"{students} match the same row of the gradebook"
        if self._table.cell(row, "Grade can be changed").casefold() == "no":
            return f"The gradebook has locked the grade of {who}"
        if not _NO_MARK_YET.fullmatch(there) and spreadsheet.number(there) not in ours:
            return f"The gradebook already has {there} for {who} (clear it to have it filled)"
        return ""

    def _left_as_they_were(self, claimed: Collection[int]) -> Iterator[str]:
        for line, row in self._rows.items():
            there = row[self._column].strip()
            if line not in claimed and not _NO_MARK_YET.fullmatch(there):
                who = self._name(row) or self._person(row)
                yield f"{who} has no work here, and keeps the gradebook's {there}."

    def _person(self, row: list[str]) -> str:
        """The platform's id. Moodle's is "Participant 5501", in the site's language."""
        text = self._table.cell(row, self._id)
        number = re.search(r"\d+$", text) if self._is_moodle else None
        return number[0] if number else text

    def _name(self, row: list[str]) -> str:
        cell = self._table.cell
        parts = ", ".join(filter(None, [cell(row, "LastName"), cell(row, "FirstName")]))
        return cell(row, "Student") or cell(row, "Full name") or parts

    def _index(self, columns: list[str]) -> dict[str, set[int]]:
        lines = defaultdict(set)
        for line, row in self._rows.items():
            texts = [self._person(row), *(self._table.cell(row, column) for column in columns)]
            if len(columns) > 1:
                texts.append(self._name(row))
            for text in filter(None, texts):
                lines[key(text)].add(line)
        return lines

    def _possible(self, row: list[str]) -> float | None:
        """The points that the platform has the assignment worth, if the file says."""
        stated = self._table.cell(row, "Maximum Grade")
        if in_heading := re.search(r"Total Pts: (?:up to )?([^\s\]]+)", self._heading):
            stated = in_heading[1]
        # Canvas has it in a row of no student's above the first, whose label may be translated.
        for line, early in self._table.body[:3]:
            is_above = line < min(self._rows, default=0)
            has_a_number = spreadsheet.number(early[self._column]) is not None
            if "points possible" in map(key, early) or (is_above and has_a_number):
                stated = early[self._column].strip()
        if stated and spreadsheet.number(stated) is None:
            raise CourseError(
                f"The gradebook gives the points possible as {stated!r}, not a number."
            )
        return spreadsheet.number(stated)

    @cached_property
    def _decimal_mark(self) -> str:
        cells = (cell.strip() for _, row in self._table.body for cell in row)
        marks = Counter(m[1] for cell in cells if (m := re.fullmatch(r"\d+([.,])\d\d?", cell)))
        is_comma = marks[","] > marks["."] if marks else self._table.delimiter == ";"
        return "," if is_comma else "."


def _comment(total: Total) -> str:
    """The total and the teacher's words, as the HTML that Moodle's comments are, in ASCII."""
    lines = [f"Total: {total.score:g} of {total.most:g} points."]
    lines += [f"{extra.label} {extra.signed}: {extra.reason}" for extra in total.extras]
    for result in total.counting:
        marks = [mark for task in result.sheet.tasks if (mark := result.teachers_mark(task))]
        lines += [f"{mark.task.name}: {mark.comment}" for mark in marks if mark.comment]
    text = "<br>".join(html.escape(line) for text in lines for line in text.splitlines())
    return text.encode("ascii", "xmlcharrefreplace").decode()


def _digest(comment: str) -> str:
    """The same for a comment as we wrote it, and as Moodle gives it back."""
    return files.digest("".join(html.unescape(re.sub(r"<[^>]*>", "", comment)).split()))


def _letters(text: str) -> str:
    return "".join(re.findall(r"[^\W_]+", key(text)))


def _is_same_name(in_file_name: str, listed: str) -> bool:
    """Canvas runs a name's words together. Only ASCII surely survives a file's encoding."""
    plain = re.sub(r"[^a-z0-9]", "", key(in_file_name))
    words = [re.sub(r"[^a-z0-9]", "", word) for word in re.split(r"[\s,]+", key(listed))]
    shared = sum(len(word) for word in set(words) if word in plain)
    return not any(words) or 2 * shared >= len(plain)
