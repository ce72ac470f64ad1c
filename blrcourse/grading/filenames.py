"""Whose a file is where no platform says: a guess from its folder, or from its own name."""

import re
from collections import defaultdict
from collections.abc import Collection

from blrcourse.grading.platforms import Owner

LONGEST_INITIALS = 3  # A name this short is taken for a student's, whatever it spells.
_COPY = re.compile(r"(?i)( ?\(\d+\)|-copy\d*| - copy| copy( \d+)?)+$")
_EXTENSIONS = re.compile(r"(?i)(\.(ipynb|py)(\.\w+)?|\.\w+)$")
# Words in a file's name that are about the file, and not about its author.
_IMPERSONAL = re.compile(
    r"(?i)^(\w?|untitled|copy|of|my|final|draft|old|new|first|second|latest|attempt|try|version|"
    r"backup|scratch|test|sheet|exercises?|hw|homework|assignment|submission|work|week|lab|"
    r"notebook|answers?|solutions?)$"
)
_NUMBERED = re.compile(r"^(v|hw|week|sheet|untitled|attempt|draft|lab)\d{1,2}$")
_MAY_NOT_BE_A_STUDENT = (
    "This folder was taken for a student, though others handed in loose files. "
    "If its files are named for their students, add --layout files."
)


def owners(
    paths: list[str], sheets: Collection[str], layout: str | None, known: Collection[str]
) -> dict[str, Owner]:
    by_file = layout == "files"
    note = ""
    if layout is None and _are_groups(paths, sheets, known):
        by_file = True
        note = "Each file was taken for a student. If each folder is one, add --layout folders."
    some_are_loose = any("/" not in path and path.endswith(".ipynb") for path in paths)
    found = {}
    for path in paths:
        folder = path.rpartition("/")[0]
        stem = stem_of(path, sheets)
        name = stem if stem in known else without_copy_suffix(stem)  # A namesake ends in an id.
        if folder and not by_file:
            top = path.partition("/")[0]
            is_doubtful = layout is None and some_are_loose and _is_anothers(path, sheets)
            found[path] = Owner(top, note=_MAY_NOT_BE_A_STUDENT if is_doubtful else "")
        elif not personal_words(name, sheets) and len(name) > LONGEST_INITIALS:
            # Copies of a name that everyone's file has are different people's.
            found[path] = Owner(stem, folder, note="The file's name does not say whose it is.")
        elif name != stem:
            found[path] = Owner(name, folder, note=f"{path} was taken for a file of {name}'s.")
        else:
            found[path] = Owner(name, folder, note=note if folder else "")
    return found


def _is_anothers(path: str, sheets: Collection[str]) -> bool:
    """Whether a notebook seems to be named for someone other than its folder."""
    in_file = set(personal_words(stem_of(path, sheets), sheets).split())
    in_folder = set(personal_words(path.partition("/")[0], sheets).split())
    return path.endswith(".ipynb") and bool(in_file) and not in_file & in_folder


def _are_groups(paths: list[str], sheets: Collection[str], known: Collection[str]) -> bool:
    """Whether every folder holds several notebooks, each of which is named for someone else."""
    names = defaultdict(list)
    for path in paths:
        if "/" in path and path.endswith(".ipynb"):
            names[path.partition("/")[0]].append(personal_words(stem_of(path, sheets), sheets))
    everyone = [name for own in names.values() for name in own]
    distinct = all(everyone) and len(set(everyone)) == len(everyone)
    several = all(len(own) > 1 for own in names.values())
    return bool(names) and several and distinct and not any(folder in known for folder in names)


def stem_of(path: str, sheets: Collection[str]) -> str:
    """A file's name, less its extensions and any sheet's name."""
    name = path.rpartition("/")[2]
    stem = _EXTENSIONS.sub("", name) or name
    for sheet in sheets:
        shorter = re.sub(rf"^{re.escape(sheet)}[-_ ]+|[-_ ]+{re.escape(sheet)}\b", "", stem)
        if re.search(r"\w", _COPY.sub("", f" {shorter}")):
            stem = shorter
    return stem


def personal_words(stem: str, sheets: Collection[str]) -> str:
    """What is left of a file's name without the words that anyone's file might have."""
    stem = without_copy_suffix(stem).casefold()
    of_sheets = {word for sheet in sheets for word in sheet.casefold().split("_")}
    words = [word for word in re.findall(r"[^\W_]+", stem) if word not in of_sheets]
    kept = [word for word in words if not (_IMPERSONAL.match(word) or _NUMBERED.match(word))]
    return " ".join(kept)


def without_copy_suffix(name: str) -> str:
    """`name` less what a browser or Jupyter adds to a second copy, such as " (1)"."""
    return _COPY.sub("", name) or name
