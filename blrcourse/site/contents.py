"""Which pages a site has, and the file that each is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from blrcourse import layout
from blrcourse.sheets import catalogue
from blrcourse.sheets.catalogue import Sheet

# Any other sheet is private, even if it lies among these.
PUBLIC_SHEETS = (
    "01_probability",
    "02_bayes_rule",
    "03_maximum_likelihood",
    "04_design_matrix",
    "05_posterior",
    "06_predictive",
    "07_evidence",
    "08_unknown_noise",
    "09_big_data",
    "10_model_checking",
    "11_kernels",
    "12_case_study",
    "13_reading_weights",
    "14_groups",
    "15_sampling",
    "16_classification",
    "17_drifting_weights",
)


class Kind(Enum):
    """Each has the folder that its pages go in, as its notebooks do in the course."""

    LECTURE = "lectures"
    SHEET = "exercises"
    SOLUTIONS = "solutions"
    ASSIGNMENT = "assignments"
    COMPANION = "companion"
    MANUAL = "docs"


@dataclass(frozen=True)
class Page:
    """`place` is its path in the site, with no suffix. A page of tasks has its `sheet`."""

    kind: Kind
    place: str
    source: Path
    sheet: Sheet | None = None

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def address(self) -> str:
        return f"{self.place}.html"


def pages(course: Path, private: Sequence[Sheet], *, solutions: bool) -> list[Page]:
    """The pages in reading order. Lectures in `course` join the shipped ones, or replace them."""
    shipped = layout.SHIPPED
    lectures = {
        path.stem: path
        for root in (shipped, course)
        for path in layout.notebooks_in(root / "lectures")
    }
    public = [catalogue.load(shipped / f"solutions/tasks/{name}.py") for name in PUBLIC_SHEETS]
    companion = layout.notebooks_in(shipped / "companion")
    return [
        *(_page(Kind.LECTURE, lectures[name]) for name in sorted(lectures)),
        *(_sheet_page(Kind.SHEET, sheet) for sheet in public),
        *(_sheet_page(Kind.ASSIGNMENT, sheet) for sheet in private),
        *(_page(Kind.COMPANION, path) for path in companion),
        *(_sheet_page(Kind.SOLUTIONS, sheet) for sheet in public if solutions),
        Page(Kind.MANUAL, "README", shipped / "README.md"),
        *(_page(Kind.MANUAL, path) for path in sorted(shipped.glob("docs/*.md"))),
        Page(Kind.MANUAL, "CHANGELOG", shipped / "CHANGELOG.md"),
        Page(Kind.MANUAL, "LICENSE", shipped / "LICENSE"),
    ]


def _page(kind: Kind, source: Path, sheet: Sheet | None = None) -> Page:
    return Page(kind, f"{kind.value}/{source.stem}", source, sheet)


def _sheet_page(kind: Kind, sheet: Sheet) -> Page:
    """Every page of a sheet is made from its solutions: the exercise may have been worked in."""
    return _page(kind, sheet.notebook, sheet)
