"""A class that is graded again, after the teacher has added or chosen a file."""

import json
import os
import sys
import unicodedata
import zipfile
from pathlib import Path

import nbformat
import pytest
from classroom import FULL, grade, hand_in, needs_a_look, refused, rows, text

from blrcourse.errors import CourseError
from blrcourse.grading import journal
from blrcourse.grading.record import Record
from blrcourse.grading.work import HandIn

GOOD = text()
WORSE = text("ridge_penalty = 1")
EXPORTED = "# In[1]:\n\n\nridge_penalty = 1 / 16\n\n\n# In[2]:\n\n\nwhat_narrows = 'c'\n"
PLATFORMS = {
    "Canvas": ("leeann_LATE_1_91_a.ipynb", "raybo_2_92_a.ipynb", "leeann"),
    "Moodle": (
        "Ann Lee_5_assignsubmission_file/a.ipynb",
        "Bo Ray_6_assignsubmission_file/a.ipynb",
        "Ann Lee",
    ),
}


def less_notes(grades):
    return {name: row | {"notes": ""} for name, row in grades.items()}


def returned_names(top):
    return sorted(zipfile.ZipFile(top / "out/feedback.zip").namelist())


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_file_added_by_hand_counts_alike_among_the_class_and_alone(tmp_path, platform):
    hers, his, name = PLATFORMS[platform]
    work = {hers: WORSE, his: GOOD}
    mended = {f"{name}.ipynb": GOOD}
    alone, among, at_once = (tmp_path / route for route in ("alone", "among", "at once"))

    grade(hand_in(alone / "in", work))
    expected = grade(hand_in(alone / "mail", mended))
    assert len(expected) == 2 and expected[name]["score"] == str(FULL)
    assert bool(expected[name]["late"]) == (platform == "Canvas")

    grade(hand_in(among / "in", work))
    for top in among, at_once:
        assert less_notes(grade(hand_in(top / "in", work | mended))) == less_notes(expected)
        assert returned_names(top) == returned_names(alone)
        assert f"{name}.ipynb did not come through the platform" in needs_a_look(top)
        assert len(rows(top / "out/files.csv")) == 3


@pytest.fixture(params=["alone", "among"])
def sent_by_hand(request, tmp_path):
    """Grade the platform's `work`, and then with `mended` sent by hand, by each route."""

    def run(work, mended, *options):
        grade(hand_in(tmp_path / "in.zip", work), *options)
        if request.param == "alone":
            return grade(hand_in(tmp_path / "mail", mended))
        return grade(hand_in(tmp_path / "in.zip", work | mended))

    return run


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_fresh_download_undoes_a_file_sent_by_hand_only_with_new_work(
    tmp_path, sent_by_hand, platform
):
    hers, his, name = PLATFORMS[platform]
    sent_by_hand({hers: WORSE, his: GOOD}, {f"{name}.ipynb": GOOD})
    for _ in range(2):
        grades = grade(hand_in(tmp_path / "in.zip", {hers: WORSE, his: GOOD}))
        assert grades[name]["score"] == str(FULL) and "still replaces" in needs_a_look(tmp_path)
    grades = grade(hand_in(tmp_path / "in.zip", {hers: text("ridge_penalty = 2"), his: GOOD}))
    assert grades[name]["score"] == str(FULL - 1)
    assert f"replaces {name}.ipynb" in needs_a_look(tmp_path)


def test_a_file_that_was_added_from_the_start_outlasts_a_fresh_download(tmp_path):
    hers, his, name = PLATFORMS["Canvas"]
    grade(hand_in(tmp_path / "in.zip", {hers: WORSE, his: GOOD, f"{name}.ipynb": GOOD}))
    source = hand_in(tmp_path / "in.zip", {hers: WORSE, his: GOOD})
    assert grade(source)[name]["score"] == str(FULL)
    assert grade(source, "--attempt", hers)[name]["score"] == str(FULL - 1)


def test_an_unreadable_file_on_the_platform_still_says_that_it_was_late(sent_by_hand):
    hers, his, name = PLATFORMS["Canvas"]
    grades = sent_by_hand(
        {hers: GOOD[:900], his: GOOD}, {f"{name}.ipynb": GOOD}, "--late-penalty=2"
    )
    assert (grades[name]["score"], grades[name]["late"]) == (str(FULL - 2), "handed in late")


@pytest.mark.parametrize("route", ["mail", "in"])
def test_a_file_that_could_be_a_namesakes_is_refused(tmp_path, capsys, route):
    rows = "Identifier,Full name,Grade\nParticipant 5,Ann Lee,\nParticipant 7,Ann Lee,\n"
    book = hand_in(tmp_path, {"book.csv": rows}) / "book.csv"
    grade(hand_in(tmp_path / "in", {PLATFORMS["Moodle"][0]: GOOD}), "--gradebook", book)
    source = hand_in(tmp_path / route, {"Ann Lee.ipynb": WORSE})
    assert "more than one Ann Lee" in refused(capsys, source)
    grade(hand_in(tmp_path / "named", {"Ann Lee_7_assignsubmission_file/a.ipynb": WORSE}))
    upload = (tmp_path / "out/upload.csv").read_text()
    assert f"5,Ann Lee,{FULL}\n" in upload and f"7,Ann Lee,{FULL - 1}\n" in upload


def test_an_earlier_choice_of_attempt_does_not_undo_a_later_file(tmp_path):
    work = {"leeann_1_91_a.ipynb": WORSE, "leeann_1_92_b.ipynb": text("ridge_penalty = 2")}
    source = hand_in(tmp_path / "in.zip", work)
    grade(source, "--attempt", "leeann_1_91_a.ipynb")
    grade(hand_in(tmp_path / "mail", {"leeann.ipynb": GOOD}))
    assert grade(source)["leeann"]["score"] == str(FULL)
    assert grade(source, "--attempt", "leeann_1_91_a.ipynb")["leeann"]["score"] == str(FULL - 1)
    grade(hand_in(source, work | {"leeann.ipynb": GOOD}))
    assert "leeann.ipynb: not marked, as the teacher chose" in needs_a_look(tmp_path)


@pytest.mark.parametrize("name", ["Ann Lee", "Ann Zorn"])
def test_a_renamed_student_is_regraded_under_either_name(tmp_path, sent_by_hand, name):
    grade(hand_in(tmp_path / "in.zip", {PLATFORMS["Moodle"][0]: WORSE}))
    book = hand_in(tmp_path, {"b.csv": "Identifier,Full name,Grade\nParticipant 5,Ann Zorn,\n"})
    work = {"Ann Zorn_5_assignsubmission_file/a.ipynb": WORSE}
    grades = sent_by_hand(work, {f"{name}.ipynb": GOOD}, "--gradebook", book / "b.csv")
    assert list(grades) == ["Ann Lee"]
    assert (tmp_path / "out/upload.csv").read_text().endswith(f"Ann Zorn,{FULL}\n")


@pytest.mark.parametrize("raw", ["my raw notes here", "Two paragraphs.\n\nOf them, you see."])
@pytest.mark.parametrize("code", ["k = 16", "k = 1\n\n\n# The right one.\nk = 16"])
def test_a_raw_cell_in_an_exported_script_costs_no_code(tmp_path, code, raw):
    script = f"# In[1]:\n\n\n{code}\n\n{raw}\n# In[2]:\n\n\nridge_penalty = 1 / k\n\n\n"
    script += "# In[3]:\n\n\nwhat_narrows = 'c'\n"
    assert grade(hand_in(tmp_path / "in", {"ann.py": script}))["ann"]["score"] == "2"


def test_a_late_plain_file_is_not_said_to_be_sent_by_hand(tmp_path):
    worksheet = (
        "Identifier,Full name,Status,Grade\nParticipant 5,Ann Lee,Submitted - 2 days late,\n"
    )
    book = hand_in(tmp_path, {"b.csv": worksheet}) / "b.csv"
    grades = grade(hand_in(tmp_path / "in", {"Ann Lee.ipynb": GOOD}), "--gradebook", book)
    assert grades["Ann Lee"]["late"]
    assert "sent by hand" not in needs_a_look(tmp_path)


def test_a_file_sent_by_hand_is_as_late_as_the_last_on_the_platform(tmp_path, sent_by_hand):
    work = {"leeann_1_91_a.ipynb": WORSE, "leeann_LATE_1_92_a.ipynb": GOOD[:900]}
    assert sent_by_hand(work, {"leeann.ipynb": GOOD})["leeann"]["late"]
    assert "sent by hand counts as late" in needs_a_look(tmp_path)
    extended = {name.replace("_LATE", ""): content for name, content in work.items()}
    hers = grade(hand_in(tmp_path / "again.zip", extended))["leeann"]
    assert (hers["score"], hers["late"]) == (str(FULL), "")


def test_a_namesake_is_regraded_under_the_name_in_the_report(sent_by_hand):
    work = {f"Ann Lee_{id}_assignsubmission_file/a.ipynb": WORSE for id in (5501, 5507)}
    grades = sent_by_hand(work, {"Ann Lee (5507).ipynb": GOOD})
    scores = {name: int(row["score"]) for name, row in grades.items()}
    assert scores == {"Ann Lee (5501)": FULL - 1, "Ann Lee (5507)": FULL}


def test_a_gradebook_that_comes_later_and_shows_a_namesake_gets_no_mark(tmp_path, sent_by_hand):
    work = {PLATFORMS["Moodle"][0]: WORSE}
    sent_by_hand(work, {"Ann Lee.ipynb": GOOD})
    rows = "Identifier,Full name,Grade\nParticipant 5,Ann Lee,\nParticipant 7,Ann Lee,\n"
    book = hand_in(tmp_path, {"book.csv": rows}) / "book.csv"
    grade(hand_in(tmp_path / "in.zip", work), "--gradebook", book)
    assert (tmp_path / "out/upload.csv").read_text() == rows
    assert "may be a namesake's" in needs_a_look(tmp_path)


def test_a_file_that_was_sent_under_the_wrong_name_is_reported(tmp_path, sent_by_hand):
    hers, his, _ = PLATFORMS["Canvas"]
    sent_by_hand({hers: WORSE, his: text("ridge_penalty = 2")}, {"leeann.ipynb": GOOD})
    grade(hand_in(tmp_path / "corrected", {"raybo.ipynb": GOOD}))
    assert "leeann.ipynb is the same notebook as raybo's" in needs_a_look(tmp_path)


def test_a_file_sent_by_hand_counts_under_the_first_attempt_and_over_a_script(
    tmp_path, sent_by_hand
):
    work = {"leeann_1_91_a.py": "# %%\nridge_penalty = 1 / 16\n# %%\nwhat_narrows = 'c'\n"}
    grades = sent_by_hand(work, {"leeann.ipynb": GOOD}, "--attempt", "first")
    assert grades["leeann"]["score"] == str(FULL)
    assert grade(hand_in(tmp_path / "in.zip", work))["leeann"]["score"] == str(FULL)


def test_a_rule_for_all_ends_a_chosen_attempt_in_a_download_of_another_name(tmp_path):
    work = {"leeann_1_91_a.ipynb": WORSE, "leeann_1_92_b.ipynb": GOOD}
    grade(hand_in(tmp_path / "in.zip", work))
    grade(tmp_path / "in.zip", "--attempt", "leeann_1_91_a.ipynb")
    grades = grade(hand_in(tmp_path / "again.zip", work), "--attempt", "last")
    assert grades["leeann"]["score"] == str(FULL)


def test_a_namesake_does_not_take_the_place_of_a_student_whose_name_changed():
    record = Record(students={"Ann": HandIn("Ann", "1")})
    record.add([HandIn("Aa", "1"), HandIn("Ann", "2")], "in")
    assert {name: one.id for name, one in record.students.items()} == {"Ann": "1", "Ann (2)": "2"}
    with pytest.raises(CourseError, match="both be called Ann"):
        record.add([HandIn("Aa", "1"), HandIn("Ann")], "in")


def test_one_students_chosen_attempt_is_no_one_elses(tmp_path):
    drafts = {"ann/s.ipynb": WORSE, "bo/s.ipynb": WORSE}
    source = hand_in(tmp_path / "in", drafts | {"ann/t.ipynb": GOOD, "bo/t.ipynb": GOOD})
    for draft in drafts:
        os.utime(source / draft, (10**9, 10**9))
    grade(source)
    (source / "ann").rename(tmp_path / "ann")
    grade(tmp_path / "ann", "--attempt", "s.ipynb")
    (tmp_path / "ann").rename(source / "ann")
    assert [row["score"] for row in grade(source).values()] == [str(FULL - 1), str(FULL)]


def test_a_folder_whose_accent_macos_has_parted_is_its_students(tmp_path):
    parted = unicodedata.normalize("NFD", "José")
    grade(hand_in(tmp_path / "in", {f"{parted}/a.ipynb": WORSE, "bo/a.ipynb": GOOD}))
    grades = grade(hand_in(tmp_path / parted, {"second try.ipynb": GOOD}))
    assert list(grades) == ["bo", "José"] and grades["José"]["score"] == str(FULL)


def test_an_exported_script_goes_back_as_a_script_and_as_a_notebook_that_opens(tmp_path):
    grades = grade(hand_in(tmp_path / "in.zip", {"leeann_1_91_a.py": EXPORTED}))
    assert grades["leeann"]["score"] == "2"
    script = zipfile.ZipFile(tmp_path / "out/feedback.zip").read("leeann_1_91_a.py")
    assert b"Your mark: 2 of" in script and b"ridge_penalty = 1 / 16" in script
    (marked,) = tmp_path.glob("out/returned/*/*.ipynb")
    nbformat.validate(nbformat.read(marked, 4))


def test_canvas_numbers_a_module_that_is_handed_in_again(tmp_path):
    uses = "from tools import value\nridge_penalty = value * float(open('data.txt').read())"
    work = {
        "leeann_1_91_tools.py": "value = 0",
        "leeann_1_92_a-1.ipynb": text("open('data-1.txt')", uses),
        "leeann_1_93_tools-1.py": "value = 1 / 16",
        "leeann_1_94_data.txt": "1",
        "leeann_1_95_data-1.txt": "2",  # Their code names it, so it is another file.
    }
    assert grade(hand_in(tmp_path / "in.zip", work))["leeann"]["score"] == str(FULL)


def test_an_edited_returned_notebook_stops_the_run_before_any_marking(tmp_path, capsys):
    source = hand_in(tmp_path / "in", {"ann.ipynb": GOOD})
    grade(source)
    (marked,) = tmp_path.glob("out/returned/*/*.ipynb")
    marked.write_bytes(marked.read_bytes() + b"\n")
    capsys.readouterr()
    message = refused(capsys, source)
    assert "has been edited" in message and "Marking:" not in message


def test_a_table_that_is_open_in_a_spreadsheet_changes_none(tmp_path, capsys, monkeypatch):
    source = hand_in(tmp_path / "in", {"ann.ipynb": WORSE})
    book = hand_in(tmp_path, {"book.csv": "Username,W |3\nann,\n"}) / "book.csv"
    grade(source, "--gradebook", book)
    before = {path: path.read_bytes() for path in tmp_path.glob("out/*.*")}
    replace = Path.replace

    def as_on_windows(draft, path):
        if path.name == "upload.csv":
            raise PermissionError("Access is denied")
        return replace(draft, path)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", as_on_windows)
    with (tmp_path / "out/upload.csv").open("rb"):
        assert "upload.csv could not be" in refused(capsys, hand_in(source, {"ann.ipynb": GOOD}))
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_a_journal_that_was_mended_by_hand_takes_more_marks(tmp_path, ending):
    path = tmp_path / journal.NAME
    first, second = (journal.Change("ann", "task", "score", text, "", "") for text in "12")
    path.write_bytes((json.dumps(vars(first)) + ending).encode())
    journal.append(path, second)
    assert journal.read(path, Record()) == [first, second]
