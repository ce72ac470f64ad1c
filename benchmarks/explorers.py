"""Time every explorer in real JupyterLab, beside the same figure under `ipywidgets.interact`.

    python benchmarks/explorers.py [MODULE ...]

A time runs from an arrow key on the main slider until the browser has drawn the new picture.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

from blrcourse.browser import QUIET, find_chromium

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from labpage import NOTEBOOK, open_notebook, run_all
from support import all_explorers, running_lab

MOVES = 12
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
    const picture = () => root.querySelector("img, .blr-picture");
    const old = picture().outerHTML;
    let start;
    const press = () => (start = performance.now());
    root.addEventListener("keydown", press, {capture: true, once: true});
    window.lap = new Promise(done => new MutationObserver(async (_, observer) => {
        if (!picture() || picture().outerHTML === old) return;
        observer.disconnect();
        await picture().decode?.();
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => done(performance.now() - start);
        requestAnimationFrame(() => port2.postMessage(0));
    }).observe(root, {subtree: true, childList: true, attributes: true}));
}"""


def median_time(page, root, control):
    root.locator("img, .blr-picture").wait_for()
    root.locator(".noUi-handle").first.focus()
    at, step, times = control.values.index(control.start), 1, []
    for _ in range(MOVES):
        if not 0 <= at + step < len(control.values):
            step = -step
        at += step
        root.evaluate(STOPWATCH)
        page.keyboard.press("ArrowRight" if step > 0 else "ArrowLeft")
        timeout = "new Promise(done => setTimeout(done, 3000))"  # Two stops may look alike.
        times.append(page.evaluate(f"Promise.race([window.lap, {timeout}])"))
        page.wait_for_timeout(150)
    return statistics.median(time for time in times[2:] if time)


def main():
    print("| Explorer | Ours, ms | `interact`, ms | Ratio |\n|---|--:|--:|--:|")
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
            ours = f"from blrcourse.figures.{module} import {function} as definition\ndefinition()"
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            cells = [nbformat.v4.new_code_cell(source) for source in (ours, PEER)]
            nb = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
            nbformat.write(nb, Path(folder, "my-course", f"{name}.ipynb"))
            open_notebook(page, *lab, f"{name}.ipynb")
            run_all(page)
            main_slider = next(iter(definition.controls.values()))
            fast, slow = (
                median_time(page, page.locator(f"{NOTEBOOK} {root}"), main_slider)
                for root in (".blr-explorer", ".widget-interact")
            )
            print(f"| `{name}` | {fast:.0f} | {slow:.0f} | {slow / fast:.1f} |", flush=True)


if __name__ == "__main__":
    main()
