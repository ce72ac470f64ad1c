"""Arguments and results as JSON data, so that nothing but numbers and text changes hands."""

import base64
import numbers
from decimal import Decimal
from typing import Any

import numpy as np

MOST_VALUES = 100_000  # Of a larger result, only the shape is kept.
MOST_PARTS = 20  # A longer result is one array, and not several values.
UNWRITTEN = "still `...`"


def encode(value: Any) -> Any:
    """A task's argument: an array, a number, text, or a list or tuple of those."""
    if isinstance(value, np.ndarray):
        data = base64.b64encode(value.tobytes()).decode()
        return {"dtype": value.dtype.str, "shape": list(value.shape), "bytes": data}
    if isinstance(value, tuple):
        return {"tuple": [encode(item) for item in value]}
    if isinstance(value, list):
        return [encode(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def decode(data: Any) -> Any:
    """A fresh copy of what `encode` was given."""
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "tuple" in data:
        return tuple(decode(data["tuple"]))
    flat = np.frombuffer(base64.b64decode(data["bytes"]), data["dtype"])
    return flat.reshape(data["shape"]).copy()


def source(value: Any) -> str:
    """Code that makes `value`."""
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {source(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(source, value))}]"
    if isinstance(value, tuple):
        comma = "," if len(value) == 1 else ""
        return f"({', '.join(map(source, value))}{comma})"
    return repr(value.item() if isinstance(value, np.generic) else value)


def parts(result: Any, count: int) -> list[Any]:
    """A result that should hold `count` values: each an encoded float array, or a description."""
    several = isinstance(result, tuple | list) or (isinstance(result, np.ndarray) and result.ndim)
    if count > 1 and several and len(result) <= MOST_PARTS:
        return [_part(item) for item in result]
    return [_part(result)]


def _part(value: Any) -> Any:
    try:
        array = np.asarray(value)
        if array.size > MOST_VALUES:
            return f"an array of shape {array.shape}"
        if array.dtype.kind == "c" and not array.imag.any():
            array = array.real
        exact = array.dtype == object and all(
            isinstance(item, numbers.Real | Decimal) for item in array.flat
        )
        if exact or array.dtype.kind in "biuf":
            return encode(array.astype(np.float64))
        if array.dtype.kind == "c":
            return "complex"
    except (ValueError, TypeError, OverflowError):
        return "a collection of values of different shapes"
    if value is None or value is ...:
        return "None" if value is None else UNWRITTEN
    return "text" if isinstance(value, str) else f"a {type(value).__name__}"
