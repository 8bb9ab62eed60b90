"""Starts, Learn, Stop, pins and Compare starts, against the engine used directly."""

import numpy as np
import pytest

from pcasom.app.families import FAMILIES
from pcasom.app.state import do, run
from pcasom.app.views import VIEWS
from pcasom.datasets import standard
from pcasom.engine import GSOM, SOM, pca_start, principal_axes
from tests.app.helpers import SPIRAL, FakePage, click, drag, learned, prepared, text_of


def test_a_third_pca_node_pushes_out_the_oldest():
    state = prepared("line", "pca")
    click(state, [1, 2], [3, 4], [50, 6])
    assert state.model.start.tolist() == [[3, 4], [50, 6]]


def test_each_init_button_adds_one_node():
    state, points = prepared("arc", "som"), standard("arc")
    for _ in range(3):
        do(state, "pca_init")
    np.testing.assert_array_equal(state.model.start, pca_start(points, 3))
    do(state, "random_init")
    assert len(state.model.start) == 4
    assert state.model.start[3].tolist() in points.tolist()
    do(state, "remove_init")
    assert len(state.model.start) == 0


@pytest.mark.parametrize(
    ("verb", "arguments"),
    [
        ("pca_init", {}),
        ("random_init", {}),
        ("stroke", {"path": [[5, 5]], "tap": True}),
        ("set_nodes", {"value": 501}),
    ],
)
def test_the_limit_on_nodes_is_reached_but_not_passed(verb, arguments):
    state = prepared("spiral", "som")
    do(state, "set_nodes", value=500)
    scene = state.scene
    with pytest.raises(ValueError, match="500"):
        do(state, verb, **arguments)
    assert state.scene is scene


def test_clicks_aim_the_units_in_turn():
    state = prepared([[200, 100], [400, 300], [300, 200]], "neural")
    do(state, "set_rule", value="sanger")
    click(state, [300, 350], [100, 200])
    np.testing.assert_allclose(state.run.steps[0].weights, [[0, 1], [-1, 0]], atol=1e-12)


def test_a_node_is_dragged_from_the_step_on_view():
    state = prepared("horseshoe", "som")
    nodes = learned(state).steps[1].nodes
    do(state, "show_step", key="som", step=1)
    drag(state, nodes[2].tolist(), [300, 200], [10, 10])
    np.testing.assert_array_equal(state.model.start, [*nodes[:2], [10, 10], *nodes[3:]])


@pytest.mark.parametrize("key", FAMILIES)
def test_learn_with_no_start_picks_one_and_says_so(key):
    state = prepared("ellipse", key)
    assert len(learned(state).steps) > 1
    assert "Learn chose" in text_of(state, "status")
    assert (state.cue.key, state.cue.step, state.cue.play) == (key, 0, True)


@pytest.mark.parametrize("key", FAMILIES)
@pytest.mark.parametrize(
    ("places", "advice"),
    [([], "Add some"), ([[5, 5]], "Add another"), ([[5, 5]] * 3, "different place")],
)
def test_learn_on_unusable_data_says_what_to_do(key, places, advice):
    state = prepared(brush="point")
    click(state, *places)
    do(state, "choose", name="tab", value=key)
    scene = state.scene
    with pytest.raises(ValueError, match=advice):
        do(state, "learn")
    assert state.scene is scene


def test_learn_again_continues_from_the_last_record_whichever_is_on_view():
    state, points = prepared("s-vertical", "som"), standard("s-vertical")
    do(state, "set_nodes", value=20)
    learned(state)
    do(state, "show_step", key="som", step=1)
    do(state, "set_option", name="radius", value=1)
    first = SOM().learn(points, pca_start(points, 20))
    second = SOM(radius=1).learn(points, first[-1].nodes)
    np.testing.assert_allclose(learned(state).fvu, [*first.fvu, *second.fvu[1:]])
    assert state.cue.step == 1
    assert [state.run.method_at(n).radius for n in (len(first) - 1, len(first))] == [3, 1]


def test_the_spiral_experiment():
    state = FakePage(f"{SPIRAL}&autoplay=1").state
    assert len(state.run.steps[-1].nodes) == 173
    assert state.run.fvu[-1] == pytest.approx(0.000098, abs=1e-6)


def test_in_the_example_a_chain_starts_on_the_line_and_beats_it_in_about_ten_seconds():
    state = prepared()
    do(state, "play_example")
    state.finish()
    line, chain = state.runs["pca"].fvu, state.run.fvu
    assert chain[0] == pytest.approx(line[-1], rel=0.01)
    assert chain[-1] < line[-1] / 10
    assert 8 < 0.45 * (len(chain) - 1) < 12


def test_learn_plays_on_from_the_step_on_view():
    state = prepared("horseshoe", "som")
    history = learned(state)
    do(state, "show_step", key="som", step=2)
    assert learned(state) is history
    assert (state.cue.step, state.cue.play) == (2, True)


@pytest.mark.parametrize(
    ("verb", "name", "value"), [("tune", "radius", 1), ("tune_nodes", None, 25)]
)
def test_a_sliders_moves_show_their_result_and_make_one_step_of_undo(verb, name, value):
    state, points = prepared("horseshoe", "som"), standard("horseshoe")
    before = learned(state)
    for moved in (value + 1, value):
        do(state, verb, value=moved, **({"name": name} if name else {}))
    state.finish()
    expected = SOM(radius=1 if name else 3).learn(points, pca_start(points, 10 if name else 25))
    np.testing.assert_allclose(state.run.fvu, expected.fvu)
    do(state, "undo")
    assert state.run is before


def test_stop_keeps_the_history_and_learn_goes_on():
    state = prepared("spiral", "gsom")
    do(state, "learn")
    for _ in range(30):
        state.work(0)
    do(state, "stop")
    whole = GSOM().learn(standard("spiral"), state.model.start, seed=state.model.seed)
    np.testing.assert_allclose(state.run.fvu, whole.fvu[:30])
    assert (state.job, state.run.stop) == (None, run.STOPPED)
    assert len(learned(state).steps[-1].nodes) == 50


@pytest.mark.parametrize("limit", ["MAX_RECORDS", "MAX_HISTORY_BYTES", "MAX_WORK"])
def test_a_history_ends_at_each_of_its_bounds(limit, monkeypatch):
    monkeypatch.setattr(run, limit, 40 if limit == "MAX_RECORDS" else 50_000)
    state = prepared("spiral", "gsom")
    assert 5 < len(learned(state).steps) < 60
    assert state.run.stop == run.FULL
    with pytest.raises(ValueError, match="Restart"):
        do(state, "learn")


def test_too_high_a_rate_is_explained_and_a_lower_one_starts_again():
    state = prepared("ellipse", "neural")
    do(state, "set_option", name="rate", value=10)
    assert "rate" in learned(state).stop
    assert len(state.run.steps) > 1
    do(state, "set_option", name="rate", value=0.5)
    found = learned(state).steps[-1].directions[0]
    assert abs(found @ principal_axes(standard("ellipse")).directions[0]) > np.cos(np.radians(0.25))


def test_a_pin_keeps_its_figure_while_the_next_run_learns():
    state = prepared("horseshoe", "som")
    first = learned(state).fvu[-1]
    do(state, "pin")
    with pytest.raises(ValueError, match="pinned already, as SOM A"):
        do(state, "pin")
    do(state, "set_nodes", value=40)
    learned(state)
    assert f"SOM A {100 * first:.3g}%" in text_of(state, "tableau")
    do(state, "unpin", index=0)
    assert "SOM A" not in text_of(state, "tableau")


def test_a_replayed_trial_ends_at_its_figure_in_the_table():
    state = prepared("zigzag", "som", tries=12)
    do(state, "set_nodes", value=25)
    do(state, "compare_starts")
    state.finish()
    do(state, "save_study")
    rows = [line.split(",") for line in state.download.text.splitlines()[1:]]
    assert len(rows) == 13
    for number in (0, 7):
        do(state, "replay_trial", value=number)
        state.finish()
        assert state.run.fvu[-1] == pytest.approx(float(rows[number][2]))
    wins = sum(float(row[2]) < float(rows[0][2]) * (1 - 1e-9) for row in rows[1:])
    assert f"{wins} of 12 random starts" in text_of(state, "study")
    do(state, "set_option", name="radius", value=0)
    assert state.study is None
    do(state, "compare_starts")
    do(state, "add_random")
    assert state.study is None


def test_a_swipe_that_grabs_nothing_keeps_the_history():
    state = prepared("horseshoe", "som")
    history = learned(state)
    drag(state, [5, 5], [5, 100], [5, 200])
    assert state.run is history


def test_starts_that_end_level_with_the_pca_start_are_called_draws():
    state = prepared("line", "som", tries=5)
    do(state, "set_nodes", value=1)
    do(state, "compare_starts")
    state.finish()
    assert "5 ended level with it" in text_of(state, "study")


def test_the_tableau_names_the_step_of_a_history_left_half_way():
    state = prepared("horseshoe", "som")
    learned(state)
    do(state, "show_step", key="som", step=2)
    assert "data-stage" not in VIEWS["tableau"].html(state)
    do(state, "choose", name="tab", value="pca")
    assert 'data-stage="step 2"' in VIEWS["tableau"].html(state)


@pytest.mark.parametrize(("data", "rises"), [("ellipse", True), ("horseshoe", False)])
def test_a_som_whose_error_rises_says_why(data, rises):
    state = prepared(data, "som")
    fvu = learned(state).fvu
    assert (fvu[-1] > fvu[0]) == ("The FVU has risen" in text_of(state, "story")) == rises


def test_undo_brings_back_the_comparison_that_a_change_closed():
    state = prepared("horseshoe", "som", tries=3)
    do(state, "compare_starts")
    study = state.study
    do(state, "add_random")
    for verb, expected in (("undo", study), ("redo", None), ("undo", study)):
        do(state, verb)
        assert state.study is expected
