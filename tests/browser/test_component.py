"""`Applet` twice on a page among other widgets, and in JupyterLab."""

import json
import os
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Applet
from tests.browser.oracles import least_fvu, shown
from tests.browser.pixels import GREY, expect_marks
from tests.browser.servers import CHECKOUT, PanelServer, Server, free_port

PLACES = [(100, 100), (250, 300), (500, 280)]
HOST_STATE = """[document.title, location.href, history.length, history.state,
  localStorage.length, sessionStorage.length, getComputedStyle(document.body).font]"""


@pytest.fixture(scope="module")
def url():
    with PanelServer(script="tests/browser/two_applets.py") as server:
        yield server.url


@pytest.fixture
def applets(visitor):
    page = visitor.page(viewport={"width": 1100, "height": 1750})
    page.goto(visitor.url + "?data=ring")
    return [Applet(page, within=page.locator(name)).settle() for name in (".first", ".second")]


def test_two_applets_keep_apart_and_python_follows(applets):
    first, second = applets
    page = first.page
    assert (first.point_count(), second.point_count()) == (0, 3)

    expect_marks(first.draw(*PLACES), GREY, at=PLACES)
    assert first.tab("PCA").learn().tableau()["PCA"] == shown(least_fvu(PLACES))
    expect(page.get_by_text(f"has 3 points and {first.step()[1] + 1} records")).to_be_visible()

    second.tab("PCA").learn()
    assert second.tableau()["PCA"] == shown(least_fvu([[0, 0], [1, 2], [4, 3]]))
    page.get_by_role("button", name="Load a square").click()
    expect(first.count).to_have_text("4 points")
    expect(page.get_by_text("has 4 points and no records")).to_be_visible()
    assert (first.press("Undo").point_count(), second.point_count()) == (3, 3)


def test_it_reaches_nothing_outside_itself(applets):
    first, second = applets
    page, notes = first.page, first.page.get_by_label("Notes")
    before = page.evaluate(HOST_STATE)
    first.draw(*PLACES).tab("PCA").learn()
    second.draw((50, 50)).keys("Control+z")
    assert (first.point_count(), second.point_count()) == (3, 3)

    last = first.step()
    first.press("Help")
    notes.click()  # its dialog blocks only the applet
    page.keyboard.type("a b")
    second.keys("Home", "Control+z")
    assert first.keys("Escape").dialog.is_visible()
    first.button("Close").focus()
    expect(first.keys("Escape").dialog).to_be_hidden()

    assert (first.step(), first.point_count()) == (last, 3)
    assert page.evaluate(HOST_STATE) == before
    assert page.evaluate("indexedDB.databases()") == []


def test_each_is_laid_out_by_its_own_size(applets):
    wide, narrow = applets
    for applet, beside in ((wide, True), (narrow, False)):
        desk, side = applet.desk.bounding_box(), applet.locator(".side").bounding_box()
        assert (side["x"] > desk["x"] + desk["width"]) == beside
        assert applet.locator(".window").evaluate("box => box.scrollWidth == box.clientWidth")


def test_share_offers_a_file_as_there_is_no_address(applets):
    first, second = applets
    expect(first.button("Class")).to_have_count(0)
    scene_file = second.press("Share").download("Save scene file")
    expect(second.control("textbox", "Link")).to_have_count(0)
    assert first.upload("scene.json", scene_file).point_count() == 3


class JupyterLab(Server):
    def command(self):
        self.port = self.port or free_port()
        return ["jupyterlab", "--ip=127.0.0.1", f"--port={self.port}", *self.arguments]


CELLS = [
    "import pandas as pd, panel as pn\npn.extension(inline=True)",
    "from pcasom.app.applet import Applet\napplet = Applet(height=560)\napplet",
    'print("drawn", applet.points.round().tolist(), len(applet.history))',
    'applet.points = pd.DataFrame({"mass": [1, 2, 4, 8, 9], "size": [3, 1, 4, 1, 5]})',
    "applet",
]


@pytest.fixture
def lab(tmp_path):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [{**blank, "source": source} for source in CELLS]
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    (tmp_path / "week.ipynb").write_text(json.dumps(notebook))
    shutil.copy(CHECKOUT / "docs" / "lab.ipynb", tmp_path)
    homes = {f"JUPYTER_{part}_DIR": str(tmp_path / part) for part in ("CONFIG", "DATA", "RUNTIME")}
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    with JupyterLab(
        *("--no-browser", "--allow-root", "--IdentityProvider.token=test"),
        *(f"--ServerApp.root_dir={tmp_path}", "--LabApp.extension_manager=readonly"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        env={**os.environ, **homes, "PATH": path, "IPYTHONDIR": str(tmp_path / "ipython")},
    ) as server:
        yield f"http://127.0.0.1:{server.port}/lab/tree/week.ipynb?token=test"


@pytest.mark.console_errors  # JupyterLab logs some of its own
def test_in_jupyterlab_the_next_cell_reads_and_sets_the_points(visitor, lab):
    visitor.allow(lab)
    page = visitor.page(viewport={"width": 1400, "height": 1800})
    page.goto(lab)
    cells = page.locator(".jp-Notebook .jp-CodeCell")
    expect(page.get_by_text("| Idle")).to_be_visible()

    def run(number):
        cells.nth(number).locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        expect(cells.nth(number).locator(".jp-InputPrompt")).to_contain_text(f"[{number + 1}]")
        return cells.nth(number)

    run(0)
    applet = Applet(page, within=run(1)).settle()
    expect_marks(applet.draw(*PLACES, (9, 9)).keys("Control+z", "a"), GREY, at=PLACES)
    records = applet.tab("PCA").learn().step()[1] + 1
    expect(cells).to_have_count(len(CELLS))  # the notebook took no key for a command

    expect(run(2)).to_contain_text(f"drawn {applet.saved_points().round().tolist()} {records}")
    run(3)
    expect(applet.count).to_have_text("5 points")
    expect(applet.locator("#grid")).to_contain_text("mass")

    again = Applet(page, within=run(4)).settle()
    again.tab("Data set").press("Random")
    expect(applet.count).to_have_text("15 points")
    assert applet.press("Clear all", "Play an example").step()[1] > 20


@pytest.mark.console_errors
def test_the_lab_runs_and_its_own_rule_learns_on_the_desk(visitor, lab):
    visitor.allow(lab)
    page = visitor.page(viewport={"width": 1400, "height": 4500})  # so that every cell is drawn
    page.goto(lab.replace("week", "lab"))
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()

    applet = Applet(page, within=page.locator(".jp-CodeCell", has_text="lab = Applet")).settle()
    least = applet.tab("PCA").learn().tableau()["PCA"]
    own = applet.select("Rule", "Sign rule").learn().tableau()["Sign rule"]

    assert least < own < 2 * least
    expect(page.locator(".jp-OutputArea", has_text="Sign rule: turns")).to_be_visible()
