"""A sheet as its students get it, with the solutions that it was made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nbformat import NotebookNode

from blrcourse.errors import CourseError
from blrcourse.sheets import supplies
from blrcourse.sheets.catalogue import Sheet
from blrcourse.sheets.exercise import exercise, solutions_of


@dataclass(frozen=True)
class Issued:
    """`files` are the data and modules that go with it. Tasks alone have no notebooks."""

    solutions: NotebookNode | None = None
    blank: NotebookNode | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)


class Shelf(dict[str, Issued]):
    """Each sheet by name, made when it is first needed."""

    def __init__(self, sheets: Mapping[str, Sheet]) -> None:
        self.sheets = sheets

    def __missing__(self, name: str) -> Issued:
        sheet = self.sheets[name]
        solutions = solutions_of(sheet)
        if solutions is None:
            return self.setdefault(name, Issued())
        blank = exercise(solutions, sheet)
        files = supplies.for_students(sheet, solutions, blank)
        return self.setdefault(name, Issued(solutions, blank, files))

    def solutions(self, name: str) -> NotebookNode:
        """The sheet's solutions, where nothing can be done without them."""
        return _required(self[name].solutions, name)

    def blank(self, name: str) -> NotebookNode:
        """The same, as students get it."""
        return _required(self[name].blank, name)


def _required(nb: NotebookNode | None, name: str) -> NotebookNode:
    if nb is None:
        raise CourseError(f"The tasks of {name} have no solutions/{name}.py beside them.")
    return nb
