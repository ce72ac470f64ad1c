"""A student's written answer as HTML: its formulas as MathML, and all else as plain text."""

import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

_FORMULA = re.compile(r"(\s*\$\$[^$]{1,2000}\$\$\s*|\$[^$]{1,500}\$)")
_TAGS = re.compile(
    r"m(ath|[ino]|text|row|frac|sqrt|root|su[bp]|subsup|over|under|underover|table|t[rd]|space)"
)
_ATTRIBUTES = {"display", "stretchy", "accent", "linethickness", "mathvariant"}


def with_formulas(text: str) -> Markup:
    """`text` escaped, but for the TeX between dollar signs, which is typeset where it can be."""
    pieces = _FORMULA.split(text)
    return Markup().join(_typeset(piece) if i % 2 else piece for i, piece in enumerate(pieces))


def _typeset(formula: str) -> Markup:
    display = "block" if formula.strip().startswith("$$") else "inline"
    # The converter knows `aligned` only by its other name.
    tex = formula.strip().strip("$").replace("{aligned}", "{align*}")
    try:
        return _markup(convert_to_element(tex, display=display))
    except Exception:  # Broken TeX fails in many ways, and is best shown as it was typed.
        return escape(formula)


def _markup(element: Element) -> Markup:
    """Only tags and attributes that are known to do nothing but lay out maths get through."""
    tag = element.tag if _TAGS.fullmatch(element.tag) else "mrow"
    kept = (Markup(' {}="{}"').format(k, v) for k, v in element.items() if k in _ATTRIBUTES)
    inside = Markup().join([html.unescape(element.text or ""), *map(_markup, element)])
    return Markup("<{0}{1}>{2}</{0}>").format(tag, Markup().join(kept), inside)
