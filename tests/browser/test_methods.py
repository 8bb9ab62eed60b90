"""The PCA, SOM and GSOM tabs: starts, options and Learn."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pcasom.datasets import standard
from pcasom.engine import GSOM, PCA, SOM, pca_start
from tests.browser.driver import ANSWERED
from tests.browser.oracles import (
    eigen,
    least_fvu,
    same_places,
    saved_history,
    saved_start,
    scene_with,
    shown,
    vectors,
)
from tests.browser.pixels import BLUE, GREEN, RED, along, expect_marks, expect_none, near

HORSESHOE = standard("horseshoe")


def expect_refusal(applet, words):
    expect(applet.locator("#notice.refusal")).to_contain_text(re.compile(words))


@pytest.mark.both_hosts
def test_three_models_learn_from_clicked_starts_and_share_the_desk(visitor):
    points, clicks = standard("ellipse"), [(200, 300), (300, 120), (420, 330)]
    applet = visitor.open("?data=ellipse")

    pca = PCA().learn(points, clicks[1:])
    assert applet.tab("PCA").click(*clicks).learn().step()[1] == len(pca) - 1
    som = SOM().learn(points, clicks)
    assert applet.tab("SOM").click(*clicks).learn().step()[1] == len(som) - 1
    expect_marks(applet, RED, at=som[-1].nodes, not_at=clicks, reach=4)
    gsom = GSOM().learn(points, clicks)
    assert applet.tab("GSOM").click(*clicks).learn().step()[1] == len(gsom) - 1

    errors = [applet.tableau()[name] for name in ("PCA", "SOM", "GSOM")]
    assert errors == shown([least_fvu(points), som.fvu[-1], gsom.fvu[-1]])
    expect(applet.locator("#stop")).to_contain_text(gsom.stop)
    expect(applet.locator("#node-count")).to_have_text(f"{len(gsom[-1].nodes)} nodes")
    expect_marks(applet, GREEN, at=gsom[-1].nodes, reach=7)
    expect_marks(applet, RED, at=som[-1].nodes, reach=9)
    expect_marks(applet, BLUE, at=along(points.mean(axis=0), eigen(points)[1][0], (-280, 280)))


@pytest.mark.both_hosts
def test_the_empty_desk_offers_an_example_that_plays(applet):
    expect(applet.locator("#invitation")).to_contain_text("draw")

    applet.press("Play an example")

    expect(applet.locator("#invitation")).to_be_empty()
    expect(applet.count).to_have_text("300 points")
    paused = applet.press("Stop").step()
    expect(applet.button("Play")).to_be_visible()
    expect(applet.press("Learn").button("Pause")).to_be_visible()
    assert paused[0] < paused[1] == applet.press("Last step").step()[1]
    assert applet.tableau()["SOM"] < applet.tableau()["PCA"] / 10


def test_the_start_buttons_and_the_node_field(visitor):
    applet = visitor.open("?data=horseshoe&method=som")

    drawn = saved_start(applet.press(*["Random init"] * 3), "som")
    assert len(np.unique(drawn, axis=0)) == 3
    assert near(HORSESHOE, drawn, reach=0).all()

    expect(applet.press("PCA init").field("Nodes")).to_have_value("4")
    expect_marks(applet, RED, at=pca_start(HORSESHOE, 4))
    applet.type("Nodes", 208)
    assert saved_start(applet, "som") == same_places(pca_start(HORSESHOE, 208))

    drawn = saved_start(applet.select("Place the nodes", "at random"), "som")
    again = saved_start(applet.press("Place the nodes again"), "som")
    assert near(HORSESHOE, [*drawn, *again], reach=0).tolist() == [True] * 416
    assert drawn.tolist() != again.tolist()

    expect(applet.press("Remove initialization").field("Nodes")).to_have_value("0")
    expect_none(applet, RED)


def test_pca_init_lies_on_the_strongest_axis_through_the_mean(visitor):
    applet = visitor.open(scene_with([(0, 0), (100, 0), (50, 10)], tab="som", focus="som"))
    start = saved_start(applet.press("PCA init", "PCA init"), "som")
    assert start == same_places([(8.9, 3.33), (91.1, 3.33)])

    applet.tab("Data set").press("Clear all").draw((500, 300), (520, 310), (540, 320))
    expect_marks(applet.tab("SOM").press("PCA init"), RED, at=[(520, 310)])


def test_learn_picks_a_start_and_says_so(visitor):
    applet = visitor.open("?data=arc")
    for name, method in (("PCA", PCA()), ("SOM", SOM()), ("GSOM", GSOM())):
        applet.tab(name).press("Learn")
        expect(applet.notice).to_contain_text("No start")

        model = applet.press("Last step").scene()["models"][name.lower()]
        history = method.learn(standard("arc"), model["start"], seed=model["runs"][0]["seed"])
        assert applet.tableau()[name] == shown(history.fvu[-1])


def test_options_take_effect_and_a_bad_one_is_refused(visitor):
    applet = visitor.open("?data=horseshoe&method=som&nodes=15").press("Options")
    applet.type("Neighbourhood radius", 1).type("Maximum number of steps", 4)
    applet.type("Neighbourhood radius", -2)
    expect(applet.dialog.get_by_role("alert")).to_contain_text("radius")
    expect(applet.field("Neighbourhood radius")).to_have_value("1")

    history = SOM(radius=1, max_steps=4).learn(HORSESHOE, pca_start(HORSESHOE, 15))
    assert applet.press("Done").learn().step() == (4, 4)
    assert applet.tableau()["SOM"] == shown(history.fvu[-1])
    assert applet.learn().step() == (8, 8), "Learn again extends the history"
    assert applet.press("Restart").tableau()["SOM"] == shown(history.fvu[0])
    expect(applet.press("Options", "Defaults").field("Neighbourhood radius")).to_have_value("3")

    applet.press("Done").tab("GSOM").press("Options").type("Maximum number of nodes", 7)
    expect(applet.press("Done").learn().locator("#node-count")).to_have_text("7 nodes")


def test_the_tableau_hides_no_point_and_can_be_hidden(visitor):
    applet = visitor.open("?data=square&method=pca").learn()
    table, desk = applet.locator("#tableau table"), applet.desk.bounding_box()
    assert 0 <= table.bounding_box()["y"] - desk["y"] - desk["height"] < 20

    applet.press("Hide error")
    expect(table).to_be_hidden()
    applet.press("Show error")
    expect(table).to_be_visible()


def test_data_that_cannot_be_learnt_gets_advice(applet):
    expect_refusal(applet.tab("PCA").press("Learn"), "no points")
    for _ in ("one point", "two on one spot"):
        expect_refusal(applet.draw((100, 50)).tab("SOM").press("Learn"), "[Aa]dd")
    applet.draw((100, 150)).tab("PCA").click((300, 300), (300, 300))
    expect_refusal(applet.press("Learn"), "node")

    assert applet.click((350, 320)).learn().tableau()["PCA"] == 0
    expect_marks(applet, BLUE, at=[(100, 5), (100, 395)], not_at=[(110, 5), (110, 395)])
    assert applet.tab("SOM").type("Nodes", 9).learn().tableau()["SOM"] < 1, "more nodes than points"


def test_a_node_with_no_points_near_it_stays(visitor):
    applet = visitor.open(scene_with([(0, 50), (10, 50)], tab="som", focus="som"))
    applet.click((5, 50), (200, 50), (300, 50))
    applet.press("Options").type("Neighbourhood radius", 1).press("Done").learn()

    assert vectors(saved_history(applet)[-1]) == same_places([(5, 50), (5, 50), (300, 50)])


def test_a_long_run_shows_progress_lets_others_work_and_stops_with_its_history(visitor):
    applet = visitor.open("?data=spiral&method=gsom&max_nodes=500&fvu_percent=0")
    other = visitor.open()
    applet.tab("Std. data").type("Points to add", 199).press("Scatter").tab("GSOM")

    applet.press("Learn", wait=False).settle(ANSWERED)
    expect(applet.control("progressbar", "Learning")).to_be_visible()
    expect(applet.locator("#history")).to_contain_text(re.compile(r"step \d\d"))
    assert other.click((100, 100)).point_count() == 10
    applet.press("Stop")

    expect(applet.locator("#stop")).to_contain_text("stopped")
    step, last = applet.step()
    assert step == last >= 10
    assert len(saved_history(applet)) == last + 1
    assert applet.press("First step").tableau()["GSOM"] >= 1


def test_a_double_click_on_learn_counts_once(visitor):
    applet = visitor.open("?data=horseshoe&method=som&nodes=10")

    applet.button("Learn").dblclick()

    runs = applet.settle().scene()["models"]["som"]["runs"]
    assert [run["stopped_after"] for run in runs] == [None]
