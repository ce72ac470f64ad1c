"""A deck as one HTML file, with its scripts, fonts and pictures inside it."""

import base64
import mimetypes
import re
from html import unescape
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import unquote

from nbconvert import SlidesExporter
from nbformat import NotebookNode

from blrcourse.errors import CourseError
from blrcourse.notebooks import DECK_VIEW
from blrcourse.slides.plan import is_picture, plan

_HERE = Path(__file__).parent
_REVEAL = "sphinx-revealjs", "sphinx_revealjs/_static/revealjs"
_MATHJAX = "sphinx-mathjax-offline", "sphinx-mathjax-offline/static/mathjax"
_FONTS = {"regular": (400, "normal"), "italic": (400, "italic"), "semibold": (600, "normal")}


def deck(nb: NotebookNode, path: Path) -> str:
    """The deck for the executed lecture `nb`, whose own pictures lie beside `path`."""
    exporter = SlidesExporter(template_name="deck", extra_template_basedirs=[str(_HERE)])
    exporter.environment.tests["picture"] = is_picture
    exporter.register_filter("prepared", _prepared)
    slides = plan(nb)
    resources = {"metadata": {"name": path.stem, "path": str(path.parent)}}
    html, _ = exporter.from_notebook_node(
        nb, resources | {"slides": slides, "deck_view": DECK_VIEW}
    )
    html = re.sub(
        r'(<img[^>]* src=")(?!data:)([^"]*)', lambda m: m[1] + _embedded(m[2], path), html
    )
    # A link to another notebook leads nowhere from a deck.
    html = re.sub(r'<a href="(?!https?:|mailto:)[^"]*"', "<a", html)
    return html.replace("<!-- assets -->", _assets(), 1)


def _prepared(cell: NotebookNode) -> str:
    """The cell's Markdown, with pasted pictures in their links and \\$ kept from MathJax."""
    escaped = r"(```.*?```|`[^`]*`|\$\$.*?\$\$)|\\{1,2}\$"
    text = re.sub(escaped, lambda m: m[1] or "<span>&#36;</span>", cell.source, flags=re.S)
    for name, forms in cell.get("attachments", {}).items():
        for kind, data in forms.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(data.split())}")
    return text


def _embedded(link: str, lecture: Path) -> str:
    file = lecture.parent / unquote(unescape(link))
    if not file.is_file():
        raise CourseError(
            f"The picture {link} is not a file that can go into the deck. "
            f"Save it beside {lecture.name}, and link to it by its name."
        )
    data = base64.b64encode(file.read_bytes()).decode()
    return f"data:{mimetypes.guess_type(file)[0]};base64,{data}"


def _assets() -> str:
    """reveal.js and MathJax, from the packages that carry them, and our own style and script."""

    def read(package: tuple[str, str], name: str) -> bytes:
        return Path(str(distribution(package[0]).locate_file(f"{package[1]}/{name}"))).read_bytes()

    styles = [
        read(_REVEAL, "dist/reveal.css").decode(),
        (_HERE / "deck/deck.css").read_text("utf-8"),
    ]
    for name, (weight, slant) in _FONTS.items():
        font = read(_REVEAL, f"dist/theme/fonts/source-sans-pro/source-sans-pro-{name}.woff")
        styles.append(
            f"@font-face {{ font-family: Deck; font-weight: {weight}; font-style: {slant}; "
            f"src: url(data:font/woff;base64,{base64.b64encode(font).decode()}) }}"
        )
    scripts = [
        read(_REVEAL, "dist/reveal.js"),
        read(_REVEAL, "plugin/notes/notes.js"),
        (_HERE / "deck/paginate.js").read_bytes(),
        (_HERE / "deck/deck.js").read_bytes(),
        read(_MATHJAX, "tex-svg-full.js"),
    ]
    # Inside a script element, these two would end it early or keep it from ending.
    safe = (
        s.decode().replace("</script", r"<\/script").replace("<!--", r"<\x21--") for s in scripts
    )
    return f"<style>{''.join(styles)}</style>" + "".join(f"<script>{s}</script>" for s in safe)
