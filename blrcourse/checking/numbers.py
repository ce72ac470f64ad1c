"""What can truly be said of one wrong number. None of it tells on which side the answer lies.

The diagnoses are data, in the order in which they are tried, so that the site can use them too.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from blrcourse.checking import naming, pairs, plain, rounding
from blrcourse.checking.failures import diagnosed, failed
from blrcourse.checking.key import Key, Known
from blrcourse.checking.verdict import Verdict

DRIFT = 0.005  # How far rounding on the way moves a number, whatever the task's tolerance.
FIGURES_ASKED = 3
FIGURES_FOR_A_PAIR = 4  # With fewer, some pair of mistakes would often match by chance,
EVERY_FIGURE = 10  # unless the match is exact.
ANY_FIGURES = range(1, rounding.MOST_FIGURES + 1)


@dataclass(frozen=True)
class Diagnosis:
    """The `verdict` on a number that is `value`, if its count of figures is among `typed`.

    It must agree in all its figures, and in `least` at least, or else lie within a given `drift`.
    `blrcourse/site/static/checks.js` repeats `fits`, and a test holds the two together.
    """

    value: float
    verdict: Verdict
    typed: Sequence[int] = ANY_FIGURES
    least: int = FIGURES_ASKED
    drift: float = 0

    def fits(self, got: float, figures: int) -> bool:
        if figures not in self.typed:
            return False
        if self.drift:
            return math.isclose(got, self.value, rel_tol=self.drift)
        return rounding.is_written_as(got, self.value, max(figures, self.least))


def explain(key: Key, got: float) -> Verdict:
    """The verdict on a wrong number."""
    if not math.isfinite(got):
        advice = "Look for a division by zero, or the root of a negative."
        return failed(key, f"That is {got}. {advice}")
    figures = rounding.figures(got)
    fitting = (each.verdict for each in diagnoses(key) if each.fits(got, figures))
    return next(fitting, unexplained(key))


def diagnoses(key: Key) -> Iterator[Diagnosis]:
    """Every wrong number that something can be said of, the surest first."""
    want = float(plain.decode(key.expected)[0][0])
    known = [(mistake, plain.decode(mistake.results)[0][0]) for mistake in key.mistakes]

    for mistake, value in known:
        yield Diagnosis(float(value), _named(key, "your number", [mistake]))
    for value, what in key.steps:
        advice = f"That is the value of {what}. It is a step on the way: carry on from it."
        yield Diagnosis(value, failed(key, advice))
    advice = "That looks like a percentage. Give it as a fraction of 1."
    yield Diagnosis(100 * want, failed(key, advice))
    yield Diagnosis(-want, failed(key, "Look again at the sign."))
    advice = "That has two significant figures. Give three, or the expression itself."
    yield Diagnosis(want, failed(key, advice), typed=[2], least=2)

    for value, pair in _pairs(want, known):
        verdict = _named(key, "your number", pair)
        yield Diagnosis(value, verdict, typed=[FIGURES_ASKED], least=EVERY_FIGURE)
        yield Diagnosis(value, verdict, typed=range(FIGURES_FOR_A_PAIR, ANY_FIGURES.stop))
    for mistake, value in known:
        # A number typed with few figures may have been rounded on the way.
        verdict = _named(key, "nearly your number", [mistake])
        yield Diagnosis(float(value), verdict, range(1, FIGURES_FOR_A_PAIR + 1), drift=DRIFT)
        yield Diagnosis(float(value), verdict, typed=[2], least=2)


def unexplained(key: Key) -> Verdict:
    """The verdict on a number that no diagnosis fits."""
    if not key.steps:
        advice = "Go through the working again, a step at a time, with every digit."
        return failed(key, f"That is not it. {advice}")
    following = "".join(f" Next comes {what}." for _, what in key.steps[1:2])
    return failed(key, f"That is not it. Check your first step: {_step(key)}{following}")


def _pairs(want: float, known: list[tuple[Known, np.ndarray]]) -> list[tuple[float, list[Known]]]:
    right = np.asarray(want)
    alone = {id(mistake): value for mistake, value in known}
    with np.errstate(all="ignore"):
        return [
            (float(join(right, alone[id(first)], alone[id(second)])), [first, second])
            for first, second, join in pairs.candidates(right, known)
        ]


def _named(key: Key, what: str, mistakes: list[Known]) -> Verdict:
    said = naming.introduced(what, mistakes)
    if key.steps:
        said.append(f"If you went another way, check your first step: {_step(key)}")
    return diagnosed(key, said, mistakes)


def _step(key: Key) -> str:
    value, what = key.steps[0]
    comma = "," if ", " in what else ""  # It closes an aside.
    return f"{what}{comma} should come to {value:.4g}."
