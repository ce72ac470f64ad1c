"""A student's own modules and data files that their code names, and so may want to read."""

import re

from blrcourse import files
from blrcourse.grading.intake import Entry
from blrcourse.grading.papers import Paper, Selection
from blrcourse.grading.platforms import own_name, unnumbered_name
from blrcourse.grading.work import Fate

MOST_BYTES = 20 * 2**20


def companions(paper: Paper, selection: Selection) -> dict[str, bytes]:
    """The files to put beside `paper`, by their places. Their fates are noted in `selection`."""
    code = "\n".join(step["source"] for step in paper.script)
    folder = paper.entry.path.removesuffix(paper.entry.name)
    attempt, _ = selection.readable[paper.entry]
    spoken_for = [*selection.pictures, *(chosen.entry for chosen in selection.papers)]
    spare = [entry for entry in selection.readable if entry not in spoken_for]

    def nearness(entry: Entry) -> tuple[object, ...]:
        """Of files with one name: that beside the notebook, of its attempt, or else the latest."""
        its_attempt, time = selection.readable[entry]
        is_beside = entry.path == folder + entry.name
        return is_beside, its_attempt == attempt, its_attempt, time

    found: dict[str, bytes] = {}
    while named := {entry: places for entry in spare if (places := _places(entry, folder, code))}:
        for entry in sorted(named, key=nearness, reverse=True):
            spare.remove(entry)
            places = [place for place in named[entry] if place not in found]
            size = sum(map(len, found.values())) + entry.size
            if not places or size > MOST_BYTES:
                continue
            data = entry.read()
            found |= dict.fromkeys(places, data)
            selection.fates = [fate for fate in selection.fates if fate.file != entry.path]
            selection.fates.append(Fate(entry.path, f"put beside {paper.entry.path}"))
            if entry.name.endswith(".py"):  # A module may name further files.
                code += "\n" + files.text(data)
    return found


def _places(entry: Entry, folder: str, code: str) -> list[str]:
    """Where the code may look for this file, if anywhere.

    Each lies beside the notebook, and one from a subfolder is also in that subfolder.
    """
    below = entry.path.removeprefix(folder)
    if entry.path.startswith(folder) and "/" in below:
        return [below, own_name(entry)] if _may_read(code, below) else []
    names = [name for name in (own_name(entry), unnumbered_name(entry)) if _may_read(code, name)]
    return names[:1]


def _may_read(code: str, place: str) -> bool:
    """Whether the code names this file, or the subfolder that it is in.

    It is generous, since a student's file too many does no harm. `sheets.supplies` is strict, since
    a teacher's could give answers away.
    """
    *folders, name = place.split("/")
    imported = [*folders[:1], name.removesuffix(".py")] if name.endswith(".py") else []
    patterns = [rf"\b(import|from) [^\n#]*\b{re.escape(module)}\b" for module in imported]
    if folders:
        patterns.append(rf"[\"'](\./)?{re.escape(folders[0])}[/\"']")
    return name in code or any(re.search(pattern, code) for pattern in patterns)
