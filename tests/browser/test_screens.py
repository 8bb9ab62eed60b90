"""What is switched on is in view, on a phone and on a projector."""

import pytest
from playwright.sync_api import expect

from pcasom.app.families import FAMILIES

PROJECTORS = [(1024, 768), (1280, 720), (1920, 1080)]
PHONES = [(375, 553), (390, 750), (750, 390)]
RULES = [rule for family in FAMILIES.values() for rule in family.menu]
#: Gives each figure that reaches outside the window or the panel that scrolls it.
OUT_OF_VIEW = """async root => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame)
  const side = root.querySelector(".side").getBoundingClientRect()
  const figures = root.querySelectorAll(
    "#desk, #subtitle, #pictures > .card, [data-figure], #formula math")
  return [...figures].filter((figure) => {
    const {left, top, right, bottom, width} = figure.getBoundingClientRect()
    const whole = {left: 0, top: 0, right: innerWidth, bottom: innerHeight}
    const around = figure.closest(".side") ? side : whole
    const inside = left >= around.left - 1 && right <= Math.min(around.right, innerWidth) + 1
      && top >= around.top - 1 && bottom <= Math.min(around.bottom, innerHeight) + 1
    return !(inside && width)
  }).map((figure) => figure.ariaLabel ?? figure.dataset.figure ?? (figure.id || figure.tagName))
}"""


def sized(width, height):
    return {"width": width, "height": height}


@pytest.mark.parametrize(
    ("data", "rule"), [*(("iris", rule) for rule in RULES), ("wine", "pca"), ("digits", "sanger")]
)
def test_each_toggles_figures_are_in_view_on_each_projector(visitor, data, rule):
    applet = visitor.open(f"?data={data}&method={rule}&projector=1").learn()
    chips = applet.locator("#why .chip:not(#side-toggle)")
    for chip in chips.and_(applet.locator("[aria-pressed=true]")).all():
        chip.click()
        applet.settle()
    hidden = {}
    for chip in chips.all():
        chip.click()
        applet.settle()
        for screen in PROJECTORS:
            applet.page.set_viewport_size(sized(*screen))
            if found := applet.root.evaluate(OUT_OF_VIEW):
                hidden[chip.inner_text(), screen] = found
        chip.click()
        applet.settle()
    assert chips.count() > 3
    assert hidden == {}


@pytest.mark.parametrize("screen", PHONES, ids=str)
def test_a_phone_shows_the_desk_the_question_the_control_and_the_message(visitor, screen):
    applet = visitor.open("?lesson=first-som", viewport=sized(*screen), has_touch=True)
    for part in (applet.desk, applet.locator(".lesson .question")):
        expect(part).to_be_in_viewport(ratio=0.99)
    applet.locator(".choices button").first.tap()
    task = applet.settle().locator(".lesson .task")
    applet.tab("Data set").press("Clear all").tab("PCA").press("Learn")
    expect(applet.notice).to_contain_text("no points")
    for part in (applet.desk, task, applet.button("Learn"), applet.notice):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert applet.overflow() == [0, 0]
    applet.press("Leave the lesson").tab("Std. data")
    expect(applet.button("Horseshoe")).to_be_in_viewport(ratio=0.99)


def test_no_caption_is_cut_off_and_nothing_below_it_jumps(visitor):
    applet = visitor.open("?data=penguins&method=apex", viewport=sized(1366, 768)).learn()
    fits = applet.root.evaluate(
        """root => Array.from({length: 60}, () => {
          root.querySelector("[data-go=previous]").click()
          const caption = root.querySelector("#caption")
          return [caption.scrollHeight <= caption.clientHeight, caption.parentElement.offsetHeight]
        })"""
    )
    assert fits == [[True, fits[0][1]]] * 60


def test_a_card_is_enlarged_to_fill_the_screen_and_still_works(visitor):
    applet = visitor.open("?data=iris-all&method=pca").press("Enlarge Scree plot")
    card = applet.control("region", "Scree plot")
    expect(card).to_be_in_viewport(ratio=0.99)
    assert card.bounding_box()["width"] > 800
    applet.control("slider", "Components kept").press("ArrowRight")
    expect(card).to_contain_text("3 components keep 99.5%")
    applet.keys("Escape")
    assert card.bounding_box()["width"] < 400


def test_a_clicker_goes_through_each_slides_history_and_on_to_the_next(visitor):
    applet = visitor.open("?data=horseshoe&method=som").learn().press("Previous step")
    last = applet.step()[1]
    applet.press("Slides", "Add this scene", "Close").tab("Std. data").press("Ring").tab("PCA")
    applet.press("Slides", "Add this scene", "Present")
    assert applet.step() == (last - 1, last)
    assert applet.keys("PageDown").step() == (last, last)
    expect(applet.keys("PageDown").locator("#slide")).to_have_text("2 / 2")
    assert applet.keys("PageUp").step() == (last - 1, last)


def test_a_slider_shows_its_effect_before_it_is_let_go(visitor):
    applet = visitor.open("?data=horseshoe&method=som").learn()
    box = applet.control("slider", "Nodes").bounding_box()
    applet.page.mouse.move(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
    applet.page.mouse.down()
    expect(applet.locator("#node-count")).to_have_text("60 nodes")
    applet.page.mouse.up()
    assert applet.settle().tableau()["SOM"] < 0.01


def test_the_focused_desk_says_which_keys_work(visitor):
    applet = visitor.open("?data=line")
    expect(applet.locator("#keys")).to_be_hidden()
    applet.desk.focus()
    expect(applet.keys("ArrowLeft").locator("#keys")).to_be_visible()


@pytest.mark.parametrize("screen", PHONES, ids=str)
def test_a_phones_card_follows_the_lesson_from_question_to_task_to_verdict(visitor, screen):
    applet = visitor.open("?lesson=first-som", viewport=sized(*screen), has_touch=True)
    for _ in range(2):
        expect(applet.locator(".lesson .question")).to_be_in_viewport(ratio=0.99)
        applet.locator(".choices button").last.tap()
        expect(applet.settle().locator(".lesson .task")).to_be_in_viewport(ratio=0.99)
        applet.press("Show me", "Last step")
        expect(applet.locator(".lesson .verdict")).to_be_in_viewport(ratio=0.99)
        applet.press("Continue")


def test_the_desk_keeps_its_size_until_the_first_stroke_ends(visitor):
    applet = visitor.open("?lesson=first-pca", viewport=sized(*PHONES[0]))
    before = applet.desk.bounding_box()
    with applet.dragging((100, 100), (300, 200), steps=5):
        expect(applet.count).not_to_have_text("0 points")
        assert applet.desk.bounding_box() == pytest.approx(before, abs=0.1)


def test_a_phone_shows_the_toggle_that_a_task_needs(visitor):
    applet = visitor.open("?lesson=variance", viewport=sized(*PHONES[0]), has_touch=True)
    applet.locator(".trail button").nth(2).tap()
    applet.settle().locator(".choices button").first.tap()
    expect(applet.settle().button("Covariance")).to_be_in_viewport(ratio=0.99)


def test_a_small_window_has_its_cards_beside_a_desk_of_some_size(visitor):
    applet = visitor.open("?data=iris-all&method=kohonenmap", viewport=sized(800, 600)).learn()
    desk, card = applet.desk.bounding_box(), applet.control("region", "Map").bounding_box()
    assert 450 < desk["width"] < card["x"]
    assert applet.overflow() == [0, 0]


@pytest.mark.parametrize("screen", [(1024, 768), (390, 750)], ids=str)
def test_a_refused_number_covers_no_slider(visitor, screen):
    applet = visitor.open("?data=arc&method=som", viewport=sized(*screen)).type("Nodes", 9999)
    note = applet.locator(".field-refusal").bounding_box()
    assert note["y"] + note["height"] <= applet.control("slider", "Radius").bounding_box()["y"]
