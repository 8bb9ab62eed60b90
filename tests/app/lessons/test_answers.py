"""Whose answers go where: links, hand-ins and the browser's own record."""

import json

import numpy as np
import pytest

from pcasom.app.state import links
from pcasom.app.state.course import Course
from pcasom.app.views import VIEWS
from tests.app.helpers import FakePage, fragment_in, text_of
from tests.app.lessons.helpers import BUILT_IN, FIXTURES, handed_in

UNITS = [step.title for step in BUILT_IN["units"].steps]
FIRST, SECOND, *_, LAST = UNITS
WRONG, RIGHT = "Along flipper length", "Along mass"


def tab(browser=None, lesson="units"):
    return FakePage(f"lesson={lesson}", answers=browser)


def answer(page, index, choice=0):
    page.act("go_to_step", index=index)
    return page.act("predict", step=page.state.place.step.title, choice=choice)


def kept(browser):
    """As a new tab reads it."""
    return FakePage(answers=dict(browser)).state.course


def answers(progress):
    return [{t: r.answer for t, r in a.steps.items() if r.answer} for a in progress.attempts]


def test_only_a_hand_in_carries_answers_and_a_name():
    page = answer(tab(), 0, 2)
    sent = FakePage(fragment=handed_in(page, "Ada")).state.course
    assert (sent.student, answers(sent.lessons["units"])) == ("Ada", [{FIRST: RIGHT}])

    shared = fragment_in(page.state, "share")
    assert VIEWS["dialog"].html(page.state).count(shared) == 2  # the link and the embed code
    assert "Ada" not in json.dumps(links.from_fragment(shared))
    assert FakePage(fragment=shared).state.place.predicting

    page.act("close_lesson")
    assert links.from_fragment(fragment_in(page.state, "share"))["lessons"] is None


def test_two_tabs_that_never_hear_of_each_other_lose_nothing():
    browser = {}
    one, other = tab(browser), tab(browser)
    for index in range(3):
        answer(one, index)
    answer(other, 3)
    assert set(*answers(kept(browser).lessons["units"])) == set(UNITS[:4])
    tab(browser)
    assert len(browser) == 1


def test_a_tab_takes_in_anothers_answers_and_stays_at_its_step():
    browser = {}
    one, other = tab(browser), tab(browser)
    answer(answer(one, 0, 2), 1)
    other.act("read_answers", kept=dict(browser))
    assert (other.state.place.index, other.state.place.response.answer) == (0, RIGHT)
    assert other.update["answers"] is None


def test_different_answers_in_two_tabs_are_both_kept():
    browser = {}
    one, other = tab(browser), tab(browser)
    answer(one, 0, 0)
    answer(other, 0, 2)
    assert sorted(a[FIRST] for a in answers(kept(browser).lessons["units"])) == [WRONG, RIGHT]


def test_the_latest_edit_of_a_written_answer_wins_even_if_it_empties_it():
    browser = {}
    one = answer(tab(browser), 4).act("write_note", step=LAST, value="Zeroth draft")
    stale = tab(browser)
    for note in ("A better one", ""):
        one.act("write_note", step=LAST, value=note)
        stale.act("give_hint", step=LAST).act("go_to_step", index=3).act("go_to_step", index=4)
        progress = kept(browser).lessons["units"]
        assert [r.note for r in progress.responses(LAST)] == [note]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_whatever_three_tabs_do_no_answer_is_lost_and_their_writing_ends(seed):
    rng, browser, given = np.random.RandomState(seed), {}, set()
    tabs = [tab(browser) for _ in range(3)]
    for _ in range(25):
        page, deed = tabs[rng.randint(3)], rng.randint(8)
        if deed == 0:
            page.act("restart_lesson")
        elif deed == 1:
            page.act("read_answers", kept=dict(browser))
        else:
            here = answer(page, rng.randint(5), rng.randint(3)).state.place
            page.act("show_me" if deed == 2 else "give_hint", step=here.step.title)
            given.add((here.step.title, here.response.answer))
        found = answers(kept(browser).lessons["units"]) if browser else []
        assert {pair for attempt in found for pair in attempt.items()} == given
    for page in tabs * 2:
        page.act("read_answers", kept=dict(browser))
    assert [page.act("read_answers", kept=dict(browser)).update["answers"] for page in tabs] == [
        None
    ] * 3
    assert len(browser) == 1


def test_a_hand_in_has_every_lesson_of_this_browser_and_lists_them():
    browser = {}
    answer(tab(browser), 0)
    page = answer(tab(browser, "radius"), 0)
    assert list(links.from_fragment(handed_in(page))["lessons"]["progress"]) == ["units", "radius"]
    assert all(BUILT_IN[n].title in text_of(page.state, "dialog") for n in ("units", "radius"))
    assert "Save hand-in file" in text_of(
        FakePage(answers=browser).act("open_dialog", name="hand_in").state, "dialog"
    )


def test_a_lesson_resumes_and_its_first_answer_stands():
    browser = {}
    answer(answer(tab(browser), 0, 0), 1)
    page = tab(browser)
    assert page.state.place.step.title == SECOND
    assert answer(page, 0, 2).state.place.response.answer == WRONG


def test_a_fresh_attempt_is_marked_and_the_first_answers_are_handed_in_too():
    browser = {}
    answer(tab(browser), 0, 0).act("restart_lesson").act("restart_lesson")
    page = answer(tab(browser), 0, 2)
    assert "attempt 2" in text_of(page.state, "lesson")
    card = text_of(FakePage(fragment=handed_in(page)).state, "lesson")
    assert "Attempt 2: 0 of 5 steps done, 1 of 1 prediction right. First answers: 0 of 1" in card
    assert f"✓ {RIGHT} Attempt 1: not done ✗ {WRONG}" in card


def test_looking_at_a_lesson_or_a_hand_in_leaves_nothing_in_the_browser():
    assert tab().act("go_to_step", index=2).answers == {}
    assert FakePage(fragment=handed_in(answer(tab(), 0))).reconnected().answers == {}


def test_a_classmates_hand_in_stays_apart_from_ones_own_answers():
    page, theirs = answer(tab(), 0, 0), handed_in(answer(tab(), 0, 2), "Bo")
    mine, before = handed_in(page, "Ada"), dict(page.answers)
    page = page.act("bring_text", value=f"http://example.test/#{theirs}").reconnected()
    assert "Handed in by Bo" in text_of(page.state, "lesson")
    assert page.act("predict", step=SECOND, choice=0).state.notice.refusal
    sent, expected = (
        links.from_fragment(f)["lessons"] for f in (fragment_in(page.state, "hand_in"), mine)
    )
    assert (sent["student"], sent["progress"]) == ("Ada", expected["progress"])
    assert page.act("open_lesson", name="units").state.place.response.answer == WRONG
    assert page.answers == before


def test_a_shared_link_sets_the_step_and_costs_no_answer():
    page = answer(tab(), 0, 0)
    link = "http://example.test/#" + fragment_in(answer(tab(), 1).state, "share")
    here = page.act("bring_text", value=link).state.place
    assert (here.step.title, answers(here.progress)) == (SECOND, [{FIRST: WRONG}])


def test_ones_own_link_goes_on_in_another_browser():
    link, browser = handed_in(answer(tab(), 0), "Ada"), {}
    answer(tab(browser), 2)
    answer(FakePage(fragment=link, answers=browser).act("claim_answers"), 1)
    assert set(*answers(kept(browser).lessons["units"])) == set(UNITS[:3])
    assert kept(browser).student == "Ada"


def test_what_format_1_kept_opens_whole():
    link = (FIXTURES / "handed-in.txt").read_text().strip().partition("#")[2]
    document = links.from_fragment(link)
    old = document["lessons"]["progress"]
    assert len(old) > 1
    browser = {"old": json.dumps(old)}
    FakePage(answers=browser)
    assert "old" not in browser
    assert kept(browser).encode_whole()["progress"] == old

    in_tab = FakePage(kept={"scene": json.dumps(document), "points": ""})
    assert kept(in_tab.answers).encode_whole()["progress"] == old


def test_format_1s_two_copies_of_one_lesson_become_two_attempts():
    def copy(note):
        return json.dumps({"units": {"title": "U", "at": "", "steps": {LAST: {"note": note}}}})

    progress = kept({"/pca/": copy("one"), "/pca/index.html": copy("two")}).lessons["units"]
    assert [response.note for response in progress.responses(LAST)] == ["one", "two"]


def test_damaged_and_later_texts_are_left_alone_and_stop_nothing():
    strange = {"a": "{", "b": '{"version":3,"progress":{"units":1}}', "c": 7, "d": '{"units":[]}'}
    page = answer(tab(dict(strange)), 0)
    assert page.answers.items() > strange.items()
    assert answers(kept(page.answers).lessons["units"]) == [{FIRST: WRONG}]


def test_the_list_of_lessons_shows_parts_progress_and_what_comes_next():
    browser = answer(tab(lesson="first-pca"), 1).act("go_to_step", index=5).answers
    page = FakePage(answers=browser).act("open_dialog", name="lessons")
    text = text_of(page.state, "dialog")
    assert (
        text.index("Principal components") < text.index("0 of 1 prediction") < text.index("Neural")
    )
    (suggested,) = [tag for tag in page.regions["dialog"].split("<") if "primary" in tag]
    assert list(BUILT_IN.values())[1].title in suggested


@pytest.mark.parametrize("dialog", ["share", "hand_in"])
def test_an_applet_with_no_address_offers_only_the_file(dialog):
    page = answer(tab(), 0).act("set_student", value="Ada")
    page.state.address = ""
    offer = page.act("open_dialog", name=dialog).regions["dialog"]
    assert ("#scene=" in offer, 'data-do="save_' in offer) == (False, True)


def test_hand_in_asks_for_a_name_first():
    page = answer(tab(), 0).act("open_dialog", name="hand_in")
    assert "Your name or ID" in page.regions["dialog"]
    assert "#scene=" not in page.regions["dialog"]
    assert page.act("set_student", value=" ").state.notice.refusal
    page.act("set_student", value=" Zoë  /../ O'Hara ").act("save_hand_in")
    assert page.update["download"]["name"] == "hand-in-Zoë-O-Hara.pcasom.json"
    assert "#scene=" not in page.act("rename_student").regions["dialog"]


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    ("dialog", "verb", "arguments", "steps"),
    [("share", "save_scene", {"answers": False}, []), ("hand_in", "save_hand_in", {}, [FIRST])],
)
def test_a_file_is_always_on_offer_and_carries_what_the_link_would(
    large, dialog, verb, arguments, steps
):
    page = answer(tab(), 0).act("set_student", value="Ada")
    if large:
        page.act("choose", name="count", value=10_000).act("add_random")
    offer = page.act("open_dialog", name=dialog).regions["dialog"]
    assert ("#scene=" in offer, f'data-do="{verb}"' in offer) == (not large, True)
    assert ("&#34;answers&#34;: false" in offer) == bool(arguments)
    saved = json.loads(page.act(verb, **arguments).update["download"]["text"])
    assert list(Course.decode(saved["lessons"]).lessons["units"].steps) == steps
