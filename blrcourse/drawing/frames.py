"""An explorer for a page with no kernel: a frame for each setting of its controls, made ahead.

A frame lists its pieces, which are SVG, to be laid over one picture of all that never moves.
`blrcourse/rendering/static/explorer.js` plays them.
"""

import base64
import gzip
import itertools
import json
import math
from collections.abc import Mapping
from typing import Any

from blrcourse.drawing.controls import Control
from blrcourse.drawing.picture import compact_png, course_style
from blrcourse.drawing.stage import Definition, Stage
from blrcourse.drawing.vectors import VectorRenderer

MOST_FRAMES = 1000
MOST_BYTES = 4_000_000  # With two such explorers, a deck is still under 15 MB.
MAIN_SHARE = 4  # The main slider keeps about this many times the stops of each other control.


def frames(definition: Definition, stage: Stage) -> dict[str, Any]:
    """All that a page needs to show the explorer and to play it."""
    renderer = VectorRenderer(stage.fig)
    most = min(MOST_FRAMES, _affordable(definition, stage, renderer))
    controls = thinned(definition.controls, most)
    every = itertools.product(*(control.values for control in controls.values()))
    settings = [dict(zip(controls, values)) for values in every]
    drawn = _drawn(stage, renderer, settings)
    first = drawn["frames"][settings.index(definition.start)]
    return {
        "controls": [_described(control) for control in controls.values()],
        "scenery": compact_png(stage.scenery_picture()),
        "size": list(stage.size_on_page),
        "view_box": renderer.view_box,
        "first": "".join(drawn["pieces"][number] for number in first["pieces"]),
        "numbers": first["numbers"],
        "packed": _packed(drawn),
        "caption": definition.caption,
        "alt": definition.alt,
    }


def thinned(controls: Mapping[str, Control], most: int) -> dict[str, Control]:
    """The controls with fewer stops, until they have `most` settings or only essential stops."""
    main = next(iter(controls))
    counts = {name: len(control.values) for name, control in controls.items()}
    while math.prod(counts.values()) > most:
        spare = [name for name in controls if counts[name] > len(controls[name].essential)]
        if not spare:
            break
        name = max(spare, key=lambda name: counts[name] / (MAIN_SHARE if name == main else 1))
        counts[name] -= 1
    return {name: control.with_stops(counts[name]) for name, control in controls.items()}


def _affordable(definition: Definition, stage: Stage, renderer: VectorRenderer) -> int:
    """How many frames fit in MOST_BYTES, to judge by a few along the main slider."""
    name, main = next(iter(definition.controls.items()))
    sample = [{name: value} for value in main.with_stops(5).values]
    return MOST_BYTES * len(sample) // len(_packed(_drawn(stage, renderer, sample)))


def _drawn(
    stage: Stage, renderer: VectorRenderer, settings: list[dict[str, Any]]
) -> dict[str, Any]:
    pieces: dict[str, int] = {}
    shown = []
    with course_style():
        for values in settings:
            with stage.posed(values) as (artists, numbers):
                own = [pieces.setdefault(renderer.svg(artist), len(pieces)) for artist in artists]
            shown.append({"pieces": own, "numbers": list(numbers.items())})
    return {"pieces": list(pieces), "frames": shown}


def _packed(drawn: dict[str, Any]) -> str:
    text = json.dumps(drawn, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=5, mtime=0)).decode()


def _described(control: Control) -> dict[str, Any]:
    return {
        "label": control.label,
        "texts": control.texts,
        "start": control.values.index(control.start),
        "is_menu": control.is_menu,
    }
