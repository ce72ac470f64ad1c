"""Choosing, among all of a student's files, the notebook to grade for each sheet."""

import re
from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nbformat import NotebookNode

from blrcourse import files
from blrcourse.errors import CourseError
from blrcourse.grading import intake
from blrcourse.grading.annotating import without_feedback
from blrcourse.grading.intake import Entry, is_called
from blrcourse.grading.platforms import MOODLE, is_receipt
from blrcourse.grading.students import BY_HAND, Student
from blrcourse.grading.work import Delivery, Fate
from blrcourse.notebooks import pair
from blrcourse.running.messages import Step
from blrcourse.running.script import steps
from blrcourse.sheets.catalogue import PRACTICE, Sheet
from blrcourse.sheets.exercise import PLACEHOLDER, is_solution
from blrcourse.sheets.recognition import UnknownSheet, mentions, recognise

MOST_CODE = 2**20  # characters
SNIFFED = 1000  # bytes, which tell what kind of file it is.
_ZIP_START = b"PK\3\4"
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")


class When(NamedTuple):
    """When a file, or the zip that holds it, was handed in."""

    attempt: tuple[int, ...]  # The platform's order.
    time: tuple[int, ...]


class Order(NamedTuple):
    """Of two notebooks, the later attempt is the greater. Each field settles ties in the last."""

    handed_in: When
    saved: tuple[int, ...]  # Inside a zip, each file has a time of its own.
    numbers: list[int]  # In its name, so that "sheet (2)" and "sheet-2" follow "sheet".
    is_ipynb: bool
    path: str


@dataclass(frozen=True)
class Paper:
    """A notebook that is one of the sheets.

    `mentioned` counts the sheet's tasks that appear in it, and `answered` those that are not blank.
    `defined` are the tasks that its code answers.
    """

    entry: Entry
    nb: NotebookNode
    sheet: Sheet
    order: Order
    script: list[Step]
    mentioned: int
    answered: int
    defined: set[str]

    @property
    def was_added_by_hand(self) -> bool:
        return self.order.handed_in.attempt == BY_HAND


@dataclass
class Selection:
    """The papers to grade, the pictures handed in beside them, and what became of every file."""

    papers: list[Paper] = field(default_factory=list)
    deliveries: dict[str, Delivery] = field(default_factory=dict)  # By sheet.
    rules: dict[str, str] = field(default_factory=dict)  # Of the sheets where the rule was kept.
    passed_over: list[Paper] = field(default_factory=list)
    readable: dict[Entry, When] = field(default_factory=dict)
    pictures: list[Entry] = field(default_factory=list)
    fates: list[Fate] = field(default_factory=list)


def choose(student: Student, sheets: Mapping[str, Sheet], attempt: str) -> Selection:
    """Files are told apart by their contents. `attempt` is "first" or "last"."""
    selection = Selection()
    by_sheet = defaultdict(list)
    waiting = deque((entry, When(order, entry.time), False) for entry, order in student.files)
    while waiting:
        entry, when, in_zip = waiting.popleft()
        if reason := _reason_to_ignore(entry):
            selection.fates.append(Fate(entry.path, f"ignored: {reason}"))
            continue
        try:
            data = entry.read()
            selection.readable[entry] = when
            if data.startswith(_ZIP_START) and not in_zip and not _is_document(entry):
                waiting += [(inner, when, True) for inner in intake.unpacked(entry)]
                selection.fates.append(Fate(entry.path, "opened"))
            elif data.startswith(_PICTURE_STARTS):
                selection.pictures.append(entry)
            elif _is_course_solution(paper := _paper(entry, data, when, sheets)):
                selection.fates.append(
                    Fate(entry.path, "ignored: a copy of the course's solutions")
                )
            else:
                by_sheet[paper.sheet.name].append(paper)
        except CourseError as error:
            is_unknown = isinstance(error, UnknownSheet)
            outcome = f"not marked. {error}"
            fate = Fate(entry.path, outcome, worrying=True, is_of_unknown_sheet=is_unknown)
            selection.fates.append(fate)

    for papers in by_sheet.values():
        named = []
        for name in student.chosen:
            named += [paper for paper in papers if is_called(paper.entry.path, name)]
        by_rule = _best(papers, attempt)
        best = named[-1] if named else by_rule
        if best is by_rule:
            selection.rules[best.sheet.name] = attempt
        selection.papers.append(best)
        selection.passed_over += [paper for paper in papers if paper is not best]
        selection.deliveries[best.sheet.name] = _delivery(student, best, papers)
        selection.fates += [_fate(paper, best, attempt, chosen=bool(named)) for paper in papers]
    return selection


def _delivery(student: Student, best: Paper, papers: list[Paper]) -> Delivery:
    """A file that was added by hand takes the address of the platform's latest."""
    latest_first = sorted(papers, key=lambda paper: paper.order, reverse=True)
    deliveries = (student.delivery(paper.entry.path) for paper in [best, *latest_first])
    return next((delivery for delivery in deliveries if delivery != Delivery()), Delivery())


def _reason_to_ignore(entry: Entry) -> str:
    if entry.is_litter or is_receipt(entry):
        return "not a student's work"
    if re.search(r"./lectures/[^/]+$", entry.path):
        return "it is in a copy of the course's lectures"
    if entry.name.endswith(PRACTICE):
        return "part of the hand-out"
    return ""


def _is_document(entry: Entry) -> bool:
    """These are zips too, but with no notebook inside."""
    return entry.name.lower().endswith((".docx", ".xlsx", ".pptx", ".odt", ".pages", ".npz"))


def _paper(entry: Entry, data: bytes, when: When, sheets: Mapping[str, Sheet]) -> Paper:
    start = files.text(data[:SNIFFED]).lstrip()
    is_other = start.startswith(("<", "%PDF", "PK", "{\\rtf")) or "\0" in start
    claims_to_be = start.startswith("{") or re.search(r"\.(ipynb|py)\b", entry.name.lower())
    if is_other or not (claims_to_be or pair.is_script(files.text(data))):
        raise CourseError("It is neither a notebook nor a Python script; open it yourself.")
    nb = pair.parse(entry.name, data)
    without_feedback(nb)
    sheet = recognise(nb, sheets.values())
    if sum(len(cell.source) for cell in nb.cells if cell.cell_type == "code") > MOST_CODE:
        raise CourseError(f"It has more than {MOST_CODE:,} characters of code.")

    script = steps(nb, sheet.tasks)
    defined = {name for step in script if step["role"] != "blank" for name in step["assigns"]}
    defined &= sheet.tasks.keys()
    has_prose = bool(sheet.written) and not any(PLACEHOLDER in cell.source for cell in nb.cells)
    mentioned = mentions(nb, [sheet])[sheet.name]
    answered = len(defined)
    if has_prose and mentioned > len(sheet.checked):
        answered += 1
    numbers = [int(number) for number in re.findall(r"\d{1,18}", entry.name)]
    order = Order(when, entry.time, numbers, entry.name.endswith(".ipynb"), entry.path)
    return Paper(entry, nb, sheet, order, script, mentioned, answered, defined)


def _is_course_solution(paper: Paper) -> bool:
    """A student's own file may be in a folder called solutions too."""
    same_name = paper.entry.name.rpartition(".")[0] == paper.sheet.name
    in_folder = re.search(r"./solutions/[^/]+$", paper.entry.path)
    return bool(in_folder) and (same_name or has_solution_cells(paper.nb))


def has_solution_cells(nb: NotebookNode) -> bool:
    return any(map(is_solution, nb.cells))


def _best(papers: list[Paper], attempt: str) -> Paper:
    """The first or last attempt at the whole sheet. A side file or a blank copy is no attempt."""
    fullest = max(papers, key=lambda paper: (paper.answered, paper.mentioned))
    attempts = [
        paper
        for paper in papers
        if paper.mentioned >= fullest.mentioned and 2 * paper.answered >= fullest.answered
    ]
    by_hand = [paper for paper in attempts if paper.was_added_by_hand]
    pick = min if attempt == "first" and not by_hand else max
    return pick(attempts, key=lambda paper: paper.order)


def _fate(paper: Paper, best: Paper, attempt: str, *, chosen: bool) -> Fate:
    path = paper.entry.path
    graded = best.entry.path
    if paper is best:
        return Fate(path, f"marked as {paper.sheet.name}")
    if pair.fingerprint(paper.nb) == pair.fingerprint(best.nb):
        return Fate(path, f"the same as {graded}")
    if not paper.answered:
        return Fate(path, f"it has no answers; {graded} was marked")
    if chosen:
        outcome = f"not marked, as the teacher chose {graded}"
        if paper.was_added_by_hand or paper.order > best.order:  # It may be new since the choice.
            return Fate(path, f"{outcome}.", worrying=True, advice="--attempt chooses another.")
        return Fate(path, outcome)
    if best.was_added_by_hand:
        why = "was sent by hand"
    elif attempt == "first":
        why = "is the first attempt" if best.order < paper.order else "is later, but fuller"
    else:
        why = "is the latest attempt" if best.order > paper.order else "is older, but fuller"
    outcome = f"not marked, with {paper.answered} answers. {graded} {why}, with {best.answered}."
    if only_here := sorted(paper.defined - best.defined):
        outcome += f" Only this one answers {', '.join(only_here)}."
    may_be_anothers = "/" in path and not MOODLE.search(path)
    advice = "If they are different students', add --layout files." if may_be_anothers else ""
    return Fate(path, outcome, worrying=True, advice=advice)
