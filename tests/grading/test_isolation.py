"""What a student's code cannot do. Every target here is one that the test itself sets up."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import pytest
from classroom import FULL, SHEET, grade, hand_in, lost, needs_isolation, text
from support import ROOT

from blrcourse.cli import main

pytestmark = needs_isolation

WITHOUT_LANDLOCK = """
import errno, os, sys
from blrcourse.running.seccomp import Filter
rules = Filter(None)
rules.add("landlock_create_ruleset", error=errno.ENOSYS)
rules.load()
os.execvp(sys.argv[1], sys.argv[1:])
"""


def unless_it_works(code):
    """A sheet that keeps full marks only if `code` is refused."""
    refused = f"try:\n    {code}\n    ridge_penalty = 0\nexcept (OSError, KeyError):\n    pass"
    return text("import os, resource, socket, subprocess", refused)


def test_student_code_is_confined(tmp_path, monkeypatch):
    secret = tmp_path / "secret.txt"
    secret.write_text("private")
    monkeypatch.setenv("TEACHERS_KEY", "private")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        attempts = [
            f"open({str(secret)!r}).read()",
            f"open({str(tmp_path / 'in' / 's0.ipynb')!r}).read()",
            f"open({str(ROOT / 'solutions/tasks' / f'{SHEET}.py')!r}).read()",
            f"os.listdir({str(tmp_path)!r})",
            f"open({str(tmp_path / 'new.txt')!r}, 'w')",
            f"os.truncate({str(secret)!r}, 0)",
            f"os.chmod({str(secret)!r}, 0)",
            f"os.remove({str(secret)!r})",
            "os.environ['TEACHERS_KEY']",
            f"open('/proc/{os.getpid()}/environ').read()",
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "os.fork()",
            "subprocess.run(['true'])",
            "os.kill(os.getppid(), 0)",
            "open('big', 'wb', 0).truncate(10**9)",
        ]
        work = {f"s{n}.ipynb": unless_it_works(code) for n, code in enumerate(attempts)}
        work["own.ipynb"] = unless_it_works("os.mkdir('a'); open('a/b', 'w').close(); open('a/b')")
        work["threads.ipynb"] = unless_it_works("import threading; threading.Thread().start()")
        work["disk.ipynb"] = text(
            "def absorb(*_):\n    while True: open(os.urandom(9).hex(), 'w')", "import os"
        )
        grades = grade(hand_in(tmp_path / "in", work))
    assert [code for n, code in enumerate(attempts) if lost(grades[f"s{n}"])] == []
    assert lost(grades["own"]) == lost(grades["threads"]) == {"ridge_penalty"}
    assert lost(grades["disk"]) == {"absorb"} and secret.read_text() == "private"


def test_without_isolation_grading_stops_and_explains(tmp_path):
    folder = hand_in(tmp_path / "in", {"a.ipynb": text()})
    command = [sys.executable, "-c", WITHOUT_LANDLOCK, sys.executable, "-m", "blrcourse"]
    run = subprocess.run(
        [*command, "grade", folder, "--out", tmp_path / "out"], capture_output=True, text=True
    )
    assert run.returncode == 1 and not (tmp_path / "out").exists()
    assert all(word in run.stderr for word in ("macOS", "Windows", "--trust-code"))


@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_earlier_results_and_no_process(tmp_path, how):
    folder, scratch = hand_in(tmp_path / "in", {"a.ipynb": text()}), tmp_path / "scratch"
    grade(folder)
    before = {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")}
    hand_in(folder, {"b.ipynb": text("open('started', 'w')\nwhile True: pass")})
    scratch.mkdir()
    command = [sys.executable, "-m", "blrcourse", "grade", folder, "--out", tmp_path / "out"]
    run = subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)})

    def wait_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def in_scratch(link):
        return os.path.realpath(link).startswith(str(scratch))

    wait_until(lambda: list(scratch.glob("*/started")))
    run.send_signal(signal.Signals[how])
    assert run.wait(30) != 0
    wait_until(lambda: not any(map(in_scratch, Path("/proc").glob("[0-9]*/cwd"))))
    assert before == {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")}


@pytest.mark.parametrize("landlock", [True, False])
def test_the_gradescope_bundle(landlock):
    if not landlock and os.geteuid():
        pytest.skip("Gradescope runs its autograder as root")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        assert main(["gradescope", "05", "--out", str(root / "bundle.zip")]) == 0
        zipfile.ZipFile(root / "bundle.zip").extractall(root / "source")
        (root / "bundle.zip").unlink()
        (root / "run_autograder").write_bytes((root / "source/run_autograder").read_bytes())
        (root / "venv").symlink_to(sys.prefix)  # In place of what setup.sh installs.
        cells = [
            f"try:\n    {code}\n    ridge_penalty = 0\nexcept OSError:\n    pass"
            for code in (
                f"open('{root}/source/private/solutions/tasks/{SHEET}.py')",
                f"open('{root}/results/results.json', 'w')",
                "__import__('os').fork()",
            )
        ]
        hand_in(root / "submission", {"mine.ipynb": text(*cells, "reused_data = 'a'"), "a.pdf": ""})
        wrapper = [] if landlock else [sys.executable, "-c", WITHOUT_LANDLOCK]
        subprocess.run([*wrapper, "bash", root / "run_autograder"], check=True, cwd=root)
        results = json.loads((root / "results/results.json").read_bytes())
    assert [test["name"] for test in results["tests"] if not test["score"]] == ["reused_data"]
    assert sum(test["max_score"] for test in results["tests"]) == FULL
    assert "a.pdf: not marked" in results["output"]
