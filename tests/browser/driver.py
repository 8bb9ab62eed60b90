"""The applet as a user meets it. Places are in desk coordinates: 607 by 400, with y up."""

import csv
import io
import json
import os
import re
from contextlib import contextmanager

import numpy as np

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH

#: A bound for a loaded machine; no passing test waits it out.
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 60_000))
ANSWERED = "#applet[data-link=live]:not([data-waiting])"
SETTLED = ANSWERED + ":not([data-learning])"

METHOD_TABS = ("PCA", "SOM", "GSOM", "Neural PCA")
TABS = ("Data set", *METHOD_TABS, "Std. data")
DIALOGS = ("Lessons", "Import", "Export", "Share", "Help", "Options")


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


class Applet:
    """Drives a page, or one `frame` of it. An action waits for its answer unless `wait=False`."""

    def __init__(self, page, frame=None, within=None):
        """`within` locates the element round a component."""
        self.page, self.frame = page, frame or page.main_frame
        self.scope = within or self.frame
        self.locator = self.scope.locator
        self.root, self.desk = self.locator("#applet"), self.locator("#desk")
        self.count, self.notice = self.locator("#count"), self.locator("#notice")
        self.dialog = self.scope.get_by_role("dialog")

    def goto(self, address):
        self.frame.goto(address)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self, state=SETTLED):
        """Wait until every action is answered and learning is over. A history may still play."""
        self._until("state => root.matches(state)", state)
        return self

    def _until(self, condition, argument=None):
        """`condition` is a JavaScript function, in which `root` is the applet's element."""
        whole = self.scope is self.frame
        element = None if whole else self.root.element_handle()
        self.frame.wait_for_function(
            f"""([element, argument]) => {{
              const root = element ?? document.getElementById("applet")
              return root && ({condition})(argument)
            }}""",
            arg=[element, argument],
        )

    def _done(self, wait):
        return self.settle() if wait else self

    # Controls

    def control(self, role, name):
        """While a dialog is open, only its controls can be reached."""
        scope = self.dialog if self.dialog.count() else self.scope
        return scope.get_by_role(role, name=name, exact=True)

    def button(self, name):
        return self.control("button", name)

    def field(self, name):
        return self.control("spinbutton", name)

    def press(self, *names, wait=True):
        for name in names:
            self.button(name).click()
            self._done(wait)
        return self

    def tab(self, name, wait=True):
        self.control("tab", name).click()
        return self._done(wait)

    def type(self, name, value, wait=True):
        """Type over a number field, and leave it."""
        self.field(name).click(click_count=3)
        self.page.keyboard.press("Backspace")
        self.page.keyboard.type(str(value))
        return self.keys("Tab", wait=wait)

    def select(self, name, label):
        self.control("combobox", name).select_option(label=label)
        return self.settle()

    def tick(self, name):
        """Click a checkbox, whichever way it stands."""
        self.control("checkbox", name).click()
        return self.settle()

    def keys(self, *keys, wait=True):
        for key in keys:
            self.page.keyboard.press(key)
        return self._done(wait)

    def learn(self):
        """Press Learn, and go to the end of the history."""
        return self.press("Learn", "Last step")

    # The desk

    def on_screen(self, *places):
        self.desk.scroll_into_view_if_needed()
        box = self.desk.bounding_box()
        zoom_x, zoom_y = box["width"] / DESK_WIDTH, box["height"] / DESK_HEIGHT
        return [(box["x"] + x * zoom_x, box["y"] + (DESK_HEIGHT - y) * zoom_y) for x, y in places]

    def hover(self, place):
        self.page.mouse.move(*self.on_screen(place)[0])
        return self.settle()

    def click(self, *places, wait=True):
        for spot in self.on_screen(*places):
            self.page.mouse.click(*spot)
        return self._done(wait)

    @contextmanager
    def dragging(self, *path, steps=1):
        """Drag along `path`, and keep the button down to the end of the block."""
        first, *rest = self.on_screen(*path)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for spot in rest:
            self.page.mouse.move(*spot, steps=steps)
        yield
        self.page.mouse.up()

    def drag(self, *path, steps=1, wait=True):
        with self.dragging(*path, steps=steps):
            pass
        return self._done(wait)

    def draw(self, *places):
        """Put one point at each place."""
        return self.tab("Data set").press("One point").click(*places)

    # What the page says

    def point_count(self):
        return int(re.sub(r"\D", "", self.count.inner_text()))

    def step(self):
        """(k, N) of "Step k from N"."""
        found = re.search(r"Step (\d+) from (\d+)", self.locator("#history").text_content())
        return int(found[1]), int(found[2])

    def tableau(self):
        """Each row's FVU as a fraction, or None where it has none."""
        rows = self.locator("#tableau tbody tr").evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        )
        return {
            name: float(text[:-1].replace(",", "")) / 100 if text.endswith("%") else None
            for name, text in rows
        }

    def overflow(self):
        """How many pixels the page can scroll, across and down."""
        return self.locator("html").evaluate(
            "page => [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight]"
        )

    # What the page gives

    def download(self, button):
        """The bytes of the file that a button saves."""
        with self.page.expect_download() as saved:
            self.press(button, wait=False)
        self.settle()
        return saved.value.path().read_bytes()

    def export(self, button):
        content = self.press("Export").download(button)
        self.press("Close")
        return content

    def saved_points(self):
        """The points as Export saves them: an (m, 2) array in the data's own units."""
        return np.array([row[:2] for row in csv_rows(self.export("Points (CSV)"))[1:]], float)

    def scene(self):
        return json.loads(self.export("Scene file"))

    def link(self):
        address = self.press("Share").control("textbox", "Link").input_value()
        self.press("Close")
        return address

    def upload(self, name, content):
        """Choose a file in the Import dialog."""
        if not self.dialog.count():
            self.press("Import")
        with self.page.expect_file_chooser() as chooser:
            self.dialog.locator("label:has(input[type=file])").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
        # The page empties the field once it has read the file.
        self._until("() => !root.querySelector('input[type=file]')?.value")
        return self.settle()
