"""The lectures, sheets and companions as one PDF, in which every link leads to its page."""

import io
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import pypdf
from pypdf.generic import NameObject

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

    Only a printing tells which page each chapter starts on. The cover and the contents are then
    printed again, with those numbers.
    """
    with tempfile.TemporaryDirectory() as folder:
        for name, content in site.items():
            if name.startswith(("files/", "static/")):
                files.write(Path(folder, name), content)
        whole = _printed(chromium, Path(folder, "whole.html"), _html(articles, cover, {}))
        numbered = _html(articles, cover, _first_pages(whole))
        front = _printed(chromium, Path(folder, "front.html"), numbered)
    return _with_front(whole, front)


def _printed(chromium: str, page: Path, text: str) -> pypdf.PdfReader:
    files.write(page, text)
    return pypdf.PdfReader(io.BytesIO(browser.printed(chromium, page.as_uri())))


def _first_pages(pdf: pypdf.PdfReader) -> dict[str, int]:
    """The page of each place that a link leads to, by its id."""
    pages = {}
    for name, destination in pdf.named_destinations.items():
        pages[name.removeprefix("/")] = (pdf.get_destination_page_number(destination) or 0) + 1
    return pages


def _with_front(whole: pypdf.PdfReader, front: pypdf.PdfReader) -> bytes:
    """`whole`, whose first pages show what those of `front` do, and keep their own links."""
    writer = pypdf.PdfWriter(whole, incremental=True)
    for page, numbered in zip(writer.pages, front.pages):
        for part in "/Contents", "/Resources":
            page[NameObject(part)] = numbered.raw_get(part).clone(writer)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def _html(
    articles: Sequence[Article], cover: Mapping[str, str], first_pages: Mapping[str, int]
) -> str:
    """Each sheet follows its lecture. The solutions come last, and the manual is left out.

    With `first_pages`, it ends after the contents.
    """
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
        on_paper=_on_paper,
        chapters=[
            {"id": prefix, "article": article}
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
