"""The static site's size, its start, and the spiral in it: python -m tests.benchmarks.site"""

import shutil
import tempfile
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from playwright.sync_api import sync_playwright

from pcasom.app.static_site import build_site, runtime
from pcasom.app.static_site.packing import read_folder, write_folder
from pcasom.datasets import standard
from pcasom.engine import GSOM, Cloud
from tests.app.helpers import FakePage
from tests.benchmarks.spiral import OPTIONS
from tests.benchmarks.timing import best_seconds, finish, print_table
from tests.browser.conftest import SWITCHES
from tests.browser.driver import PATIENCE_MS, SETTLED, Applet
from tests.browser.site_host import Handler, StaticHost

REPEATS = 2
SPIRAL = "data=spiral&method=gsom&" + "&".join(f"{name}={OPTIONS[name]}" for name in OPTIONS)
#: Runs in every page, so that the clock is the page's own.
STOPWATCH = f"""
window.settled = () => new Promise((resolve) => {{
  const check = () => document.querySelector("{SETTLED}") && resolve(performance.now() / 1000)
  new MutationObserver(check).observe(document, {{subtree: true, attributes: true}})
}})
window.usable = settled()
"""
LEARN = """async (button) => {
  const began = performance.now() / 1000
  button.click()
  return await settled() - began
}"""
#: The peer: Pyodide as it is published, in a worker, up to the end of `import numpy`.
BARE = {
    "index.html": b"""<script>window.usable = new Promise((resolve) => {
      new Worker("bare.js", {type: "module"}).onmessage = () => resolve(performance.now() / 1000)
    })</script>""",
    "bare.js": b"""import {loadPyodide} from "./pyodide.mjs"
      const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer())
      const pyodide = await loadPyodide()
      pyodide.unpackArchive(await wheel, "wheel")
      pyodide.runPython("import numpy")
      postMessage(null)""",
}


class Modern(Handler):
    guess_type = SimpleHTTPRequestHandler.guess_type


@contextmanager
def new_profile(playwright):
    with tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=SWITCHES
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(STOPWATCH)
        yield context.new_page()
        context.close()


def bare_start(playwright):
    numpy = runtime.fetch(runtime.WHEELS[0]).read_bytes()
    with tempfile.TemporaryDirectory() as folder, new_profile(playwright) as page:
        write_folder(Path(folder), runtime.pyodide_files() | BARE | {"numpy.whl": numpy})
        with StaticHost(folder, handler=Modern) as host:
            page.goto(host.url)
            return page.evaluate("usable")


def visits(playwright, url):
    """Seconds for a first visit, a second visit and the spiral, in a new profile on disk."""
    with new_profile(playwright) as page:
        seconds = []
        for _ in range(2):
            page.goto("about:blank")
            page.goto(url)
            seconds.append(page.evaluate("usable"))
            page.evaluate("navigator.serviceWorker.ready.then(() => null)")
        applet = Applet(page).goto(f"{url}?{SPIRAL}")
        seconds.append(applet.button("Learn").evaluate(LEARN))
    return seconds


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        StaticHost(folder) as host,
        sync_playwright() as playwright,
    ):
        build_site(Path(folder))
        url, files = host.url, read_folder(Path(folder)).values()
        rounds = [(bare_start(playwright), *visits(playwright, url)) for _ in range(REPEATS)]
    peer, first, second, spiral = map(min, zip(*rounds, strict=True))
    size = sum(map(len, files)) / 1e6

    def engine():
        cloud = Cloud(standard("spiral"))
        return [step.fvu(cloud) for step in GSOM(**OPTIONS).steps(cloud)]

    bare = best_seconds(engine, REPEATS)
    native = best_seconds(lambda: FakePage(SPIRAL).act("learn"), REPEATS)
    print_table(
        ["measure", f"best of {REPEATS}"],
        [
            ["size on disk", f"{size:.1f} MB"],
            ["bare Pyodide importing numpy", f"{peer:.1f} s"],
            ["first visit", f"{first:.1f} s ({first / peer:.2f}×)"],
            ["second visit", f"{second:.1f} s"],
            ["spiral in the site, from click to history", f"{spiral:.2f} s"],
            ["spiral in the native applet", f"{native:.2f} s ({spiral / native:.1f}×)"],
            ["spiral in the native engine alone", f"{bare:.2f} s ({spiral / bare:.1f}×)"],
        ],
    )
    finish(
        "12 MB, usable in 1.4 times bare Pyodide, the spiral in 5 times the native applet",
        size <= 12 and second < first <= 1.4 * peer and spiral <= 5 * native,
    )


if __name__ == "__main__":
    main()
