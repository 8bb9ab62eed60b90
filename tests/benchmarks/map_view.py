"""A 20 × 20 map of digits in a real browser: python -m tests.benchmarks.map_view"""

import os
import shutil
import statistics
import sys

from playwright.sync_api import sync_playwright

from tests.benchmarks.actions import STOPWATCH, lap
from tests.benchmarks.timing import machine
from tests.browser.conftest import SWITCHES
from tests.browser.servers import Server
from tests.browser.visitor import Visitor

ADDRESS = "?data=digits&method=kohonenmap&rows=20&columns=20"
# The history is too short to play for long, so this drags the scrubber one step a frame.
FRAMES_A_SECOND = """async () => {
  const scrubber = document.getElementById("scrubber")
  const cells = [...document.querySelectorAll("#map path")]
  const fills = () => cells.map((cell) => cell.getAttribute("fill")).join()
  const began = performance.now()
  let [frames, last] = [0, null]
  for (let step = 0; performance.now() - began < 3000; step++) {
    scrubber.value = step % 30
    scrubber.dispatchEvent(new Event("input", {bubbles: true}))
    await new Promise(requestAnimationFrame)
    frames += last !== (last = fills())
  }
  return frames / 3
}"""


def measured(visitor):
    applet = visitor.open(ADDRESS)
    applet.page.evaluate(STOPWATCH)
    wait = lap(applet, applet.button("Learn").click, "#applet[data-playing]")
    frames = applet.page.evaluate(FRAMES_A_SECOND)
    applet.page.close()
    return wait, frames


def main():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with Server() as server, sync_playwright() as tool:
        visitor = Visitor(tool.chromium.launch(executable_path=program, args=SWITCHES), server.url)
        wait, frames = map(
            statistics.median, zip(*(measured(visitor) for _ in range(3)), strict=True)
        )
    print(f"It plays {wait:,.0f} ms after Learn (1,000), at {frames:.0f} frames a second (30).")
    print(machine())
    sys.exit(wait > 1000 or frames < 30)


if __name__ == "__main__":
    main()
