"""The process in which a learner's code runs. It is given inputs, and never a task or a key.

It reads one job, a line of JSON, and reports in lines of JSON: {"at": n} before each step and each
question, and {"attempt": …} after a question.
"""

import builtins
import json
import linecache
import os
import random
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, NoReturn, TypedDict

import numpy as np

import blrcourse
from blrcourse.checking.attempt import Attempt, Question, attempt, failure


class Step(TypedDict):
    """`binds` are the names that `source` defines. If it fails, they are left undefined."""

    source: str
    binds: list[str]


class Job(TypedDict):
    """`stopped` says, for each step or question that must not be tried again, why not."""

    steps: list[Step]
    questions: list[Question]
    stopped: dict[str, str]
    folder: str
    memory: int
    cpu_seconds: int


class _Inert:
    """Stands in for `check`, its verdict, `display` and IPython, none of which matter here."""

    def __call__(self, *args: Any, **kwargs: Any) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        return self


def work(job: Job, report: BinaryIO) -> None:
    """Run the steps, then try each answer."""

    def say(**message: Any) -> None:
        report.write(json.dumps(message).encode() + b"\n")
        report.flush()

    inert = _Inert()
    vars(blrcourse).update(check=inert, ready=inert)
    vars(builtins).update(display=inert)
    sys.modules["__main__"] = notebook = types.ModuleType("__main__")
    names = vars(notebook)
    names["get_ipython"] = inert
    lost: dict[str, Attempt] = {}  # Why a name is not defined.

    for at, step in enumerate(job["steps"]):
        say(at=at)
        stopped = job["stopped"].get(str(at))
        problem: Attempt = {"mishap": stopped} if stopped else _run(step, f"<step {at}>", names)
        for name in step["binds"] if problem else ():
            names.pop(name, None)
            lost[name] = problem
    for at, question in enumerate(job["questions"], start=len(job["steps"])):
        say(at=at)
        name = question["name"]
        say(attempt=attempt(question, names[name]) if name in names else lost.get(name, {}))


def _run(step: Step, file: str, names: dict[str, Any]) -> Attempt:
    linecache.cache[file] = (0, None, step["source"].splitlines(keepends=True), file)
    try:
        exec(compile(step["source"], file, "exec"), names)
    except BaseException as error:
        return {"failure": failure(error)}
    return {}


def _limit(job: Job) -> None:
    """Cap memory, and processor time in case the supervisor is no longer there to do it."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (job["cpu_seconds"],) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":  # macOS does not enforce this one.
            loaded = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (loaded + job["memory"],) * 2)


def main(confine: Callable[[], None] = lambda: None) -> NoReturn:
    """Take a job from standard input and report on standard output, both hidden from the code."""
    job: Job = json.loads(sys.stdin.buffer.readline())
    report, nowhere = os.fdopen(os.dup(1), "wb"), os.open(os.devnull, os.O_RDWR)
    os.chdir(job["folder"])
    sys.path.append(str(Path.cwd()))
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    _limit(job)
    confine()
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    work(job, report)
    os._exit(0)  # Without waiting for threads that the code left running.


if __name__ == "__main__":
    main()
