"""The history bar, its keys and playback."""

import pytest
from playwright.sync_api import expect

from pcasom.datasets import standard
from pcasom.engine import SOM, pca_start
from tests.app.helpers import SPIRAL
from tests.browser.driver import Applet
from tests.browser.oracles import shown
from tests.browser.pixels import RED, expect_marks

POINTS = standard("horseshoe")
HISTORY = SOM(radius=1).learn(POINTS, pca_start(POINTS, 12))
LAST = len(HISTORY) - 1
QUERY = "?data=horseshoe&method=som&nodes=12&radius=1"


@pytest.fixture
def learnt(visitor):
    return visitor.open(QUERY).learn()


def expect_record(applet, number):
    assert applet.step() == (number, LAST)
    assert applet.tableau()["SOM"] == shown(HISTORY.fvu[number])
    expect(applet.locator("#caption")).to_have_text(HISTORY[number].caption)
    expect(applet.control("slider", "Step")).to_have_value(str(number))
    expect_marks(applet, RED, at=HISTORY[number].nodes)


def with_own_clock(visitor, suffix):
    """The page's time then passes only when a test says so."""
    page = visitor.page()
    page.clock.install(time=0)
    return Applet(page).goto(visitor.url + suffix)


def play_for(applet, milliseconds):
    applet.press("Play").page.clock.run_for(20)
    applet.page.clock.fast_forward(milliseconds)
    return applet.settle().step()[0]


def test_buttons_and_keys_show_each_record(learnt):
    expect_record(learnt.press("Next step"), LAST)
    expect_record(learnt.press("Previous step"), LAST - 1)
    expect_record(learnt.press("First step", "Previous step"), 0)
    expect_record(learnt.press("Next step", "Next step"), 2)
    expect_record(learnt.keys("ArrowRight", "ArrowRight", "ArrowLeft"), 3)
    expect_record(learnt.keys("End"), LAST)
    expect_record(learnt.keys("Home"), 0)
    expect_record(learnt.tab("SOM").keys("ArrowRight"), 1)


def test_the_scrubber_follows_the_pointer_and_moves_the_curves_cursor(learnt):
    box, mouse = learnt.control("slider", "Step").bounding_box(), learnt.page.mouse
    cursor = learnt.control("img", "FVU by step").locator(".cursor")
    level, at_the_end = box["y"] + box["height"] / 2, cursor.bounding_box()["x"]

    mouse.move(box["x"] + box["width"] - 8, level)
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2, level, steps=5)
    middle = learnt.step()[0]
    assert middle == pytest.approx(LAST / 2, abs=1)
    expect_record(learnt, middle)
    mouse.up()

    assert cursor.bounding_box()["x"] < at_the_end - 50
    expect_record(learnt.keys("ArrowLeft"), middle - 1)


def test_learn_plays_to_the_end_by_itself(visitor):
    applet = visitor.open(QUERY).type("Delay (ms)", 10_000).press("Learn")
    expect(applet.button("Pause")).to_be_visible()
    assert applet.step()[0] < LAST

    applet.type("Delay (ms)", 20)

    expect(applet.button("Play")).to_be_visible()
    expect_record(applet.settle(), LAST)


def test_each_tab_keeps_its_own_step(learnt):
    learnt.press("First step", "Next step").tab("PCA").learn()
    assert learnt.tableau()["SOM"] == shown(HISTORY.fvu[1])
    expect_record(learnt.tab("SOM"), 1)


def test_playback_keeps_time_and_pause_stops_at_once(visitor):
    applet = with_own_clock(visitor, f"?{SPIRAL}").learn()
    clock, last = applet.page.clock, applet.step()[1]
    clock.pause_at(applet.page.evaluate("Date.now() / 1000") + 3600)
    assert last > 2500

    assert play_for(applet, 7500) == pytest.approx(last / 2, rel=0.05)
    clock.fast_forward(7600)
    assert applet.step() == (last, last)
    assert applet.press("Previous step").step() == (last - 1, last), "stepping skips nothing"

    applet.press("First step").type("Delay (ms)", 200)
    assert play_for(applet, 1100) == 5
    applet.press("Pause").type("Delay (ms)", 1)
    reached = play_for(applet, 500)
    assert reached == pytest.approx(505, abs=25)
    applet.press("Pause").page.clock.fast_forward(5000)
    assert applet.settle().step() == (reached, last)


def test_space_plays_and_pauses(learnt):
    learnt.type("Delay (ms)", 10_000).locator("h1").click()

    expect(learnt.keys("Space").button("Pause")).to_be_visible()
    expect(learnt.keys("Space").button("Play")).to_be_visible()
    assert learnt.step()[0] < LAST, "Play at the end begins again"
