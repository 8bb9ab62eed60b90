"""The conversation with a page: order, recovery, and what is sent."""

import json

import numpy as np
import pytest

from pcasom.app.state.actions import ACTIONS
from pcasom.app.state.scene_format import encode_scene
from pcasom.app.views import VIEWS
from pcasom.app.visit import reporter
from pcasom.app.visit.visit import FAULT
from tests.app.helpers import SPIRAL, FakePage, histories, random_action, stored


def described(scene):
    return encode_scene(scene, without_points=False)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.slow
def test_the_page_always_shows_the_state_and_can_restore_it(seed, caplog):
    rng, page = np.random.RandomState(seed), FakePage("data=pearson" * (seed % 2), seed=seed)
    for _ in range(60):
        verb, arguments = random_action(rng)
        state = page.act(verb, **arguments).state
        assert not caplog.records, (verb, arguments)
        assert page.regions == {name: view.html(state) for name, view in VIEWS.items()}, verb
        drawn = np.frombuffer(page.drawn, "<i2").reshape(-1, 3)
        on_desk = state.spots
        np.testing.assert_allclose(drawn[:, :2] / 16, on_desk, atol=0.04)
        assert {k: f["records"] for k, f in page.films.items()} == {
            key: len(run.steps) for key, run in state.runs.items()
        }
    restored = page.reconnected().state
    assert stored(restored) == stored(state)
    assert histories(restored) == histories(state)
    for stack in ("earlier", "later"):
        ours, theirs = (getattr(each.undo_stack, stack)[-30:] for each in (restored, state))
        assert list(map(described, ours)) == list(map(described, theirs))


def test_a_reopened_scene_shows_its_step_however_long_the_replay_takes():
    page = FakePage(SPIRAL).act("learn").act("show_step", key="gsom", step=7)
    again = FakePage()
    again.send({"hello": 2, "kept": page.kept}, finish=False)
    assert again.update["cue"] is None
    assert again.act("point_at").films["gsom"]["step"] == 7


def test_an_action_sent_twice_happens_once():
    page = FakePage().act("add_random")
    page.send({"number": 1, "do": "add_random"})
    assert (len(page.state.scene.data.points), page.update["ack"]) == (10, 1)


def test_visitors_share_nothing():
    first, second = FakePage("data=ring&method=som"), FakePage("data=ring&method=som")
    first.act("set_option", name="radius", value=0).act("learn").act("add_random")
    assert stored(second.state) == stored(FakePage("data=ring&method=som").state)


def test_a_stroke_on_a_full_desk_sends_only_its_own_points():
    page = FakePage().act("choose", name="count", value=10_000)
    for _ in range(9):
        page.act("add_random")
    page.act("choose", name="brush", value="point")
    before = page.bytes_received
    page.act("stroke", path=[[1, 1]])
    assert page.bytes_received - before < 5000


def test_a_crowd_is_painted_once_a_pixel_and_kept_whole():
    page = FakePage().act("choose", name="count", value=10_000)
    for colour in (0, 0, 3):
        page.act("choose", name="colour", value=colour).act("stroke", path=[[300, 200]])
    data = page.state.scene.data
    taken = np.column_stack([np.rint(data.points * 16) // 16, data.colours])
    drawn = np.frombuffer(page.drawn, "<i2").reshape(-1, 3) // (16, 16, 1)
    assert sorted(drawn.tolist()) == np.unique(taken, axis=0).tolist()
    assert len(FakePage(kept=page.kept).state.scene.data.points) == 30_000


def test_a_run_cut_short_by_a_restart_goes_on_in_the_next_visit():
    page = FakePage(SPIRAL).act("learn", finish=False)
    assert not page.state.run.done
    assert len(FakePage(kept=page.kept).state.run.steps[-1].nodes) == 173


def test_a_stroke_made_offline_keeps_the_last_nodes_of_a_run_not_yet_replayed():
    old = FakePage(SPIRAL).act("learn")
    new = FakePage()
    new.send({"hello": 2, "kept": old.kept}, finish=False)
    assert not new.state.run.done
    new.act("add_random")
    np.testing.assert_array_equal(new.state.model.start, old.state.run.steps[-1].nodes)


JUNK = [None, True, -1, 10**400, 1e308, "", "x" * 5000, [], [[]], [[1, "a"]], {}, {"a": []}]


# A class's actions need a class, and get their junk in classroom/test_control.py.
@pytest.mark.parametrize(
    "verb", sorted(name for name, (act, _) in ACTIONS.items() if "classroom" not in act.__module__)
)
@pytest.mark.slow
def test_junk_arguments_are_refused_or_harmless(verb, caplog):
    page = FakePage("data=pearson&method=som&nodes=3&autoplay")
    names = list(ACTIONS[verb][1].parameters)[1:]
    for junk in JUNK:
        page.act(verb, finish=False, **dict.fromkeys(names, junk))
        assert page.update["ack"] == page.number
    page.act(verb, unheard_of=1)
    assert page.state.notice.refusal
    assert not caplog.records


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: repr(junk)[:12])
def test_junk_messages_leave_the_visit_working(junk, caplog):
    page = FakePage()
    page.send(junk)
    page.send({"hello": 1, "query": junk, "kept": junk, "answers": junk})
    page.send({"hello": 1, "kept": {"scene": junk, "points": junk}})
    page.send({"hello": 1, "seed": junk})
    for undo in (junk, [junk], [json.dumps(dict.fromkeys(["scene", "head", "middle"], junk))]):
        page.send({"hello": 1, "undo": undo})
    page.send({"number": junk, "do": junk, "args": junk})
    page.send({"hello": 3})
    assert "10 points" in page.act("add_random").regions["status"]
    assert not caplog.records


def test_a_scene_that_cannot_be_shown_is_taken_back(monkeypatch):
    page = FakePage("data=ring")
    radius = reporter.point_radius
    monkeypatch.setattr(reporter, "point_radius", lambda count: radius(count) if count else 1 / 0)
    page.act("clear_all")
    assert (page.state.scene.source, page.update["ack"]) == ("ring", 1)
    assert FAULT in page.regions["status"]


def test_a_hurried_stroke_brings_its_points_at_once_and_the_same_page_afterwards():
    calm, hurried = FakePage(), FakePage()
    hurried.visit.hurried = True
    for page in (calm, hurried):
        page.act("stroke", finish=False, id="a", path=[[100, 100]], last=False)
    assert (hurried.drawn, hurried.kept) == (calm.drawn, calm.kept)
    assert list(hurried.update["regions"]) == ["status"] != list(calm.update["regions"])
    hurried.send(None)  # any work that is left
    assert hurried.regions == calm.regions
