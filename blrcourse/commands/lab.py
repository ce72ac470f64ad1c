"""`blr lab`: give the learner a copy of the course, and open it in JupyterLab."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from blrcourse import files, layout
from blrcourse.commands import IS_ROOT
from blrcourse.errors import CourseError
from blrcourse.notebooks import drop_widget_views

FIRST_PAGE = "lectures/00_start_here.ipynb"


def copy_course(target: Path, source: Path = layout.SHIPPED) -> list[Path]:
    """Copy the notebooks that `target` lacks. Return those of which a newer version exists."""
    outdated = []
    for original in sorted(p for name in layout.FOLDERS for p in (source / name).glob("*.ipynb")):
        copy = target / original.relative_to(source)
        if copy.resolve() == original.resolve():
            continue
        nb = json.loads(original.read_bytes())
        del nb["metadata"]["jupytext"]  # A learner has one file a notebook, and no pairing.
        if not os.path.lexists(copy):
            files.write(copy, json.dumps(nb, indent=1, ensure_ascii=False) + "\n")
        elif _version(copy) not in (None, nb["metadata"]["blr"]["sources"]):
            outdated.append(copy)
    return outdated


def _version(path: Path) -> str | None:
    """Which build of a notebook the learner's copy began as. Working in it does not change that."""
    try:
        return json.loads(path.read_bytes())["metadata"]["blr"]["sources"]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """JupyterLab calls this, so that a saved explorer opens as its picture, not as an error."""
    if model["type"] == "notebook":
        drop_widget_views(model["content"])


def lab(target: Path, jupyter_options: Sequence[str], *, start: bool = True) -> bool:
    """Make or complete the copy in `target`, then run JupyterLab there until it is stopped."""
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file; name a folder for your copy of the course.")
    outdated = copy_course(target)
    print(f"Your copy of the course is in {target.resolve()}")
    if outdated:
        print("These have newer versions. Yours are untouched; rename one to get its new version:")
        print(*(f"  {path}" for path in outdated), sep="\n")
    if not start:
        return True
    # JupyterLab remembers open tabs by workspace, not by folder; each copy gets its own.
    workspace = hashlib.sha256(os.fsencode(target.resolve())).hexdigest()[:8]
    command = [
        *(sys.executable, "-P", "-m", "jupyterlab"),
        f"--ServerApp.root_dir={target.resolve()}",
        "--ServerApp.ip=localhost",
        f"--LabApp.default_url=/lab/workspaces/course-{workspace}/tree/{FIRST_PAGE}",
        # The course works offline, so JupyterLab need not look for news or updates.
        f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
        "--LabApp.extension_manager=readonly",
        "--ContentsManager.pre_save_hook=blrcourse.commands.lab.before_saving",
        *(["--allow-root"] if IS_ROOT else []),
        *jupyter_options,
    ]
    # The kernel is started as `python`, which must be this one even if it was never activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    sys.stdout.flush()
    if os.name == "posix":  # JupyterLab takes this process's place, and with it Ctrl-C.
        os.execv(sys.executable, command)
    return subprocess.call(command) == 0
