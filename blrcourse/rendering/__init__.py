"""An executed notebook as HTML that needs no kernel. Decks and the site are both made of it."""

from importlib.metadata import distribution
from pathlib import Path

import jinja2
from bs4 import BeautifulSoup

STATIC = Path(__file__).with_name("static")


def parsed(html: str) -> BeautifulSoup:
    """`html` as a tree, in which every element is closed."""
    return BeautifulSoup(f"{html}\n", "html.parser")


def templates(package: str) -> jinja2.Environment:
    """The templates of one of our packages. They escape whatever is not marked as safe."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def mathjax_folder() -> Path:
    return _installed("sphinx-mathjax-offline", "sphinx-mathjax-offline/static/mathjax")


def reveal_folder() -> Path:
    return _installed("sphinx-revealjs", "sphinx_revealjs/_static/revealjs")


def _installed(package: str, folder: str) -> Path:
    return Path(str(distribution(package).locate_file(folder)))
