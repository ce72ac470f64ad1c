"""The lectures, sheets and companions as one PDF, in which every link leads to its page."""

import io
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import pypdf

from blrcourse import browser, files
from blrcourse.rendering import parsed, templates
from blrcourse.site import links
from blrcourse.site.articles import Article
from blrcourse.site.contents import Kind

_TEMPLATES = templates("blrcourse.site")
_TEMPLATES.filters["css_text"] = lambda text: "".join(f"\\{ord(letter):06x}" for letter in text)


def book(
    articles: Sequence[Article], cover: Mapping[str, str], site: Mapping[str, bytes], chromium: str
) -> bytes:
    """Print `articles`. `site` holds the pictures and scripts that they need.

    It is printed twice, since only a first printing tells which page each chapter starts on.
    """
    with tempfile.TemporaryDirectory() as folder:
        for name, content in site.items():
            if name.startswith(("files/", "static/")):
                files.write(Path(folder, name), content)
        draft = _printed(chromium, Path(folder, "draft.html"), html(articles, cover, {}))
        numbered = html(articles, cover, _first_pages(draft))
        return _printed(chromium, Path(folder, "book.html"), numbered)


def _printed(chromium: str, page: Path, text: str) -> bytes:
    files.write(page, text)
    return browser.printed(chromium, page.as_uri())


def _first_pages(pdf: bytes) -> dict[str, int]:
    """The page of each place that a link leads to, by its id."""
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    pages = {}
    for name, destination in reader.named_destinations.items():
        pages[name.removeprefix("/")] = (reader.get_destination_page_number(destination) or 0) + 1
    return pages


def html(
    articles: Sequence[Article], cover: Mapping[str, str], first_pages: Mapping[str, int]
) -> str:
    """Each sheet follows its lecture. The solutions come last, and the manual is left out."""
    taught = [article for article in articles if article.page.kind in (Kind.LECTURE, Kind.SHEET)]
    rest = (Kind.ASSIGNMENT, Kind.COMPANION, Kind.SOLUTIONS)
    chapters = sorted(taught, key=lambda article: article.page.name)
    chapters += [article for article in articles if article.page.kind in rest]
    prefixes = {links.inside(a.page.address): f"c{number}" for number, a in enumerate(chapters)}

    def address(path: str) -> str:
        if path.startswith(("files/", "static/")):
            return path
        page, _, section = path.partition("#")
        prefix = prefixes.get(f"site:{page}")
        if not prefix:
            return ""
        return f"#{prefix}-{section}" if section else f"#{prefix}"

    text = _TEMPLATES.get_template("book.html").render(
        cover,
        first_pages=first_pages,
        chapters=[
            {"id": prefix, "article": article, "html": _on_paper(article, prefix)}
            for article, prefix in zip(chapters, prefixes.values())
        ],
    )
    return links.resolved(text, address)


def _on_paper(article: Article, prefix: str) -> str:
    tree = parsed(str(article.tree).replace(' loading="lazy"', ""))
    for element in tree.select("form, .in-notebook"):
        element.decompose()
    for details in tree.select("details"):
        details["open"] = ""
    for element in tree.select("[id]:not(svg *)"):
        element["id"] = f"{prefix}-{element['id']}"
    return str(tree)
