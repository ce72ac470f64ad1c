"""Every notebook that a learner reads, in JupyterLab in a window of 900 px."""

import pytest
from labpage import NOTEBOOK, open_notebook, scroll_through
from support import LECTURES, ROOT, running_lab, sampled

PAGES = [*LECTURES, *sorted(ROOT.glob("companion/*.ipynb"))]
FAULTS = """notebook => {
    const faults = [], all = selector => [...notebook.querySelectorAll(selector)];
    const near = e => e.closest(".jp-Cell").textContent.replace(/\\s+/g, " ").slice(0, 70);
    all("details").forEach(details => (details.open = true));
    for (const e of all(".jp-RenderedMarkdown :is(mjx-math, table)")) {
        const excess = e.getBoundingClientRect().right
            - e.closest(".jp-RenderedMarkdown").getBoundingClientRect().right;
        if (excess > 1) faults.push(`${Math.round(excess)} px too wide: ${near(e)}`);
    }
    for (const e of all("mjx-merror")) faults.push(`TeX error: ${near(e)}`);
    for (const e of all(".jp-RenderedText pre").filter(e => e.clientWidth)) {
        const style = getComputedStyle(e), pen = document.createElement("canvas").getContext("2d");
        pen.font = `${style.fontSize} ${style.fontFamily}`;
        if (style.wordBreak !== "normal") faults.push("printed numbers may break");
        for (const line of e.textContent.split("\\n").map(line => line.trimEnd())) {
            const isTable = /\\S {2}|\\d[ ,]+-?\\d/.test(line.replace(/\\d,\\d/g, "0"));
            const wraps = pen.measureText(line).width > e.clientWidth;
            if (isTable && wraps) faults.push(`wraps: ${line}`);
        }
    }
    for (const e of all(".jp-CodeCell .cm-scroller")) {
        if (e.scrollWidth > e.clientWidth + 1) faults.push(`code does not wrap: ${near(e)}`);
    }
    return faults;
}"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.mark.parametrize("path", sampled(PAGES, every=21), ids=lambda path: path.stem)
def test_it_can_be_read_at_900_px(page, lab, path):
    page.set_viewport_size({"width": 900, "height": 2400})
    open_notebook(page, *lab, path.relative_to(ROOT).as_posix())
    faults = set()
    for _ in scroll_through(page, step=2000):
        faults.update(page.locator(NOTEBOOK).evaluate(FAULTS))
    assert not faults, "\n".join(sorted(faults))
