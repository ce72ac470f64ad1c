"""A notebook as a list of single statements, so that one that fails takes no other with it."""

import ast
import copy
import re
import shlex
import threading
import warnings
from collections.abc import Collection, Iterator
from typing import Any

from nbformat import NotebookNode
lazy from IPython.core.inputtransformer2 import TransformerManager

from blrcourse.notebooks import UNPARSABLE
from blrcourse.running.messages import Step

# All threads share the filters of warnings. The code inside a magic is parsed with this held.
_WARNINGS = threading.RLock()
_WATCHERS = ("time", "capture", "prun")  # Magics that only watch the code that they are given.
_APPENDING = ("-a", "--append")
_STARTS = re.compile(r"^(?=(?:def|class|import|from) |@|check\(|\w+ *=[^=])", re.M)
_BINDS = re.compile(r"^\s*(?:(?:def|class) +(\w+)|\A(\w+) *=[^=])", re.M)
_SCOPES = ast.Lambda | ast.comprehension
_DEFINITIONS = ast.FunctionDef | ast.ClassDef


def steps(nb: NotebookNode, answers: Collection[str] = ()) -> list[Step]:
    """The statements of all code cells, less those that only show the answers at work."""
    script = []
    for number, cell in enumerate(nb.cells, start=1):
        if cell.cell_type == "code":
            script += _cell(cell.source, number, answers)
    # In a notebook, an import works wherever its cell has been moved to, so those are tried first.
    return [step for step in script if step["role"] == "import"] + script


def parse(source: str) -> list[tuple[ast.stmt, str]]:
    """Each top-level statement of a cell with its text, with IPython's syntax made into Python."""
    source, tree = _as_python(source)
    lines = source.encode().splitlines(keepends=True)  # The parser counts columns in bytes.

    def text(node: ast.stmt) -> str:
        first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", ()))])
        own = lines[first - 1 : node.end_lineno]
        own[-1] = own[-1][: node.end_col_offset]
        return b"".join(own)[node.col_offset :].decode()

    return [(node, text(node)) for node in tree.body]


def bound(node: ast.AST) -> list[str]:
    """The names that a statement defines, outside any function."""
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    if isinstance(node, _SCOPES):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in bound(child)]


def _as_python(source: str) -> tuple[str, ast.Module]:
    with _WARNINGS, warnings.catch_warnings(action="ignore"):
        try:
            tree = ast.parse(source)
        except SyntaxError:
            source = TransformerManager().transform_cell(source)
            tree = ast.parse(source)
        if "get_ipython()" in source:
            source = ast.unparse(_WithoutMagics().visit(tree))
            tree = ast.parse(source)
    return source, tree


class _WithoutMagics(ast.NodeTransformer):
    """Replaces each magic that runs or saves code by plain code that does so."""

    def visit_Expr(self, node: ast.Expr) -> Any:
        match _magic(node.value):
            case ["writefile" | "file", line, text]:
                return ast.parse(_writing(line, text)).body
            case [name, *_, code] if name in _WATCHERS and code.strip():
                return _as_python(code)[1].body or ast.Pass()
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> Any:
        match _magic(node):
            case [name, code] if name in _WATCHERS and code.strip():  # As in `x = %time f()`.
                return ast.parse(code.strip(), mode="eval").body
        return self.generic_visit(node)


def _writing(line: str, text: str) -> str:
    """The code that does what `%%writefile` does with the rest of its `line`, and its cell."""
    words = [word.strip("\"'") for word in shlex.split(line, posix=False)]
    names = [word for word in words if word not in _APPENDING]
    mode = "w" if names == words else "a"
    return f"open({names[-1]!r}, {mode!r}).write({text!r})"


def _magic(node: ast.expr) -> list[str]:
    """The name and the text of a magic, as IPython and nbconvert write it in Python."""
    match node:
        case ast.Call(func=ast.Attribute(attr="run_line_magic" | "run_cell_magic"), args=given):
            return [str(argument.value) for argument in given if isinstance(argument, ast.Constant)]
    return []


def _cell(source: str, cell: int, answers: Collection[str], *, whole: bool = True) -> list[Step]:
    try:
        statements = parse(source)
        script = [step for node, text in statements for step in _steps(node, text, cell)]
    except (*UNPARSABLE, IndexError):
        if whole:  # Its other definitions may be sound.
            pieces = _STARTS.split(source)
            return [step for piece in pieces for step in _cell(piece, cell, answers, whole=False)]
        names = ["".join(found) for found in _BINDS.findall(source)]
        return [_step(source, cell, "other", names, names, names)]
    if script and isinstance(statements[-1][0], ast.Expr) and script[-1]["role"] == "other":
        script[-1]["source"] = f"_ = {script[-1]['source']}"  # As IPython keeps a cell's value.
    return [step for step in script if not _only_shows(step, answers)]


def _only_shows(step: Step, answers: Collection[str]) -> bool:
    """Whether this is a sheet's closing cell, which is slow to draw and defines no answer."""
    answers_something = "check(" in step["source"] or any(n in answers for n in step["outright"])
    return step["source"].startswith("if ready(") and not answers_something


def _steps(node: ast.stmt, text: str, cell: int) -> Iterator[Step]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        # One name a step, so that a package that is missing takes no other with it.
        for alias in node.names:
            single = copy.copy(node)
            single.names = [alias]
            name = alias.asname or alias.name.partition(".")[0]
            yield _step(ast.unparse(single), cell, "import", [name], [], [])
        return
    match node:
        case ast.Expr(ast.Call(func=ast.Name("check"), args=[ast.Constant(str(task)), answer])):
            typed_in = [] if ast.unparse(answer) in (task, "...") else [task]
            yield _step(text, cell, "check", [], typed_in, [])
        case _:
            role = "blank" if _is_blank(node) else "other"
            yield _step(text, cell, role, bound(node), _assigned(node), _outright(node))


def _step(
    source: str, cell: int, role: Any, binds: list[str], assigns: list[str], outright: list[str]
) -> Step:
    return Step(
        source=source, cell=cell, role=role, binds=binds, assigns=assigns, outright=outright
    )


def _is_blank(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.Constant) and node.value.value is ...
    if isinstance(node, ast.FunctionDef):
        body = node.body[1:] if ast.get_docstring(node) else node.body
        return len(body) == 1 and ast.unparse(body[0]).startswith("raise NotImplementedError")
    return False


def _assigned(node: ast.AST) -> list[str]:
    if isinstance(node, _DEFINITIONS | ast.Assign | ast.AnnAssign | ast.AugAssign):
        return bound(node)
    return [name for child in ast.iter_child_nodes(node) for name in _assigned(child)]


def _outright(node: ast.AST) -> list[str]:
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        used = {inner.id for inner in ast.walk(node.value) if isinstance(inner, ast.Name)}
        return [name for name in bound(node) if name not in used]
    if isinstance(node, ast.If | ast.Try | ast.ExceptHandler | ast.With):
        return [name for child in ast.iter_child_nodes(node) for name in _outright(child)]
    return []
