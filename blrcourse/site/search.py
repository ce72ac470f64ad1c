"""The text that the search page looks through: every section of every page but the solutions."""

import json
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from blrcourse.site.articles import Article
from blrcourse.site.contents import Kind
from blrcourse.site.formulas import plain_text


def index(articles: Iterable[Article]) -> str:
    """A script that defines `sections`."""
    searched = [article for article in articles if article.page.kind is not Kind.SOLUTIONS]
    sections = [section for article in searched for section in _sections(article)]
    return f"const sections = {json.dumps(sections, ensure_ascii=False)};\n"


def _sections(article: Article) -> Iterator[dict[str, str]]:
    title = article.title
    address = quote(article.page.address)
    section = {"address": address, "page": title, "heading": title, "text": ""}
    for block in article.tree.find_all(True, recursive=False):
        if block.name in ("h2", "h3"):
            yield section
            place = f"{address}#{quote(str(block['id']))}"
            section = {"address": place, "page": title, "heading": plain_text(block), "text": ""}
        elif block.name != "h1":
            section["text"] += plain_text(block) + " "
    yield section
