"""Reading, running and building the notebooks of a course."""

from collections.abc import Mapping
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_widget_views(nb: Mapping[str, Any]) -> None:
    """Leave each explorer its picture alone. Its widget would not outlive the kernel."""
    for cell in nb["cells"]:
        for output in cell.get("outputs", ()):
            if "image/png" in output.get("data", ()):
                output["data"].pop(WIDGET_VIEW, None)
