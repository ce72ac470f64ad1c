"""The process that workers are forked from, on Linux. Forking skips the imports, and so is quick.

It starts with an empty environment, and never reads a task or a submission, so no worker can find
one in its memory. It confines each worker before that reads its job, and clears up after it.
"""

import contextlib
import importlib
import json
import os
import resource
import select
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy.random  # noqa: F401  # Every worker seeds it.

import blrlib
from blrcourse.running import landlock, seccomp, worker

assert sys.platform == "linux"  # Type checkers then skip this module elsewhere.

LARGEST_FILE = 32 * 2**20
MOST_BYTES = 128 * 2**20
MOST_FILES = 500
STRANGER = 54321  # A user who owns nothing.
SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/etc/ld.so.cache")
# Dask and psutil read these to learn the size of the machine. They say nothing of its user.
MACHINE = ("/proc/meminfo", "/proc/cpuinfo", "/proc/stat")


def confinement(hidden: list[Path], disposable: bool) -> Callable[[Path], None]:
    """A function that confines the calling process to a scratch folder. OSError if there is none.

    A `disposable` container may lack Landlock, if we are root there: the worker then runs as
    another user, whom file permissions keep from the tasks.
    """
    if landlock.version():
        packages = [Path(blrlib.__file__).parent, Path(worker.__file__).parents[1]]
        python = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "lib")]
        python += [
            Path(entry) for entry in sys.path if entry.endswith(("-packages", "lib-dynload"))
        ]
        rules = landlock.readable([*packages, *python, *map(Path, SYSTEM + MACHINE)], hidden)
        rules += [
            (Path(os.devnull), landlock.NULL_DEVICE),
            (Path("/dev/urandom"), landlock.READ_FILE),
        ]
        calls = seccomp.computing_only()

        def confine(scratch: Path) -> None:
            landlock.restrict([*rules, (scratch, landlock.OWN)])
            seccomp.restrict(calls)

        return confine
    if disposable and os.geteuid() == 0:
        return _become_a_stranger
    raise OSError("This kernel has no Landlock.")


def _become_a_stranger(scratch: Path) -> None:
    os.chown(scratch, STRANGER, STRANGER)
    os.setgroups([])
    os.setgid(STRANGER)
    os.setuid(STRANGER)
    resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
    with contextlib.suppress(OSError):  # The container may lack this too.
        seccomp.restrict(seccomp.computing_only())


def serve(control: socket.socket, confine: Callable[[Path], None]) -> None:
    """Start a worker on each request, and end it at the next message or when the caller is gone."""
    while True:
        request, pipes, _, _ = socket.recv_fds(control, 4096, 2)
        if not request:
            return
        for module in json.loads(request):
            with contextlib.suppress(ImportError):
                importlib.import_module(module)
        scratch = Path(tempfile.mkdtemp(prefix="blr-"))
        if not (pid := os.fork()):
            _become_a_worker(pipes, scratch, confine)
        for pipe in pipes:
            os.close(pipe)
        while not select.select([control], [], [], 0.1)[0] and not _overfull(scratch):
            pass
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        try:
            scratch.rmdir()
        except OSError:  # These two cope with any depth of folders, and any permissions.
            for command in ["chmod", "-R", "u+rwx"], ["rm", "-rf"]:
                subprocess.run([*command, scratch], check=False)
        if control.recv(1):
            control.send(b".")


def _become_a_worker(pipes: list[int], scratch: Path, confine: Callable[[Path], None]) -> None:
    try:
        for pipe, stream in zip(pipes, (0, 1)):
            os.dup2(pipe, stream)
        os.closerange(3, 1024)
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
        resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))
        worker.main(lambda: confine(scratch))
    except OSError as error:
        print(f"blr: {error}", file=sys.stderr, flush=True)
    finally:
        os._exit(1)


def _overfull(scratch: Path) -> bool:
    size = 0
    count = 0
    unreadable: list[OSError] = []
    for folder, folders, names in os.walk(scratch, onerror=unreadable.append):
        count += len(folders) + len(names)
        if count > MOST_FILES:
            return True
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                size += Path(folder, name).lstat().st_size
    return size > MOST_BYTES or any(isinstance(error, PermissionError) for error in unreadable)


def main() -> None:
    """Take the control socket as standard input, and first of all the settings from it."""
    control = socket.socket(fileno=os.dup(0))
    with contextlib.suppress(ConnectionError):  # The caller may be interrupted at any moment.
        settings = control.recv(2**16)
        if not settings:
            return
        hidden, disposable = json.loads(settings)
        try:
            confine = confinement([Path(os.fsdecode(bytes.fromhex(h))) for h in hidden], disposable)
        except OSError as error:
            control.send(str(error).encode())
            return
        control.send(b".")
        serve(control, confine)


if __name__ == "__main__":
    main()
