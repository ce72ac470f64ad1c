"""Watching a worker. If a step hangs or ends the process, the rest are run again without it.

Limits are in processor time, which does not depend on what else the machine is doing. The clock on
the wall is only a backstop, for code that waits.
"""

import base64
import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import psutil

from blrcourse.checking.attempt import Question
from blrcourse.errors import CourseError
from blrcourse.running.messages import Job, Remarks, Step, Trial

LONGEST_REPORT = 2**26  # bytes
IMPORT_SECONDS = 60  # An import is slow the first time, through no fault of the learner's.
STARTUP_SECONDS = 600
POLL_SECONDS = 0.05
MOST_STOPS = 10  # After this many, only imports and definitions are still run.
ENDED = "It ended the Python process: by exiting, crashing, or using too much memory or disk."
# Each of these would otherwise follow the machine's number of cores, or chance.
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "DASK_NUM_WORKERS": "2",
    "MALLOC_ARENA_MAX": "1",
    "MPLBACKEND": "agg",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
}


@dataclass(frozen=True)
class Limits:
    seconds: float = 10  # of processor time, for one statement or one answer on all its inputs
    memory: int = 2**30

    def for_sheet(self, tasks: int) -> float:
        return self.seconds * (2 * MOST_STOPS + tasks)

    @property
    def waiting(self) -> float:
        """The backstop for one statement, by the wall clock. A sheet has three times as long."""
        return 20 + 20 * self.seconds


@dataclass(frozen=True)
class Worker:
    """A running worker: its two pipes, and how to end it and all that it started."""

    jobs: IO[bytes]
    reports: IO[bytes]
    stop: Callable[[], None]


Start = Callable[[Job], Worker]


@dataclass
class Run:
    """What came of a notebook. `unfinished` says why its end was never reached, if it was not."""

    trials: list[Trial] = field(default_factory=list)
    remarks: Remarks = field(default_factory=lambda: Remarks(missing=[], chance=False))
    stopped: dict[str, str] = field(default_factory=dict)
    unfinished: str = ""


class _Stop(Exception):
    """The place where the worker is must be given up. The message says why."""


class _GiveUp(Exception):
    """So must the rest of the sheet."""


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


def run(
    steps: list[Step],
    questions: Sequence[Question],
    folder: Path,
    limits: Limits,
    start: Start = spawn,
    *,
    files: Mapping[str, bytes] | None = None,
    seed: int = 0,
) -> Run:
    """Run the steps in `folder`, with `files` put there, and try the answers on the way."""
    result = Run()
    clock = _Clock(steps, limits, limits.for_sheet(len(questions)))
    job = Job(
        steps=steps,
        questions=list(questions),
        stopped=result.stopped,
        folder=str(folder),
        files={name: base64.b64encode(data).decode() for name, data in (files or {}).items()},
        memory=limits.memory,
        cpu_seconds=int(clock.allowed) + 2 * IMPORT_SECONDS,
        seed=seed,
    )
    while True:
        try:
            _watch(start(job), job, clock, result)
            return result
        except _GiveUp as why:
            result.unfinished = str(why)
            return result
        except _Stop as why:
            if clock.place in result.stopped or clock.restarts > 2 * MOST_STOPS:
                result.unfinished = str(why)  # No single step or answer is to blame.
                return result
            result.stopped[clock.place] = str(why)
            if len(result.stopped) == MOST_STOPS:
                _keep_only_definitions(job, str(why))


def _keep_only_definitions(job: Job, why: str) -> None:
    """Give up on every step, after the last that was stopped, that no answer plainly needs."""
    tasks = {question["name"] for question in job["questions"]}
    reached = max((int(place) for place in job["stopped"] if place.isdecimal()), default=0)
    for number, step in enumerate(job["steps"]):
        defines = step["source"].startswith("def ") or tasks.intersection(step["binds"])
        if number > reached and step["role"] == "other" and not defines:
            job["stopped"][str(number)] = why


def _watch(worker: Worker, job: Job, clock: "_Clock", result: Run) -> None:
    """Collect the worker's reports until it is done, or must be stopped."""
    lines: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_relay, args=(worker, job, lines), daemon=True).start()
    try:
        try:
            clock.follow(json.loads(lines.get(timeout=STARTUP_SECONDS))["pid"])
        except (queue.Empty, ValueError):
            raise CourseError("The process that runs the answers could not be started.") from None
        result.trials = []
        while True:
            try:
                message = json.loads(lines.get(timeout=POLL_SECONDS))
            except queue.Empty:
                clock.poll()
                continue
            except (ValueError, RecursionError):  # The end of the reports.
                raise _Stop(ENDED) from None
            match message:
                case {"at": str(place), "cpu": float(seconds)}:
                    clock.move(place, seconds)
                case {"trial": dict(trial)}:
                    result.trials.append(trial)  # type: ignore[arg-type]
                case {"done": {"missing": list(missing), "chance": bool(chance)}}:
                    names = [str(name)[:100] for name in missing[:20]]
                    result.remarks = Remarks(missing=names, chance=chance)
                    return
                case _:
                    raise _Stop(ENDED)
    finally:
        worker.stop()


def _relay(worker: Worker, job: Job, lines: queue.Queue[bytes]) -> None:
    with contextlib.suppress(OSError), worker.reports:
        with worker.jobs:
            worker.jobs.write(json.dumps(job).encode() + b"\n")
        allowance = LONGEST_REPORT
        while line := worker.reports.readline(allowance):
            allowance -= len(line)
            lines.put(line)
    lines.put(b"")


class _Clock:
    """The time that a sheet has used, at each place and in all, over all its workers."""

    def __init__(self, steps: list[Step], limits: Limits, allowed: float) -> None:
        self.allowed = allowed
        self.place = ""
        self.restarts = -1
        self._limits = limits
        self._imports = {str(n) for n, step in enumerate(steps) if step["role"] == "import"}
        self._spent = 0.0
        self._deadline = time.monotonic() + STARTUP_SECONDS + 3 * limits.waiting

    def follow(self, pid: int) -> None:
        """A new worker has started."""
        self.restarts += 1
        self.place = ""
        self._pid = pid
        self._used: dict[str, float] = defaultdict(float)
        self._cpu = 0.0
        self._arrived = time.monotonic()
        self._deadline = min(self._deadline, self._arrived + 3 * self._limits.waiting)

    def move(self, place: str, cpu: float) -> None:
        """The worker has gone on to `place`, having used `cpu` seconds since it started."""
        self._charge(cpu)
        self.place = place
        self._arrived = time.monotonic()

    def poll(self) -> None:
        """The worker is silent, so ask the system how long it has been computing."""
        with contextlib.suppress(psutil.Error):
            times = psutil.Process(self._pid).cpu_times()
            self._charge(times.user + times.system)
        if time.monotonic() - self._arrived > self._limits.waiting:
            raise _Stop(f"It timed out, after waiting for {self._limits.waiting:g} s.")

    def _charge(self, cpu: float) -> None:
        seconds = max(cpu - self._cpu, 0)
        self._cpu += seconds
        self._used[self.place] += seconds
        limit = self._limits.seconds
        if not self.place or self.place in self._imports:
            limit = max(limit, IMPORT_SECONDS)
        else:
            self._spent += seconds
        if self._used[self.place] > limit:
            raise _Stop(
                f"It timed out after {limit:g} s of computing. Is there a loop that never ends?"
            )
        if self._spent > self.allowed or time.monotonic() > self._deadline:
            raise _GiveUp("The sheet as a whole timed out.")
