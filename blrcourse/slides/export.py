"""A deck as one HTML file, with its scripts, fonts and pictures inside it."""

import base64
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from blrcourse import rendering
from blrcourse.rendering.embedding import embed_files
from blrcourse.rendering.outputs import Outputs
from blrcourse.slides.cutting import pieces
from blrcourse.slides.plan import plan

_STATIC = Path(__file__).with_name("static")
_TEMPLATES = rendering.templates("blrcourse.slides")
_FONTS = {"regular": (400, "normal"), "italic": (400, "italic"), "semibold": (600, "normal")}


@dataclass(frozen=True)
class Deck:
    """`remarks` say where the deck differs from its notebook."""

    html: str
    remarks: list[str]


def deck(nb: NotebookNode, path: Path) -> Deck:
    """The deck for the executed lecture `nb`, whose own pictures lie beside `path`."""
    outputs = Outputs(nb)
    slides = plan(pieces(outputs))
    tree = rendering.parsed(_TEMPLATES.get_template("slides.html").render(slides=slides))
    remarks = outputs.remarks + embed_files(tree, path)
    for link in tree.select("a[href]"):
        if not str(link["href"]).startswith(("http:", "https:", "mailto:", "data:")):
            del link["href"]  # A link to another notebook leads nowhere from a deck.
    html = _TEMPLATES.get_template("deck.html").render(
        title=rendering.parsed(slides[0].heading).get_text().strip() or path.stem,
        styles=_styles(),
        scripts=_scripts(),
        slides=str(tree),
    )
    return Deck(html, remarks)


def _styles() -> str:
    reveal = rendering.reveal_folder()
    sheets = reveal / "dist/reveal.css", rendering.STATIC / "outputs.css", _STATIC / "deck.css"
    styles = [sheet.read_text("utf-8") for sheet in sheets]
    for name, (weight, slant) in _FONTS.items():
        font = reveal / f"dist/theme/fonts/source-sans-pro/source-sans-pro-{name}.woff"
        styles.append(
            f"@font-face {{ font-family: Deck; font-weight: {weight}; font-style: {slant}; "
            f"src: url(data:font/woff;base64,{base64.b64encode(font.read_bytes()).decode()}) }}"
        )
    return "".join(styles)


def _scripts() -> list[str]:
    paths = [
        rendering.reveal_folder() / "dist/reveal.js",
        rendering.reveal_folder() / "plugin/notes/notes.js",
        rendering.STATIC / "explorer.js",
        _STATIC / "controls.js",
        _STATIC / "paginate.js",
        _STATIC / "deck.js",
        rendering.mathjax_folder() / "tex-svg-full.js",
    ]
    # Inside a script element, these two would end it early or keep it from ending.
    return [
        path.read_text("utf-8").replace("</script", r"<\/script").replace("<!--", r"<\x21--")
        for path in paths
    ]
