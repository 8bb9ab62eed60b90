"""Taking a lesson: help, leaving, coming back and handing in."""

import numpy as np
import pytest

from pcasom.app.lessons import LessonState, Library
from pcasom.app.lessons.actions.handing_in import hand_in_document
from pcasom.app.lessons.gauges import GAUGES
from pcasom.app.state import do, links
from pcasom.app.state.actions.opening import open_document
from pcasom.app.views import VIEWS
from tests.app.helpers import (
    FakePage,
    click,
    drag,
    learned,
    prepared,
    random_action,
    stored,
    text_of,
)
from tests.app.lessons.helpers import (
    BUILT_IN,
    FIXTURES,
    HEAD,
    act,
    go_on,
    library_of,
    opened,
    response,
)

QUIZ = HEAD + "@set data ring\n@predict Q?\n- [x] yes\n- [ ] no\n## Other\nText."


def reopened(state, library=None):
    """As another applet opens the student's hand-in, and is told that it is the visitor's own."""
    other = LessonState(seed=1, library=library or Library.load())
    open_document(other, links.from_text(links.to_text(hand_in_document(state))))
    do(other, "claim_answers")
    other.finish()
    return other


def test_the_task_waits_for_the_prediction_and_the_verdict_for_the_task():
    state = opened("first-som")
    assert "Press Learn" not in text_of(state, "lesson")
    with pytest.raises(ValueError, match="prediction first"):
        act(state, "show_me")
    act(state, "predict", choice=0)
    act(state, "predict", choice=1)
    assert "Over a third" not in text_of(state, "lesson")
    learned(state)
    assert (response(state).answer, response(state).right) == ("Under a tenth", False)
    assert "✗ You predicted: Under a tenth ✓ Over a third" in text_of(state, "lesson")


def test_a_run_counts_only_once_it_has_ended_by_itself():
    state = opened("spiral")
    act(state, "predict", choice=0)
    do(state, "learn")
    state.work(0)
    do(state, "stop")
    assert [holds for holds, _ in state.course.verdict.checks] == [True, True, False]
    learned(state)
    assert response(state).done


def test_hints_come_one_at_a_time_and_help_is_recorded():
    state = opened("first-pca", index=4)
    act(state, "predict", choice=2)
    act(state, "give_hint")
    assert ["fatten" in text_of(state, "lesson"), "aim again" in text_of(state, "lesson")] == [1, 0]
    for verb in ("give_hint", "give_hint", "show_me"):
        act(state, verb)
    assert (response(state).hints, response(state).helped, response(state).done) == (2, True, True)


def test_figures_follow_the_student_but_not_a_later_show_me_or_visit():
    state = opened("first-pca")
    drag(state, [100, 100], *([100 + 20 * k, 100 + 10 * k] for k in range(15)))
    mine = response(state)
    assert mine.figures["points"] == 150
    act(state, "show_me")
    assert response(state) == mine
    assert response(reopened(state)) == mine


@pytest.mark.parametrize("name", BUILT_IN)
def test_undo_brings_back_the_drawing_that_a_lesson_replaces(name):
    state = prepared([[1, 2], [3, 5], [4, 4]], "som")
    learned(state)
    mine = state.scene
    do(state, "open_lesson", name=name)
    assert "Undo" in state.notice.text
    do(state, "undo")
    assert state.scene is mine


def test_a_lesson_replaces_its_own_points_without_a_word():
    assert opened("stopping", index=1).notice is None


@pytest.mark.parametrize("name", ["stopping", "first-som"])
def test_other_data_does_not_pass_and_reset_step_mends_it(name):
    state = opened(name)
    do(state, "add_random")
    assert "no longer this step's" in text_of(state, "lesson")
    act(state, "predict", choice=0)
    learned(state)
    assert not response(state).done
    act(state, "reset_step")
    learned(state)
    assert response(state).done


def test_show_me_works_on_the_students_cloud_or_else_on_its_own():
    for erased in (False, True):
        state = opened("first-pca")
        drag(state, [100, 300], *([100 + 20 * k, 300 - 10 * k] for k in range(15)))
        go_on(state)
        if erased:
            do(state, "clear_all")
        act(state, "predict", choice=0)
        act(state, "show_me")
        assert response(state).done
        assert state.scene.source == ("ellipse" if erased else "")


def test_a_skipped_step_is_not_done_yet_the_next_can_build_on_it():
    state = opened("first-pca")
    go_on(state)
    assert len(state.scene.data.points) == 400
    assert not any(record.done for record in state.place.progress.steps.values())


def test_leaving_keeps_the_desk_and_every_lessons_place():
    state = opened("first-som", index=1)
    do(state, "set_nodes", value=7)
    do(state, "close_lesson")
    assert VIEWS["lesson"].html(state) == ""
    do(state, "open_lesson", name="first-som")
    assert len(state.model.start) == 7
    do(state, "open_lesson", name="units")
    do(state, "open_lesson", name="first-som")
    assert (state.place.index, state.scene.source) == (1, "horseshoe")
    do(state, "close_lesson")
    do(state, "clear_all")
    do(state, "open_lesson", name="first-som")
    assert state.scene.source == "horseshoe"


def test_a_reconnected_page_goes_on_checking():
    page = FakePage(query="lesson=First-SOM")
    page.act("predict", step="A line is not enough", choice=1)
    again = FakePage(query="lesson=first-som", kept=page.kept)
    assert again.regions["lesson"] == page.regions["lesson"]
    assert response(again.act("learn").state).done


def test_a_handed_in_link_shows_what_was_answered_and_achieved():
    page = FakePage(fragment=(FIXTURES / "handed-in.txt").read_text().strip().partition("#")[2])
    card = text_of(page.state, "lesson")
    assert page.state.notice is None
    assert "4 of 5 steps done, 1 by Show me, 3 of 4 predictions right." in card
    assert "Two ways to be wrong done, 1 hint" in card
    assert "✗ On top of the first" in card
    assert "Height on age: I want to predict <height>." in card
    assert "Steps by the 2011 rule: 50" in card


def test_a_lesson_that_the_host_lacks_keeps_and_shows_its_answers(tmp_path):
    state = opened("own", library_of(tmp_path, QUIZ))
    act(state, "predict", choice=1)
    other = reopened(state)
    assert other.scene.source == "ring"
    assert "Step done Q? ✗ no" in text_of(other, "lesson")
    do(other, "open_lesson", name="units")
    do(other, "open_dialog", name="lessons")
    assert "Step done Q? ✗ no" in text_of(other, "dialog")
    assert reopened(other, state.library).course.lessons["own"] == state.course.lessons["own"]


def test_an_edited_lesson_keeps_the_answers_to_steps_that_have_gone(tmp_path):
    state = opened("own", library_of(tmp_path, QUIZ))
    act(state, "predict", choice=0)
    other = reopened(state, library_of(tmp_path, QUIZ.replace("## Step", "## Renamed")))
    assert other.place.step.title == "Renamed"
    act(other, "predict", choice=1)
    do(other, "go_to_step", index=2)
    assert "Renamed done Q? ✗ no" in text_of(other, "lesson")
    assert "Step done, no longer in the lesson Q? ✓ yes" in text_of(other, "lesson")


def test_trying_again_asks_one_lessons_questions_again():
    state = opened("units")
    act(state, "predict", choice=0)
    do(state, "open_lesson", name="first-som")
    act(state, "predict", choice=0)
    do(state, "restart_lesson")
    assert state.place.predicting
    assert state.course.lessons["units"].steps["In grams"].answer


def step_of(**fields):
    return {"progress": {"a": {"steps": {"b": fields}}}}


@pytest.mark.parametrize(
    "damaged",
    [
        [],
        {"current": "absent"},
        {"open": 1},
        {"progress": {"a": 1}},
        {"progress": {"a": {"at": 3}}},
        {"progress": {str(n): {} for n in range(1001)}},
        {"progress": {"a": {"earlier": [1]}}},
        {"student": "x" * 101},
        step_of(hints=-1),
        step_of(done="yes"),
        step_of(note="x" * 1001),
        step_of(figures={"points": "<b>"}),
        step_of(figures={"points": float("nan")}),
    ],
)
def test_damaged_progress_is_refused_and_changes_nothing(damaged):
    state = opened("units")
    before = state.course
    with pytest.raises(ValueError, match="scene is damaged"):
        open_document(state, stored(prepared()) | {"lessons": damaged})
    assert state.course is before


def test_stored_text_stays_text():
    tag, state = "<img src=x>", prepared()
    steps = {tag: {"question": tag, "answer": tag, "note": tag, "figures": {tag: 1, "tab": 1e300}}}
    progress = {name: {"title": tag, "steps": steps} for name in (tag, "units")}
    lessons = {"current": tag, "open": True, "student": tag, "progress": progress}
    open_document(state, stored(state) | {"lessons": lessons})
    shown = [VIEWS["lesson"].html(state)]
    do(state, "claim_answers")
    for dialog in ("lessons", "hand_in"):
        do(state, "open_dialog", name=dialog)
        shown += [VIEWS[region].html(state) for region in ("lesson", "dialog")]
    assert all("<img" not in page and "&lt;img src=x&gt;" in page for page in shown)


def test_what_cannot_be_done_is_refused_in_words():
    assert "one of: first-pca" in FakePage(query="lesson=nonsense").state.notice.text
    locked = FakePage(query="data=iris&locked=1").act("open_lesson", name="units").state
    assert (locked.scene.source, locked.notice.refusal) == ("iris", True)
    state = opened("units", index=1)
    with pytest.raises(ValueError, match="no longer open"):
        do(state, "predict", step="In grams", choice=0)
    with pytest.raises(ValueError, match="The choice"):
        act(state, "predict", choice=3)


def test_visitors_share_no_progress():
    one, other = opened("units"), opened("units")
    act(one, "predict", choice=0)
    click(one, [10, 10])
    assert other.place.predicting
    assert other.course.verdict.strayed is False


@pytest.mark.parametrize("seed", range(len(BUILT_IN)))
@pytest.mark.slow
def test_whatever_a_student_has_done_show_me_finishes_the_step(seed):
    rng = np.random.RandomState(seed)
    name = list(BUILT_IN)[seed]
    state = opened(name, student="A student")
    for step in BUILT_IN[name].steps:
        act(state, "predict", choice=0)
        for _ in range(15):
            verb, arguments = random_action(rng)
            try:
                do(state, verb, **arguments)
            except ValueError:
                continue
            state.work(0.002)
            for gauge in GAUGES.values():
                gauge.read(state)
        for _ in range(2):  # the second press gives up on the student's desk
            act(state, "show_me")
        if step.numeric:
            act(state, "answer_number", value="1")
        assert response(state).done, step.title
        assert links.from_text(links.to_text(stored(state)))["lessons"]["current"] == name
        go_on(state)


def test_reset_and_the_step_bars_keep_the_students_own_cloud():
    state = opened("first-pca")
    drag(state, (100, 100), *((100 + 20 * n, 100 + 10 * n) for n in range(1, 20)))
    cloud = state.scene.data.points
    go_on(state)
    act(state, "predict", choice=1)
    act(state, "show_me")
    assert "Click the desk twice" not in text_of(state, "lesson")

    act(state, "reset_step")
    assert state.scene.data.points is cloud
    assert not state.run.steps
    assert "Click the desk twice" in text_of(state, "lesson")

    for index in (0, 3):
        do(state, "go_to_step", index=index)
        state.finish()
        assert state.scene.data.points is cloud
    assert state.run.has_result

    do(state, "restart_lesson")
    assert len(state.scene.data.points) == 0
