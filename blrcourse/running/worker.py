"""The process in which a learner's code runs. It is given inputs, and never a task or a key."""

import base64
import builtins
import contextlib
import importlib
import json
import linecache
import os
import random
import re
import sys
import time
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

import numpy as np

import blrcourse
from blrcourse.checking.attempt import Attempt, Failure, Question, attempt, failure
from blrcourse.running.answers import Answers
from blrcourse.running.messages import Job, Remarks, Step


class _Inert:
    """Stands in for a verdict, `ready`, `display` and IPython, none of which matter here."""

    def __call__(self, *args: Any, **kwargs: Any) -> _Inert:
        return self

    def __getattr__(self, name: str) -> _Inert:
        return self


class _Chance:
    """Makes the random numbers that code leaves unseeded depend on `seed` alone."""

    def __init__(self, seed: int) -> None:
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002
        self._entropy = random.Random(seed)
        # NumPy asks this for the seed of each generator that is given none.
        vars(np.random.bit_generator)["randbits"] = self._entropy.getrandbits
        self._start = self._state()

    def was_used(self) -> bool:
        return self._state() != self._start

    def _state(self) -> tuple[Any, ...]:
        _, key, *place = np.random.get_state()  # noqa: NPY002
        return random.getstate(), self._entropy.getstate(), bytes(key), place


class _Notebook:
    """One run of a job's steps."""

    def __init__(self, job: Job, report: BinaryIO) -> None:
        self._job = job
        self._report = report
        self._place = ""
        self._missing: list[str] = []
        self._causes: dict[str, str] = {}  # Why a name was never defined.
        sys.modules["__main__"] = module = types.ModuleType("__main__")
        self._names = vars(module)
        self._answers = Answers(
            job["questions"], self._names, self._attempt, lambda trial: self._say(trial=trial)
        )
        vars(blrcourse).update(check=self._check, ready=_Inert())
        vars(builtins).update(check=self._check, display=_Inert(), get_ipython=_Inert())

    def run(self) -> None:
        self._say(pid=os.getpid())
        chance = _Chance(self._job["seed"])
        for number, step in enumerate(self._job["steps"]):
            self._move(str(number))
            if self._answers.wants(step):
                self._answers.after(step, self._execute(step))
        self._move("end")
        self._answers.finish()
        self._say(done=Remarks(missing=self._missing, chance=chance.was_used()))

    def _check(self, task: Any, answer: Any) -> _Inert:
        self._answers.check(task, answer)
        return _Inert()

    def _execute(self, step: Step) -> Attempt:
        """Run a step. The result is empty, unless something went wrong."""
        if why := self._job["stopped"].get(self._place):
            for name in step["binds"]:  # It would have changed them.
                self._names.pop(name, None)
                self._causes[name] = f"The statement that defines it was stopped. {why}"
            return {"mishap": why}
        file = f"<step {self._place}>"
        linecache.cache[file] = (0, None, step["source"].splitlines(keepends=True), file)
        if step["role"] == "import":  # The notebook may have written the module a moment ago.
            importlib.invalidate_caches()
        try:
            exec(compile(step["source"], file, "exec"), self._names)
        except BaseException as error:
            problem = self._with_cause(failure(error))
            cause = problem.get("cause") or f"{problem['kind']}: {problem['message']}"
            self._causes |= dict.fromkeys(step["binds"], cause)
            if isinstance(error, ModuleNotFoundError) and error.name not in self._missing:
                self._missing.append(str(error.name))
            return {"failure": problem}
        self._missing[:] = [name for name in self._missing if name not in sys.modules]
        return {}

    def _attempt(self, question: Question, answer: Any) -> Attempt:
        step = self._place
        place = f"{step} {question['name']}"
        if why := self._job["stopped"].get(place):
            return {"mishap": why}
        self._move(place)
        result = attempt(question, answer)
        self._move(step)
        for call in result.get("calls", ()):
            if "failure" in call:
                call["failure"] = self._with_cause(call["failure"])
        return result

    def _with_cause(self, problem: Failure) -> Failure:
        """A name that is not defined is traced to the step that failed to define it."""
        undefined = re.match(r"name '(\w+)' is not defined", problem["message"])
        if undefined and undefined[1] in self._causes:
            problem["cause"] = self._causes[undefined[1]]
        return problem

    def _move(self, place: str) -> None:
        self._place = place
        self._say(at=place, cpu=time.process_time())

    def _say(self, **message: Any) -> None:
        self._report.write(json.dumps(message).encode() + b"\n")
        self._report.flush()


def _limit(job: Job) -> None:
    """Cap memory, and processor time in case the supervisor is no longer there to do it."""
    if sys.platform != "win32":
        import resource

        def cap(kind: int, most: int) -> None:
            ceiling = resource.getrlimit(kind)[1]
            most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
            resource.setrlimit(kind, (most, most))

        cap(resource.RLIMIT_CPU, job["cpu_seconds"])
        cap(resource.RLIMIT_CORE, 0)
        if sys.platform == "linux":  # macOS does not enforce this one.
            pages = int(Path("/proc/self/statm").read_text().split()[0])
            cap(resource.RLIMIT_AS, pages * resource.getpagesize() + job["memory"])


def main(confine: Callable[[], None] = lambda: None) -> NoReturn:
    """Take a job from standard input and report on standard output, both hidden from the code."""
    job: Job = json.loads(sys.stdin.buffer.readline())
    report = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.chdir(job["folder"])
    here = Path.cwd().resolve()  # Windows may give it by a short name, such as RUNNER~1.
    sys.path.append(str(here))
    _limit(job)
    confine()
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    for name, data in job["files"].items():
        with contextlib.suppress(OSError, ValueError):  # A name that no file here can have.
            place = Path(name).resolve().relative_to(here)
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(base64.b64decode(data))
    _Notebook(job, report).run()
    os._exit(0)  # Without waiting for threads that the code left running.


if __name__ == "__main__":
    main()
