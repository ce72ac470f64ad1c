"""The reference page runs, and is complete."""

import re

from support import ROOT

import blrlib

PAGE = (ROOT / "docs/blrlib.md").read_text(encoding="utf-8")


def test_its_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.S):
        exec(example, names)
    assert names["low"] < names["mean"] < names["high"] and names["seen"].N == 5000


def test_it_names_everything_public():
    assert [name for name in blrlib.__all__ if not re.search(rf"[` .]{name}\b", PAGE)] == []
