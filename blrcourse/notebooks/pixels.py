"""Whether two stored pictures show the same thing, allowing for the way that fonts are drawn."""

import base64
import io

import numpy as np
from PIL import Image
from scipy import ndimage

REACH = 1  # Page pixels by which an edge may move, as when a label's width changes the layout.
BLUR = 0.7  # Page pixels, which hide how a font's edges are smoothed.
SHADE = 24  # Levels out of 255 by which a colour may differ.
SPECKS = 25  # Page pixels that may break those rules. Other hinting breaks fewer, a lost dot 125.


def changed_pixels(first: str, second: str) -> int:
    """How many pixels of one PNG (in base 64) have no match near the same place in the other."""
    if first == second:
        return 0
    a = _page_pixels(first)
    b = _page_pixels(second)
    if a.shape != b.shape:
        return a.shape[0] * a.shape[1]
    return int((_unmatched(a, b) | _unmatched(b, a)).sum())


def same_picture(first: str, second: str) -> bool:
    return changed_pixels(first, second) <= SPECKS


def _page_pixels(png: str) -> np.ndarray:
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB").reduce(2)
    return ndimage.gaussian_filter(np.asarray(image, dtype=np.float32), (BLUR, BLUR, 0))


def _unmatched(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    window = (2 * REACH + 1, 2 * REACH + 1, 1)
    low = ndimage.minimum_filter(b, window)
    high = ndimage.maximum_filter(b, window)
    return ((a < low - SHADE) | (a > high + SHADE)).any(axis=2)
