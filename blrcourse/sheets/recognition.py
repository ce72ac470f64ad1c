"""Which sheet a notebook is, from the tasks that it mentions, whatever the file is called."""

import re
from collections import Counter
from collections.abc import Iterable

from nbformat import NotebookNode

from blrcourse.errors import CourseError
from blrcourse.sheets.catalogue import Sheet

_MENTIONS = re.compile(
    r"""^[ \t]*def +(\w+)|^(?:%time +)?(\w+) *=|\bcheck\(\s*["'](\w+)|Answer to `(\w+)`""",
    re.MULTILINE,
)


class UnknownSheet(CourseError):
    """The notebook may be a private sheet whose tasks are elsewhere."""


def mentioned(text: str) -> set[str]:
    """The names that this text defines, checks or answers in writing."""
    return {"".join(found) for found in _MENTIONS.findall(text)}


def mentions(nb: NotebookNode, sheets: Iterable[Sheet]) -> Counter[str]:
    """How many of each sheet's tasks the notebook mentions."""
    names = mentioned("\n".join(cell.source for cell in nb.cells))
    return Counter({sheet.name: len(names & sheet.tasks.keys()) for sheet in sheets})


def recognise(nb: NotebookNode, sheets: Iterable[Sheet]) -> Sheet:
    """The sheet of which the notebook mentions the most tasks."""
    by_name = {sheet.name: sheet for sheet in sheets}
    counts = mentions(nb, by_name.values())
    most = max(counts.values(), default=0)
    if not most:
        raise UnknownSheet(
            "It holds no answer to any known sheet. A private sheet needs its .practice.json "
            "beside it or, for grading, its solutions/tasks in the working folder."
        )
    best = [name for name, count in counts.items() if count == most]
    if len(best) > 1:
        raise CourseError(f"It could be sheet {best[0]} or sheet {best[1]}.")
    return by_name[best[0]]
