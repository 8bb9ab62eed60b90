"""Scenes lined up for a lecture."""

import json

import pytest

from pcasom.app.state import do
from pcasom.app.state.actions.opening import open_document
from tests.app.helpers import FakePage, prepared, stored


@pytest.fixture
def page():
    page = FakePage("data=ring&method=som&show=owners").act("learn")
    page.act("show_step", key="som", step=2).act("add_slide")
    return page.act("load_standard", name="iris-all").act("add_slide")


def titles(state):
    return [slide.title for slide in state.slides]


def test_a_slide_brings_back_its_scene_and_undo_the_desk_before(page):
    state = page.act("clear_all").act("add_random").act("show_slide", index=0, present=True).state
    assert (state.scene.source, state.step_on_view("som"), state.projector) == ("ring", 2, True)
    assert page.update["mode"]["slideStep"] == 2
    assert len(page.act("undo").state.working.points) == 10


def test_turning_stops_at_both_ends(page):
    page.act("show_slide", index=0)
    seen = [page.act("turn_slide", by=by).state.scene.source for by in (-1, 1, 1, -1)]
    assert seen == ["ring", "iris-all", "iris-all", "ring"]


def test_a_lost_connection_keeps_the_lecturers_place(page):
    again = page.act("show_slide", index=1).reconnected()
    assert again.act("turn_slide", by=-1).state.scene.source == "ring"


def test_slides_are_moved_removed_and_kept_over_a_reload(page):
    first, second = titles(page.state)
    assert first == "SOM on Ring, step 2"
    assert titles(page.act("raise_slide", index=1).reconnected().state) == [second, first]
    assert titles(page.act("remove_slide", index=0).state) == [first]


def test_a_scene_file_adds_its_slides_and_never_takes_any_away(page):
    do(page.state, "save_scene")
    lecture, other = json.loads(page.state.download.text), prepared("arc")
    do(other, "add_slide")
    for document in (lecture, lecture, stored(prepared("line"))):
        open_document(other, document)
    assert titles(other) == ["Shallow arc", *titles(page.state)]
