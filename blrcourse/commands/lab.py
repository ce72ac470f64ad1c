"""`blr lab`: give the learner a copy of the course, and open it in JupyterLab."""

import json
import os
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

lazy from jupyterlab.labapp import LabApp

from blrcourse import files, layout
from blrcourse.browser import IS_ROOT
from blrcourse.errors import CourseError
from blrcourse.notebooks import drop_widget_views, pair, unpair

FIRST_PAGE = "lectures/00_start_here.ipynb"
SETTINGS = Path(__file__).with_name("lab_settings")


@dataclass
class Changes:
    """Of the notebooks with newer versions: those now `updated`, and those `kept` as edited."""

    updated: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)


def copy_course(target: Path, source: Path = layout.SHIPPED) -> Changes:
    """Copy the notebooks that `target` lacks, and renew those whose cells are as they came."""
    changes = Changes()
    for original in sorted(p for name in layout.FOLDERS for p in (source / name).glob("*.ipynb")):
        copy = target / original.relative_to(source)
        if copy.resolve() == original.resolve():
            continue
        data = original.read_bytes()
        nb = json.loads(data)
        stamp = nb["metadata"].get("blr")
        if stamp is None:  # In a clone, someone may have saved a notebook of their own here.
            continue
        unpair(nb)
        stamp["copy_of"] = files.digest(data)  # An erratum may be in a figure, and in no cell.
        fresh = json.dumps(nb, indent=1, ensure_ascii=False) + "\n"
        if not os.path.lexists(copy):
            files.write(copy, fresh)
        elif copy.is_file() and not copy.is_symlink():
            _renew(copy, fresh, stamp, changes)
    return changes


def _renew(copy: Path, fresh: str, stamp: dict[str, str], changes: Changes) -> None:
    data = copy.read_bytes()
    try:
        theirs = json.loads(data)["metadata"]["blr"]
        if theirs == stamp:
            return
        is_unedited = pair.fingerprint(pair.parse(copy.name, data)) == theirs["sources"]
    except CourseError, ValueError, KeyError, TypeError:
        return  # It is damaged, or their own.
    if is_unedited:
        files.write(copy, fresh, replacing=[files.digest(data)])
        changes.updated.append(copy)
    elif theirs["sources"] != stamp["sources"]:
        changes.kept.append(copy)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """JupyterLab calls this, so that a saved explorer opens as its picture, not as an error."""
    if model["type"] == "notebook":
        drop_widget_views(model["content"])


def lab(target: Path, jupyter_options: Sequence[str], *, start: bool = True) -> bool:
    """Make or complete the copy in `target`, then run JupyterLab there until it is stopped."""
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file; name a folder for your copy of the course.")
    target = target.resolve()
    changes = copy_course(target)
    layout.remember_copy(target)
    print(f"Your copy of the course is in {target}")
    if changes.updated:
        print(
            f"{len(changes.updated)} notebook(s) that you had not edited were brought up to date."
        )
    if changes.kept:
        print("These have newer versions. Yours are untouched; rename one to get its new version:")
        print(*(f"  {path}" for path in changes.kept), sep="\n")
    if not start:
        return True

    sys.stdout.flush()
    # Terminals must find this `python` and `blr`, even if their environment was never activated.
    programs = dict.fromkeys([str(Path(sys.executable).parent), sysconfig.get_path("scripts")])
    os.environ["PATH"] = os.pathsep.join([*programs, *os.get_exec_path()])
    os.chdir(target)  # They open here.
    # It runs in this process, so whatever ends the command ends JupyterLab, and its kernels follow.
    LabApp.launch_instance([*_options(target), *jupyter_options])
    return True


def _options(target: Path) -> list[str]:
    # JupyterLab remembers the open tabs in a workspace. Lecture 00 opens only when there is none.
    workspaces = target / layout.STATE / "workspaces"
    page = "" if any(workspaces.glob("course*")) else f"/tree/{FIRST_PAGE}"
    styles = {"static_custom_path": [str(SETTINGS / "custom")]}
    options = [
        f"--ServerApp.root_dir={target}",
        "--ServerApp.ip=localhost",
        # Otherwise anyone on a shared machine could listen to a kernel's output.
        "--MappingKernelManager.transport_encryption=auto",
        f"--LabApp.workspaces_dir={workspaces}",
        f"--LabApp.default_url=/lab/workspaces/course{page}",
        # The course works offline, so JupyterLab need not look for news or updates.
        f"--LabApp.app_settings_dir={SETTINGS}",
        "--LabApp.extension_manager=readonly",
        "--LabApp.custom_css=True",
        # The course uses no language servers, and the search for them is slow.
        "--LanguageServerManager.autodetect=False",
        f"--ServerApp.tornado_settings={json.dumps(styles)}",
        "--ContentsManager.pre_save_hook=blrcourse.commands.lab.before_saving",
    ]
    if os.name == "posix":  # A login shell would reset PATH, and lose `blr`.
        shell = {"shell_command": [os.environ.get("SHELL") or "/bin/sh"]}
        options.append(f"--ServerApp.terminado_settings={json.dumps(shell)}")
    return [*options, "--allow-root"] if IS_ROOT else options
