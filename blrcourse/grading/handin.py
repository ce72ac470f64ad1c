"""Grading all that one student handed in."""

import json
from collections.abc import Iterator, Mapping, Sequence

from nbformat import NotebookNode

from blrcourse import files
from blrcourse.checking.verdict import Status
from blrcourse.grading import papers
from blrcourse.grading.companions import companions
from blrcourse.grading.intake import Entry, is_called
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
from blrcourse.sheets.private import origin
from blrcourse.sheets.recognition import mentions

LONGEST_QUOTE = 120  # characters
COPIES = "handed-in"


def grade_hand_in(
    student: Student, shelf: Shelf, run: RunNotebook, attempt: str = "last"
) -> tuple[HandIn, dict[str, bytes]]:
    """A `Work` for each of their sheets and the fate of each file, with the copies to keep."""
    sheets = shelf.sheets
    selection = papers.choose(student, sheets, attempt)
    hand_in = HandIn(student.name, student.id, notes=list(student.notes), timing=student.timing)
    shown: set[str] = set()
    copies = {}
    for paper in selection.papers:
        sheet = paper.sheet
        issued = shelf[sheet.name]
        own = companions(paper, selection)
        beside = student.side_files.get(sheet.name, {}) | own
        judged = run(paper.nb, sheet, {**issued.files, **beside})
        copy = json.dumps(paper.nb).encode()
        path = paper.entry.path
        work = Work(
            sheet.name,
            path,
            chosen=any(is_called(path, name) for name in student.just_chosen),
            rule=selection.rules.get(sheet.name, ""),
            order=[] if paper.was_added_by_hand else list(paper.order.handed_in.attempt),
            by_hand=paper.was_added_by_hand or not student.id,
            fingerprint=fingerprint(paper.nb),
            passed_over=[fingerprint(other.nb) for other in selection.passed_over],
            delivery=selection.deliveries[sheet.name],
            notebook=f"{COPIES}/{files.digest(copy)}.ipynb",
            side_files={place: f"{COPIES}/{files.digest(data)}" for place, data in beside.items()},
            origin=origin(sheet, sheets),
            tasks=sheet.digest,
            verdicts={verdict.task: verdict for verdict in judged.verdicts},
            remarks=judged.notes,
            missing=judged.missing,
        )
        copies[work.notebook] = copy
        copies |= {name: beside[place] for place, name in work.side_files.items()}
        lent = [place for place in beside if place not in own]
        work.notes += [f"Their earlier {place} was put beside {path}." for place in lent]
        work.notes += _on_replaced_files(issued.files, beside)
        work.notes += _oddities(paper, sheets, selection.papers)
        shown |= _gather_written(work, paper, issued.blank, selection.pictures)
        _add_digests(work, paper, beside)
        hand_in.works[sheet.name] = work

    hand_in.fates = selection.fates
    for entry in selection.pictures:
        if entry.path in shown:
            hand_in.fates.append(Fate(entry.path, "shown in a written answer"))
        else:
            outcome = "not marked. It is a picture that no answer links to; open it yourself."
            hand_in.fates.append(Fate(entry.path, outcome, worrying=True))
    return hand_in, copies


def _gather_written(
    work: Work, paper: Paper, blank: NotebookNode | None, pictures: Sequence[Entry]
) -> set[str]:
    """Put in `work` what they added to the blank sheet. The paths of the pictures that it shows."""
    added = additions(paper.nb, blank or NotebookNode(cells=[]), paper.sheet)
    gatherer = Gatherer(added, pictures)
    for task in paper.sheet.written:
        work.written[task.name] = gatherer.answer(task.name)
    gatherer.add_loose_pictures(work.written)
    work.notes += gatherer.notes
    if blank:
        _note_unfound_answers(work, added)
    work.cells = _last_cells(paper, added)
    return gatherer.used


def _add_digests(work: Work, paper: Paper, beside: Mapping[str, bytes]) -> None:
    """One of each answer, and one of the notebook with its side files."""
    work.digests = {task: _digest(task, work, paper) for task in paper.sheet.tasks}
    parts = [work.fingerprint, *map(files.digest, beside.values())]
    parts += [work.digests[task.name] for task in paper.sheet.written]  # These cover its pictures.
    work.contents = files.digest(" ".join(parts))


def _on_replaced_files(issued: Mapping[str, bytes], own: Mapping[str, bytes]) -> Iterator[str]:
    for name, data in issued.items():
        if name in own and own[name].splitlines() != data.splitlines():
            yield f"Their own {name} differs from yours, and was used in its place."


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
        own = " ".join(one.text for one in added if one.task == task)
        text = " ".join(own.split())
        if text and verdict.status is Status.BLANK and not verdict.notes:
            quote = text[:LONGEST_QUOTE].replace("`", "")
            if len(text) > LONGEST_QUOTE:
                quote += "…"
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
        answer = work.written[task]
        return files.digest(json.dumps([answer.text.split(), answer.pictures]))
    code = [step["source"] for step in paper.script if task in step["assigns"]]
    return files.digest(json.dumps([code, work.verdicts[task].passed]))
