"""`blr site`: the course as a static site."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from blrcourse import browser, files, layout
from blrcourse.commands.course import shelf_at_hand
from blrcourse.commands.reporting import report_each
from blrcourse.errors import CourseError
from blrcourse.sheets import catalogue
from blrcourse.sheets.catalogue import Sheet
from blrcourse.site import contents
from blrcourse.site.articles import Article, article
from blrcourse.site.assembly import BOOK, site_files
from blrcourse.site.colab import Repository


def site(
    out: Path, *, pdf: bool, repository: str | None, solutions: bool, sheets: Sequence[str]
) -> bool:
    """Write the whole site or, if any page fails, leave the earlier one as it is."""
    if pdf and not find_spec("pypdf"):
        raise CourseError(
            "--pdf needs the course's extra `site`. In a clone, run "
            '`.uv/bin/uv sync --inexact --no-dev --extra site`, or `pip install ".[site]"`.'
        )
    chromium = browser.require_chromium() if pdf else None
    origin = Repository.at(repository) if repository else None
    if out.exists() and not out.is_dir():
        raise CourseError(f"{out} is a file; give --out the name of a folder.")
    outputs = files.MadeFiles(out, "site")
    outputs.require_free("index.html", *outputs.names)

    course = layout.course_folder("lectures") or layout.SHIPPED
    pages = contents.pages(course, _private(sheets), solutions=solutions)
    print(f"Making {len(pages)} pages, with the lectures in {course / 'lectures'}", flush=True)
    articles = _articles(pages)
    if chromium:
        print("Printing the book, which takes a few minutes.", flush=True)
    made = site_files(articles, origin, chromium)
    outputs.write(made)
    outputs.remove(*(set(outputs.names) - set(made)))
    print(f"Wrote the site. Open {out / 'index.html'}" + (f" or {out / BOOK}" if pdf else ""))
    return True


def _private(names: Sequence[str]) -> list[Sheet]:
    if not names:
        return []
    chosen = catalogue.chosen(shelf_at_hand().sheets, names)
    for sheet in chosen:
        if sheet.name in contents.PUBLIC_SHEETS:
            raise CourseError(f"The site always has the course's {sheet.name}; name only your own.")
    return chosen


def _articles(pages: Sequence[contents.Page]) -> list[Article]:
    made = {}

    def make(page: contents.Page) -> str:
        made[page.place] = article(page)
        return "\n  ".join([page.place, *made[page.place].remarks])

    if not report_each(pages, make, lambda page: page.place):
        raise CourseError("The site needs every page, so nothing was written.")
    return [made[page.place] for page in pages]
