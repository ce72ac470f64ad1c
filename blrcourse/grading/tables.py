"""grades.csv and files.csv."""

from collections.abc import Collection

from blrcourse.grading import spreadsheet
from blrcourse.grading.attention import on_result
from blrcourse.grading.totals import Total
from blrcourse.grading.work import Fate, HandIn


def grades(totals: list[Total]) -> bytes:
    """A row for each student and sheet, and a column for each task.

    An adjustment is in the score of the student's first sheet that counts, so the scores add up.
    """
    sheets = {result.sheet.name: result.sheet for total in totals for result in total.results}
    tasks = [task for _, sheet in sorted(sheets.items()) for task in sheet.tasks]
    header = ["student", "sheet", "score", "max_score", "unmarked", *tasks]
    rows: list[list[object]] = [[*header, "id", "file", "notes", "adjustment", "late"]]
    for total in totals:
        for result in total.results:
            adjustment = total.adjustment if result is total.counting[0] else 0
            score = round(result.score + adjustment, 6)
            row: list[object] = [total.student, result.sheet.name, score, result.max_score]
            row += [len(result.unmarked), *map(result.points, tasks)]
            row += [total.hand_in.id, result.work.file, " ".join(on_result(result))]
            rows.append([*row, adjustment or None, total.late])
    return spreadsheet.write(rows)


def files(hand_ins: Collection[HandIn], no_ones: list[Fate]) -> bytes:
    """A row for every file that was handed in."""
    rows = [
        [fate.file, one.student, fate.for_the_teacher] for one in hand_ins for fate in one.fates
    ]
    rows += [[fate.file, "", fate.outcome] for fate in no_ones]
    return spreadsheet.write([["file", "student", "outcome"], *sorted(rows)])
