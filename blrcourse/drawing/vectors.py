"""One artist as a few SVG elements, small enough that a page can hold a thousand frames.

matplotlib's own SVG renderer writes whole documents, whose parts refer to each other. Here each
artist stands alone, so one that is the same in many frames is stored once.
"""

import base64
import io
import zlib
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

FINENESS = 2  # Coordinates are whole numbers, at this many to a pixel of the picture.
MARGIN = 50  # Pixels beyond the picture at which a line is cut, as it may run to 1e300.
POINTS_PER_INCH = 72
_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_CAPS = {"butt": "butt", "round": "round", "projecting": "square"}


class VectorRenderer(RendererBase):
    """matplotlib draws text, collections and meshes through `draw_path`, unless told otherwise."""

    def __init__(self, fig: Figure) -> None:
        super().__init__()
        self.dpi = fig.dpi
        self.width, self.height = fig.bbox.size
        self._to_page = Affine2D().translate(0, -self.height).scale(FINENESS, -FINENESS).frozen()
        self._elements: list[str] = []

    @property
    def view_box(self) -> str:
        return f"0 0 {self.width * FINENESS:.0f} {self.height * FINENESS:.0f}"

    def svg(self, artist: Artist) -> str:
        self._elements = []
        artist.draw(self)
        return "".join(self._elements)

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / POINTS_PER_INCH

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        is_line = rgbFace is None and not gc.get_hatch()
        outline = self._outline(path, transform, is_line=is_line)
        self._add(gc, f'<path {self._paint(gc, rgbFace)} d="{outline}"/>')
        if gc.get_hatch():
            self._add(gc, self._hatched(gc, outline))

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        shape = _commands(marker_path.cleaned(marker_trans + _MARKER_TO_PAGE, curves=True))
        name = f"m{zlib.crc32(shape.encode())}"  # Equal names in a page are then equal shapes.
        places = self._to_page.transform(trans.transform(path.vertices))
        is_near = np.abs(places) < FINENESS * (np.array([self.width, self.height]) + MARGIN)
        uses = [
            f'<use href="#{name}" x="{x}" y="{y}"/>'
            for x, y in places[is_near.all(axis=1)].round().astype(int).tolist()
        ]
        definition = f'<defs><path id="{name}" d="{shape}"/></defs>'
        self._add(gc, f"<g {self._paint(gc, rgbFace)}>{definition}{''.join(uses)}</g>")

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        file = io.BytesIO()
        Image.fromarray(im[::-1]).save(file, "WEBP", quality=88, method=1)
        height, width = im.shape[:2]
        place = self._box(x, y, width, height)
        data = base64.b64encode(file.getvalue()).decode()
        self._add(gc, f'<image {_placed(place)} href="data:image/webp;base64,{data}"/>')

    def _outline(self, path: Path, transform: Transform, *, is_line: bool = False) -> str:
        page = np.array([0, 0, self.width, self.height])
        left, top, right, bottom = FINENESS * (page + MARGIN * _OUTWARDS)
        cleaned = path.cleaned(
            transform + self._to_page,
            remove_nans=True,
            clip=(left, top, right, bottom) if is_line else None,
            simplify=is_line and path.should_simplify,
            curves=True,
        )
        return _commands(cleaned)

    def _paint(self, gc: GraphicsContextBase, face: Any) -> str:
        def colour(kind: str, rgba: Any) -> str:
            alpha = gc.get_alpha() if gc.get_forced_alpha() or len(rgba) == 3 else rgba[3]
            return f'{kind}="{to_hex(rgba[:3])}" {kind}-opacity="{alpha:.3g}"'

        parts = ['fill="none"' if face is None else colour("fill", face)]
        if gc.get_linewidth():
            parts += [
                colour("stroke", gc.get_rgb()),
                f'stroke-width="{self._length(gc.get_linewidth())}"',
                f'stroke-linecap="{_CAPS[gc.get_capstyle()]}"',
                f'stroke-linejoin="{gc.get_joinstyle()}"',
            ]
            offset, dashes = gc.get_dashes()
            if dashes is not None:
                parts.append(f'stroke-dasharray="{" ".join(map(self._length, np.ravel(dashes)))}"')
                parts.append(f'stroke-dashoffset="{self._length(offset)}"')
        return " ".join(parts)

    def _hatched(self, gc: GraphicsContextBase, outline: str) -> str:
        side = round(self.dpi) * FINENESS
        to_tile = Affine2D().scale(side, -side).translate(0, side)
        lines = _commands(gc.get_hatch_path().cleaned(to_tile, curves=True))
        colour = to_hex(gc.get_hatch_color(), keep_alpha=True)
        width = self._length(gc.get_hatch_linewidth())
        tile = f'<path d="{lines}" fill="{colour}" stroke="{colour}" stroke-width="{width}"/>'
        name = f"h{zlib.crc32(tile.encode())}"
        return (
            f'<pattern id="{name}" width="{side}" height="{side}" patternUnits="userSpaceOnUse">'
            f'{tile}</pattern><path fill="url(#{name})" d="{outline}"/>'
        )

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        """Keep `element`, cut to its axes."""
        path: Any  # matplotlib's type for it is wrong.
        path, transform = gc.get_clip_path()
        if path is not None and transform is not None:
            clip = f"path('{self._outline(path, transform)}') view-box"
            element = f'<g style="clip-path: {clip}">{element}</g>'
        if rectangle := gc.get_clip_rectangle():
            box = self._box(*rectangle.bounds)
            view = " ".join(map(str, box))
            element = f'<svg {_placed(box)} viewBox="{view}">{element}</svg>'
        self._elements.append(element)

    def _box(self, x: float, y: float, width: float, height: float) -> list[int]:
        top = self.height - y - height
        return [round(value * FINENESS) for value in (x, top, width, height)]

    def _length(self, points: float) -> str:
        return f"{self.points_to_pixels(points) * FINENESS:.3g}"


def with_own_hatching(svg: str, owner: str) -> str:
    """A browser uses the first pattern of a name, and paints nothing if that one is hidden."""
    return svg.replace('id="h', f'id="{owner}-h').replace("url(#h", f"url(#{owner}-h")


_MARKER_TO_PAGE = Affine2D().scale(FINENESS, -FINENESS)
_OUTWARDS = np.array([-1, -1, 1, 1])
_FARTHEST = 1e6  # A browser's arithmetic fails on much larger coordinates.


def _placed(box: list[int]) -> str:
    return 'x="{}" y="{}" width="{}" height="{}"'.format(*box)


def _commands(path: Path) -> str:
    """A cleaned path as SVG commands. Lines are given by their steps, which compress better."""
    codes = np.asarray(path.codes)
    points = np.clip(np.nan_to_num(path.vertices), -_FARTHEST, _FARTHEST).round().astype(int)
    starts = [0, *(np.flatnonzero(np.diff(codes)) + 1)]
    commands = []
    for start, end in zip(starts, [*starts[1:], len(codes)]):
        code = codes[start]
        if code == Path.CLOSEPOLY:
            commands.append("Z")
        elif code == Path.MOVETO:
            commands.append("M" + _listed(points[end - 1]))
        elif code == Path.LINETO and start and codes[start - 1] != Path.CLOSEPOLY:
            commands.append("l" + _listed(points[start:end] - points[start - 1 : end - 1]))
        elif code in _COMMANDS:
            commands.append(_COMMANDS[code] + _listed(points[start:end]))
    return "".join(commands)


def _listed(points: np.ndarray) -> str:
    return " ".join(map(str, points.ravel().tolist()))
