"""The folder of marks: what it remembers, and the files that a run writes into it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from blrcourse import files
from blrcourse.errors import CourseError
from blrcourse.grading import endings, format_1, manual, pages, record, returning, tables
from blrcourse.grading.counting import handed_in
from blrcourse.grading.gradebook import Upload
from blrcourse.grading.standing import Standing
from blrcourse.grading.work import Remark, Work
from blrcourse.sheets.issued import Shelf

LIST_NAME = "made.json"  # Not hidden, so that it goes along when the folder is copied or sent.


@dataclass(frozen=True)
class Published:
    """What needs a look, and the gradebook if there is one."""

    remarks: list[Remark]
    upload: Upload | None


class MarksFolder:
    def __init__(self, path: Path, shelf: Shelf) -> None:
        if path.exists() and not path.is_dir():
            raise CourseError(f"{path} is a file; give --out a folder.")
        self.path = path
        self._shelf = shelf
        self._fresh: dict[str, bytes] = {}
        self._outputs = files.MadeFiles(path, "grade", LIST_NAME)
        self._format = record.stored_format(path)
        if self._format == 1:
            self.record = format_1.read(path, shelf.sheets)
        else:
            self.record = record.read(path) if self._format else record.Record()
        if unknown := sorted(handed_in(self.record).keys() - shelf.sheets.keys()):
            raise CourseError(
                f"{path} has marks for {unknown[0]}, whose tasks are not here. Run this from the "
                "folder that holds its solutions/."
            )

    def require_free(self, upload: str | None) -> None:
        """Raise, before any grading, if one of the results is not ours to replace."""
        if self._format == 1:
            return
        try:
            self._outputs.require_free("grades.csv", "files.csv", "report.html")
        except CourseError as error:
            raise CourseError(f"{error} Marks that should last belong in {manual.NAME}.") from None
        if upload:
            self._outputs.require_free(upload)
        self._outputs.require_free(*filter(returning.is_returned, self._outputs.names))

    def notebook(self, work: Work) -> NotebookNode | None:
        """The student's notebook as it was graded, if its copy is here."""
        try:
            data = self._fresh.get(work.notebook) or self._outputs.path(work.notebook).read_bytes()
            return json.loads(data, object_hook=NotebookNode)
        except OSError, ValueError:
            return None

    def side_files(self, work: Work) -> dict[str, bytes]:
        """The student's own files that lay beside it, as far as their copies are here."""
        paths = {place: self._outputs.path(name) for place, name in work.side_files.items()}
        return {place: path.read_bytes() for place, path in paths.items() if path.is_file()}

    def keep(self, copies: Mapping[str, bytes]) -> None:
        """Have the next `write` store these copies, as far as the record refers to them."""
        self._fresh |= copies

    def write(self, standing: Standing) -> Published:
        """Write everything, and take away what is out of date."""
        hand_ins = self.record.students.values()
        names = pages.safe_names(self.record.students)
        links = {student: f"feedback/{name}.html" for student, name in names.items()}
        works = [work for hand_in in hand_ins for work in hand_in.works.values()]
        copies = {name for work in works for name in (work.notebook, *work.side_files.values())}
        upload = standing.book.fill(self.record, standing.totals) if standing.book else None
        returned = returning.returned(standing.totals, names, self.notebook, self._shelf)
        remarks = [*self._on_format(standing), *standing.remarks, *returned.remarks]
        if upload:
            remarks += upload.remarks
        remarks.sort(key=lambda remark: remark[0].casefold())

        contents: dict[str, str | bytes] = {
            "grades.csv": tables.grades(standing.totals),
            "files.csv": tables.files(hand_ins, self.record.no_ones),
            "report.html": pages.report(
                standing.totals,
                pages=links,
                problems=remarks,
                files=len(self.record.no_ones) + sum(len(one.fates) for one in hand_ins),
                seed=self.record.seed,
                choices=self.record.policy.described(),
                gradebook=upload.summary if upload else "",
                absent=upload.absent if upload else [],
            ),
        }
        if upload:
            contents[upload.name] = upload.contents
        for total in standing.totals:
            if not total.hand_in.page_only:
                contents[links[total.student]] = pages.feedback(total)
        if self._outputs.can_write(manual.NAME):  # Once the teacher has typed in it, it is theirs.
            contents[manual.NAME] = manual.blank(hand_ins, self._shelf.sheets)
        contents |= {name: data for name, data in self._fresh.items() if name in copies}
        contents |= returned.contents | self.record.contents()

        with endings.uninterrupted():  # The results must all be from one run.
            if self._format == 1:
                format_1.take_over(self._outputs)
            self._outputs.write(contents)
            current = {*contents, *links.values(), *copies, manual.NAME}
            self._outputs.remove(*set(self._outputs.names) - current)
        return Published(remarks, upload)

    def _on_format(self, standing: Standing) -> list[Remark]:
        if self._format != 1:
            return []
        text = f"This folder is from an earlier version. Its files are kept in {format_1.COPIES}/."
        if standing.marks:
            text += (
                " That version did not record which answer each of your marks was for, so they were"
                " applied to the answers as they are now. Look again at any resubmission."
            )
        return [("", text)]
