"""What axe and a screen reader find, and Help."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import DIALOGS, METHOD_TABS, TABS


def findings(applet):
    return [
        (violation["id"], node["html"][:200], node["failureSummary"])
        for violation in Axe().run(applet.page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def test_every_tab_passes_axe(applet):
    assert findings(applet) == []
    applet.tab("Std. data").press("Penguin bills")
    for name in TABS:
        applet.tab(name)
        if name in METHOD_TABS:
            applet.learn()
        assert findings(applet) == [], name


def test_overlays_a_comparison_and_the_projector_pass_axe(visitor):
    shown = "residuals,owners,exact_axes,regression,projections,formula,own_line"
    applet = visitor.open(f"?data=arc&method=som&show={shown}").learn()
    assert findings(applet.press("Pin", "Compare starts")) == []
    assert findings(applet.press("Projector")) == []


def test_every_dialog_passes_axe(visitor):
    applet = visitor.open("?data=arc&method=oja")
    for name in DIALOGS:
        assert findings(applet.press(name)) == [], name
        applet.press("Close")
    assert (
        findings(applet.upload("a.csv", b"Title\na,b,c,d\n5,2,1,x\n3,?,8,y\n4,7,2,y\nSum,9,11,\n"))
        == []
    )


def test_help_explains_each_method_and_credits_the_original(applet):
    expect(applet.frame.get_by_role("application", name=re.compile("^Work desk"))).to_be_visible()

    applet.press("Help")

    for name in METHOD_TABS:
        expect(applet.control("heading", name)).to_be_visible()
    expect(applet.dialog).to_contain_text("Mirkes")
    applet.page.mouse.click(3, 400)
    expect(applet.dialog).to_be_hidden()
    assert applet.point_count() == 0
