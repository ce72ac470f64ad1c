"""Turns of phrase that several messages share."""

import difflib
from collections.abc import Iterable, Sequence


def listed(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A question to follow an error, if one of the `known` names is close to what was `typed`."""
    nearest = difflib.get_close_matches(typed, list(known), 1)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""
