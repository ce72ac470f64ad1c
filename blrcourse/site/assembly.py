"""All the files of a site, from its articles."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat

from blrcourse import rendering
from blrcourse.site import links, search
from blrcourse.site.articles import Article
from blrcourse.site.colab import Repository
from blrcourse.site.contents import Kind
from blrcourse.site.formulas import plain_text
lazy from blrcourse.site.book import book  # It needs the extra `site`.

BOOK = "book.pdf"
_STATIC = Path(__file__).with_name("static")
_TEMPLATES = rendering.templates("blrcourse.site")
_TEMPLATES.filters.update(inside=links.inside, plain_text=plain_text)
_MATHJAX = ("tex-chtml-full.js", "output/chtml/fonts/woff-v2/*.woff")
_BESIDE = {Kind.LECTURE: "Lecture", Kind.SHEET: "Exercises", Kind.SOLUTIONS: "Solutions"}


def site_files(
    articles: Sequence[Article], repository: Repository | None, chromium: str | None
) -> dict[str, bytes]:
    """The contents of each file by its path. With `chromium`, the book is among them."""
    links.join(articles)
    site = _static_files()
    for article in articles:
        site |= links.take_out_files(article)
    site["static/sections.js"] = search.index(articles).encode()

    front = _front(articles)
    shared = {
        "course": front["course"],
        "groups": {kind.name: [a for a in articles if a.page.kind is kind] for kind in Kind},
        "book": BOOK if chromium else "",
    }
    for article in articles:
        copies = _copies(article, articles, repository)
        own = _context(article, articles) | _links_to_copies(article, repository)
        site |= copies | _page("article.html", article.page.address, shared | own)
    site |= _page("front.html", "index.html", shared | front)
    site |= _page("search.html", "search.html", shared)
    if chromium:
        site[BOOK] = book(articles, front, site, chromium)
    return site


def _static_files() -> dict[str, bytes]:
    ours = [*rendering.STATIC.iterdir(), *_STATIC.iterdir()]
    site = {f"static/{path.name}": path.read_bytes() for path in sorted(ours)}
    mathjax = rendering.mathjax_folder()
    for pattern in _MATHJAX:
        for path in sorted(mathjax.glob(pattern)):
            site[f"static/mathjax/{path.relative_to(mathjax).as_posix()}"] = path.read_bytes()
    site[".nojekyll"] = b""  # GitHub Pages then serves the files as they are.
    return site


def _front(articles: Sequence[Article]) -> dict[str, str]:
    """The front page is the README's opening and its table of lectures, with an explorer."""
    readme = next(article for article in articles if article.page.place == "README")
    lectures = readme.tree.select("#the-lectures")[0]
    about = []
    for block in lectures.find_next_siblings(True):
        if block.name == "h2":
            break
        about.append(str(block))
    explorers = (figure for article in articles for figure in article.tree.select(".explorer"))
    return {
        "course": readme.title,
        "opening": str(readme.tree.select("p")[0]),
        "lectures": "".join(about),
        "explorer": str(next(explorers, "")),
    }


def _download(article: Article) -> str:
    """The path of the notebook or the hand-out that a reader can take away, if there is one."""
    if article.hand_out:
        return f"{article.page.place}.zip"
    return f"{article.page.place}.ipynb" if article.notebook else ""


def _for_colab(article: Article) -> str:
    return f"colab/{_download(article)}"


def _copies(
    article: Article, articles: Sequence[Article], repository: Repository | None
) -> dict[str, bytes]:
    if article.hand_out:
        return {_download(article): article.hand_out}
    if not article.notebook:
        return {}
    copies = {_download(article): article.notebook}
    if repository:
        places = {other.page.place for other in articles}
        place = article.page.place
        copies[_for_colab(article)] = repository.copy_of(article.notebook, place, places)
    return {path: nbformat.writes(nb).encode() for path, nb in copies.items()}


def _links_to_copies(article: Article, repository: Repository | None) -> dict[str, str]:
    found = {"download": _download(article), "colab_copy": "", "colab_link": ""}
    if repository and article.notebook:
        found["colab_copy"] = _for_colab(article)
        found["colab_link"] = repository.colab_link(_for_colab(article))
    return found


def _context(article: Article, articles: Sequence[Article]) -> dict[str, Any]:
    page = article.page
    alike = [other for other in articles if other.page.kind is page.kind]
    at = [other.page for other in alike].index(page)
    return {
        "article": article,
        "previous": alike[at - 1] if at else None,
        "following": alike[at + 1] if at + 1 < len(alike) else None,
        "beside": {
            _BESIDE[other.page.kind]: other.page.address
            for other in articles
            if other.page.name == page.name and other.page.kind in _BESIDE.keys() - {page.kind}
        },
    }


def _page(template: str, address: str, context: dict[str, Any]) -> dict[str, bytes]:
    html = _TEMPLATES.get_template(template).render(context, address=address)
    to_top = "../" * address.count("/")
    return {address: links.resolved(html, lambda path: to_top + path).encode()}
