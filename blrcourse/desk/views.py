"""The marking page's three views: the class, one answer to one question, and one whole notebook."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup
from nbformat import NotebookNode

from blrcourse.desk.desk import Desk
from blrcourse.errors import CourseError
from blrcourse.grading import pages
from blrcourse.grading.folder import Published
from blrcourse.grading.intake import Entry
from blrcourse.grading.marks import Mark
from blrcourse.grading.results import Result
from blrcourse.grading.totals import LABELS
from blrcourse.grading.typeset import typeset
from blrcourse.grading.written import Gatherer
from blrcourse.sheets.additions import Addition
from blrcourse.sheets.issued import Issued
from blrcourse.sheets.places import place

_FOLDS = re.compile(r"</?(details|summary)>")


@dataclass(frozen=True)
class Reusable:
    """A comment that has been given, with the score that most often went with it."""

    comment: str
    score: str


def overview(desk: Desk, published: Published | None = None) -> bytes:
    questions = {}
    for result in desk.now.counting:
        for task in result.sheet.written:
            if task.name not in questions:
                questions[task.name] = _queue(desk, task.name)
    return _render(
        "overview.html",
        totals=desk.now.totals,
        questions=questions,
        remarks=published.remarks if published else desk.now.remarks,
        is_updated=bool(published),
    )


def question(desk: Desk, task: str, student: str) -> bytes:
    """The answer of `student`, or else the first that has no mark."""
    queue = _queue(desk, task)
    if not queue:
        raise CourseError(f"No one has answered {task}.")
    names = [result.student for result in queue]
    waiting = [number for number, result in enumerate(queue) if result.points(task) is None]
    at = names.index(student) if student in names else min(waiting, default=0)
    ahead = [n for n in waiting if n > at] or [n for n in waiting if n < at]
    issued = desk.shelf[queue[at].sheet.name]
    asked, model = _posed(task, issued)
    return _render(
        "question.html",
        task=task,
        queue=queue,
        at=at,
        result=queue[at],
        next_unmarked=names[ahead[0]] if ahead else "",
        waiting=len(waiting),
        asked=asked,
        model=model,
        bank=_reusable([mark for mark in desk.now.marks if mark.task.name == task]),
    )


def notebook(desk: Desk, student: str, back: str) -> bytes:
    """All their sheets, each with a mark beside each answer. `back` is the question they left."""
    total = desk.total(student)
    sheets = []
    for result in total.results:
        nb = desk.folder.notebook(result.work)
        cells = [_shown(cell) for cell in nb.cells] if nb else []
        after = defaultdict(list)
        for task in result.sheet.tasks:
            last = result.work.cells.get(task, len(cells))
            after[min(last, len(cells))].append(task)
        sheets.append({"result": result, "cells": cells, "after": after})
    remarks = [text for name, text in desk.now.remarks if name == student]
    return _render(
        "notebook.html", total=total, sheets=sheets, back=back, remarks=remarks, labels=LABELS
    )


def fault(message: str) -> bytes:
    return _render("fault.html", message=message)


def _queue(desk: Desk, task: str) -> list[Result]:
    """Those who wrote something for this question, or have a mark for it."""
    return [
        result
        for result in desk.now.counting
        if task in result.marks or (task in result.work.written and result.work.written[task].text)
    ]


def _posed(task: str, issued: Issued) -> tuple[Markup, Markup]:
    """The question, less its hints, and the model answer."""
    if issued.solutions is None:
        return Markup(), Markup()
    where = place(task, issued.solutions)
    beside = [
        Entry(name, len(data), (), functools.partial(bytes, data))
        for name, data in issued.files.items()
    ]
    asked = Markup().join(_shown(_without_hints(cell), beside) for cell in where.question)
    model = Markup().join(_shown(cell, beside) for cell in [where.answer, *where.explanation])
    return asked, model


def _without_hints(cell: NotebookNode) -> NotebookNode:
    return NotebookNode(cell | {"source": cell.source.partition("<details>")[0]})


def _shown(cell: NotebookNode, beside: Sequence[Entry] = ()) -> Markup:
    """A cell with its outputs and pictures, as HTML that does nothing."""
    text = cell.source if cell.cell_type == "code" else _FOLDS.sub("", cell.source)
    shown = Gatherer([], beside).alone(Addition("", "", cell, text))
    return typeset(shown.text, shown.pictures)


def _reusable(marks: list[Mark]) -> list[Reusable]:
    """In the order of their first use, so that each keeps its key."""
    scores: dict[str, Counter[str]] = defaultdict(Counter)
    for mark in marks:
        if mark.comment:
            scores[mark.comment][mark.fields["score"]] += 1
    return [Reusable(comment, counts.most_common(1)[0][0]) for comment, counts in scores.items()]


def _link(view: str, **query: str) -> str:
    return f"{view}?{urlencode(query, errors='replace')}"


def _render(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(**values).encode(errors="replace")


@functools.cache
def _environment() -> jinja2.Environment:
    environment = pages.environment().overlay(loader=jinja2.PackageLoader(__package__))
    environment.globals = environment.globals | {"link": _link}
    return environment
