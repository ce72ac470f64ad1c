"""Every slide of every deck of the course, opened from disk in a real browser."""

import pytest
from decks import code, make_deck, present, text
from playwright.sync_api import expect
from support import LECTURES, sampled

from blrcourse.cli import main

GO_TO = "e => Reveal.slide(Reveal.getIndices(e.closest('section')).h, 0, 99)"


def settle(page):
    page.wait_for_function("!document.querySelector('.explorer[aria-busy=true]')")


@pytest.mark.parametrize("lecture", sampled(LECTURES, every=14), ids=lambda path: path.stem)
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
        explorer.evaluate(GO_TO)
        for control in explorer.locator("input, select").all():
            start = control.input_value()
            page.keyboard.press("Tab")
            page.keyboard.press("End")
            settle(page)
            before = explorer.locator(".view").inner_html()
            page.keyboard.press("Home")
            settle(page)
            assert explorer.locator(".view").inner_html() != before
            control.evaluate("(e, start) => (e.value = start)", start)
        page.keyboard.press("PageDown")
        expect(page.locator(".present .explorer")).to_have_count(0)


def test_the_speakers_view_and_the_audiences_move_together(page, tmp_path):
    source = "from blrcourse.figures.probability import bell\nbell()"
    present(page, make_deck(tmp_path, code(source), text("## After")))
    page.evaluate("Reveal.slide(0)")
    slider = page.locator(".explorer input").first
    slider.click()
    at = int(slider.input_value())
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert int(slider.input_value()) == at + 1 and page.evaluate("Reveal.isFirstSlide()")
    page.keyboard.press("Escape")

    with page.expect_popup() as opening:
        page.keyboard.press("s")
    copy = opening.value.frame_locator("#current-slide iframe").locator(".explorer")
    expect(copy.locator("input").first).to_have_value(str(at + 1), timeout=60_000)
    copy.locator("input").first.press("End")
    expect(page.locator(".explorer dl")).to_contain_text("0.20")  # 1/√25
    page.locator(".explorer input").last.press("Home")
    expect(copy.locator("b").last).to_have_text("-2")
