"""The Data set tab."""

import numpy as np
import pytest
from playwright.sync_api import expect

from pcasom.app.display.marks import PALETTE
from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH
from tests.browser.oracles import records, same_places, saved_start, scene_with
from tests.browser.pixels import GREY, RED, expect_marks, expect_none

CORNERS = [(2, 2), (605, 2), (605, 398), (2, 398)]


def caliber(applet):
    return int(applet.control("slider", "Caliber").input_value())


@pytest.mark.both_hosts
def test_points_land_under_the_pointer_in_the_colour_in_hand(applet):
    places = {name: (60 + 90 * n, 370 - 65 * n) for n, name in enumerate(PALETTE)}
    applet.press("One point")
    for name, place in places.items():
        applet.press(name).click(place)

    expect(applet.count).to_have_text("6 points")
    for name, place in places.items():
        others = [other for other in places.values() if other != place]
        expect_marks(applet, PALETTE[name], at=[place], not_at=others)
    saved = records(applet.export("Points (CSV)"))
    assert [int(row["colour"]) for row in saved] == [0, 1, 2, 3, 4, 5]
    assert applet.saved_points() == same_places(list(places.values()))


def test_scatter_fills_its_circle_evenly(applet):
    applet.press("Scatter").type("Number of points", 2000)
    applet.control("slider", "Caliber").click()
    radius = caliber(applet)
    applet.click((300, 200))

    distances = np.hypot(*(applet.saved_points() - (300, 200)).T)
    assert radius > 50
    assert len(distances) == 2000
    assert 0.97 * radius < distances.max() < radius + 0.1
    # Half of a disc lies within 1/√2 of its radius. The margin is six standard deviations.
    assert np.mean(distances < radius / np.sqrt(2)) == pytest.approx(0.5, abs=0.067)


def test_a_drag_sprays_along_its_whole_path(applet):
    applet.drag((100, 200), (500, 200), steps=20)

    x, y = applet.saved_points().T
    assert np.abs(y - 200).max() <= caliber(applet) + 0.1
    assert np.histogram(x, 8, (100, 500))[0].all()


def test_a_number_still_being_typed_counts_for_the_next_click(applet):
    applet.field("Number of points").click(click_count=3)
    applet.page.keyboard.type("37")

    assert applet.click((100, 100)).point_count() == 37


def test_the_circle_shows_the_brush(applet):
    circle = applet.locator("#brush")
    for brush, key in (("Scatter", "ArrowRight"), ("Erase", "End")):
        applet.press(brush).control("slider", "Caliber").press(key)
        radius = caliber(applet)
        applet.hover((250, 220))

        top_left, bottom_right = applet.on_screen(
            (250 - radius, 220 + radius), (250 + radius, 220 - radius)
        )
        expect(circle).to_be_visible()
        x, y, width, height = (circle.bounding_box()[n] for n in ("x", "y", "width", "height"))
        assert (x, y, x + width, y + height) == pytest.approx((*top_left, *bottom_right), abs=1)
    applet.button("Random").hover()
    expect(circle).to_be_hidden()


def test_nothing_leaves_the_desk(applet):
    applet.type("Number of points", 200).click(*CORNERS).press("Random")
    assert applet.point_count() == 1000
    applet.drag((300, 300), (650, 450), steps=10)
    applet.press("One point").drag((300, 300), (700, 300), steps=10)
    applet.click((50, 200)).press("Move").drag((50, 200), (300, -60), steps=5)
    applet.tab("Std. data").type("Scattering radius", 150).press("Scatter")

    points = applet.saved_points()
    assert (points >= 0).all()
    assert (points <= (DESK_WIDTH, DESK_HEIGHT)).all()


@pytest.mark.parametrize("screen", [(390, 844), (1700, 1000)], ids=["shrunk", "enlarged"])
def test_erase_takes_exactly_the_points_whose_centres_it_covers(visitor, screen):
    turns = np.arange(12) * np.pi / 6
    rim = np.column_stack([np.cos(turns), np.sin(turns)])
    inside, outside = (300, 200) + 39.6 * rim, (300, 200) + 40.4 * rim
    link = scene_with([*inside, *outside], caliber=40)
    applet = visitor.open(link, viewport={"width": screen[0], "height": screen[1]})

    applet.press("Erase").click((300, 200))

    assert applet.saved_points() == same_places(outside)


def test_a_quick_sweep_of_erase_leaves_no_gaps(visitor):
    swept, spared = ([(x, y) for x in range(100, 501, 20)] for y in (100, 300))
    applet = visitor.open(scene_with(swept + spared))

    applet.press("Erase").drag((90, 100), (510, 100))

    expect_marks(applet, GREY, at=spared, not_at=swept)
    assert applet.saved_points() == same_places(spared)


def test_move_drags_a_point_or_a_node(visitor):
    applet = visitor.open(scene_with([(100, 100), (200, 300)]))
    applet.tab("SOM").click((400, 300), (500, 300)).tab("Data set").press("Move")

    with applet.dragging((102, 101), (150, 60), steps=4):
        expect_marks(applet, GREY, at=[(150, 60)], not_at=[(100, 100)])
    applet.drag((500, 300), (450, 150), steps=4).drag((30, 350), (60, 350), steps=4)

    expect_marks(applet, RED, at=[(450, 150)], not_at=[(500, 300)])
    assert applet.saved_points() == same_places([(150, 60), (200, 300)])
    assert saved_start(applet, "som") == same_places([(400, 300), (450, 150)])


def test_clear_all_leaves_no_mark_even_at_the_rim(applet):
    applet.click((300, 300)).tab("SOM").click(*CORNERS)
    expect_marks(applet, RED, at=CORNERS)

    applet.tab("Data set").press("Clear all")

    expect(applet.count).to_have_text("0 points")
    expect_none(applet)
