"""Students who hand in again after the class was marked, on the platform or by e-mail."""

import json

import pytest
from classroom import FULL, GRADE, grade, hand_in, needs_a_look, rows, text

from blrcourse.cli import main
from blrcourse.grading import record

GOOD = text()
WORSE = text("ridge_penalty = 1")
WORST = text("ridge_penalty = 1", "prior_precision = 5")
HIS = {"raybo_2_92_a.ipynb": GOOD}
FIRST = "leeann_1_91_a.ipynb"
SECOND = "leeann_1_95_a-1.ipynb"
ON_MOODLE = "Ann Lee_5_assignsubmission_file/a.ipynb"
ITS_MODULE = "Ann Lee_5_assignsubmission_file/tools.py"


@pytest.fixture
def lost(tmp_path):
    """Grade `contents` as the zip, folder or notebook `name`; the points that Ann then lacks."""

    def run(name, contents, *options):
        if name.endswith(".ipynb"):
            source = hand_in(tmp_path, {name: contents}) / name
        else:
            source = hand_in(tmp_path / name, contents)
        assert main([*GRADE, str(source), "--out", str(tmp_path / "out"), *options]) == 0
        grades = {row["student"]: row for row in rows(tmp_path / "out/grades.csv")}
        assert list(grades) == ["leeann", "raybo"]
        return FULL - int(grades["leeann"]["score"])

    return run


@pytest.mark.parametrize(("choice", "name"), [("first", "s.zip"), (FIRST, "t.zip")])
def test_an_attempt_that_was_asked_for_outlasts_a_download_without_it(tmp_path, lost, choice, name):
    assert lost("s.zip", HIS | {FIRST: WORSE}, "--attempt", choice) == 1
    for _ in range(2):
        assert lost(name, HIS | {SECOND: GOOD}) == 1
        assert f"still replaces {SECOND}" in needs_a_look(tmp_path)
    assert lost(name, HIS | {SECOND: GOOD}, "--attempt", "last") == 0


def test_the_first_attempt_counts_in_whichever_order_the_downloads_are_marked(lost):
    assert lost("s.zip", HIS | {FIRST: WORSE}) == 1
    assert lost("t.zip", HIS | {SECOND: GOOD}) == 0
    assert lost("s.zip", HIS | {FIRST: WORSE}, "--attempt", "first") == 1
    assert lost("t.zip", HIS | {SECOND: GOOD}, "--attempt", "first") == 1


def test_the_first_attempt_may_be_asked_for_when_a_second_has_come(lost):
    lost("s.zip", HIS | {FIRST: WORSE})
    assert lost("t.zip", HIS | {SECOND: GOOD}, "--attempt", "first") == 1


@pytest.mark.parametrize("name", ["leeann.ipynb", "leeann_1_93_a.ipynb"])
def test_a_file_that_is_marked_alone_takes_the_first_attempts_place(lost, name):
    lost("s.zip", HIS | {FIRST: WORST}, "--attempt", "first")
    assert lost(name, WORSE) == 1
    assert lost("s.zip", HIS | {FIRST: WORST}) == 1
    assert lost("t.zip", HIS | {SECOND: GOOD}) == 1


def test_a_blank_first_attempt_gives_way_in_a_later_download(lost):
    assert lost("s.zip", HIS | {FIRST: text(source="exercises")}, "--attempt", "first") == FULL
    assert lost("s.zip", HIS | {SECOND: GOOD}) == 0


def test_undoing_a_misnamed_file_does_not_hold_back_a_later_attempt(lost):
    lost("s.zip", HIS | {FIRST: WORSE})
    assert lost("leeann.ipynb", WORST) == 2
    assert lost("s.zip", HIS | {FIRST: WORSE}, "--attempt", FIRST) == 1
    assert lost("s.zip", HIS | {FIRST: WORSE}) == 1
    assert lost("s.zip", HIS | {SECOND: GOOD}) == 0


def test_an_attempt_later_than_the_chosen_one_is_reported(tmp_path, lost):
    assert lost("s.zip", HIS | {FIRST: WORSE, SECOND: GOOD}, "--attempt", FIRST) == 1
    assert f"{SECOND}: not marked, as the teacher chose" in needs_a_look(tmp_path)


def test_a_rule_that_has_not_reached_a_student_is_reported(tmp_path, lost):
    work = HIS | {FIRST: WORSE, SECOND: GOOD}
    lost("s.zip", work)
    assert lost("raybo.ipynb", GOOD, "--attempt", "first") == 0
    assert "mark the class again" in needs_a_look(tmp_path)
    assert lost("s.zip", work) == 1
    assert "mark the class again" not in needs_a_look(tmp_path)


def test_each_file_that_is_marked_alone_counts_and_is_reported(tmp_path, lost):
    lost("s.zip", HIS | {FIRST: WORSE})
    for name, content, points in [
        ("leeann.ipynb", GOOD, 0),
        ("leeann.ipynb", WORST, 2),
        ("leeann (1).ipynb", GOOD, 0),
        ("leeann.ipynb", WORST, 2),
    ]:
        assert lost(name, content) == points
        assert "which was marked earlier" in needs_a_look(tmp_path)
    assert lost("s.zip", HIS | {FIRST: WORSE}) == 2


def test_a_notebook_that_is_sent_alone_keeps_its_students_module(tmp_path, lost):
    uses = "from tools import value\nridge_penalty = value"
    work = HIS | {FIRST: text(uses, "prior_precision = 5"), "leeann_1_90_tools.py": "value = 1/16"}
    assert lost("s.zip", work) == 1
    for name in "leeann.ipynb", "leeann_1_99_a.ipynb", "leeann/a.ipynb":
        assert lost(name, text(uses, f"# {name}")) == 0
    assert "Their earlier tools.py" in needs_a_look(tmp_path)
    assert lost("leeann_1_100_work.zip", {"a.ipynb": text(uses)}) == 0
    assert lost("leeann (1).zip", {"a.ipynb": text(uses), "tools.py": "value = 3"}) == 1
    assert lost("s.zip", work) == 1
    assert [path.read_text() for path in tmp_path.glob("out/handed-in/*") if not path.suffix] == [
        "value = 3"
    ]


def test_a_module_that_is_taken_out_of_a_students_folder_is_gone(tmp_path):
    work = {"ann/a.ipynb": text("from tools import v\nridge_penalty = v"), "ann/tools.py": "v=1/16"}
    source = hand_in(tmp_path / "in", work)
    assert grade(source)["ann"]["score"] == str(FULL)
    (source / "ann/tools.py").unlink()
    assert grade(source)["ann"]["score"] == str(FULL - 1)


def test_a_folder_of_marks_that_lacks_the_later_fields_still_opens(tmp_path, lost):
    lost("s.zip", HIS | {FIRST: WORSE})
    stored = json.loads((tmp_path / "out/class.json").read_bytes())
    del stored["listed"]
    for student in stored["students"].values():
        for work in student["works"].values():
            del work["rule"], work["order"], work["side_files"]
    (tmp_path / "out/class.json").write_text(json.dumps(stored))

    assert record.read(tmp_path / "out").students.keys() == {"leeann", "raybo"}


@pytest.fixture
def uploaded(tmp_path):
    """Grade Ann's file, with her row of Moodle's worksheet; the mark that goes back."""

    def run(content, status, modified, module=""):
        header = "Identifier,Full name,Status,Grade,Last modified (submission)"
        book = f"{header}\nParticipant 5,Ann Lee,{status},,{modified}\n"
        path = hand_in(tmp_path, {"book.csv": book}) / "book.csv"
        source = hand_in(tmp_path / "s.zip", {ON_MOODLE: content, ITS_MODULE: module})
        grade(source, "--gradebook", path, "--late-penalty", "2")
        mark = rows(tmp_path / "out/upload.csv")[0]["Grade"]
        assert ("worksheet is older" in needs_a_look(tmp_path)) == (not mark)
        return mark

    return run


def test_a_worksheet_that_knows_of_no_file_gets_no_mark(tmp_path, uploaded):
    row = "No submission - Assignment is overdue by: 1 day", "-"
    assert uploaded(GOOD, *row) == ""
    grade(hand_in(tmp_path / "mail", {"Ann Lee.ipynb": text("# Mended.")}))
    assert rows(tmp_path / "out/upload.csv")[0]["Grade"] == ""
    (tmp_path / "out/manual.csv").write_text("student,task,score\nAnn Lee,late,1\n")
    assert uploaded(GOOD, *row) == str(FULL - 1)


def test_a_worksheet_from_before_a_resubmission_gets_no_mark(uploaded):
    assert uploaded(WORST, "Submitted for grading", "Monday") == str(FULL - 2)
    for _ in range(2):
        assert uploaded(WORSE, "Submitted for grading - Graded", "Monday") == ""
    assert uploaded(WORSE, "Submitted for grading", "Tuesday") == str(FULL - 1)
    # The worksheet may also be downloaded first.
    assert uploaded(WORSE, "Submitted for grading", "Wednesday") == str(FULL - 1)
    assert uploaded(GOOD, "Submitted for grading", "Wednesday") == str(FULL)


def test_a_worksheet_from_before_a_mended_module_gets_no_mark(uploaded):
    nb = text("from tools import value\nridge_penalty = value")
    assert uploaded(nb, "Submitted for grading", "Monday", "value = 1") == str(FULL - 1)
    assert uploaded(nb, "Submitted for grading", "Monday", "value = 1 / 16") == ""


@pytest.mark.parametrize("name", ["05_posterior", "bayes"])
def test_a_class_zip_is_not_the_student_whose_file_kept_its_name(tmp_path, name):
    work = {f"{name}.ipynb": WORSE, "zoe.ipynb": WORSE}
    grade(hand_in(tmp_path / f"{name}.zip", work))
    grades = grade(hand_in(tmp_path / f"{name}.zip", work | {"zoe.ipynb": GOOD}))
    assert [row["score"] for row in grades.values()] == [str(FULL - 1), str(FULL)]
