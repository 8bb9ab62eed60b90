"""Undo and redo."""

from playwright.sync_api import expect

from tests.browser.pixels import GREY, expect_marks


def work(applet):
    return {name: part for name, part in applet.scene().items() if name not in ("view", "steps")}


def test_every_kind_of_change_is_one_step_back_and_forth(applet):
    changes = [
        lambda: applet.drag((100, 100), (400, 300), steps=30),
        lambda: applet.press("Erase").drag((100, 100), (150, 130), steps=5),
        lambda: applet.tab("SOM").type("Nodes", 6),
        lambda: applet.press("Options").type("Neighbourhood radius", 1).press("Done"),
        lambda: applet.press("Learn"),
        lambda: applet.press("Pin"),
        lambda: applet.press("Standardise"),
        lambda: applet.tab("Data set").press("Clear all"),
    ]
    states = [work(applet)]
    for change in changes:
        states.append(work(change()))
        assert states[-1] != states[-2]

    for earlier in reversed(states[:-1]):
        assert work(applet.press("Undo")) == earlier
    assert work(applet.press(*["Redo"] * (len(changes) - 1))) == states[-2]


def test_the_keys_undo_and_redo_and_a_new_change_ends_redo(applet):
    one, two, three = (100, 100), (200, 300), (300, 100)
    applet.draw(one, two)

    expect_marks(applet.keys("Control+z"), GREY, at=[one], not_at=[two])
    expect_marks(applet.keys("Control+Shift+z"), GREY, at=[one, two])
    expect(applet.keys("Control+z", "Control+z", "Control+z").count).to_have_text("0 points")
    applet.keys("Control+y").click(three).press("Redo")
    expect_marks(applet, GREY, at=[one, three], not_at=[two])


def test_undoing_an_edit_brings_the_history_back(visitor):
    applet = visitor.open("?data=horseshoe&method=som&nodes=12").learn()
    last, tableau = applet.step()[1], applet.tableau()

    applet.press("Follow").draw((20, 20))
    assert applet.step() == (0, 0)
    applet.press("Undo")

    assert applet.step() == (last, last)
    assert applet.tableau() == tableau
