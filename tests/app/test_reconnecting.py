"""What a new connection gets back beside the scene: undo steps and the comparison of starts."""

import numpy as np
import pytest

from pcasom.app.state import do, scene_format
from pcasom.app.state.actions.points import load
from pcasom.app.visit import undo_copy
from pcasom.datasets import PointSet
from tests.app.helpers import FakePage, prepared, stored, table_text, text_of


def page_with(count):
    points = np.random.RandomState(0).standard_normal((count, 2))
    return FakePage().act("bring_text", value=table_text(points)).act("use_table"), points


def test_clear_all_can_be_undone_and_redone_on_later_connections():
    page, points = page_with(50_000)
    page = page.act("clear_all").reconnected().act("undo")
    np.testing.assert_array_equal(page.state.scene.data.points, points)
    assert len(page.reconnected().act("redo").state.scene.data.points) == 0


@pytest.mark.slow
def test_the_largest_table_comes_back_and_none_of_it_travels_twice():
    page, table = FakePage(), PointSet(np.random.RandomState(0).standard_normal((1000, 1000)))
    load(page.state, table)
    before = page.act("point_at").bytes_received
    assert page.act("clear_all").bytes_received - before < 100_000
    page = page.reconnected()
    assert page.bytes_received < 100_000
    np.testing.assert_array_equal(page.act("undo").state.scene.data.points, table.points)


def test_only_what_no_scene_holds_is_to_be_repeated():
    def to_repeat(verb, **arguments):
        return page.act(verb, **arguments).update["toRepeat"]

    page = FakePage()
    assert to_repeat("add_random") == []
    assert to_repeat("bring_text", value="a,b\n1,2\n3,4") == [2]
    assert to_repeat("set_column", role="x", value="nonsense") == [2]
    assert list(page.update["refused"]) == ["3"]
    assert to_repeat("set_column", role="x", value="1") == [2, 4]
    assert to_repeat("bring_text", value="c,d\n1,2\n3,4") == [5]
    assert to_repeat("use_table") == []
    assert to_repeat("paste_hand_ins", value="no link") == to_repeat("open_dialog") == [7]
    assert to_repeat("clear_hand_ins") == []


def test_a_step_too_large_to_keep_ends_the_kept_steps(monkeypatch):
    monkeypatch.setattr(undo_copy, "MOST_CHARACTERS", 100_000)
    page, _ = page_with(9_000)
    page = page.act("clear_all").act("add_random").reconnected()
    assert len(page.state.undo_stack.earlier) == 1
    assert len(page.act("undo").act("undo").state.scene.data.points) == 0


def test_the_last_thirty_steps_are_kept_and_each_travels_once():
    page = FakePage()
    for _ in range(40):
        page.act("add_random")
        assert sum(not isinstance(step, int) for step in page.update["keptUndo"]) == 1
    page = page.reconnected()
    for _ in range(40):
        page.act("undo")
    assert len(page.state.scene.data.points) == 100


def test_a_damaged_undo_step_does_not_cost_the_scene():
    page = FakePage().act("add_random")
    again = FakePage(kept=page.kept, undo=[page.undo[0][:-9]])
    assert stored(again.state) == stored(page.state)


def test_the_seed_in_the_greeting_decides_what_is_random():
    first, same, other = (FakePage(seed=seed).act("add_random").points for seed in (5, 5, 6))
    assert first == same != other


@pytest.mark.parametrize("stopped_at", [None, 0, 1, 4])
def test_a_comparison_of_starts_comes_back_as_it_was_left(stopped_at):
    page = FakePage("data=horseshoe&method=som&nodes=8").act("choose", name="tries", value=9)
    state = page.state
    do(state, "compare_starts")
    while stopped_at is not None and len(state.study.trials) < stopped_at:
        state.work(0)
    if stopped_at is not None:
        do(state, "stop_study")
    page.act("choose", name="tries", value=50)

    again = page.reconnected().state
    assert len(again.study.trials) == (10 if stopped_at is None else stopped_at)
    assert [run.fvu for run in again.study.trials] == [run.fvu for run in state.study.trials]
    assert text_of(again, "study") == text_of(state, "study")


@pytest.mark.parametrize(
    ("change", "words"),
    [({"family": "pca"}, "SOM"), ({"nodes": 11}, "10"), ({"tries": 1001}, "1,000")],
)
def test_a_comparison_that_cannot_run_is_refused_with_its_scene(change, words):
    study = {"family": "som", "nodes": 3, "tries": 5} | change
    with pytest.raises(ValueError, match=f"damaged.*{words}"):
        scene_format.decode(stored(prepared("pearson")) | {"study": study})


def test_the_page_is_told_once_where_its_work_cannot_be_opened():
    kept = FakePage().act("add_random").kept
    assert not FakePage("tabs=nonsense", kept=kept).update["unopened"]
    page = FakePage(kept={**kept, "scene": '{"format": "pcasom scene", "version": 999}'})
    assert page.update["unopened"]
    assert not page.act("add_random").update["unopened"]
