"""Copies of the notebooks that install the course in their first cell, for Colab and its like."""

import copy
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat
from nbformat import NotebookNode

from blrcourse.errors import CourseError
from blrcourse.site.articles import slug
from blrcourse.site.links import place_of

BRANCH = "gh-pages"  # Colab opens only notebooks that are in a repository on GitHub.
# Colab's Python is older than the course's, and it has its own Jupyter, which must stay as it is.
# So a copy installs only what notebooks import, at whatever version is already there.
_FOR_NOTEBOOKS = (
    "beautifulsoup4",
    "dask",
    "distributed",
    "formulaic",
    "ipywidgets",
    "matplotlib",
    "pandas",
    "scipy",
    "threadpoolctl",
)
_ON_GITHUB = re.compile(r"https://github\.com/([\w.-]+)/([\w.-]+?)(?:\.git)?(?:@.+)?")
_LINK = re.compile(r"(?<!!)\[([^]]*)\]\((?!\w+:|#)([^)]*)\)")


@dataclass(frozen=True)
class Repository:
    """Where the course can be installed from. `url` may end in @ and a branch or a tag."""

    url: str

    @classmethod
    def at(cls, given: str) -> Repository:
        url = Path(given).resolve().as_uri() if Path(given).is_dir() else given
        url = url.removeprefix("git+").rstrip("/")
        if not re.fullmatch(r"(https?|file)://[\w.:/@%+~-]+", url):
            raise CourseError(
                "--repository takes an address such as https://github.com/OWNER/NAME, "
                "from which every reader can clone."
            )
        if "@" in urlsplit(url).netloc:
            raise CourseError("That repository's address holds a login, which would be published.")
        return cls(url)

    def colab_link(self, path: str) -> str:
        """Where Colab opens the site's file `path`, or nothing if it cannot."""
        found = _ON_GITHUB.fullmatch(self.url)
        if not found:
            return ""
        place = f"{found[1]}/{found[2]}/blob/{BRANCH}/{quote(path)}"
        return f"https://colab.research.google.com/github/{place}"

    def copy_of(self, nb: NotebookNode, place: str, places: Collection[str]) -> NotebookNode:
        """The notebook of the page `place`, fit to stand alone. `places` are the site's pages."""

        def relinked(link: re.Match[str]) -> str:
            target = place_of(link[2], place)
            if not self._site or target not in places:
                return link[1]
            return f"[{link[1]}]({self._site}/{target}.html#{slug(urlsplit(link[2]).fragment)})"

        nb = copy.deepcopy(nb)
        for cell in nb.cells:
            if cell.cell_type == "markdown":
                cell.source = _LINK.sub(relinked, cell.source)
        install = nbformat.v4.new_code_cell(
            "# Run this first: it installs the course, in about a minute.\n"
            f"%pip install -q {' '.join(_FOR_NOTEBOOKS)}\n"
            f'%pip install -q --no-deps --ignore-requires-python "blr-course @ git+{self.url}"'
        )
        install.id = "install"
        nb.cells.insert(0, install)
        return nb

    @property
    def _site(self) -> str:
        found = _ON_GITHUB.fullmatch(self.url)
        return f"https://{found[1]}.github.io/{found[2]}" if found else ""
