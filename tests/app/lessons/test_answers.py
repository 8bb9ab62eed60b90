"""Whose answers go where: links, hand-ins and the browser's own copy."""

import html
import json
import re

import pytest

from pcasom.app.state import do, links
from pcasom.app.views import VIEWS
from tests.app.helpers import FakePage, fragment_in

FIRST, SECOND = "In grams", "In kilograms"


def student(choice, **greeting):
    return FakePage("lesson=units", **greeting).act("predict", step=FIRST, choice=choice)


def handed_in(page):
    return fragment_in(page.state, "hand_in")


def go_on(page):
    return page.act("go_to_step", index=1).act("predict", step=SECOND, choice=0)


def test_only_a_hand_in_carries_answers():
    page = student(1)
    answer = page.state.place.response.answer
    assert FakePage(fragment=handed_in(page)).state.place.response.answer == answer

    shared = fragment_in(page.state, "share")
    assert VIEWS["dialog"].html(page.state).count(shared) == 2  # the link and the embed code
    assert FakePage(fragment=shared).state.place.predicting

    page.act("close_lesson")
    assert links.from_fragment(fragment_in(page.state, "share"))["lessons"] is None


def test_a_classmates_hand_in_never_replaces_ones_own_answers():
    own, theirs = student(0).bookmarks, handed_in(student(1))
    page = go_on(FakePage(fragment=theirs, bookmarks=own))
    assert page.act("restart_lesson").bookmarks == own
    assert (
        page.act("take_up_lesson").state.place.response.answer
        == (own["units"]["steps"][FIRST]["answer"])
    )


def test_reading_a_hand_in_leaves_nothing_in_the_browser():
    page = FakePage(fragment=handed_in(student(1)))
    assert page.act("go_to_step", index=2).bookmarks == {}


def test_ones_own_answers_are_kept_after_a_reload_and_from_another_computer():
    home = student(0)
    reloaded = go_on(FakePage(kept=home.kept, bookmarks=home.bookmarks))
    assert list(reloaded.bookmarks["units"]["steps"]) == [FIRST, SECOND]

    back_home = FakePage(fragment=handed_in(reloaded), bookmarks=home.bookmarks)
    assert back_home.act("give_hint", step=SECOND).bookmarks["units"]["steps"][SECOND]["hints"] == 1


def test_answering_anew_replaces_earlier_answers_only_when_asked():
    earlier = go_on(student(0)).bookmarks
    page = student(1, bookmarks=earlier)
    assert page.bookmarks == earlier
    assert "keeping other answers" in page.regions["lesson"]

    assert page.act("keep_answers").bookmarks == student(1).bookmarks
    assert "keeping other answers" not in page.regions["lesson"]
    assert go_on(page).bookmarks == go_on(student(1)).bookmarks
    assert page.act("restart_lesson").bookmarks["units"]["steps"] == {}


@pytest.mark.parametrize("dialog", ["share", "hand_in"])
def test_a_pasted_link_costs_no_answer(dialog):
    page, link = go_on(student(0)), "http://example.test/#" + fragment_in(student(1).state, dialog)
    own, kept = page.state.place.progress.steps, dict(page.bookmarks)
    assert page.act("bring_text", value=link).bookmarks == kept
    if dialog == "hand_in":
        assert page.state.place.progress.steps != own
        page.act("take_up_lesson")
    assert page.state.place.progress.steps == own


def test_the_list_of_lessons_shows_what_the_browser_has_kept():
    page = FakePage(bookmarks=go_on(student(0)).bookmarks).act("open_dialog", name="lessons")
    assert page.regions["dialog"].count("In this browser: ") == 1
    assert "of 2 predictions right" in page.regions["dialog"]


@pytest.mark.parametrize(("dialog", "steps"), [("share", []), ("hand_in", [FIRST])])
def test_the_file_for_a_large_scene_carries_what_its_link_would(dialog, steps):
    page = student(1).act("choose", name="count", value=10_000).act("add_random")
    offer = page.act("open_dialog", name=dialog).regions["dialog"]
    arguments = re.search(r'data-do="save_scene" data-args="([^"]+)"', offer)[1]
    do(page.state, "save_scene", **json.loads(html.unescape(arguments)))
    saved = json.loads(page.state.download.text)
    assert list(saved["lessons"]["progress"]["units"]["steps"]) == steps
