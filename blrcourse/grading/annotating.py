"""A student's own notebook, with the marks and comments beside their answers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from nbformat import NotebookNode

from blrcourse.checking.verdict import Status, Verdict
from blrcourse.grading.results import Result
from blrcourse.grading.totals import Total
from blrcourse.notebooks import LAST_WITHOUT_IDS
from blrcourse.sheets.places import place

TAG = "blr-feedback"


def annotated(
    nb: NotebookNode, result: Result, total: Total, solutions: NotebookNode | None
) -> NotebookNode:
    """`nb` with our cells added, and none of theirs changed. `solutions` gives model answers."""
    texts = defaultdict(list)
    texts[0].append("\n\n".join(_summary(result, total)))
    for task in result.sheet.tasks:
        paragraphs = list(_on_task(task, result))
        if solutions:
            paragraphs += ["**Model answer.**", place(task, solutions).model_answer()]
        after = result.work.cells.get(task, len(nb.cells))
        texts[after].append("\n\n".join(paragraphs))
    cells = []
    for number, cell in enumerate([None, *nb.cells]):
        if cell:
            cells.append(cell)
        cells += [_cell(text, f"{TAG}-{number}-{n}", nb) for n, text in enumerate(texts[number])]
    return NotebookNode(nb | {"cells": cells})


def without_feedback(nb: NotebookNode) -> None:
    """Take our cells out of a notebook that was returned, and has been handed in again."""
    nb.cells = [cell for cell in nb.cells if not _is_ours(cell)]


def _is_ours(cell: NotebookNode) -> bool:
    """A cell that the student has added to is theirs."""
    return TAG in cell.metadata.get("tags", ()) and cell.source.rstrip().endswith("</div>")


def _summary(result: Result, total: Total) -> Iterator[str]:
    yield f"**Your mark: {total.score:g} of {total.most:g}**"
    if len(total.results) > 1 or total.extras:
        for other in total.results:
            counts = "" if other in total.counting else ", which does not count"
            yield f"{_plain(other.sheet.name)}: {other.score:g} of {other.max_score:g}{counts}"
    for extra in total.extras:
        reason = f": {extra.reason}" if extra.reason else ""
        yield f"{extra.label} {extra.signed}{reason}"
    yield from map(_plain, result.work.remarks)


def _on_task(task: str, result: Result) -> Iterator[str]:
    yield f"**`{task}`: {result.out_of(task)}**"
    mark = result.teachers_mark(task)
    if task in result.work.verdicts:
        yield from _diagnosis(result.work.verdicts[task])
        if mark and mark.score is not None:
            yield "Your teacher set this mark."
    elif task not in result.work.written or not result.work.written[task].text:
        yield "No answer was found."
    if mark and mark.comment:
        yield "**Teacher's comment:**"
        yield mark.comment


def _diagnosis(verdict: Verdict) -> Iterator[str]:
    sign, word, _ = verdict.status.value
    if verdict.status is Status.FAILED:
        word = "not right"  # There is no "yet" any more.
    yield " ".join([sign, f"{word.capitalize()}.", *map(_plain, verdict.findings)])
    if verdict.code:
        yield "\n".join(f"    {line}" for line in verdict.code.splitlines())
    yield from map(_plain, verdict.notes)


def _plain(text: str) -> str:
    """Text on one line, in which only `code` means anything to Markdown."""
    return re.sub(
        r"`[^`]*`|[\\*_$<>\[\]&`]",
        lambda found: found[0] if len(found[0]) > 1 else f"&#{ord(found[0])};",
        " ".join(text.split()),
    )


def _cell(text: str, name: str, nb: NotebookNode) -> NotebookNode:
    cell = NotebookNode(
        cell_type="markdown",
        metadata=NotebookNode(tags=[TAG], editable=False),
        source=f'<div class="alert alert-info">\n\n{text}\n\n</div>',
    )
    if nb.get("nbformat_minor", 0) > LAST_WITHOUT_IDS:
        cell.id = name
    return cell
