"""The feedback pages and the class report. They hold no script, and fetch nothing."""

import functools
import operator
import re
from collections import Counter
from collections.abc import Collection
from typing import Any

import jinja2
from markupsafe import Markup

from blrcourse import files
from blrcourse.checking.verdict import Status, inline_html
from blrcourse.grading.totals import Total
from blrcourse.grading.typeset import typeset
from blrcourse.rendering import templates

LONGEST_NAME = 50  # characters
COMMONEST_MISTAKES = 10
_RESERVED = re.compile(r"(?i)|con|prn|aux|nul|(com|lpt)\d")  # No file on Windows has these names.


def safe_names(students: Collection[str]) -> dict[str, str]:
    """A file's name for each student that is safe, and distinct, on any file system."""
    safe = {s: re.sub(r"[^\w-]+", "_", s).strip("_-")[:LONGEST_NAME] for s in students}
    taken = Counter(name.casefold() for name in safe.values())
    for student, name in safe.items():
        if taken[name.casefold()] > 1 or _RESERVED.fullmatch(name):
            safe[student] = f"{name}_{files.digest(student)[:6]}"
    return safe


def feedback(total: Total) -> bytes:
    return _render("feedback.html", total=total)


def report(totals: list[Total], **facts: Any) -> bytes:
    results = [result for total in totals for result in total.results]
    sheets = []
    for name in sorted({result.sheet.name for result in results if result.work.file}):
        own = [result for result in results if result.sheet.name == name and result.work.file]
        verdicts = [verdict for result in own for verdict in result.work.verdicts.values()]
        mistakes = Counter((v.task, v.diagnosis) for v in verdicts if v.diagnosed)
        sheets.append(
            {
                "sheet": own[0].sheet,
                "results": own,
                "counts": Counter((verdict.task, verdict.status) for verdict in verdicts),
                "mistakes": mistakes.most_common(COMMONEST_MISTAKES),
            }
        )
    statuses = Status.PASSED, Status.FAILED, Status.BLANK
    return _render("report.html", totals=totals, sheets=sheets, statuses=statuses, **facts)


def _render(template: str, **values: Any) -> bytes:
    return environment().get_template(template).render(**values).encode(errors="replace")


@functools.cache
def environment() -> jinja2.Environment:
    """For templates in which every value is text, unless it has been typeset."""
    made = templates("blrcourse.grading")
    made.filters["points"] = "{:g}".format
    made.filters["with_code"] = lambda text: Markup(inline_html(text))
    made.filters["typeset"] = typeset
    made.tests["contains"] = operator.contains
    return made
