"""Driving JupyterLab as a user does."""

import re
from uuid import uuid4

NOTEBOOK = ".jp-NotebookPanel:not(.lm-mod-hidden)"
PICTURE = ".blr-picture:visible"
NUMBERS = ".blr-numbers:visible"
TRIES = 5


def open_notebook(page, address, token, path=None):
    """Open the first page, or `path` in an empty workspace, and wait for its kernel."""
    if path:
        address = re.sub(r"/workspaces/.*", f"/workspaces/{uuid4().hex}/tree/{path}", address)
    page.goto(f"{address}?token={token}")
    page.locator(f"{NOTEBOOK} .jp-Cell").first.wait_for()
    page.get_by_text("(ipykernel) | Idle").wait_for()


def run_all(page):
    page.evaluate("window.busyAt = Date.now()")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()
    # The kernel is idle for a moment between cells, so wait until it has stayed that way.
    page.wait_for_function(
        """selector => {
            const status = document.querySelector(selector).dataset.status;
            if (status !== "idle") window.busyAt = Date.now();
            return Date.now() - window.busyAt > 1500;
        }""",
        arg=f"{NOTEBOOK} .jp-Notebook-ExecutionIndicator",
        polling=20,
    )


def scroll_through(page, step=600):
    """Bring every part of the notebook into view in turn, since JupyterLab draws only that."""
    scroller = page.locator(f"{NOTEBOOK} .jp-WindowedPanel-outer")
    scroller.evaluate("e => e.scrollTop = 0")
    while True:
        page.wait_for_timeout(120)
        yield
        if not scroller.evaluate(
            "(e, step) => { const y = e.scrollTop; e.scrollTop += step; return e.scrollTop > y }",
            step,
        ):
            return


def assert_no_error_shows(page):
    broken = page.locator(
        '[data-mime-type="application/vnd.jupyter.stderr"], [data-mime-type$="jupyter.error"], '
        "mjx-merror, .jupyter-widgets-error-widget, .jp-Dialog"
    ).or_(page.get_by_text(re.compile("model not found|Error displaying widget|Loading widget")))
    for _ in scroll_through(page):
        assert not (found := broken.evaluate_all("all => all.map(e => e.outerHTML)")), found


def scroll_to(page, target):
    """A notebook that is still being laid out may seem to end early, so there are several tries."""
    for _ in range(TRIES):
        for _ in scroll_through(page):
            if target.is_visible():
                target.scroll_into_view_if_needed()
                return target
    raise AssertionError(f"{target} is not showing")


def first_explorer(page):
    return scroll_to(page, page.locator(f"{NOTEBOOK} .blr-explorer").first)
