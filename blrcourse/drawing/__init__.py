"""How figures and explorers are made and shown. The lectures' own are in `blrcourse.figures`."""

from blrcourse.drawing.controls import log_slider, menu, slider
from blrcourse.drawing.picture import figure
from blrcourse.drawing.stage import Numbers, Update
from blrcourse.drawing.widget import Explorer, explorer

__all__ = ["Explorer", "Numbers", "Update", "explorer", "figure", "log_slider", "menu", "slider"]
