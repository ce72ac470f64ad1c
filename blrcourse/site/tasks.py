"""A sheet's blanks on the site: a form that checks a number or a choice, or a link to the notebook.

Every verdict is the checker's own, made here. The page only finds the one that fits.
"""

import math
import re
from typing import Any

import numpy as np
from nbformat import NotebookNode

from blrcourse.checking import clues, numbers, plain
from blrcourse.checking.attempt import attempt
from blrcourse.checking.judge import judge
from blrcourse.checking.key import Key
from blrcourse.checking.verdict import Verdict
from blrcourse.rendering import prose, templates
from blrcourse.sheets.exercise import PLACEHOLDER, WRITTEN_LEAD
from blrcourse.sheets.recognition import mentioned
from blrcourse.site.contents import Kind, Page
from blrcourse.tasks import PRACTICE_SEED, Checked, Choice, Number

_MACROS: Any = templates("blrcourse.site").get_template("tasks.html").module
_ONLY_CHECKS = re.compile(r"(check\(.*\)\s*)+")


def in_place_of(cell: NotebookNode, page: Page) -> str | None:
    """What the page shows for a cell of a blank sheet, or None if it shows the cell itself."""
    assert page.sheet
    if cell.cell_type == "markdown":
        is_blank = WRITTEN_LEAD.search(cell.source) and PLACEHOLDER in cell.source
        return _written(cell) if is_blank else None
    if _ONLY_CHECKS.fullmatch(cell.source):
        return ""
    answered = mentioned(cell.source)
    tasks = [task for task in page.sheet.checked if task.name in answered]
    if not tasks:
        return None
    forms = [_form(task) for task in tasks] if page.kind is Kind.SHEET else [""]
    if all(forms):
        return "".join(forms)
    is_private = page.kind is Kind.ASSIGNMENT
    notebook = f"{page.name}.zip" if is_private else f"{page.name}.ipynb"
    return "".join(forms) + _MACROS.in_notebook(prose.code(cell.source), notebook)


def _written(cell: NotebookNode) -> str:
    prompt = "*Write this one on paper, or in the notebook.*"
    return str(prose.markdown(cell.source.replace(PLACEHOLDER, prompt)))


def _form(task: Checked) -> str:
    if isinstance(task, Choice):
        key = task.key(PRACTICE_SEED)
        verdicts = {letter: _html(_verdict(key, letter)) for letter in key.options}
        return str(_MACROS.choice(task.name, verdicts))
    if isinstance(task, Number):
        return _number(task.key(PRACTICE_SEED))
    return ""


def _number(key: Key) -> str:
    verdicts: dict[str, int] = {}

    def stored(verdict: Verdict) -> int:
        return verdicts.setdefault(_html(verdict), len(verdicts))

    want = plain.decode(key.expected)[0][0]
    special = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}
    rules = {
        "answer": float(want),
        "allowance": key.tolerance * abs(float(want)) + clues.slack(want, key.tolerance),
        "right": stored(_verdict(key, want)),
        "special": {name: stored(_verdict(key, value)) for name, value in special.items()},
        "comma": stored(_verdict(key, np.zeros(2))),
        "unexplained": stored(numbers.unexplained(key)),
        "diagnoses": [
            [
                each.value,
                each.typed[0],
                each.typed[-1],
                each.least,
                each.drift,
                stored(each.verdict),
            ]
            for each in numbers.diagnoses(key)
            if math.isfinite(each.value)
        ],
    }
    return str(_MACROS.number(key.question["name"], rules, list(verdicts)))


def _verdict(key: Key, answer: Any) -> Verdict:
    return judge(key, attempt(key.question, answer))


def _html(verdict: Verdict) -> str:
    return verdict.html(lambda lecture: f"../lectures/{lecture}.ipynb")
