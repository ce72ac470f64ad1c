"""Watching a worker. If a step hangs or ends the process, the rest are run again without it."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from blrcourse.checking.attempt import Attempt, Question
from blrcourse.errors import CourseError
from blrcourse.running.worker import Job, Step

LONGEST_REPORT = 2**26  # bytes
STARTUP_SECONDS = 60
MOST_STOPS = 10  # After this many, only statements that define an answer are still run.
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
}


@dataclass(frozen=True)
class Limits:
    seconds: float = 10  # for one statement, or for one answer on all its inputs
    memory: int = 2**30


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
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()

    assert process.stdin and process.stdout
    return Worker(process.stdin, process.stdout, stop)


def run(
    steps: list[Step],
    questions: Sequence[Question],
    folder: Path,
    limits: Limits,
    start: Start = spawn,
) -> dict[str, Attempt]:
    """Run the steps in `folder`, and return the attempt at each question."""
    attempts: dict[str, Attempt] = {}
    stopped: dict[str, str] = {}
    names = {question["name"] for question in questions}
    allowed = limits.seconds * (2 * MOST_STOPS + len(questions))
    end = time.monotonic() + allowed
    while waiting := [question for question in questions if question["name"] not in attempts]:
        job = Job(
            steps=steps,
            questions=waiting,
            stopped=stopped,
            folder=str(folder),
            memory=limits.memory,
            cpu_seconds=int(allowed) + STARTUP_SECONDS,
        )
        at, why = _watch(start(job), job, limits.seconds, end, attempts)
        out_of_time = time.monotonic() >= end
        if out_of_time or str(at) in stopped:  # Then no single step or answer is to blame.
            why = f"The sheet as a whole timed out, after {allowed:g} s." if out_of_time else why
            return {name: Attempt(mishap=why) for name in names} | attempts
        if at >= len(steps):
            attempts.setdefault(waiting[at - len(steps)]["name"], {"mishap": why})
        else:
            stopped[str(at)] = why
        if len(stopped) == MOST_STOPS:
            for later, step in enumerate(steps[at:], start=at):
                defines = step["source"].startswith(("def ", "import ", "from "))
                if not (defines or names.intersection(step["binds"])):
                    stopped[str(later)] = why
    return attempts


def _watch(
    worker: Worker, job: Job, seconds: float, end: float, attempts: dict[str, Attempt]
) -> tuple[int, str]:
    """Collect attempts until the worker is done or stopped. Return where it was, and why."""
    lines: queue.Queue[bytes] = queue.Queue()
    last = len(job["steps"]) + len(job["questions"]) - 1

    def relay() -> None:
        with contextlib.suppress(OSError), worker.reports:
            with worker.jobs:
                worker.jobs.write(json.dumps(job).encode() + b"\n")
            allowance = LONGEST_REPORT
            while line := worker.reports.readline(allowance):
                allowance -= len(line)
                lines.put(line)
        lines.put(b"")

    threading.Thread(target=relay, daemon=True).start()
    at, deadline = -1, time.monotonic() + STARTUP_SECONDS
    why = "It ended the Python process: by exiting, crashing, or using too much memory or disk."
    try:
        while True:
            message: Any = json.loads(lines.get(timeout=max(deadline - time.monotonic(), 0)))
            if at < last and message == {"at": at + 1}:
                at, deadline = at + 1, min(time.monotonic() + seconds, end)
            elif at >= len(job["steps"]):
                attempts[job["questions"][at - len(job["steps"])]["name"]] = message["attempt"]
                if at == last:
                    break
            else:
                break
    except queue.Empty:
        why = f"It timed out after {seconds:g} s. Is there a loop that never ends?"
    except (ValueError, KeyError, TypeError, RecursionError):
        pass  # The end of the reports, or something that is not one.
    finally:
        worker.stop()
    if at < 0:
        raise CourseError("The process that runs the answers could not be started.")
    return at, why
