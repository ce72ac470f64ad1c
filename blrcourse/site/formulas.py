"""Formulas on a narrow screen, and in places that take only text."""

import functools
import re
import unicodedata
from collections.abc import Iterator
from xml.etree import ElementTree

from bs4 import BeautifulSoup, NavigableString, Tag
from latex2mathml.converter import convert

from blrcourse.rendering.prose import tex_of

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.S)
_OPENS = {"{", "(", "[", r"\{", r"\left", r"\begin", r"\lVert", r"\lvert"}
_CLOSES = {"}", ")", "]", r"\}", r"\right", r"\end", r"\rVert", r"\rvert"}
_RELATIONS = {"=", r"\approx", r"\propto", r"\sim", r"\le", r"\ge", r"\leq", r"\geq"}
_SIGNS = {"+", "-"}
_GAPS = {r"\quad", r"\qquad"}
_BARS = {"|", r"\|"}  # The same sign opens and closes.
# These act on all the rest of a formula, so one that has any of them stays in one piece.
_REACHES_ON = {r"\\", "&", "%", r"\tag", r"\label", r"\over", r"\choose", r"\color", r"\bf", r"\rm"}
_WHOLE_LINE = re.compile(r"\\begin\{(align|equation|gather|multline|eqnarray)")
_PUNCTUATION = re.compile(r"[.,;:?!)]+")
_ACCENTS = {"^": "\N{COMBINING CIRCUMFLEX ACCENT}", "¯": "\N{COMBINING MACRON}"}
_RAISED = dict(zip("0123456789−⊤′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ′"))
_BLOCKS = {"p", "pre", "div", "li", "summary", "dt", "dd", "th", "td", "label", "option", "br"}
SHORTEST_PIECE = 12  # letters of TeX
LONGEST_INLINE = 40


def allow_breaks(tree: BeautifulSoup) -> None:
    """Set each long formula as a row of pieces, which wraps where the screen is narrow.

    MathJax 3 breaks no lines itself. A row breaks first between equations, then within one.
    """
    for formula in tree.find_all(class_="math"):
        tex = tex_of(formula)
        if "display" in formula["class"]:
            _break_displayed(formula, _equations(tex), tree)
        elif len(tex) > LONGEST_INLINE:
            _break_inline(formula, _equations(tex), tree)


def keep_punctuation(tree: BeautifulSoup) -> None:
    """Tie each inline formula to the stop or comma after it, which could else begin a line."""
    for formula in tree.select(".math:not(.display)"):
        after = formula.next_sibling
        if isinstance(after, NavigableString) and (marks := _PUNCTUATION.match(after)):
            after.replace_with(after[marks.end() :])
            tied = formula.wrap(tree.new_tag("span", attrs={"class": "tied"}))
            tied.append(marks[0])


def mark_tables(tree: BeautifulSoup) -> None:
    """Mark each table whose last column lists long formulas. A phone gives those a line each."""
    for table in tree.select("table"):
        rows = table.select("tbody tr")
        letters = sum(len(formula.get_text()) for formula in table.select("td:last-child .math"))
        if letters > LONGEST_INLINE * len(rows):
            table["class"] = " ".join([*table.get_attribute_list("class"), "of-formulas"])


def _break_displayed(formula: Tag, equations: list[list[str]], tree: BeautifulSoup) -> None:
    if sum(map(len, equations)) < 2:
        return
    formula.clear()
    formula.get_attribute_list("class").append("broken")
    for pieces in equations:
        text = "".join(rf"\(\displaystyle {piece}\)" for piece in pieces)
        formula.append(tree.new_tag("span", string=text))


def _break_inline(formula: Tag, equations: list[list[str]], tree: BeautifulSoup) -> None:
    if len(equations) == 1:
        texts = [rf"\({piece}\)" for piece in equations[0]]
        spans = [tree.new_tag("span", attrs={"class": "math"}, string=text) for text in texts]
        formula.replace_with(*spans)


def _equations(tex: str) -> list[list[str]]:
    """The pieces of each equation, or nothing if the formula cannot safely be parted."""
    equations = [[""]]
    depth = 0
    bars = 0
    previous = ""
    for token in _TOKEN.findall(tex.strip()):
        piece = equations[-1][-1].strip()
        if depth == 0 and token in _REACHES_ON:
            return []
        is_outside = depth == 0 and bars % 2 == 0
        is_between_terms = is_outside and previous not in {"^", "_", r"\not", *_RELATIONS}
        if depth == 0 and token in _GAPS:
            equations.append([""])
        elif is_between_terms and token in _RELATIONS | _SIGNS and len(piece) >= SHORTEST_PIECE:
            equations[-1].append("{}" + token)  # The braces keep the space around the sign.
        else:
            equations[-1][-1] += token
        if depth == 0 and token in _BARS:
            bars += 1
        elif token in _OPENS:
            depth += 1
        elif token in _CLOSES:
            depth -= 1
        previous = previous if token.isspace() else token
        if depth < 0:
            return []
    if depth or _WHOLE_LINE.search(tex):
        return []
    return [pieces for pieces in equations if "".join(pieces).strip()]


def plain_text(element: Tag) -> str:
    """The element's words, with each inline formula in the letters that it shows."""
    return " ".join("".join(_words(element)).split())


def _words(element: Tag) -> Iterator[str]:
    classes = element.get_attribute_list("class")
    if "display" in classes:
        yield " … "
    elif "math" in classes:
        yield _letters(tex_of(element))
    elif element.name not in ("script", "style", "template", "form", "svg"):
        for child in element.children:
            if isinstance(child, Tag):
                yield from _words(child)
                yield " " if child.name in _BLOCKS else ""
            elif type(child) is NavigableString:
                yield child


@functools.cache
def _letters(tex: str) -> str:
    try:
        mathml = ElementTree.fromstring(convert(tex))
    except Exception:  # It has an exception of its own for each thing that it cannot read.
        return "…"
    return _in_a_line(mathml)


def _in_a_line(node: ElementTree.Element) -> str:
    """MathML as it might be typed: S_N⁻¹, or (a+b)/2."""
    parts = [_in_a_line(child) for child in node]
    match node.tag.rpartition("}")[2], parts:
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "msub", [base, low]:
            return f"{base}_{_grouped(low)}"
        case "msup", [base, high]:
            return base + _raised(high)
        case "msubsup", [base, low, high]:
            return f"{base}_{_grouped(low)}{_raised(high)}"
        case "mover", [base, accent]:
            return base + _ACCENTS.get(accent, accent)
    return unicodedata.normalize("NFKC", node.text or "") + "".join(parts)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isalpha() or text.isdigit() else f"({text})"


def _raised(text: str) -> str:
    if set(text) <= _RAISED.keys():
        return "".join(_RAISED[letter] for letter in text)
    return f"^{_grouped(text)}"
