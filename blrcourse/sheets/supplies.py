"""What travels with a sheet: the data and modules that it names, and the packages it imports."""

import ast
import contextlib
import importlib.metadata
import re
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

from nbformat import NotebookNode
from packaging.utils import canonicalize_name

from blrcourse import files, layout
from blrcourse.errors import CourseError
from blrcourse.notebooks import UNPARSABLE
from blrcourse.running.script import parse
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.recognition import mentioned

MOST_BYTES = 30 * 2**20  # Together with a student's own, they must fit the scratch folder.
MOST_FILES = 200
_IMPORT = re.compile(r"^\s*(?:from +(\w+)|import +([\w., ]+))", re.M)


def for_students(sheet: Sheet, solutions: NotebookNode, blank: NotebookNode) -> dict[str, bytes]:
    """The files of the solutions' folder that students get, by their paths below it.

    One goes out if the tasks list it in `FILES`, if the students' copy links to it, or if the
    solutions read it and the students' copy names it. An import in an answer's cell names nothing.
    """
    folder = sheet.folder
    if folder is None:
        return {}
    candidates = _candidates(folder)
    listed = set()
    for pattern in sheet.files:
        matches = set(folder.glob(pattern)) & set(candidates.values())
        if not matches:
            raise CourseError(f"FILES lists {pattern!r}, which matches nothing in {folder}.")
        listed |= matches
    prose = "\n".join(cell.source for cell in blank.cells if cell.cell_type != "code")
    links = "\n".join(re.findall(r"\]\([^)]*\)|src=\S+", prose))
    listed |= {path for name, path in candidates.items() if _is_named_in_full(name, links)}

    shown = [prose]
    for cell in (cell for cell in blank.cells if cell.cell_type == "code"):
        is_an_answer = bool(mentioned(cell.source) & sheet.tasks.keys())
        shown.append(_what_it_reads(cell.source, imports=not is_an_answer))
    read = [_what_it_reads(cell.source) for cell in solutions.cells if cell.cell_type == "code"]
    return _gather(candidates, ["\n".join(shown), "\n".join(read)], listed)


def for_tasks(sheet: Sheet) -> dict[str, bytes]:
    """The files that the tasks themselves read, which students need not see."""
    if sheet.module is None or sheet.folder is None:
        return {}
    read = _what_it_reads(files.text(sheet.module.read_bytes()))
    return _gather(_candidates(sheet.folder), [read], ())


def _what_it_reads(code: str, *, imports: bool = True) -> str:
    """The code's imports and strings, a line each, but for those given to a call that writes."""
    lines = []
    with contextlib.suppress(*UNPARSABLE):
        waiting: list[ast.AST] = [node for node, _ in parse(code)]
        for node in waiting:
            if isinstance(node, ast.Import | ast.ImportFrom) and imports:
                lines.append(ast.unparse(node))
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                lines.append(repr(node.value.replace("\n", " ")))
            elif not (isinstance(node, ast.Call) and _writes(node)):
                waiting += ast.iter_child_nodes(node)
    return "\n".join(lines)


def _writes(call: ast.Call) -> bool:
    name = ast.unparse(call.func).rpartition(".")[2]
    if name == "open":
        return bool(re.search(r"'[wax][bt+]*'", ast.unparse(call)))
    return bool(re.match(r"save|write|to_(csv|excel|json|parquet|pickle)", name))


def packages(code: str, beside: Mapping[str, bytes]) -> set[str]:
    """The installed distributions that this code, and the modules beside it, import."""
    sources = [code, *(files.text(data) for name, data in beside.items() if name.endswith(".py"))]
    modules: set[str] = set()
    for package, listed in _IMPORT.findall("\n".join(sources)):
        modules.update(re.findall(r"(?:^|,) *(\w+)", package or listed))
    modules -= {*sys.stdlib_module_names, "blrlib", "blrcourse"}
    providers = importlib.metadata.packages_distributions()
    return {canonicalize_name(name) for module in modules for name in providers.get(module, ())}


def _is_named_in_full(place: str, text: str) -> bool:
    """Whether `text` names each part of this path, or imports it as a module.

    It is strict, since a file that goes out by mistake could give answers away.
    """
    *folders, name = place.split("/")
    module = name.removesuffix(".py")
    imports = "\n".join(re.findall(r"^\s*(?:import|from) [^\n#]*", text, re.M))
    is_imported = name.endswith(".py") and (module == "__init__" or _has_word(module, imports))
    is_found = is_imported or re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", text)
    return bool(is_found) and all(_has_word(folder, text) for folder in folders)


def _has_word(word: str, text: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))


def _candidates(folder: Path) -> dict[str, Path]:
    """Every file there but the notebooks and the tasks, which hold the answers."""
    scripts = {notebook.with_suffix(".py") for notebook in layout.notebooks_in(folder)}
    found = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        is_private = parts[0] == "tasks" or path.suffix == ".ipynb" or path in scripts
        if not is_private and path.is_file() and not any(part[0] == "." for part in parts):
            found["/".join(parts)] = path
    return found


def _gather(
    candidates: Mapping[str, Path], texts: list[str], listed: Collection[Path]
) -> dict[str, bytes]:
    """Those that are `listed`, or that all of the `texts` name."""
    found: dict[str, bytes] = {}
    waiting = dict(candidates)
    size = 0

    def is_wanted(name: str) -> bool:
        return waiting[name] in listed or all(_is_named_in_full(name, text) for text in texts)

    while named := list(filter(is_wanted, waiting)):
        for name in named:
            path = waiting.pop(name)
            size += path.stat().st_size
            if size > MOST_BYTES or len(found) == MOST_FILES:
                raise CourseError(
                    f"With {name}, the sheet's files pass the limit of {MOST_FILES} files and "
                    f"{MOST_BYTES >> 20} MB."
                )
            found[name] = path.read_bytes()
            if name.endswith(".py"):  # A module may name further files.
                texts = [f"{text}\n{_what_it_reads(files.text(found[name]))}" for text in texts]
    return found
