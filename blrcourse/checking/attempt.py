"""Calling a learner's answer, and noting what happened. Nothing here knows what is right."""

import ast
import contextlib
import dis
import inspect
import io
import sys
import sysconfig
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any, NotRequired, TypedDict

import numpy as np

from blrcourse.checking import plain

UNREACHED = "<unreached>"
LONGEST_CHOICE = 100  # characters
LONGEST_MESSAGE = 300
LONGEST_LINE = 200
_PACKAGES = Path(__file__).parents[2]
_BLRLIB = str(_PACKAGES / "blrlib")
_NOT_THE_LEARNERS = (
    _BLRLIB,
    str(_PACKAGES / "blrcourse"),
    "<frozen",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)


class Question(TypedDict):
    """All that is needed to try an answer. `cases` holds encoded arguments, the example first."""

    name: str
    kind: str
    parameters: list[str]
    count: int
    cases: list[list[Any]]
    forbidden: list[str]


class Failure(TypedDict):
    """An exception. `line` is the learner's own line, or empty if it never got to one."""

    kind: str
    message: str
    line: str
    cause: NotRequired[str]  # For a name that is not defined: what became of its definition.


class Call(TypedDict, total=False):
    parts: list[Any]
    failure: Failure
    changed: list[str]
    library: str
    blank: str  # the function that raised NotImplementedError


class Attempt(TypedDict, total=False):
    """What came of an answer. Empty if there was none."""

    calls: list[Call]
    text: str  # the answer to a choice
    unused: list[str]  # parameters that the function never reads
    not_a_function: str
    unwritten: str  # the blank function that it calls, or UNREACHED for code below its own blank
    failure: Failure  # raised while the answer was being defined
    mishap: str  # why its process had to be stopped


def attempt(question: Question, answer: Any) -> Attempt:
    """Try `answer` on each case of `question`."""
    if answer is ...:
        return {}
    if question["kind"] == "choice":
        return {"text": answer[:LONGEST_CHOICE] if isinstance(answer, str) else ""}
    if question["kind"] == "number":
        return {"calls": [{"parts": plain.parts(answer, 1)}]}
    if not callable(answer):
        return {"not_a_function": type(answer).__name__}
    calls = [_call(question, answer, case) for case in question["cases"][:1]]
    with contextlib.redirect_stdout(io.StringIO()):  # Its prints show once, for the example.
        calls += [_call(question, answer, case) for case in question["cases"][1:]]
    result: Attempt = {"calls": calls, "unused": _unused(answer)}
    if blank := calls[0].pop("blank", None):
        result["unwritten"] = _unwritten(answer, blank)
    return result


def failure(error: BaseException) -> Failure:
    """`error` as plain data."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        frame.line or ""
        for frame in frames
        if not frame.filename.startswith(_NOT_THE_LEARNERS) and frame.line
    ]
    line = own[-1] if own else getattr(error, "text", None) or ""
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    line = str(line).strip()
    return {"kind": kind, "message": message[:LONGEST_MESSAGE], "line": line[:LONGEST_LINE]}


def _call(question: Question, answer: Callable[..., Any], case: list[Any]) -> Call:
    arguments = dict(zip(question["parameters"], plain.decode(case)))
    by_name = {name: arguments[name] for name in _keyword_only(answer) if name in arguments}
    in_order = [value for name, value in arguments.items() if name not in by_name]
    call: Call = {}
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            with _watching(question["forbidden"], call):
                result = answer(*in_order, **by_name)
            call["parts"] = plain.parts(result, question["count"])
    except (Exception, SystemExit) as error:
        call["failure"] = failure(error)
        if isinstance(error, NotImplementedError):
            call["blank"] = traceback.extract_tb(error.__traceback__)[-1].name
    now = zip(arguments.items(), case)
    call["changed"] = [name for (name, value), was in now if plain.encode(value) != was]
    return call


@contextlib.contextmanager
def _watching(forbidden: list[str], call: Call) -> Iterator[None]:
    """Note any call of these blrlib functions, under whatever name it was imported."""

    def entered(frame: FrameType, _event: str, _argument: Any) -> None:
        code = frame.f_code
        if code.co_qualname in forbidden and code.co_filename.startswith(_BLRLIB):
            call.setdefault("library", code.co_qualname)

    before = sys.gettrace()
    sys.settrace(entered if forbidden else before)
    try:
        yield
    finally:
        sys.settrace(before)


def _unwritten(answer: Callable[..., Any], blank: str) -> str:
    if blank != getattr(answer, "__name__", None):
        return blank
    with contextlib.suppress(OSError, TypeError, SyntaxError):
        (function,) = ast.parse(textwrap.dedent(inspect.getsource(answer))).body
        if isinstance(function, ast.FunctionDef) and not isinstance(function.body[-1], ast.Raise):
            return UNREACHED
    return ""


def _keyword_only(answer: Callable[..., Any]) -> list[str]:
    try:
        parameters = inspect.signature(answer).parameters.values()
    except (TypeError, ValueError):
        return []
    return [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]


def _unused(answer: Callable[..., Any]) -> list[str]:
    if not inspect.isfunction(answer):
        return []
    code = answer.__code__
    read = set(code.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return [name for name in code.co_varnames[: code.co_argcount] if name not in read]
