"""The controls of an explorer. Each offers a finite list of values, so all can be visited."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Control:
    """A slider, or a menu if its values are words. `label` is plain text, such as "α".

    `named` are values that the text asks for. A page that must do with fewer stops keeps them.
    """

    label: str
    values: tuple[Any, ...]
    start: Any
    named: tuple[Any, ...] = ()

    def __post_init__(self) -> None:
        if self.start not in self.values:
            raise ValueError(f"{self.label!r} starts at {self.start!r}, which is not on offer.")
        if missing := [value for value in self.named if value not in self.values]:
            raise ValueError(f"{self.label!r} has no stop at {missing[0]!r}: {self.texts}.")
        if len(set(self.texts)) != len(self.values):
            raise ValueError(f"Two values of {self.label!r} read the same: {self.texts}.")

    @property
    def is_menu(self) -> bool:
        return isinstance(self.start, str)

    @property
    def start_text(self) -> str:
        return self.texts[self.values.index(self.start)]

    @property
    def texts(self) -> list[str]:
        """Each value as the reader sees it."""
        return [f"{v:g}" if isinstance(v, float) else str(v) for v in self.values]

    @property
    def essential(self) -> set[Any]:
        """The stops that no page goes without."""
        if self.is_menu:
            return set(self.values)
        return {self.values[0], self.values[-1], self.start, *self.named}

    def with_stops(self, count: int) -> "Control":
        """This control with its essential stops and, up to `count`, those that best fill gaps."""
        places = np.arange(len(self.values))
        kept = [self.values.index(value) for value in self.essential]
        while len(kept) < min(count, len(places)):
            distances = np.abs(places[:, None] - kept).min(axis=1)
            kept.append(int(distances.argmax()))
        return replace(self, values=tuple(self.values[place] for place in sorted(kept)))


def slider(
    label: str, values: Iterable[float], *, start: float, named: Iterable[float] = ()
) -> Control:
    """A slider over `values`, such as `range(1, 21)` or `np.linspace(0, 1, 21)`."""
    stops = tuple(round(np.asarray(value).item(), 10) for value in values)
    return Control(label, stops, start, tuple(named))


def log_slider(
    label: str,
    low: float,
    high: float,
    *,
    start: float,
    per_decade: int = 4,
    named: Iterable[float] = (),
) -> Control:
    """A slider from `low` to `high` in equal ratios, rounded to two digits.

    `start` takes the place of the nearest step, so that it can be the lecture's own value.
    """
    steps = np.geomspace(low, high, round(per_decade * np.log10(high / low)) + 1)
    values = [float(f"{step:.2g}") for step in steps]
    values[np.argmin(np.abs(np.log(steps / start)))] = float(start)
    return Control(label, tuple(values), float(start), tuple(named))


def menu(label: str, *options: str) -> Control:
    """A choice between `options`, starting at the first."""
    return Control(label, options, options[0])
