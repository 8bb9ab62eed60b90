"""A stored history that is being computed again is no new learning."""

import numpy as np
import pytest

from pcasom.app.state import do
from pcasom.app.state.actions.opening import open_document
from pcasom.app.state.readings import pin_scores
from pcasom.app.visit import visit
from tests.app.helpers import FakePage, learned, prepared, stored, text_of


@pytest.fixture
def finished():
    return FakePage("data=horseshoe&method=gsom&max_nodes=20").act("learn")


@pytest.fixture
def slow(monkeypatch):
    """One record a turn, so that actions arrive while the history is still on its way."""
    monkeypatch.setattr(visit, "SLICE_SECONDS", 0)


def rejoined(page):
    again = FakePage()
    again.send({"hello": 2, "kept": page.kept}, finish=False)
    assert not again.state.run.done
    return again


def test_stop_leaves_a_replay_alone(finished, slow):
    again = rejoined(finished)
    assert "Learn" in text_of(again.state, "toolbar")
    assert again.act("stop").state.run.fvu == finished.state.run.fvu


def test_stop_on_one_tab_leaves_another_tabs_history_whole(finished):
    state = prepared()
    open_document(state, stored(finished.state))
    do(state, "choose", name="tab", value="som")
    do(state, "learn")
    do(state, "stop")
    state.finish()
    assert len(state.run.steps) == 1
    assert state.runs["gsom"].fvu == finished.state.run.fvu


def test_learning_that_a_reload_interrupted_can_still_be_stopped(slow):
    page = FakePage("data=spiral&method=gsom").act("learn", finish=False)
    again = rejoined(page)
    assert "Learn" not in text_of(again.state, "toolbar")
    assert len(again.act("stop").state.run.steps) < 10


def test_stopping_a_second_learn_keeps_all_of_the_first(finished, slow):
    first = list(finished.state.run.fvu)
    finished.act("set_option", name="max_nodes", value=60).act("learn", finish=False)
    assert rejoined(finished).act("stop").state.run.fvu == first


@pytest.mark.parametrize("verb", ["learn", "pin", "drag", "click", "save_history", "save_script"])
def test_an_action_made_offline_does_what_it_does_online(finished, slow, verb):
    node = finished.state.run.steps[-1].nodes[5].tolist()
    actions = {
        "drag": ("stroke", {"id": "a", "previous": node, "path": [[20, 20]]}),
        "click": ("stroke", {"id": "a", "path": [[20, 20]], "tap": True}),
    }
    verb, arguments = actions.get(verb, (verb, {}))
    again = rejoined(finished)
    downloads = [page.act(verb, **arguments).update["download"] for page in (again, finished)]
    assert again.state.notice is None
    assert stored(again.state) == stored(finished.state)
    assert downloads[0] == downloads[1]


def test_a_pin_a_start_and_the_line_keep_their_places_through_edits_under_standardise():
    state = prepared("penguins", "som", own_line=True, brush="point")
    learned(state)
    do(state, "pin")
    fvu, nodes, line = state.run.fvu[-1], state.run.steps[-1].nodes, state.scene.line
    do(state, "standardise", value=True)
    do(state, "choose", name="tab", value="data")
    do(state, "stroke", path=[[5, 5], [9, 9], [600, 7]])
    do(state, "standardise", value=False)
    np.testing.assert_allclose(state.scene.pins[0].places, nodes)
    np.testing.assert_allclose(state.model.start, nodes)
    np.testing.assert_allclose(state.scene.line, line)
    do(state, "choose", name="brush", value="erase")
    do(state, "choose", name="caliber", value=2)
    for spot in state.spots[-3:].tolist():
        do(state, "stroke", path=[spot])
    assert pin_scores(state)[0].fvu == pytest.approx(fvu)


def test_follow_keeps_the_line_on_the_exact_axis_as_an_outlier_is_added():
    state = prepared("line", "pca", follow=True, brush="point")
    before = learned(state).steps[-1].directions[0]
    do(state, "choose", name="tab", value="data")
    do(state, "stroke", path=[[20, 390]] * 40)
    state.finish()
    exact = np.linalg.eigh(np.cov(state.working.points.T))[1][:, -1]
    assert abs(state.run.steps[-1].directions[0] @ exact) > np.cos(np.radians(0.25))
    assert abs(before @ exact) < np.cos(np.radians(2))
    assert not state.runs["som"].legs
