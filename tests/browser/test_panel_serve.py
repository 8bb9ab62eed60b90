"""`panel serve app` works in a checkout."""

import pytest
from playwright.sync_api import expect

from tests.browser.oracles import least_fvu, shown
from tests.browser.pixels import GREY, expect_marks
from tests.browser.servers import PanelServer


@pytest.fixture
def url(tmp_path):
    (tmp_path / "week1.md").write_text("@format pcasom lesson 1\n# Our week\n## Look\nAt it.\n")
    with PanelServer("--num-procs", 2, "--args", "--lessons", tmp_path) as server:
        yield server.url


def test_draw_learn_and_open_a_lesson_of_ones_own(applet):
    places = [(100, 100), (250, 300), (500, 280)]

    expect_marks(applet.draw(*places), GREY, at=places)

    assert applet.tab("PCA").learn().tableau()["PCA"] == shown(least_fvu(places))

    applet.page.get_by_role("button", name="Lessons").click()
    expect(applet.page.get_by_role("dialog")).to_contain_text("Our week")
