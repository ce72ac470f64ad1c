"""What a code cell shows, as HTML, with a remark on anything that a page cannot show as it was."""

import base64
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from html import escape
from itertools import groupby, zip_longest
from typing import Any

from nbformat import NotebookNode

from blrcourse.notebooks import FRAMES_VIEW, WIDGET_VIEW, stored_widget, without_colours
from blrcourse.rendering import parsed, prose, templates

PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_SHOWN_WHOLE = "script, iframe, video, canvas, svg, object, embed, img"
_EXPLORER = templates("blrcourse.rendering").get_template("explorer.html")
# An animation's buttons ask the network for their signs. Our style sheet has them.
_ICON_FONT = 'link[href*="font-awesome"]'


def is_hidden(cell: NotebookNode, part: str) -> bool:
    """Whether the author has hidden the cell's "input" or "output", in any of the usual ways."""
    tags = {tag.replace("_", "-") for tag in cell.metadata.get("tags", ())}
    collapsed = {"input": "source_hidden", "output": "outputs_hidden"}[part]
    return bool(
        tags & {f"{verb}-{what}" for verb in ("hide", "remove") for what in (part, "cell")}
        or cell.metadata.get("jupyter", {}).get(collapsed)
        or cell.metadata.get(f"hide_{part}")
        or (part == "input" and cell.metadata.get("cellView") == "form")
    )


@dataclass
class Outputs:
    """Renders the outputs of one notebook. `remarks` gathers what its author should be told."""

    nb: NotebookNode
    remarks: list[str] = field(default_factory=list)

    def of(self, cell: NotebookNode) -> list[str]:
        """The HTML of each output that the cell shows."""
        if is_hidden(cell, "output"):
            return []
        return self._all(cell.outputs, cell)

    def remark(self, cell: NotebookNode, what: str) -> None:
        number = next(n for n, other in enumerate(self.nb.cells, 1) if other is cell)
        if (remark := f"Cell {number}: {what}") not in self.remarks:
            self.remarks.append(remark)

    def _all(self, outputs: Iterable[Mapping[str, Any]], cell: NotebookNode) -> list[str]:
        """Text that was printed bit by bit, with nothing shown between, is one output."""
        shown: list[str] = []
        for is_printed, run in groupby(outputs, lambda output: output["output_type"] == "stream"):
            if is_printed:
                shown.append(self._printed(run, cell))
            else:
                shown += [self._output(output, cell) for output in run]
        return [html for html in shown if html]

    def _printed(self, streams: Iterable[Mapping[str, Any]], cell: NotebookNode) -> str:
        text = ""
        for stream in streams:
            if stream["name"] == "stderr":  # It is seldom meant, and names the author's folders.
                self.remark(cell, "what it wrote to stderr, such as a warning, is left out.")
            else:
                text += stream["text"]
        return _text(text)

    def _output(self, output: Mapping[str, Any], cell: NotebookNode) -> str:
        if output["output_type"] == "error":
            return _text(f"{output['ename']}: {output['evalue']}")
        return self._richest(output["data"], output.get("metadata", {}), cell)

    def _richest(
        self, data: Mapping[str, Any], metadata: Mapping[str, Any], cell: NotebookNode
    ) -> str:
        if FRAMES_VIEW in data:
            return _EXPLORER.render(data[FRAMES_VIEW])
        if WIDGET_VIEW in data:
            self.remark(cell, "its widgets need a kernel, so they stand still.")
            return self._widget(data[WIDGET_VIEW]["model_id"], cell)
        if "text/html" in data:
            return _html(data["text/html"])
        if "text/markdown" in data:
            return str(prose.markdown(data["text/markdown"]))
        if "text/latex" in data:
            return str(prose.latex(data["text/latex"]))
        for kind in PICTURES:
            if kind in data:
                return _picture(kind, data[kind], metadata.get(kind, {}).get("alt", "A figure"))
        if "application/json" in data:
            return _text(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
        if others := sorted(data.keys() - {"text/plain"}):
            self.remark(cell, f"its output of type {others[0]} can be shown only in Jupyter.")
            return _text("This output can be shown only in Jupyter.")
        return _text(data.get("text/plain", ""))

    def _widget(self, model: str, cell: NotebookNode) -> str:
        """A widget as it stood when the notebook had run: its settings, and all that it held."""
        widget = stored_widget(self.nb, model)
        state = widget.get("state", {})
        kind = widget.get("model_name", "").removesuffix("Model")
        if "children" in state:
            titled = zip_longest(state.get("titles", ()), state["children"], fillvalue="")
            return "".join(
                _setting(title) + self._widget(child, cell) for title, child in titled if child
            )
        if kind == "Output":
            return "".join(self._all(state["outputs"], cell))
        if kind == "Image" and state["format"] != "url" and widget.get("buffers"):
            return _picture(f"image/{state['format']}", widget["buffers"][0]["data"], "A figure")
        if kind in ("HTML", "HTMLMath"):
            return _html(state["value"])
        if "_options_labels" in state:
            chosen = state["index"] if isinstance(state["index"], list) else [state["index"]]
            value = ", ".join(state["_options_labels"][i] for i in chosen if i is not None)
        elif "value" in state or "description" in state:
            value = "" if kind == "Password" else state.get("value", "")
        else:
            self.remark(cell, f"its {kind} widget can be shown only in Jupyter.")
            return _text("This widget can be shown only in Jupyter.")
        value = f"{value:g}" if isinstance(value, float) else str(value)
        return _setting(" = ".join(filter(None, [state.get("description"), value])))


def _setting(text: str) -> str:
    return _html(f'<p class="setting">{escape(text)}</p>') if text else ""


def _text(text: str) -> str:
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in without_colours(text).split("\n")]
    shown = "\n".join(lines).rstrip()
    return f'<pre class="output">{escape(shown)}</pre>' if shown else ""


def _html(html: str) -> str:
    tree = parsed(html)
    for link in tree.select(_ICON_FONT):
        link.decompose()
    prose.mark_formulas(tree)
    can_be_parted = tree.select_one("table") and not tree.select_one("script")
    is_our_figure = tree.select_one("figure.blr-figure")
    if tree.select_one(_SHOWN_WHOLE) and not (can_be_parted or is_our_figure):
        return f'<div class="whole">{tree}</div>'
    return str(tree).strip()


def _picture(kind: str, data: str, alt: str) -> str:
    if kind == "image/svg+xml" and data.lstrip().startswith("<"):
        data = base64.b64encode(data.encode()).decode()
    source = re.sub(r"\s", "", data)
    return f'<figure><img alt="{escape(alt)}" src="data:{escape(kind)};base64,{source}"></figure>'
