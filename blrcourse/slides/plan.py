"""Dealing the pieces of a lecture onto slides."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from blrcourse.errors import CourseError
from blrcourse.slides.piece import BEFORE_HEADING, HEADING, UNSEEN, Piece

_RUNNING_TEXT = re.compile(r"<(p|ul|ol|h3|table|blockquote)[ >]")
_LEAVES_ROOM_BESIDE = re.compile(r'float: *(left|right)|inline-block|<img[^>]* align="(left|right)')


@dataclass
class Slide:
    """`pieces` pairs HTML with its step: 0 shows at once, 1 after one key press, and so on.

    `has_content` counts a logo, and `has_begun` does not.
    """

    heading: str = ""
    has_own_heading: bool = False
    is_title: bool = False
    has_begun: bool = False
    has_content: bool = False
    pieces: list[tuple[str, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, html: str, step: int) -> None:
        """Show `html` at `step`. Running text stays one piece, so that its margins merge.

        So does a column, or a floating picture, with what stands beside it.
        """
        last, last_step = self.pieces[-1] if self.pieces else ("", step)
        runs_on = _RUNNING_TEXT.match(last) and _RUNNING_TEXT.match(html)
        stands_beside = _LEAVES_ROOM_BESIDE.search(last) and not html.startswith("<figure")
        if last_step == step and (runs_on or stands_beside):
            html = self.pieces.pop()[0] + html
        self.pieces.append((html, step))
        self.has_content = True

    @property
    def is_blank(self) -> bool:
        return not (self.has_content or self.has_own_heading)

    @property
    def awaits_heading(self) -> bool:
        """Whether a heading that came now would be this slide's. A logo may stand before it."""
        return not (self.has_own_heading or self.has_begun)


def plan(pieces: Iterable[Piece]) -> list[Slide]:
    """The slides, in order. A subslide without a heading of its own keeps the last one."""
    slides = [Slide()]
    step = 0
    last_heading = ""
    for piece in pieces:
        is_new_subject = piece.mark == BEFORE_HEADING and not slides[-1].awaits_heading
        if is_new_subject or piece.mark in ("slide", "subslide"):
            step = 0
            if not slides[-1].is_blank:
                slides.append(Slide())
            slides[-1].heading = last_heading if piece.mark == "subslide" else ""
        slide = slides[-1]
        if piece.mark == "fragment":
            step += 1

        if piece.mark == HEADING and slide.awaits_heading:
            slide.heading = piece.html
            slide.has_own_heading = True
            slide.is_title = piece.level == 1 and len(slides) == 1
            last_heading = "" if slide.is_title else piece.html
        elif piece.mark == HEADING:
            slide.add(f"<h3>{piece.html}</h3>", step)
            # Under a title or a heading, it is a subtitle. After text, it opens a new subject.
            last_heading = piece.html if slide.has_begun else last_heading
        elif piece.mark == "notes":
            slide.notes.append(piece.html)
        elif piece.mark == UNSEEN:
            slide.pieces.append((f'<div class="unseen">{piece.html}</div>', 0))
        elif piece.html:
            slide.add(piece.html, step)
            slide.has_begun |= not piece.may_be_a_logo

    if slides[-1].is_blank:
        notes = slides.pop().notes
        if not slides:
            raise CourseError("No cell is left to show: all are marked as notes or skip.")
        slides[-1].notes += notes
    return slides
