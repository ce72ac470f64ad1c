"""What differs between Linux, macOS and Windows. Each test runs on all three."""

import asyncio
import json
import mimetypes
import os
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import closing
from pathlib import Path

import psutil
import pytest
import websocket
from classroom import grade, hand_in, text
from jupyter_client.session import Session
from nbformat.v4 import new_code_cell, new_notebook, writes
from support import running_desk, running_lab

from blrcourse import files
from blrcourse.cli import main
from blrcourse.desk.server import serve
from blrcourse.notebooks.execute import execute

WAITING_SECONDS = 120
IS_ENCRYPTED = "print(bool(get_ipython().kernel.parent.iopub_thread.socket.curve_server))"


def blr(folder, *arguments):
    """Run the command with its output piped, in a locale that, like Windows', is not UTF-8."""
    command = [sys.executable, "-m", "blrcourse", *arguments]
    env = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


def printed_by_a_kernel(address, token, code):
    api = address.partition("/lab/")[0] + "/api/kernels"
    with urllib.request.urlopen(f"{api}?token={token}", data=b"{}") as reply:
        kernel = json.load(reply)["id"]
    channels = f"ws{api.removeprefix('http')}/{kernel}/channels?token={token}"
    request = Session().msg("execute_request", {"code": code, "silent": False})
    with closing(websocket.create_connection(channels, timeout=WAITING_SECONDS)) as connection:
        connection.send(json.dumps(request | {"channel": "shell"}, default=str))
        messages = map(json.loads, connection)
        return next(one["content"]["text"] for one in messages if one["msg_type"] == "stream")


def test_piped_output_keeps_its_symbols(tmp_path):
    hand_in(tmp_path, {"mine.ipynb": text("what_narrows = 'a'")})
    assert "✗ what_narrows" in blr(tmp_path, "check", "mine.ipynb").stdout
    assert "'β'" in blr(tmp_path, "slides", "β").stderr


def test_making_a_deck_prints_no_warning(tmp_path):
    hand_in(tmp_path, {"mine.ipynb": writes(new_notebook(cells=[new_code_cell("1")]))})
    done = blr(tmp_path, "slides", "mine.ipynb")
    assert (done.returncode, done.stderr) == (0, "")


def test_ending_lab_ends_jupyterlab_and_its_kernels(tmp_path):
    with running_lab(tmp_path) as server:
        kernel = int(printed_by_a_kernel(*server, "import os; print(os.getpid())"))
        family = [psutil.Process(kernel), *psutil.Process(kernel).parents()]
        started = family[: family.index(psutil.Process())]
    _, alive = psutil.wait_procs(started, timeout=WAITING_SECONDS)
    assert alive == []


def test_the_kernels_of_lab_are_encrypted(tmp_path):
    with running_lab(tmp_path) as server:
        assert printed_by_a_kernel(*server, IS_ENCRYPTED) == "True\n"


def test_a_kernel_starts_when_the_temporary_folder_is_too_deep_for_a_socket(tmp_path, monkeypatch):
    deep = tmp_path / ("long" * 20)
    deep.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(deep))
    nb = new_notebook(cells=[new_code_cell(IS_ENCRYPTED)])
    execute(nb, tmp_path / "mine.ipynb")
    assert nb.cells[0].outputs[0].text == "True\n"


def test_a_file_that_is_open_elsewhere_is_named(tmp_path, monkeypatch, capsys):
    replace = Path.replace

    def as_on_windows(draft, path):
        if path.name == "handout.zip":
            raise PermissionError("Access is denied")
        return replace(draft, path)

    monkeypatch.chdir(tmp_path)
    assert main(["handout", "05"]) == 0
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", as_on_windows)
    with Path("handout.zip").open("rb"):
        assert main(["handout", "06"]) == 1
    assert "handout.zip could not be replaced" in capsys.readouterr().err
    assert {path.name for path in tmp_path.iterdir()} == {"handout.zip", files.LIST_NAME}


@pytest.mark.parametrize(("name", "kind"), [("desk.js", "javascript"), ("desk.css", "css")])
def test_the_desk_does_not_trust_the_machines_file_types(monkeypatch, name, kind):
    async def served_as():
        address, _ = serve(desk=None, port=0)
        with await asyncio.to_thread(urllib.request.urlopen, address + name) as reply:
            return reply.headers.get_content_subtype()

    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, Path(name).suffix, "text/plain")
    assert asyncio.run(served_as()) == kind


def test_the_desk_ends_cleanly(tmp_path):
    grade(hand_in(tmp_path / "in", {"Zoë.ipynb": text()}))
    with running_desk(tmp_path / "out") as address, urllib.request.urlopen(address) as page:
        assert "Zoë" in page.read().decode()


def test_a_page_whose_name_changes_only_in_case_is_kept(tmp_path):
    for name, content in ("Intro", "old"), ("intro", "old"), ("INTRO", "new"):
        made = files.MadeFiles(tmp_path, "site")
        made.write({f"{name}.html": content})
        made.remove(*set(made.names) - {f"{name}.html"})
        assert {p.name: p.read_text() for p in tmp_path.glob("*.html")} == {f"{name}.html": content}
