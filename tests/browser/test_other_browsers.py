"""The main job in Firefox and WebKit: draw, Learn, reload and Share."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.browser.driver import SETTLED
from tests.browser.oracles import least_fvu, shown
from tests.browser.other_browsers import Firefox, WebKit
from tests.browser.pixels import eventually

EVERYWHERE = """function everywhere(selector, root = document) {
  const shadows = [...root.querySelectorAll("*")].map((each) => each.shadowRoot).filter(Boolean)
  return [...root.querySelectorAll(selector), ...shadows.flatMap((r) => everywhere(selector, r))]
}"""
# As shares of the desk's width and height, from its top left corner.
STROKE = [(0.15, 0.8), (0.3, 0.55), (0.5, 0.5), (0.65, 0.3), (0.85, 0.2)]


class Student:
    def __init__(self, browser):
        self.browser = browser

    def each(self, selector, reading):
        """`reading` is an expression of the element `e`. Shadow roots are searched too."""
        found = f"({EVERYWHERE})({json.dumps(selector)})"
        return self.browser.evaluate(f"{found}.map((e) => {reading})")

    def settle(self):
        eventually(lambda: self.each(SETTLED, "true"), "The applet did not settle")

    def reload(self):
        """Firefox may report a reload as over while the old page still stands."""
        age = "performance.timeOrigin"
        born = self.browser.evaluate(age)
        self.browser.reload()
        eventually(lambda: self.browser.evaluate(age) > born + 1, "The page did not reload")
        self.settle()

    def stroke(self, box, shares):
        left, top, width, height = box
        first, *rest = (
            {"type": "pointerMove", "x": round(left + x * width), "y": round(top + y * height)}
            for x, y in shares
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.browser.point([first, down, *rest, up])
        self.settle()

    def boxes(self, selector):
        """The visible elements' boxes, by their names."""
        box = "(({x, y, width, height}) => [x, y, width, height])(e.getBoundingClientRect())"
        found = self.each(selector, f"[e.ariaLabel || e.textContent.trim(), {box}]")
        return {name: box for name, box in found if box[2]}

    def press(self, *names):
        for name in names:
            self.stroke(self.boxes("button")[name], [(0.5, 0.5)])

    def draw(self, shares):
        self.stroke(*self.boxes("#desk").values(), shares)

    def work(self):
        """What the page says of the points and of PCA's result."""
        return self.each("#count, #tableau tbody tr", "e.textContent")


@pytest.fixture(params=[Firefox, WebKit], ids=lambda kind: kind.__name__)
def student(request, tmp_path):
    with ExitStack() as stack:
        yield Student(request.param(tmp_path, stack))


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # within Selenium
def test_the_main_job(student, url, visitor):
    student.browser.goto(url)
    student.settle()
    student.draw(STROKE)
    student.press("PCA", "Learn", "Last step")
    work = student.work()
    assert int(re.sub(r"\D", "", work[0])) > len(STROKE)

    student.reload()
    assert student.work() == work

    student.press("Share")
    eventually(lambda: student.each("[aria-label=Link]", "e.value"), "Share gave no link")
    (link,) = student.each("[aria-label=Link]", "e.value")
    friend = visitor.open(url=link)
    assert friend.locator("#count, #tableau tbody tr").all_text_contents() == work
    assert friend.tableau()["PCA"] == shown(least_fvu(friend.saved_points()))
