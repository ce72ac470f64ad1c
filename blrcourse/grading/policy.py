"""The teacher's choices for one assignment, which its folder of marks remembers."""

from dataclasses import dataclass, field
from pathlib import Path

from blrcourse.grading import spreadsheet


@dataclass
class Policy:
    """Each is an option of `blr grade`. Empty means that the teacher has not said.

    Attributes
    ----------
    sheets
        Those that count.
    attempt
        Which of a student's attempts is graded: the "first" or the "last".
    chosen, chosen_for
        Files that are graded whichever other attempts there are, the latest choice last. Once it
        is known whose one is, it moves from the first to the second, under their id or name.
    gradebook
        Its path from the folder of marks, so that the two can be moved together.
    late_penalty
        An `Amount`, as text.
    due
        The deadline, in ISO form, for a platform that gives times and not lateness.
    """

    layout: str | None = None
    sheets: list[str] = field(default_factory=list)
    attempt: str = "last"
    chosen: list[str] = field(default_factory=list)
    chosen_for: dict[str, list[str]] = field(default_factory=dict)
    partial_credit: bool = False
    late_penalty: str = ""
    due: str = ""
    with_solutions: bool = False
    gradebook: str = ""
    column: str | None = None

    def gradebook_from(self, folder: Path) -> Path:
        return (folder.resolve() / self.gradebook).resolve()

    def described(self) -> list[str]:
        """Each choice that changes a mark or what students get, in words."""
        attempts = [names[-1] for names in self.chosen_for.values()]
        choices = {
            f"the {self.attempt} attempt counts": self.attempt != "last",
            f"the chosen attempts are {', '.join(attempts)}": attempts,
            "partial credit": self.partial_credit,
            f"due {self.due}": self.due,
            f"late penalty {self.late_penalty}": self.late_penalty,
            "model answers go back to the students": self.with_solutions,
        }
        return [text for text, holds in choices.items() if holds]


@dataclass(frozen=True)
class Amount:
    """A number of points, or a percentage of the points that can be earned."""

    number: float
    is_percentage: bool = False

    @classmethod
    def parse(cls, text: str) -> Amount | None:
        number = spreadsheet.number(text.strip().removesuffix("%"))
        return None if number is None else cls(number, text.strip().endswith("%"))

    def points(self, most: float) -> float:
        return round(self.number * most / 100, 2) if self.is_percentage else self.number

    def __str__(self) -> str:
        return f"{self.number:g}%" if self.is_percentage else f"{self.number:g}"
