"""Judging one notebook: which definition of each answer counts, and the verdict on it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from blrcourse.checking.judge import judge
from blrcourse.checking.key import Key
from blrcourse.checking.verdict import Status, Verdict
from blrcourse.running import supervisor
from blrcourse.running.limits import MOST_STOPS, Limits
from blrcourse.running.messages import Step, Trial
from blrcourse.running.script import steps
from blrcourse.running.spawning import Start, spawn
from blrcourse.running.supervisor import Run

MOST_TRIALS = 30  # Of one answer, counting from the last. A loop may check it without end.
_SAVED_VERDICT = re.compile(r"^([✓✗○]) (\w+): ", re.M)


@dataclass
class Judged:
    """The verdicts on a notebook. `notes` concern no single answer."""

    verdicts: list[Verdict]
    notes: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # Packages that it could not import.


@dataclass(frozen=True)
class _Definition:
    cell: int
    checked: bool
    in_passing: bool
    verdict: Verdict


def judge_notebook(
    nb: NotebookNode,
    keys: Sequence[Key],
    folder: Path,
    limits: Limits,
    start: Start = spawn,
    files: Mapping[str, bytes] | None = None,
) -> Judged:
    """Run the notebook in another process, beside `files`, and judge its answers in this one."""
    questions = [key.question for key in keys]
    script = steps(nb, {question["name"] for question in questions})
    run = supervisor.run(script, questions, folder, limits, start, files=files)
    verdicts = [_verdict(key, run) for key in keys]
    if run.remarks["chance"]:
        other = supervisor.run(script, questions, folder, limits, start, files=files, seed=1)
        for verdict in verdicts:
            if _attempts(run, verdict.task) != _attempts(other, verdict.task):
                verdict.notes.append(
                    "It depends on random numbers that have no seed, so it differs from run to "
                    "run. It was marked on one fixed run."
                )
    saved = _saved_verdicts(nb)
    for verdict in verdicts:
        if verdict.status is Status.BLANK:
            verdict.notes += _outside_code(nb, verdict.task)
        if saved.get(verdict.task) == "✓" and not verdict.passed and not verdict.notes:
            verdict.notes.append(
                "The saved notebook shows it as correct. It is not, when the notebook is run from "
                "the top and the answer is tried on fresh inputs."
            )
    return Judged(verdicts, list(_stoppages(run, script)), run.remarks["missing"])


def _verdict(key: Key, run: Run) -> Verdict:
    task = key.question["name"]
    try:
        definitions = _definitions(key, [trial for trial in run.trials if trial["task"] == task])
    except Exception:  # The reports came from the learner's process, so they may be anything.
        return Verdict(task, Status.FAILED, ["Its result could not be read."], mishap=True)
    meant = [definition for definition in definitions if not definition.in_passing]
    if not definitions and run.unfinished:
        return Verdict(task, Status.FAILED, [run.unfinished], mishap=True)
    if not definitions:
        return Verdict(task, Status.BLANK)
    *earlier, last = meant or definitions[-1:]
    last.verdict.notes += _which_counts(earlier, last)
    right = [other.cell for other in definitions if other.in_passing and other.verdict.passed]
    if right and not last.verdict.passed:
        last.verdict.notes.append(
            f"The name also holds a right answer in cell {right[-1]}, but only in passing. "
            f"The definition in cell {last.cell} is the one that was marked."
        )
    return last.verdict


def _definitions(key: Key, trials: list[Trial]) -> list[_Definition]:
    """Each definition that is not a blank, in order.

    A function is right if it is right with the helpers of any place where it was tried. A number or
    a choice has no helpers, and only its last trial counts, so offering several gains nothing.
    """
    groups: dict[int, list[Trial]] = defaultdict(list)
    for trial in trials[-MOST_TRIALS:]:
        groups[trial["definition"]].append(trial)
    found = []
    for group in groups.values():
        counted = group if key.question["kind"] == "function" else group[-1:]
        verdicts = [judge(key, trial["attempt"]) for trial in reversed(counted)]
        verdicts = [verdict for verdict in verdicts if verdict.status is not Status.BLANK]
        if verdicts:
            best = max(verdicts, key=lambda verdict: (verdict.passed, not verdict.mishap))
            best.html()  # Anything that cannot be shown raises here, and not later.
            checked = any(trial["checked"] for trial in group)
            first = group[0]
            found.append(_Definition(int(first["cell"]), checked, first["passing"], best))
    return found


def _which_counts(earlier: list[_Definition], last: _Definition) -> Iterator[str]:
    """Say which definition was marked, where another would have got a different verdict."""
    others = [other for other in earlier if other.verdict.message != last.verdict.message]
    if not others:
        return
    checked = [other for other in earlier if other.checked]
    if checked and not last.checked and checked[-1] in others:
        what = f"It was checked as in cell {checked[-1].cell}, and then defined again"
    else:
        what = "It is defined more than once"
    note = f"{what}. The last definition, in cell {last.cell}, is the one that was marked."
    right = [other.cell for other in others if other.verdict.passed]
    yield f"{note} An earlier one, in cell {right[-1]}, is right." if right else note


def _attempts(run: Run, task: str) -> list[object]:
    return [trial.get("attempt") for trial in run.trials if trial.get("task") == task]


def _outside_code(nb: NotebookNode, task: str) -> Iterator[str]:
    answer = re.compile(rf"^[\s`]*(def +{task}\b|{task}`? *= *[^\s.])", re.M)
    for number, cell in enumerate(nb.cells, start=1):
        if cell.cell_type != "code" and answer.search(cell.source):
            kind = "a Markdown" if cell.cell_type == "markdown" else "a raw"
            yield f"It seems to be answered in cell {number}, which is {kind} cell and is not run."


def _saved_verdicts(nb: NotebookNode) -> dict[str, str]:
    """The sign of the last verdict that the notebook's stored outputs show for each task."""
    outputs = [output for cell in nb.cells for output in cell.get("outputs", ())]
    texts = [
        output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs
    ]
    return {task: sign for text in texts for sign, task in _SAVED_VERDICT.findall(str(text))}


def _stoppages(run: Run, script: list[Step]) -> Iterator[str]:
    cells = {str(number): step["cell"] for number, step in enumerate(script)}
    stopped = {cells[place]: why for place, why in run.stopped.items() if place in cells}
    for cell, why in list(stopped.items())[:MOST_STOPS]:
        yield f"A statement in cell {cell} was left out. {why}"
    if run.unfinished:
        yield f"It was not run to its end. {run.unfinished}"
