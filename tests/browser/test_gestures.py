"""A clumsy gesture does what was meant, and no more."""

import pytest
from playwright.sync_api import expect

from tests.browser.oracles import scene_with


def double_click(applet, spot):
    """As slow as a hand, so that the page has changed before the second half."""
    mouse = applet.page.mouse
    mouse.move(*spot)
    applet.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {value: 0})")
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        applet.settle()


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_click_does_not_fall_through_a_closing_dialog(applet):
    applet.upload("t.csv", b"x,y\n100,100\n200,300\n400,200\n")
    double_click(applet, middle(applet.button("Put on the desk")))
    assert applet.point_count() == 3

    double_click(applet.press("Help"), applet.on_screen((15, 200))[0])
    expect(applet.dialog).to_be_hidden()
    assert applet.point_count() == 3


def test_a_double_click_opens_a_dialog_and_leaves_it_open(applet):
    double_click(applet, middle(applet.button("Help")))
    expect(applet.dialog).to_be_visible()


def test_a_double_click_on_a_button_that_stays_presses_it_twice(applet):
    double_click(applet, middle(applet.button("Random")))
    assert applet.point_count() == 20


def touches(applet, *moments):
    """Each moment is a kind of touch event, and the places of the fingers."""
    devtools = applet.page.context.new_cdp_session(applet.page)
    spots = [(kind, applet.on_screen(*places)) for kind, *places in moments]
    for kind, fingers in spots:
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_pinch_draws_nothing(visitor):
    applet = visitor.open(scene_with([(50, 50)]), has_touch=True, is_mobile=True)
    applet.page.clock.install()
    applet.page.clock.pause_at("2100-01-01")  # the second finger is in time on any machine
    spreads = [("touchMove", (280 - gap, 200), (320 + gap, 200)) for gap in range(10, 120, 10)]
    first, both = ("touchStart", (280, 200)), ("touchStart", (280, 200), (320, 200))
    touches(applet, first, both, *spreads, ("touchEnd",))
    applet.page.clock.resume()

    assert applet.settle().point_count() == 1
    assert applet.page.evaluate("visualViewport.scale") > 1


def test_on_std_data_a_swipe_draws_nothing_and_scrolls_the_sets(visitor):
    phone = {"viewport": {"width": 390, "height": 600}, "has_touch": True, "is_mobile": True}
    applet = visitor.open("?data=arc", **phone).tab("Std. data")
    moves = [("touchMove", (300, y)) for y in range(80, 380, 30)]
    touches(applet, ("touchStart", (300, 50)), *moves, ("touchEnd",))
    over_the_sets = [(kind, (x, y - 400)) for kind, (x, y) in [("touchStart", (300, 50)), *moves]]
    touches(applet, *over_the_sets, ("touchEnd",))
    applet.page.wait_for_function("document.querySelector('.aside').scrollTop > 0")
    assert applet.settle().point_count() == 300


def test_ctrl_z_in_a_text_undoes_the_typing_and_not_the_desk(visitor):
    applet = visitor.open().press("Random")
    applet.page.evaluate(
        "document.querySelector('.side').append(document.createElement('textarea'))"
    )
    box = applet.locator(".side > textarea")
    box.press_sequentially("why")
    applet.keys("Control+z")
    assert (box.input_value(), applet.point_count()) == ("", 10)


def test_ctrl_z_in_a_number_leaves_field_and_desk_agreeing(visitor):
    applet = visitor.open("?data=arc&method=som&nodes=5")
    field = applet.field("Nodes")

    def agree_on(count):
        expect(field).to_have_value(str(count))
        assert len(applet.scene()["models"]["som"]["start"]) == count

    field.click(click_count=3)
    applet.keys("8", "Enter", "Control+z")
    agree_on(5)
    field.click(click_count=3)
    applet.keys("9", "Control+z")
    agree_on(5)


@pytest.mark.parametrize("width", [1024, 390])
def test_a_refused_number_stays_beside_its_field(visitor, width):
    applet = visitor.open("?data=arc&method=som&nodes=5", viewport={"width": width, "height": 768})
    reason = applet.locator(".field-refusal")

    applet.type("Nodes", 600).learn()

    expect(reason).to_contain_text("600 was not used")
    expect(reason).to_contain_text("500")
    expect(applet.field("Nodes")).to_have_value("5")
    field, note = applet.field("Nodes").bounding_box(), reason.bounding_box()
    assert 0 <= note["y"] - field["y"] - field["height"] < 12
    assert note["x"] - 1 < field["x"] < note["x"] + note["width"] <= width
    applet.type("Nodes", 7)
    expect(reason).to_have_count(0)
