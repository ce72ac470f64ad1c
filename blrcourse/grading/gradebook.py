"""Filling in the gradebook that a teacher downloaded from Canvas, Moodle or Blackboard."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from blrcourse.errors import CourseError
from blrcourse.grading import spreadsheet
from blrcourse.grading.results import Result

_MOODLE, _CANVAS, _BLACKBOARD = ("Identifier", "Grade"), ("Student", "ID"), ("Username",)
# Without a platform's id, a student's folder or file must be named as one of these is.
_NAMES = ("Student", "Full name", "Email address", "SIS Login ID", "SIS User ID", "Student ID")


class Gradebook:
    """Reading it checks that it can be filled in, before any marking starts."""

    def __init__(self, path: Path, column: str | None) -> None:
        self.table = table = spreadsheet.read(path, [_MOODLE, _CANVAS, _BLACKBOARD])
        self.id = next(c for c in ("Identifier", "ID", "Username") if table.column(c) is not None)
        # Canvas and Blackboard end the heading of each assignment with its id.
        pattern = r"(?i)^Grade$" if self.id == "Identifier" else r"(\(\d+\)|\|\d+)$"
        offered = [name for name in table.header if re.search(pattern, name)]
        chosen = offered
        if column:
            chosen = [name for name in table.header if name.casefold() == column.casefold()]
            chosen = chosen or [name for name in offered if column.casefold() in name.casefold()]
        if len(chosen) != 1:
            raise CourseError(
                f"Say with --column which one column of {path.name} to fill in. "
                f"It has: {'; '.join(offered or table.header)}"
            )
        self.column = table.header.index(chosen[0])
        for _, row in table.body[:1]:
            self._possible(row)

    def fill(self, results: list[Result]) -> tuple[bytes, str, list[str]]:
        """The filled-in file, a sentence on what went into it, and the students left out."""
        table, problems = self.table, []
        work: dict[tuple[str, str], list[Result]] = defaultdict(list)
        for result in results:
            work[result.student, result.id].append(result)
        handed_in = Counter(result.sheet.name for result in results if result.file)
        sheets = sorted(s for s, count in handed_in.items() if 2 * count > max(handed_in.values()))
        most = sum({r.sheet.name: r.max_score for r in results if r.sheet.name in sheets}.values())

        by_id, by_name = self._index([self.id]), self._index([self.id, *_NAMES])
        claims: dict[int, list[tuple[str, float]]] = defaultdict(list)
        for (student, key), own in work.items():
            rows = (by_id if key else by_name).get(_plain(key or student), set())
            scores = [r.score for r in own if r.sheet.name in sheets and (r.file or r.manual)]
            if len(rows) != 1:
                problems.append(f"{student} matches {len(rows) or 'no'} rows of the gradebook.")
            elif not scores:
                problems.append(f"{student} has no mark to put in the gradebook.")
            else:
                claims[min(rows)].append((student, sum(scores)))

        comma, out_of = self._uses_decimal_comma(), set()
        for line, claimants in claims.items():
            if len(claimants) > 1:
                names = " and ".join(student for student, _ in claimants)
                problems.append(f"{names} match the same row of the gradebook; it was left alone.")
                continue
            row = table.rows[line - 1]
            out_of.add(possible := self._possible(row) or most)
            text = f"{round(claimants[0][1] * possible / (most or 1), 2):g}"
            row[self.column] = text.replace(".", ",") if comma else text
        scaled = "".join(f", scaled to {possible:g}" for possible in sorted(out_of - {most}))
        summary = f"{table.header[self.column]}: {' + '.join(sheets)}, out of {most:g}{scaled}"
        return (
            spreadsheet.write(table.rows, table.delimiter, mark=table.has_mark),
            summary,
            problems,
        )

    def _index(self, columns: list[str]) -> dict[str, set[int]]:
        lines = defaultdict(set)
        for line, row in self.table.body:
            for text in filter(None, (self.table.cell(row, column) for column in columns)):
                # Moodle's identifier is "Participant 5501", in the site's language.
                number = (
                    re.search(r"\d+$", text) if text == self.table.cell(row, "Identifier") else None
                )
                lines[_plain(number[0] if number else text)].add(line)
        return lines

    def _possible(self, row: list[str]) -> float | None:
        """The points that the platform has the assignment worth, if the file says."""
        table = self.table
        stated = table.cell(row, "Maximum Grade")
        if in_heading := re.search(r"Total Pts: (?:up to )?(\S+)", table.header[self.column]):
            stated = in_heading[1]
        for _, early in table.body[:3]:
            if _plain(table.cell(early, "Student")) == "points possible":
                stated = early[self.column].strip()
        if stated and spreadsheet.number(stated) is None:
            raise CourseError(
                f"The gradebook gives the points possible as {stated!r}, not a number."
            )
        return spreadsheet.number(stated)

    def _uses_decimal_comma(self) -> bool:
        cells = (cell.strip() for _, row in self.table.body for cell in row)
        marks = Counter(
            found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))
        )
        return marks[","] > marks["."] if marks else self.table.delimiter == ";"


def _plain(text: str) -> str:
    """A name or an id as it is compared. A spreadsheet may have saved 11 as 11.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", spreadsheet.plain(text).casefold())
