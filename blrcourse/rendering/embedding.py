"""Putting the pictures, films and other files that a notebook refers to inside its page."""

import base64
import mimetypes
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from blrcourse.errors import CourseError

MOST_BYTES = 100_000_000
_REFERENCES = {
    "[src]": "src",
    "video[poster]": "poster",
    "object[data]": "data",
    "link[href]": "href",
}


def embed_files(tree: BeautifulSoup, notebook: Path) -> list[str]:
    """Embed what lies beside `notebook`. The result has a remark on each file on the web."""
    remarks = []
    for selector, attribute in _REFERENCES.items():
        for element in tree.select(selector):
            link = str(element[attribute]).strip()
            if link.startswith("//"):
                element[attribute] = link = f"https:{link}"
            if link.lower().startswith(("http:", "https:")):
                remarks.append(f"It needs the network for {link}")
            elif link and not link.startswith(("data:", "about:", "#")):
                element[attribute] = _data_url(link, notebook)
    return list(dict.fromkeys(remarks))


def _data_url(link: str, notebook: Path) -> str:
    names = [link, unquote(link), unquote(urlsplit(link).path)]
    file = next((file for name in names if (file := notebook.parent / name).is_file()), None)
    if file is None:
        raise CourseError(
            f"The picture or file {link} is not there. "
            f"Save it beside {notebook.name}, and link to it by its name."
        )
    if file.stat().st_size > MOST_BYTES:
        raise CourseError(f"{link} is over {MOST_BYTES // 10**6} MB; link to it instead.")
    kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
