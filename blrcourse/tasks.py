"""The four kinds of task that a sheet can set. docs/authors.md shows how to use them.

In a module of `solutions/tasks/`, each task is bound to the name that its answer has in the sheet.
A `section` is a heading of the sheet's own lecture, or "04_design_matrix#Heading" for another's.
"""

import copy
import inspect
import itertools
import numbers
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

import numpy as np

from blrcourse.checking import plain
from blrcourse.checking.attempt import Question
from blrcourse.checking.key import Key, Known, Results
from blrcourse.checking.naming import both
from blrcourse.errors import CourseError
from blrcourse.variants import Problem, Variants

__all__ = ["Choice", "Number", "Problem", "Written", "both", "function", "number"]

CASES = 6
PRACTICE_SEED = 0  # The same inputs every time, so that a verdict changes only with the answer.
Function = Callable[..., Any]
Advice = str | tuple[str, str]  # A message, or a message and its own section.


@dataclass(kw_only=True)
class Task:
    """`stars` rates the difficulty from 1 to 3, and is also the `points` unless those are given."""

    stars: int = 1
    points: float | None = None
    section: str = ""
    name: str = field(default="", init=False)  # The catalogue fills in these three.
    sheet: str = field(default="", init=False)
    lecture: str = field(default="", init=False)

    @property
    def worth(self) -> float:
        return self.stars if self.points is None else self.points

    def _but(self, **changes: Any) -> Self:
        """A copy with these fields changed, under the same name."""
        changed = copy.copy(self)
        vars(changed).update(changes)
        return changed

    def _place(self, section: str = "") -> str:
        section = section or self.section
        return f"{self.lecture}#{section}" if section and "#" not in section else section

    def _known(self, advice: Advice, **what: Any) -> Known:
        message, section = (advice, "") if isinstance(advice, str) else advice
        return Known(message, self._place(section), **what)


class Written(Task):
    """A derivation or an explanation, for a person to mark."""


class Checked(Task):
    """A task that the computer judges."""

    def key(self, seed: int) -> Key:
        """The answer key, on the inputs that `seed` generates."""
        raise NotImplementedError

    def _question(self, kind: str) -> Question:
        return Question(name=self.name, kind=kind, parameters=[], count=1, cases=[], forbidden=[])


@dataclass
class Recorded(Checked):
    """A task of a hand-out: a key to practise with, and none of the code that made it."""

    recorded: Key

    def key(self, seed: int) -> Key:
        return self.recorded


@dataclass
class Choice(Checked):
    """A concept question: the `correct` letter, and for each `wrong` one what it misunderstands."""

    correct: str
    wrong: Mapping[str, Advice]

    def posing(self, correct: str, wrong: Mapping[str, Advice]) -> "Choice":
        """This task with its options in another order."""
        return self._but(correct=correct, wrong=wrong)

    def key(self, seed: int) -> Key:
        mistakes = [self._known(advice, letter=k.lower()) for k, advice in self.wrong.items()]
        letter = self.correct.lower()
        options = "".join(sorted([letter, *(mistake.letter for mistake in mistakes)]))
        question = self._question("choice")
        return Key(question, self._place(), letter=letter, mistakes=mistakes, options=options)


@dataclass
class Number(Checked):
    """A number to work out. The default `tolerance` accepts three significant figures.

    `steps` are the quantities on the way to it, as (value, what it is). `number` makes a task that
    also has `variants`.
    """

    value: float
    mistakes: Mapping[float, Advice] = field(default_factory=dict)
    tolerance: float = 0.005
    steps: Sequence[tuple[float, str]] = ()
    variants: Variants | None = None

    def __post_init__(self) -> None:
        if not all(isinstance(value, numbers.Real) for value in [self.value, *self.mistakes]):
            raise TypeError("A Number's value, and each of its mistakes, must be one number.")

    def posing(self, problem: Problem) -> "Number":
        """This task with the numbers of `problem`."""
        mistakes: dict[float, Advice] = {}
        for value, message, *section in problem.mistakes:
            mistakes[float(value)] = problem.filled(message), "".join(section)
        steps = [(float(value), problem.filled(what)) for value, what in problem.steps]
        return self._but(value=float(problem.answer), mistakes=mistakes, steps=steps)

    def key(self, seed: int) -> Key:
        return Key(
            self._question("number"),
            self._place(),
            returns=[self.name],
            expected=[plain.parts(self.value, 1)],
            tolerance=self.tolerance,
            mistakes=[
                self._known(m, results=[plain.parts(v, 1)]) for v, m in self.mistakes.items()
            ],
            steps=[[float(value), what] for value, what in self.steps],
        )


def number(
    *,
    released: Mapping[str, Any],
    draw: Callable[[np.random.Generator], Mapping[str, Any]],
    **options: Any,
) -> Callable[[Callable[..., Problem]], Number]:
    """Make a task of the decorated function, which works a `Problem` from its numbers.

    `released` are the numbers on the sheet, and `draw(rng)` gives fresh ones for practice.
    """

    def make(work: Callable[..., Problem]) -> Number:
        task = Number(0, variants=Variants(work, released, draw), **options)
        return task.posing(work(**released))

    return make


@dataclass
class FunctionTask(Checked):
    """A function to write; `function` makes one."""

    reference: Function
    example: tuple[Any, ...]
    inputs: Callable[[np.random.Generator, int], tuple[Any, ...]]
    returns: Sequence[str] | str = "the result"
    instead_of: Sequence[Function] = ()
    tolerance: float = 1e-6
    mistakes: list[tuple[Advice, Function]] = field(default_factory=list, init=False)
    rare: set[Function] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        count = len(inspect.signature(self.reference).parameters)
        samples = {"example": self.example, "inputs(...)": self.inputs(np.random.default_rng(0), 0)}
        for what, sample in samples.items():
            if not isinstance(sample, tuple) or len(sample) != count:
                raise TypeError(
                    f"{what} must be a tuple of {count} arguments; for one, write (x,)."
                )

    def mistake(
        self, message: str, section: str = "", *, rare: bool = False
    ) -> Callable[[Function], Function]:
        """Decorate a wrong version, which returns `...` for any value that is beside its point.

        A `rare` one shows only on large or unusual inputs, so no small example could tell it.
        """

        def register(wrong: Function) -> Function:
            if rare:
                self.rare.add(wrong)
            self.mistakes.append(((message, section), wrong))
            return wrong

        return register

    def key(self, seed: int) -> Key:
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        arguments = [self.example, *(self.inputs(rng, case) for case in range(CASES))]
        returns = [self.returns] if isinstance(self.returns, str) else list(self.returns)
        question = self._question("function")
        question["parameters"] = list(inspect.signature(self.reference).parameters)
        question["count"] = len(returns)
        cases = [plain.encode(list(case)) for case in arguments]
        question["cases"] = cases
        question["forbidden"] = [forbidden.__qualname__ for forbidden in self.instead_of]

        expected: Results = [
            plain.parts(self.reference(*plain.decode(case)), len(returns)) for case in cases
        ]
        for values in expected:
            if len(values or ()) != len(returns) or any(isinstance(v, str) for v in values or ()):
                raise CourseError(f"The task {self.name} must return numbers, as {returns}.")
        slips = self._slips(dict(zip(question["parameters"], arguments[1])))
        mistakes = [
            self._known(
                advice,
                results=[_outcome(wrong, case, len(returns)) for case in cases],
                generic=number >= len(self.mistakes),
            )
            for number, (advice, wrong) in enumerate([*self.mistakes, *slips])
        ]
        return Key(
            question, self._place(), returns, expected, tolerance=self.tolerance, mistakes=mistakes
        )

    def _slips(self, sample: dict[str, Any]) -> Iterator[tuple[Advice, Function]]:
        """Mistakes that any function invites: right code, but a number misread on the way in."""

        def misread(change: dict[str, Function], *values: Any) -> Any:
            given = dict(zip(sample, values))
            return self.reference(*(change[k](given) if k in change else given[k] for k in sample))

        reals = [name for name, value in sample.items() if isinstance(value, float)]
        for a, b in itertools.combinations(reals, 2):
            swap: dict[str, Function] = {
                a: lambda given, b=b: given[b],
                b: lambda given, a=a: given[a],
            }
            yield f"`{a}` and `{b}` seem to have changed places.", partial(misread, swap)
        for name, value in sample.items():
            for text, f in _misreadings(value).items():
                message = f"Your numbers are those of a right answer given `{text.format(name)}`"
                change: dict[str, Function] = {name: lambda given, f=f, name=name: f(given[name])}
                yield f"{message} in place of `{name}`.", partial(misread, change)


def _misreadings(value: Any) -> dict[str, Function]:
    """What such an argument may be taken for, by the way to write it."""
    if isinstance(value, float):
        return {
            "1": lambda v: 1.0,
            "1 / {}": lambda v: 1 / v,
            "{}**2": lambda v: v**2,
            "sqrt({})": np.sqrt,
            "1 - {}": lambda v: 1 - v,
        }
    if isinstance(value, int | np.integer):
        return {"{} + 1": lambda v: v + 1, "{} - 1": lambda v: v - 1}
    return {}


def _outcome(wrong: Function, case: list[Any], count: int) -> list[Any] | None:
    try:
        with np.errstate(all="ignore"):
            result = wrong(*plain.decode(case))
    except Exception:  # Raising on some inputs is part of what gives a mistake away.
        return None
    return [None if part == plain.UNWRITTEN else part for part in plain.parts(result, count)]


def function(**options: Any) -> Callable[[Function], FunctionTask]:
    """Make a task of the decorated reference answer.

    Parameters
    ----------
    example
        Small, tidy arguments. A learner is shown these, and what they should give.
    inputs
        `inputs(rng, case)` returns fresh arguments, for `case` from 0 to 5.
    returns
        The name of the result, or a tuple of names if there are several.
    instead_of
        The blrlib functions that an answer may not call.
    tolerance
        The relative error allowed.
    stars, points, section
        As for every task.
    """
    return lambda reference: FunctionTask(reference, **options)
