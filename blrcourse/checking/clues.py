"""What can be said of a wrong value that matches no known mistake, from the numbers alone."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

ENORMOUS = 1e9  # Beyond this size, or this ratio to the right value, something has blown up.
Values = Sequence[np.ndarray]  # One array for each case.


def close(got: Any, want: Any, tolerance: float) -> bool:
    """Equal within a relative tolerance. Entries far smaller than the rest get some slack."""
    if isinstance(got, str) or isinstance(want, str):
        return isinstance(got, str) and isinstance(want, str) and got == want
    if want.ndim == 0 and got.size == 1:
        got = got.reshape(())
    if got.shape != want.shape:
        return False
    return bool(np.allclose(got, want, rtol=tolerance, atol=slack(want, tolerance), equal_nan=True))


def slack(want: np.ndarray, tolerance: float) -> float:
    """The error that is allowed in every entry, however small that entry is."""
    largest = np.abs(want[np.isfinite(want)]).max(initial=0)
    return float(1e-3 * tolerance * largest) if largest else 1e-9


# What a right value was turned into, and how to say so.
RELATIONS: list[tuple[Callable[[np.ndarray], Any], str]] = [
    (np.transpose, "is transposed: its rows should be its columns"),
    (np.negative, "has the wrong sign"),
    (lambda v: np.flip(v, -1), "has the right numbers in reverse order"),
    (np.sqrt, "is the square root of what is asked for, as a standard deviation is of a variance"),
    (np.square, "is the square of what is asked for, as a variance is of a standard deviation"),
    (np.reciprocal, "is one over what is asked for, as a precision is of a variance"),
    (np.linalg.inv, "is the inverse of the matrix that is asked for"),
    (np.exp, "is the exponential of what is asked for: a logarithm is missing"),
    (np.log, "is the logarithm of what is asked for"),
    (lambda v: 1 - v, "is one minus what is asked for: the chance of the opposite event"),
    (np.diag, "is a diagonal in place of a matrix, or the other way round"),
    (np.sum, "has been summed into one number, but each entry is wanted"),
    (np.mean, "has been averaged into one number, but each entry is wanted"),
]
# What would turn a wrong value into the right one.
_REMEDIES: list[tuple[Callable[[np.ndarray], Any], str]] = [
    (np.squeeze, "has the right numbers, but an extra axis of length 1; keep vectors flat"),
    (np.diagonal, "is a whole matrix, of which only the diagonal is wanted"),
    (np.sum, "holds the separate terms; they still have to be added up"),
    (np.mean, "holds the separate terms; they still have to be averaged"),
]


def about_value(
    name: str, got: Values, want: Values, tolerance: float, sizes: dict[str, list[float]]
) -> str:
    """One sentence on how `got` differs. `sizes` holds named numbers for each case, such as β."""
    with np.errstate(all="ignore"):
        if not any(np.any(g) for g in got):
            return f"{name} is zero whatever the arguments. Is it ever filled in?"
        if _holds(lambda _: got[0], got, got, tolerance):
            return f"{name} is the same whatever the arguments. Work it out from them."
        if text := relation(got, want, tolerance, sizes):
            return f"{name} {text}."
        for case, (g, w) in enumerate(zip(got, want)):
            if _is_misshapen(g, w):
                return f"{name} has {_shapes(g, w, case)}."
        got = [g.reshape(w.shape) for g, w in zip(got, want)]
        if not all(np.isfinite(g[np.isfinite(w)]).all() for g, w in zip(got, want)):
            return (
                f"{name} holds nan or inf. Look for a division by zero, the root or logarithm of a "
                "number that is not positive, or a product or exponential too extreme for a float."
            )
        text = _difference(got, want, tolerance)
        return f"{name} {text}" if text.endswith("?") else f"{name} {text}."


def relation(got: Values, want: Values, tolerance: float, sizes: dict[str, list[float]]) -> str:
    """The one simple step that separates `got` from `want` on every case, in words, if any."""
    with np.errstate(all="ignore"):
        for relations, source, target in (RELATIONS, want, got), (_REMEDIES, got, want):
            for change, text in relations:
                if _holds(change, source, target, tolerance):
                    return text
        if any(_is_misshapen(g, w) for g, w in zip(got, want)):
            return ""
        if not all(np.isfinite(value).all() for value in [*got, *want]):
            return ""
        ratio = np.vdot(got[-1], want[-1]) / np.vdot(want[-1], want[-1])
        if ratio and _holds(lambda w: ratio * w, want, got, tolerance):
            return f"is off by a constant factor: it is {_tidy(ratio)} times what it should be"
        gap = np.mean(got[-1] - want[-1])
        if _holds(lambda w: w + gap, want, got, tolerance):
            return f"is off by a constant: it is {gap:+.4g} from what it should be"
        for label, values in sizes.items():
            for power, how in (1, "multiplied"), (-1, "divided"):
                scaled = [w * np.float64(value) ** power for w, value in zip(want, values)]
                if _holds(np.asarray, scaled, got, tolerance):
                    return f"is what it should be, {how} by {label}"
    return ""


def _is_misshapen(got: np.ndarray, want: np.ndarray) -> bool:
    """A single number may come in an array of any shape."""
    is_one_number = want.ndim == 0 and got.size == 1
    return got.shape != want.shape and not is_one_number


def _holds(
    change: Callable[[np.ndarray], Any], source: Values, target: Values, tolerance: float
) -> bool:
    try:
        return all(close(t, np.asarray(change(s)), tolerance) for s, t in zip(source, target))
    except (ValueError, IndexError):
        return False


def _shapes(got: np.ndarray, want: np.ndarray, case: int) -> str:
    if case:  # The sizes of a generated case are not for showing.
        return "the right shape for the example, but not for inputs of other sizes"
    wanted = f"shape {want.shape}" if want.ndim else "a single number"
    text = f"shape {got.shape} for the example, where {wanted} is wanted"
    is_square = got.ndim == 2 and got.shape[0] == got.shape[1] > 1
    if is_square and want.ndim < 2:
        text += (
            ". A square like this can come from `*` where `@` is meant, from an outer product, or "
            "from combining a column (N, 1) with a vector (N,)"
        )
    return text


def _difference(got: Values, want: Values, tolerance: float) -> str:
    def everywhere(guesses: Any) -> bool:
        return all(close(g, np.asarray(v), tolerance) for g, v in zip(got, guesses))

    ratios = np.array([np.vdot(g, w) / np.vdot(w, w) for g, w in zip(got, want)])
    gaps = np.array([np.mean(g - w) for g, w in zip(got, want)])
    right = [close(g, w, tolerance) for g, w in zip(got, want)]
    if any(right):
        where = "for the example, but not for all" if right[0] else "for some inputs, but not all"
        return (
            f"is right {where}. Numbers such as 0 and 1 can hide a slip in the formula. If that "
            "is right, does your code handle every size, and every case?"
        )
    if any(np.abs(g).max() > ENORMOUS * np.abs(w).max() > 0 for g, w in zip(got, want) if w.size):
        return (
            "is enormous for some inputs. Does an exponent have the wrong sign, or is a matrix "
            "inverted that has no inverse, as when its diagonal lacks a term?"
        )
    if max(w.size for w in want) > 1:
        if ratios.all() and everywhere(r * w for r, w in zip(ratios, want)):
            return "has the right proportions, but is off by a factor that depends on the inputs"
        if everywhere(w + d for d, w in zip(gaps, want)):
            return "is off by the same amount in every entry: a term is missing or wrong"
    if all(np.allclose(g, w, rtol=0.02, atol=0.005) for g, w in zip(got, want)):
        return "is near the right value, but not equal. Is a small term off, or approximated?"
    if all(np.array_equal(g, np.round(g)) for g in got):
        return (
            "holds only whole numbers. Was it stored in an array of integers, or divided by `//`?"
        )
    return "has the right shape, but the wrong " + ("values" if want[0].ndim else "value")


def _tidy(ratio: float) -> str:
    fraction = Fraction(ratio).limit_denominator(12)
    return str(fraction) if abs(fraction - ratio) < 1e-6 * abs(ratio) else f"{ratio:.4g}"
