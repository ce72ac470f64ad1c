"""Reading, running and storing notebooks."""

import re
from collections.abc import Mapping
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# With the variable WITH_FRAMES set, an explorer also gives FRAMES_VIEW, which needs no kernel.
WITH_FRAMES = "BLR_WITH_FRAMES"
FRAMES_VIEW = "application/vnd.blr.frames+json"
STILL_EXPLORER = "Run this cell to move the controls."  # It stands under a stored explorer.
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
LAST_WITHOUT_IDS = 4  # Up to this minor version of a notebook, its cells must have no ids.


def without_colours(text: str) -> str:
    """`text` without a terminal's colours."""
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)


def fenced(code: str, language: str = "") -> str:
    """`code` as a block of Markdown, whatever backticks it holds."""
    longest_run = max(map(len, re.findall("`+", code)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"


def unpair(nb: Mapping[str, Any]) -> None:
    """For a notebook that travels as one file: jupytext would otherwise save a .py beside it."""
    nb["metadata"].pop("jupytext", None)


def stored_widget(nb: Mapping[str, Any], model: str) -> dict[str, Any]:
    """A widget of a notebook that has just been run, as a view or a parent widget names it."""
    stored = nb["metadata"].get("widgets", {})
    widgets = stored.get("application/vnd.jupyter.widget-state+json", {}).get("state", {})
    return widgets.get(model.removeprefix("IPY_MODEL_"), {})


def drop_widget_views(nb: Mapping[str, Any]) -> None:
    """Leave each explorer its picture alone. Its widget would not outlive the kernel."""
    for cell in nb["cells"]:
        for output in cell.get("outputs", ()):
            if "image/png" in output.get("data", ()):
                output["data"].pop(WIDGET_VIEW, None)
