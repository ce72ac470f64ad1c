"""One whole assignment, from a private sheet to the feedback, with the marking done by keyboard."""

import base64
import io
import re
import signal
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import nbformat
import pytest
from classroom import grade, hand_in, needs_a_look, rows
from PIL import Image
from playwright.sync_api import expect
from support import running_desk

from blrcourse.cli import main

NAMES = "ada bea cal dev eli fay gus hal ida jon kit lou".split()  # noqa: SIM905
HOSTILE = (
    "<script>document.title = 'taken'</script><img src=x onerror=\"document.title = 'taken'\"> "
    "![](http://localhost:9/a.png) [b](javascript:document.title='taken')"
)
RIGHT = {
    "slope_w5": "slope_w5 = np.cov(load, length)[0, 1] / load.var(ddof=1)",
    "more_readings_w5": "more_readings_w5 = 'b'",
    "def moments_w5": "def moments_w5(t):\n    return t.mean(), t.var()",
}
WRONG = {
    "bea": {"slope_w5": "slope_w5 = 0"},
    "cal": {"def moments_w5": "def moments_w5(t):\n    return t.mean(), t.var(ddof=1)"},
    "dev": {"more_readings_w5": "more_readings_w5 = 'option b'"},
}


def worked(blank, name, prose):
    nb = nbformat.reads(blank, 4)
    for cell in nb.cells:
        for start, code in (RIGHT | WRONG.get(name, {})).items():
            if cell.source.startswith(start):
                cell.source = code
    answer = nb.cells[-1]
    answer.source = re.sub(r"\*Double-click.*", lambda _: prose, answer.source)
    if name == "ada":
        photo = io.BytesIO()
        Image.new("RGB", (60, 40), "grey").save(photo, "PNG")
        answer.source += "\n\n![](attachment:a.png)"
        answer.attachments = {"a.png": {"image/png": base64.b64encode(photo.getvalue()).decode()}}
    if name == "eli":
        shown = nbformat.v4.new_output("display_data", data={"text/html": HOSTILE})
        nb.cells.insert(0, nbformat.v4.new_code_cell(f"# {HOSTILE}", outputs=[shown]))
    return nbformat.writes(nb)


def scores():
    return {row["student"]: float(row["score"]) for row in rows(Path("out/grades.csv"))}


def go(page, key, heading):
    page.keyboard.press(key)
    expect(page.locator(".given h2, h1").last).to_contain_text(heading)
    page.wait_for_load_state()
    if page.locator(".given").count():
        expect(page.locator("[name=score]")).to_be_focused()


def test_a_whole_assignment(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "w5"]) == main(["handout", "w5"]) == 0
    handout = zipfile.ZipFile("handout.zip")
    assert handout.read("handout/w5.csv") == Path("solutions/w5.csv").read_bytes()
    blank = handout.read("handout/w5.ipynb").decode()

    prose = {name: f"The mean $\\bar t$ is fitted, says {name}." for name in NAMES}
    prose |= {"eli": HOSTILE, "lou": ""}
    file_of = {
        name: f"{name}{'_LATE' * (name in ('fay', 'gus'))}_{n}_{900 + n}_w5.ipynb"
        for n, name in enumerate(NAMES, start=1)
    }
    work = {file_of[name]: worked(blank, name, prose[name]) for name in NAMES}
    source = hand_in(tmp_path / "submissions.zip", work)
    book = [f"{name},{n}," for n, name in enumerate([*NAMES, "max"], start=1)]
    Path("book.csv").write_text("\n".join(["Student,ID,W5 (7)", "Points Possible,,60", *book]))
    grade(source, "--gradebook", "book.csv")
    expected = dict.fromkeys(NAMES, 4) | {"bea": 3, "cal": 2, "dev": 3}
    assert scores() == expected

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with running_desk("out", signal.SIGTERM) as address:
        for path in "", "desk.js", "question", f"{'0' * 48}/":
            with pytest.raises(urllib.error.HTTPError, match="404"):
                urllib.request.urlopen(re.sub(r"\w+/$", path, address))
        page.goto(address)
        expect(page.get_by_role("link", name="why_too_small_w5")).to_be_focused()
        go(page, "Enter", "ada")
        expect(page.locator(".posed")).to_contain_text("comes out too small")
        expect(page.locator(".posed")).to_contain_text("sample's own mean")
        assert page.locator(".answer img").evaluate("img => img.naturalWidth") == 60
        assert page.locator(".answer math").count() == 1
        page.keyboard.type("3")
        page.keyboard.press("Tab")
        page.keyboard.type("Say <why>.")
        page.keyboard.press("Control+Enter")
        expect(page.locator("output")).to_contain_text("from 0 to 2")
        expect(page.locator("[name=score]")).to_be_focused()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("1,5")
        go(page, "Enter", "bea")
        page.keyboard.press("a")
        go(page, "Enter", "cal")
        page.keyboard.type("2")
        held = []
        page.route("**/save", lambda route: held.append(route), times=1)
        page.keyboard.press("Enter")
        page.keyboard.press("Backspace")  # While the server is slow, this must not reach cal.
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()
        go(page, "Shift", "dev")

        go(page, "/", "dev")
        page.locator("#more_readings_w5 [name=score]").press("1")
        page.locator("#bonus [name=score]").fill("0.5")
        page.locator("#bonus [name=comment]").fill("Found a misprint")
        expect(page.locator("#total")).to_have_text("4.5 of 6")
        go(page, "Escape", "dev")
        for following in NAMES[4:10]:
            page.keyboard.type("2")
            go(page, "Enter", following)
        page.goto(f"{address}notebook?student=eli")
        elsewhere = {"student": "eli", "task": "slope_w5", "comment": "From another tab"}
        page.request.post(f"{address}save", form=elsewhere)
        page.locator("#slope_w5 textarea").fill("From this one")
        expect(page.locator("#slope_w5 output")).to_contain_text("elsewhere, to “From another tab”")
        page.locator("#slope_w5 textarea").press("!")
        expect(page.locator("#slope_w5 output")).to_have_text("Saved")
        expect(page.locator("main")).to_contain_text("<script>")
        assert page.title() == "eli" and not page.locator("main :is(script, img, a)").count()
        # Meanwhile a spreadsheet saves its copy, which has none of the page's marks.
        typed = ["jon,why_too_small_w5,1,", "kit,why_too_small_w5,2,", "gus,late,0,Ill"]
        Path("out/manual.csv").write_text("\n".join(["student,task,score,comment", *typed]))
        page.goto(address)
        expect(page.locator("li")).to_contain_text("11 of 11 marked")
    assert all(url.startswith((address, "data:")) for url in requests)
    written = dict.fromkeys(NAMES, 2) | {"ada": 1.5, "bea": 1.5, "dev": 3.5, "jon": 1, "lou": 0}
    expected = {name: expected[name] + written[name] for name in NAMES}
    assert scores() == expected

    grade(source, "--late-penalty", "25%")
    expected["fay"] -= 1.5
    assert scores() == expected

    again = hand_in(tmp_path, {"cal.ipynb": worked(blank, "ada", "Now with reasons.")})
    grade(again / "cal.ipynb")
    assert scores() == expected | {"cal": 4} and "has changed since" in needs_a_look(tmp_path)
    with running_desk("out") as address:
        page.goto(f"{address}question?task=why_too_small_w5")
        expect(page.locator(".answer")).to_contain_text("Now with reasons.")
        page.get_by_role("button", name="Keep it").press("Enter")
        expect(page.locator("output")).to_have_text("Saved")
        page.goto(address)
        page.get_by_role("button", name="Update the results").press("Enter")
        expect(page.get_by_role("status")).to_be_visible()
        expected["cal"] = 6
        assert scores() == expected
    grade(source)
    assert scores() == expected

    filled = {row["Student"]: row["W5 (7)"] for row in rows(Path("out/upload.csv"))[1:]}
    assert filled == {name: f"{10 * score:g}" for name, score in expected.items()} | {"max": ""}
    page.goto((tmp_path / "out/report.html").as_uri())
    expect(page.locator("#students tr", has_text="fay")).to_contain_text("4.5 / 6")
    expect(page.locator("#students tr", has_text="fay")).to_contain_text("late")
    expect(page.get_by_text("nothing handed in").locator("..")).to_contain_text("max")

    returned = zipfile.ZipFile("out/feedback.zip")
    assert sorted(returned.namelist()) == sorted(work)
    for name, score in expected.items():
        nb = nbformat.reads(returned.read(file_of[name]).decode(), 4)
        nbformat.validate(nb)
        assert f"Your mark: {score:g} of 6" in nb.cells[0].source
        assert ("Say <why>." in nb.cells[-1].source) == (name in ("ada", "bea"))
        assert "sample's own mean" not in nbformat.writes(nb)
