"""Making a deck, and looking at it in a browser."""

import nbformat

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


def _cell(make, source, mark, metadata, **fields):
    marks = {"slideshow": {"slide_type": mark}} if mark else {}
    return make(source, metadata=marks | metadata, **fields)


def text(source, mark="", **fields):
    return _cell(nbformat.v4.new_markdown_cell, source, mark, {}, **fields)


def code(source, mark="", **metadata):
    return _cell(nbformat.v4.new_code_cell, source, mark, metadata)


def write_lecture(path, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    return str(path)


def make_deck(folder, *cells):
    assert main(["slides", write_lecture(folder / "mine.ipynb", *cells), "--out", str(folder)]) == 0
    return folder / "mine.slides.html"
