"""A short new sheet that mixes lectures, and leans towards what the learner got wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from blrcourse.checking.key import Key
from blrcourse.notebooks import unpair
from blrcourse.notebooks.pair import tidy
from blrcourse.phrases import listed
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.versions import Version, has_versions
from blrcourse.tasks import PRACTICE_SEED, Checked, Choice

TASKS = 6
MINUTES_A_STAR = 4
ROUND_MINUTES = 5
# How much likelier than usual a task is to be drawn.
STILL_WRONG = 12
ONCE_WRONG = 4
NEIGHBOUR_WRONG = 2  # Another task of its sheet is still wrong, such as a function.

INTRODUCTION = """\
# Practice {number}

*About {minutes} minutes.* These questions come from {lectures}, with fresh numbers,
and in no set order: part of the work is to see which idea each one needs. Replace each `...` with
your answer, and run its cell. Give numbers to three significant figures, or as an expression.
Unfold a solution only once you have tried. `blr practise` makes another sheet."""


def weights(sheets: Iterable[Sheet], checks: Iterable[tuple[str, bool]]) -> dict[str, float]:
    """How strongly each task should be favoured, given the learner's checks, oldest first."""
    last: dict[str, bool] = {}
    once_wrong = set()
    for task, passed in checks:
        last[task] = passed
        if not passed:
            once_wrong.add(task)
    favour: dict[str, float] = {}
    for sheet in sheets:
        is_shaky = any(last.get(task) is False for task in sheet.tasks)
        for task in sheet.tasks:
            favour[task] = NEIGHBOUR_WRONG if is_shaky else 1
            if task in once_wrong:
                favour[task] = ONCE_WRONG if last[task] else STILL_WRONG
    return favour


def original(task: str) -> str:
    """The name of the task of which this may be a practice version."""
    return re.sub(r"_p\d+$", "", task)


def choose(
    sheets: Sequence[Sheet], favour: Mapping[str, float], rng: np.random.Generator, *, each: bool
) -> list[Checked]:
    """Some tasks, in random order. With `each`, every sheet has a turn before any has another."""
    pool = [task for sheet in sheets for task in sheet.checked if has_versions(task)]
    chosen: list[Checked] = []
    count = max(TASKS, len(sheets)) if each else TASKS
    while pool and len(chosen) < count:
        taken = Counter(task.sheet for task in chosen)
        fewest = min(taken[task.sheet] for task in pool)
        chances = np.array([favour.get(task.name, 1) / (1 + taken[task.sheet]) for task in pool])
        if each:
            chances *= [taken[task.sheet] == fewest for task in pool]
        chosen.append(pool.pop(rng.choice(len(pool), p=chances / chances.sum())))
    return [chosen[i] for i in rng.permutation(len(chosen))]


def sheet(versions: Sequence[Version], number: int) -> tuple[NotebookNode, dict[str, Key]]:
    """The notebook, and the key to each of its tasks. Their names are this sheet's own."""
    lectures = sorted({one.task.sheet.partition("_")[0] for one in versions})
    noun = "lectures" if len(lectures) > 1 else "lecture"
    sources = f"{noun} {listed(lectures)}"
    stars = sum(one.task.stars for one in versions)
    minutes = ROUND_MINUTES * round(MINUTES_A_STAR * stars / ROUND_MINUTES)
    cells = [
        new_markdown_cell(INTRODUCTION.format(number=number, minutes=minutes, lectures=sources)),
        new_code_cell("import numpy as np\n\nfrom blrcourse import check"),
    ]
    keys = {}
    for place, one in enumerate(versions, start=1):
        name = f"{one.task.name}_p{number}"
        key = one.task.key(PRACTICE_SEED)
        question = key.question.copy()
        question["name"] = name
        keys[name] = replace(key, question=question)
        statement = one.statement
        if isinstance(one.task, Choice) and "in quotes" not in statement:
            statement += "\n\nAnswer with a letter in quotes."
        solution = f"<details><summary>Solution</summary>\n\n{one.solution}\n\n</details>"
        cells += [
            new_markdown_cell(f"## {place}. {one.title}\n\n{statement}\n\n{one.hints}"),
            new_code_cell(f'{name} = ...\ncheck("{name}", {name})'),
            new_markdown_cell(solution),
        ]
    nb = tidy(new_notebook(cells=cells))
    unpair(nb)
    return nb, keys
