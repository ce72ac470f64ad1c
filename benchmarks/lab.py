"""Time `blr lab` until lecture 00 shows in Chromium, beside plain `jupyter lab` on the same file.

    python benchmarks/lab.py

A first visit has a new folder and a new browser profile. A return starts afresh with the same two.
"""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from blrcourse.browser import QUIET, find_chromium
from blrcourse.commands.lab import FIRST_PAGE, copy_course

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import running_lab

ROUNDS = 7
PLAIN = f"""
c.ServerApp.allow_root = True
c.LabApp.default_url = "/lab/tree/{FIRST_PAGE}"
"""
SHOWS = "document.querySelector('.jp-Cell') && !document.querySelector('#jupyterlab-splash')"
IS_IDLE = "document.querySelector('#jp-main-statusbar').textContent.includes('(ipykernel) | Idle')"


def visit(playwright, folder, command):
    """Seconds until the server listens, the lecture shows, and the kernel is ready."""
    with playwright.chromium.launch_persistent_context(
        folder / "profile", executable_path=find_chromium(), args=QUIET
    ) as browser:
        page = browser.new_page()
        page.wait_for_timeout(1000)
        start = time.perf_counter()
        with running_lab(folder, (sys.executable, "-m", command)) as (address, token):
            times = [time.perf_counter() - start]
            page.goto(f"{address}?token={token}")
            for condition in SHOWS, IS_IDLE:
                page.wait_for_function(condition, polling=20)
                times.append(time.perf_counter() - start)
            page.wait_for_timeout(1500)  # JupyterLab saves its open tabs.
    return times


def main():
    laps = defaultdict(list)
    with sync_playwright() as playwright:
        for name, command in ROUNDS * [("blr lab", "blrcourse"), ("jupyter lab", "jupyter")]:
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                if command == "jupyter":
                    copy_course(folder)
                    (folder / "CONFIG").mkdir()
                    (folder / "CONFIG/jupyter_lab_config.py").write_text(PLAIN)
                for kind in "first visit", "return":
                    laps[kind, name].append(visit(playwright, folder, command))
    print("| Seconds until | Server listens | Lecture shows | Kernel is ready |\n|---|--:|--:|--:|")
    for (kind, name), times in sorted(laps.items()):
        medians = " | ".join(f"{statistics.median(column):.1f}" for column in zip(*times))
        print(f"| `{name}`, {kind} | {medians} |")


if __name__ == "__main__":
    main()
