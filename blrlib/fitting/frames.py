"""Any kind of table as pandas columns that a formula can trust.

Left alone, a stray word makes a column of numbers into categories, and a gap drops a row.
"""

import datetime
import numbers
import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from blrlib._inputs import checks, tables

_NUMERAL = re.compile(r"\s*[-+−$€£]?\d[\d,. ]*([eE][-+]?\d+)?\s*%?\s*")
_DATE = re.compile(r"\s*\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b.*|\s*\d{4}-\d\d\s*")
_MISSING = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}


class MissingValue(ValueError):
    """A column that is needed has a gap."""


class Frame:
    """The columns of a pandas or Polars table, a dict, or one of the course's data sets."""

    def __init__(self, table: Any) -> None:
        if isinstance(table, pd.Series):  # One row.
            table = table.to_dict()
        if hasattr(table, "__dask_graph__") or hasattr(table, "collect"):
            raise TypeError("A formula needs its table in memory; use .compute() or .collect().")
        if not (isinstance(table, Mapping) or hasattr(table, "columns")):
            kind = type(table).__name__
            raise TypeError(f"A formula needs a table with named columns, and not a {kind}.")
        self.source = table
        labels = list(table if isinstance(table, Mapping) else table.columns)
        self.names = [same_form(str(label)) for label in labels]
        self._labels = dict(zip(self.names, labels))
        self._columns: dict[str, pd.Series] = {}
        self.index = table.index if isinstance(table, pd.DataFrame) else None
        self.N = self._length(labels)

    def __contains__(self, name: str) -> bool:
        return same_form(name) in self._labels

    def __getitem__(self, name: str) -> pd.Series:
        """The column, with its rows numbered from 0. It is an error if a value is missing."""
        name = same_form(name)
        if name not in self._columns:
            if self.names.count(name) != 1:
                raise ValueError(
                    f"The table needs exactly one column {name!r}, but has {tuple(self.names)}."
                )
            column = self._series(self.source[self._labels[name]])
            self._require_whole(column, name)
            self._columns[name] = _with_a_plain_type(column)
        return self._columns[name]

    def place(self, row: int) -> str:
        """A row as an error names it."""
        label = row if self.index is None else self.index[row]
        return f"row {row}" if label == row else f"row {row} (labelled {label})"

    def require_categories(self, name: str) -> None:
        """Raise if a column of text is really one of numbers or dates, as a file was misread."""
        column = self[name]
        if not is_text(column):
            return
        levels = [str(level) for level in column.unique()]
        as_meant = f"If it does hold such categories, fit C({name})."
        for marker in _MISSING.intersection(levels):
            raise ValueError(
                f"Column {name!r} has {marker!r} in {self._first(column, marker)}, which looks "
                f"like a missing value. Read the file with na_values= or null_values=. {as_meant}"
            )
        if 2 * sum(bool(_DATE.fullmatch(level)) for level in levels) > len(levels):
            raise ValueError(
                f"Column {name!r} holds dates as text, such as {levels[0]!r}. Convert it, as "
                f"pd.to_datetime does. {as_meant}"
            )
        words = [level for level in levels if not _NUMERAL.fullmatch(level)]
        if 2 * len(words) < len(levels):
            culprit = (words or levels)[0]
            place = self._first(column, culprit)
            raise ValueError(
                f"Column {name!r} holds numbers as text: it has {culprit!r} in {place}. "
                f"Mend that, or read the file with na_values=, decimal= or thousands=. {as_meant}"
            )

    def require_whole(self, names: Collection[str]) -> None:
        """Raise for the first missing value, with advice that covers all these columns."""
        faults = {}
        for name in names:
            try:
                self[name]
            except MissingValue as error:
                faults[name] = error
        if faults:
            first = next(iter(faults.values()))
            advice = f"Fill them in, or drop those rows yourself: table.dropna(subset={[*faults]})."
            raise ValueError(f"{first} {advice}")

    def _first(self, column: pd.Series, text: str) -> str:
        return self.place(int((column.astype(str) == text).argmax()))

    def _length(self, labels: list[Any]) -> int:
        if not isinstance(self.source, Mapping):
            return len(self.source)
        given = {label: self.source[label] for label in labels}
        lengths = {label: len(values) for label, values in given.items() if np.ndim(values)}
        if len(set(lengths.values())) > 1:
            raise ValueError(f"The columns of the table differ in length: {lengths}.")
        labelled = [label for label in lengths if isinstance(given[label], pd.Series)]
        for label in labelled[1:]:
            tables.require_same_rows(given[labelled[0]], given[label], labelled[0], label)
        return max(lengths.values(), default=1)

    def _series(self, values: Any) -> pd.Series:
        if isinstance(values, pd.Series):
            return values.reset_index(drop=True)
        if hasattr(values, "null_count"):
            return _from_polars(values)
        if np.ndim(values) > 1:
            values = checks.flat(np.asarray(values), "A column")
        return pd.Series(values, index=pd.RangeIndex(self.N))

    def _require_whole(self, column: pd.Series, name: str) -> None:
        if is_text(column):  # Its few levels are quicker to search than its rows.
            levels = np.asarray(column.unique(), dtype=object)
            blanks = [text for text in levels if not str(text).strip()]
            if not blanks and not pd.isna(levels).any():
                return
            missing = (column.isna() | column.isin(blanks)).to_numpy()
        else:
            missing = pd.isna(column.array)
        if missing.any():
            more = f", and {missing.sum() - 1:,} more" if missing.sum() > 1 else ""
            place = self.place(int(missing.argmax()))
            raise MissingValue(f"Column {name!r} has a missing value in {place}{more}.")


def same_form(text: str) -> str:
    """An accent may be stored with its letter or after it."""
    return unicodedata.normalize("NFC", text)


def is_text(column: pd.Series) -> bool:
    return column.dtype == object or isinstance(column.dtype, pd.StringDtype)


def kind(column: pd.Series) -> str:
    """What the column holds, in a word."""
    return {"M": "dates", "m": "durations", "O": "categories"}.get(column.dtype.kind, "numbers")


def _from_polars(values: Any) -> pd.Series:
    type_name = type(values.dtype).__name__
    if type_name == "Enum":
        return pd.Series(pd.Categorical(values.to_list(), values.dtype.categories.to_list()))
    if zone := getattr(values.dtype, "time_zone", None):
        return pd.Series(values.to_numpy()).dt.tz_localize("UTC").dt.tz_convert(zone)
    column = pd.Series(values.to_numpy())
    return column.astype("category") if type_name == "Categorical" else column


def _with_a_plain_type(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype):  # A level with no rows has no weight.
        return column.cat.remove_unused_categories()
    if isinstance(column.dtype, pd.StringDtype):
        return column.astype(object)
    if column.dtype == object:
        types = set(map(type, column))
        if all(issubclass(one, datetime.date) for one in types):
            return pd.to_datetime(column)
        if all(issubclass(one, numbers.Number | np.bool_) for one in types):
            return column.astype(float)
    if column.dtype.kind in "iu":  # Narrow integers would overflow in a product.
        return column.astype(np.int64)
    if column.dtype.kind in "fb" and not isinstance(column.dtype, np.dtype):
        return column.astype(column.dtype.numpy_dtype)
    return column
