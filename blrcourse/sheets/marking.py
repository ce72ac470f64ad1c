"""Marking one notebook: which sheet it is, and the verdict on each of its answers."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from nbformat import NotebookNode

from blrcourse.checking.attempt import Attempt
from blrcourse.checking.judge import judge
from blrcourse.checking.key import Key
from blrcourse.checking.verdict import Status, Verdict
from blrcourse.errors import CourseError
from blrcourse.running import supervisor
from blrcourse.running.script import steps
from blrcourse.sheets.catalogue import Sheet

_MENTIONS = re.compile(
    r"""^def +(\w+)|^(\w+) *=|\bcheck\(\s*["'](\w+)|Answer to `(\w+)`""", re.MULTILINE
)


def recognise(nb: NotebookNode, sheets: Iterable[Sheet]) -> Sheet:
    """The sheet with the most tasks that the notebook defines or checks, whatever it is called."""
    text = "\n".join(cell.source for cell in nb.cells)
    names = {"".join(found) for found in _MENTIONS.findall(text)}
    by_name = {sheet.name: sheet for sheet in sheets}
    counts = Counter({name: len(names & sheet.tasks.keys()) for name, sheet in by_name.items()})
    (best, most), (second, next_most) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    if not most:
        raise CourseError(
            "It holds no answer to any known sheet. A private sheet needs its .practice.json "
            "beside it or, for grading, its solutions/tasks in the working folder."
        )
    if most == next_most:
        raise CourseError(f"It could be sheet {best} or sheet {second}.")
    return by_name[best]


def mark(
    nb: NotebookNode,
    keys: Sequence[Key],
    folder: Path,
    limits: supervisor.Limits,
    start: supervisor.Start = supervisor.spawn,
) -> list[Verdict]:
    """Run the notebook in another process, and judge its answers in this one."""
    questions = [key.question for key in keys]
    script = steps(nb, {question["name"] for question in questions})
    attempts = supervisor.run(script, questions, folder, limits, start)
    return [_judge(key, attempts[key.question["name"]]) for key in keys]


def _judge(key: Key, attempt: Attempt) -> Verdict:
    try:
        verdict = judge(key, attempt)
        verdict.html()
    except Exception:  # The report came from the learner's process, so it may be anything.
        return Verdict(
            key.question["name"], Status.FAILED, ["Its result could not be read."], mishap=True
        )
    return verdict
