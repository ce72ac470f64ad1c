"""The sheets that a teacher's command works with."""

import sys
from pathlib import Path

from blrcourse import layout
from blrcourse.sheets import catalogue
from blrcourse.sheets.issued import Shelf


def shelf_at_hand() -> Shelf:
    """The course's sheets, and those of the folder that we are in. It says which folder that is."""
    if own := layout.course_folder("solutions"):
        print(f"Using the sheets in {own / 'solutions'}", file=sys.stderr, flush=True)
    return Shelf(catalogue.sheets(Path()))
