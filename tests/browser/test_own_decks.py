"""A lecturer's own notebook: nothing that it shows is lost, and no failure passes for success."""

import base64
import io
import re

import nbformat
import pytest
from decks import code, make_deck, present, text, write_lecture
from PIL import Image

from blrcourse.cli import main

PLOT = "import matplotlib.pyplot as plt\nimport pandas as pd\n"
# As on a busy machine.
LATE_TIMERS = "{ const set = setTimeout; setTimeout = (call, ms = 0) => set(call, ms + 700) }"


def slides_of(page):
    """The heading and the text of each slide."""
    return page.locator(".page").evaluate_all(
        "all => all.map(e => ['header', '.body'].map(s => e.querySelector(s)?.textContent.trim() ?? ''))"
    )


@pytest.fixture
def own_lecture(tmp_path, monkeypatch):
    """A lecture with no slide marks, and far too much in every cell."""
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (1600, 1600), "teal").save(file := io.BytesIO(), "PNG")
    (tmp_path / "my photo.png").write_bytes(file.getvalue())
    pasted = {"p.png": {"image/png": base64.b64encode(file.getvalue()).decode()}}
    cells = [
        text(
            "# Mine <b>\n\nAn opening.\n## Prose\nThe point is $\\mathbf{w}$. "
            + "More words. " * 200
        ),
        text("## List\n\n" + "\n".join(f"- item{n} $\\mathcal{{N}}$" for n in range(40))),
        text("| a | b |\n|-|-|\n" + "\n".join(f"| row{n} | x |" for n in range(30))),
        text("![A photo](my%20photo.png)\n\n![Pasted](attachment:p.png)", attachments=pasted),
        text("word " * 600, "slide"),
        code("import matplotlib.pyplot as plt"),
        code("for n in range(60):\n    print(f'line{n} </script><i>')"),
        code("plt.plot([1, 3, 2]);"),
        code("import pandas as pd\npd.DataFrame({f'a_wide_heading_{n}': [n] for n in range(9)})"),
        text("Prof. Smith et al. Found a line. " + "It is long. " * 30),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    return tmp_path / "mine.ipynb"


def test_a_teachers_own_lecture_fits_and_loses_nothing(page, own_lecture):
    assert main(["slides", "mine.ipynb", "--pdf"]) == 0
    deck = own_lecture.parent / "slides/mine.slides.html"
    assert present(page, deck) == []
    shown = " ".join(page.locator(".page").all_text_contents())
    for word, count in ("item", 40), ("row", 30), ("line", 60):
        assert re.findall(rf"{word}(\d+)", shown) == [str(n) for n in range(count)]
    assert shown.count("word") == 600 and "</script><i>" in shown and "plt" not in shown
    assert "Prof. Smith et al. Found a line." in shown
    assert "More words" in "".join(page.locator(".notes").all_text_contents())
    pages = re.findall(rb"/Type /Page\b", deck.with_suffix(".pdf").read_bytes())
    assert len(pages) == page.locator(".page").count()


def test_errors_are_clear_and_leave_the_earlier_deck(own_lecture, capsys, monkeypatch):
    deck = own_lecture.parent / "mine.slides.html"
    deck.write_text("earlier")
    own_lecture.write_bytes(own_lecture.read_bytes().replace(b"range(60)", b"range(sixty)"))
    assert main(["slides", "mine.ipynb", "--out", "."]) == 1 and deck.read_text() == "earlier"
    assert re.search(r"Cell 7 of mine failed.*NameError", capsys.readouterr().out, re.S)
    assert main(["slides", "99"]) == 1 and "05_posterior" in capsys.readouterr().err
    monkeypatch.setenv("BLR_CHROMIUM", "absent")
    assert main(["slides", "05", "--pdf"]) == 1 and "apt install" in capsys.readouterr().err


def test_headings_however_they_are_written(page, own_lecture):
    logo = '<img src="my photo.png" width="80" alt="A logo">'
    deck = make_deck(
        own_lecture.parent,
        text(f"{logo}\n\n# The title", "slide"),
        text("Underlined\n----------\none", "slide"),
        text("two", "subslide"),
        text(f"<a id='x'></a>\n{logo}\n\n## After a logo\nthree", "slide"),
        text("four", "slide"),
        text(logo, "slide"),
        text("<center><h2>In HTML</h2></center>\n\nfive"),
        text("```python\n# no heading\n```\nAlso underlined\n===\nsix"),
    )
    assert present(page, deck) == []
    assert [(heading, body.split()) for heading, body in slides_of(page)] == [
        ("The title", []),
        ("Underlined", ["one"]),
        ("Underlined", ["two"]),
        ("After a logo", ["three"]),
        ("", ["four"]),
        ("In HTML", ["five", "#", "no", "heading"]),
        ("Also underlined", ["six"]),
    ]


def test_pictures_stay_whole_and_with_their_text(page, own_lecture):
    pictures = (
        '<img src="my photo.png" width="80%" alt="Wide">',
        "<center><img src='my photo.png' alt='Centred'></center>",
        '<img src="my photo.png" style="height: 1500px" alt="Tall">',
        "![Plain](<my photo.png>)",
    )
    cells = [text(f"## Picture\nA line of text.\n\n{picture}", "slide") for picture in pictures]
    assert present(page, make_deck(own_lecture.parent, *cells)) == []
    assert slides_of(page) == [["Picture", "A line of text."]] * len(pictures)


def test_tables_lists_and_money(page, tmp_path):
    rows = "\n".join(f"Row{n}. Some words | More words here. And here" for n in range(12))
    deck = make_deck(
        tmp_path,
        text(f"## Table\nname | about\n--|--\n{rows}"),
        text("## List\n" + "\n".join(f"{n}. item {n}" for n in range(3, 23))),
        text("## Money\nFrom $5 to $10, or \\$7, where $x_1 < y_1$."),
        code(
            PLOT + "display(pd.DataFrame({'price': ['$5 to $10'], r'$\\alpha$': [1]}))\n"
            "print('printed')\nplt.plot([1, 2])"
        ),
    )
    assert [fault for fault in present(page, deck) if "shows TeX" not in fault] == []
    shown = " ".join(body for _, body in slides_of(page))
    assert re.findall(r"Row(\d+)", shown) == [str(n) for n in range(12)]
    assert shown.count("$5 to $10") == 2 and "$7" in shown and "printed" in shown
    assert "Line2D" not in shown and page.locator(".page figure img").count() == 1
    assert page.locator(".page mjx-container").count() == 2
    numbers = (
        "all => all.flatMap(ol => [...ol.children].map((li, n) => [ol.start + n, li.textContent]))"
    )
    assert page.locator(".page ol").count() > 1
    assert page.locator(".page ol").evaluate_all(numbers) == [
        [n, f"item {n}"] for n in range(3, 23)
    ]


def test_what_is_hidden_stays_hidden_and_still_holds(page, tmp_path):
    deck = make_deck(
        tmp_path,
        text(r"Skipped. $$\newcommand{\w}{\mathbf{w}}$$ <style>.loud {color: red}</style>", "skip"),
        code("secret = 42", "skip"),
        text(r"$\def\half{\frac{1}{2}}$"),
        text('# Title\n\n$\\half\\w$ is <span class="loud">red</span>'),
        code("print(secret)", jupyter={"source_hidden": True}),
        code("print(secret + 1)", tags=["hide-input"]),
        code("print(secret + 2)", hide_input=True),
        code("print(6 * 9)", tags=["remove_output"]),
    )
    assert present(page, deck) == []
    assert page.locator(".page.title").count() == 1
    shown = " ".join(page.locator(".page pre").all_text_contents())
    assert shown == "42 43 44 print(6 * 9)"
    assert page.locator(".loud").evaluate("e => getComputedStyle(e).color") == "rgb(255, 0, 0)"
    assert "Skipped" not in deck.read_text("utf-8")


def test_widgets_and_animations(page, tmp_path, capsys):
    deck = make_deck(
        tmp_path,
        text("## Widget"),
        code(""),
        text(" ", "slide"),
        code(
            PLOT + "from ipywidgets import interact\n@interact(n=(1, 9), kind=['red', 'blue'])\n"
            "def draw(n, kind):\n    plt.plot([0, n], color=kind)\n    plt.show()"
        ),
        text("## Film\nA line of text."),
        code(
            "from matplotlib.animation import FuncAnimation\nfrom IPython.display import HTML\n"
            "fig = plt.figure(figsize=(8, 8))\nplt.close()\n"
            "HTML(FuncAnimation(fig, lambda n: fig.text(0.5, n / 3, n), 3).to_jshtml())"
        ),
    )
    assert "Cell 4: its widgets need a kernel" in capsys.readouterr().out
    page.add_init_script(LATE_TIMERS)
    assert [f for f in present(page, deck) if not re.search("small type|IMG is broken", f)] == []
    widget, film = page.locator(".page").all()
    assert film.locator(".whole").evaluate("e => Number(e.style.zoom)") < 1
    assert widget.locator(".setting").all_text_contents() == ["n = 5", "kind = red"]
    assert widget.locator("figure img").count() == 1
    first = film.locator("img").get_attribute("src")
    film.get_by_title("Next frame").click()
    assert film.locator("img").get_attribute("src") != first


def test_a_title_block_boxes_columns_and_references(page, tmp_path, capsys):
    column = '<div style="float: left; width: 45%">A column</div>'
    rows = r"\\".join([r"x &= \int_0^1 \frac{a}{b}"] * 9)
    deck = make_deck(
        tmp_path,
        text(
            "(top)=\n\n<center><h4>Course</h4><font color=red><h1>Title</h1></font>"
            "<h3>Author</h3>In <mark>one</mark> line</center>"
        ),
        text(f'## Boxes\n<div class="alert"><h4>Task</h4>Try.</div>\n\n{column}\n\n{column}'),
        text(f'## Scrolls\n<div style="height: 40px; overflow: auto">{"<p>row</p>" * 20}</div>'),
        text("## Maths\n" + r"\begin{equation}a\label{a}\end{equation} By \eqref{a}, $2 + 3 $."),
        code(r"from IPython.display import Latex; Latex(r'\[x^2\]')", tags=["hide-input"]),
        text("## Diagram\n```mermaid\ngraph LR\n```"),
        text(f"## Tall\n\\begin{{align}}{rows}\\end{{align}}"),
    )
    assert "Cell 6: its Mermaid diagram" in capsys.readouterr().out
    assert [fault for fault in present(page, deck) if "is shrunk" not in fault] == []
    assert page.locator(".page").last.locator("svg").first.bounding_box()["height"] > 480
    assert page.locator(".title h1").text_content() == "Title"
    assert page.locator(".title :is(h3, .cell > p)").all_text_contents() == [
        "Course",
        "Author",
        "In one line",
    ]
    assert page.locator(".page", has_text="Maths").locator("mjx-container").count() == 4
    page.evaluate("Reveal.slide(1)")
    assert page.locator(".alert h4").is_visible()
    columns = page.locator(".page").get_by_text("A column").all()
    left, right = (column.bounding_box() for column in columns)
    assert left["y"] == right["y"]


def test_outputs_keep_their_order_and_their_lines(page, tmp_path, capsys):
    lines = [f"x{n} = {n}  # {'and so on ' * 12}end" for n in range(14)]
    long_code = "\n".join([*lines[:5], "", *lines[5:]])
    deck = make_deck(
        tmp_path,
        code("%matplotlib notebook\n" + PLOT),
        text("## Figures"),
        code("for n in 1, 2:\n    print('figure', n)\n    plt.plot([n, 0])\n    plt.show()"),
        text("## Tall"),
        code("plt.figure(figsize=(2, 9))\nplt.xlim(0, 3)"),
        text("## Announced"),
        code("print('filler\\n' * 10)"),
        text("It goes on:"),
        code(long_code),
        text("## Wide"),
        code("print('column ' * 16)"),
        text("## Help"),
        code("len?"),
        code("import ipywidgets as w\nw.Tab([w.Label('held')], titles=['A tab'])"),
    )
    assert "Cell 5: its figure is so tall" in capsys.readouterr().out
    assert present(page, deck) == []
    slides = slides_of(page)
    assert slides[:3] == [["Figures", "figure 1"], ["Figures", "figure 2"], ["Tall", ""]]
    assert page.locator(".page figure img").count() == 3
    _, *parts = (body for heading, body in slides if heading == "Announced")
    assert parts[0].startswith("It goes on:") and parts[1].startswith("x5")
    assert len(parts) > 1 and all(part.endswith("end") for part in parts)
    helped = " ".join(body for heading, body in slides if heading == "Help")
    assert "number of items" in helped and "A tabheld" in helped
    page.evaluate("n => Reveal.slide(n)", [heading for heading, _ in slides].index("Wide"))
    assert page.locator(".present .page .output").bounding_box()["height"] < 40


def test_no_failure_passes_for_success_or_stops_the_others(tmp_path, capsys):
    failing = {
        "drawing": code(PLOT + r"plt.title(r'$\nonsense$');"),
        "widget": code("from ipywidgets import interact\ninteract(lambda n: 1 / n, n=0);"),
        "picture": text("![Absent](absent.png)"),
    }
    paths = [write_lecture(tmp_path / f"{name}.ipynb", cell) for name, cell in failing.items()]
    (tmp_path / "damaged.ipynb").write_text('{"cells": 3')
    meant = code("1 / 0", tags=["raises-exception"])
    remote = text("![Badge](https://example.org/badge.svg)")
    paths += [
        str(tmp_path / "damaged.ipynb"),
        write_lecture(tmp_path / "fine.ipynb", meant, remote),
    ]
    assert main(["slides", *paths, "--out", str(tmp_path)]) == 1
    assert [deck.name for deck in tmp_path.glob("*.html")] == ["fine.slides.html"]
    assert "ZeroDivisionError" in (tmp_path / "fine.slides.html").read_text("utf-8")
    said = capsys.readouterr().out
    for cause in r"\nonsense", "ZeroDivisionError", "absent.png", "cannot be read", "4 of 5 failed":
        assert cause in said
    assert "needs the network for https://example.org/badge.svg" in said
