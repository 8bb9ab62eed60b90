"""The Neural PCA tab."""

import numpy as np
import pytest
from playwright.sync_api import expect

from pcasom.datasets import standard
from tests.browser.oracles import (
    degrees_between,
    eigen,
    least_fvu,
    numbers,
    same_places,
    saved_history,
    saved_start,
    shown,
    vectors,
)
from tests.browser.pixels import GREY, PURPLE, along, eventually, expect_marks, painted

POINTS = standard("ellipse")
CENTRE, AXES = POINTS.mean(axis=0), eigen(POINTS)[1]
UNIT = 100  # the unit circle's radius on the desk
SAMPLE_YELLOW = "#ffd43b"


@pytest.fixture
def neural(visitor):
    return visitor.open("?data=ellipse").tab("Neural PCA")


def last_weights(applet):
    return vectors(saved_history(applet)[-1], "weight")


def diagram_weights(applet):
    labels = applet.control("img", "Diagram of the network").locator(".weight")
    return numbers(" ".join(labels.all_text_contents()))


@pytest.mark.both_hosts
def test_every_rule_ends_where_theory_says(neural):
    for rule in ("Hebb", "Oja", "Deflation", "Sanger", "APEX"):
        weights = last_weights(neural.select("Rule", rule).learn())

        assert max(map(degrees_between, weights, AXES)) < 0.25
        assert neural.tableau()[rule] == shown(least_fvu(POINTS))
        if rule == "Hebb":
            assert np.hypot(*weights[0]) > 2
        else:
            assert np.hypot(*weights.T) == pytest.approx(1, abs=0.01)

    weights = last_weights(neural.select("Rule", "Subspace").learn())
    assert weights @ weights.T == same_places(np.eye(2), within=0.01)


def test_a_click_aims_the_weight_and_the_arrow_and_diagram_follow_the_step(neural):
    aim = np.array([-0.6, 0.8])
    neural.click(CENTRE + 150 * aim)
    assert saved_start(neural, "neural") == same_places([aim], within=0.001)

    weight = last_weights(neural.learn())[0]
    assert diagram_weights(neural) == pytest.approx(weight, abs=0.006)
    expect_marks(neural, PURPLE, at=along(CENTRE, weight, range(10, UNIT, 3)), reach=1)
    on_the_circle = along(CENTRE, AXES[1], (-UNIT, UNIT))
    expect_marks(neural, PURPLE, at=on_the_circle, reach=5)  # past a point that lies under it
    neural.press("Curves")
    expect(neural.control("img", "Length of the weights")).to_be_visible()
    expect(neural.control("region", "Curves")).to_contain_text("theory")

    neural.press("First step")
    assert diagram_weights(neural) == pytest.approx(aim, abs=0.006)
    expect_marks(neural, PURPLE, at=along(CENTRE, aim, range(10, UNIT, 3)), reach=1)


def test_units_and_the_lateral_link_of_apex(neural):
    neural.select("Rule", "APEX").press("Random init").learn()
    *weights, lateral = diagram_weights(neural)
    assert (len(weights), lateral) == (4, 0)
    neural.press("Curves")
    expect(neural.control("img", "Lateral weight")).to_be_visible()

    assert len(diagram_weights(neural.type("Units", 1).learn())) == 2
    neural.type("Units", 3)
    expect(neural.locator("#notice.refusal")).to_contain_text("Units")
    expect(neural.field("Units")).to_have_value("1")


def test_online_learning_highlights_its_sample(neural):
    neural.press("Options").tick("Online").press("Done", "Learn", "First step", "Next step")

    eventually(lambda: len(painted(neural, SAMPLE_YELLOW)), "No sample is highlighted")
    highlight = painted(neural, SAMPLE_YELLOW).mean(axis=0)
    assert np.hypot(*(POINTS - highlight).T).min() < 1.5
    assert degrees_between(last_weights(neural)[0], AXES[0]) < 5


def test_without_centring_the_weight_points_at_the_mean(visitor):
    points = standard("penguins")
    applet = visitor.open("?data=penguins&method=oja")

    weight = last_weights(applet.press("Options").tick("Centre the data").press("Done").learn())[0]

    assert degrees_between(weight, points.mean(axis=0)) < 1
    assert degrees_between(weight, eigen(points)[1][0]) > 20


def test_the_highest_rate_ends_in_an_explanation(neural):
    neural.click(CENTRE + 100 * AXES.sum(axis=0))  # a random start may be on the axis already
    highest = neural.press("Options").field("Learning rate").get_attribute("max")
    neural.type("Learning rate", highest).press("Done").learn()

    expect(neural.locator("#stop")).to_contain_text("rate")
    assert np.isfinite([vectors(row, "weight") for row in saved_history(neural)]).all()
    expect_marks(neural, GREY, at=POINTS[::40], reach=4)
    expect_marks(neural, PURPLE, at=[CENTRE], reach=5)
    assert neural.press("First step").step()[1] > 0


def test_a_rate_may_be_typed_with_a_decimal_comma(applet):
    applet.tab("Neural PCA").type("Rate", "0,05")
    assert applet.scene()["models"]["neural"]["options"]["rate"] == 0.05


@pytest.mark.both_hosts
def test_the_pictures_of_dca_ica_and_papex_follow_the_step(visitor):
    applet = visitor.open("?data=parallel-clouds").tab("Neural PCA")
    applet.select("Rule", "DCA").learn()
    expect(applet.control("region", "Classes")).to_contain_text("separation 10.9")
    applet.press("First step")
    expect(applet.control("region", "Classes")).not_to_contain_text("separation 10.9")

    applet.select("Rule", "PAPEX").learn()
    expect(applet.control("img", "The tree of groups")).to_contain_text("50%")
    applet.press("First step")
    expect(applet.control("img", "The tree of groups")).to_contain_text("100%")

    applet.select("Rule", "ICA").learn().press("First step", "Next step")
    expect(applet.control("region", "Unmixing")).to_contain_text("step 1")
