"""The text of a formula, made safe for formulaic to parse.

Each column gets an alias, so that its own name may hold anything, and may be that of a function.
"""

import difflib
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from formulaic.parser.algos.tokenize import tokenize
from formulaic.parser.types import Token

from blrlib.fitting.frames import same_form

ALIAS = re.compile(r"_(\d+)_column")
NUMBER = re.compile(r"(?<![\w.])\d[\w.]*")
OPERAND = re.compile(r"(?<![\w.])[^\W\d]\w*\s*[-+*/,)]")  # Such as a column's name, misspelt.


@dataclass(frozen=True)
class Wording:
    """`left` and `right` are the sides of a formula, in which an alias stands for each column."""

    left: str
    right: str
    columns: Sequence[str]

    def aliases(self, text: str) -> dict[str, str]:
        """The column that each alias in `text` stands for."""
        return {found[0]: self.columns[int(found[1])] for found in ALIAS.finditer(text)}

    def plain(self, text: str) -> str:
        """`text` with the columns' own names."""
        return ALIAS.sub(lambda found: self.columns[int(found[1])], text)

    def bare(self) -> set[str]:
        """The aliases that stand alone on the right, outside any function."""
        return {token.token for token in tokenize(self.right) if ALIAS.fullmatch(token.token)}

    def wrapped(self, alias: str, function: str) -> "Wording":
        """The same, with `function` applied wherever that column stands alone."""
        right = " ".join(f"{function}({t})" if t == alias else t for t in _tokens(self.right))
        return Wording(self.left, right, self.columns)


def worded(formula: str, columns: Sequence[str], not_inputs: Collection[str]) -> Wording:
    """Read `formula`. A dot stands for every column but the target's and `not_inputs`."""
    text = _with_aliases(same_form(formula), columns)
    lexed = list(tokenize(text))
    tokens = _spelled(lexed, text)
    if tokens.count("~") != 1 or "~" in (tokens[0], tokens[-1]):
        raise ValueError(
            f'A formula is "target ~ inputs", such as "t ~ x + z", and not {formula!r}.'
        )
    middle = tokens.index("~")
    left = " ".join(tokens[:middle])
    right = tokens[middle + 1 :]
    if "." in right:
        taken = {found[0] for found in ALIAS.finditer(left)}
        others = [_alias(j) for j, name in enumerate(columns) if name not in not_inputs]
        right = _without_the_dot(right, [alias for alias in others if alias not in taken])
    wording = Wording(left, " ".join(right), columns)
    _require_plain_meaning(lexed, wording)
    _require_no_hidden_multiple(tokens)
    if middle > 1:  # Here too + and - would join terms, and not add numbers.
        raise ValueError(
            "The target must be one column of numbers. For arithmetic, write "
            f"I({wording.plain(left)})."
        )
    return wording


def _without_the_dot(tokens: list[str], aliases: list[str]) -> list[str]:
    """A column that is taken away again is never read, so it may hold anything."""
    text = " ".join(tokens)
    for alias in list(aliases):
        if tokens.count(alias) == 1:
            text, removed = re.subn(rf" - {alias}(?= [-+]|$)", "", text)
            aliases = [other for other in aliases if other != alias or not removed]
    return [f"({' + '.join(aliases) or 1})" if token == "." else token for token in _tokens(text)]


def _alias(number: int) -> str:
    return f"_{number}_column"


def _with_aliases(formula: str, columns: Sequence[str]) -> str:
    """A name needs backticks only if it is a number, or holds an operator."""
    unquoted = [name for name in columns if re.search(r"[^\W\d]", name)]
    unquoted = [name for name in unquoted if not re.search(r"[+*:~^|]|^\s|\s$", name)]
    names = "|".join(map(re.escape, sorted(unquoted, key=len, reverse=True))) or "(?!)"
    in_backticks = r"`([^`]*)`"
    bare = rf"(?<![\w.])({names})(?![\w(]|=[^=])"  # Not a function, an attribute or a keyword.
    in_quotes = r"'[^']*'|\"[^\"]*\""

    def replacement(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        if name is None:
            return found[0]
        if name not in columns:
            raise ValueError(no_such_column(name, columns))
        return _alias(columns.index(name))

    return re.sub(f"{in_backticks}|{bare}|{in_quotes}", replacement, formula)


def no_such_column(name: str, columns: Sequence[str]) -> str:
    near = difflib.get_close_matches(name, columns, 1)
    hint = f"Is it {near[0]!r}?" if near else f"The columns are {tuple(columns)}."
    return f"The table has no column {name!r}. {hint}"


def _tokens(text: str) -> list[str]:
    return _spelled(tokenize(text), text)


def _spelled(tokens: Iterable[Token], text: str) -> list[str]:
    """Python in braces is the same as Python in I(…), which can be told from a name."""
    return [
        f"I({token.token})" if text[token.source_start or 0] == "{" else token.token
        for token in tokens
    ]


def _require_plain_meaning(tokens: list[Token], wording: Wording) -> None:
    for before, token in zip([tokens[0], *tokens], tokens):
        name = wording.plain(before.token)
        if token.token == "|":
            raise ValueError(
                'A formula has no "|". For an intercept a group, give groups="column".'
            )
        if token.token in ("**", "^") and before.token != ")":
            raise ValueError(
                f"In a formula a power means interactions, so {name}{token.token}2 is just {name}. "
                f"For its square, write I({name}**2)."
            )
        if token.kind and token.kind.value == "name" and not ALIAS.fullmatch(token.token):
            raise ValueError(no_such_column(wording.plain(token.token), wording.columns))
        if before.token not in ("**", "^"):
            _require_no_column_as_a_number(token.token, wording.columns)


def _require_no_hidden_multiple(words: list[str]) -> None:
    for before, token, after in zip(["", *words], words, [*words[1:], ""]):
        is_a_factor = ":" in (before, after) and before not in ("**", "^")
        if is_a_factor and NUMBER.fullmatch(token) and token != "1":
            raise ValueError(
                f"{token}:x would multiply a column by {token} but still call its weight x. "
                f"Write I({token} * x)."
            )


def _require_no_column_as_a_number(factor: str, columns: Sequence[str]) -> None:
    """A factor that uses no column, but has a number that is one's name, must mean that column."""
    is_the_intercept = factor in ("0", "1")
    if is_the_intercept or ALIAS.search(factor) or OPERAND.search(factor):
        return
    for number in NUMBER.finditer(factor):
        if number[0] in columns:
            meant = f"{factor[: number.start()]}`{number[0]}`{factor[number.end() :]}"
            raise ValueError(
                f"In a formula {number[0]} is a number, and not the column of that name. "
                f"For the column, write it in backticks: {meant}."
            )
