"""The applet with no pointer at all."""

import pytest
from playwright.sync_api import expect

from tests.browser.oracles import least_fvu, same_places, saved_start, scene_with, shown

MOST_STOPS = 70
MIDDLE_X, MIDDLE_Y = 303.5, 200


def reach(applet, control, key="Tab"):
    for _ in range(MOST_STOPS):
        if control.evaluate("control => control === document.activeElement"):
            return applet
        applet.page.keyboard.press(key)
    return pytest.fail(f"Tab never reaches {control}")


def test_draw_start_learn_and_step(applet):
    points = [(MIDDLE_X, 200), (MIDDLE_X + 30, 210), (MIDDLE_X + 29, 180)]
    reach(applet, applet.button("One point")).keys("Enter")
    reach(applet, applet.desk).keys("Enter", *["ArrowRight"] * 3, "ArrowUp", "Space")
    expect(applet.locator("#brush")).to_be_visible()
    applet.keys(*["ArrowDown"] * 3, "Shift+ArrowLeft", "Enter")

    reach(applet, applet.control("tab", "Data set"), "Shift+Tab").keys("ArrowRight")
    reach(applet, applet.desk).keys("Enter", "ArrowLeft", "ArrowUp", "Enter")
    reach(applet, applet.button("Learn"), "Shift+Tab").keys("Enter").keys("End")

    assert applet.tableau()["PCA"] == shown(least_fvu(points))
    last = applet.step()[1]
    assert applet.keys("ArrowLeft").step() == (last - 1, last)
    assert applet.saved_points() == same_places(points)
    assert saved_start(applet, "pca") == same_places([points[2], (MIDDLE_X + 19, 190)])


def test_move_and_erase(visitor):
    points = [(MIDDLE_X, 200), (MIDDLE_X + 40, 200), (MIDDLE_X + 80, 200), (50, 50)]
    applet = visitor.open(scene_with(points, brush="move", caliber=5))

    reach(applet, applet.desk).keys("Enter", "ArrowUp", "ArrowUp", "Enter", *["ArrowDown"] * 2)
    reach(applet, applet.button("Erase"), "Shift+Tab").keys("Space")
    reach(applet, applet.desk).keys("Shift+Enter", *["ArrowRight"] * 9, "Shift+Enter")

    assert applet.saved_points() == same_places([(MIDDLE_X, 220), (50, 50)])


def test_arrows_move_between_tabs(applet):
    reach(applet, applet.control("tab", "Data set"))
    tour = [("ArrowRight", "PCA"), ("End", "Std. data"), ("ArrowLeft", "Neural PCA")]
    for key, name in [*tour, ("Home", "Data set"), ("ArrowLeft", "Std. data")]:
        applet.keys(key)
        expect(applet.control("tab", name)).to_be_focused()
        expect(applet.frame.get_by_role("tab", selected=True)).to_have_accessible_name(name)


def test_a_dialog_takes_the_focus_and_gives_it_back(visitor):
    applet = visitor.open("?data=arc&method=som")
    reach(applet, applet.button("Options")).keys("Enter")
    expect(applet.dialog.locator(":focus")).to_have_count(1)

    reach(applet, applet.field("Neighbourhood radius")).keys("ArrowUp").keys("ArrowUp")
    applet.keys("Escape")

    expect(applet.dialog).to_be_hidden()
    expect(applet.button("Options")).to_be_focused()
    assert applet.scene()["models"]["som"]["options"]["radius"] == 5


def test_the_focus_survives_a_button_that_goes_away(applet):
    """Or the next Tab would begin again at the top of the page."""
    reach(applet, applet.button("Play an example")).keys("Enter")
    expect(applet.root.locator(":focus")).to_have_count(1)


def test_space_after_a_click_on_a_button_works_the_player(visitor):
    applet = visitor.open("?data=spiral&method=gsom").learn().press("Hide error")
    applet.keys("Space")
    expect(applet.button("Pause")).to_be_visible()
    expect(applet.button("Show error")).to_be_focused()
