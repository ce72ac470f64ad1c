"""Where a task stands in its sheet's solutions: its question, its answer and the explanation."""

from dataclasses import dataclass
from itertools import takewhile

from nbformat import NotebookNode

from blrcourse.errors import CourseError
from blrcourse.notebooks import fenced
from blrcourse.sheets.exercise import WRITTEN_LEAD, is_given, is_solution
from blrcourse.sheets.recognition import mentioned


@dataclass(frozen=True)
class Place:
    """`question` runs from the nearest heading above, and `explanation` is hidden from students."""

    question: list[NotebookNode]
    answer: NotebookNode
    explanation: list[NotebookNode]

    def model_answer(self) -> str:
        """The answer and its explanation, as Markdown."""
        return "\n\n".join(map(_markdown, [self.answer, *self.explanation]))


def place(task: str, solutions: NotebookNode) -> Place:
    cells = solutions.cells
    own = [number for number, cell in enumerate(cells) if task in answered_in(cell)]
    if not own:
        raise CourseError(f"No cell of the solutions answers {task}.")
    above = [cell for cell in cells[: own[0]] if not is_solution(cell) and not answered_in(cell)]
    texts = [number for number, cell in enumerate(above) if cell.cell_type == "markdown"]
    headed = [number for number in texts if above[number].source.lstrip().startswith("#")]
    start = max(headed or texts, default=len(above))
    below = [cell for number, cell in enumerate(cells) if number > own[0] and number not in own]
    return Place(above[start:], cells[own[0]], list(takewhile(is_solution, below)))


def answered_in(cell: NotebookNode) -> set[str]:
    """The names that a cell defines or checks, or the questions that it answers in writing."""
    if cell.cell_type == "code":
        return set() if is_given(cell) else mentioned(cell.source)
    return set(WRITTEN_LEAD.findall(cell.source))


def _markdown(cell: NotebookNode) -> str:
    if cell.cell_type == "code":
        return fenced(cell.source, "python")
    return WRITTEN_LEAD.split(cell.source, maxsplit=1)[-1].strip()
