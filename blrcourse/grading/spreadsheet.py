"""CSV as spreadsheets read and save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from blrcourse import files
from blrcourse.errors import CourseError

LARGEST = 50 * 2**20
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")


@dataclass
class Table:
    """`rows[start]` is the header, and no row after it is shorter."""

    rows: list[list[str]]
    start: int
    delimiter: str
    has_mark: bool  # Whether the file must be written back with a byte-order mark.

    @cached_property
    def header(self) -> list[str]:
        return [plain(name) for name in self.rows[self.start]]

    def column(self, name: str) -> int | None:
        names = [heading.casefold() for heading in self.header]
        return names.index(name.casefold()) if name.casefold() in names else None

    def cell(self, row: list[str], name: str) -> str:
        column = self.column(name)
        return "" if column is None else row[column].strip()

    @cached_property
    def body(self) -> list[tuple[int, list[str]]]:
        """The rows that hold anything, each with its number as a spreadsheet shows it."""
        numbered = list(enumerate(self.rows, start=1))[self.start + 1 :]
        return [(number, row) for number, row in numbered if "".join(row).strip()]


def read(path: Path, headers: Sequence[Collection[str]]) -> Table:
    """The table whose header has all the names of one of `headers`."""
    if path.stat().st_size > LARGEST:
        raise CourseError(f"{path} is larger than {LARGEST >> 20} MB, which is the limit.")
    data = path.read_bytes()
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise CourseError(f"{path} is a workbook; save it as CSV.")
    text = files.text(data)
    for delimiter in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error as error:
            raise CourseError(f"{path} cannot be read as CSV: {error}") from None
        for start, row in enumerate(rows[:10]):
            names = {plain(name).casefold() for name in row}
            if any(names >= {name.casefold() for name in header} for header in headers):
                for later in rows[start:]:
                    later += [""] * (len(row) - len(later)) * bool(later)
                return Table(rows, start, delimiter, data != text.encode())
    wanted = "; or ".join(", ".join(header) for header in headers)
    raise CourseError(f"{path} has no header row with the columns {wanted}.")


def plain(text: str) -> str:
    """`text` with one form for each letter, and single ordinary spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def number(text: str) -> float | None:
    """A number with a decimal point or comma, or None if `text` is not one."""
    text = plain(text)
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def as_text(value: object) -> str:
    """`value` for a cell. What a spreadsheet would take for a formula gets an apostrophe."""
    text = "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and len(text.strip()) > 1
    return f"'{text}" if formula and number(text) is None else text


def write(rows: Iterable[Iterable[object]], delimiter: str = ",", *, mark: bool = False) -> bytes:
    """A CSV file in UTF-8. Excel needs the byte-order `mark` to read anything beyond ASCII."""
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(map(as_text, row) for row in rows)
    text = file.getvalue()
    return text.encode("utf-8-sig" if mark or not text.isascii() else "utf-8", "replace")
