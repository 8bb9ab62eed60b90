"""No click or stroke is lost, whatever makes it and however slow the line."""

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser import hands
from tests.browser.faulty_line import FaultyLine
from tests.browser.oracles import least_fvu, same_places, saved_start, scene_with, shown
from tests.browser.pixels import GREY, expect_marks, expect_none

WAVE = np.array([(x, round(200 + 120 * np.sin(x / 70))) for x in range(30, 580, 22)], float)
ROW = [(20 + 28 * n, 350) for n in range(20)]


@pytest.fixture
def distant(visitor):
    with FaultyLine(visitor.url, delay=0.1) as line:
        yield visitor.open(url=line.url)


@pytest.mark.parametrize("hand", [hands.mouse, hands.finger, hands.pen])
def test_taps_and_strokes_arrive_whole(visitor, hand):
    applet = visitor.open(scene_with([], brush="point"), has_touch=True)

    hand(applet, (50, 50))
    hand(applet, *WAVE)
    applet.tab("SOM")
    hand(applet, (100, 380))
    hand(applet, (200, 380))
    hand(applet, (200, 380), (230, 360), (260, 340))

    assert applet.saved_points() == same_places([(50, 50), *WAVE])
    assert saved_start(applet, "som") == same_places([(100, 380), (260, 340)])


def test_a_finger_stroke_is_no_fling_that_would_swallow_the_next_tap(visitor):
    applet = visitor.open(has_touch=True)
    applet.page.evaluate("addEventListener('touchmove', (move) => { window.move = move })")
    hands.finger(applet, *WAVE)
    assert applet.settle().page.evaluate("move.defaultPrevented")


def test_a_double_click_is_two_points_and_a_held_click_is_one(applet):
    first, second = applet.press("One point").on_screen((100, 100), (200, 100))

    applet.page.mouse.dblclick(*first)
    applet.page.mouse.click(*second, delay=400)
    applet.page.mouse.click(*first, button="right")

    assert applet.saved_points() == same_places([(100, 100), (100, 100), (200, 100)])


def test_ink_shows_before_any_answer(server, applet):
    applet.press("One point")
    python = psutil.Process(server.process.pid)
    python.suspend()
    try:
        applet.click((100, 300), wait=False)
        expect_marks(applet, GREY, at=[(100, 300)], canvases="#ink")
        expect(applet.count).to_have_text("0 points")
    finally:
        python.resume()

    expect_marks(applet, GREY, at=[(100, 300)])
    expect_none(applet, canvases="#ink")


def test_quick_clicks_and_changes_of_brush_keep_their_order_on_a_slow_line(distant):
    distant.press("One point", wait=False).click(*ROW, wait=False)
    distant.press("Erase", wait=False).click(ROW[0], wait=False)
    distant.press("One point", wait=False).click(ROW[0], (300, 30), wait=False)
    distant.press("Undo", wait=False)
    distant.tab("SOM", wait=False).click((100, 100), (200, 100), (300, 100), wait=False)

    assert distant.saved_points() == same_places([*ROW[1:], ROW[0]])
    assert saved_start(distant, "som") == same_places([(100, 100), (200, 100), (300, 100)])


def test_save_or_learn_at_once_includes_the_whole_stroke(distant):
    distant.press("One point").drag(*WAVE[:12], wait=False).tab("Std. data", wait=False)
    assert len(distant.download("Save data").splitlines()) == 1 + 12

    distant.tab("Data set").drag(*WAVE[12:], wait=False).tab("PCA", wait=False).learn()
    assert distant.tableau()["PCA"] == shown(least_fvu(WAVE))


def test_an_answer_does_not_wipe_a_number_being_typed(distant):
    distant.click((100, 100), wait=False)
    distant.field("Number of points").click(click_count=3)
    distant.page.keyboard.type("2")
    distant.settle().page.keyboard.type("5")

    assert distant.click((200, 100)).point_count() == 10 + 25
