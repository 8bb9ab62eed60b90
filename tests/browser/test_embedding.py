"""The applet in a 640 px column of another site's page."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import TABS, Applet
from tests.browser.oracles import same_places
from tests.browser.pixels import GREY, expect_marks
from tests.browser.site_host import StaticHost
from tests.browser.test_keeping import FIRST_VERSION

COURSE = """<!DOCTYPE html><title>Course</title><link rel="icon" href="data:,">
<body style="width:640px"><input aria-label="Notes" autofocus>{}"""
NO_STORAGE = """for (const name of ["sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }})
}"""


@pytest.fixture
def course(visitor, tmp_path):
    """Opens a page with these frames. To a browser, localhost is another site than 127.0.0.1."""
    with StaticHost(tmp_path) as host:
        address = host.url.replace("127.0.0.1", "localhost")
        visitor.allow(address)

        def show(*snippets, first_script=""):
            (tmp_path / "index.html").write_text(COURSE.format("".join(snippets)), "utf-8")
            page = visitor.page()
            page.add_init_script(first_script)
            page.goto(address)
            return page

        yield show


def embeds(page):
    frames = [element.content_frame() for element in page.query_selector_all("iframe")]
    return [Applet(page, frame).settle() for frame in frames]


def snippet(applet):
    return applet.control("textbox", "Embed code").input_value()


@pytest.mark.both_hosts
def test_an_embed_works_and_leaves_the_pages_history_and_focus_alone(visitor, course):
    author = visitor.open("?data=horseshoe&method=som&nodes=10").learn()
    result = author.tableau()
    page = course(snippet(author.press("Share").tick("Play on opening")))
    entries, address = page.evaluate("history.length"), page.url

    (embed,) = embeds(page)
    expect(embed.locator("#history")).not_to_contain_text("Step 0 ")
    expect(page.get_by_label("Notes")).to_be_focused()
    assert embed.press("Last step").tableau() == result

    embed.draw((50, 50)).tab("PCA").learn().press("Help", "Close", "Undo")
    assert len(embed.saved_points()) == 301
    assert (page.evaluate("history.length"), page.url) == (entries, address)
    page.go_back()
    assert page.url == "about:blank"


def test_the_compact_layout_fits_its_frame(visitor, course):
    (embed,) = embeds(course(snippet(visitor.open("?data=horseshoe").press("Share"))))

    assert embed.frame.evaluate("innerWidth") == 640
    assert embed.desk.bounding_box()["width"] >= 600
    for name in TABS:
        assert embed.tab(name).overflow()[0] == 0, name
    assert embed.tab("SOM").learn().overflow() == [0, 0]


def test_the_lecturers_choices_hold(visitor, course):
    author = visitor.open("?data=arc", permissions=["clipboard-read"]).press("Share")
    for box in ("GSOM", "Neural PCA", "Menu", "See why", "Lock the data"):
        author.tick(box)
    copied = author.press("Copy embed code").page.evaluate("navigator.clipboard.readText()")

    (embed,) = embeds(course(copied))

    expect(embed.frame.get_by_role("tab")).to_have_text(["PCA", "SOM"])
    for hidden in ("Share", "Residuals"):
        expect(embed.button(hidden)).to_be_hidden()
    embed.drag((100, 100), (300, 300), steps=4).tab("SOM").learn()
    assert embed.point_count() == 300
    assert embed.tableau()["SOM"] < 0.1


def test_a_bare_desk_can_be_embedded(visitor, course):
    author = visitor.open("?data=arc&method=pca").learn().press("Share")
    for box in ("Menu", "Toolbar", "History buttons", "See why", "Side panel", "Lock the data"):
        author.tick(box)

    (embed,) = embeds(course(snippet(author)))

    expect(embed.frame.get_by_role("button")).to_have_count(0)
    assert embed.tableau() == author.tableau()


@pytest.mark.parametrize("policy", ["referrerpolicy", "data-none"], ids=["today", "version 1"])
def test_two_embeds_keep_their_own_work_over_a_reload(visitor, course, policy):
    code = snippet(visitor.open().press("Share")).replace("referrerpolicy", policy)
    page = course(code, code)
    drawings = [[(100, 100)], [(200, 300), (300, 300)]]
    for embed, places in zip(embeds(page), drawings, strict=True):
        embed.draw(*places)

    page.reload()

    for embed, places in zip(embeds(page), drawings, strict=True):
        assert embed.saved_points() == same_places(places)
        expect_marks(embed, GREY, at=places)


def test_with_storage_blocked_an_embed_still_outlives_back_and_forward(visitor, course):
    page = course(snippet(visitor.open().press("Share")), first_script=NO_STORAGE)
    expect(embeds(page)[0].draw((100, 100)).locator("#banner")).to_contain_text("cannot keep")

    page.go_back()
    page.go_forward()

    assert embeds(page)[0].saved_points() == same_places([(100, 100)])


def test_a_desk_that_can_be_drawn_on_has_a_way_back_after_the_page_reloads(visitor, course):
    author = visitor.open("?data=arc&method=pca").learn()
    result, count = author.tableau(), author.point_count()
    page = course(snippet(author.press("Share").tick("Toolbar")))
    (embed,) = embeds(page)
    embed.tab("Data set").click((100, 100))
    page.reload()

    (embed,) = embeds(page)
    assert embed.point_count() == count + 10
    embed.press("Back to the opening scene")
    assert (embed.tableau(), embed.point_count()) == (result, count)


@pytest.mark.parametrize("told", [True, False], ids=["its page", "only its site"])
def test_one_embed_on_two_pages_has_two_desks(visitor, course, tmp_path, told):
    code = snippet(visitor.open().press("Share"))
    page = course()
    for week in (3, 4):
        html = COURSE.format(code if told else code.replace("referrerpolicy", "data-none"))
        (tmp_path / f"{week}.html").write_text(html, "utf-8")
    site = page.url

    def visit(week):
        page.goto(f"{site}{week}.html")
        return embeds(page)[0]

    visit(3).draw((100, 100), (200, 200))
    assert visit(4).point_count() == 0
    embeds(page)[0].press("Random", "Clear all")

    embed = visit(3)
    expect((embed if told else embed.press("Restore")).count).to_have_text("2 points")

    page.go_back()  # so that the next page takes the place of week 3 in the history
    page.wait_for_url(f"{site}4.html")
    visit(4).press("Random", "Clear all")
    embed = visit(3)
    expect((embed if told else embed.press("Restore")).count).to_have_text("2 points")


def test_work_that_version_1_kept_for_a_frame_is_carried_over(visitor, course):
    page = course(snippet(visitor.open().press("Share")).replace("referrerpolicy", "data-none"))
    embeds(page)[0].frame.evaluate(
        "kept => sessionStorage.setItem(`pcasom 0 ${document.referrer} ${location.href}`, kept)",
        json.dumps({**json.loads(FIRST_VERSION.read_text()), "undo": []}),
    )
    for count in (3, 13):
        page.reload()
        assert embeds(page)[0].point_count() == count
        embeds(page)[0].press("Random")
