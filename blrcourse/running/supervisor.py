"""Watching a worker. If a step hangs or ends the process, the rest are run again without it."""

import base64
import contextlib
import json
import queue
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from blrcourse.checking.attempt import Question
from blrcourse.errors import CourseError
from blrcourse.running.clock import Clock, GiveUp, Stop
from blrcourse.running.limits import IMPORT_SECONDS, MOST_STOPS, STARTUP_SECONDS, Limits
from blrcourse.running.messages import Job, Remarks, Step, Trial
from blrcourse.running.spawning import Start, Worker, spawn

LONGEST_REPORT = 2**26  # bytes
MOST_MISSING = 20  # Packages that are reported, each by at most LONGEST_NAME characters.
LONGEST_NAME = 100
POLL_SECONDS = 0.05
ENDED = "It ended the Python process: by exiting, crashing, or using too much memory or disk."


@dataclass
class Run:
    """What came of a notebook. `unfinished` says why its end was never reached, if it was not."""

    trials: list[Trial] = field(default_factory=list)
    remarks: Remarks = field(default_factory=lambda: Remarks(missing=[], chance=False))
    stopped: dict[str, str] = field(default_factory=dict)
    unfinished: str = ""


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
    clock = Clock(steps, limits, limits.for_sheet(len(questions)))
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
        except GiveUp as why:
            result.unfinished = str(why)
            return result
        except Stop as why:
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


def _watch(worker: Worker, job: Job, clock: Clock, result: Run) -> None:
    """Collect the worker's reports until it is done, or must be stopped."""
    lines: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_relay, args=(worker, job, lines), daemon=True).start()
    try:
        try:
            clock.follow(json.loads(lines.get(timeout=STARTUP_SECONDS))["pid"])
        except queue.Empty, ValueError:
            raise CourseError("The process that runs the answers could not be started.") from None
        result.trials = []
        while True:
            try:
                message = json.loads(lines.get(timeout=POLL_SECONDS))
            except queue.Empty:
                clock.poll()
                continue
            except ValueError, RecursionError:  # The end of the reports.
                raise Stop(ENDED) from None
            match message:
                case {"at": str(place), "cpu": float(seconds)}:
                    clock.move(place, seconds)
                case {"trial": dict(trial)}:
                    result.trials.append(trial)  # type: ignore[arg-type]
                case {"done": {"missing": list(missing), "chance": bool(chance)}}:
                    names = [str(name)[:LONGEST_NAME] for name in missing[:MOST_MISSING]]
                    result.remarks = Remarks(missing=names, chance=chance)
                    return
                case _:
                    raise Stop(ENDED)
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
