"""Marking all that one student handed in."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from nbformat import NotebookNode

from blrcourse import files
from blrcourse.checking.verdict import Status
from blrcourse.grading import papers
from blrcourse.grading.papers import Paper
from blrcourse.grading.runner import RunNotebook
from blrcourse.grading.students import Student
from blrcourse.grading.work import Fate, HandIn, Work
from blrcourse.grading.written import Gatherer
from blrcourse.notebooks.pair import fingerprint
from blrcourse.sheets.additions import Addition, additions
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.issued import Shelf
from blrcourse.sheets.places import answered_in
from blrcourse.sheets.recognition import mentions

LONGEST_QUOTE = 120  # characters
COPIES = "handed-in"


def grade_hand_in(
    student: Student, shelf: Shelf, run: RunNotebook, attempt: str = "last"
) -> tuple[HandIn, dict[str, bytes]]:
    """A `Work` for each of their sheets and the fate of each file, with the notebooks to keep."""
    sheets = shelf.sheets
    choice = papers.choose(student, sheets, attempt)
    hand_in = HandIn(student.name, student.id, notes=list(student.notes))
    shown: set[str] = set()
    notebooks = {}
    for paper in choice.papers:
        sheet = paper.sheet
        beside = papers.companions(paper, choice)
        issued = shelf[sheet.name]
        judged = run(paper.nb, sheet, {**issued.files, **beside})
        work = Work(sheet.name, paper.entry.path, tasks=sheet.digest)
        work.verdicts = {verdict.task: verdict for verdict in judged.verdicts}
        work.remarks = judged.notes
        work.missing = judged.missing
        work.delivery = student.delivery(work.file)
        work.chosen = any(papers.is_called(work.file, name) for name in student.chosen)
        work.origin = sheet.lecture * (sheet.lecture != sheet.name)
        copy = json.dumps(paper.nb).encode()
        work.notebook = f"{COPIES}/{files.digest(copy)}.ipynb"
        notebooks[work.notebook] = copy
        work.notes += [
            f"Their own {name} differs from yours, and was used in its place."
            for name, data in issued.files.items()
            if beside.get(name, data).splitlines() != data.splitlines()
        ]
        work.notes += _oddities(paper, sheets, choice.papers)

        blank = issued.blank
        added = additions(paper.nb, blank or NotebookNode(cells=[]), sheet)
        gatherer = Gatherer(added, choice.pictures)
        for task in sheet.written:
            work.written[task.name] = gatherer.answer(task.name)
        gatherer.add_loose_pictures(work.written)
        work.notes += gatherer.notes
        shown |= gatherer.used
        if blank:
            _note_unfound_answers(work, added)
        work.cells = _last_cells(paper, added)
        work.digests = {task: _digest(task, work, paper) for task in sheet.tasks}
        parts = [fingerprint(paper.nb), *map(files.digest, beside.values())]
        parts += [work.digests[task.name] for task in sheet.written]  # These cover its pictures.
        work.contents = files.digest(" ".join(parts))
        hand_in.works[sheet.name] = work

    hand_in.fates = choice.fates
    for entry in choice.pictures:
        if entry.path in shown:
            hand_in.fates.append(Fate(entry.path, "shown in a written answer"))
        else:
            outcome = "not marked. It is a picture that no answer links to; open it yourself."
            hand_in.fates.append(Fate(entry.path, outcome, worrying=True))
    return hand_in, notebooks


def _oddities(paper: Paper, sheets: Mapping[str, Sheet], chosen: Sequence[Paper]) -> Iterator[str]:
    if papers.has_solution_cells(paper.nb):
        yield "It holds cells from the solutions."
    own = {other.sheet.name for other in chosen}
    for name, count in mentions(paper.nb, sheets.values()).items():
        if name not in own and 2 * count > len(sheets[name].tasks):
            yield f"It also holds answers to {name}, which need a file of their own to be marked."


def _note_unfound_answers(work: Work, added: Sequence[Addition]) -> None:
    """A task that seems not to be attempted may have its answer in a comment, or misnamed."""
    for task, verdict in work.verdicts.items():
        text = " ".join(word for one in added if one.task == task for word in one.text.split())
        if text and verdict.status is Status.BLANK and not verdict.notes:
            quote = text[:LONGEST_QUOTE].replace("`", "") + "…" * (len(text) > LONGEST_QUOTE)
            verdict.notes.append(f"No answer has this name, but there is work here: `{quote}`")


def _last_cells(paper: Paper, added: Sequence[Addition]) -> dict[str, int]:
    """Where each answer ends, which is where its mark belongs."""
    written = {task.name for task in paper.sheet.written}
    under = {id(one.cell): one.task for one in added if one.task in written}
    found = {}
    for number, cell in enumerate(paper.nb.cells, start=1):
        for task in {*answered_in(cell), under.get(id(cell), "")} & paper.sheet.tasks.keys():
            found[task] = number
    return found


def _digest(task: str, work: Work, paper: Paper) -> str:
    """It changes when this answer does, and not when the rest of the notebook does."""
    if task in work.written:
        answer = asdict(work.written[task])
        return files.digest(json.dumps([answer["text"].split(), answer["pictures"]]))
    code = [step["source"] for step in paper.script if task in step["assigns"]]
    return files.digest(json.dumps([code, work.verdicts[task].passed]))
