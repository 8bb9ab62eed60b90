"""A lecturer and some phones, on servers with two workers."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.classes import PHONE, card, join, own_folder, start_class, tap
from tests.browser.driver import Applet, csv_rows
from tests.browser.servers import PanelServer, Server
from tests.browser.test_accessibility import findings

INKED = "ink => ink.getContext('2d').getImageData(0, 0, ink.width, ink.height).data.some(Boolean)"


@pytest.fixture
def hall(request, tmp_path):
    kind, option = getattr(request, "param", (Server, "--workers"))
    with kind(option, 2, env=own_folder(tmp_path)) as running:
        yield running


@pytest.fixture
def url(hall):
    return hall.url


def test_a_lecture_from_start_to_end(visitor, applet):
    address = start_class(applet)
    ann, bob = join(visitor, address), join(visitor, address)
    expect(ann.control("tab", "PCA")).to_be_hidden()
    assert ann.overflow() == applet.overflow() == [0, 0]
    ann.control("textbox", "Your name (optional)").fill("Ann")

    tap(ann, (100, 100), (250, 300))
    tap(bob, (500, 280)).drag((100, 300), (300, 100), steps=5)  # a swipe is no point
    expect(applet.count).to_have_text("3 points")
    before = applet.tab("PCA").learn().tableau()["PCA"]
    tap(bob, (550, 50))
    expect(applet.count).to_have_text("4 points")
    assert applet.settle().tableau()["PCA"] > before

    applet.press("Ask", "Type a question").control("textbox", "Question").fill("Steep?")
    applet.control("textbox", "Choices, one a line").fill("*No\nYes")
    applet.press("Ask")
    ann.press("No").reload()
    bob.press("Yes")
    expect(card(applet)).to_contain_text("2 of 2 have answered")
    applet.press("Reveal")
    expect(card(ann)).to_contain_text("You were right.")
    assert findings(applet) == findings(ann) == []

    applet.press("Lines", "Ask for lines")
    expect(card(ann)).to_contain_text("Lay the line")
    ann.drag((100, 200), (500, 180), steps=5)
    applet.press("Reveal the lines", "Reveal PCA's")
    expect(card(ann)).to_contain_text("Your line leaves")
    assert "Ann" not in applet.root.inner_text()

    applet.press("Send", "Send my scene")
    expect(bob.control("tab", "PCA")).to_have_attribute("aria-selected", "true")
    assert bob.settle().point_count() == 4
    assert bob.press("Undo").reload().point_count() == 2

    rows = csv_rows(applet.press("End").download("Save answers (CSV)"))
    assert [row[:4] for row in rows[1:]] == [["1", "Ann", "2", "No"], ["2", "", "2", "Yes"]]
    applet.press("End the class")
    expect(ann.notice).to_have_text("The class has ended.")


@pytest.mark.console_errors
def test_a_restart_a_reload_and_a_closed_tab_lose_nothing(visitor, applet, hall):
    places = [(100, 100), (250, 300), (500, 280)]
    phone = tap(join(visitor, start_class(applet)), places[0])
    hall.stop()
    expect(phone.root).to_have_attribute("data-link", "lost")
    tap(phone, places[1], wait=False)
    assert phone.locator("#ink").evaluate(INKED)
    phone.page.set_viewport_size({"width": 750, "height": 340})
    expect(phone.desk).to_be_in_viewport(ratio=0.99)
    phone.page.wait_for_function(f"({INKED})(document.getElementById('ink'))")
    phone.page.set_viewport_size(PHONE["viewport"])
    hall.start()
    tap(phone.settle().reload(), places[2])
    expect(card(phone)).to_contain_text("2 of 5 left")
    expect(applet.reload().count).to_have_text("3 points")

    applet.press("Ask", "Type a question").control("textbox", "Question").fill("Why?")
    applet.press("Ask")
    phone.control("textbox", "Your answer").fill("Because")
    hall.stop()
    expect(phone.locator("#banner")).to_be_in_viewport()
    phone.press("Send", wait=False)
    hall.start()
    expect(card(applet)).to_contain_text("1 of 1 have answered")
    applet.settle().press("One desk", "Collect points")

    again = Applet(applet.page.context.new_page())
    applet.page.close()
    again.goto(hall.url).press("Class", "Return to your class")
    expect(again.count).to_have_text("3 points")
    np.testing.assert_allclose(again.settle().saved_points(), places, atol=2)


@pytest.mark.parametrize("hall", [(PanelServer, "--num-procs")], indirect=True)
def test_panel_serve_holds_a_class(visitor, applet):
    address = start_class(applet)
    for _ in range(3):
        tap(join(visitor, address), (100, 100))
    expect(applet.count).to_have_text("3 points")
