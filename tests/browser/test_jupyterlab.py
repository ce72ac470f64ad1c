"""The course in real JupyterLab, started by `blr lab`."""

import io

import numpy as np
import pytest
from labpage import (
    NOTEBOOK,
    NUMBERS,
    PICTURE,
    assert_no_error_shows,
    first_explorer,
    open_notebook,
    run_all,
    scroll_to,
)
from PIL import Image
from playwright.sync_api import expect
from support import running_lab

from blrcourse import files
from blrcourse.drawing.stage import Stage
from blrcourse.figures.start_here import first_slider

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


def test_the_first_page_is_lecture_00(page, lab):
    open_notebook(page, *lab)
    expect(page.locator(f"{NOTEBOOK} h1")).to_contain_text("Start here")
    expect(page.get_by_alt_text("Velocity against distance for 24 nebulae")).to_be_attached()


def test_a_slider_changes_the_picture(page, lab):
    open_notebook(page, *lab, "lectures/00_start_here.ipynb")
    assert_no_error_shows(page)
    run_all(page)
    assert_no_error_shows(page)

    explorer = first_explorer(page)
    picture, handle = explorer.locator(PICTURE), explorer.locator(".noUi-handle").first
    before, numbers = picture.screenshot(), explorer.locator(NUMBERS).text_content()
    handle.focus()
    page.keyboard.press("ArrowRight")
    expect(explorer.locator(NUMBERS)).not_to_have_text(numbers)
    assert picture.screenshot() != before
    assert_no_error_shows(page)

    with page.expect_response(
        lambda r: r.request.method == "PUT" and "/contents/" in r.url
    ) as save:
        page.keyboard.press("ControlOrMeta+s")
    saved = page.request.get(save.value.url).text()
    assert "Run this cell to move" in saved and "jupyter.widget" not in saved


def test_a_learner_works_a_sheet(page, lab):
    open_notebook(page, *lab, "exercises/05_posterior.ipynb")
    editor = page.locator(f"{NOTEBOOK} .cm-content", has_text="prior_precision = ").first
    verdicts = page.locator(f"{NOTEBOOK} .blr-verdict")
    for answer, said in ("9", "prior's variance"), ("1 / 9", "correct"):
        editor.fill(f"prior_precision = {answer}")
        run_all(page)
        page.locator(f"{NOTEBOOK} .jp-WindowedPanel-outer").evaluate("e => e.scrollTop = 300")
        expect(verdicts.filter(has_text="prior_precision")).to_have_count(1)
        expect(verdicts.filter(has_text="prior_precision")).to_contain_text(said)
    assert_no_error_shows(page)


def test_a_fast_drag_ends_on_the_right_picture_with_no_backlog(page, lab):
    open_notebook(page, *lab, "lectures/00_start_here.ipynb")
    run_all(page)
    explorer = first_explorer(page)
    track = explorer.locator(".noUi-target").bounding_box()
    explorer.locator(".noUi-handle").hover()
    page.mouse.down()
    explorer.locator(".widget-html-content").first.evaluate(
        "e => { window.loads = 0; new MutationObserver(() => loads++).observe(e, {childList: true}) }"
    )
    for side in 1, 0, 1, 0, 1:
        page.mouse.move(track["x"] + side * track["width"], track["y"], steps=12)
    page.mouse.up()
    released = page.evaluate("window.loads")
    expect(explorer.locator(NUMBERS)).to_contain_text("1078 ± 513")
    page.wait_for_timeout(1000)
    assert page.evaluate("window.loads") - released <= 3
    image, _ = Stage(first_slider).render(N=24)
    shown = Image.open(io.BytesIO(explorer.locator(PICTURE).screenshot())).convert("RGB")
    small = [np.asarray(each.resize((180, 95)), dtype=float) for each in (image, shown)]
    assert np.abs(small[0] - small[1]).mean() < 2


def test_an_explorers_cell_runs_in_a_fresh_kernel(page, lab):
    open_notebook(page, *lab, "lectures/06_predictive.ipynb")
    cell = page.locator(f"{NOTEBOOK} .jp-CodeCell", has_text="Run this cell to move")
    scroll_to(page, cell).locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(page.locator(f"{NOTEBOOK} .blr-explorer .noUi-handle").first).to_be_visible()


def test_coming_back_opens_the_same_lecture_with_work_saved_and_blr_at_hand(page, tmp_path):
    sheet = tmp_path / "my-course/exercises/05_posterior.ipynb"
    with running_lab(tmp_path) as (address, token):
        open_notebook(
            page, address.replace("lectures/00_start_here", "exercises/05_posterior"), token
        )
        editor = page.locator(f"{NOTEBOOK} .cm-content", has_text="prior_precision = ").first
        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
            editor.fill("prior_precision = 1 / 9")
    assert b"1 / 9" in sheet.read_bytes()

    with running_lab(tmp_path) as server:
        open_notebook(page, *server)
        expect(page.locator(f"{NOTEBOOK} h1")).to_contain_text("05 ·")
        page.get_by_role("menuitem", name="File", exact=True).click()
        for item in "New", "Terminal":
            page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()
        page.locator(".jp-Terminal .xterm-screen").click()
        page.wait_for_timeout(2000)
        page.keyboard.type("blr check 05 > said.part; mv said.part said.txt\n")
        said = tmp_path / "my-course/said.txt"
        next(_ for _ in range(600) if said.exists() or page.wait_for_timeout(100))
    assert "05_posterior: 1 of" in files.text(said.read_bytes())  # PowerShell writes UTF-16.
