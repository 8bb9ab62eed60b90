"""Work outlives a closed tab, an outage and a refusal by the browser's storage."""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Applet
from tests.browser.faulty_line import FaultyLine
from tests.browser.oracles import same_places
from tests.browser.servers import CHECKOUT, Server

BEFORE, DURING = [(100, 100), (200, 250)], [(300, 100), (400, 250)]
FILLS_UP = """{
  const put = IDBObjectStore.prototype.put
  IDBObjectStore.prototype.put = function (...parts) {
    if (window.full) throw new DOMException("", "QuotaExceededError")
    return put.apply(this, parts)
  }
}"""
#: Two points, their undo steps and a third on its way, as version 1 kept them in the browser.
FIRST_VERSION = CHECKOUT / "tests/app/fixtures/kept-v1.json"


@pytest.fixture
def line(url):
    with FaultyLine(url) as relay:
        yield relay


def another_tab(applet, address):
    return Applet(applet.page.context.new_page()).goto(address)


def next_day(applet, address):
    applet.page.close()
    return another_tab(applet, address)


def banner(applet):
    return applet.locator("#banner")


def cut(applet, line):
    line.cut()
    expect(banner(applet)).to_contain_text("connection is lost")


@pytest.mark.both_hosts
def test_a_closed_tabs_work_is_offered_and_comes_back_with_its_undo(visitor, url):
    applet = visitor.open().draw(*BEFORE, *DURING).tab("PCA").learn()
    result = applet.tableau()

    applet = next_day(applet, url)
    assert applet.point_count() == 0
    expect(banner(applet)).to_contain_text("4 points, PCA")
    expect(applet.press("Restore").count).to_have_text("4 points")
    expect(banner(applet)).to_be_hidden()
    assert applet.reload().tableau() == result
    assert applet.press("Undo", "Undo").saved_points() == same_places(BEFORE + DURING[:1])


def test_an_offer_that_a_click_sent_away_is_still_under_export(visitor, url):
    first = visitor.open().draw(*BEFORE)
    applet = next_day(next_day(first, url).click((50, 50)), url)
    expect(applet.control("combobox", "Recent work")).to_contain_text("10 points")
    expect(banner(applet.click((50, 50), (90, 90)))).to_be_hidden()

    choices = applet.press("Export", "Recent work").control("combobox", "Recent work")
    expect(choices.locator("option")).to_have_count(2)
    choices.select_option(index=1)
    expect(applet.press("Restore").count).to_have_text("2 points")


def test_a_link_is_offered_only_the_work_made_from_it(visitor, url):
    applet = visitor.open("?data=arc").press("Random")
    applet = next_day(applet, f"{url}?data=ring").press("Export", "Recent work")
    expect(banner(applet)).to_contain_text("310 points")
    applet = next_day(applet, f"{url}?data=arc")
    expect(banner(applet)).to_contain_text("310 points")
    expect(banner(applet.goto(f"{url}?data=line"))).to_be_hidden()


STORED = """async () => {
  const [{name}] = await indexedDB.databases()
  const asked = (ask) => new Promise((resolve) => (ask.onsuccess = () => resolve(ask.result)))
  return asked((await asked(indexedDB.open(name))).transaction("kept").objectStore("kept").count())
}"""


def test_forget_leaves_nothing_and_can_be_taken_back(visitor, url):
    applet = visitor.open("?lesson=units")
    applet.locator(".choices button").first.click()
    applet = next_day(applet.settle(), url).draw(*BEFORE)
    kept = applet.page.evaluate(STORED)

    expect(applet.press("Export", "Forget").count).to_have_text("0 points")
    expect(applet.press("Bring them back").count).to_have_text("2 points")
    assert applet.settle().page.evaluate(STORED) >= kept - 1

    expect(applet.press("Export", "Forget").count).to_have_text("0 points")
    assert applet.reload().point_count() == applet.page.evaluate(STORED) == 0
    expect(applet.goto(f"{url}?lesson=units").locator(".choices")).to_be_visible()


def test_a_tab_whose_work_another_forgot_can_bring_it_back_whole(visitor, url):
    applet = visitor.open().draw(*BEFORE)
    another_tab(applet, url).press("Forget")
    expect(applet.count).to_have_text("0 points")
    expect(applet.press("Bring them back").count).to_have_text("2 points")
    assert applet.settle().reload().saved_points() == same_places(BEFORE)


def test_no_open_tab_writes_forgotten_answers_back(visitor, url):
    lesson = visitor.open("?lesson=units")
    lesson.locator(".choices button").first.click()
    other = another_tab(lesson.settle(), url).press("Export", "Forget")
    expect(banner(lesson)).to_contain_text("has forgotten")
    expect(lesson.locator(".choices")).to_be_visible()
    assert lesson.settle().page.evaluate(STORED) == other.settle().page.evaluate(STORED) == 0


def test_a_duplicated_tab_goes_its_own_way(visitor, url):
    applet = visitor.open().draw(*BEFORE)
    twin = another_tab(applet, url)
    twin.page.evaluate(
        "state => history.replaceState(state, '')", applet.page.evaluate("history.state")
    )
    twin.reload().click(*DURING)
    applet.click((50, 50))

    assert twin.reload().saved_points() == same_places(BEFORE + DURING)
    assert applet.reload().saved_points() == same_places([*BEFORE, (50, 50)])


@pytest.mark.console_errors
def test_a_reload_while_the_server_is_down_loses_nothing(visitor):
    with Server() as server:
        applet = visitor.open(url=server.url).draw(*BEFORE)
        server.kill()
        expect(banner(applet)).to_contain_text("connection is lost")
        applet.click(*DURING, wait=False)
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            applet.page.reload()
        server.start()
        assert applet.reload().saved_points() == same_places(BEFORE + DURING)


@pytest.mark.console_errors
def test_a_scene_file_saved_in_an_outage_holds_the_offline_strokes_too(visitor, line):
    applet = visitor.open(url=line.url).draw(*BEFORE)
    cut(applet, line)
    with applet.click(*DURING, wait=False).page.expect_download() as saved:
        applet.press("Save scene file", wait=False)

    elsewhere = visitor.open().upload("scene.json", saved.value.path().read_bytes())
    assert elsewhere.saved_points() == same_places(BEFORE + DURING)


def test_a_refused_write_is_announced_and_tried_again(visitor, url):
    applet = Applet(visitor.page())
    applet.page.add_init_script(FILLS_UP)
    applet.goto(url).draw(*BEFORE).page.evaluate("window.full = true")
    expect(banner(applet.click(*DURING))).to_contain_text("cannot keep your work")

    applet.page.evaluate("window.full = false")
    expect(banner(applet)).to_be_hidden()
    expect(next_day(applet, url).press("Restore").count).to_have_text("4 points")


@pytest.mark.console_errors
def test_an_import_preview_and_its_choices_outlast_a_disconnection(visitor, line):
    applet = visitor.open(url=line.url).upload("t.csv", b"a,b,c\n1,2,3\n4,5,7\n8,9,9\n").tick("b")
    for _ in range(2):
        cut(applet, line)
        line.mend()
        expect(applet.settle().control("checkbox", "b")).not_to_be_checked()

    applet.press("Put on the desk").tab("Data set").press("Random")
    cut(applet, line)
    line.mend()
    assert applet.settle().saved_points()[:3].tolist() == [[1, 3], [4, 7], [8, 9]]
    assert applet.point_count() == 13


@pytest.mark.console_errors
def test_clear_all_on_a_full_desk_is_undone_after_a_disconnection_and_a_reload(visitor, line):
    applet = visitor.open(url=line.url).type("Number of points", 10_000).press(*["Random"] * 7)
    applet.press("Clear all")
    cut(applet, line)
    line.mend()
    assert applet.settle().reload().press("Undo").point_count() == 70_000


def test_work_that_cannot_be_opened_is_not_written_over(visitor, url):
    applet = visitor.open().draw(*BEFORE)
    applet.page.add_init_script(
        """if (!sessionStorage.newer) {
          sessionStorage.newer = true
          const send = WebSocket.prototype.send
          WebSocket.prototype.send = function (text) {
            send.call(this, text.replace(/(hello.*kept.*?version[^0-9]+)[0-9]+/, "$1999"))
          }
        }"""
    )
    expect(applet.reload().notice).to_contain_text("newer")
    applet.reload().press("Export", "Recent work")
    expect(applet.press("Restore").count).to_have_text("2 points")


def test_work_that_version_1_kept_in_the_history_entry_is_carried_over(applet, url):
    kept = json.loads(FIRST_VERSION.read_text())
    kept["points"] = list(base64.b64decode(kept["points"]))
    applet.page.evaluate(
        """kept => history.replaceState(
          {entry: 0.25, pcasom: {...kept, points: Uint8Array.from(kept.points)}}, "")""",
        kept,
    )
    assert applet.reload().point_count() == 3

    applet = next_day(applet, url).press("Restore")
    expect(applet.count).to_have_text("3 points")
    assert applet.settle().saved_points() == same_places(BEFORE + DURING[:1])
    assert applet.press("Undo", "Undo").saved_points() == same_places(BEFORE[:1])


@pytest.mark.console_errors
def test_marking_is_as_it_was_after_a_disconnection(visitor, line):
    link = (CHECKOUT / "tests/app/lessons/fixtures/handed-in.txt").read_text().strip()
    applet = visitor.open(url=line.url).press("Lessons", "Mark hand-ins")
    applet.dialog.locator("textarea").fill(f"Ada {link}")
    applet.press("Read the links", "Ada", "Back to marking", "Answers side by side", "Close")
    cut(applet, line)
    line.mend()
    expect(applet.settle().dialog).to_have_count(0)
    chosen = applet.press("Back to marking").button("Answers side by side")
    expect(chosen).to_have_attribute("aria-pressed", "true")


def test_the_offer_fits_a_phone(visitor, url):
    applet = visitor.open("?lesson=first-som", viewport={"width": 375, "height": 553})
    applet = next_day(next_day(applet.press("Learn"), url).draw(*BEFORE), url)
    for part in (applet.control("combobox", "Recent work"), applet.button("Dismiss")):
        expect(part).to_be_in_viewport(ratio=1)
