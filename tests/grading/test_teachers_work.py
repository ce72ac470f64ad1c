"""Nothing that the teacher wrote is ignored or replaced, from one run to the next."""

import shutil
import zipfile

import nbformat
import pytest
from classroom import FULL, GRADE, grade, hand_in, needs_a_look, notebook, refused, rows, text
from support import ROOT

from blrcourse import check
from blrcourse.cli import main

GOOD = text()
WORSE = text("ridge_penalty = 1")
HEADER = "student,sheet,task,score,max_score,comment\n"


def rewritten(*extra):
    nb = notebook(*extra)
    next(cell for cell in nb.cells if "Answer to" in cell.source).source += " On second thoughts…"
    return nbformat.writes(nb)


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def once_marked(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    grade(hand_in(top / "in", {"ann.ipynb": WORSE, "bo.ipynb": GOOD, "00123.ipynb": GOOD}))
    return top


@pytest.fixture
def top(once_marked, tmp_path):
    """A class that has been marked once, and then moved."""
    shutil.copytree(once_marked, tmp_path, dirs_exist_ok=True)
    return tmp_path


def write_marks(top, *lines):
    (top / "out/manual.csv").write_text(HEADER + "\n".join(lines), encoding="utf-8")


def test_rows_count_however_they_name_the_student(top):
    write_marks(top, "Ann,ridge_penalty,1", "123,,precision_weighting,1.5,,**Good**: $x^2$")
    grades = grade(top / "in")
    assert (grades["ann"]["score"], grades["00123"]["score"]) == (str(FULL), str(FULL + 1.5))
    page = (top / "out/feedback/00123.html").read_text(encoding="utf-8")
    assert "<strong>Good</strong>" in page
    assert "bo precision_weighting: it counts as 0" in needs_a_look(top)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("anne,,absorb,1,,", "Did you mean 'ann'?"),
        (",,absorb,1,,", "no student"),
        ("ann,,absorbe,1,,", "Did you mean 'absorb'?"),
        ("ann,1", "no task"),
        ("ann,,absorb,,1,", "wrong column"),
        ("ann,,absorb,,2,1", "under comment"),
        ("ann,04_design_matrix,absorb,1,,", "not on 04"),
        ("ann,,band_coverage,1,,", "no one handed in"),
        ("ann,absorb,1,5", "too many cells"),
    ],
)
def test_a_row_that_cannot_count_is_an_error_that_names_it(top, capsys, row, message):
    write_marks(top, "bo,,absorb,1,,", row)
    before = snapshot(top)
    said = refused(capsys, top / "in")
    assert "row 3" in said and message in said and snapshot(top) == before


def test_a_mark_for_someone_with_no_file_reaches_the_gradebook(top):
    write_marks(top, "Cy Three,,absorb,2,,On paper")
    book = hand_in(top, {"book.csv": "Student,ID,W (3)\nCy Three,9,\n"}) / "book.csv"
    assert grade(top / "in", "--gradebook", book)["Cy Three"]["score"] == "2"
    assert rows(top / "out/upload.csv")[0]["W (3)"] == "2"


@pytest.mark.parametrize("run_between", [False, True])
def test_a_mark_on_an_answer_that_has_changed_is_held_back(top, run_between):
    marks = [f"{name},,precision_weighting,2,,Fine" for name in ("ann", "bo")]
    write_marks(top, *marks, "ann,,ridge_penalty,1,,")
    if run_between:
        grade(top / "in")
    hand_in(top / "in", {"ann.ipynb": rewritten("ridge_penalty = 2"), "bo.ipynb": WORSE})
    for _ in range(2):
        grades = grade(top / "in")
        assert (grades["ann"]["precision_weighting"], grades["ann"]["ridge_penalty"]) == ("", "0")
        assert grades["bo"]["precision_weighting"] == "2"
        assert needs_a_look(top).count("has changed since you marked") == 2
    assert "Fine" not in (top / "out/feedback/ann.html").read_text(encoding="utf-8")

    write_marks(top, marks[0] + " still", marks[1], "ann,,ridge_penalty,1,,")
    assert grade(top / "in")["ann"]["precision_weighting"] == "2"
    assert grade(top / "in", "--accept-changed")["ann"]["ridge_penalty"] == "1"
    assert grade(top / "in")["ann"]["ridge_penalty"] == "1"


def test_marking_one_student_leaves_the_rest(top):
    grade(top / "in")
    others = (top / "out/feedback/bo.html").read_bytes()
    grades = grade(hand_in(top, {"ann.ipynb": GOOD}) / "ann.ipynb")
    assert [row["score"] for row in grades.values()] == [str(FULL)] * 3
    assert (top / "out/feedback/bo.html").read_bytes() == others
    assert grade(top / "in")["ann"]["score"] == str(FULL)  # Her older file does not come back.

    grade(hand_in(top, {"cy.ipynb": GOOD}) / "cy.ipynb")
    assert [row["student"] for row in rows(top / "out/manual.csv")] == ["00123", "ann", "bo", "cy"]
    assert "cy" not in grade(top / "in", "--forget", "cy")
    assert not (top / "out/feedback/cy.html").exists()


def test_one_students_folder_is_theirs(tmp_path):
    folder = hand_in(tmp_path / "in", {"ann/a.ipynb": WORSE, "bo/a.ipynb": WORSE})
    grade(folder)
    hand_in(folder, {"ann/a.ipynb": GOOD})
    assert main([*GRADE, str(folder / "ann/a.ipynb"), "--out", str(tmp_path / "out")]) == 0
    assert [row["score"] for row in rows(tmp_path / "out/grades.csv")] == [str(FULL), str(FULL - 1)]


@pytest.mark.parametrize("name", ["grades.csv", "report.html", "feedback/bo.html"])
def test_an_edited_result_is_not_replaced(top, capsys, name):
    with (top / "out" / name).open("a") as file:
        file.write("mine")
    before = snapshot(top)
    assert "has been edited" in refused(capsys, top / "in") and snapshot(top) == before


@pytest.mark.parametrize("name", ["feedback/ann.html", "grades.csv", "upload.csv", "class.json"])
def test_a_first_run_replaces_nothing(tmp_path, capsys, name):
    book = "Username,W |3\nann,\n"
    hand_in(tmp_path, {"in/ann.ipynb": GOOD, f"out/{name}": book})
    before = snapshot(tmp_path)
    said = refused(capsys, tmp_path / "in", "--gradebook", tmp_path / "out" / name)
    assert str(tmp_path / "out" / name) in said
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("command", ["handout", "gradescope"])
def test_a_zip_replaces_only_its_own_earlier_self(tmp_path, capsys, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    submissions = hand_in(tmp_path / "submissions.zip", {"a.ipynb": GOOD}).read_bytes()
    assert (
        main([command, "05", "--out", "submissions.zip"])
        == main([command, "05", "--out", "."])
        == 1
    )
    assert (tmp_path / "submissions.zip").read_bytes() == submissions
    assert main([command, "05", "--out", "a.zip"]) == main([command, "06", "--out", "a.zip"]) == 0
    with zipfile.ZipFile("a.zip", "a") as archive:
        archive.writestr("notes.txt", "mine")
    assert main([command, "05", "--out", "a.zip"]) == 1 and "edited" in capsys.readouterr().err


@pytest.fixture
def format_1(tmp_path, monkeypatch):
    zipfile.ZipFile(ROOT / "tests/stored/assignment_format_1.zip").extractall(tmp_path)
    (tmp_path / "marks").rename(tmp_path / "out")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("source", ["in", "bo.ipynb"])
def test_a_folder_of_marks_in_format_1_opens_whole(format_1, source):
    def marks():
        blanks = dict.fromkeys(["notes", "adjustment", "late"], "")
        return [row | blanks for row in rows(format_1 / "out/grades.csv")]

    shutil.copy("in/bo.ipynb", ".")
    before = marks()
    old = snapshot(format_1 / "out")
    for again in source, source, "in":
        grade(format_1 / again)
        assert marks() == before
        assert "Say why." in (format_1 / "out/feedback/ann.html").read_text(encoding="utf-8")
    assert "seed 7" in (format_1 / "out/report.html").read_text(encoding="utf-8")
    assert set(old.values()) <= set(snapshot(format_1 / "out").values())


def test_a_hand_out_in_format_1_opens_whole(format_1, monkeypatch, capsys):
    zipfile.ZipFile("handout.zip").extractall("student")
    shutil.rmtree("solutions")
    shutil.copy("in/ann.ipynb", "student/handout/week1.ipynb")
    monkeypatch.chdir("student/handout")
    assert "N − 1" in check("spread", lambda t: t.var(ddof=1)).message
    assert main(["check"]) == 0 and "✓ spread" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("student,task,score,comments\nann,absorb,1,Good", "row 2: nothing under this 'comments'"),
        ("student,task,score,Score\nann,absorb,,1", "row 2: nothing under this 'Score'"),
        ("ann,absorb,1\nstudent,task,score\nbo,absorb,1", "row 1 is above the header"),
    ],
)
def test_a_cell_that_would_not_be_read_is_an_error(top, capsys, contents, message):
    (top / "out/manual.csv").write_text(contents)
    assert message in refused(capsys, top / "in")


def test_a_title_and_notes_of_ones_own_are_allowed(top):
    (top / "out/manual.csv").write_text("Week 3,,,\nstudent,task,score,# me\nann,ridge_penalty,1,?")
    assert grade(top / "in")["ann"]["score"] == str(FULL)


def test_marks_do_not_vanish_with_their_file(top, capsys):
    write_marks(top, "ann,,ridge_penalty,1,,")
    grade(top / "in")
    (top / "out/manual.csv").unlink()
    assert "is gone" in refused(capsys, top / "in")


def test_a_comment_in_an_unknown_encoding_is_flagged(top):
    (top / "out/manual.csv").write_bytes(f"{HEADER}ann,,absorb,1,,Dobře".encode("cp1250"))
    grade(top / "in")
    assert "CSV UTF-8" in needs_a_look(top)


def test_a_comment_alone_is_no_mark_and_its_student_goes_with_it(top):
    write_marks(top, "Cy Three,,absorb,,,Has an extension")
    book = hand_in(top, {"book.csv": "Student,ID,W (3)\nCy Three,9,\n"}) / "book.csv"
    grade(top / "in", "--gradebook", book)
    assert rows(top / "out/upload.csv")[0]["W (3)"] == ""
    assert "Cy Three" in grade(top / "in")
    write_marks(top)
    assert "Cy Three" not in grade(top / "in")


def test_a_mark_follows_a_student_who_then_hands_in(top):
    write_marks(top, "Cy Three,,absorb,2,,")
    book = hand_in(top, {"book.csv": "Student,ID,W (3)\nCy Three,9,\n"}) / "book.csv"
    grade(top / "in", "--gradebook", book)
    grades = grade(hand_in(top / "in", {"cy three.ipynb": GOOD}), "--gradebook", book)
    assert "Cy Three" not in grades and rows(top / "out/upload.csv")[0]["W (3)"] == str(FULL)


def test_a_mark_for_one_member_of_a_group_is_refused(tmp_path, capsys):
    book = "Identifier,Full name,Group,Grade\nParticipant 1,Ann,Reds,\nParticipant 2,Bo,Reds,\n"
    work = {"in/Reds_7_assignsubmission_file/a.ipynb": GOOD, "book.csv": book}
    grade(hand_in(tmp_path, work) / "in")
    write_marks(tmp_path, "Bo,,absorb,0,,")
    assert "mark of Reds" in refused(capsys, tmp_path / "in", "--gradebook", tmp_path / "book.csv")


def test_a_canvas_group_is_told_from_a_short_name(tmp_path):
    work = {"in/teamlinear_9_12_a.ipynb": GOOD, "book.csv": 'Student,ID,W (3)\n"Li, Bo",9,\n'}
    grade(hand_in(tmp_path, work) / "in", "--gradebook", tmp_path / "book.csv")
    assert "a group's work" in needs_a_look(tmp_path)


def test_forgetting_a_student_who_is_still_there_is_an_error(top, capsys):
    assert "take their files out" in refused(capsys, top / "in", "--forget", "bo")


def test_a_replaced_file_stays_reported(top):
    late = hand_in(top / "late", {"bo.ipynb": WORSE})
    for _ in range(2):
        grade(late)
        assert "replaces bo.ipynb from" in needs_a_look(top)


def test_a_folder_among_loose_files_is_flagged(top):
    grade(hand_in(top / "in", {"late/cy.ipynb": GOOD, "dee/dee_v2.ipynb": GOOD}))
    assert needs_a_look(top).count("This folder was taken for a student") == 1


@pytest.mark.parametrize("again", ["late/ann", "late/ann/a.ipynb"])
def test_a_resubmitted_helper_counts_and_stays(tmp_path, again):
    uses = text("right = ridge_penalty", "from lib import mine", "ridge_penalty = right * mine.k")
    module = "k = float(open('data/k.txt').read())"
    for folder, k in ("in", "2"), ("late", "1"):
        own = {"ann/a.ipynb": uses, "ann/lib/mine.py": module, "ann/data/k.txt": k}
        hand_in(tmp_path / folder, own)
    assert grade(tmp_path / "in")["ann"]["ridge_penalty"] == "0"
    assert main([*GRADE, str(tmp_path / again), "--out", str(tmp_path / "out")]) == 0
    assert rows(tmp_path / "out/grades.csv")[0]["ridge_penalty"] == "1"
    assert grade(tmp_path / "in")["ann"]["ridge_penalty"] == "1"


def test_an_answer_that_only_an_unmarked_file_has_is_named(tmp_path):
    work = {"ann/1.ipynb": GOOD, "ann/2.ipynb": text(without="ridge_penalty")}
    grade(hand_in(tmp_path / "in", work))
    assert "Only this one answers ridge_penalty." in needs_a_look(tmp_path)
