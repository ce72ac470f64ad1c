"""What the checker says about an answer, as plain text and as HTML."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from html import escape
from pathlib import Path
from urllib.parse import quote

from blrcourse.checking import naming


class Status(Enum):
    """Each has a sign, a word and a colour, so that none depends on colour alone."""

    PASSED = "✓", "correct", "0, 158, 115"
    FAILED = "✗", "not yet", "213, 94, 0"
    BLANK = "○", "not attempted", "128, 128, 128"
    SEALED = "●", "answered; your teacher will mark it", "0, 114, 178"


@dataclass
class Verdict:
    """`findings` say what went wrong; `code` is a line to look at, or an input to try."""

    task: str
    status: Status
    findings: list[str] = field(default_factory=list)
    code: str = ""
    sections: list[str] = field(default_factory=list)
    diagnosed: bool = False  # Whether the findings are those of known mistakes.
    mishap: bool = False  # Whether it ran out of time or memory, or could not be tried at all.
    notes: list[str] = field(default_factory=list)  # On how the answer was found in its notebook.
    share: float = 0  # Of a failed function's several results, those that are always right.
    shown_in: int | None = None

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def diagnosis(self) -> str:
        """The first known mistake that was recognised, if any."""
        return naming.first_named(self.findings) if self.diagnosed else ""

    @property
    def headline(self) -> str:
        sign, word, _ = self.status.value
        return f"{sign} {self.task}: {word}"

    @property
    def message(self) -> str:
        code = [f"    {line}" for line in self.code.splitlines()]
        reread = [f"Reread {_title(section)}." for section in self._places()]
        return "\n".join([self.headline, *self.findings, *code, *self.notes, *reread])

    def html(self, address_of: Callable[[str], str] = lambda lecture: "") -> str:
        """The text keeps the page's own colour, over a tint, so it suits light and dark themes.

        A section to reread is a link if `address_of` its lecture is not empty.
        """
        block = '<div style="margin-top: 0.4em">{}</div>'.format
        lines = [block(inline_html(finding)) for finding in self.findings]
        if self.code:
            style = "margin: 0.5em 0 0 1em; background: none; white-space: pre-wrap"
            lines.append(f'<pre style="{style}">{escape(self.code)}</pre>')
        lines += [block(f"<em>{inline_html(note)}</em>") for note in self.notes]
        for section in self._places():
            lecture, _, heading = section.partition("#")
            title = escape(_title(section))
            if file := address_of(lecture):
                title = f'<a href="{quote(file)}#{quote(heading.replace(" ", "-"))}">{title}</a>'
            lines.append(block(f"Reread {title}."))
        colour = self.status.value[2]
        return (
            f'<div class="blr-verdict tex2jax_ignore mathjax_ignore" style="padding: 0.5em 0.8em; '
            f'border-left: 4px solid rgb({colour}); background-color: rgba({colour}, 0.12)">'
            f"<strong>{escape(self.headline)}</strong>{''.join(lines)}</div>"
        )

    def _places(self) -> list[str]:
        return [section for section in dict.fromkeys(self.sections) if section]

    def __repr__(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """Show it once in a cell, though `check` both shows and returns it."""
        from IPython import get_ipython
        from IPython.display import display

        cell = get_ipython().execution_count
        if cell != self.shown_in:
            self.shown_in = cell
            display({"text/plain": self.message, "text/html": self.html(_in_the_copy)}, raw=True)


def _in_the_copy(lecture: str) -> str:
    """Where a lecture lies, as seen from a sheet in a learner's copy, if it is there."""
    file = f"../lectures/{lecture}.ipynb"
    return file if Path(file).exists() else ""


def inline_html(text: str) -> str:
    """`text` escaped, with what stands between backticks set as code."""
    style = "background: none; padding: 0"
    return re.sub(r"`([^`]+)`", rf'<code style="{style}">\1</code>', escape(text))


def _title(section: str) -> str:
    lecture, _, heading = section.partition("#")
    number = lecture.partition("_")[0]
    return f"“{heading}” in " + ("the maths primer" if number == "A" else f"lecture {number}")
