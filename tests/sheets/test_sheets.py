"""What every sheet must satisfy. `answers/` holds right and wrong answers for each."""

import re
import runpy
from itertools import pairwise

import nbformat
import pytest
from support import ROOT, sampled

from blrcourse.checking import naming
from blrcourse.checking.attempt import attempt
from blrcourse.checking.judge import judge
from blrcourse.notebooks.execute import execute
from blrcourse.sheets import catalogue
from blrcourse.tasks import Choice, FunctionTask, Number

pytestmark = pytest.mark.parametrize("name", catalogue.modules(ROOT))


def sheet(name):
    return catalogue.load(catalogue.modules(ROOT)[name])


def notebook(folder, name):
    return nbformat.read(ROOT / folder / f"{name}.ipynb", 4)


def verdict(task, answer, seed=0):
    key = task.key(seed)
    return judge(key, attempt(key.question, answer))


def printed(nb):
    outputs = [output for cell in nb.cells for output in cell.get("outputs", ())]
    return "\n".join(o.get("text") or o.data["text/plain"] for o in outputs)


def test_it_has_every_kind_of_task(name):
    tasks = sheet(name)
    assert len(tasks.checked) >= 6 and tasks.written
    assert {type(task) for task in tasks.checked} == {Choice, FunctionTask, Number}
    assert all(len(t.mistakes) >= 3 for t in tasks.checked if isinstance(t, FunctionTask))


def test_stars_hints_and_explanations(name):
    cells = notebook("solutions", name).cells
    posed = [cell.source for cell in cells if "★" in cell.source.partition("\n")[0]]
    assert [text.count("★") for text in posed] == [t.stars for t in sheet(name).tasks.values()]
    assert all("<summary>Hint 2" in text for text in posed)
    explained = [cell for cell in cells if "solution" in cell.metadata.get("tags", ())]
    assert len(explained) >= len(sheet(name).checked)


def test_the_solutions_show_full_marks(name):
    text = printed(notebook("solutions", name))
    assert re.findall(r"✓ (\w+)", text) == [task.name for task in sheet(name).checked]
    assert "Run it again" not in text


def test_an_untouched_exercise_runs_and_earns_nothing(name):
    if name not in sampled(catalogue.modules(ROOT)):
        pytest.skip("BLR_THOROUGH=1 runs every blank sheet")
    nb = notebook("exercises", name)
    execute(nb, ROOT / "exercises" / name)
    assert re.findall(r"(\w+): not attempted", printed(nb)) == [t.name for t in sheet(name).checked]
    assert "Run it again" in printed(nb)


def test_sections_to_reread_exist(name):
    for task in sheet(name).checked:
        key = task.key(0)
        for section in {key.section, *(mistake.section for mistake in key.mistakes)}:
            lecture, _, heading = section.partition("#")
            text = (ROOT / "lectures" / f"{lecture}.py").read_text(encoding="utf-8")
            assert f"## {heading}\n" in text, section


def test_each_wrong_number_gets_its_own_message(name):
    for task in sheet(name).checked:
        if isinstance(task, Number):
            for value, known in zip(task.mistakes, task.key(0).mistakes):
                said = verdict(task, value)
                assert said.findings[0].endswith("could too:"), task.name
                assert said.diagnosis == naming.slips(known.message)[0], task.name
            assert verdict(task, float(f"{task.value:.3g}")).passed


def test_right_answers_pass_and_wrong_ones_fail_on_any_seed(name):
    answers, tasks = (
        runpy.run_path(str(ROOT / f"tests/sheets/answers/{name}.py")),
        sheet(name).tasks,
    )
    for seed in sampled(range(1, 11)):
        keys = {task.name: task.key(seed) for task in sheet(name).checked}
        for expected, rows in (True, answers["RIGHT"]), (False, answers["WRONG"]):
            for task, answer, *_ in rows:
                result = judge(keys[task], attempt(keys[task].question, answer))
                assert result.passed == expected, (seed, result.message)
    functions = {name for name, task in tasks.items() if isinstance(task, FunctionTask)}
    assert functions <= {task for task, _ in answers["RIGHT"]}


def test_wrong_answers_are_diagnosed(name):
    answers, tasks = (
        runpy.run_path(str(ROOT / f"tests/sheets/answers/{name}.py")),
        sheet(name).tasks,
    )
    said = set()
    for task, answer, phrase in answers["WRONG"]:
        result = verdict(tasks[task], answer)
        assert phrase in result.message, (phrase, result.message)
        said.update((task, (text,)) for text in result.findings)
        said.update((task, pair) for pair in pairwise(result.findings))
    functions = [task for task in tasks.values() if isinstance(task, FunctionTask)]
    known = {(t.name, tuple(naming.slips(m))) for t in functions for (m, _), _ in t.mistakes}
    assert not known - said
