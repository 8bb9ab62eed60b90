"""What must keep up with a lecturer's hand, in a real browser."""

import statistics
import sys

from tests.benchmarks.actions import FRAMES_A_SECOND, browsing, lap, pressing
from tests.benchmarks.timing import machine, print_table
from tests.browser.driver import SETTLED

#: Counts the answers that redraw the desk's axes while a drag goes on for three seconds.
TURNS_A_SECOND = """async () => {
  const desk = document.getElementById("desk")
  const {left, top, width, height} = desk.getBoundingClientRect()
  let [frames, shown] = [0, null]
  const began = performance.now()
  while (performance.now() - began < 3000) {
    const clientX = left + width * (0.5 + 0.3 * Math.sin((performance.now() - began) / 700))
    const clientY = top + height / 2
    desk.dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, clientX, clientY}))
    await new Promise(requestAnimationFrame)
    const axes = document.getElementById("grid").innerHTML
    if (axes !== shown) frames++
    shown = axes
  }
  return frames / 3
}"""


def median_of(times):
    return statistics.median(list(times))


def choosing(applet, menu, value):
    return lap(applet, lambda: applet.control("combobox", menu).select_option(value))


def sliding(applet, name, key="ArrowRight"):
    slider = applet.control("slider", name)
    return median_of(lap(applet, lambda: slider.press(key)) for _ in range(9))


def following(applet):
    applet.learn().tab("Data set").press("One point")
    spots = [(40 + 9 * n, 380) for n in range(9)]
    return median_of(lap(applet, lambda s=s: applet.click(s, wait=False)) for s in spots)


def turning(applet):
    applet.learn()
    with applet.dragging((300, 200)):
        return applet.page.evaluate(TURNS_A_SECOND)


def map_playing(applet):
    applet.type("Delay (ms)", 20)
    start = lap(applet, lambda: applet.press("Learn", wait=False), SETTLED + "[data-playing]")
    applet.press("Last step")
    frames = FRAMES_A_SECOND.replace("4000", "900").replace("/ 4", "/ 0.9")
    return start, applet.press("Play").page.evaluate(frames)


def figures(opened):
    """(what, figure, target), where a negative target is a floor."""
    digits = "?data=digits&method=pca&components=10&show=reconstruction,loadings"
    applet = opened(digits).learn()
    yield "digits: a change of k (ms)", sliding(applet, "Components kept"), 100
    axes = (choosing(applet, "Up axis", f"pc{number}") for number in range(3, 12))
    yield "digits: a change of projection (ms)", median_of(axes), 100
    applet.press("First step")
    yield "digits: a step (ms)", median_of(pressing(applet, "Next step") for _ in range(9)), 100
    applet = opened("?data=digits&method=pca&axes=pc1,pc2,pc3")
    yield "digits: turning 1,797 points (frames a second)", turning(applet), -30
    for method in ("pca", "som", "gsom", "oja", "kmeans", "kohonenmap"):
        yield (
            f"Follow on 500 points, {method} (ms)",
            following(opened(f"?data=spiral&method={method}")),
            100,
        )
    applet = opened("?data=spiral&method=som").learn()
    for name in ("Radius", "Nodes"):
        yield f"the {name} slider on 500 points (ms)", sliding(applet, name), 100
    start, frames = map_playing(opened("?data=digits&method=kohonenmap&rows=20&columns=20"))
    yield "a 20 × 20 map of digits starts to play (ms)", start, 1000
    yield "and plays with its U-matrix (frames a second)", frames, -30


def main():
    missed = []

    def rows(opened):
        for what, figure, target in figures(opened):
            if figure > target if target > 0 else figure < -target:
                missed.append(what)
            yield what, f"{figure:,.0f}", abs(target)

    with browsing() as opened:
        print_table(["what", "figure", "target"], rows(opened))
    print(f"MISSED: {'; '.join(missed)}" if missed else "Met: all", machine(), sep="\n")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
