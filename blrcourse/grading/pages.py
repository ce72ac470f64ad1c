"""The feedback pages and the class report. They hold no script, and fetch nothing."""

import functools
import hashlib
import re
from collections import Counter
from typing import Any

import jinja2
from markupsafe import Markup

from blrcourse.checking.verdict import Status, inline_html
from blrcourse.grading.formulas import with_formulas
from blrcourse.grading.results import Fate, Result


def page_names(students: list[str]) -> dict[str, str]:
    """A file name for each student that is safe, and distinct, on any file system."""
    safe = {s: re.sub(r"[^\w-]+", "_", s).strip("_-")[:50] for s in students}
    taken = Counter(name.casefold() for name in safe.values())
    for student, name in safe.items():
        if taken[name.casefold()] > 1 or re.fullmatch(r"(?i)|con|prn|aux|nul|(com|lpt)\d", name):
            safe[student] = f"{name}_{hashlib.sha256(student.encode()).hexdigest()[:6]}"
    return {student: f"feedback/{name}.html" for student, name in safe.items()}


def feedback(student: str, results: list[Result], fates: list[Fate]) -> bytes:
    return _render("feedback.html", student=student, results=results, fates=fates)


def report(results: list[Result], fates: list[Fate], **facts: Any) -> bytes:
    sheets = []
    for name in sorted({result.sheet.name for result in results if result.file}):
        own = [result for result in results if result.sheet.name == name and result.file]
        verdicts = [verdict for result in own for verdict in result.verdicts.values()]
        mistakes = Counter((v.task, v.findings[0]) for v in verdicts if v.diagnosed)
        sheets.append(
            {
                "sheet": own[0].sheet,
                "results": own,
                "counts": Counter((verdict.task, verdict.status) for verdict in verdicts),
                "mistakes": mistakes.most_common(10),
            }
        )
    statuses = Status.PASSED, Status.FAILED, Status.BLANK
    return _render(
        "report.html", sheets=sheets, results=results, fates=fates, statuses=statuses, **facts
    )


def _render(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(**values).encode(errors="replace")


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["points"] = "{:g}".format
    environment.filters["with_code"] = lambda text: Markup(inline_html(text))
    environment.filters["with_formulas"] = with_formulas
    return environment
