"""Every slide of every deck, opened from disk in a real browser."""

import base64
import io
import re

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect
from support import LECTURES

from blrcourse.cli import main

# What is wrong with the slide that is showing, with all its steps revealed.
FAULTS = """() => {
    const page = Reveal.getCurrentSlide().querySelector(".page"), faults = [];
    const bottom = page.querySelector(".body").getBoundingClientRect().bottom;
    for (const e of page.querySelectorAll(":not(svg *, math, math *, mjx-assistive-mml)")) {
        const box = e.getBoundingClientRect(), say = what => faults.push(`${e.tagName} ${what}`);
        if (!box.width || !box.height) continue;
        if (box.left < 0 || box.top < 0) say("overflows");
        if (box.right > 1250 || box.bottom > bottom + 2) say("overflows");
        if ([...e.childNodes].some(n => n.nodeType === 3 && n.data.trim())) {
            if (parseFloat(getComputedStyle(e).fontSize) < 20) say("has small type");
            if (!e.closest("pre, code") && /\\$|\\\\[a-z]{2}/.test(e.innerText)) say("shows TeX");
        }
        if (e.tagName === "svg") {
            if (box.width < 0.8 * e.width.baseVal.value) say("is shrunk");
            if (e.querySelector('[data-mml-node=merror], [fill=red]')) say("has a TeX error");
        }
        if (e.tagName === "IMG" && !(e.naturalWidth && e.alt)) say("is broken");
        if (e.matches("figure img") && box.height < 330) say("is small");
    }
    if (!page.querySelector(".cell") && !page.matches(".title")) faults.push("empty");
    return faults.map(fault => `slide ${Reveal.getIndices().h + 1}: ${fault}`);
}"""


def present(page, deck):
    """Open the deck, and return what is wrong with it."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(deck.as_uri())
    page.locator(".reveal.ready").wait_for()
    faults = page.evaluate(
        f"() => Reveal.getSlides().flatMap((_, n) => (Reveal.slide(n, 0, 99), ({FAULTS})()))"
    )
    return faults + [url for url in requests if not url.startswith((deck.as_uri(), "data:"))]


@pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)
def test_a_deck_is_fit_to_show(page, lecture, tmp_path):
    assert main(["slides", str(lecture), "--out", str(tmp_path)]) == 0
    deck = tmp_path / f"{lecture.stem}.slides.html"
    assert deck.stat().st_size < 15e6
    assert present(page, deck) == []
    # Our own slides are written to fit, and need no continuing.
    assert page.locator("[data-continued] .body").all_text_contents() == []
    assert page.locator("aside.notes p").count() > 5
    assert page.locator(".notes [data-mml-node=merror], .notes [fill=red]").count() == 0

    explorers = page.locator(".explorer").all()
    assert len(explorers) == lecture.read_text(encoding="utf-8").count("Run this cell to move")
    for explorer in explorers:
        explorer.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h, 0, 99)")
        explorer.locator("input").press("Home")
        before = explorer.locator("img").screenshot()
        explorer.locator("input").press("End")
        assert explorer.locator("img").screenshot() != before
        explorer.locator("input").press("PageDown")
        expect(page.locator(".present .explorer")).to_have_count(0)


@pytest.fixture
def own_lecture(tmp_path, monkeypatch):
    """A lecture with no slide marks, and far too much in every cell."""
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (1600, 1600), "teal").save(file := io.BytesIO(), "PNG")
    (tmp_path / "my photo.png").write_bytes(file.getvalue())
    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    pasted = {"p.png": {"image/png": base64.b64encode(file.getvalue()).decode()}}
    cells = [
        text(
            "# Mine <b>\n\nAn opening.\n## Prose\nThe point is $\\mathbf{w}$. "
            + "More words. " * 200
        ),
        text("## List\n\n" + "\n".join(f"- item{n} $\\mathcal{{N}}$" for n in range(40))),
        text("| a | b |\n|-|-|\n" + "\n".join(f"| row{n} | x |" for n in range(30))),
        text("![A photo](my%20photo.png)\n\n![Pasted](attachment:p.png)", attachments=pasted),
        text("word " * 600, metadata={"slideshow": {"slide_type": "slide"}}),
        code("import matplotlib.pyplot as plt"),
        code("for n in range(60):\n    print(f'line{n} </script><i>')"),
        code("plt.plot([1, 3, 2]);"),
        code("import pandas as pd\npd.DataFrame({f'a_wide_heading_{n}': [n] for n in range(9)})"),
        text("Prof. Smith et al. Found a line. " + "It is long. " * 30),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    return tmp_path / "mine.ipynb"


def test_a_teachers_own_lecture_fits_and_loses_nothing(page, own_lecture):
    assert main(["slides", "mine.ipynb", "--pdf"]) == 0
    deck = own_lecture.parent / "slides/mine.slides.html"
    assert present(page, deck) == []
    shown = " ".join(page.locator(".page").all_text_contents())
    for word, count in ("item", 40), ("row", 30), ("line", 60):
        assert re.findall(rf"{word}(\d+)", shown) == [str(n) for n in range(count)]
    assert shown.count("word") == 600 and "</script><i>" in shown and "plt" not in shown
    assert "Prof. Smith et al. Found a line." in shown
    assert "More words" in "".join(page.locator(".notes").all_text_contents())
    pages = re.findall(rb"/Type /Page\b", deck.with_suffix(".pdf").read_bytes())
    assert len(pages) == page.locator(".page").count()


def test_errors_are_clear_and_leave_the_earlier_deck(own_lecture, capsys, monkeypatch):
    deck = own_lecture.parent / "mine.slides.html"
    deck.write_text("earlier")
    own_lecture.write_bytes(own_lecture.read_bytes().replace(b"range(60)", b"range(sixty)"))
    assert main(["slides", "mine.ipynb", "--out", "."]) == 1 and deck.read_text() == "earlier"
    assert re.search(r"Cell 7 of mine failed.*NameError", capsys.readouterr().out, re.S)
    assert main(["slides", "99"]) == 1 and "05_posterior" in capsys.readouterr().err
    monkeypatch.setenv("BLR_CHROMIUM", "absent")
    assert main(["slides", "05", "--pdf"]) == 1 and "apt install" in capsys.readouterr().err
