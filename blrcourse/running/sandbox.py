"""Workers that can compute and do nothing else, for code that is not the user's own."""

import contextlib
import json
import os
import queue
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode, v4

from blrcourse import layout
from blrcourse.checking.attempt import Question
from blrcourse.errors import CourseError
from blrcourse.running.limits import Limits
from blrcourse.running.messages import Job
from blrcourse.running.script import steps
from blrcourse.running.spawning import ENVIRONMENT, Start, Worker
from blrcourse.running.supervisor import run

# Imported once for the whole class, as soon as one submission mentions them.
SLOW_IMPORTS = {
    "stats": "scipy.stats",
    "optimize": "scipy.optimize",
    "integrate": "scipy.integrate",
    "pandas": "pandas",
    "matplotlib": "matplotlib.pyplot",
}
PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "TMPDIR")
MISSING = """\
Students' code cannot be isolated here. {reason}
Isolation needs Linux 5.13 or newer, with Landlock switched on and libseccomp installed.
  On Windows: install the course inside WSL 2, after `wsl --update`, and grade there.
  On macOS: grade in a Linux virtual machine (Lima, UTM or Multipass), or use `blr gradescope`.
If you trust every submission with your files and your network, add --trust-code."""
UNREADABLE = """\
Isolated code cannot load the course's libraries here, so right answers would fail.
  {kind}: {message}
Under WSL 2, install the course in your Linux home folder, and not under /mnt."""


class NoIsolation(CourseError):
    """This machine cannot confine a worker."""


@contextlib.contextmanager
def sandbox(count: int, hidden: Sequence[Path], *, disposable: bool = False) -> Iterator[Start]:
    """A way to start up to `count` confined workers at once. They can never read `hidden`."""
    if sys.platform != "linux":
        raise NoIsolation(MISSING.format(reason="This is not Linux."))
    course = [layout.SHIPPED / name for name in layout.FOLDERS]
    # As bytes, since the nursery may not decode file names as we do.
    paths = [os.fsencode(path.resolve()).hex() for path in [*hidden, *course]]
    settings = json.dumps([paths, disposable])
    idle: queue.Queue[socket.socket] = queue.Queue()

    def start(job: Job) -> Worker:
        control = idle.get()
        job_out, job_in = os.pipe()
        report_out, report_in = os.pipe()
        text = "".join(step["source"] for step in job["steps"])
        imports = [module for word, module in SLOW_IMPORTS.items() if word in text]
        # After Ctrl-C the nursery is gone. The pipes then close, and the worker never starts.
        with contextlib.suppress(OSError):
            socket.send_fds(control, [json.dumps(imports).encode()], [job_out, report_in])
        os.close(job_out)
        os.close(report_in)

        def stop() -> None:
            with contextlib.suppress(OSError):
                control.send(b".")
                control.recv(1)
            idle.put(control)

        return Worker(os.fdopen(job_in, "wb"), os.fdopen(report_out, "rb"), stop)

    with contextlib.ExitStack() as stack:
        controls = [stack.enter_context(_nursery(settings)) for _ in range(count)]
        for control in controls:
            reply = control.recv(4096)
            if not reply:
                raise CourseError("The process that runs the answers could not be started.")
            if reply != b".":
                raise NoIsolation(MISSING.format(reason=reply.decode()))
            idle.put(control)
        _prove(start, imports=not disposable)
        yield start


@contextlib.contextmanager
def _nursery(settings: str) -> Iterator[socket.socket]:
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    places = [entry for entry in sys.path if entry.endswith("-packages")]
    with tempfile.TemporaryDirectory(prefix="blr-") as home:
        env = ENVIRONMENT | {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        env |= {"HOME": home, "PATH": os.defpath}
        env["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parents[2]), *places])
        command = [sys.executable, "-P", "-m", "blrcourse.running.nursery"]
        with theirs:
            process = subprocess.Popen(
                command, stdin=theirs.fileno(), cwd=home, env=env, start_new_session=True
            )
        with process, ours:
            ours.send(settings.encode())
            try:
                yield ours
            finally:  # This also wakes any thread that is waiting on it.
                ours.shutdown(socket.SHUT_RDWR)


def _prove(start: Start, *, imports: bool) -> None:
    """Before any student's code runs, see that a worker can import, but not read a private file."""
    with tempfile.NamedTemporaryFile() as private:
        trial = {
            "imports": "__import__('scipy.constants') and __import__('blrlib').datasets.hubble()",
            "private": f"open({private.name!r})",
        }
        cells = [v4.new_code_cell(f"{name} = {code}") for name, code in trial.items()]
        questions = [
            Question(name=name, kind="choice", parameters=[], count=1, cases=[], forbidden=[])
            for name in trial
        ]
        result = run(steps(NotebookNode(cells=cells)), questions, Path(), Limits(60), start)
    failures = {one["task"]: one["attempt"].get("failure") for one in result.trials}
    if imports and (failure := failures.get("imports")):
        raise NoIsolation(UNREADABLE.format(**failure))
    if "PermissionError" not in str(failures.get("private")):
        raise NoIsolation(MISSING.format(reason="A trial showed that files were not kept private."))
