"""grades.csv and files.csv."""

from blrcourse.grading import spreadsheet
from blrcourse.grading.results import Fate, Result


def grades(results: list[Result]) -> bytes:
    """A row for each student and sheet, and a column for each task."""
    sheets = {result.sheet.name: result.sheet for result in results}
    tasks = [task for _, sheet in sorted(sheets.items()) for task in sheet.tasks]
    header = ["student", "sheet", "score", "max_score", "unmarked", *tasks, "id", "file", "notes"]
    rows = [
        [
            *(r.student, r.sheet.name, r.score, r.max_score, len(r.unmarked)),
            *map(r.points, tasks),
            *(r.id, r.file, " ".join(r.notes)),
        ]
        for r in results
    ]
    return spreadsheet.write([header, *rows])


def files(fates: list[Fate]) -> bytes:
    """A row for every file that was handed in."""
    rows = sorted([fate.file, fate.student, fate.outcome] for fate in fates)
    return spreadsheet.write([["file", "student", "outcome"], *rows])
