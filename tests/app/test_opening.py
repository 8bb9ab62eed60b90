"""The scene that an address asks for: the same for all, and never out of reach."""

import pytest

from pcasom.app.state import do
from tests.app.helpers import (
    FakePage,
    click,
    drag,
    fragment_in,
    histories,
    prepared,
    stored,
    text_of,
)


@pytest.mark.parametrize("method", ["pca", "som&nodes=9&start=random", "gsom", "oja"])
def test_a_hand_written_link_gives_everyone_the_same_run(method):
    first, second = (FakePage(f"data=iris&method={method}&autoplay", seed=n) for n in (1, 2))
    assert histories(first.state) == histories(second.state)
    assert first.act("add_random").points != second.act("add_random").points


@pytest.mark.parametrize("method", ["pca", "som", "neural"])
def test_with_no_toolbar_the_desk_cannot_cost_the_history(method):
    state = FakePage(f"data=horseshoe&method={method}&autoplay&hide=toolbar").state
    before = stored(state)
    click(state, (300, 200))
    for node in state.shape.starts.handles(state.last_start(method), state.context()):
        drag(state, node.tolist(), (20, 20))
    assert stored(state) == before

    do(state, "choose", name="own_line", value=True)
    drag(state, (10, 10), (500, 300))
    assert state.scene.line.tolist() == [[10, 10], [500, 300]]


@pytest.mark.parametrize("by_link", [True, False])
def test_the_opening_scene_comes_back_after_a_reload_as_one_step_of_undo(by_link):
    address = {"query": "data=ring&method=som&nodes=7&autoplay&locked"}
    if by_link:
        address = {"query": "locked", "fragment": fragment_in(FakePage(**address).state, "share")}
    page = FakePage(**address)
    opening = stored(page.state)
    changed = stored(page.act("set_nodes", value=3).state)
    page.act("choose", name="residuals", value=True)

    page = FakePage(**address, kept=page.kept)
    assert stored(page.act("start_again").state) == opening
    assert stored(page.act("undo").state) == changed
    assert page.act("clear_all").state.notice.refusal


def test_an_address_with_no_scene_offers_no_way_back():
    for query in ("", "lesson=units"):
        page = FakePage(query)
        assert "start_again" not in page.regions["edits"]
        assert page.act("start_again").state.notice.refusal


@pytest.mark.parametrize(
    ("address", "warned"),
    [
        ("http://127.0.0.1:5006/", True),
        ("http://localhost/", True),
        ("http://10.0.0.2/", False),
        ("http://[", False),
    ],
)
def test_share_says_when_its_address_is_of_no_use_to_others(address, warned):
    state = prepared("ring")
    state.address = address
    fragment_in(state, "share")
    assert ("only on this computer" in text_of(state, "dialog")) == warned


@pytest.mark.parametrize("method", ["som", "gsom", "pca", "oja"])
def test_a_start_needs_no_number_of_nodes(method):
    usual, chance, axis = (
        FakePage(f"data=horseshoe&method={method}&autoplay{start}").state
        for start in ("", "&start=random", "&start=pca")
    )
    assert chance.notice is axis.notice is None
    assert len(chance.model.start) == len(axis.model.start) == len(usual.model.start)
    assert chance.model.start.tolist() != axis.model.start.tolist()
    if method == "som":
        assert all(node in chance.working.points.tolist() for node in chance.model.start.tolist())


@pytest.mark.parametrize("tabs", ["som", "data,som", "som&method=pca"])
def test_autoplay_learns_a_method_that_is_on_show(tabs):
    state = FakePage(f"data=ring&autoplay=1&tabs={tabs}").state
    assert [key for key, run in state.runs.items() if run.steps] == ["som"]


def test_options_are_for_the_only_method_on_show():
    model = FakePage("data=ring&tabs=som&radius=1&nodes=7").state.model
    assert (model.method.radius, len(model.start)) == (1, 7)


@pytest.mark.parametrize(
    "wrong",
    [
        "tabs=som,smo",
        "hide=mneu",
        "embed=maybe",
        "standardise=2",
        "radius=x",
        "start=x",
        "lesson=x",
    ],
)
def test_one_wrong_value_costs_no_other(wrong):
    query = f"data=ring&method=som&nodes=7&show=owners,residuals&locked&autoplay&{wrong}"
    page = FakePage(query)
    for state in (page.state, FakePage(query, kept=page.kept).state):
        assert (state.scene.source, len(state.model.start), state.tab) == ("ring", 7, "som")
        assert all([state.embedding.locked, state.owners, state.residuals, state.run.has_result])
    assert page.state.notice.refusal


def test_every_wrong_value_is_named_and_the_way_back_still_works():
    page = FakePage("data=ring&tabs=smo&show=owners,nwoers")
    assert all(f"“{name}”" in page.state.notice.text for name in ("tabs", "show"))
    assert page.act("clear_all").act("start_again").state.scene.source == "ring"
