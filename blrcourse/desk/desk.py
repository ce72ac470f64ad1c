"""A folder of marks, open for marking by hand. It follows any change that is made to the folder."""

from dataclasses import replace
from pathlib import Path

from blrcourse.errors import CourseError
from blrcourse.grading import journal, manual, marks, record
from blrcourse.grading.folder import MarksFolder, Published
from blrcourse.grading.journal import Change
from blrcourse.grading.standing import Standing, TeachersFiles, standing
from blrcourse.grading.totals import Total
from blrcourse.sheets.issued import Shelf

LONGEST_COMMENT = 20_000  # characters


class Desk:
    """`refresh` must be called before `folder` or `now` is read."""

    folder: MarksFolder
    now: Standing

    def __init__(self, path: Path, shelf: Shelf) -> None:
        if record.stored_format(path) != record.FORMAT:
            raise CourseError(f"Run `blr grade SUBMISSIONS --out {path}` first.")
        self.path = path
        self.shelf = shelf
        self._tasks = marks.markable(shelf.sheets)
        self._class_stamp: object = None
        self._marks_stamp: object = None
        self.refresh()

    def refresh(self) -> None:
        """Read again whatever has changed on disk."""
        stamp = self._stamp(record.SETTINGS, record.CLASS)
        if stamp != self._class_stamp:
            self.folder = MarksFolder(self.path, self.shelf)
            self._class_stamp = stamp
            self._marks_stamp = None
        stamp = self._stamp(manual.NAME, journal.NAME)
        if stamp != self._marks_stamp:
            stored = self.folder.record
            draft = replace(stored, students=dict(stored.students))  # Totalling writes in it.
            given = TeachersFiles.read(self.path, self.shelf.sheets, draft)
            self.now = standing(draft, self.shelf.sheets, given, draft.digests())
            self._marks_stamp = stamp

    def total(self, student: str) -> Total:
        for total in self.now.totals:
            if total.student == student:
                return total
        raise CourseError(f"There is no student called {student!r} in {self.path}.")

    def save(self, student: str, task: str, fields: dict[str, str], shown: str) -> None:
        """Keep a score or a comment, given to the answer whose digest is `shown`."""
        sheets = {result.sheet.name for result in self.total(student).results}
        if task not in self._tasks or self._tasks[task].sheet not in {"", *sheets}:
            raise CourseError(f"{student} has no task called {task!r}.")
        texts = {}
        if "score" in fields:
            texts["score"] = str(marks.amount(fields["score"], self._tasks[task]) or "")
        if "comment" in fields:
            texts["comment"] = fields["comment"].strip()
            if len(texts["comment"]) > LONGEST_COMMENT:
                raise CourseError(f"A comment has at most {LONGEST_COMMENT:,} characters.")
        rows = [row for row in self.now.rows if (row.student, row.task.name) == (student, task)]
        for field, text in texts.items():
            over = rows[0].fields[field] if rows else ""
            change = Change(student, task, field, text, over, shown or marks.NO_ANSWER)
            journal.append(self.path / journal.NAME, change)

    def current(self, student: str, task: str) -> dict[str, str]:
        """The score and the comment as they stand."""
        for mark in self.now.marks:
            if (mark.student, mark.task.name) == (student, task):
                return mark.fields
        return {"score": "", "comment": ""}

    def publish(self) -> tuple[Standing, Published]:
        """Write the results again with the marks as they stand. No student's code is run."""
        folder = MarksFolder(self.path, self.shelf)
        given = TeachersFiles.read(self.path, self.shelf.sheets, folder.record)
        now = standing(folder.record, self.shelf.sheets, given, folder.record.digests())
        return now, folder.write(now)

    def _stamp(self, *names: str) -> object:
        paths = [self.path / name for name in names]
        return [(p.name, p.stat().st_mtime_ns, p.stat().st_size) for p in paths if p.exists()]
