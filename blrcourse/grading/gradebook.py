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
from blrcourse.grading import spreadsheet, worksheet
from blrcourse.grading.counting import sheets_that_count
from blrcourse.grading.record import Record
from blrcourse.grading.roster import Roster
from blrcourse.grading.spreadsheet import key
from blrcourse.grading.totals import Total
from blrcourse.grading.work import Remark

_HEADERS = [("Identifier", "Grade"), ("Student", "ID"), ("LastName", "ID"), ("Username",)]
_NO_MARK_YET = re.compile(r"(?i)|-|needs (grading|marking)|in progress")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}")
_HEADING_ROWS = 3  # Canvas has the points possible in one of the first rows.


@dataclass
class Upload:
    """The filled-in file, a sentence on what went into it, and what did not."""

    name: str
    contents: bytes
    summary: str
    remarks: list[Remark]
    absent: list[str]  # Who handed in nothing.


class Gradebook:
    """Reading it checks that it can be filled in, before any grading starts."""

    def __init__(self, path: Path, column: str | None) -> None:
        if not path.is_file():
            raise CourseError(
                f'The gradebook {path} is not there. Give blr grade another --gradebook, or "".'
            )
        self.upload_name = f"upload{path.suffix or '.csv'}"
        self._table = spreadsheet.read(path, _HEADERS)
        self.roster = Roster(self._table)
        if self.roster.is_moodle and self._table.column("Scale") is not None:
            raise CourseError(
                "This assignment is graded on a scale, and Moodle would discard numbers. Set its "
                f"grade type to Point, and download {path.name} again."
            )
        self._column = self._choose_column(column, path.name)
        if first := next(iter(self.roster.rows.values()), None):
            self._possible(first)  # It raises if that is no number.

    def fill(self, record: Record, totals: list[Total]) -> Upload:
        """Enter the totals, and note in `record` what was entered."""
        worksheet.note_times(record, self.roster)
        remarks = []
        claims: dict[int, list[Total]] = defaultdict(list)
        for total in totals:
            student = total.student
            match = self.roster.match(total.hand_in)
            if match.doubt:
                remarks.append((student, match.doubt))
            if self._may_be_late(total, record):
                remarks.append((student, worksheet.OUT_OF_DATE))
            elif total.has_a_score:
                for line in match.lines:
                    claims[line].append(total)
            elif match.lines:
                remarks.append((student, f"{student} has no mark to put in the gradebook."))

        cells: dict[tuple[int, int], str] = {}
        for line, claimants in claims.items():
            entered, doubts = self._entered(self.roster.rows[line], claimants, record)
            cells |= {(line, column): text for column, text in entered.items()}
            remarks += [(claimants[0].student, doubt) for doubt in doubts]
        remarks += [("", text) for text in self._left_as_they_were(claims.keys())]

        most = totals[0].most
        scales = {self._possible(self.roster.rows[line]) or most for line in claims}
        scaled = "".join(f", scaled to {possible:g}" for possible in sorted(scales - {most}))
        sheets = " + ".join(sheets_that_count(record))
        summary = f"{self._heading}: {sheets}, out of {most:g}{scaled}"
        contents = self._table.with_cells(cells)
        absent = self.roster.absent([total.hand_in for total in totals])
        return Upload(self.upload_name, contents, summary, remarks, absent)

    def _entered(
        self, row: list[str], claimants: list[Total], record: Record
    ) -> tuple[dict[int, str], list[str]]:
        """The new cells of one row, by column, and anything that is in doubt about them."""
        total = claimants[0]
        possible = self._possible(row) or total.most
        mark = round(total.score * possible / (total.most or 1), 2)
        doubts = []
        if self.roster.is_moodle and mark > possible:
            doubts.append(f"Moodle takes no mark above {possible:g}, so their {mark:g} was cut.")
            mark = possible
        ours = record.filled.setdefault(f"{self._heading} / {self.roster.id_of(row)}", [])
        if obstacle := self._obstacle(row, claimants, [mark, *ours]):
            return {}, [f"{obstacle}, so {mark:g} was not entered."]
        cells = {}
        if spreadsheet.number(row[self._column]) != mark:
            cells[self._column] = f"{mark:g}".replace(".", self._decimal_separator)
            if mark not in ours:
                ours.append(mark)
        column = self._table.column("Feedback comments") if self.roster.is_moodle else None
        if column is not None and _digest(row[column]) in {_digest(""), *record.commented}:
            cells[column] = _comment(total)
            record.commented = sorted({*record.commented, _digest(cells[column])})
        return cells, doubts

    @property
    def _heading(self) -> str:
        return self._table.header[self._column]

    def _may_be_late(self, total: Total, record: Record) -> bool:
        """Whether their mark may lack a penalty that a newer worksheet would give."""
        is_at_stake = record.policy.late_penalty and not total.late and "late" not in total.marks
        return bool(is_at_stake) and worksheet.is_out_of_date(total.hand_in, record, self.roster)

    def _choose_column(self, column: str | None, file: str) -> int:
        header = self._table.header
        # Canvas and Blackboard end the heading of each assignment with its id.
        pattern = r"(?i)^Grade$" if self.roster.is_moodle else r"(\(\d+\)|\|\d+)$"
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

    def _obstacle(self, row: list[str], claims: list[Total], ours: list[float]) -> str:
        """Why this row's cell must stay as it is, if it must."""
        there = row[self._column].strip()
        who = self.roster.who(row)
        if len(claims) > 1:
            students = " and ".join(total.student for total in claims)
            return f"{students} match the same row of the gradebook"
        if self._table.cell(row, "Grade can be changed").casefold() == "no":
            return f"The gradebook has locked the grade of {who}"
        if not _NO_MARK_YET.fullmatch(there) and spreadsheet.number(there) not in ours:
            return f"The gradebook already has {there} for {who} (clear it to have it filled)"
        return ""

    def _left_as_they_were(self, claimed: Collection[int]) -> Iterator[str]:
        for line, row in self.roster.rows.items():
            there = row[self._column].strip()
            if line not in claimed and not _NO_MARK_YET.fullmatch(there):
                who = self.roster.who(row)
                yield f"{who} has no work here, and keeps the gradebook's {there}."

    def _possible(self, row: list[str]) -> float | None:
        """The points that the platform has the assignment worth, if the file says."""
        stated = self._table.cell(row, "Maximum Grade")
        if in_heading := re.search(r"Total Pts: (?:up to )?([^\s\]]+)", self._heading):
            stated = in_heading[1]
        # Canvas has it in a row of no student's above the first, whose label may be translated.
        for line, early in self._table.body[:_HEADING_ROWS]:
            is_above = line < min(self.roster.rows, default=0)
            has_a_number = spreadsheet.number(early[self._column]) is not None
            if "points possible" in map(key, early) or (is_above and has_a_number):
                stated = early[self._column].strip()
        if stated and spreadsheet.number(stated) is None:
            raise CourseError(
                f"The gradebook gives the points possible as {stated!r}, not a number."
            )
        if _THOUSANDS_OR_DECIMALS.fullmatch(stated):
            raise CourseError(
                f"The gradebook gives the points possible as {stated!r}, whose comma could mark "
                "thousands or decimals. Write it with no comma."
            )
        return spreadsheet.number(stated)

    @cached_property
    def _decimal_separator(self) -> str:
        cells = (cell.strip() for _, row in self._table.body for cell in row)
        decimals = (re.fullmatch(r"\d+([.,])\d\d?", cell) for cell in cells)
        seen = Counter(decimal[1] for decimal in decimals if decimal)
        is_comma = seen[","] > seen["."] if seen else self._table.delimiter == ";"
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
