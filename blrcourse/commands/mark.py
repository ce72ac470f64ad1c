"""`blr mark`: open a folder of marks in the browser, to mark by hand."""

import asyncio
import contextlib
import threading
import webbrowser
from pathlib import Path

from blrcourse.commands.course import shelf_at_hand
from blrcourse.commands.outcome import announce_writing, print_outcome
from blrcourse.desk.desk import Desk
from blrcourse.desk.server import serve
from blrcourse.grading import endings


def open_desk(folder: Path, port: int, *, open_browser: bool) -> bool:
    """Serve the page until Ctrl-C, and then bring the results up to date."""
    desk = Desk(folder, shelf_at_hand())

    async def run() -> None:
        address, once = serve(desk, port)
        print(f"Mark at {address}", "Press Ctrl-C when you have finished.", sep="\n", flush=True)
        if open_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[once], daemon=True).start()
        await asyncio.Event().wait()

    endings.take_all_for_ctrl_c()
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run())
    with contextlib.suppress(OSError):  # The terminal may be gone, and the results still matter.
        print(flush=True)
        announce_writing(folder)
    now, published = desk.publish()
    print_outcome(folder, now, published)
    return True
