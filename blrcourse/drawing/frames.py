"""An explorer for a deck: a picture for each stop of its main slider, made ahead of time."""

import base64
import io
from typing import Any

import numpy as np

from blrcourse.drawing.stage import Definition, Stage

MOST_FRAMES = 61


def frames(definition: Definition, stage: Stage) -> dict[str, Any]:
    """What the deck's script needs to play the explorer without a kernel."""
    (name, main), *others = definition.controls.items()
    start = main.values.index(main.start)
    stops = sorted({start, *np.linspace(0, len(main.values) - 1, MOST_FRAMES).round().astype(int)})
    shown = []
    for stop in stops:
        image, numbers = stage.render(**{name: main.values[stop]})
        file = io.BytesIO()
        image.save(file, "WEBP", quality=88, method=1)
        picture = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
        shown.append({"text": main.texts[stop], "picture": picture, "numbers": [*numbers.items()]})
    return {
        "label": main.label,
        "start": stops.index(start),
        "fixed": "; ".join(f"{control.label} = {control.start_text}" for _, control in others),
        "frames": shown,
        "caption": definition.caption,
        "alt": definition.alt,
    }
