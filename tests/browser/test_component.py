"""`Applet` twice on a page among other widgets, and in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Applet
from tests.browser.oracles import least_fvu, shown
from tests.browser.pixels import GREY, expect_marks
from tests.browser.servers import PanelServer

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
