"""The answer key to a task: its inputs, and what right and known wrong answers make of them.

A key is data alone, so a hand-out can carry one without the code that made it.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from blrcourse.checking.attempt import Question

# For each case, the encoded values returned, or None where the code raised.
# A value of None stands for "whatever": a mistake may concern just one of several values.
Results = list[list[Any] | None]


@dataclass(frozen=True)
class Known:
    """A known mistake: what it returns (or, for a choice, its letter) and what to say about it."""

    message: str
    section: str
    results: Results = field(default_factory=list)
    letter: str = ""
    generic: bool = False  # It applies to any function, so the task's own mistakes come first.


@dataclass(frozen=True)
class Key:
    question: Question
    section: str
    returns: list[str] = field(default_factory=list)
    expected: Results = field(default_factory=list)
    letter: str = ""
    tolerance: float = 0.0
    mistakes: list[Known] = field(default_factory=list)
    steps: list[list[Any]] = field(default_factory=list)  # [value, what it is], towards a number
    options: str = ""  # The letters of a choice, as far as its task knows them.

    @property
    def is_sealed(self) -> bool:
        """Whether the answer has been withheld, as it is for a hand-out's numbers and choices."""
        return not (self.expected or self.letter)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Key":
        return replace(cls(**data), mistakes=[Known(**known) for known in data["mistakes"]])
