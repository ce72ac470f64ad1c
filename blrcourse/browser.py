"""Finding a Chromium, or a browser built on it, among those that the user has installed."""

import os
import shutil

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
