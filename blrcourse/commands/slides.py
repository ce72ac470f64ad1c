"""Choosing the lectures, running them, and writing their decks."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from blrcourse import browser, files, layout
from blrcourse.commands.reporting import label, report_each
from blrcourse.errors import CourseError
from blrcourse.notebooks.execute import execute
from blrcourse.notebooks.pair import Pair
from blrcourse.slides.export import deck


def slides(names: Sequence[str], out: Path, *, pdf: bool = False) -> bool:
    """Write a deck for each named lecture. One that fails keeps its earlier deck."""
    chromium = browser.require_chromium() if pdf else None
    lectures = _chosen(names)
    outputs = files.MadeFiles(out, "slides")

    print(f"Running {len(lectures)} lecture(s), for decks in {out}", flush=True)

    def make(lecture: Path) -> str:
        target = out / f"{lecture.stem}.slides.html"
        nb = Pair.open(lecture).latest(keep_empty=True)
        execute(nb, lecture, for_page=True)
        made = deck(nb, lecture)
        outputs.write({target.name: made.html})
        if chromium:
            printed = browser.printed(chromium, f"{target.resolve().as_uri()}?print-pdf")
            outputs.write({target.with_suffix(".pdf").name: printed})
        written = f"{target} and .pdf" if pdf else target
        return "\n  ".join([f"{written}, from {lecture.parent}", *made.remarks])

    return report_each(lectures, make, label)


def _chosen(names: Sequence[str]) -> list[Path]:
    given = [Path(name).resolve().with_suffix(".ipynb") for name in names if Path(name).is_file()]
    others = [name for name in names if not Path(name).is_file()]
    found = layout.choose(_lectures(), others) if others or not names else []
    lectures = list(dict.fromkeys(given + found))
    for stem, count in Counter(lecture.stem for lecture in lectures).items():
        if count > 1:
            raise CourseError(f"{count} lectures are called {stem}; give each its own --out.")
    return lectures


def _lectures() -> list[Path]:
    """The lectures at hand. One that was edited or added in the user's own copy comes first."""
    root = layout.course_folder("lectures") or layout.SHIPPED
    found = {path.stem: path for path in layout.notebooks_in(root / "lectures")}
    for path in layout.notebooks_in(layout.opened_from(Path.cwd()).resolve() / "lectures"):
        try:
            edited = path.stem not in found or bool(Pair.open(path).edited())
        except CourseError:  # It will be reported if it is asked for.
            edited = True
        if edited:
            found[path.stem] = path
    return sorted(found.values(), key=lambda path: path.stem)
