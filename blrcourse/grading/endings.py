"""The ways in which a command is asked to end, none of which may leave marks half written."""

import contextlib
import signal
from collections.abc import Iterator

# Closing the terminal sends SIGHUP, or SIGBREAK on Windows. No system has both.
_NAMES = ("SIGTERM", "SIGHUP", "SIGBREAK")
BESIDES_CTRL_C = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


def take_all_for_ctrl_c() -> None:
    """From now on each of them raises KeyboardInterrupt."""
    for ending in BESIDES_CTRL_C:
        signal.signal(ending, signal.default_int_handler)


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Meanwhile, all of them are ignored."""
    endings = [signal.SIGINT, *BESIDES_CTRL_C]
    before = {ending: signal.signal(ending, signal.SIG_IGN) for ending in endings}
    try:
        yield
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)
