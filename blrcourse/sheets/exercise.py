"""An exercise sheet, made from its solutions by taking the answers out."""

import ast
import re
from collections.abc import Collection

from nbformat import NotebookNode

from blrcourse.errors import CourseError
from blrcourse.notebooks.pair import tidy
from blrcourse.running.script import bound, parse
from blrcourse.sheets.catalogue import Sheet

WRITTEN_LEAD = re.compile(r"\*\*Answer to `(\w+)`\.?\*\*")
PLACEHOLDER = "*Double-click here and write your answer.*"


def exercise(solutions: NotebookNode, sheet: Sheet) -> NotebookNode:
    """The sheet without cells tagged `solution`, and with a blank for each answer."""
    nb, blanked = tidy(solutions), set()
    nb.cells = [cell for cell in nb.cells if "solution" not in cell.metadata.get("tags", ())]
    names = {task.name for task in sheet.checked}
    for cell in nb.cells:
        if cell.cell_type == "code":
            statements = parse(cell.source)
            if defined := names & {name for node, _ in statements for name in bound(node)}:
                blanks = [_blank(node, text, names) for node, text in statements]
                cell.source = "\n\n\n".join(filter(None, blanks))
                cell.source = re.sub(r"(?<=\.\.\.)\n\n\n(?!def )", "\n", cell.source)
                blanked |= defined
        elif lead := WRITTEN_LEAD.search(cell.source):
            cell.source = f"{cell.source[: lead.end()]}\n\n{PLACEHOLDER}"
            cell.pop("attachments", None)
            blanked.add(lead[1])
    if missing := [name for name in sheet.tasks if name not in blanked]:
        raise CourseError(
            f"No cell answers {', '.join(missing)}. Define each name in a code cell; begin a "
            f"written answer with **Answer to `{missing[0]}`.**"
        )
    return tidy(nb)


def _blank(node: ast.stmt, text: str, names: Collection[str]) -> str:
    """What a learner sees of one statement in an answer cell. Working and comments go."""
    if isinstance(node, ast.FunctionDef) and node.name in names:
        docstring = ast.get_docstring(node, clean=False)
        lines = [f"def {node.name}({ast.unparse(node.args)}):"]
        lines += [f'    """{docstring}"""'] if docstring else []
        return "\n".join([*lines, "    raise NotImplementedError  # Replace this line."])
    if isinstance(node, ast.Import | ast.ImportFrom) or text.startswith("check("):
        return text
    return "\n".join(f"{name} = ..." for name in dict.fromkeys(bound(node)) if name in names)
