"""What goes into a site, and what is kept out."""

import zipfile
from pathlib import Path

import nbformat
import pytest
from support import ROOT

from blrcourse.cli import main
from blrcourse.rendering import prose
from blrcourse.site import contents, formulas


def test_the_public_sheets_are_those_of_the_course():
    assert tuple(sorted(p.stem for p in ROOT.glob("solutions/*.ipynb"))) == contents.PUBLIC_SHEETS


@pytest.fixture
def small(tmp_path, monkeypatch):
    """A teacher's folder. Of the course's pages, the site is to have only a few."""
    monkeypatch.chdir(tmp_path)
    every_page = contents.pages

    def few(*args, **options):
        pages = every_page(*args, **options)
        wanted = ("README", "A_maths_primer", "01_probability")
        kept = [p for p in pages if p.name in wanted or not p.source.is_relative_to(ROOT)]
        return [page for page in kept if page.place != "lectures/01_probability"]

    monkeypatch.setattr(contents, "pages", few)
    return tmp_path / "site"


def everything_in(site):
    return b"".join(path.read_bytes() for path in site.rglob("*") if path.is_file())


def test_a_private_sheet_goes_in_only_by_name_and_never_solved(small):
    assert main(["new", "week5"]) == 0
    assert main(["site", "--sheets", "week5"]) == 0
    page = (small / "assignments/week5.html").read_text("utf-8")
    assert "slope_week5 " in page.replace("<", " <") and "data-verdict" not in page
    assert not list(small.glob("solutions/week5*"))
    with zipfile.ZipFile(small / "assignments/week5.zip") as hand_out:
        assert "week5/week5.ipynb" in hand_out.namelist()
    assert (small / "solutions/01_probability.html").exists()

    (small / "CNAME").write_text("mine")
    assert main(["site", "--no-solutions"]) == 0
    assert b"week5" not in everything_in(small)
    assert not list(small.glob("solutions/*"))
    assert b"solutions/01" not in everything_in(small)
    assert (small / "CNAME").read_text() == "mine"


def test_a_lecture_that_fails_leaves_the_earlier_site(small, capsys):
    def write(code):
        cells = [nbformat.v4.new_markdown_cell("# Mine \\<b>"), nbformat.v4.new_code_cell(code)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), "lectures/mine #1.ipynb")

    Path("lectures").mkdir()
    write("print(6 * 7)")
    assert main(["site"]) == 0
    assert '"output">42<' in (small / "lectures/mine #1.html").read_text("utf-8")
    assert 'lectures/mine%20%231.html">Mine &lt;b&gt;' in (small / "index.html").read_text("utf-8")
    before = everything_in(small)
    write("print(six)")
    assert main(["site"]) == 1 and everything_in(small) == before
    assert "NameError" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--repository", "https://me:secret@example.org/a"], "login"),
        (["--repository", 'https://example.org/a"; rm x'], "takes an address"),
        (["--repository", "git@example.org:a/b"], "takes an address"),
        (["--sheets", "week9"], "no notebook called"),
        (["--out", "."], "index.html was not made by this command"),
    ],
)
def test_bad_input_is_refused_before_any_work(small, capsys, options, message):
    Path("index.html").write_text("mine")
    assert main(["site", *options]) == 1
    said = capsys.readouterr()
    assert message in said.err and not said.out


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        (r"\mathbf{m}_N x = \frac{a + b}{c} - 1", [3]),
        (r"a = 1, \qquad b = 2", [1, 1]),
        (r"\mathbf{m}_N x = -\left(\mathbf{a}_N x + b\right)", [2]),
        (r"\|\mathbf{t}_N x - \mathbf{y}\|^2 + b", [2]),
        (r"\mathbf{m}_N x = a \tag{1}", []),
        (r"\mathbf{m}_N x \in (0, 1]) = a", []),
    ],
)
def test_a_formula_is_parted_only_between_whole_terms(tex, pieces):
    assert [len(equation) for equation in formulas._equations(tex)] == pieces


def test_a_formula_keeps_its_meaning_as_plain_text_and_its_comma_beside_it():
    tree = prose.markdown(r"So $\mathbf{S}_N^{-1}$, $\frac{a + b}{2}$ and $\sqrt{e^x}$.")
    formulas.keep_punctuation(tree)
    assert [formulas.plain_text(tied) for tied in tree.select(".tied")] == ["S_N⁻¹,", "√(e^x)."]
    assert formulas.plain_text(tree) == "So S_N⁻¹, (a+b)/2 and √(e^x)."
