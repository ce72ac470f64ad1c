"""Marking all that one student handed in."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from nbformat import NotebookNode

from blrcourse.checking.verdict import Status, Verdict
from blrcourse.errors import CourseError
from blrcourse.grading import intake
from blrcourse.grading.intake import Entry
from blrcourse.grading.platforms import Student, is_receipt
from blrcourse.notebooks import pair
from blrcourse.sheets.catalogue import PRACTICE, Sheet
from blrcourse.sheets.exercise import PLACEHOLDER, WRITTEN_LEAD, WRITTEN_TAG, continues
from blrcourse.sheets.marking import recognise

MOST_CODE, LONGEST_ANSWER = 2**20, 20_000  # characters


@dataclass(frozen=True)
class Fate:
    """What became of one file. `worrying` asks the teacher to look."""

    file: str
    student: str
    outcome: str
    worrying: bool = False


@dataclass
class Result:
    """One student's work on one sheet. `manual` holds the teacher's (score, comment) by task."""

    student: str
    id: str
    sheet: Sheet
    file: str = ""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    manual: dict[str, tuple[float | None, str]] = field(default_factory=dict)
    counted: set[str] = field(default_factory=set)  # The written tasks that are being marked.

    def points(self, task: str) -> float | None:
        """None for a written answer that has no mark."""
        if (score := self.manual.get(task, (None,))[0]) is not None:
            return score
        if task in self.verdicts:
            return self.sheet.tasks[task].worth * self.verdicts[task].passed
        return None

    @property
    def score(self) -> float:
        return sum(self.points(task) or 0 for task in self.sheet.tasks)

    @property
    def max_score(self) -> float:
        written = [task for task in self.sheet.written if task.name in self.counted]
        return sum(task.worth for task in [*self.sheet.checked, *written])

    @property
    def unmarked(self) -> list[str]:
        return [task for task, text in self.written.items() if text and self.points(task) is None]


Marker = Callable[[NotebookNode, Sheet], list[Verdict]]


def mark_student(
    student: Student, sheets: Mapping[str, Sheet], mark: Marker
) -> tuple[list[Result], list[Fate]]:
    """A result for each sheet that the student handed in, and the fate of each of their files."""
    fates: list[Fate] = []

    def note(entry: Entry, outcome: str, worrying: bool = False) -> None:
        fates.append(Fate(entry.path, student.name, outcome, worrying))

    results: dict[str, Result] = {}
    fingerprints: dict[str, str] = {}
    for entry in _latest_first(student, note):
        try:
            nb = pair.parse(entry.name, entry.read())
            sheet = recognise(nb, sheets.values())
            if sum(len(c.source) for c in nb.cells if c.cell_type == "code") > MOST_CODE:
                raise CourseError(f"It has more than {MOST_CODE:,} characters of code.")
            cells = pair.fingerprint(nb)
        except CourseError as error:
            note(entry, f"not marked. {error}", True)
            continue
        if sheet.name in results:
            same = cells == fingerprints[sheet.name]
            later = results[sheet.name].file
            note(
                entry, f"the same as {later}" if same else f"an earlier attempt; {later} was marked"
            )
            if not same:
                results[sheet.name].notes.append(
                    f"The latest attempt was marked, not {entry.path}."
                )
            continue
        verdicts = {verdict.task: verdict for verdict in mark(nb, sheet)}
        result = Result(student.name, student.id, sheet, entry.path, verdicts, _written(nb, sheet))
        if any(entry.path.startswith(late) for late in student.late):
            result.notes.append("Handed in late.")
        result.notes += sorted(_oddities(nb, result))
        results[sheet.name], fingerprints[sheet.name] = result, cells
        note(entry, f"marked as {sheet.name}")
    return list(results.values()), fates


def _latest_first(student: Student, note: Callable[..., None]) -> list[Entry]:
    """The student's notebooks, those inside zips too. Other files are noted and left out."""
    notebooks, waiting = [], [(entry, (order, entry.time), False) for entry, order in student.files]
    for entry, when, inside in waiting:
        suffix = entry.name.lower().rpartition(".")[2]
        if entry.is_litter or is_receipt(entry):
            note(entry, "ignored: not a student's work")
        elif re.search(r"./(lectures|solutions)/[^/]+$", entry.path):
            note(entry, "ignored: it is in a copy of the course's lectures or solutions")
        elif suffix in ("ipynb", "py"):
            # Between files of the same time, "sheet (2)" and "sheet-2" follow "sheet".
            stem = entry.name.rpartition(".")[0]
            numbers = [int(number) for number in re.findall(r"\d{1,18}", stem)]
            notebooks.append(((when, entry.time, numbers, suffix == "ipynb", entry.path), entry))
        elif suffix == "zip" and not inside:
            try:
                waiting += [(inner, when, True) for inner in intake.unpacked(entry)]
                note(entry, "opened")
            except CourseError as error:
                note(entry, f"not marked. {error}", True)
        elif entry.name.endswith(PRACTICE):
            note(entry, "ignored: part of the hand-out")
        else:
            note(entry, "not marked. It is neither .ipynb nor .py.", True)
    ordered = [entry for _, entry in sorted(notebooks, key=lambda item: item[0], reverse=True)]
    return _edited_half_first(ordered)


def _edited_half_first(ordered: list[Entry]) -> list[Entry]:
    """Of NAME.py and NAME.ipynb, one that is as it was handed out goes last, whatever its time."""
    by_path = {entry.path: entry for entry in ordered}
    untouched = set()
    for entry in ordered:
        if script := by_path.get(entry.path.removesuffix(".ipynb") + ".py"):
            try:
                halves = {e.path: pair.parse(e.name, e.read()) for e in (entry, script)}
            except CourseError:
                continue  # It is reported when its turn comes.
            built = pair.recorded(halves[entry.path])
            untouched |= {path for path, nb in halves.items() if pair.fingerprint(nb) == built}
    return sorted(ordered, key=lambda entry: entry.path in untouched)


def _oddities(nb: NotebookNode, result: Result) -> Iterator[str]:
    """What the teacher should know of a notebook, beyond its marks."""
    if any("solution" in str(cell.metadata.get("tags")) for cell in nb.cells):
        yield "It holds cells from the solutions."
    text = "\n".join(cell.source for cell in nb.cells)
    for task, given in re.findall(r"""check\(\s*["'](\w+)["'],\s*([^\s)]+)""", text):
        if (
            given != task
            and task in result.verdicts
            and result.verdicts[task].status is Status.BLANK
        ):
            yield f"{task} is answered only inside its check, which is not marked."
    headed = {_written_task(cell)[0] for cell in nb.cells}
    for task in result.written.keys() - headed:
        yield f"The cell for {task} is gone; look in the file for a written answer."


def _written_task(cell: NotebookNode) -> tuple[str | None, str]:
    """The written task that a cell begins to answer, if any, and the cell's text after that."""
    if lead := WRITTEN_LEAD.search(cell.source):
        text = cell.source[lead.end() :]
        if cell.cell_type == "code":  # In an exported script, Markdown has become comments.
            text = re.sub(r"(?m)^# ?", "", re.split(r"\n(?!#)", text)[0])
        return lead[1], text
    tagged = re.search(rf"'{WRITTEN_TAG}(\w+)'", str(cell.metadata.get("tags")))
    return tagged[1] if tagged else None, cell.source


def _written(nb: NotebookNode, sheet: Sheet) -> dict[str, str]:
    """Each written answer: the rest of its cell, and any Markdown that follows up to a heading."""
    answers, current = {task.name: "" for task in sheet.written}, None
    for cell in nb.cells:
        task, text = _written_task(cell)
        if task or not continues(cell):
            current = task
        if current in answers:
            text = f"{answers[current]}\n\n{text.replace(PLACEHOLDER, '').strip()}".strip()
            answers[current] = text[:LONGEST_ANSWER] + " [cut short]" * (len(text) > LONGEST_ANSWER)
    return answers
