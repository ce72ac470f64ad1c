"""A notebook as a list of single statements, so that one that fails takes no other with it."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator

from nbformat import NotebookNode

from blrcourse.running.worker import Step

# Magics that only watch the code that they are given; the code itself still has to run.
_WATCHERS = re.compile(r"\A\s*%%(time|capture|prun)\b.*|^(\s*)%time +", re.M)
_STARTS = re.compile(r"^(?=(?:def|class|import|from) |@|\w+ *=[^=])", re.M)
_BINDS = re.compile(r"^\s*(?:(?:def|class) +(\w+)|\A(\w+) *=[^=])", re.M)
_SIMPLE = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.FunctionDef, ast.ClassDef)
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def steps(nb: NotebookNode, answers: Collection[str] = ()) -> list[Step]:
    """The statements of all code cells, less those that only check or show the answers."""
    cells = (cell.source for cell in nb.cells if cell.cell_type == "code")
    script = [step for source in cells for step in _cell(source, answers)]
    # In a notebook, an import works wherever its cell has been moved to, so those are tried first.
    return [step for step in script if step["source"].startswith(("import ", "from "))] + script


def bound(node: ast.AST) -> list[str]:
    """The names that a statement defines, outside any function."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    if isinstance(node, ast.Lambda | ast.comprehension):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in bound(child)]


def parse(source: str) -> list[tuple[ast.stmt, str]]:
    """Each top-level statement of a cell with its text, with IPython's syntax made into Python."""
    with warnings.catch_warnings(action="ignore"):
        try:
            tree = ast.parse(source)
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            source = TransformerManager().transform_cell(_WATCHERS.sub(r"\2", source))
            tree = ast.parse(source)
    lines = source.encode().splitlines(keepends=True)  # The parser counts columns in bytes.

    def text(node: ast.stmt) -> str:
        first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", ()))])
        own = lines[first - 1 : node.end_lineno]
        own[-1] = own[-1][: node.end_col_offset]
        return b"".join(own)[node.col_offset :].decode()

    return [(node, text(node)) for node in tree.body]


def _cell(source: str, answers: Collection[str], *, whole: bool = True) -> Iterator[Step]:
    try:
        statements = [(node, text, bound(node)) for node, text in parse(source)]
    except UNPARSABLE:
        if whole:  # Its other definitions may be sound.
            for piece in _STARTS.split(source):
                yield from _cell(piece, answers, whole=False)
        else:
            yield {"source": source, "binds": ["".join(found) for found in _BINDS.findall(source)]}
        return
    for node, text, names in statements:
        if not re.match(r"check\(|if ready\(", text) or any(name in answers for name in names):
            yield {"source": text, "binds": names if isinstance(node, _SIMPLE) else []}
