"""A gradebook comes back as it went in, but for our own cells."""

import pytest
from classroom import FULL, grade, hand_in, needs_a_look, refused, rows, text
from support import ROOT

GOOD = text()
WORSE = text("ridge_penalty = 1")
CANVAS = {
    "oneann_11_901_a.ipynb": GOOD,
    "twobo_12_902_a.ipynb": WORSE,
    "řezáčcy_13_903_a.ipynb": GOOD,
}
MOODLE = "Identifier,Full name,Group,Grade,Maximum Grade\n"


def filled(tmp_path, work, contents, name="book.csv"):
    book = tmp_path / name
    book.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    grade(hand_in(tmp_path / "in.zip", work), "--gradebook", book)
    return (tmp_path / "out" / f"upload{book.suffix}").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1250", "utf-16"])
def test_only_our_cells_change(tmp_path, encoding):
    book = (
        'LastName,FirstName,ID,Notes,Sheet (8)\r\n    Points Possible,,,,13\r\n'
        'One,Ann,11,"- see me,\r\n""soon""",{}\r\n"Two",Bo,12,=1+1,EX\n'
        "Řezáč,Cy,13,ť,7.50\r\n\r\nFour,Di,14,,3"
    )  # fmt: skip
    upload = filled(tmp_path, CANVAS, book.format("").encode(encoding))
    assert upload == book.format(FULL).encode(encoding)
    look = needs_a_look(tmp_path)
    assert "has EX for Two" in look and "has 7.50" in look and "keeps the gradebook's 3" in look
    assert "group" not in look


def test_our_own_earlier_mark_is_replaced(tmp_path):
    book = "Student,ID,Sheet (8)\nOne Ann,11,{}\n"
    first = filled(tmp_path, {"oneann_11_901_a.ipynb": WORSE}, book.format(""))
    assert filled(tmp_path, {"oneann_11_905_a.ipynb": GOOD}, first) == book.format(FULL).encode()


def test_the_points_possible_are_found_under_any_label(tmp_path):
    book = "Student,ID,Sheet (8)\n,,Manual Posting\nPunten mogelijk,,26\nOne Ann,11,{}\n"
    assert filled(tmp_path, {"oneann_11_901_a.ipynb": GOOD}, book.format("")).endswith(b",26\n")


def test_blackboards_tabs_and_quotes(tmp_path):
    book = '"Username"\t"W [Total Pts: 26 Score] |3"\r\n"ann"\t"{}"\r\n'
    work = {"W_ann_poging_2027-01-02-10-00-00_a.ipynb": GOOD}
    upload = filled(tmp_path, work, book.format("Needs Grading").encode("utf-16"), "gc.xls")
    assert upload == book.format(26).encode("utf-16")


def test_a_moodle_groups_mark_goes_to_its_members(tmp_path):
    work = {
        "Team AB_7_assignsubmission_file/a.ipynb": WORSE,
        "Other_8_assignsubmission_file/a.ipynb": GOOD,
    }
    people = ["7,Cy C,Team C", "8,Di D,Team C", "21,Ann A,Team A/B", "22,Bo B,Team A/B"]
    filled(tmp_path, work, MOODLE + "".join(f"Participant {one},,13\n" for one in people))
    assert [row["Grade"] for row in rows(tmp_path / "out/upload.csv")] == ["", "", "12", "12"]
    assert "Other" in needs_a_look(tmp_path)


def test_a_canvas_groups_other_members_are_mentioned(tmp_path):
    filled(tmp_path, {"team3_11_901_a.ipynb": GOOD}, 'Student,ID,Sheet (8)\n"One, Ann",11,\n')
    assert "group's work" in needs_a_look(tmp_path)


def test_a_moodle_scale_is_refused(tmp_path, capsys):
    book = (
        hand_in(tmp_path, {"book.csv": "Identifier,Grade,Scale\nParticipant 1,,Pass\n"})
        / "book.csv"
    )
    assert "scale" in refused(
        capsys, hand_in(tmp_path / "in", {"a.ipynb": GOOD}), "--gradebook", book
    )


def test_a_sheet_that_half_the_class_handed_in_counts(tmp_path):
    other = (ROOT / "solutions/04_design_matrix.py").read_text(encoding="utf-8")
    folder = hand_in(tmp_path / "in", {"ann/a.ipynb": GOOD, "ann/b.py": other, "bo/a.ipynb": GOOD})
    book = (
        hand_in(tmp_path, {"book.csv": "Username,W [Total Pts: 100] |3\nann,\nbo,\n"}) / "book.csv"
    )

    def marks(*options):
        grade(folder, "--gradebook", book, *options)
        return [float(row["W [Total Pts: 100] |3"]) for row in rows(tmp_path / "out/upload.csv")]

    ann, bo = marks()
    assert ann == 100 and bo < 60 and "--sheets" in needs_a_look(tmp_path)
    assert marks("--sheets", "05") == marks() == [100, 100]


def test_points_possible_whose_comma_could_be_either_are_refused(tmp_path, capsys):
    book = 'Student,ID,Sheet (8)\nPoints Possible,,"1,000"\nOne Ann,11,\n'
    hand_in(tmp_path, {"book.csv": book})
    source = hand_in(tmp_path / "in.zip", CANVAS)
    assert "thousands or decimals" in refused(capsys, source, "--gradebook", tmp_path / "book.csv")
