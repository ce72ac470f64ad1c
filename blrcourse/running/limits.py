"""How much time and memory a learner's code may use."""

from dataclasses import dataclass

GIB = 2**30
MOST_STOPS = 10  # After this many, only imports and definitions are still run.
IMPORT_SECONDS = 60  # An import is slow the first time, through no fault of the learner's.
STARTUP_SECONDS = 600


@dataclass(frozen=True)
class Limits:
    seconds: float = 10  # of processor time, for one statement or one answer on all its inputs
    memory: int = GIB

    def for_sheet(self, tasks: int) -> float:
        return self.seconds * (2 * MOST_STOPS + tasks)

    @property
    def waiting(self) -> float:
        """The backstop for one statement, by the wall clock. A sheet has three times as long."""
        return 20 + 20 * self.seconds
