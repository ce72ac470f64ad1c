"""Every setting that a lecture's text asks for is on its explorer, wherever that is shown."""

import re

import nbformat
import pytest
from support import LECTURES, all_explorers

from blrcourse.drawing import frames, slider
from blrcourse.notebooks.questions import quick_question

EXPLORERS = all_explorers()
NUMBER = r"(?<![\w.^{])(10\^\{?-?\d+\}?|\d+(?:\\,\d+)?(?:\.\d+)?)(?![\w/])"
# How the text writes a control whose name in the code is not its symbol.
SYMBOLS = {
    "step": r"\tau",
    "position": "x",
    "truth": "w",
    ("unknown_noise.learning_the_noise", "a"): "a_0",
}
# Settings that the text gives in words, such as "with 200 points": the words, and the setting.
IN_WORDS = {
    "posterior.learning": {"After a single point": ("N", 1), "With two points": ("N", 2)},
    "predictive.bands": {"with 200 points": ("N", 200), "with four points": ("N", 4)},
    "evidence.weighing": {"At degree 3": ("degree", 3), "degree falls to 1": ("degree", 1)},
}


def texts_by_explorer():
    """The prose on each side of each explorer: what to predict, and the answer."""
    for lecture in LECTURES:
        cells = nbformat.read(lecture, 4).cells
        for at, cell in enumerate(cells):
            found = re.search(r"figures\.(\w+) import (\w+)", cell.source)
            if found and (name := f"{found[1]}.{found[2]}") in EXPLORERS:
                near = [c for c in cells[at - 2 : at + 2] if c.cell_type == "markdown"]
                prose = " ".join(c.source for c in near if not quick_question(c.source))
                start = prose.index("**Predict.**")
                yield name, " ".join(prose[start:].partition("</details>")[0].split())


TEXTS = dict(texts_by_explorer())


def value_of(tex):
    plain = re.sub(r"\\,|[{}]", "", tex)
    return float(plain.replace("10^", "1e"))


def named_values(text, symbol):
    """The values in "$β = 25$" and in "$β$ from 1 to 25"."""
    start = rf"(?<![\w\\])(?<!near \$){re.escape(symbol)}"
    equal = re.findall(rf"{start} = (?:\w = )?{NUMBER}\$", text)
    ranges = re.findall(rf"{start}\$ from \$?{NUMBER}\$? to \$?{NUMBER}", text)
    return {value_of(tex) for tex in [*equal, *(end for ends in ranges for end in ends)]}


def test_every_explorer_has_its_text():
    assert TEXTS.keys() == EXPLORERS.keys()
    assert named_values(TEXTS["evidence.weighing"], r"\alpha") == {0.25, 1e-6}
    assert named_values(TEXTS["posterior.learning"], r"\beta") == {10, 100, 1000}


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_text_asks_for_nothing_that_is_not_there(name):
    controls = EXPLORERS[name].controls
    on_a_page = frames.thinned(controls, frames.MOST_FRAMES)
    for key, control in on_a_page.items():
        assert len(control.values) >= min(3, len(controls[key].values))
        usual = key if len(key) == 1 else f"\\{key}"
        symbol = SYMBOLS.get((name, key)) or SYMBOLS.get(key, usual)
        assert named_values(TEXTS[name], symbol) <= set(control.values), key
    for words, (key, value) in IN_WORDS.get(name, {}).items():
        assert words in TEXTS[name] and value in on_a_page[key].values


def test_thinning_keeps_the_ends_the_start_and_what_is_named():
    controls = {key: slider(key, range(100), start=37, named=[41]) for key in "abc"}
    thinned = frames.thinned(controls, 500)
    assert [len(control.values) for control in thinned.values()] == [20, 5, 5]
    assert all({0, 37, 41, 99} <= set(control.values) for control in thinned.values())
    with pytest.raises(ValueError, match="no stop at 7"):
        slider("n", range(5), start=0, named=[7])
