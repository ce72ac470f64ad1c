"""A student's written answers, with their pictures, from what they added to the sheet."""

import base64
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import unquote

from PIL import Image, ImageOps

from blrcourse.errors import CourseError
from blrcourse.grading.intake import Entry
from blrcourse.grading.work import WrittenAnswer
from blrcourse.notebooks import fenced
from blrcourse.sheets.additions import Addition

LARGEST_PICTURE = 300_000  # bytes. A larger one is scaled down, to keep the report light.
LONGEST_SIDE = 1600  # pixels, which keeps handwriting legible.
LONGEST_OUTPUT = 5000  # characters
FEWEST_WORDS = 12  # Less, in code or above the question, is a name or a remark.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_LINK = re.compile(
    r"!\[[^\]\n]*\]\(\s*<?(?P<markdown>[^)>\n]+?)>?(?:\s+\"[^\"]*\")?\s*\)"
    r"|<img\b[^>]*?\bsrc\s*=\s*[\"']?(?P<html>[^\"'>]+)[^>]*>"
)


class Gatherer:
    """Makes the answers of one notebook. `beside` are the pictures that came as separate files."""

    def __init__(self, added: Sequence[Addition], beside: Sequence[Entry]) -> None:
        self._added = added
        self._beside = beside
        self.used: set[str] = set()  # The paths of those that an answer shows.
        self.notes: list[str] = []

    def answer(self, task: str) -> WrittenAnswer:
        """All that stands under the question, and any prose below that is no other task's."""
        answer = WrittenAnswer()
        pieces = [self._markdown(added, answer) for added in self._added if _is_part(added, task)]
        if not any(pieces):
            pieces = [self._markdown(added, answer) for added in self._elsewhere()]
            if pieces:
                self.notes.append(
                    f"Nothing stands under {task}, so what they wrote elsewhere is shown for it."
                )
        answer.text = "\n\n".join(filter(None, pieces))
        return answer

    def add_loose_pictures(self, answers: Mapping[str, WrittenAnswer]) -> None:
        """A picture that no answer links to could belong to any, so it is shown with each."""
        for entry in [entry for entry in self._beside if entry.path not in self.used]:
            for task, answer in answers.items():
                answer.text = f"{answer.text}\n\n{self._picture(entry.name, {}, answer)}".strip()
                self.notes.append(f"The picture {entry.path} was taken for part of {task}.")

    def alone(self, added: Addition) -> WrittenAnswer:
        """One cell, with its outputs and its pictures."""
        answer = WrittenAnswer()
        answer.text = self._markdown(added, answer)
        return answer

    def _elsewhere(self) -> Iterator[Addition]:
        for added in self._added:
            is_much = added.words >= FEWEST_WORDS or _LINK.search(added.text)
            if is_much and not (added.is_code and added.task):
                yield added

    def _markdown(self, added: Addition, answer: WrittenAnswer) -> str:
        if added.is_code:
            return "\n\n".join([fenced(added.text), *self._outputs(added, answer)])
        pasted = dict(added.cell.get("attachments") or {})
        text = _LINK.sub(
            lambda link: self._picture(link["markdown"] or link["html"], pasted, answer), added.text
        )
        source = unquote(added.cell.source)
        unlinked = [name for name in pasted if f"attachment:{name}" not in source]
        more = [self._picture(f"attachment:{name}", pasted, answer) for name in unlinked]
        return "\n\n".join([text, *more]).strip("\n")

    def _outputs(self, added: Addition, answer: WrittenAnswer) -> Iterator[str]:
        for output in added.cell.get("outputs", ()):
            forms = output.get("data", {})
            if any(kind in forms for kind in ("image/png", "image/jpeg")):
                yield self._picture("attachment:figure", {"figure": forms}, answer)
            elif prose := forms.get("text/markdown") or forms.get("text/latex"):
                yield str(prose)
            elif printed := output.get("text") or forms.get("text/plain"):
                printed = str(printed)
                if len(printed) > LONGEST_OUTPUT:
                    printed = f"{printed[:LONGEST_OUTPUT]} …"
                yield fenced(printed)

    def _picture(self, link: str, pasted: dict[str, Any], answer: WrittenAnswer) -> str:
        """Put the picture among the answer's, and return the Markdown that shows it."""
        try:
            answer.pictures.append(_data_uri(self._bytes(link, pasted)))
        except Exception:  # A picture that is missing or damaged fails in many ways.
            name = re.sub(r"[`\n]", "", link[:80])
            self.notes.append(
                f"The picture {name} is not in what they handed in, or is unreadable."
            )
            return f"*(A picture could not be shown: `{name}`)*"
        return f"![picture](picture:{len(answer.pictures) - 1})"

    def _bytes(self, link: str, pasted: dict[str, Any]) -> bytes:
        if link.startswith("data:"):
            return base64.b64decode(link.partition(",")[2])
        if link.startswith("attachment:"):
            name = link.removeprefix("attachment:")
            forms = pasted.get(name) or pasted[unquote(name)]
            kind = next(kind for kind in forms if kind.startswith("image/"))
            return base64.b64decode("".join(forms[kind]))
        # A platform puts the student's name in front of each file's own.
        name = re.split(r"[/\\]", unquote(link))[-1].casefold()
        for entry in sorted(self._beside, key=lambda entry: len(entry.name)):
            if entry.name.casefold() == name or entry.name.casefold().endswith(f"_{name}"):
                self.used.add(entry.path)
                return entry.read()
        raise CourseError("It was not handed in.")


def _is_part(added: Addition, task: str) -> bool:
    if added.task == task:
        return True
    if added.is_code:  # It may define another answer, and still hold this one in a comment.
        return added.after == task and added.words >= FEWEST_WORDS
    return added.after == task and not added.task


def _data_uri(data: bytes) -> str:
    with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
        kind = Image.MIME.get(image.format or "", "image/jpeg").replace("mpo", "jpeg")
        if len(data) > LARGEST_PICTURE:
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            paper = Image.new("RGBA", upright.size, "white")
            file = io.BytesIO()
            Image.alpha_composite(paper, upright).convert("RGB").save(file, "JPEG", quality=80)
            data = file.getvalue()
            kind = "image/jpeg"
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
