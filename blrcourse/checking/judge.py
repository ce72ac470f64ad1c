"""Comparing an attempt with the key, and saying what went wrong.

Of the inputs, a verdict only ever quotes the task's example, so it can go in a student's feedback.
"""

import string
from typing import Any

from blrcourse.checking import clues, numbers, plain
from blrcourse.checking.attempt import UNREACHED, Attempt
from blrcourse.checking.failures import diagnosed, malformed, raised
from blrcourse.checking.functions import judge_function
from blrcourse.checking.key import Key
from blrcourse.checking.verdict import Status, Verdict


def judge(key: Key, attempt: Attempt) -> Verdict:
    """The verdict on an attempt. Only an answer that is right on every case passes."""
    name = key.question["name"]
    calls = attempt.get("calls", [])
    first = attempt.get("failure") or (calls[0].get("failure") if calls else None)
    if first and first["kind"] == "NotImplementedError":
        return _unwritten(key, attempt.get("unwritten", ""))
    if not attempt:
        return Verdict(name, Status.BLANK)
    if "mishap" in attempt:
        return Verdict(name, Status.FAILED, [attempt["mishap"]], mishap=True)
    if "failure" in attempt:
        return raised(key, attempt["failure"], public=True)
    if "not_a_function" in attempt:
        return malformed(
            key,
            f"`{name}` should be a function, but is of type {attempt['not_a_function']}. Pass the "
            "function itself, without brackets, and do not use its name for anything else.",
        )
    if key.question["kind"] == "choice":
        return _choice(key, attempt["text"])
    if key.question["kind"] == "number":
        return _number(key, plain.decode(calls[0]["parts"][0]))
    return judge_function(key, calls, attempt["unused"])


def _unwritten(key: Key, what: str) -> Verdict:
    """The blank's `raise` was reached: this answer's own, or that of one that it calls."""
    if not what:
        return Verdict(key.question["name"], Status.BLANK)
    if what == UNREACHED:
        return malformed(
            key, "Your code is never reached: delete the line `raise NotImplementedError` above it."
        )
    return malformed(key, f"It calls your `{what}`, which is not written yet. Do that one first.")


def _choice(key: Key, text: str) -> Verdict:
    letter = text.strip().strip("().").lower()
    if letter not in list(string.ascii_lowercase):
        return malformed(key, 'Answer with the letter of one option, in quotes: "a", for instance.')
    if not key.letter:
        return Verdict(key.question["name"], Status.SEALED)
    if letter == key.letter:
        return Verdict(key.question["name"], Status.PASSED)
    chosen = [mistake for mistake in key.mistakes if mistake.letter == letter]
    if not chosen:  # It is no option, or one that the task has no advice for.
        return malformed(key, f"It is not ({letter}). Answer with the letter of another option.")
    return diagnosed(key, [mistake.message for mistake in chosen], chosen)


def _number(key: Key, got: Any) -> Verdict:
    if isinstance(got, str) or got.size != 1:
        found = got if isinstance(got, str) else f"{got.size} numbers"
        advice = " Write decimals with a point: 0.5." if not isinstance(got, str) else ""
        return malformed(key, f"The answer should be one number, but is {found}.{advice}")
    if not key.expected:
        return Verdict(key.question["name"], Status.SEALED)
    if clues.close(got, plain.decode(key.expected)[0][0], key.tolerance):
        return Verdict(key.question["name"], Status.PASSED)
    return numbers.explain(key, got.item())
