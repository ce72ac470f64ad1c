"""The whole site, in real browsers."""

import functools
import http.server
import io
import json
import math
import random
import threading
from urllib.parse import unquote, urlsplit

import nbformat
import pypdf
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from firefox import firefox_tab
from playwright.sync_api import expect
from support import LECTURES, ROOT, sampled

from blrcourse import layout
from blrcourse.browser import find_chromium
from blrcourse.checking import numbers
from blrcourse.checking.attempt import attempt
from blrcourse.checking.judge import judge
from blrcourse.cli import main
from blrcourse.sheets import catalogue
from blrcourse.site import articles, assembly, contents
from blrcourse.tasks import PRACTICE_SEED, Choice, Number

DESKTOP = {"width": 1300, "height": 800}
PHONE = {"width": 390, "height": 800}
TYPESET = """async () => {
    const needsTypesetting = document.querySelector("script[src*=mathjax]");
    while (needsTypesetting && !("typeset" in document.documentElement.dataset))
        await new Promise(done => setTimeout(done, 20));
    await document.fonts.ready;
}"""
UNFOLD = """async () => {
    document.querySelectorAll("article details").forEach(details => (details.open = true));
    const pictures = [...document.querySelectorAll("img")];
    pictures.forEach(picture => (picture.loading = "eager"));
    await Promise.all(pictures.map(picture => picture.decode()));
}"""
FAULTS = """async () => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const faults = [], all = selector => [...document.querySelectorAll(selector)];
    const say = (what, e) => faults.push(`${what}: ${e.textContent.trim().slice(0, 60)}`);
    const root = document.documentElement, right = document.querySelector("main").getBoundingClientRect().right;
    if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
    for (const e of all("article :is(p, li, h1, h2, h3, pre, table, img, mjx-container, form, input)"))
        if (e.getBoundingClientRect().right > right + 3 && !e.parentNode.closest(".scrolls")) say("overflows", e);
    for (const e of all(".math")) if (!e.querySelector("mjx-container")) say("not typeset", e);
    for (const e of all("mjx-merror, mjx-mtext[style*=red]")) say("a TeX error", e);
    for (const e of all("article p")) {
        const own = [...e.childNodes].filter(node => !node.tagName).map(node => node.data).join("");
        if (/\\$|\\\\[a-z]{2}|@@/.test(own)) say("shows TeX", e);
    }
    for (const e of all(".math.display"))
        if (parseFloat(getComputedStyle(e).fontSize) < 11.5) say("a small formula", e);
    for (const e of all("figure img"))
        if (e.width < 0.65 * e.getAttribute("width") || !e.alt) say("a small figure", e.closest("figure"));
    if ([...document.fonts].some(font => font.status === "error")) faults.push("a font is missing");
    return faults;
}"""
# Moves each control of each explorer, and names those that change nothing.
STUCK = """async () => {
    const stuck = [];
    for (const figure of document.querySelectorAll(".explorer")) {
        const view = () => figure.querySelector(".view").innerHTML;
        for (const control of figure.querySelectorAll("input, select")) {
            const start = control.value, seen = new Set();
            for (const stop of [0, control.max ?? control.length - 1, start]) {
                const shown = new Promise(done => new MutationObserver(done).observe(figure.querySelector("dl"), {childList: true}));
                control.value = stop;
                control.dispatchEvent(new Event("input", {bubbles: true}));
                await shown;
                seen.add(view());
            }
            if (seen.size < 2) stuck.push(`stuck: ${control.parentNode.textContent}`);
        }
    }
    return stuck;
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    out = tmp_path_factory.mktemp("served") / "a cours é"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(out.parent)
        assert main(["site", "--out", out.name, "--repository", "https://github.com/a/b.git"]) == 0
    return out


@pytest.fixture(scope="module")
def served(site):
    """The site's address on a server, where it lies under a sub-path."""

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a%20cours%20%C3%A9"
        server.shutdown()


def visit(tab, address):
    tab.goto(address)
    tab.evaluate(TYPESET)


def faults_on(tab, site, pages):
    faults = []
    for path in pages:
        tab.set_viewport_size(DESKTOP)
        visit(tab, path.as_uri())
        tab.evaluate(UNFOLD)
        found = tab.evaluate(STUCK) + tab.evaluate(FAULTS)
        tab.set_viewport_size(PHONE)
        found += [f"on a phone, {fault}" for fault in tab.evaluate(FAULTS)]
        faults += [f"{path.relative_to(site)}: {fault}" for fault in found]
    return faults


def test_the_pages_in_chromium(page, site):
    troubles = []
    page.on("requestfailed", lambda request: troubles.append(request.url))
    is_ours = lambda url: url.startswith((site.as_uri(), "data:"))  # noqa: E731
    page.on("request", lambda request: is_ours(request.url) or troubles.append(request.url))
    assert faults_on(page, site, sampled(sorted(site.rglob("*.html")))) + troubles == []


def test_the_pages_in_firefox(site, tmp_path):
    with firefox_tab(tmp_path) as tab:
        assert faults_on(tab, site, sampled(sorted(site.rglob("*.html")))) + tab.errors == []


def test_no_link_is_dead_and_none_is_lost(site):
    trees = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}
    anchors = {path: {e["id"] for e in tree.find_all(id=True)} for path, tree in trees.items()}
    for path, tree in trees.items():
        for link in tree.find_all(href=True):
            address = urlsplit(link["href"])
            if not address.scheme:
                target = (path.parent / unquote(address.path)).resolve() if address.path else path
                assert target.is_file(), (path, link)
                assert not address.fragment or unquote(address.fragment) in anchors[target], link
    for lecture in LECTURES:
        text = "".join(c.source for c in nbformat.read(lecture, 4).cells if c.cell_type != "code")
        body = trees[site / f"lectures/{lecture.stem}.html"].article
        to_sections = [a for a in body.select("a[href*='#']") if not a.find_parent(class_="cell")]
        assert len(to_sections) == text.count(".ipynb#") + text.count("](#"), lecture


@pytest.mark.parametrize("name", ["05_posterior", "07_evidence", "10_model_checking"])
def test_a_first_screen_is_light_under_a_sub_path(page, served, name):
    responses = []
    page.on("response", lambda response: responses.append(response))
    visit(page, f"{served}/lectures/{name}.html")
    assert all(response.ok and response.url.startswith(served) for response in responses)
    assert sum(int(response.headers["content-length"]) for response in responses) < 2e6


@pytest.mark.parametrize(
    ("place", "theme", "size"),
    [
        ("index", "light", DESKTOP),
        ("lectures/00_start_here", "dark", PHONE),
        ("lectures/13_reading_weights", "light", PHONE),
        ("exercises/05_posterior", "dark", DESKTOP),
        ("docs/fitting", "dark", PHONE),
        ("search", "light", PHONE),
    ],
)
def test_axe_finds_nothing_serious(page, site, place, theme, size):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size(size)
    visit(page, f"{site.as_uri()}/{place}.html?q=noise")
    page.evaluate(UNFOLD)
    page.evaluate(FAULTS)
    found = Axe().run(page).response["violations"]
    grave = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in grave] == []


def test_a_reader_with_only_a_keyboard(page, served):
    def reach(selector):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def press(selector, *keys):
        reach(selector)
        for key in keys:
            page.keyboard.press(key)

    page.set_viewport_size(PHONE)
    visit(page, f"{served}/index.html")
    press("button.theme", "Enter")
    press(".explorer input", "End")
    expect(page.locator(".explorer b")).to_have_text("24")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    press("[href='search.html']", "Enter")
    expect(page.locator("input")).to_be_focused()
    page.keyboard.type("Occam's razor OR nothing")
    expect(page.locator("[role=status]")).to_contain_text("found")
    page.locator("input").fill("one weight by hand")
    assert "\\" not in page.locator(".results").inner_text()
    press(".results a[href^='exercises/05']", "Enter")
    page.wait_for_url("**/05_posterior.html#2-one-weight-by-hand")
    page.evaluate(TYPESET)
    press("summary", "Enter")
    expect(page.get_by_text("is a single column")).to_be_visible()
    reach("[name=number]")
    page.keyboard.type("4 * (3 + 2*4) / (3 + 4*(1 + 2**2))\n")
    expect(page.locator(".blr-verdict")).to_have_text("✓ one_weight_mean: correct")
    page.keyboard.type(" + alert(1)\n")
    expect(page.locator("[role=status]:not(:empty)")).to_contain_text("cannot read “alert”")

    page.reload()
    press("button.menu", "Enter")
    press("#all-pages a", "Enter")
    page.wait_for_url("**/exercises/01_probability.html")


def test_the_search_understands_a_learner(page, site):
    page.goto(f"{site.as_uri()}/search.html")
    wanted = {
        "What is a prior?": "prior",
        '"credible intervals"': "credible interval",
        "Bayes theorem": "Bayes' rule",
        "over-fitting": "overfitting",
        "postreior": "posterior",
        "centering": "centring",
    }
    for query, heading in wanted.items():
        page.locator("input").fill(query)
        expect(page.locator(".results a").first).to_contain_text(heading, ignore_case=True)


def test_a_phone_shows_a_whole_figure_and_reaches_a_section(page, site):
    page.set_viewport_size(PHONE)
    visit(page, f"{site.as_uri()}/lectures/00_start_here.html")
    figure = page.locator(".explorer").first
    figure.get_by_text("Whole figure").click()
    assert figure.locator(".picture").bounding_box()["width"] < PHONE["width"]
    page.get_by_text("On this page").click()
    page.locator(".sections-folded a").last.click()
    expect(page.locator("article h2").last).to_be_in_viewport()


def trials(key, rng):
    """Each number that has a diagnosis, as it might be typed, and some that have none."""
    values = [each.value for each in numbers.diagnoses(key) if math.isfinite(each.value)]
    answer = next(each.value for each in numbers.diagnoses(key) if each.typed == [2])
    near = [answer * factor for factor in (1, 0.9949, 0.9951, 1.0049, 1.0051, rng.uniform(0, 3))]
    chosen = [*near, *values[:3], *rng.sample(values, 8), values[0] * 1.003]
    return [
        "0",
        *(f"{value:.{rng.choice(n)}g}" for value in chosen for n in ([1, 2], [3], [4, 6, 17])),
    ]


def test_the_page_says_what_check_says(page, site):
    rng = random.Random(0)
    typed = """([name, answers]) => answers.map(answer => {
        const form = document.querySelector(`form[aria-label=${name}]`);
        (form.elements.number ?? form.elements.letter).value = answer;
        form.requestSubmit();
        const lines = form.querySelector("[role=status] .blr-verdict").children;
        return [...lines].map(line => line.textContent).join("\\n");
    })"""
    for sheet in sampled(catalogue.sheets(layout.SHIPPED).values()):
        page.goto(f"{site.as_uri()}/exercises/{sheet.name}.html")
        tasks = [task for task in sheet.checked if isinstance(task, Number | Choice)]
        assert page.locator("form.task").count() == len(tasks)
        assert page.locator("article .in-notebook a").count() == len(sheet.checked) - len(tasks)
        for task in tasks:
            key = task.key(PRACTICE_SEED)
            if isinstance(task, Choice):
                answers = {letter: letter for letter in key.options}
            else:
                answers = {text: float(text) for text in trials(key, rng)}
                answers |= {"0,5": (0, 5), "sqrt(-1)": math.nan, "1/0": math.inf}
            said = [judge(key, attempt(key.question, value)).message for value in answers.values()]
            shown = page.evaluate(typed, [task.name, list(answers)])
            assert shown == [message.replace("`", "") for message in said], list(answers)


def test_an_expression_is_read_as_python_reads_it(page, site):
    page.goto(f"{site.as_uri()}/search.html")
    names = {"np": math, "math": math, **vars(math)}
    for text in "-2**2", "2**-1", "2**3**2", "1-2-3", "8/4/2", "1e-3+.5", "-np.log(2*pi)/2", "5.":
        assert page.evaluate("text => evaluate(text)", text) == pytest.approx(eval(text, names))
    for text, value in ("2·3²", 18), ("10⁻¹²", 1e-12), ("–1/√4", -0.5):
        assert page.evaluate("text => evaluate(text)", text) == pytest.approx(value, abs=0)
    for text in "", "2 3", "(1", "constructor(1)", "1.2.3", "50%":
        with pytest.raises(Exception, match="SyntaxError"):
            page.evaluate("text => evaluate(text)", text)


def test_a_copy_for_colab_installs_the_course_and_links_to_the_site(site):
    copy = json.loads((site / "colab/exercises/05_posterior.ipynb").read_bytes())
    first, title = ("".join(cell["source"]) for cell in copy["cells"][:2])
    assert first.endswith(
        '--no-deps --ignore-requires-python "blr-course @ git+https://github.com/a/b.git"'
    )
    assert "(https://a.github.io/b/lectures/05_posterior.html#)" in title
    link = "https://colab.research.google.com/github/a/b/blob/gh-pages/colab/exercises/05_posterior"
    assert link in (site / "exercises/05_posterior.html").read_text("utf-8")
    assert len(list(site.glob("colab/*/*"))) == len(list(site.glob("*/*.ipynb")))


def test_the_book_unfolds_everything_and_its_links_lead_somewhere(browser):
    wanted = ("README", "lectures/A_maths_primer", "exercises/05_posterior", "companion/glossary")
    pages = [page for page in contents.pages(ROOT, [], solutions=False) if page.place in wanted]
    made = assembly.site_files([*map(articles.article, pages)], None, find_chromium())
    book = pypdf.PdfReader(io.BytesIO(made["book.pdf"]))
    text = " ".join(" ".join(page.extract_text() for page in book.pages).split())
    assert "Go from the standard deviation to the variance" in text  # A folded hint.
    assert "\\" not in text
    links = [note.get_object() for page in book.pages for note in page.get("/Annots", ())]
    assert len(links) > 100
    start = book.get_destination_page_number(book.named_destinations["/c1"]) + 1
    assert f"Maths primer {start} " in text  # The contents.
    assert [link for link in links if link.get("/Dest") not in book.named_destinations] == []
