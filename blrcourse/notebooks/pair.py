"""A notebook kept as two files, .py and .ipynb, either of which someone may have edited.

The .ipynb records a fingerprint of its cells as they were last built. Comparing each half with
that tells which one changed, without trusting the files' times.
"""

import difflib
import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from urllib.parse import quote

import nbformat
import nbformat.reader
from nbformat import NotebookNode
lazy import jupytext  # It is slow to load, and many commands meet no script.

from blrcourse import files
from blrcourse.errors import CourseError
from blrcourse.notebooks.exports import exported

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
PAIRING = {
    "formats": "ipynb,py:percent",
    "notebook_metadata_filter": "-jupytext.text_representation",
}
# What Jupyter notes about a cell as one reads and runs it. None of it is an edit.
INCIDENTAL = {"collapsed", "scrolled", "execution", "trusted", "lines_to_next_cell", "ExecuteTime"}


def read(path: Path) -> NotebookNode:
    """A notebook from an .ipynb or a jupytext .py file."""
    return parse(path.name, path.read_bytes())


def parse(name: str, data: bytes) -> NotebookNode:
    """The notebook in the contents of the file `name`: JSON, or else a script."""
    if not data.strip():
        raise CourseError(f"{name} is empty.")
    try:
        text = files.text(data).replace("\r\n", "\n")
        if text.lstrip().startswith("{") or not (name.endswith(".py") or is_script(text)):
            # Without validation, which is slow, and would refuse some usable notebooks.
            nb = nbformat.convert(nbformat.reader.reads(text), 4)
        else:
            nb = exported(text) or jupytext.reads(text, fmt="py")
        for cell in nb.cells:  # A cell that is not what it should be raises here, and not later.
            _normalise(cell)
        return nb
    except Exception as error:  # Its parsers raise a dozen kinds of error for a damaged file.
        cause = str(error).partition("\n")[0][:200]
        raise CourseError(f"{name} cannot be read as a notebook: {cause}") from error


def is_script(text: str) -> bool:
    """Whether some line of `text` begins as only Python does."""
    return bool(re.search(r"^(def \w+\(|import \w|from [\w.]+ import |\w+ = \S|# %%)", text, re.M))


def _normalise(cell: NotebookNode) -> None:
    cell.source = cell.source.encode(errors="replace").decode().replace("\r\n", "\n")
    cell.cell_type = str(cell.cell_type)
    cell.metadata = dict(cell.get("metadata", {}))
    if "tags" in cell.metadata:
        cell.metadata.tags = [str(tag) for tag in cell.metadata.tags or ()]
    bundles = [output.get("data", {}) for output in cell.get("outputs", ())]
    bundles += (cell.get("attachments") or {}).values()
    if not all(isinstance(bundle, dict) for bundle in bundles):
        raise TypeError("an output or a pasted picture is damaged")


def _own_metadata(cell: NotebookNode) -> dict[str, object]:
    """The metadata that an author gave the cell."""
    empty: tuple[object, ...] = ([], {}, {"slide_type": ""})
    own = {k: v for k, v in cell.metadata.items() if k not in INCIDENTAL and v not in empty}
    return {k: v for k, v in own.items() if (k, v) != ("editable", True)}


def fingerprint(nb: NotebookNode) -> str:
    """A hash of all that an author writes in the cells, and of nothing that running them makes."""
    filled = [cell for cell in nb.cells if cell.source.strip()]
    cells = [(cell.cell_type, cell.source.strip(), _own_metadata(cell)) for cell in filled]
    return hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()[:16]


def recorded(nb: NotebookNode) -> str | None:
    """The fingerprint that the notebook had when it was built."""
    stamp = nb.get("metadata", {}).get("blr")
    return stamp.get("sources") if isinstance(stamp, dict) else None


def tidy(source: NotebookNode, *, keep_empty: bool = False) -> NotebookNode:
    """The notebook without its outputs, in the one form that a build writes."""
    own = {k: v for k, v in source.metadata.items() if k not in ("widgets", "language_info")}
    nb = nbformat.v4.new_notebook(metadata=own | {"kernelspec": KERNEL, "jupytext": dict(PAIRING)})
    makers = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    repeats: Counter[str] = Counter()
    for cell in source.cells:
        if keep_empty or cell.source.strip():
            make = makers.get(cell.cell_type, nbformat.v4.new_raw_cell)
            new = make(cell.source.strip("\n"), metadata=_own_metadata(cell))
            repeats[new.source] += 1
            new.id = hashlib.sha256(f"{repeats[new.source]} {new.source}".encode()).hexdigest()[:8]
            if cell.get("attachments"):
                new.attachments = cell.attachments
            nb.cells.append(new)
    nb.metadata["blr"] = {"sources": fingerprint(nb)}
    return nb


def _restore_pictures(nb: NotebookNode, stored: NotebookNode) -> None:
    """Give each cell the pictures that it links to, from the stored cell that is most like it.

    Jupyter calls nearly every pasted picture image.png, so the name alone does not say which.
    """
    holders = [cell for cell in stored.cells if cell.get("attachments")]
    for name in dict.fromkeys(name for cell in holders for name in cell.attachments):
        links = f"attachment:{name}", f"attachment:{quote(name)}"
        before = [cell for cell in holders if name in cell.attachments]
        now = [cell for cell in nb.cells if any(link in cell.source for link in links)]
        for cell, holder in _most_alike(now, before):
            cell.attachments = {**cell.get("attachments", {}), name: holder.attachments[name]}


def _most_alike(
    now: list[NotebookNode], before: list[NotebookNode]
) -> list[tuple[NotebookNode, NotebookNode]]:
    """Each cell of `now` with one of `before`. None is used twice while another is unused."""

    def likeness(pair: tuple[int, int]) -> tuple[float, int]:
        new, old = pair
        texts = difflib.SequenceMatcher(None, now[new].source, before[old].source)
        return texts.ratio(), -abs(new - old)

    pairs = sorted(product(range(len(now)), range(len(before))), key=likeness, reverse=True)
    chosen: dict[int, int] = {}
    for new, old in pairs:
        if old not in chosen.values():
            chosen.setdefault(new, old)
    for new, old in pairs:
        chosen.setdefault(new, old)
    return [(now[new], before[old]) for new, old in chosen.items()]


@dataclass(frozen=True)
class Pair:
    """The two halves of a notebook as they are on disk. Either may be missing."""

    path: Path
    script: NotebookNode | None
    stored: NotebookNode | None
    digests: tuple[str, ...]  # Of the halves as they were read, which is all that `save` replaces.

    @classmethod
    def open(cls, path: Path) -> Pair:
        script = path.with_suffix(".py")
        stored = path.with_suffix(".ipynb")
        contents = {half: half.read_bytes() for half in (script, stored) if half.exists()}
        parsed = {half: parse(half.name, data) for half, data in contents.items()}
        digests = tuple(map(files.digest, contents.values()))
        return cls(stored, parsed.get(script), parsed.get(stored), digests)

    def edited(self) -> list[Path]:
        """The halves whose cells are not those of the last build."""
        built = recorded(self.stored) if self.stored else None
        halves = (self.path.with_suffix(".py"), self.script), (self.path, self.stored)
        return [path for path, nb in halves if nb and fingerprint(nb) != built]

    def staleness(self) -> str | None:
        """Why the pair needs building, if it does."""
        for suffix, half in (".py", self.script), (".ipynb", self.stored):
            if half is None:
                return f"{self.path.with_suffix(suffix).name} is missing"
        edited = " and ".join(path.name for path in self.edited())
        return f"{edited} changed since the last build" if edited else None

    def latest(self, *, keep_empty: bool = False) -> NotebookNode:
        """The cells with every edit in them, tidied. With `keep_empty`, each keeps its number."""
        if self.script is None or self.stored is None:
            only_half = self.path if self.stored else self.path.with_suffix(".py")
            return tidy(read(only_half), keep_empty=keep_empty)
        edited = self.edited()
        if len(edited) == 2 and fingerprint(self.script) != fingerprint(self.stored):
            raise CourseError(
                f"{edited[0].name} and {edited[1].name} were both edited, and differ. Nothing was "
                "changed. Copy the edits that you want into one, delete the other, and build again."
            )
        if self.path in edited or not edited:
            return tidy(self.stored, keep_empty=keep_empty)
        # A script holds neither pasted images nor the notebook's settings; the .ipynb does.
        nb = tidy(self.script, keep_empty=keep_empty)
        nb.metadata.update(tidy(self.stored).metadata | nb.metadata)
        _restore_pictures(nb, self.stored)
        return nb

    def save(self, nb: NotebookNode) -> bool:
        """Write both halves. True if either changed."""
        if Pair.open(self.path).digests != self.digests:
            raise CourseError(f"{self.path.stem} was edited during the build; build it again.")
        script = jupytext.writes(nb, fmt="py:percent")
        # jupytext refuses to open a pair whose .ipynb is the newer half, so that goes first.
        changed = files.write(self.path, nbformat.writes(nb) + "\n", self.digests)
        changed |= files.write(self.path.with_suffix(".py"), script, self.digests)
        if changed:
            self.path.with_suffix(".py").touch()
        return changed
