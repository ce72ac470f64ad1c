"""Running a notebook in a fresh kernel, and making its outputs fit to store."""

import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_output

from blrcourse.errors import CourseError
from blrcourse.notebooks import (
    WIDGET_VIEW,
    WITH_FRAMES,
    drop_widget_views,
    stored_widget,
    without_colours,
)
from blrcourse.notebooks.pixels import same_picture

CELL_SECONDS = 600
LINES_QUOTED = 12
LONGEST_SOCKET_STEM = 100  # bytes. macOS allows a socket's path 103, and each ends in a number.
INLINE_FIGURES = "module://matplotlib_inline.backend_inline"
_CHOICE_OF_BACKEND = re.compile(r"^([ \t]*%matplotlib)\b(?! +-).*", re.M)


def private_sockets(folder: str) -> dict[str, Any]:
    """Kernel settings for socket files in `folder`. Kernels on TCP race each other for ports.

    They ask for encrypted TCP on Windows, and where the files' paths would be too long.
    """
    stem = f"{folder}/kernel"
    fits = len(os.fsencode(stem)) <= LONGEST_SOCKET_STEM
    if os.name == "posix" and fits:
        return {"transport": "ipc", "ip": stem}
    return {"transport_encryption": "auto"}


def execute(nb: NotebookNode, path: Path, *, for_page: bool = False) -> None:
    """Run `nb` in the folder of `path`, and fill in its outputs.

    With `for_page`, explorers give their frames too, other widgets' last state is kept, every
    figure is a picture, and printed text keeps its place among the figures.
    """
    # With no folders to search, "python3" is this interpreter, whatever kernels the user has.
    specs = KernelSpecManager(kernel_dirs=[])
    sockets = TemporaryDirectory()
    kernels = AsyncKernelManager(kernel_spec_manager=specs, **private_sockets(sockets.name))
    reached = 0

    def note(cell: NotebookNode, cell_index: int) -> None:
        nonlocal reached
        reached = cell_index

    client = NotebookClient(
        nb,
        kernels,
        timeout=CELL_SECONDS,
        record_timing=False,
        coalesce_streams=not for_page,
        on_cell_start=note,
        on_cell_executed=_keep_help if for_page else None,
        extra_arguments=["--log-level=ERROR"],
    )
    # A user's own choice of backend would send figures to a window, or nowhere.
    env = os.environ | {"MPLBACKEND": INLINE_FIGURES, WITH_FRAMES: "1" if for_page else ""}
    # nbclient uses this thread's loop. ZeroMQ cannot use the kind that Windows makes by default.
    loop = ensure_event_loop(prefer_selector_loop=True)
    try:
        with sockets, _inline_figures(nb) if for_page else nullcontext():
            client.execute(cwd=str(path.parent), cleanup_kc=True, env=env)
    except CellExecutionError as error:
        raise _failure(nb, path, reached, f"{error.ename}: {error.evalue}") from None
    except CellTimeoutError, DeadKernelError:
        cause = f"The kernel died, or the cell took more than {CELL_SECONDS} s."
        raise _failure(nb, path, reached, cause) from None
    finally:
        if threading.current_thread() is not threading.main_thread():
            loop.close()
    _require_no_error_shown(nb, path)
    nb.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    drop_widget_views(nb)
    if not for_page:
        nb.metadata.pop("widgets", None)


@contextmanager
def _inline_figures(nb: NotebookNode) -> Iterator[None]:
    """Meanwhile, `%matplotlib widget` and its like ask for pictures, which need no kernel."""
    written = [(cell, cell.source) for cell in nb.cells if cell.cell_type == "code"]
    for cell, source in written:
        cell.source = _CHOICE_OF_BACKEND.sub(r"\1 inline", source)
    try:
        yield
    finally:
        for cell, source in written:
            cell.source = source


def _keep_help(cell: NotebookNode, cell_index: int, execute_reply: Mapping[str, Any]) -> None:
    """What `name?` shows comes with the kernel's reply, and not as an output."""
    for payload in execute_reply["content"].get("payload", ()):
        if payload["source"] == "page":
            cell.outputs.append(new_output("display_data", payload["data"]))


def _require_no_error_shown(nb: NotebookNode, path: Path) -> None:
    """A cell counts as run even if its figure fails while drawing, or its widget's code fails."""

    def held(model: str) -> Iterator[Mapping[str, Any]]:
        state = stored_widget(nb, model).get("state", {})
        yield from errors(state.get("outputs", ()))
        for child in state.get("children", ()):
            yield from held(child)

    def errors(outputs: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
        for output in outputs:
            if output["output_type"] == "error":
                yield output
            elif view := output.get("data", {}).get(WIDGET_VIEW):
                yield from held(view["model_id"])

    for number, cell in enumerate(nb.cells):
        error = next(errors(cell.get("outputs", ())), None)
        if error and "raises-exception" not in cell.metadata.get("tags", ()):
            raise _failure(nb, path, number, f"{error['ename']}: {error['evalue']}")


def _failure(nb: NotebookNode, path: Path, number: int, cause: str) -> CourseError:
    lines = nb.cells[number].source.splitlines()[:LINES_QUOTED]
    source = "".join(f"    {line}\n" for line in lines)
    return CourseError(
        f"Cell {number + 1} of {path.stem} failed:\n{source}{without_colours(cause)}"
    )


def keep_equivalent_outputs(nb: NotebookNode, earlier: NotebookNode) -> None:
    """Keep each stored picture that shows the same as the new one, so that its bytes stay put."""
    before = {cell.source: cell.outputs for cell in earlier.cells if cell.cell_type == "code"}
    for cell in nb.cells:
        old = before.get(cell.source, []) if cell.cell_type == "code" else []
        for now, then in zip(cell.get("outputs", ()), old):
            fresh, kept = (o.get("data", {}).get("image/png") for o in (now, then))
            if fresh and kept and same_picture(fresh, kept):
                for kind in {"image/png", "text/html"} & now.data.keys():
                    now.data[kind] = now.data[kind].replace(fresh, kept)
