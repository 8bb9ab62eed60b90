"""Every action in a real browser, from the click to the painted answer, at three sizes."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import machine, print_table
from tests.browser.conftest import SWITCHES
from tests.browser.driver import ANSWERED, SETTLED, Applet
from tests.browser.servers import Server
from tests.datasets.workbooks import book_of, saved

SIZES = (100, 10_000, 100_000)
SPARE = 60  # room for the points that the timed actions add
OVERLAYS = ("Residuals", "Owners", "Exact axes", "Regression lines", "Projections", "Formula")

# From the last input event to the frame after the one in which the page has settled.
STOPWATCH = """() => {
  for (const type of ["pointerup", "change", "keydown"])
    addEventListener(type, () => { window.began = performance.now() }, true)
  window.lap = async (settled) => {
    const frame = () => new Promise(requestAnimationFrame)
    do await frame(); while (!document.querySelector(settled))
    await frame()
    return performance.now() - window.began
  }
}"""
FRAMES_A_SECOND = """async () => {
  let [steps, last] = [0, null]
  const began = performance.now()
  while (performance.now() - began < 4000) {
    await new Promise(requestAnimationFrame)
    const step = document.getElementById("scrubber").value
    if (step !== last) steps++
    last = step
  }
  return steps / 4
}"""


def table_file(folder, rows):
    """An S of noisy points, in units of its own."""
    rng = np.random.RandomState(rows)
    along = rng.uniform(-3, 3, rows)
    points = np.column_stack([along, 1.6 * np.sin(1.3 * along)]) + rng.normal(0, 0.2, (rows, 2))
    path = Path(folder) / f"{rows}.csv"
    np.savetxt(path, 50 * points + 1000, "%.4f", ",", header="east,north", comments="")
    return path


def workbook_file(folder, rows):
    table = table_file(folder, rows)
    points = np.loadtxt(table, delimiter=",", skiprows=1).tolist()
    path = table.with_suffix(".xlsx")
    path.write_bytes(saved(book_of(Data=[("east", "north"), *points])))
    return path


def lap(applet, action, settled=SETTLED):
    action()
    return applet.page.evaluate("settled => lap(settled)", settled)


def pressing(applet, name):
    return lap(applet, lambda: applet.press(name, wait=False))


def load(applet, path):
    """Milliseconds to the preview, and from there to the desk."""
    applet.press("Import")
    field = applet.locator("input[type=file]")
    preview = lap(applet, lambda: field.set_input_files(path), ANSWERED + " .preview")
    return preview, pressing(applet, "Put on the desk")


def time_actions(applet, path):
    times = dict(zip(("Import: preview", "Import: to the desk"), load(applet, path), strict=True))

    def press(*names, label=None):
        for name in names:
            times[label or name] = pressing(applet, name)

    def stroke(brush, *path):
        applet.press(brush)
        times[brush] = lap(applet, lambda: applet.drag(*path, wait=False))

    stroke("One point", (300, 350))
    stroke("Scatter", (320, 350))
    stroke("Move", (300, 350), (280, 340))
    press("Random")
    stroke("Erase", (303, 200), (310, 210))
    press("Undo", "Redo", "Standardise")
    applet.press("Undo")
    for tab in ("PCA", "Neural PCA", "GSOM", "SOM"):
        times["Change tab"] = lap(applet, lambda tab=tab: applet.tab(tab, wait=False))
        if tab == "SOM":
            press("Random init", "PCA init")
            applet.type("Nodes", 30)
        press("Learn", label=f"Learn, {tab}")
        applet.press("First step")
    press("Next step", "Pin")
    times["Slowest overlay"] = max(pressing(applet, name) for name in OVERLAYS)
    press("Next step", label="Next step, all overlays")
    applet.press(*OVERLAYS)
    press("Share")
    applet.press("Close", "Export")
    press("Points (CSV)", "History (CSV)", "Picture (SVG)", "Python script", "Scene file")
    applet.press("Close")
    began = time.perf_counter()
    applet.reload()
    times["Reload, with four histories"] = 1000 * (time.perf_counter() - began)
    applet.page.evaluate(STOPWATCH)
    applet.tab("Data set")
    press("Clear all")
    return times


def overlay_step(applet, path):
    load(applet, path)
    applet.tab("SOM").type("Nodes", 30).press("Learn", "First step", *OVERLAYS)
    return statistics.median(pressing(applet, "Next step") for _ in range(9))


def playback(applet, path):
    load(applet, path)
    applet.tab("GSOM").press("Learn", "First step").type("Delay (ms)", 10).press("Play")
    return applet.page.evaluate(FRAMES_A_SECOND)


@contextmanager
def browsing():
    """Gives a function that opens the applet with a query, in place of the page before."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with Server() as server, sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=program, args=SWITCHES)

        def opened(query=""):
            for context in browser.contexts:
                context.close()
            page = browser.new_page(viewport={"width": 1024, "height": 768})
            page.set_default_timeout(120_000)
            applet = Applet(page).goto(server.url + query)
            page.evaluate(STOPWATCH)
            return applet

        yield opened


def main():
    with browsing() as opened, tempfile.TemporaryDirectory() as folder:

        def measured(measure, rows, file_of=table_file):
            return measure(opened(), file_of(folder, rows))

        columns = [measured(time_actions, min(size, SIZES[-1] - SPARE)) for size in SIZES]
        rows = ([name, *(f"{times[name]:,.0f}" for times in columns)] for name in columns[0])
        print_table(["milliseconds", *(f"{size:,} points" for size in SIZES)], rows)
        step, frames = measured(overlay_step, 5000), measured(playback, 20_000)
        text, book = (sum(measured(load, 100_000, kind)) for kind in (table_file, workbook_file))
    targets = {
        f"a step with all overlays over 5,000 points, {step:.0f} ms (100)": step <= 100,
        f"playback over 20,000 points, {frames:.0f} frames a second (30)": frames >= 30,
        f"a CSV file of 100,000 rows to the desk, {text:,.0f} ms (1,500)": text <= 1500,
        f"a workbook of 100,000 rows to the desk, {book:,.0f} ms (1,500)": book <= 1500,
    }
    for target, met in targets.items():
        print(f"{'Met' if met else 'MISSED'}: {target}")
    print(machine())
    sys.exit(not all(targets.values()))


if __name__ == "__main__":
    main()
