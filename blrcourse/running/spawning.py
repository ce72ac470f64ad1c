"""Starting a worker that is not confined, and ending it with all that it started."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

import psutil

from blrcourse.running.messages import Job

# Each of these would otherwise follow the machine's number of cores, or chance.
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "DASK_NUM_WORKERS": "2",
    "MALLOC_ARENA_MAX": "1",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
}


@dataclass(frozen=True)
class Worker:
    """A running worker: its two pipes, and how to end it and all that it started."""

    jobs: IO[bytes]
    reports: IO[bytes]
    stop: Callable[[], None]


Start = Callable[[Job], Worker]


def spawn(job: Job) -> Worker:
    """A worker in a new interpreter, with the user's own rights."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "blrcourse.running.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | ENVIRONMENT,
        start_new_session=True,
    )

    def stop() -> None:
        if sys.platform == "win32":  # It has no groups of processes to end at once.
            _kill_descendants(process.pid)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()

    assert process.stdin and process.stdout
    return Worker(process.stdin, process.stdout, stop)


def _kill_descendants(pid: int) -> None:
    with contextlib.suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                descendant.kill()
