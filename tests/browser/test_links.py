"""Links, scene files and query parameters, and work that outlives the page."""

import pytest
from playwright.sync_api import expect

from pcasom.datasets import standard
from pcasom.engine import SOM, pca_start
from tests.browser.driver import Applet
from tests.browser.oracles import fragment, same_places, scene_with, shown
from tests.browser.pixels import GREY, RED, expect_marks


def prepare(applet):
    applet.drag((100, 100), (300, 350), (500, 100), steps=8).tab("PCA").learn()
    applet.tab("SOM").select("Place the nodes", "at random").type("Nodes", 9).learn()
    return applet.press("Pin", "Residuals", "Previous step")


def on_view(applet):
    return applet.step(), applet.tableau(), applet.locator("#caption").inner_text(), applet.scene()


@pytest.mark.both_hosts
def test_a_copied_link_and_a_scene_file_reopen_the_same_picture(visitor):
    applet = prepare(visitor.open(permissions=["clipboard-read"]))
    expected = on_view(applet)
    link = applet.press("Share", "Copy link").page.evaluate("navigator.clipboard.readText()")
    scene_file = applet.press("Close").export("Scene file")

    other = visitor.open(url=link)
    assert on_view(other) == expected

    other.tab("Data set").press("Clear all").upload("scene.json", scene_file)
    assert on_view(other) == expected


def test_a_standard_set_travels_by_name_and_a_large_scene_as_a_file(visitor):
    applet = visitor.open("?data=spiral")
    assert len(applet.link()) < 1000

    applet.tab("Std. data").type("Points to add", 20).press("Scatter", "Share")
    scene_file = applet.download("Save scene file")

    applet.press("Close", "Clear all").upload("scene.json", scene_file)
    expect(applet.count).to_have_text("10,500 points")


def test_a_bad_link_gets_a_message_and_a_working_desk(visitor):
    newer = fragment({"format": "pcasom scene", "version": 999})
    huge = fragment({"format": "pcasom scene", "version": 1, "padding": " " * 40_000_000})
    links = {"cut off": scene_with(standard("arc"))[:-40], "newer": newer, "32 MB": huge}
    for words, link in links.items():
        applet = visitor.open(link)
        expect(applet.locator("#notice.refusal")).to_contain_text(words)
        assert applet.click((100, 100)).point_count() == 10


@pytest.mark.both_hosts
def test_a_reload_loses_nothing(visitor):
    applet = prepare(visitor.open("?data=arc"))
    expected = on_view(applet)
    assert on_view(applet.reload()) == expected


def test_a_reload_straight_after_a_click_keeps_it_once(applet):
    places = [(100, 100), (200, 300), (300, 100)]
    applet.press("One point").click(*places, wait=False).reload()

    expect_marks(applet, GREY, at=places)
    assert applet.saved_points() == same_places(places)


def test_back_and_forward_keep_each_entrys_work(applet, visitor):
    page = applet.draw((100, 100)).page
    page.goto("about:blank")
    page.go_back()
    expect_marks(applet.settle(), GREY, at=[(100, 100)])

    # A link that differs only in its fragment does not load the page again.
    page.goto(visitor.url + scene_with([(200, 200), (300, 300)]))
    expect(applet.count).to_have_text("2 points")
    applet.draw((400, 300))
    page.go_back()
    expect_marks(applet, GREY, at=[(100, 100)], not_at=[(200, 200)])
    page.go_forward()
    expect_marks(applet, GREY, at=[(200, 200), (300, 300), (400, 300)], not_at=[(100, 100)])


def test_back_straight_after_a_change_loses_nothing(applet, visitor):
    applet.page.goto(visitor.url + scene_with([(200, 200), (300, 300)]))
    expect(applet.count).to_have_text("2 points")
    applet.button("Random").evaluate("button => { button.click(); button.click(); history.back() }")
    expect(applet.count).to_have_text("0 points")
    applet.page.go_forward()
    expect(applet.count).to_have_text("22 points")


def test_an_entry_left_as_soon_as_it_is_made_keeps_its_work(applet):
    applet.button("Random").evaluate(
        """(button, link) => {
            button.click()
            location.hash = link
            button.click()
            button.click()
            history.back()
        }""",
        scene_with([(200, 200), (300, 300)]),
    )
    expect(applet.count).to_have_text("10 points")
    applet.page.go_forward()
    expect(applet.count).to_have_text("22 points")


def test_two_browser_tabs_do_not_mix_their_work(applet, visitor):
    applet.draw((100, 100))
    second = Applet(applet.page.context.new_page()).goto(visitor.url).draw((200, 300), (300, 300))

    assert applet.reload().saved_points() == same_places([(100, 100)])
    assert second.reload().saved_points() == same_places([(200, 300), (300, 300)])


def test_a_hand_written_link_sets_the_scene_and_plays(visitor):
    points = standard("zigzag")
    history = SOM(radius=2).learn(points, pca_start(points, 14))

    applet = visitor.open("?data=zigzag&method=SOM&nodes=14&radius=2&show=exact_axes&autoplay")

    expect(applet.frame.get_by_role("tab", selected=True)).to_have_text("SOM")
    expect(applet.button("Exact axes")).to_have_attribute("aria-pressed", "true")
    assert applet.press("Last step").tableau()["SOM"] == shown(history.fvu[-1])
    expect_marks(applet, RED, at=history[-1].nodes)


def test_a_mistake_in_a_query_is_named(visitor):
    applet = visitor.open("?data=spirl")
    expect(applet.locator("#notice.refusal")).to_contain_text("spiral")
