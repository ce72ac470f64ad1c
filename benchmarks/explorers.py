"""Time every explorer in real JupyterLab, beside the same figure under `ipywidgets.interact`.

    python benchmarks/explorers.py [MODULE ...]

A time runs from a key on the main slider until the browser has drawn the new picture. A step is an
arrow key, and a jump is Home or End. "Unheld" is the first step of the last control, just after the
main slider has moved, for which the page cannot yet hold a frame.
"""

import statistics
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from blrcourse.browser import QUIET, find_chromium

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from labpage import NOTEBOOK, open_notebook, run_all
from support import all_explorers, running_lab

MOVES = 12
FEWER_MOVES = 6
PEER = """
import ipywidgets
import matplotlib.pyplot as plt
from blrcourse.drawing.stage import play
from blrcourse.drawing.picture import course_style
from blrcourse.drawing.widget import control_widget

def draw(**values):
    with course_style():
        fig = plt.figure(figsize=definition.size)
        update = definition.setup(fig)
        play(fig, update, values)
        plt.show()

controls = {name: control_widget(c) for name, c in definition.controls.items()}
_ = ipywidgets.interact(draw, **controls)
"""
# Resolves with the milliseconds from the next key press until a new picture inside `root` has been
# painted. A message that is posted while a frame is prepared arrives once that frame is done.
STOPWATCH = """root => {
    const pictures = () => [...root.querySelectorAll("img, .blr-picture")];
    const showing = () => pictures().find(picture => picture.checkVisibility());
    const look = picture => picture?.outerHTML.replaceAll(/blr-[-\\w]+/g, "");
    const old = look(showing());
    let start;
    const press = () => (start = performance.now());
    root.addEventListener("keydown", press, {capture: true, once: true});
    window.watch?.disconnect();
    window.lap = new Promise(done => {
        window.watch = new MutationObserver(async () => {
            const picture = showing();
            if (!picture || look(picture) === old) return;
            watch.disconnect();
            await picture.decode?.();
            const {port1, port2} = new MessageChannel();
            port1.onmessage = () => done(performance.now() - start);
            requestAnimationFrame(() => port2.postMessage(0));
        });
        watch.observe(root, {subtree: true, childList: true, attributes: true});
    });
}"""


def lap(page, root, handle, key):
    handle.focus()
    root.evaluate(STOPWATCH)
    page.keyboard.press(key)
    timeout = "new Promise(done => setTimeout(done, 3000))"  # Two stops may look alike.
    time = page.evaluate(f"Promise.race([window.lap, {timeout}])")
    page.wait_for_timeout(150)
    return time


def arrows(control):
    """Keys that walk to and fro along a slider."""
    at, step = control.values.index(control.start), 1
    while True:
        if not 0 <= at + step < len(control.values):
            step = -step
        at += step
        yield "ArrowRight" if step > 0 else "ArrowLeft"


def median_times(page, root, definition):
    """For a step, a jump and, with more than one slider, a step that is not held."""
    root.locator("img, .blr-picture").filter(visible=True).wait_for()
    main, last = root.locator(".noUi-handle").first, root.locator(".noUi-handle").last
    sliders = [control for control in definition.controls.values() if not control.is_menu]
    steps = [lap(page, root, main, key) for key in islice(arrows(sliders[0]), MOVES)][2:]
    jumps = [lap(page, root, main, key) for key in islice(cycle(["Home", "End"]), FEWER_MOVES)]
    unheld = []
    if len(sliders) > 1:
        for key in islice(arrows(sliders[-1]), FEWER_MOVES):
            lap(page, root, main, "ArrowLeft")
            unheld.append(lap(page, root, last, key))
    return [
        statistics.median(filter(None, times)) for times in (steps, jumps, unheld) if any(times)
    ]


def main():
    print("| Explorer | Step, ms | `interact` | Ratio | Jump, ratio | Unheld, ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder)) as lab,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        for name, definition in all_explorers().items():
            module, function = name.split(".")
            if sys.argv[1:] and module not in sys.argv:
                continue
            own = f"from blrcourse.figures.{module} import {function} as definition\ndefinition()"
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            cells = [nbformat.v4.new_code_cell(source) for source in (own, PEER)]
            nb = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
            nbformat.write(nb, Path(folder, "my-course", f"{name}.ipynb"))
            open_notebook(page, *lab, f"{name}.ipynb")
            run_all(page)
            ours, peer = (
                median_times(page, page.locator(f"{NOTEBOOK} {root}"), definition)
                for root in (".blr-explorer", ".widget-interact")
            )
            ratios = [f"{slow / fast:.1f}" for fast, slow in zip(ours, peer)]
            row = [f"`{name}`", f"{ours[0]:.0f}", f"{peer[0]:.0f}", *ratios, ""][:6]
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
