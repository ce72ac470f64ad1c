"""Following each answer as a notebook runs, and trying it while its helpers are as they were.

A definition is tried wherever the notebook checks it, or else once its cell is over. Which trial
counts is decided outside the learner's process, in `sheets.judging`.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from blrcourse.checking.attempt import Attempt, Question
from blrcourse.running.messages import Step, Trial

_UNBOUND = sentinel("_UNBOUND")


@dataclass
class _Definition:
    number: int
    cell: int
    value: Any
    passing: bool = False
    tried: bool = False
    checked: bool = False
    again_at_end: bool = True  # It was never checked, or it lacked a helper.


class Answers:
    """`names` is the notebook's namespace. `attempt` tries one answer, and `report` tells of it."""

    def __init__(
        self,
        questions: Sequence[Question],
        names: dict[str, Any],
        attempt: Callable[[Question, Any], Attempt],
        report: Callable[[Trial], None],
    ) -> None:
        self._questions = {question["name"]: question for question in questions}
        self._names = names
        self._attempt = attempt
        self._report = report
        self._numbers = itertools.count()
        self._cell = 0
        self._trying = False
        self._latest: dict[str, _Definition] = {}
        self._seen: dict[str, Any] = {}  # What each name held after the last step.
        self._blanks: list[Any] = [..., _UNBOUND]

    def wants(self, step: Step) -> bool:
        """Get ready for a step. False for a blank that would wipe out an answer."""
        self._cell = step["cell"]
        if step["role"] != "check":
            for task, definition in self._latest.items():
                if definition.cell != self._cell and not definition.tried:
                    self._try(task, definition)
        return step["role"] != "blank" or not all(map(self._is_answered, step["binds"]))

    def after(self, step: Step, problem: Attempt) -> None:
        """Take note of what a step defined, or of the `problem` that kept it from doing so."""
        for task in self._questions:
            value = self._names.get(task, _UNBOUND)
            changed = value is not self._seen.get(task, _UNBOUND)
            self._seen[task] = value
            assigned = task in step["assigns"]
            if step["role"] == "blank":
                self._blanks += [value] if assigned else []
            elif assigned and problem:
                self._failed(task, step, problem)
            elif (changed or _restates(step, task)) and not self._is_blank(value):
                self._changed(task, value, step)

    def check(self, task: Any, answer: Any) -> None:
        """The notebook has called `check`. What it hands over is an answer, whatever its name."""
        if self._trying or task not in self._questions or self._is_blank(answer):
            return
        latest = self._latest.get(task)
        if not latest or latest.passing or latest.value is not answer:
            if latest and not latest.tried:
                self._try(task, latest)
            latest = self._define(task, answer, self._fits(task, answer))
        if latest:
            latest.checked = True
            latest.again_at_end = False
            self._try(task, latest, checked=True)

    def finish(self) -> None:
        """Try what is left. A function may also use helpers that were defined after it."""
        for task, definition in self._latest.items():
            if not definition.tried or (definition.again_at_end and self._is_function(task)):
                self._try(task, definition)

    def _changed(self, task: str, value: Any, step: Step) -> None:
        fits = self._fits(task, value)
        if not self._define(task, value, fits and self._defines(task, step)) and fits:
            # It does not count. If it alone is right, someone should be told.
            self._try(task, _Definition(next(self._numbers), self._cell, value, passing=True))

    def _defines(self, task: str, step: Step) -> bool:
        """A loop or an update may be part of the working, but not once the answer is checked."""
        is_checked = self._is_answered(task) and self._latest[task].checked
        return task in step["outright"] or (task in step["assigns"] and not is_checked)

    def _fits(self, task: str, value: Any) -> bool:
        """Whether this could be meant as the answer, and is not, say, the function's result."""
        if self._is_function(task):
            return callable(value)
        if isinstance(value, np.ndarray):
            return value.size == 1
        return not isinstance(value, list | dict | range) or len(value) == 1

    def _define(self, task: str, value: Any, meant: bool) -> _Definition | None:
        if not meant and self._is_answered(task):
            return None
        definition = _Definition(next(self._numbers), self._cell, value, passing=not meant)
        self._latest[task] = definition
        return definition

    def _failed(self, task: str, step: Step, problem: Attempt) -> None:
        meant = self._defines(task, step) and not step["source"].startswith(("if ", "with "))
        if self._is_function(task):
            meant = meant and step["source"].startswith(("def ", "@"))
        if definition := self._define(task, _UNBOUND, meant):
            definition.again_at_end = False
            self._tell(task, definition, problem, checked=False)

    def _try(self, task: str, definition: _Definition, *, checked: bool = False) -> None:
        self._trying = True
        try:
            result = self._attempt(self._questions[task], definition.value)
        finally:
            self._trying = False
        failures = [call["failure"] for call in result.get("calls", ()) if "failure" in call]
        if result.get("unwritten") or any(failure["kind"] == "NameError" for failure in failures):
            definition.again_at_end = True
        if "mishap" in result:
            definition.again_at_end = False
        self._tell(task, definition, result, checked)

    def _tell(self, task: str, definition: _Definition, result: Attempt, checked: bool) -> None:
        definition.tried = True
        self._report(
            Trial(
                task=task,
                definition=definition.number,
                cell=definition.cell,
                checked=checked,
                passing=definition.passing,
                attempt=result,
            )
        )

    def _is_answered(self, task: str) -> bool:
        return task in self._latest and not self._latest[task].passing

    def _is_function(self, task: str) -> bool:
        return self._questions[task]["kind"] == "function"

    def _is_blank(self, value: Any) -> bool:
        return any(value is blank for blank in self._blanks)


def _restates(step: Step, task: str) -> bool:
    """`name = "a"` is a definition even where the name held "a" already."""
    return task in step["outright"] and step["source"].startswith(task)
