"""Recognising two mistakes at once, from what each of them does alone.

Two slips in different terms add their errors, and two in different factors multiply them. A slip in
the last step, such as a root left out, acts on whatever came before.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from blrcourse.checking import clues, naming
from blrcourse.checking.key import Known

ROUGHLY = 0.02  # A first sieve, far coarser than any tolerance that follows it.
Value = np.ndarray
Sizes = dict[str, list[float]]
Join = Callable[[Value, Value, Value], Value]
# How the right value and two wrong ones make the doubly wrong one.
_JOINS: list[Join] = [
    lambda right, a, b: a + b - right,
    lambda right, a, b: a * b / right,
    lambda right, a, b: np.sqrt(a**2 + b**2 - right**2),
    lambda right, a, b: 1 / (1 / a + 1 / b - 1 / right),
]
_MATRIX_JOINS: list[Join] = [
    lambda right, a, b: np.linalg.inv(np.linalg.inv(a) + np.linalg.inv(b) - np.linalg.inv(right)),
]


def candidates(
    right: Value, wrong: Sequence[tuple[Known, Value]], got: Value | None = None
) -> Iterator[tuple[Known, Known, Join]]:
    """Each pair of single mistakes, with each way in which they might combine (to give `got`)."""
    wrong = [(mistake, value) for mistake, value in wrong if naming.is_single(mistake)]
    shaped = [(mistake, value) for mistake, value in wrong if value.shape == right.shape]
    sieves = [_sieve(join, right, [value for _, value in shaped], got) for join in _JOINS]
    is_square = right.ndim == 2 and right.shape[0] == right.shape[1]
    for (j, (first, _)), (k, (second, _)) in combinations(enumerate(shaped), 2):
        if first.message != second.message:
            joins = [join for join, sieve in zip(_JOINS, sieves) if sieve[j, k]]
            if is_square:
                joins += _MATRIX_JOINS
            yield from ((first, second, join) for join in joins)
    for last, value in wrong:
        for change in _last_steps(right, value):
            for first, _ in wrong:
                if first.message != last.message:
                    yield first, last, lambda right, a, b, change=change: change(a)  # type: ignore[misc]


def _sieve(join: Join, right: Value, wrong: list[Value], got: Value | None) -> Value:
    """For every two wrong values, whether joining them comes near the largest entry of `got`."""
    if got is None:
        return np.ones((len(wrong), len(wrong)), dtype=bool)
    if got.size != right.size or not got.size:
        return np.zeros((len(wrong), len(wrong)), dtype=bool)
    entry = np.abs(got).argmax()
    probes = np.array([value.flat[entry] for value in wrong])
    with np.errstate(all="ignore"):
        joined = join(right.flat[entry], probes[:, None], probes)
        return np.isclose(joined, got.flat[entry], rtol=ROUGHLY)


def _last_steps(right: Value, wrong: Value) -> Iterator[Callable[[Value], Any]]:
    """The changes to the finished answer that would give this wrong one."""
    for change, _ in clues.RELATIONS:
        if _gives(lambda: change(right), wrong, 1e-9):  # noqa: B023
            yield change


def _gives(compute: Callable[[], Any], got: Value, tolerance: float) -> bool:
    try:
        with np.errstate(all="ignore"):
            guess = np.asarray(compute())
    except (ValueError, IndexError):
        return False
    return bool(np.isfinite(guess).all()) and clues.close(got, guess, tolerance)


def explain(
    got: list[Value],
    want: list[Value],
    alone: list[tuple[Known, list[Value]]],
    tolerance: float,
    sizes: Sizes,
) -> list[Known]:
    """Two slips that give one of a function's values on every case, from what each does alone."""
    # A mistake that leaves this value as it should be is no part of its story.
    active = []
    for mistake, values in alone:
        if not all(clues.close(value, right, tolerance) for value, right in zip(values, want)):
            active.append((mistake, values))
    by_mistake = {id(mistake): values for mistake, values in active}
    on_one_case = [(mistake, values[1]) for mistake, values in active]
    for first, second, join in candidates(want[1], on_one_case, got[1]):
        cases = zip(want, by_mistake[id(first)], by_mistake[id(second)], got)
        if all(_gives(lambda: join(right, a, b), ours, tolerance) for right, a, b, ours in cases):  # noqa: B023
            return [first, second]
    # The second slip may be none of the task's own, but one that any answer can have.
    if not clues.relation(got, want, tolerance, sizes):
        for mistake, values in active:
            varies = len({value.tobytes() for value in values}) > 2
            if not (varies and naming.is_single(mistake)):
                continue
            if text := clues.relation(got, values, tolerance, sizes):
                rest = f"Apart from that, the result {text}. This may be part of the same slip."
                return [mistake, Known(rest, "")]
    return []
