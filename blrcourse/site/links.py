"""Joining the articles: each link to a notebook becomes one to its page, and each picture a file.

An address inside the site is written `site:` and its path from the top, until `resolved` is told
where the page stands.
"""

import base64
import mimetypes
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote, unquote, urlsplit

from bs4 import Tag

from blrcourse import files
from blrcourse.site.articles import Article, slug

_INSIDE = re.compile(r'\b(href|src|data-frames)="site:([^"]*)"')
_DATA = re.compile(r"data:([^;,]+);base64,(.*)", re.S)


def inside(path: str, section: str = "") -> str:
    return f"site:{quote(path)}" + (f"#{quote(section)}" if section else "")


def resolved(html: str, address: Callable[[str], str]) -> str:
    """`html` with `address(path)` for each address inside the site. If that is empty, it goes."""

    def attribute(found: re.Match[str]) -> str:
        target = address(found[2])
        return f'{found[1]}="{target}"' if target else ""

    return _INSIDE.sub(attribute, html)


def place_of(link: str, start: str) -> str:
    """The page that a relative link from the page `start` means."""
    path = unquote(urlsplit(link).path)
    if not path:
        return start
    target = posixpath.normpath(posixpath.join(posixpath.dirname(start), path))
    return re.sub(r"\.(ipynb|py|md)$", "", target)


def join(articles: Iterable[Article]) -> None:
    """Point links at pages. One to a page that the site lacks becomes plain text."""
    by_place = {article.page.place: article for article in articles}
    anchors = {
        place: {str(element["id"]) for element in article.tree.select("[id]")}
        for place, article in by_place.items()
    }
    for place, article in by_place.items():
        for link in article.tree.find_all("a", href=True):  # Those of verdicts too.
            if not (link.has_attr("download") or urlsplit(str(link["href"])).scheme):
                _point(link, place, anchors)


def _point(link: Tag, start: str, anchors: Mapping[str, set[str]]) -> None:
    href = str(link["href"])
    place = place_of(href, start)
    if place not in anchors:
        link.unwrap()
        return
    written = unquote(urlsplit(href).fragment)
    section = next((name for name in (written, slug(written)) if name in anchors[place]), "")
    link["href"] = inside(f"{place}.html", section)


def take_out_files(article: Article) -> dict[str, bytes]:
    """Move the article's pictures and frames to files, so that each loads only when needed."""
    taken = {}

    def store(content: bytes, suffix: str) -> str:
        path = f"files/{files.digest(content)}{suffix}"
        taken[path] = content
        return inside(path)

    for element in article.tree.select("[src]"):
        if found := _DATA.fullmatch(str(element["src"])):
            suffix = mimetypes.guess_extension(found[1]) or ""
            element["src"] = store(base64.b64decode(found[2]), suffix)
    for picture in article.tree.select("img[src]"):
        picture["loading"] = "lazy"
    for figure in article.tree.select("figure.explorer"):
        packed = figure.select("script")[0].extract().get_text()
        # A page that is opened from disk may load a script, but no other data.
        script = f'document.currentScript.frames = "{packed}";'
        figure["data-frames"] = store(script.encode(), ".js")
    return taken
