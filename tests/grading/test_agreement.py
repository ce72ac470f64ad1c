"""However right answers are arranged, the notebook's own verdicts and both commands agree."""

import ast
import random
import re

import nbconvert
import nbformat
import pytest
from classroom import grade, hand_in
from nbformat.v4 import new_code_cell
from support import ROOT, sampled

from blrcourse.cli import main
from blrcourse.notebooks.execute import execute
from blrcourse.running.script import bound, parse
from blrcourse.sheets import catalogue
from blrcourse.tasks import FunctionTask

SHEETS = catalogue.sheets(ROOT)
HELPER_NAMES = ["line", "beta", "x", "mean", "Phi", "w"]  # Closing cells use these too.


def defined(source):
    return {name for node, _ in parse(source) for name in bound(node)}


def in_place(answer, blank, check, task, rng):
    return [answer, check]


def above_the_blank(answer, blank, check, task, rng):
    return [answer, check, blank, check]


def below_the_blank(answer, blank, check, task, rng):
    return [blank, check, f"{answer}\n{check}"]


def after_a_wrong_try(answer, blank, check, task, rng):
    wrong = f"def {task.name}(*given):\n    return 0"
    return [wrong if isinstance(task, FunctionTask) else f"{task.name} = -1", check, answer, check]


def timed(answer, blank, check, task, rng):
    return [f"%%time\n{answer}", check]


def typed_into_check(answer, blank, check, task, rng):
    mine = f"my_{task.name}"
    return [blank, renamed(answer, task.name, mine), f"check({task.name!r}, {mine})", check]


def by_a_helper_whose_name_is_reused(answer, blank, check, task, rng):
    if not isinstance(task, FunctionTask):
        return [answer, check, f"for {task.name} in (1, 2):\n    pass"]
    helper = rng.choice(HELPER_NAMES)
    wrapper = f"def {task.name}(*given):\n    return {helper}(*given)"
    keep, restore = f"kept = globals().get({helper!r})", f"{helper} = kept"
    return [keep, f"{answer}\n{helper} = {task.name}", wrapper, check, restore]


def renamed(source, old, new):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id == old:
            node.id = new
        elif isinstance(node, ast.FunctionDef) and node.name == old:
            node.name = new
    return ast.unparse(tree)


WAYS = [in_place, below_the_blank, after_a_wrong_try, timed]
# These leave the task's name unfit for a later answer to call.
WAYS_FOR_THE_LAST_USE = [above_the_blank, typed_into_check, by_a_helper_whose_name_is_reused]


def rearranged(sheet, seed):
    rng = random.Random(f"{sheet.name} {seed}")
    solutions = nbformat.read(ROOT / "solutions" / f"{sheet.name}.ipynb", 4)
    nb = nbformat.read(ROOT / "exercises" / f"{sheet.name}.ipynb", 4)
    del nb.metadata["jupytext"]
    code = [cell.source for cell in solutions.cells if cell.cell_type == "code"]
    answers = {t.name: next(s for s in code if t.name in defined(s)) for t in sheet.checked}
    cells = []
    for cell in nb.cells:
        tasks = defined(cell.source) & answers.keys() if cell.cell_type == "code" else ()
        if tasks:
            (name,) = tasks
            is_called = any(f"{name}(" in text for other, text in answers.items() if other != name)
            way = rng.choice(WAYS if is_called else WAYS + 2 * WAYS_FOR_THE_LAST_USE)
            check = f"check({name!r}, {name})"
            cells += map(
                new_code_cell, way(answers[name], cell.source, check, sheet.tasks[name], rng)
            )
        elif not cell.source.startswith(("check(", "if ready(")):
            cells.append(cell)
    for task in rng.sample(sheet.checked, 3):  # Later uses of the names, for other things.
        use = rng.choice(["{} = [1, 2, 3]", "del {}", "for {} in range(3):\n    pass"])
        cells.append(new_code_cell(f"{task.name} = ...\n{use.format(task.name)}"))
    nb.cells = cells
    return nb


@pytest.mark.parametrize("name", sampled(SHEETS))
def test_right_answers_earn_their_points_however_they_are_arranged(name, tmp_path, capsys):
    sheet = SHEETS[name]
    tasks = {task.name for task in sheet.checked}
    notebooks = [rearranged(sheet, seed) for seed in range(12)]
    work = {f"s{seed}.ipynb": nbformat.writes(nb) for seed, nb in enumerate(notebooks)}
    work["exported.py"] = nbconvert.PythonExporter().from_notebook_node(notebooks[0])[0]
    folder = hand_in(tmp_path / "in", work)

    execute(notebooks[0], folder / "s0.ipynb")
    outputs = [output for cell in notebooks[0].cells for output in cell.get("outputs", ())]
    shown = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    assert set(re.findall(r"✓ (\w+)", shown)) == tasks

    assert main(["check", str(folder / "s0.ipynb")]) == 0
    assert set(re.findall(r"✓ (\w+)", capsys.readouterr().out)) == tasks

    for student, row in grade(folder).items():
        assert row["score"] == row["max_score"], (student, row)
