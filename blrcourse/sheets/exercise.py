"""An exercise sheet, made from its solutions by taking the answers out."""

import ast
import re
from collections.abc import Collection

from nbformat import NotebookNode

from blrcourse.errors import CourseError
from blrcourse.notebooks.pair import Pair, tidy
from blrcourse.running.script import bound, parse
from blrcourse.sheets.catalogue import Sheet

WRITTEN_LEAD = re.compile(r"\*\*Answer to `(\w+)`\.?\*\*")
WRITTEN_TAG = "answer:"  # It finds the cell again if a learner types over those words.
PLACEHOLDER = "*Double-click here and write your answer.*"


def exercise(solutions: NotebookNode, sheet: Sheet) -> NotebookNode:
    """The sheet without cells tagged `solution`, and with a blank for each answer."""
    nb = tidy(solutions)
    nb.cells = [cell for cell in nb.cells if not is_solution(cell)]
    names = {task.name for task in sheet.checked}
    blanked: set[str] = set()
    shown: set[str] = set()  # Names defined by cells that learners see, and not marked as given.
    for cell, following in zip(nb.cells, [*nb.cells[1:], None]):
        if cell.cell_type == "code":
            statements = parse(cell.source)
            defines = {name for node, _ in statements for name in bound(node)}
            if defines & names:
                _require_no_working_shown([node for node, _ in statements], shown - defines)
                blanks = [_blank(node, text, names) for node, text in statements]
                cell.source = "\n\n\n".join(filter(None, blanks))
                cell.source = re.sub(r"(?<=\.\.\.)\n\n\n(?!def )", "\n", cell.source)
                blanked |= defines
            elif not is_given(cell):
                shown |= defines
            for _, text in statements:
                cell.source = _with_plain_checks(cell.source, text, names)
        elif lead := WRITTEN_LEAD.search(cell.source):
            if following and _continues(following) and not WRITTEN_LEAD.search(following.source):
                raise CourseError(
                    f"The cell after the answer to {lead[1]} could be more of that answer. "
                    "Tag it `solution` to hide it, or begin it with a heading to show it."
                )
            cell.source = f"{cell.source[: lead.end()]}\n\n{PLACEHOLDER}"
            cell.metadata["tags"] = [WRITTEN_TAG + lead[1]]
            cell.pop("attachments", None)
            blanked.add(lead[1])
    if missing := [name for name in sheet.tasks if name not in blanked]:
        raise CourseError(
            f"No cell answers {', '.join(missing)}. Define each name in a code cell; begin a "
            f"written answer with **Answer to `{missing[0]}`.**"
        )
    return tidy(nb)


def is_solution(cell: NotebookNode) -> bool:
    """Whether the cell is for the solutions alone."""
    return "solution" in cell.metadata.get("tags", ())


def is_given(cell: NotebookNode) -> bool:
    """Whether the cell is part of the question, although an answer depends on it."""
    return "given" in cell.metadata.get("tags", ())


def solutions_of(sheet: Sheet) -> NotebookNode | None:
    """The sheet with its answers, which lies in the folder above its tasks."""
    if sheet.module is None:
        return None
    pair = Pair.open(sheet.notebook)
    return pair.latest() if pair.script or pair.stored else None


def _continues(cell: NotebookNode) -> bool:
    """Whether a cell that follows a written answer is more of it."""
    return bool(cell.cell_type == "markdown" and not cell.source.lstrip().startswith("#"))


def _require_no_working_shown(answer: list[ast.stmt], shown: set[str]) -> None:
    nodes = [node for statement in answer for node in ast.walk(statement)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    if used := sorted(({node.id for node in names} - own) & shown):
        raise CourseError(
            f"An answer uses `{used[0]}`, whose cell students would see. Tag that cell `solution` "
            "if it is working, or `given` if it is part of the question."
        )


def _with_plain_checks(source: str, statement: str, names: Collection[str]) -> str:
    """A check may have been handed the answer itself, or have the working in a comment."""
    if "check" not in statement:
        return source
    ((tree, _),) = parse(statement)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("check"), [ast.Constant(str(task)), *_]) if task in names:
                typed = re.escape(ast.get_source_segment(statement, node) or "")
                source = re.sub(rf"{typed}( *#.*)?", f'check("{task}", {task})', source)
    return source


def _docstring_as_typed(function: str) -> str | None:
    ((definition, _),) = parse(function)
    assert isinstance(definition, ast.FunctionDef)
    return ast.get_source_segment(function, definition.body[0])


def _blank(node: ast.stmt, text: str, names: Collection[str]) -> str:
    """What a learner sees of one statement in an answer cell. Working and comments go."""
    if isinstance(node, ast.FunctionDef) and node.name in names:
        lines = [f"def {node.name}({ast.unparse(node.args)}):"]
        if ast.get_docstring(node):
            lines.append(f"    {_docstring_as_typed(text)}")
        return "\n".join([*lines, "    raise NotImplementedError  # Replace this line."])
    if isinstance(node, ast.Import | ast.ImportFrom) or text.startswith("check("):
        return text
    return "\n".join(f"{name} = ..." for name in dict.fromkeys(bound(node)) if name in names)
