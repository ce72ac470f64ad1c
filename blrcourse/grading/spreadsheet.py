"""CSV as spreadsheets read and save it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from blrcourse.errors import CourseError

LARGEST = 50 * 2**20
LOWEST_HEADER = 10  # rows
_WORKBOOK_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # .xlsx and .xls
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")


@dataclass
class Table:
    """`rows[start]` is the header, and no row after it is shorter. `lines` are the rows as text."""

    rows: list[list[str]]
    lines: list[str]
    start: int
    delimiter: str
    encoding: str

    @cached_property
    def header(self) -> list[str]:
        return [plain(name) for name in self.rows[self.start]]

    @cached_property
    def _folded_header(self) -> list[str]:
        return [heading.casefold() for heading in self.header]

    def column(self, name: str) -> int | None:
        folded = name.casefold()
        return self._folded_header.index(folded) if folded in self._folded_header else None

    def cell(self, row: list[str], name: str) -> str:
        column = self.column(name)
        return "" if column is None else row[column].strip()

    def unnamed(self, row: list[str]) -> list[str]:
        """The cells of a row that stand under no heading."""
        headings = [*self.header, *[""] * len(row)]
        return [text.strip() for text, heading in zip(row, headings) if not heading]

    @cached_property
    def body(self) -> list[tuple[int, list[str]]]:
        """The rows that hold anything, each with its number as a spreadsheet shows it."""
        numbered = list(enumerate(self.rows, start=1))[self.start + 1 :]
        return [(number, row) for number, row in numbered if "".join(row).strip()]

    def with_cells(self, cells: Mapping[tuple[int, int], str]) -> bytes:
        """The file as it was read, but for these cells, by their row's number and their column."""
        lines = list(self.lines)
        for (number, column), text in cells.items():
            lines[number - 1] = self._with_cell(lines[number - 1], column, text)
        return "".join(lines).encode(self.encoding, "surrogateescape")

    def _with_cell(self, line: str, column: int, text: str) -> str:
        body = line.rstrip("\r\n")
        separator = re.escape(self.delimiter)
        fields = re.findall(
            rf'((?:"(?:[^"]|"")*")?[^{separator}]*){separator}', body + self.delimiter
        )
        fields += [""] * (column + 1 - len(fields))
        all_quoted = all(field.startswith('"') for field in fields if field)
        quoted = fields[column].startswith('"') or all_quoted or self.delimiter in text
        fields[column] = f'"{text}"' if quoted else text
        return self.delimiter.join(fields) + line[len(body) :]


def read(path: Path, headers: Sequence[Collection[str]]) -> Table:
    """The table whose header has all the names of one of `headers`."""
    if path.stat().st_size > LARGEST:
        raise CourseError(f"{path} is larger than {LARGEST >> 20} MB, which is the limit.")
    data = path.read_bytes()
    if data.startswith(_WORKBOOK_STARTS):
        raise CourseError(f"{path} is a workbook; save it as CSV.")
    try:
        encoding = _encoding(data)
        text = data.decode(encoding, "surrogateescape")
        splits = {delimiter: _split(text, delimiter) for delimiter in ",;\t"}
    except (csv.Error, UnicodeError) as error:
        raise CourseError(f"{path} cannot be read as CSV: {error}") from None
    for delimiter, (rows, lines) in splits.items():
        for start, row in enumerate(rows[:LOWEST_HEADER]):
            names = {plain(name).casefold() for name in row}
            if any(names >= {name.casefold() for name in header} for header in headers):
                for later in filter(None, rows[start:]):
                    later += [""] * (len(row) - len(later))
                return Table(rows, lines, start, delimiter, encoding)
    wanted = "; or ".join(", ".join(header) for header in headers)
    raise CourseError(f"{path} has no header row with the columns {wanted}.")


def _encoding(data: bytes) -> str:
    """One that gives the same bytes back. Windows' Latin does that for any 8-bit encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16-le" if data.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    return "utf-8" if data.decode(errors="ignore").encode() == data else "cp1252"


def _split(text: str, delimiter: str) -> tuple[list[list[str]], list[str]]:
    """The rows, and the text of each, which may run over several lines."""
    physical = list(io.StringIO(text, newline=""))
    readable = (line.lstrip("\ufeff").encode(errors="replace").decode() for line in physical)
    reader = csv.reader(readable, delimiter=delimiter)
    rows = []
    lines = []
    done = 0
    for row in reader:
        rows.append(row)
        lines.append("".join(physical[done : reader.line_num]))
        done = reader.line_num
    return rows, lines


def key(text: str) -> str:
    """A name or an id as it is compared. A spreadsheet may have saved 011 as 11, or as 11.0."""
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", plain(text).casefold())


def typed(text: str) -> str:
    """A cell without the apostrophe that `as_text` may have given it."""
    return re.sub(r"^'(?=\s*[=+@-])", "", text)


def plain(text: str) -> str:
    """`text` with one form for each letter, and single ordinary spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def number(text: str) -> float | None:
    """A number with a decimal point or comma, or None if `text` is not one."""
    text = plain(text)
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def as_text(value: object) -> str:
    """`value` for a cell. What a spreadsheet would take for a formula gets an apostrophe."""
    if value is None:
        return ""
    text = f"{value:g}" if isinstance(value, float) else str(value)
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and len(text.strip()) > 1
    return f"'{text}" if formula and number(text) is None else text


def write(rows: Iterable[Iterable[object]]) -> bytes:
    """A CSV file in UTF-8. Excel needs the byte-order mark to read anything beyond ASCII."""
    file = io.StringIO()
    csv.writer(file).writerows(map(as_text, row) for row in rows)
    text = file.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")
