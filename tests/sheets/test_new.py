"""`blr new`, and the files that travel with a private sheet."""

import re
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pytest
from support import ROOT, sampled

from blrcourse import check
from blrcourse.cli import main
from blrcourse.sheets import catalogue, private, versions
from blrcourse.sheets.private import _in_code
from blrcourse.sheets.recognition import recognise
from blrcourse.tasks import Choice


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def handed_out(name="w"):
    assert main(["handout", name]) == 0
    return {path.removeprefix("handout/") for path in zipfile.ZipFile("handout.zip").namelist()}


@pytest.mark.parametrize("name", sampled(catalogue.modules(ROOT)))
def test_a_variant_builds_and_the_public_answers_fail_it(name):
    assert main(["new", "week-5", "--from", name]) == 0
    sheets = catalogue.sheets(Path())
    for task in filter(versions.has_versions, sheets[name].checked):
        public = task.correct if isinstance(task, Choice) else task.value
        assert not check(f"{task.name}_week_5", public).passed
    for task, own in zip(sheets[name].checked, sheets["week-5"].checked, strict=True):
        assert task.key(0).section == own.key(0).section
    for folder, sheet in (Path(), "week-5"), (ROOT, name):
        nb = nbformat.read(folder / f"exercises/{sheet}.ipynb", 4)
        assert recognise(nb, sheets.values()).name == sheet
    assert "Run it again" not in Path("solutions/week-5.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", catalogue.modules(ROOT))
def test_a_variants_questions_are_those_of_its_tasks(name):
    sheet = catalogue.sheets(ROOT)[name]
    Path("solutions/tasks").mkdir(parents=True)
    for seed in range(3):
        nb, module = private.variant(sheet, "w", np.random.default_rng(seed))
        Path("solutions/tasks/w.py").write_text(module, encoding="utf-8")
        text = "\n".join(cell.source for cell in nb.cells)
        for task in filter(
            versions.has_versions, catalogue.load(Path("solutions/tasks/w.py")).checked
        ):
            if not isinstance(task, Choice):
                problem = task.variants.work(**task.variants.released)
                assert problem.filled(problem.statement) in text
                typed = re.search(rf"^{task.name} = (.*)", text, re.M)[1]
                assert float(typed) == pytest.approx(problem.answer, rel=1e-5)


@pytest.mark.parametrize("name", ["05_posterior", "05_mine", "a b", "../w", "W"])
def test_a_name_that_could_be_mistaken_is_refused(name):
    Path("solutions/tasks").mkdir(parents=True)
    Path("solutions/tasks/w.py").touch()
    assert main(["new", name]) == 1 and len(list(Path("solutions").rglob("*"))) == 2


def test_it_replaces_nothing():
    Path("solutions").mkdir()
    Path("solutions/w.csv").write_text("mine")
    assert main(["new", "w"]) == 1
    assert [path.read_text() for path in Path("solutions").iterdir()] == ["mine"]


def test_only_the_files_that_students_need_go_out(capsys):
    assert main(["new", "w"]) == main(["new", "w_2", "--from", "w"]) == 0
    more = {
        "tools.py": "import sklearn\nk = float(open('data/k.txt').read())",
        "data/k.txt": "1",
        "data/answers.txt": "",
        "hidden/k.txt": "",
        "old_w.csv": "",
        "runs/1.csv": "",
    }
    for name, text in more.items():
        Path("solutions", name).parent.mkdir(exist_ok=True)
        Path("solutions", name).write_text(text)
    edit("solutions/w.py", "import numpy as np", "import numpy as np\nfrom tools import k")
    edit("solutions/w.py", "slope_w = np", "slope_w = k * np")
    edit(
        "solutions/w.py",
        "unpack=True)",
        "unpack=True)  # As in old_w.csv\nnp.savetxt('out.csv', load)",
    )
    edit("solutions/w.py", "What shrinks?", "What shrinks? Save it as `old_w.csv`.")
    edit("solutions/tasks/w.py", "DATA =", 'FILES = ["runs/*.csv"]\nDATA =')
    assert main(["build", "w"]) == 0 and Path("exercises/data/k.txt").exists()
    files = {"w.csv", "tools.py", "data/k.txt", "runs/1.csv"}
    assert handed_out() == {"w.ipynb", "w.practice.json", *files}
    assert "must install scikit-learn" in capsys.readouterr().out
    assert main(["gradescope", "w"]) == 0
    assert b"scikit-learn==" in zipfile.ZipFile("autograder.zip").read("requirements.txt")


@pytest.mark.parametrize("code", ["k = eval(open('secret.py').read()[-1])", "from secret import k"])
def test_a_solution_that_needs_what_students_lack_does_not_build(capsys, code):
    assert main(["new", "w"]) == 0
    Path("solutions/secret.py").write_text("k = 1")
    edit("solutions/w.py", "slope_w = np", f"{code}\nslope_w = k * np")
    assert main(["build"]) == 1 and "students' copy names" in capsys.readouterr().out
    assert "secret.py" not in handed_out()


def test_it_says_what_it_is_doing_before_the_slow_part(capsys, monkeypatch):
    said = []
    monkeypatch.setattr("blrcourse.commands.new.build", lambda _: said.append(capsys.readouterr()))
    main(["new", "w"])
    assert "Writing w" in said[0].out


def test_a_variant_renames_a_task_inside_an_f_string_but_not_as_a_keyword():
    source = 'print(f"`mean`: {mean(1)=} {mean=} {{mean}} {blr.mean}", mean=mean)'
    renamed = 'print(f"`new`: {new(1)=} {new=} {{mean}} {blr.mean}", mean=new)'
    assert _in_code(source, {"mean": "new"}) == renamed
