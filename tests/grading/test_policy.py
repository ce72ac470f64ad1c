"""The teacher's choices, the two places for their marks, and what goes back to the students."""

import html
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import jupytext
import nbformat
import pytest
from classroom import FULL, GRADE, grade, hand_in, needs_a_look, notebook, refused, rows, text

from blrcourse.cli import main
from blrcourse.desk import views
from blrcourse.desk.desk import Desk
from blrcourse.errors import CourseError
from blrcourse.sheets import catalogue
from blrcourse.sheets.issued import Shelf

GOOD = text()
WORSE = text("ridge_penalty = 1")
HALF_RIGHT = text("def weight_difference(m, S, j, k):\n    return m[j] - m[k], S[j, j] + S[k, k]")
QUESTION = "precision_weighting"


@pytest.fixture(scope="module")
def once_marked(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    work = {"ann_LATE_1_11_a.ipynb": GOOD, "bo_2_12_a.ipynb": HALF_RIGHT}
    grade(hand_in(top / "in", work))
    return top


@pytest.fixture
def top(once_marked, tmp_path):
    shutil.copytree(once_marked, tmp_path, dirs_exist_ok=True)
    return tmp_path


def write_marks(top, *lines):
    header = "student,task,score,comment\n"
    (top / "out/manual.csv").write_text(header + "\n".join(lines), encoding="utf-8")


def desk_of(top):
    return Desk(top / "out", Shelf(catalogue.sheets(Path())))


def type_in(desk, student, task, **fields):
    desk.refresh()
    shown = desk.total(student).results[-1].work.digests.get(task, "")
    desk.save(student, task, fields, shown)


def published(desk):
    desk.publish()
    return {row["student"]: row for row in rows(desk.path / "grades.csv")}


def test_partial_credit_is_off_until_asked_for_and_then_remembered(top):
    assert grade(top / "in")["bo"]["weight_difference"] == "0"
    assert grade(top / "in", "--partial-credit")["bo"]["weight_difference"] == "1.5"
    assert grade(top / "in")["bo"]["score"] == str(FULL - 1.5)
    assert grade(top / "in", "--no-partial-credit")["bo"]["weight_difference"] == "0"


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        ([], FULL - 1.3),
        (["ann,late,0,Ill"], FULL),
        (["ann,late,3,"], FULL - 3),
        (["ann,late,,See the rules"], FULL - 1.3),
        (["ann,penalty,-2,Copied", "ann,bonus,50%,Fine"], FULL - 1.3 - 2 + 6.5),
        (["ann,penalty,99,Copied"], 0),
    ],
)
def test_penalties_and_bonuses(top, lines, score):
    grade(top / "in", "--late-penalty", "10%")
    write_marks(top, *lines)
    grades = published(desk_of(top))
    assert float(grades["ann"]["score"]) == pytest.approx(score) and not grades["bo"]["adjustment"]
    page = (top / "out/feedback/ann.html").read_text(encoding="utf-8")
    assert all(line.split(",")[-1] in page for line in lines)


@pytest.mark.parametrize("option", [["--late-penalty", "lots"], ["--attempt", "c.ipynb"]])
def test_a_choice_that_means_nothing_is_refused(top, capsys, option):
    assert option[1] in refused(capsys, top / "in", *option)


def test_a_file_sent_by_hand_keeps_its_lateness_and_its_way_back(top):
    grades = grade(hand_in(top, {"ann.ipynb": WORSE}) / "ann.ipynb", "--late-penalty", "2")
    assert grades["ann"]["score"] == str(FULL - 3)
    assert b"Your mark: 10 of" in zipfile.ZipFile(top / "out/feedback.zip").read(
        "ann_LATE_1_11_a.ipynb"
    )


def test_attempts_and_blackboards_times(tmp_path):
    first, second = (f"W_ann_attempt_2031-03-{day}-12-00-00_a.ipynb" for day in (14, 16))
    source = hand_in(tmp_path / "in.zip", {first: WORSE, second: GOOD})

    def ann(*options):
        row = grade(source, *options)["ann"]
        return float(row["score"]), row["late"]

    late = FULL - 5, "1 day, 12:01:00 late"
    assert ann("--due", "2031-03-14 23:59", "--late-penalty", "5") == late
    assert ann("--attempt", "first") == ann() == (FULL - 1, "")
    assert ann("--attempt", second) == ann() == late
    assert ann("--attempt", first) == (FULL - 1, "")
    assert ann("--attempt", "last") == late


def test_the_public_sheet_does_not_count_beside_its_variant(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "w", "--from", "05"]) == 0
    nb = nbformat.read("solutions/w.ipynb", 4)
    work = {"ann.ipynb": nbformat.writes(nb), "bo.ipynb": GOOD}
    Path("book.csv").write_text("Username,W |3\nann,\nbo,\n")
    grade(hand_in(tmp_path / "in", work), "--gradebook", "book.csv")
    assert [row["W |3"] for row in rows(tmp_path / "out/upload.csv")] == [str(FULL), ""]
    assert "w counted" in needs_a_look(tmp_path)


def test_the_later_of_the_page_and_the_file_counts_and_neither_is_lost(top):
    desk = desk_of(top)
    write_marks(top, f"ann,{QUESTION},1,From the file")
    type_in(desk, "ann", QUESTION, score="2")
    assert published(desk)["ann"][QUESTION] == "2"
    assert "“1” in manual.csv and “2” on the marking page" in needs_a_look(top)
    assert "From the file" in (top / "out/feedback/ann.html").read_text(encoding="utf-8")
    write_marks(top, f"ann,{QUESTION},0.5,")
    assert published(desk)["ann"][QUESTION] == "0.5" and "“2” on the" in needs_a_look(top)
    write_marks(top)
    assert published(desk)["ann"][QUESTION] == "2" and "marking page" not in needs_a_look(top)
    type_in(desk, "ann", QUESTION, score="")
    assert published(desk)["ann"][QUESTION] == ""


def test_a_mark_typed_on_a_page_that_is_out_of_date_is_held_back(top):
    desk = desk_of(top)
    shown = desk.total("ann").results[0].work.digests[QUESTION]
    desk.save("ann", QUESTION, {"score": "0.5"}, shown)
    grade(hand_in(top / "in", {"ann_LATE_1_11_a.ipynb": GOOD.replace("ridge penalty\\n", "x\\n")}))
    desk.refresh()
    desk.save("ann", QUESTION, {"score": "2"}, shown)
    assert published(desk)["ann"][QUESTION] == ""
    write_marks(top, f"ann,{QUESTION},1,")
    assert published(desk)["ann"][QUESTION] == "1"


def test_the_pages_marks_do_not_vanish_with_their_file(top, capsys):
    type_in(desk_of(top), "ann", QUESTION, score="2")
    grade(top / "in")
    (top / "out/marks.jsonl").unlink()
    assert "is gone" in refused(capsys, top / "in")


@pytest.mark.parametrize(
    ("student", "task", "score"),
    [
        ("cy", "absorb", "1"),
        ("bo", "band_coverage", "1"),
        ("bo", "absorb", "3"),
        ("bo", "bonus", "-1"),
    ],
)
def test_the_page_keeps_no_mark_that_could_not_count(top, student, task, score):
    with pytest.raises(CourseError):
        desk_of(top).save(student, task, {"score": score}, "")
    assert not (top / "out/marks.jsonl").exists()


def test_the_question_is_shown_without_its_hints(top):
    page = views.question(desk_of(top), QUESTION, "").decode()
    assert "How many measurements" in page and "Hint" not in page


def returned(top):
    archive = zipfile.ZipFile(top / "out/feedback.zip")
    return {name: archive.read(name) for name in archive.namelist()}


def test_each_mark_stands_beside_its_answer_and_their_cells_are_unchanged(top):
    write_marks(top, f"bo,{QUESTION},1,Why $x$?")
    grade(top / "in")
    cells = nbformat.reads(returned(top)["bo_2_12_a.ipynb"].decode(), 4).cells
    theirs = [cell for cell in cells if "blr-feedback" not in cell.metadata.get("tags", ())]
    assert theirs == nbformat.reads(HALF_RIGHT, 4).cells
    above = {cell.source: before.source for before, cell in zip(cells, cells[1:])}  # noqa: RUF007
    for ours, answer in ("`absorb`: 2 / 2", 'check("absorb"'), ("Why $x$?", "**Answer to"):
        assert next(above[text] for text in above if ours in text).startswith(answer)
    assert "`weight_difference`: 0 / 3" in cells[-1].source


def test_model_answers_go_back_only_when_asked_for(tmp_path):
    source = hand_in(tmp_path / "in", {"ann.ipynb": text("absorb = 1", source="exercises")})
    for options, count in ([], 0), (["--with-solutions"], 2), ([], 2), (["--no-with-solutions"], 0):
        grade(source, *options)
        (back,) = returned(tmp_path).values()
        assert back.count(b"once more") + back.count(b"np.outer(phi, phi)") == count


def test_a_returned_notebook_can_be_handed_in_again(top):
    write_marks(top, f"ann,{QUESTION},2,A comment that is long enough to be taken for their prose")
    before = grade(top / "in", "--with-solutions")
    assert grade(hand_in(top / "in", returned(top))) == before


def test_canvas_gets_each_file_back_under_its_name_and_as_its_type(tmp_path):
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("work/a.ipynb", GOOD)
    work = {
        "all/ann_1_11_a.py": jupytext.writes(notebook(), fmt="py:percent"),
        "all/bo_2_12_b.zip": inner.getvalue(),
    }
    grade(hand_in(tmp_path / "in.zip", work))
    grade(hand_in(tmp_path, {"cy.ipynb": GOOD}) / "cy.ipynb")
    back = returned(tmp_path)
    assert list(back) == ["ann_1_11_a.py", "bo_2_12_b.zip"]
    assert "# **Your mark: 13 of 13**" in back["ann_1_11_a.py"].decode()
    compile(back["ann_1_11_a.py"], "", "exec")
    json.loads(zipfile.ZipFile(io.BytesIO(back["bo_2_12_b.zip"])).read("05_posterior_marked.ipynb"))
    assert "send them returned/cy/05_posterior_marked.ipynb" in needs_a_look(tmp_path)


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_gets_its_folders_its_lateness_and_its_comments(tmp_path, joint):
    work = {f"{who}_assignsubmission_file{joint}a.ipynb": GOOD for who in ("Ann One_5", "Bo_6")}
    source = hand_in(tmp_path / "in.zip", work)
    book = tmp_path / "book.csv"
    book.write_text(
        "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n"
        "Participant 5,Ann One,Submitted for grading - 2 days 3 hours late -  - ,,13.00,\n"
        "Participant 6,Bo,Submitted for grading,,13.00,- see me\n"
    )
    grade(source, "--gradebook", book, "--late-penalty", "1")
    for name in returned(tmp_path):  # As Moodle's importer reads a name.
        _, number, kind, plugin, *_ = name.partition("/")[0].split("_", 4)
        assert number in "56" and (kind, plugin) == ("assignsubmission", "file")
    shutil.copy(tmp_path / "out/upload.csv", book)  # It was uploaded, and downloaded again.
    write_marks(tmp_path, 'Ann One,absorb,,"β < 1, ""so"""', "Bo,bonus,2,Fine")
    grade(source)
    ann, bo = rows(tmp_path / "out/upload.csv")
    assert (ann["Grade"], bo["Grade"], bo["Feedback comments"]) == ("12", "13", "- see me")
    lines = [html.unescape(line) for line in ann["Feedback comments"].split("<br>")]
    assert lines[1:] == ["Late penalty -1: 2 days 3 hours late", 'absorb: β < 1, "so"']
    assert re.search("Bo Moodle takes no mark above 13", needs_a_look(tmp_path))


def test_a_student_whose_name_changes_keeps_their_marks(tmp_path):
    for name in "Ed Extra", "Jo Other":
        source = hand_in(tmp_path / "in.zip", {f"{name}_5_assignsubmission_file/a.ipynb": GOOD})
        (tmp_path / "book.csv").write_text(f"Identifier,Full name,Grade\nParticipant 5,{name},\n")
        grade(source, "--gradebook", tmp_path / "book.csv")
        write_marks(tmp_path, f"Ed Extra,{QUESTION},2,")
    assert rows(tmp_path / "out/upload.csv")[0]["Grade"] == str(FULL + 2)


def test_a_private_sheet_whose_points_change_and_which_is_then_out_of_reach(
    tmp_path, monkeypatch, capsys
):
    (tmp_path / "mine").mkdir()
    monkeypatch.chdir(tmp_path / "mine")
    assert main(["new", "w"]) == 0
    work = {f"{name}.ipynb": Path("solutions/w.ipynb").read_bytes() for name in ("ann", "bo")}
    grade(hand_in(tmp_path / "in", work | {"cy.ipynb": GOOD}))
    type_in(desk_of(tmp_path), "ann", "why_too_small_w", score="2")
    grade(tmp_path / "in")
    tasks = Path("solutions/tasks/w.py")
    original = tasks.read_bytes()
    for points, counted, said in (b"4", "2", "was out of 2"), (b"1", "", "It does not count"):
        tasks.write_bytes(original.replace(b"Written(stars=2", b"Written(points=" + points))
        grade(tmp_path / "in")
        assert rows(tmp_path / "out/grades.csv")[1]["why_too_small_w"] == counted
        assert said in needs_a_look(tmp_path)
    monkeypatch.chdir(tmp_path)
    for out in "out", "other":
        assert main([*GRADE, "in", "--out", out]) == 1
        assert "folder that holds its solutions/" in capsys.readouterr().err
