"""The verdict on a function, from what it returned on each case."""

from dataclasses import replace
from typing import Any

import numpy as np

from blrcourse.checking import clues, naming, plain, rounding
from blrcourse.checking.attempt import Call
from blrcourse.checking.causes import Causes, agrees, singly, with_pairs
from blrcourse.checking.failures import diagnosed, failed, raised
from blrcourse.checking.key import Key
from blrcourse.checking.verdict import Status, Verdict
from blrcourse.phrases import listed

LONGEST_RESULT = 300  # characters shown of what the example gives
MOST_ENTRIES = 12  # shown along each axis of an array
LONGEST_DESCRIPTION = 60  # characters, of a value that is not numbers


def judge_function(key: Key, calls: list[Call], unused: list[str]) -> Verdict:
    for call in calls:
        if call.get("library") in key.question["forbidden"]:
            return failed(
                key,
                f"This hands the work to blrlib's `{call['library']}`, which is what the task asks "
                "you to write. Use NumPy; you can compare with the library afterwards.",
            )
    returned = [plain.decode(call.get("parts")) for call in calls]
    want = plain.decode(key.expected)
    got = [_as_shaped(values, wanted) for values, wanted in zip(returned, want)]
    in_place = _changed_argument(key, calls)
    count = len(key.returns)
    ran = [case for case, values in enumerate(got) if values is not None]
    wrong = {i for i in range(count) if not agrees(got, want, i, key.tolerance)}
    rounded = {i for i in wrong if len(ran) == len(got) and _is_rounded(got, want, i)}
    wrong -= {i for i in rounded if agrees(got, want, i, rounding.THREE_FIGURES)}
    if not wrong:
        return failed(key, *in_place) if in_place else Verdict(key.question["name"], Status.PASSED)
    share = 0 if in_place else 1 - len(wrong) / count
    if wrong <= rounded:
        verdict = failed(key, *in_place, "It is right, but rounded too far. Return every digit.")
        return replace(verdict, share=share)

    if any(map(_is_nothing, got)):
        return failed(
            key,
            "It returns nothing (`None`): a `return` is missing, or is not reached for every "
            "input. Printing a value does not return it.",
        )
    failures = [(case, call["failure"]) for case, call in enumerate(calls) if "failure" in call]
    causes: Causes = {}
    if ran:
        causes = singly(key, returned, wrong) or singly(key, got, wrong)
    if not failures:
        causes = with_pairs(key, got, wrong, causes, _sizes(key))
    if failures:
        case, failure = failures[0]
        verdict = raised(key, failure, public=case == 0)
        if causes:  # They know better than the general advice on the exception.
            verdict = replace(_named(key, causes), code=verdict.code, mishap=verdict.mishap)
            verdict.findings.append("On some inputs it raises here:")
    elif causes:
        verdict = _named(key, causes)
        verdict.findings[:0] = _right(key, wrong)
        if unexplained := wrong - causes.keys():
            verdict.findings.append(f"Then look again at {_listed(key, unexplained)}.")
    else:
        verdict = failed(key, *_unrecognised(key, got, want, wrong))
        for parameter in key.question["parameters"]:
            if parameter in unused:
                verdict.findings.append(f"The function never uses its argument `{parameter}`.")
        if not all(agrees(got[:1], want[:1], i, key.tolerance) for i in wrong):
            verdict.findings.append("Try this small example by hand, a step at a time:")
            verdict.code = _example(key, got[0])
    verdict.findings[:0] = in_place
    return replace(verdict, share=share)


def _changed_argument(key: Key, calls: list[Call]) -> list[str]:
    """A finding on the first argument that any call changed, if there is one."""
    for name in key.question["parameters"]:
        if any(name in call["changed"] for call in calls):
            return [
                f"It changes its argument `{name}` in place, so the caller's data are spoiled. "
                f"Make a new array: `{name} = {name} - 1` does, where `{name} -= 1` and "
                f"`{name}[0] = 1` do not."
            ]
    return []


def _is_nothing(values: list[Any] | None) -> bool:
    match values:
        case [str("None")]:
            return True
    return False


def _named(key: Key, causes: Causes) -> Verdict:
    """It says which values the mistakes give, since they may be no part of the others."""
    mistakes = [mistake for found in causes.values() for mistake in found]
    is_one_value = len(key.returns) == 1
    what = "your result" if is_one_value else f"what you return for {_listed(key, set(causes))}"
    return diagnosed(key, naming.introduced(what, mistakes), mistakes)


def _right(key: Key, wrong: set[int]) -> list[str]:
    names = [_label(name) for i, name in enumerate(key.returns) if i not in wrong]
    return [_capitalised(f"{name} is right.") for name in names]


def _listed(key: Key, values: set[int]) -> str:
    return listed([_label(key.returns[i]) for i in sorted(values)])


def _capitalised(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]


def _as_shaped(values: Any, wanted: list[Any]) -> Any:
    """With one row, `.squeeze()` also takes away the axis that should have stayed."""
    if values is None or len(values) != len(wanted):
        return values
    return [
        value.reshape(want.shape)
        if getattr(value, "shape", None) == want.squeeze().shape
        else value
        for value, want in zip(values, wanted)
    ]


def _is_rounded(got: list[Any], want: list[Any], i: int) -> bool:
    for g, w in zip(got, want):
        if len(g) != len(w) or isinstance(g[i], str) or g[i].size != w[i].size:
            return False
    ours = np.concatenate([values[i].ravel() for values in got])
    theirs = np.concatenate([values[i].ravel() for values in want])
    return rounding.is_rounded(ours, theirs)


def _unrecognised(key: Key, got: list[Any], want: list[Any], wrong: set[int]) -> list[str]:
    count = len(key.returns)
    names = [_label(name) for name in key.returns]
    if any(len(values) != count for values in got):
        return [f"It should return {count} values, separated by commas: {', '.join(names)}."]
    if count == 2 and all(agrees([g[::-1] for g in got], want, i, key.tolerance) for i in (0, 1)):
        return [f"Both values are right, but in the wrong order: {names[0]} comes first."]
    findings = _right(key, wrong)
    for i in sorted(wrong):
        values = [g[i] for g in got]
        if odd := [value for value in values if isinstance(value, str)]:
            findings.append(f"{names[i]} should be numbers, but is {odd[0][:LONGEST_DESCRIPTION]}.")
        else:
            wanted = [w[i] for w in want]
            findings.append(clues.about_value(names[i], values, wanted, key.tolerance, _sizes(key)))
    return [_capitalised(finding) for finding in findings]


def _label(name: str) -> str:
    return f"`{name}`" if name.isidentifier() else name


def _sizes(key: Key) -> dict[str, list[float]]:
    """The numbers by which an answer may have been scaled by accident, case by case."""
    sizes = {}
    by_parameter = zip(*plain.decode(key.question["cases"]))
    for name, values in zip(key.question["parameters"], by_parameter):
        if isinstance(values[0], int | float):
            sizes[f"`{name}`"] = list(values)
        elif isinstance(values[0], np.ndarray | list):
            sizes[f"the length of `{name}`"] = [len(value) for value in values]
    return sizes


def _example(key: Key, got: list[Any]) -> str:
    arguments = ", ".join(map(plain.source, plain.decode(key.question["cases"][0])))
    lines = [f"{key.question['name']}({arguments})"]
    for label, values in ("should give", plain.decode(key.expected[0])), ("yours gives", got):
        lines.append(f"# {label} " + ", ".join(map(_rounded, values))[:LONGEST_RESULT])
    return "\n".join(lines)


def _rounded(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value.ndim == 0:
        return f"{value:.4g}"
    return "[" + ", ".join(map(_rounded, value[:MOST_ENTRIES])) + "]"
