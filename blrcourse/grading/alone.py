"""One student's work that is graded by itself: whose it is, and what it borrows from their last."""

from pathlib import Path

from blrcourse.grading import intake
from blrcourse.grading.carrying import known_as
from blrcourse.grading.folder import MarksFolder
from blrcourse.grading.platforms import MOODLE
from blrcourse.grading.record import Record
from blrcourse.grading.students import Student, composed, students
from blrcourse.grading.work import HandIn


def is_one_students_file(source: Path, record: Record) -> bool:
    """Whether `source` is a single notebook, or a zip that is named for one of the class."""
    if not intake.is_zip(source):
        return source.is_file()
    if len(record.students) <= 1:  # The one may be this very zip, found in a folder by mistake.
        return False
    named = _known_in(source, record, whole=True)
    # A class's zip may be named for the assignment, and so may a student whose file kept that name.
    return bool(named) and _known_in(source, record, whole=False) <= named


def _known_in(source: Path, record: Record, *, whole: bool) -> set[str]:
    """The students of the class for whom a zip is named, if `whole`, or else the files in it."""
    sheets = {sheet for hand_in in record.students.values() for sheet in hand_in.works}
    with intake.entries(source, skip=[], whole=whole) as entries:
        work = [entry for entry in entries if not entry.is_litter]
        found = students(work, sheets, zipped=True, layout=None, known=record.ids())
    return {earlier.student for student in found if (earlier := _earlier(student, record))}


def is_in_own_folder(source: Path, record: Record) -> bool:
    """Whether `source` is one file, and no zip, in a folder that is its student's."""
    is_one_file = source.is_file() and source.suffix.lower() != ".zip"
    return is_one_file and bool(own_folder(source, record))


def own_folder(source: Path, record: Record) -> str:
    """When one student's folder, or a file in it, is graded alone: that folder, as a prefix."""
    folder = source.resolve() if source.is_dir() else source.resolve().parent
    is_theirs = composed(folder.name) in record.students or MOODLE.match(folder.name)
    return f"{folder.name}/" if is_theirs else ""


def lend_side_files(found: list[Student], folder: MarksFolder) -> None:
    """A notebook that is sent by itself still needs the modules and data of its student's last."""
    is_alone = len(found) == 1 < len(folder.record.students)
    for student in found:
        earlier = _earlier(student, folder.record)
        if earlier and (is_alone or _is_loose(student)):
            for sheet, work in earlier.works.items():
                student.side_files[sheet] = folder.side_files(work)


def _is_loose(student: Student) -> bool:
    """Whether their files came through no platform, and in no folder or zip."""
    paths = [entry.path.lower() for entry, _ in student.files]
    return not student.id and not any("/" in path or path.endswith(".zip") for path in paths)


def _earlier(student: Student, record: Record) -> HandIn | None:
    found = record.students.get(known_as(HandIn(student.name, student.id), record.students))
    return found if found and student.id in ("", found.id) else None
