import os

import pytest
from playwright.sync_api import sync_playwright

from blrcourse.browser import QUIET, find_chromium


@pytest.fixture(scope="module")
def browser():
    if not (chromium := find_chromium()):
        stop = pytest.fail if os.environ.get("BLR_REQUIRE_BROWSER") else pytest.skip
        stop("no Chromium found; install one, or name it in BLR_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """A page whose uncaught script errors fail the test."""
    page, errors = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.set_default_timeout(90_000)
    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    yield page
    page.close()
    assert errors == []
