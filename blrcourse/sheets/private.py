"""A private sheet made from a public one: new numbers, shuffled options and names of its own."""

import ast
import io
import re
import tokenize
from collections.abc import Mapping

import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from blrcourse import files
from blrcourse.checking import plain
from blrcourse.errors import CourseError
from blrcourse.sheets import versions
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.exercise import solutions_of
from blrcourse.sheets.places import place
from blrcourse.tasks import Choice, Number

FIGURES = 6  # Of a number in the solutions.


def variant(sheet: Sheet, name: str, rng: np.random.Generator) -> tuple[NotebookNode, str]:
    """The solutions of the new sheet, and the text of its tasks' module."""
    nb = solutions_of(sheet)
    if nb is None or sheet.module is None:
        raise CourseError(f"{sheet.name} has tasks, but no solutions to copy.")
    module = files.text(sheet.module.read_bytes())
    for task in filter(versions.has_versions, sheet.checked):
        version = versions.version(task, nb, rng)
        _pose(version, nb)
        module = _with_task(module, version)
    nb.cells[0].source = re.sub(r"\A# (\w+ · )?", f"# {name} · ", nb.cells[0].source)
    if sheet.lecture == sheet.name:
        module += f"\n\nLECTURE = {sheet.name!r}  # Where the sections to reread are.\n"
    return renamed(nb, module, {task: f"{task}_{suffix(name)}" for task in sheet.tasks})


def suffix(name: str) -> str:
    """What ends the names of this sheet's tasks."""
    return name.replace("-", "_")


def origin(sheet: Sheet, sheets: Mapping[str, Sheet]) -> str:
    """The public sheet of which this is a variant, if any. One of its own may share a lecture."""
    public = sheets.get(sheet.lecture, sheet)
    if public.name == sheet.name:
        return ""
    starts = tuple(f"{task}_" for task in public.tasks)
    end = f"_{suffix(sheet.name)}"
    is_a_variant = any(task.startswith(starts) and task.endswith(end) for task in sheet.tasks)
    return public.name if is_a_variant else ""


def renamed(nb: NotebookNode, module: str, names: Mapping[str, str]) -> tuple[NotebookNode, str]:
    """The sheet and its tasks' module, with each of `names` replaced wherever it means the task."""
    for cell in nb.cells:
        is_code = cell.cell_type == "code"
        cell.source = _in_code(cell.source, names) if is_code else _in_prose(cell.source, names)
    return nb, _in_code(module, names)


def _pose(version: versions.Version, nb: NotebookNode) -> None:
    """Put this version in the place of the sheet's own."""
    task = version.task
    where = place(task.name, nb)
    question = where.question[0]
    heading = question.source.partition("\n")[0]
    question.source = f"{heading}\n\n{version.statement}\n\n{version.hints}".strip()
    if isinstance(task, Choice):
        value = f'"{task.correct}"'
    elif isinstance(task, Number):
        value = f"{task.value:.{FIGURES}g}"
    has_check = "check(" in where.answer.source
    where.answer.source = f"{task.name} = {value}"
    if has_check:
        where.answer.source += f'\ncheck("{task.name}", {task.name})'
    why = new_markdown_cell(f"**Why.** {version.solution}", metadata={"tags": ["solution"]})
    if where.explanation:
        old = where.explanation[0]
        nb.cells = [why if cell is old else cell for cell in nb.cells]


def _with_task(module: str, version: versions.Version) -> str:
    """The module's text, with the new numbers or the new order of options."""
    task = version.task
    for node in ast.parse(module).body:
        match node:
            case ast.FunctionDef(task.name, decorator_list=[ast.Call(keywords=options)]):
                released = next(option.value for option in options if option.arg == "released")
                return _spliced(module, released, released, plain.source(dict(version.numbers)))
            case ast.Assign([ast.Name(task.name)], ast.Call(args=[correct, wrong])):
                assert isinstance(task, Choice)
                rows = [f"        {k!r}: {advice!r},\n" for k, advice in sorted(task.wrong.items())]
                arguments = f"{task.correct!r},\n    {{\n{''.join(rows)}    }}"
                return _spliced(module, correct, wrong, arguments)
    raise CourseError(f"{task.name} is not defined as docs/authors.md shows, so cannot be varied.")


def _spliced(module: str, first: ast.expr, last: ast.expr, text: str) -> str:
    lines = module.encode().splitlines(keepends=True)  # The parser counts columns in bytes.
    start = len(b"".join(lines[: first.lineno - 1])) + first.col_offset
    end = len(b"".join(lines[: (last.end_lineno or 0) - 1])) + (last.end_col_offset or 0)
    whole = b"".join(lines)
    return whole[:start].decode() + text + whole[end:].decode()


def _in_prose(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"(?<=`)\w+(?=[`(])", lambda word: names.get(word[0], word[0]), text)


def _in_code(source: str, names: Mapping[str, str]) -> str:
    """An attribute, as in `blr.posterior`, is not the task. Nor is a label or a keyword."""
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    starts = np.cumsum([0, *map(len, io.StringIO(source))])
    callers = [""]  # For each open bracket, what stands before it.
    pieces = []
    done = 0
    for before, token, after in zip([tokens[-1], *tokens], tokens, tokens[1:]):
        text = token.string
        if token.type == tokenize.OP and text in "([{":
            callers.append(before.string)
        elif token.type == tokenize.OP and text in ")]}":
            callers.pop()
        elif token.type == tokenize.NAME:
            is_keyword = after.string == "=" and len(callers) > 1 and before.string != "{"
            text = text if before.string == "." or is_keyword else names.get(text, text)
        elif token.type == tokenize.STRING and callers[-1] in ("check", "ready"):
            text = f'"{names[text[1:-1]]}"' if text[1:-1] in names else text
        elif token.type in (tokenize.STRING, tokenize.FSTRING_MIDDLE):
            text = _in_prose(text, names)
        if text != token.string:
            start = starts[token.start[0] - 1] + token.start[1]
            pieces += [source[done:start], text]
            done = start + len(token.string)
    return "".join(pieces) + source[done:]
