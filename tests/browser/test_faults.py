"""The page says what is wrong, recovers by itself, and keeps every point exactly once."""

import time

import numpy as np
import pytest
from bokeh.util.token import get_token_payload
from playwright.sync_api import expect

from tests.app.server.client import LONG_RUN
from tests.app.server.web import wait_until
from tests.browser.driver import ANSWERED, Applet
from tests.browser.faulty_line import FaultyLine
from tests.browser.servers import PanelServer, Server, free_port

pytestmark = pytest.mark.console_errors  # a browser logs each connection that fails

BEFORE, DURING, AFTER = [(100, 100), (200, 300)], [(300, 100), (400, 300)], [(500, 100)]
BLOCKED_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }})
}"""
FULL_STORAGE = """
IDBObjectStore.prototype.put = Storage.prototype.setItem = History.prototype.replaceState = () => {
  throw new DOMException("", "QuotaExceededError")
}"""


@pytest.fixture
def line(url):
    with FaultyLine(url) as relay:
        yield relay


def expect_offline(applet):
    expect(applet.locator("#banner")).to_be_visible()
    expect(applet.locator("#banner")).to_contain_text("connection is lost")


def expect_recovered(applet, places):
    applet.settle()
    expect(applet.locator("#plot > div")).to_have_count(1)
    np.testing.assert_allclose(applet.saved_points(), places, atol=1)


def draw_through_an_outage(applet, line):
    applet.draw(*BEFORE)
    line.cut()
    expect_offline(applet)
    applet.click(*DURING, wait=False)
    line.mend()
    expect_recovered(applet.click(*AFTER), BEFORE + DURING + AFTER)


def test_the_socket_drops_in_the_middle_of_a_stroke(visitor, line):
    applet = visitor.open(url=line.url).press("One point")
    path = [(60 + 50 * index, 100 + 20 * index) for index in range(9)]
    spots = applet.on_screen(*path)

    with applet.dragging(*path[:3]):
        expect(applet.count).to_have_text("3 points")
        line.cut()
        expect_offline(applet)
        for spot in spots[3:6]:
            applet.page.mouse.move(*spot)
        line.mend()
        expect(applet.count).to_have_text("6 points")
        for spot in spots[6:]:
            applet.page.mouse.move(*spot)

    expect_recovered(applet, path)
    expect(applet.locator("#banner")).to_be_hidden()


def test_points_that_arrived_but_were_never_acknowledged_count_once(visitor, line):
    applet = visitor.open(url=line.url).draw(*BEFORE)
    line.swallow(answers_only=True)
    applet.click(*DURING, wait=False)
    line.cut()
    expect_offline(applet)
    line.mend()
    expect_recovered(applet, BEFORE + DURING)


def test_undo_works_across_an_outage_and_a_reload(visitor, line):
    applet = visitor.open(url=line.url).draw(*BEFORE, *DURING).press("Clear all")
    line.cut()
    expect_offline(applet)
    applet.press("Undo", wait=False)
    line.mend()
    expect_recovered(applet, BEFORE + DURING)
    expect_recovered(applet.reload().press("Undo", "Undo", "Redo"), BEFORE + DURING[:1])


def test_a_line_that_falls_silent_is_noticed(visitor, line):
    applet = Applet(visitor.page())
    visitor.allow(line.url)
    applet.page.clock.install()
    applet.goto(line.url).draw(*BEFORE)
    line.swallow()
    applet.click(*DURING, wait=False)

    with applet.page.expect_websocket():
        while not applet.locator(ANSWERED).count():
            applet.page.clock.run_for(1000)

    expect_recovered(applet, BEFORE + DURING)


def test_a_long_download_is_not_taken_for_a_dead_line(visitor, line):
    applet, frames = Applet(visitor.page()), []
    visitor.allow(line.url)
    applet.page.clock.install()
    applet.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    applet.goto(f"{line.url}?{LONG_RUN}").learn().press("Export")
    applet.page.on("websocket", lambda _: visitor.errors.append("The page reconnected."))
    frames.clear()
    line.rate = 80_000

    with applet.page.expect_download() as saved:
        applet.press("History (CSV)", wait=False)
        wait_until(lambda: applet.count.count() and any("coming" in str(f) for f in frames))
        applet.page.clock.run_for(30_000)
        line.rate = float("inf")

    assert saved.value.path().stat().st_size > 5e6


def test_work_done_offline_survives_a_reload(visitor, line):
    applet = visitor.open(url=line.url).draw(*BEFORE)
    line.swallow()
    applet.click(*DURING, wait=False)
    line.cut()
    expect_offline(applet)
    line.mend()
    expect_recovered(applet.reload(), BEFORE + DURING)


def test_the_laptop_sleeps_past_the_tokens_expiry(visitor):
    """Only `panel serve` has tokens that expire. A frozen page runs no script, as in sleep."""
    port = free_port()
    with (
        FaultyLine(f"http://127.0.0.1:{port}/app") as line,
        PanelServer(
            *("--session-token-expiration", 5),
            *("--allow-websocket-origin", line.url.split("/")[2]),
            port=port,
        ),
    ):
        applet = visitor.open(url=line.url).draw(*BEFORE)
        token = applet.locator("meta[name=session-token]").get_attribute("content")
        debugger = applet.page.context.new_cdp_session(applet.page)

        debugger.send("Page.setWebLifecycleState", {"state": "frozen"})
        line.cut()
        wait_until(lambda: time.time() > get_token_payload(token)["session_expiry"])
        debugger.send("Page.setWebLifecycleState", {"state": "active"})

        expect_offline(applet)
        applet.click(*DURING, wait=False)
        line.mend()
        expect_recovered(applet, BEFORE + DURING)


def test_the_server_is_killed_and_restarted_during_learn(visitor):
    with Server() as server:
        applet = visitor.open(f"?{LONG_RUN}", url=server.url).draw(*BEFORE)
        spiral = applet.saved_points()
        applet.tab("GSOM").press("Learn", wait=False).settle(ANSWERED + "[data-learning]")

        server.kill()
        expect_offline(applet)
        server.start()

        resumed = applet.settle().press("Last step").step(), applet.tableau()
        np.testing.assert_array_equal(applet.saved_points(), spiral)
        assert resumed[0][1] > 2000
        undisturbed = applet.reload().press("First step", "Last step")
        assert (undisturbed.step(), undisturbed.tableau()) == resumed


def test_blocked_storage_is_announced_and_a_reload_still_loses_nothing(visitor, line):
    applet = Applet(visitor.page())
    visitor.allow(line.url)
    applet.page.add_init_script(BLOCKED_STORAGE)
    draw_through_an_outage(applet.goto(line.url), line)
    expect(applet.locator("#banner")).to_contain_text("cannot keep your work")
    expect_recovered(applet.reload(), BEFORE + DURING + AFTER)


def test_full_storage_is_announced_and_an_outage_still_loses_nothing(visitor, line):
    applet = Applet(visitor.page())
    visitor.allow(line.url)
    applet.page.add_init_script(FULL_STORAGE)
    draw_through_an_outage(applet.goto(line.url), line)
    expect(applet.locator("#banner")).to_be_visible()
    expect(applet.locator("#banner")).to_contain_text("cannot keep your work")


@pytest.mark.parametrize("frame", ["'{'", "' '.repeat(21 * 2 ** 20)"], ids=["malformed", "huge"])
def test_a_bad_message_harms_nobody(visitor, frame):
    bystander, sender = visitor.open().draw(*BEFORE), Applet(visitor.page())
    sender.page.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        " constructor(...parts) { super(...parts); window.socket = this } }"
    )
    sender.goto(visitor.url).draw(*AFTER)
    bystander.page.on("websocket", lambda _: visitor.errors.append("The bystander reconnected."))

    with sender.page.expect_websocket():
        sender.page.evaluate(f"for (const part of ['{{}}', '{{}}', {frame}]) socket.send(part)")

    expect_recovered(bystander.click(*DURING), BEFORE + DURING)
    expect_recovered(sender.click(*DURING), AFTER + DURING)


def test_pasted_text_too_large_for_the_socket_is_refused_once(applet):
    applet.draw(*BEFORE).page.evaluate(
        """() => {
          const clipboardData = new DataTransfer()
          clipboardData.setData("text/plain", "\\x01".repeat(12e6))  // six characters each in JSON
          document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}))
        }"""
    )
    expect(applet.settle().root).to_contain_text("32 MB")
    assert applet.point_count() == len(BEFORE)


def test_an_upgraded_server_reloads_the_page_with_its_work(visitor, line):
    def from_an_older_release(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("assets/", "assets/old"))

    applet = Applet(visitor.page(permissions=["local-network-access"]))
    visitor.allow(line.url)
    applet.page.route(line.url, from_an_older_release, times=1)
    applet.goto(line.url).draw(*BEFORE)
    line.cut()
    expect_offline(applet)
    applet.click(*DURING, wait=False)

    with applet.page.expect_event("load"):
        line.mend()

    expect_recovered(applet, BEFORE + DURING)
