"""The marked notebooks, and the zip that gives them back through Canvas or Moodle.

Canvas reads the student and the attachment from the first two numbers in a file's name, and shows
the file under that attachment's name, so each goes back with the name and the type that it came
with. Moodle reads the student, or the group, from the folder's name.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import nbformat
from nbformat import NotebookNode
lazy import jupytext

from blrcourse import files
from blrcourse.grading.annotating import annotated
from blrcourse.grading.totals import Total
from blrcourse.grading.work import Remark, Work
from blrcourse.sheets.issued import Shelf

ZIP = "feedback.zip"
FOLDER = "returned/"


@dataclass
class Returned:
    """`contents` are the files to write, by their names in the folder of marks."""

    contents: dict[str, bytes] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)


def returned(
    totals: list[Total],
    names: Mapping[str, str],
    notebook_of: Callable[[Work], NotebookNode | None],
    shelf: Shelf,
) -> Returned:
    """`names` are the students' names as files may have them."""
    found = Returned()
    addressed: dict[str, dict[str, bytes]] = defaultdict(dict)
    works = [result.work for total in totals for result in total.results]
    has_a_platform = any(work.delivery.address for work in works)
    for total in totals:
        folder = f"{names[total.student]}/"
        for result in total.results:
            if not result.work.file:
                continue
            sheet = result.sheet.name
            nb = notebook_of(result.work)
            if nb is None:
                if not total.hand_in.page_only:
                    text = f"No copy of {result.work.file} is here to return; mark it again."
                    found.remarks.append((total.student, text))
                continue
            solutions = shelf.solutions(sheet) if total.policy.with_solutions else None
            content = json.dumps(annotated(nb, result, total, solutions)).encode()
            file = f"{sheet}_marked.ipynb"
            name = FOLDER + folder + file
            found.contents[name] = content
            address = result.work.delivery.address
            if has_a_platform and not address:
                text = f"Their file did not come through the platform, so send them {name}."
                found.remarks.append((total.student, text))
            else:
                addressed[address or folder][file] = content
    inside: dict[str, bytes] = {}
    for address, notebooks in addressed.items():
        inside |= _parcel(address, notebooks)
    if inside:
        found.contents[ZIP] = files.zipped(inside)
    return found


def is_returned(name: str) -> bool:
    """Whether this file of the folder of marks is one of those that `returned` makes."""
    return name == ZIP or name.startswith(FOLDER)


def _parcel(address: str, notebooks: Mapping[str, bytes]) -> dict[str, bytes]:
    """An address that ends in / or _ is the start of a name; any other is a whole name."""
    if address.endswith(("/", "_")):
        return {address + name: content for name, content in notebooks.items()}
    first, *others = notebooks.values()
    if others or address.lower().endswith(".zip"):
        return {address: files.zipped(notebooks)}
    if address.lower().endswith(".py"):
        script = nbformat.from_dict(json.loads(first) | {"metadata": {}})
        return {address: jupytext.writes(script, fmt="py:percent").encode(errors="replace")}
    return {address: first}
