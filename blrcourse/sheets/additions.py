"""All that a student added to a sheet, by the task that it stands under.

The notebook is compared with the blank sheet, a paragraph at a time. Paragraphs, unlike cells, are
the same in a notebook and in a script that was exported from it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from nbformat import NotebookNode

from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.exercise import PLACEHOLDER, WRITTEN_LEAD, WRITTEN_TAG
from blrcourse.sheets.recognition import mentioned

_PROSE_IN_CODE = re.compile(r"#.*|\"{3}[^\"]*\"{3}|\"[^\"\n]*\"|'[^'\n]*'")


@dataclass(frozen=True)
class Addition:
    """Text added in one cell. `task` is empty where it is under none, `after` the last one."""

    task: str
    after: str
    cell: NotebookNode
    text: str

    @property
    def is_code(self) -> bool:
        return bool(self.cell.cell_type == "code")

    @property
    def words(self) -> int:
        """How much prose it holds. In code, that is the comments and the text in quotes."""
        prose = " ".join(_PROSE_IN_CODE.findall(self.text)) if self.is_code else self.text
        return len(re.findall(r"\S*\w\S*", prose))


def additions(nb: NotebookNode, blank: NotebookNode, sheet: Sheet) -> list[Addition]:
    """What `nb` has and `blank` lacks, in order."""
    places = _places(blank, sheet)
    unseen = Counter({paragraph: len(tasks) for paragraph, tasks in places.items()})
    written = {task.name for task in sheet.written}
    found = []
    current = ""  # The task that we are under, if any.
    last = ""  # The last one that we were under.
    for cell in nb.cells:
        tags = [tag.removeprefix(WRITTEN_TAG) for tag in cell.metadata.get("tags", ())]
        current = next((tag for tag in tags if tag in written), current)
        # Code that answers a task is that task's, wherever it has been put.
        named = mentioned(cell.source) & sheet.tasks.keys() if cell.cell_type == "code" else set()
        owner = min((named & written) or named, default="")

        added: dict[tuple[str, str], list[str]] = defaultdict(list)
        for paragraph in _paragraphs(cell):
            key = _key(paragraph)
            lead = WRITTEN_LEAD.search(paragraph)
            if lead and lead[1] in written:
                current = lead[1]
                owner = ""
                paragraph = paragraph.replace(lead[0], "", 1).lstrip(" ")
            if unseen[key]:
                unseen[key] -= 1
                if len(places[key]) == 1:
                    current = places[key][0]
                paragraph = ""
            last = current or last
            paragraph = paragraph.replace(PLACEHOLDER, "")
            if paragraph.strip("# \n"):
                added[owner or current, last].append(paragraph.strip("\n"))
        if cell.get("attachments") and not added:
            added[current, last] = []
        found += [Addition(*place, cell, "\n\n".join(texts)) for place, texts in added.items()]
    return found


def _places(blank: NotebookNode, sheet: Sheet) -> dict[str, list[str]]:
    """The task that each paragraph of the blank sheet belongs to, once for each time it occurs.

    A task has the cells from the heading above its answer down to its check.
    """
    places = defaultdict(list)
    task = ""
    for cell in reversed(blank.cells):
        is_code = cell.cell_type == "code"
        names = mentioned(cell.source) if is_code else set(WRITTEN_LEAD.findall(cell.source))
        task = min(names & sheet.tasks.keys(), default=task)
        for paragraph in _paragraphs(cell):
            places[_key(paragraph)].append(task)
        if not is_code and cell.source.lstrip().startswith("#"):
            task = ""
    return places


def _paragraphs(cell: NotebookNode) -> Iterator[str]:
    return (text for text in re.split(r"\n[ \t]*\n", cell.source) if text.strip())


def _key(paragraph: str) -> str:
    """The same, however the paragraph was wrapped, and whether or not it became a comment."""
    return "".join(paragraph.replace("#", "").split())
