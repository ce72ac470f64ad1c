"""Which known mistakes give a function's wrong values. Each value is explained separately."""

from typing import Any

import numpy as np

from blrcourse.checking import clues, naming, pairs, plain
from blrcourse.checking.key import Key, Known

Causes = dict[int, list[Known]]  # For each wrong value, by position, the mistakes that give it.
# A mistake, the wrong values that it gives, and those that it would give otherwise.
Partial = tuple[Known, set[int], set[int]]
LOOSER = 10  # A wrong route may lose more digits than a right one.
MOST_SLIPS = 2  # A longer story is more likely a coincidence.


def agrees(got: list[Any], want: list[Any], i: int, tolerance: float) -> bool:
    """Whether value `i` is the same on every case, with exceptions on the same cases."""
    cases = zip(got, want, strict=True)
    return all(_agrees_once(ours, theirs, i, tolerance) for ours, theirs in cases)


def _agrees_once(got: Any, want: Any, i: int, tolerance: float) -> bool:
    """The same, on one case. None stands for an exception."""
    if got is None or want is None:
        return got is want
    if len(got) != len(want) or i >= len(want) or want[i] is None:
        return False
    return clues.close(got[i], want[i], tolerance)


def singly(key: Key, got: list[Any], wrong: set[int]) -> Causes:
    """The one known mistake that gives all the wrong values, or else one for each that has one."""
    partial: list[Partial] = []
    for mistake in key.mistakes:
        explained = {i for _, given, _ in partial for i in given}
        if mistake.generic and explained == wrong:
            break
        results = plain.decode(mistake.results)
        sample: list[Any] = next((values for values in results if values), [])
        claims = {i for i, value in enumerate(sample) if value is not None}
        matches = {i for i in claims if _resembles(got, results, i, key.tolerance)}
        if matches == claims and claims >= wrong:
            return {i: [mistake] for i in sorted(wrong)}
        if matches & wrong:
            partial.append((mistake, matches & wrong, claims - matches))

    def rank(entry: Partial) -> tuple[bool, bool, int, int]:
        mistake, given, belied = entry
        return mistake.generic, not naming.is_single(mistake), -len(given), len(belied)

    causes: Causes = {}
    for mistake, given, _ in sorted(partial, key=rank):
        for i in sorted(given):
            causes.setdefault(i, [mistake])
    return causes


def with_pairs(
    key: Key, got: list[Any], wrong: set[int], causes: Causes, sizes: pairs.Sizes
) -> Causes:
    """`causes`, and a pair of slips for each value that no one mistake gives."""
    if any(len(values) != len(key.returns) for values in got):
        return causes
    want = plain.decode(key.expected)
    for i in sorted(wrong - causes.keys()):
        ours = [values[i] for values in got]
        if any(isinstance(value, str) for value in ours):
            continue
        found = [mistake for mistakes in causes.values() for mistake in mistakes]
        alone = _alone([*found, *key.mistakes], i)
        right = [values[i] for values in want]
        pair = pairs.explain(ours, right, alone, LOOSER * key.tolerance, sizes)
        if pair and len(naming.messages([*found, *pair])) <= MOST_SLIPS:
            causes = causes | {i: pair}
    return causes


def _alone(mistakes: list[Known], i: int) -> list[tuple[Known, list[np.ndarray]]]:
    """Value `i` on each case, for those mistakes that always give numbers for it."""
    results = [(mistake, plain.decode(mistake.results)) for mistake in mistakes]
    return [
        (mistake, [values[i] for values in cases])
        for mistake, cases in results
        if all(values and len(values) > i and isinstance(values[i], np.ndarray) for values in cases)
    ]


def _resembles(got: list[Any], results: list[Any], i: int, tolerance: float) -> bool:
    """As `agrees`, but for the odd case where the mistake itself blows up, in no set way."""
    excused = False
    steady = 0
    for ours, theirs in zip(got, results):
        is_same = _agrees_once(ours, theirs, i, LOOSER * tolerance)
        is_erratic = theirs is None or _blows_up(theirs[i])
        if not (is_same or is_erratic):
            return False
        if not is_same:
            excused = True
        if not is_erratic:
            steady += 1
    return not excused or steady > len(got) / 2


def _blows_up(value: Any) -> bool:
    return not isinstance(value, str) and not np.abs(value).max(initial=0) < clues.ENORMOUS
