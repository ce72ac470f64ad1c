"""Which file is marked, and for whom."""

import zipfile

import pytest
from classroom import FULL, SHEET, grade, hand_in, needs_a_look, refused, text

from blrcourse.grading.intake import Entry
from blrcourse.grading.students import students

GOOD = text()
WORSE = text("ridge_penalty = 1")


def found(paths, layout=None, known=None):
    entries = [Entry(path, 0, (), lambda: b"") for path in paths]
    everyone = students(entries, [SHEET], zipped=False, layout=layout, known=known or {})
    return {student.name: bool(student.notes) for student in everyone}


@pytest.mark.parametrize(
    ("paths", "flagged"),
    [
        (["hw1_2026_10_ann.ipynb", "hw1_2026_10_bob.ipynb"], {"hw1_2026_10_ann": False, "hw1_2026_10_bob": False}),
        (["hw1_2026_10_ann.ipynb", "hw1_2026_11_bob.ipynb"], {"hw1_2026_10_ann": False, "hw1_2026_11_bob": False}),
        (["groupA/ann.ipynb", "groupA/bob.ipynb"], {"ann": True, "bob": True}),
        (["ann/draft.ipynb", "ann/final v2.ipynb"], {"ann": False}),
        (["ann_hw1.ipynb", "ann_hw1 (1).ipynb"], {"ann_hw1": True}),
        (["ann.ipynb", "Ann_final.ipynb", "bo.ipynb"], {"ann": True, "Ann_final": True, "bo": False}),
        ([f"{SHEET}.ipynb", f"{SHEET} (1).ipynb"], {SHEET: True, f"{SHEET} (1)": True}),
        ([f"ann_{SHEET}.ipynb.json", f"{SHEET}-bo.py.txt"], {"ann": False, "bo": False}),
        (["anon_a1B2c_71_x.ipynb", "LATE_anon_Zz9Yy_72_x.ipynb"], {"anon_a1B2c": False, "anon_Zz9Yy": False}),
        (["oneann_12_text.html", "twobo_13_74_x.ipynb"], {"oneann": False, "twobo": False}),
        (["Week 5_ann_poging_2027-01-02-10-00-00_s.ipynb"], {"ann": False}),
    ],
)  # fmt: skip
def test_whose_files_are_whose(paths, flagged):
    assert found(paths) == flagged


def test_the_teacher_can_settle_it():
    assert found(["groupA/ann.ipynb", "groupA/bob.ipynb"], "folders") == {"groupA": False}
    assert set(found(["a/ann.ipynb", "b/ann.ipynb"], "files")) == {"ann (a)", "ann (b)"}
    assert set(found(["ann_2026_7_a.ipynb"], "canvas")) == {"ann"}


def test_files_are_known_by_their_contents_and_the_fullest_counts(tmp_path):
    work = {
        "ann/sheet.ipynb": GOOD,
        "ann/functions.py": "def absorb(*_):\n    return 0\n",
        f"bo/{SHEET}.ipynb.json": GOOD,
        "cy/sheet.ipynb": GOOD,
        "cy/sheet (1).ipynb": text(source="exercises"),
        "di/upload": hand_in(tmp_path / "x.zip", {"a.txt": GOOD}).read_bytes(),
    }
    grades = grade(hand_in(tmp_path / "in", work))
    assert [row["score"] for row in grades.values()] == [str(FULL)] * 4
    assert "functions.py: not marked" in needs_a_look(tmp_path)


@pytest.mark.parametrize("front", ["ann/", "oneann_11_90{}_", "A_5_assignsubmission_file_"])
def test_a_students_own_module_and_data_are_theirs_to_read(tmp_path, front):
    own = {
        "a.ipynb": text(
            "ridge_penalty = 0", "from my_tools import value\nvalue / 2", "ridge_penalty = _"
        ),
        "my_tools.py": "value = float(open('my data.txt').read())",
        "my data.txt": "0.125",
    }
    work = {front.format(n) + name: content for n, (name, content) in enumerate(own.items())}
    (row,) = grade(hand_in(tmp_path / "in", work)).values()
    assert row["score"] == str(FULL)


def test_utf8_names_in_a_zip_that_does_not_say_so(tmp_path):
    archive = hand_in(tmp_path / "in.zip", {"ZoXX.ipynb": GOOD})
    archive.write_bytes(archive.read_bytes().replace(b"ZoXX.ipynb", "Zoë.ipynb".encode()))
    assert zipfile.ZipFile(archive).namelist() != ["Zoë.ipynb"]
    assert list(grade(archive)) == ["Zoë"]


def test_a_run_that_marks_nothing_fails_and_writes_nothing(tmp_path, capsys):
    assert "essay.pdf" in refused(capsys, hand_in(tmp_path / "in", {"essay.pdf": "%PDF"}))
    assert not (tmp_path / "out").exists()
