"""Finding a Chromium, or a browser built on it, and printing a page with it."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from blrcourse.errors import CourseError

# JupyterLab and Chromium each refuse to start as root unless they are told to.
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
PRINTING_MINUTES = 10
CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


def find_chromium() -> str | None:
    """The browser that BLR_CHROMIUM names, or else the first one found."""
    chosen = os.environ.get("BLR_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else CANDIDATES)), None)


def require_chromium() -> str:
    chromium = find_chromium()
    if not chromium:
        raise CourseError(
            "--pdf needs Chromium, Chrome or Edge, and none was found. Install one (on Debian, "
            "`sudo apt install chromium`), or put its path in the variable BLR_CHROMIUM."
        )
    return chromium


def printed(chromium: str, address: str) -> bytes:
    """The page at `address` as a PDF, with its headings as bookmarks."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        pdf = Path(scratch, "page.pdf")
        command = [
            *(chromium, "--headless", *QUIET),
            *(["--no-sandbox"] if IS_ROOT else []),
            f"--user-data-dir={scratch}",
            f"--print-to-pdf={pdf}",
            "--no-pdf-header-footer",
            "--generate-pdf-document-outline",
            "--virtual-time-budget=60000",
            address,
        ]
        try:
            done = subprocess.run(command, capture_output=True, timeout=60 * PRINTING_MINUTES)
            said = done.stderr.decode(errors="replace")[-300:]
        except subprocess.TimeoutExpired:
            said = f"It did not finish in {PRINTING_MINUTES} minutes."
        if not pdf.exists():
            raise CourseError(f"{chromium} made no PDF. {said}")
        return pdf.read_bytes()
