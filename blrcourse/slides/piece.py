"""A piece of a lecture on its way to a slide. Its mark is Jupyter's slide type, or one of ours."""

import re
from dataclasses import dataclass

from blrcourse.rendering import parsed

HEADING = "heading"
BEFORE_HEADING = "before heading"  # It starts a slide, unless this one holds only a logo.
UNSEEN = "unseen"  # It takes no room, but defines macros, styles or scripts for what follows.
MEDIA = "img, svg, video, audio, iframe, canvas, object, embed"
DEFINES = re.compile(
    r"\\((re)?newcommand|(re)?newenvironment|def|let|DeclareMathOperator|require)\b"
)


@dataclass(frozen=True)
class Piece:
    """`level` is that of a heading. A mark with no `html` only starts a slide or a step."""

    mark: str
    html: str = ""
    level: int = 0

    @property
    def may_be_a_logo(self) -> bool:
        return not (self.html.startswith(("<figure", '<div class="whole"')) or words_of(self.html))


def words_of(html: str) -> str:
    return parsed(html).get_text().strip()
