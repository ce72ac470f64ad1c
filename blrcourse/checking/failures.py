"""The kinds of verdict on an answer that is not right."""

import builtins

from blrcourse.checking import exceptions
from blrcourse.checking.attempt import Failure
from blrcourse.checking.key import Key, Known
from blrcourse.checking.verdict import Status, Verdict

# Exceptions that say more about the setting than about the mathematics.
_MISHAPS = {
    "MemoryError",
    "NameError",
    "SyntaxError",
    "IndentationError",
    "TabError",
    "ImportError",
    "ModuleNotFoundError",
    "PermissionError",
    "FileNotFoundError",
    "EOFError",
}


def failed(key: Key, *findings: str, code: str = "") -> Verdict:
    return Verdict(key.question["name"], Status.FAILED, list(findings), code, [key.section])


def malformed(key: Key, finding: str) -> Verdict:
    """An answer in the wrong form, which a person may still find right."""
    verdict = failed(key, finding)
    verdict.mishap = True
    return verdict


def diagnosed(key: Key, findings: list[str], mistakes: list[Known]) -> Verdict:
    """`findings` name these `mistakes`, whose sections are the ones to reread."""
    sections = [mistake.section for mistake in mistakes]
    return Verdict(key.question["name"], Status.FAILED, findings, "", sections, diagnosed=True)


def raised(key: Key, failure: Failure, *, public: bool) -> Verdict:
    """Where the input was not the example, the exception's text could quote it, and is left out."""
    kind = failure["kind"]
    if kind == "MemoryError":
        what = "It ran out of memory. Is an array far larger than you meant?"
    elif public:
        what = f"It raises {kind}: {failure['message']}"
    else:
        kind = kind if hasattr(builtins, kind) or kind == "LinAlgError" else "an exception"
        what = f"It runs on the small example, but raises {kind} on other inputs."
        if kind != "LinAlgError":  # There the example's matrix was merely lucky.
            what += " Does it assume a size or a value?"
    findings = [what, *exceptions.advice(failure)]
    if "cause" in failure:
        findings = [what, f"That name was never defined, because of this: {failure['cause']}"]
    if failure["line"]:
        findings.append("The error comes from this line of yours:")
    elif kind == "TypeError" and key.question["parameters"]:
        findings.append(f"Its arguments should be `{', '.join(key.question['parameters'])}`.")
    verdict = failed(key, *findings, code=failure["line"])
    verdict.mishap = kind in _MISHAPS
    return verdict
