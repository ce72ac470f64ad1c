"""Formulas on a narrow screen, and in places that take only text."""

import functools
import re
import unicodedata
from collections.abc import Iterator
from html import unescape

from bs4 import BeautifulSoup, NavigableString, Tag
from latex2mathml.converter import convert

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.S)
_OPENS = {"{", "(", "[", r"\{", r"\left", r"\begin", r"\lVert", r"\lvert"}
_CLOSES = {"}", ")", "]", r"\}", r"\right", r"\end", r"\rVert", r"\rvert"}
_RELATIONS = {"=", r"\approx", r"\propto", r"\sim", r"\le", r"\ge", r"\leq", r"\geq"}
_SIGNS = {"+", "-"}
_GAPS = {r"\quad", r"\qquad"}
# These act on all the rest of a formula, so one that has any of them stays in one piece.
_REACHES_ON = {r"\\", "&", "%", r"\tag", r"\label", r"\over", r"\choose", r"\color", r"\bf", r"\rm"}
_WHOLE_LINE = re.compile(r"\\begin\{(align|equation|gather|multline|eqnarray)")
SHORTEST_PIECE = 12  # letters of TeX
LONGEST_INLINE = 40


def allow_breaks(tree: BeautifulSoup) -> None:
    """Set each long formula as a row of pieces, which wraps where the screen is narrow.

    MathJax 3 breaks no lines itself. A row breaks first between equations, then within one.
    """
    for formula in tree.find_all(class_="math"):
        tex = formula.get_text()[2:-2]
        if "display" in formula["class"]:
            _break_displayed(formula, _equations(tex), tree)
        elif len(tex) > LONGEST_INLINE:
            _break_inline(formula, _equations(tex), tree)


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
    previous = ""
    for token in _TOKEN.findall(tex.strip()):
        piece = equations[-1][-1].strip()
        if depth == 0 and token in _REACHES_ON:
            return []
        is_between_terms = depth == 0 and previous not in {"^", "_", r"\not", *_RELATIONS}
        if depth == 0 and token in _GAPS:
            equations.append([""])
        elif is_between_terms and token in _RELATIONS | _SIGNS and len(piece) >= SHORTEST_PIECE:
            equations[-1].append("{}" + token)  # The braces keep the space around the sign.
        else:
            equations[-1][-1] += token
        depth += (token in _OPENS) - (token in _CLOSES)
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
        yield _letters(element.get_text()[2:-2])
    elif element.name not in ("script", "style", "template", "form", "svg"):
        for child in element.children:
            if isinstance(child, Tag):
                yield from _words(child)
            elif type(child) is NavigableString:
                yield child


@functools.cache
def _letters(tex: str) -> str:
    try:
        mathml = convert(tex)
    except Exception:  # It has an exception of its own for each thing that it cannot read.
        return "…"
    mathml = re.sub(r"<mfrac>(<mrow>.*?</mrow>)(?=<mrow>)", r"\1/", mathml)
    return unicodedata.normalize("NFKC", unescape(re.sub(r"<[^>]*>", "", mathml)))
