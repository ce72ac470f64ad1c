"""An explorer in JupyterLab shows the frames that were sent ahead, and only the right ones."""

import io
import random

import nbformat
import numpy as np
import pytest
from firefox import firefox_tab
from labpage import NUMBERS, PICTURE, assert_no_error_shows, first_explorer, open_notebook, run_all
from PIL import Image
from playwright.sync_api import expect
from support import running_lab

expect.set_options(timeout=30_000)

SOURCE = """
from blrcourse.drawing import explorer, menu, slider

@explorer(
    a=slider("a", range(100), start=4),
    b=slider("b", range(5), start=2),
    c=menu("c", "x", "y", "z"),
    caption="A bar.",
    alt="A bar.",
)
def bar(fig):
    ax = fig.subplots()
    ax.set(xlim=(-1, 1), ylim=(0, 10))

    def update(a, b, c):
        if a == 30:
            raise ValueError("No bar of that height.")
        ax.bar(0, a + b, hatch="xx", color="white", edgecolor="red", linewidth=0)
        return {"at": f"{a} {b} {c}"}

    return update

bar()
"""
IN_FIREFOX = """async () => {
    const until = async found => {
        for (let tries = 0; tries < 1200 && !found(); tries++)
            await new Promise(done => setTimeout(done, 50));
        return found();
    };
    const one = selector => document.querySelector(selector);
    const showing = () => [...document.querySelectorAll(".blr-numbers strong")]
        .filter(number => number.checkVisibility()).map(number => number.textContent).join();
    const step = () => one(".noUi-handle")
        .dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
    await until(() => document.body.textContent.includes("(ipykernel) | Idle"));
    await jupyterapp.commands.execute("notebook:run-all-cells");
    await until(() => one(".blr-held .blr-picture"));
    const seen = [showing()];
    step();
    seen.push(showing());
    const menu = one(".blr-explorer select");
    menu.selectedIndex = 2;
    menu.dispatchEvent(new Event("change", {bubbles: true}));
    await until(() => one(".blr-held").textContent.includes("6 2 z"));
    seen.push(showing());
    step();
    return [...seen, showing()];
}"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    settings = folder / "CONFIG/jupyter_lab_config.py"
    settings.parent.mkdir()
    settings.write_text("c.LabApp.expose_app_in_browser = True")
    with running_lab(folder) as server:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nb = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SOURCE)], metadata=kernel)
        for name in "chromium", "firefox":
            nbformat.write(nb, folder / f"my-course/{name}.ipynb")
        yield server


@pytest.fixture
def explorer(page, lab):
    open_notebook(page, *lab, "chromium.ipynb")
    run_all(page)
    explorer = first_explorer(page)
    expect(explorer.locator(".blr-held")).to_contain_text("5 2 x")
    return explorer


def press(explorer, slider, key):
    explorer.locator(".noUi-handle").nth(slider).press(key)


def share_of_red(explorer):
    image = Image.open(io.BytesIO(explorer.locator(PICTURE).screenshot())).convert("RGB")
    red, green, _ = np.asarray(image, dtype=int).T
    return np.mean(red - green > 60)


def test_one_frame_shows_and_it_is_the_one_for_the_controls(page, explorer):
    rng = random.Random(0)
    at = [4, 2]
    choice = "x"
    for _ in range(25):
        control = rng.randrange(3)
        if control == 2:
            choice = rng.choice("xyz")
            explorer.locator("select").select_option(label=choice)
        else:
            step = rng.choice([step for step in (-1, 1) if 0 <= at[control] + step <= 4])
            at[control] += step
            press(explorer, control, "ArrowRight" if step > 0 else "ArrowLeft")
        page.wait_for_timeout(rng.choice([0, 0, 80, 400]))
        expect(explorer.locator(NUMBERS)).to_have_text([f"at{at[0]} {at[1]} {choice}"])
    assert_no_error_shows(page)


def test_a_held_frame_is_hatched_and_a_stop_beyond_reach_is_drawn(page, explorer):
    press(explorer, 0, "ArrowRight")
    expect(explorer.locator(f".blr-held {NUMBERS}")).to_have_text(["at5 2 x"])
    assert share_of_red(explorer) > 0.01
    expect(explorer.locator(".blr-held")).not_to_contain_text("99 2 x")
    press(explorer, 0, "End")
    expect(explorer.locator(NUMBERS)).to_have_text(["at99 2 x"])
    assert share_of_red(explorer) > 0.01


def test_without_the_kernel_a_slider_does_not_play_another_settings_frames(page, explorer):
    page.evaluate("WebSocket.prototype.send = () => {}")
    press(explorer, 0, "ArrowRight")
    expect(explorer.locator(NUMBERS)).to_have_text(["at5 2 x"])
    press(explorer, 1, "ArrowRight")
    press(explorer, 0, "ArrowRight")
    expect(explorer.locator(NUMBERS)).to_have_text(["at4 2 x"])


def test_held_frames_show_at_once_in_firefox(lab, tmp_path):
    address, token = lab
    with firefox_tab(tmp_path) as tab:
        tab.goto(f"{address.split('/lab/')[0]}/lab/workspaces/f/tree/firefox.ipynb?token={token}")
        assert tab.evaluate(IN_FIREFOX) == ["4 2 x", "5 2 x", "5 2 z", "6 2 z"]
