"""Brushes, limits, undo and Standardise."""

import base64

import numpy as np
import pytest

from pcasom.app.display.frame import PIXELS
from pcasom.app.state import do, undo
from pcasom.app.state.embedding import Embedding
from pcasom.datasets import standard
from tests.app.helpers import bring, click, drag, learned, prepared, text_of


def points(state):
    return state.scene.data.points.tolist()


def test_one_point_adds_what_is_on_the_desk_in_the_colour_in_hand():
    state = prepared(brush="point", colour=4)
    do(state, "stroke", path=[[10.123, 20], [-1, 50], [607, 400], [300, 401]])
    assert points(state) == [[10.12, 20], [607, 400]]
    assert state.scene.data.colours.tolist() == [4, 4]


def test_scatter_at_a_corner_keeps_its_count_on_the_desk():
    state = prepared(count=500, caliber=50)
    click(state, [0, 400])
    added = state.scene.data.points
    assert len(added) == 500
    assert (added >= [0, 350]).all()
    assert (added <= [50, 400]).all()


def test_erase_takes_exactly_the_centres_that_its_sweep_covers():
    state = prepared(brush="point", caliber=20)
    click(state, [100, 120], [100, 120.02], [250, 85], [320, 100], [320.02, 100])
    do(state, "choose", name="brush", value="erase")
    drag(state, [100, 100], [300, 100])
    assert points(state) == [[100, 120.02], [320.02, 100]]


def test_move_holds_its_point_past_others_and_is_one_undo():
    state = prepared(brush="point")
    click(state, [100, 100], [200, 100])
    do(state, "choose", name="brush", value="move")
    drag(state, [103, 102], [200, 100], [250, 700])
    assert points(state) == [[250, 400], [200, 100]]
    do(state, "undo")
    assert points(state) == [[100, 100], [200, 100]]


def test_editing_drops_histories_and_keeps_last_nodes_as_starts():
    state = prepared("horseshoe", "som", follow=False)
    last = learned(state).steps[-1].nodes
    do(state, "add_random")
    assert state.model.legs == ()
    np.testing.assert_array_equal(state.model.start, last)
    assert len(state.run.steps) == 1


def test_editing_keeps_the_direction_that_pca_and_a_network_reached():
    state = prepared("ellipse", "pca", follow=False)
    axis = learned(state).steps[-1].directions
    do(state, "choose", name="tab", value="neural")
    weights = learned(state).steps[-1].directions
    do(state, "add_random")
    np.testing.assert_allclose(state.runs["pca"].steps[0].directions, axis)
    np.testing.assert_allclose(state.runs["neural"].steps[0].directions, weights)


def test_undo_brings_back_everything_that_clear_all_removed():
    state = prepared("horseshoe", "gsom")
    before = list(learned(state).fvu)
    do(state, "pin")
    do(state, "clear_all")
    assert (points(state), state.scene.pins, state.run.steps) == ([], (), [])
    do(state, "undo")
    assert state.run.fvu == before
    assert len(state.scene.pins) == 1
    do(state, "redo")
    assert points(state) == []


def test_undo_forgets_its_oldest_scenes_to_stay_within_its_memory():
    state = prepared(count=10_000)
    for _ in range(9):
        do(state, "add_random")
    do(state, "choose", name="count", value=1)
    for _ in range(40):
        do(state, "add_random")
    held = sum(scene.data.points.nbytes for scene in state.undo_stack.earlier)
    assert undo.MAX_UNDO_BYTES / 2 < held <= undo.MAX_UNDO_BYTES
    do(state, "undo")
    assert len(points(state)) == 90_039


@pytest.mark.parametrize(
    ("verb", "arguments"),
    [("add_random", {}), ("scatter_all", {}), ("stroke", {"path": [[5, 5]]})],
)
def test_the_limit_on_points_is_reached_but_not_passed(verb, arguments):
    state = prepared(count=10_000)
    for _ in range(10):
        do(state, "add_random")
    scene = state.scene
    with pytest.raises(ValueError, match="at most 100,000 points"):
        do(state, verb, **arguments)
    assert state.scene is scene
    assert "100,000 points" in text_of(state, "status")


def test_scatter_all_adds_round_each_point_in_its_colour():
    state = prepared("iris", scatter_count=3, scatter_radius=5)
    old = state.scene.data
    do(state, "scatter_all")
    new = state.scene.data
    gaps = np.hypot(*(new.points[150:] - np.repeat(old.points, 3, axis=0)).T)
    assert gaps.max() * state.scene.frame.scale <= 5.02
    assert new.colours[150:].tolist() == np.repeat(old.colours, 3).tolist()


def test_standardise_gives_unit_variances_and_keeps_the_own_units():
    state = prepared("penguin-mass", "som")
    do(state, "set_nodes", value=4)
    start = state.model.start
    do(state, "standardise", value=True)
    do(state, "add_random")
    np.testing.assert_allclose(state.working.points.std(axis=0, ddof=1), 1)
    np.testing.assert_array_equal(state.scene.data.points[:342], standard("penguin-mass"))
    do(state, "undo")
    do(state, "standardise", value=False)
    np.testing.assert_allclose(state.model.start, start)


@pytest.mark.parametrize(("offset", "scale"), [(1.7e9, 1), (0, 1e-6), (0, 1e6), (-5e6, 0.01)])
def test_data_in_any_units_gives_the_same_picture_and_error(offset, scale):
    plain, moved = prepared(tab="som"), prepared(tab="som")
    bring(plain, standard("horseshoe"), "a,b")
    bring(moved, standard("horseshoe") * scale + offset, "a,b")
    runs = [learned(state) for state in (plain, moved)]
    np.testing.assert_allclose(runs[1].fvu, runs[0].fvu, rtol=1e-6)
    nodes = [s.scene.frame.to_desk(s.run.steps[-1].nodes) for s in (plain, moved)]
    np.testing.assert_allclose(*nodes, atol=1e-3)
    do(moved, "choose", name="tab", value="data")
    do(moved, "choose", name="brush", value="point")
    click(moved, [100, 50])
    placed = moved.scene.frame.to_desk(moved.scene.data.points[-1])
    np.testing.assert_allclose(placed, [100, 50], atol=0.01)


def test_a_saved_drawing_comes_back_where_it_was():
    state = prepared("zigzag")
    do(state, "save_points")
    do(state, "bring_text", value=state.download.text)
    do(state, "use_table")
    assert state.scene.frame == PIXELS
    np.testing.assert_array_equal(state.scene.data.points, standard("zigzag"))


def test_a_failed_import_leaves_the_desk_as_it_was():
    state = prepared("ring")
    scene = state.scene
    with pytest.raises(ValueError, match="no rows of numbers"):
        do(state, "bring_text", value="name\nAdelie\nGentoo")
    assert state.scene is scene


def test_rows_with_a_missing_value_are_counted_on_screen():
    state = prepared()
    do(state, "bring_text", value="a,b\n1,2\n5,NA\n3,9\n,4\n8,1")
    assert "2 rows with a missing value" in text_of(state, "dialog")
    do(state, "use_table")
    assert "Left out 2 rows" in text_of(state, "status")
    assert points(state) == [[1, 2], [3, 9], [8, 1]]


@pytest.mark.parametrize(
    ("verb", "arguments"),
    [
        ("add_random", {}),
        ("clear_all", {}),
        ("scatter_all", {}),
        ("play_example", {}),
        ("load_standard", {"name": "line"}),
        ("bring_text", {"value": "1,2\n3,4"}),
        ("stroke", {"path": [[5, 5]]}),
    ],
)
def test_locked_data_cannot_be_changed(verb, arguments):
    state = prepared("ring")
    state.embedding = Embedding(locked=True)
    with pytest.raises(ValueError, match="locked"):
        do(state, verb, **arguments)
    assert state.scene.source == "ring"


def test_the_preview_reads_a_file_again_in_another_encoding():
    state = prepared()
    content = base64.b64encode("Рост;Вес\n1;2\n5;3".encode("cp1251")).decode()
    do(state, "bring_file", name="a.csv", content=content)
    assert "Encoding" in text_of(state, "dialog")
    do(state, "set_encoding", value="cp1251")
    do(state, "use_table")
    assert state.scene.data.x_name == "Рост"
