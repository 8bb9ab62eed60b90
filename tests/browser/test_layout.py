"""A small laptop, a projector and a phone."""

import pytest
from playwright.sync_api import expect

from pcasom.datasets import standard
from tests.browser import hands
from tests.browser.driver import DIALOGS, METHOD_TABS, TABS
from tests.browser.oracles import least_fvu, same_places, shown
from tests.browser.pixels import BLUE, GREY, eventually, expect_marks

ALL_OVERLAYS = "residuals,owners,exact_axes,regression,projections,formula"
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


def boxes(applet, *selectors):
    return [applet.locator(selector).bounding_box() for selector in selectors]


def test_1024_by_768_needs_no_scrolling_and_nothing_moves(visitor):
    applet = visitor.open("?data=penguins")
    steady = ("#desk", "#history", "#tabs", "#tab-std", "#menu", "#count")
    first, learn_buttons = boxes(applet, *steady), []
    for name in TABS:
        applet.tab(name)
        if name in METHOD_TABS:
            learn_buttons.append(applet.learn().button("Learn").bounding_box())
        assert applet.overflow() == [0, 0], name
        assert boxes(applet, *steady) == first, name
    assert learn_buttons == learn_buttons[:1] * len(METHOD_TABS)
    assert first[0]["width"] / first[0]["height"] == pytest.approx(607 / 400, abs=0.003)


def test_the_default_side_panel_shows_whole_at_1024_by_768(visitor):
    applet = visitor.open("?data=horseshoe")
    for name in METHOD_TABS:
        side = applet.tab(name).learn().control("group", "Explanations")
        assert side.evaluate("side => side.scrollHeight - side.clientHeight") == 0, name


def test_with_every_overlay_on_the_page_still_does_not_scroll(visitor):
    applet = visitor.open(f"?data=horseshoe&method=apex&show={ALL_OVERLAYS}").learn()
    assert applet.overflow() == [0, 0]


def test_the_buttons_beside_the_desk_hold_still_while_stepping(visitor):
    applet = visitor.open("?data=horseshoe&method=gsom&max_nodes=4").press("Learn", "First step")
    places = set()
    for _ in range(applet.step()[1] + 1):
        places.add(applet.button("Residuals").bounding_box()["y"])
        applet.keys("ArrowRight")
    assert len(places) == 1


@pytest.mark.parametrize("screen", [(1024, 768), (1920, 1080)], ids=["4:3", "16:9"])
def test_projector_mode_enlarges_the_desk_and_a_clicker_steps(visitor, screen):
    size = {"width": screen[0], "height": screen[1]}
    applet = visitor.open("?data=ellipse&method=pca", viewport=size)
    applet.click((300, 100), (300, 300)).learn().press("First step")
    before = boxes(applet, "#desk", "#tableau tr >> nth=0")

    applet.press("Projector")

    after = boxes(applet, "#desk", "#tableau tr >> nth=0")
    assert after[0]["height"] > 0.7 * screen[1]
    assert all(new["height"] > 1.05 * old["height"] for old, new in zip(before, after, strict=True))
    assert applet.overflow() == [0, 0]
    assert applet.keys("PageDown", "PageDown", "PageUp").step()[0] == 1
    expect(applet.locator("[data-live$=caption]:visible")).to_have_count(1)
    expect_marks(applet, BLUE, at=[standard("ellipse").mean(axis=0)])

    applet.press("Projector")
    eventually(lambda: boxes(applet, "#desk") == before[:1], "The desk stays large")


def test_a_phone_keeps_the_desks_coordinates_and_fits_every_tab(visitor):
    applet = visitor.open(**PHONE, device_scale_factor=2)
    places = [(60, 380), (150, 300), (300, 260), (380, 120), (580, 20)]

    applet.button("One point").tap()
    scrolled = applet.page.evaluate("scrollY")
    hands.finger(applet, *places)

    assert applet.page.evaluate("scrollY") == scrolled, "a stroke must not scroll the page"
    expect_marks(applet, GREY, at=places)
    assert applet.saved_points() == same_places(places)
    desks = []
    for name in TABS:
        applet.control("tab", name).tap()
        desks.append(applet.settle().desk.evaluate("d => d.getBoundingClientRect().top + scrollY"))
        assert applet.page.evaluate("document.documentElement.scrollWidth") == 375, name
    assert len(set(desks)) == 1
    applet.control("tab", "PCA").tap()
    applet.button("Learn").tap()
    assert applet.press("Last step").tableau()["PCA"] == shown(least_fvu(places))
    applet.tab("SOM")
    for name in DIALOGS:
        applet.press(name)
        assert applet.dialog.evaluate("box => box.scrollWidth <= box.clientWidth"), name
        applet.press("Close")


def test_a_square_projector_still_offers_the_sets_and_the_side_panel(visitor):
    applet = visitor.open("?projector=1", viewport={"width": 1024, "height": 768})
    applet.tab("Std. data").press("Horseshoe").tab("SOM").learn()
    expect(applet.locator("#subtitle")).to_contain_text(
        "A further step would change no point's owner"
    )
    applet.press("Residuals", "Side panel", "Pin")
    assert "SOM A" in applet.tableau()
    assert applet.overflow() == [0, 0]


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1280, 720)])
def test_a_wide_projector_shows_all_of_a_networks_curves(visitor, width, height):
    screen = {"width": width, "height": height}
    applet = visitor.open("?data=penguins&method=apex&projector=1", viewport=screen).learn()
    expect(applet.locator("#diagram .chart").last).to_be_in_viewport(ratio=1)
    assert applet.tab("GSOM").press("Undo", "Redo").overflow() == [0, 0]
    expect(applet.keys("Escape").button("Projector")).to_have_attribute("aria-pressed", "false")


def test_a_square_projector_opens_its_side_panel_for_the_formula(visitor):
    applet = visitor.open("?data=penguins&method=pca&projector=1").learn().press("Formula")
    expect(applet.locator("#formula")).to_be_in_viewport(ratio=1)
    expect(applet.frame.get_by_text("Gentoo")).to_be_visible()
