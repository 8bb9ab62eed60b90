"""Every built-in lesson is played to its end, and its text is held to the engine."""

import re
from dataclasses import replace

import pytest

from pcasom.app.lessons.rehearsal import rehearse
from pcasom.app.state import do
from pcasom.app.views import VIEWS
from tests.app.helpers import FakePage, click, drag, learned, text_of
from tests.app.lessons.helpers import BUILT_IN, act, go_on, opened, response

NAMES = [
    "first-pca",
    "first-som",
    "regression",
    "units",
    "stopping",
    "hebb-oja",
    "two-units",
    "radius",
    "spiral",
]


def test_the_names_that_links_use():
    assert list(BUILT_IN) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_every_figure_and_claim_holds_and_no_number_goes_unchecked(name):
    assert rehearse(BUILT_IN[name]) == []


@pytest.mark.parametrize("name", NAMES)
def test_a_page_plays_it_to_the_end(name):
    page, steps = FakePage(query=f"lesson={name}&embed=1&locked=1"), BUILT_IN[name].steps
    for index, step in enumerate(steps):
        if step.choices:
            right = [choice.right for choice in step.choices].index(True)
            page.act("predict", step=step.title, choice=right)
        if step.checks:
            assert not response(page.state).done, step.title
            page.act("show_me", step=step.title)
        assert response(page.state).done, step.title
        assert not re.search(r"[{}*@–]", text_of(page.state, "lesson")), step.title
        page.act("go_to_step", index=index + 1)
        assert not (page.state.notice and page.state.notice.refusal)
    asked = sum(bool(step.choices) for step in steps)
    assert f"{len(steps)} of {len(steps)} steps done" in page.regions["lesson"]
    assert f"{asked} of {asked} predictions right" in page.regions["lesson"]


def test_the_controls_that_tasks_name_exist():
    state = opened("first-som", index=1)
    pages = []
    for tab in ("data", "std", "pca", "som", "neural"):
        do(state, "choose", name="tab", value=tab)
        for dialog in ("", "options"):
            do(state, "open_dialog", name=dialog)
            pages += [view.html(state) for name, view in VIEWS.items() if name != "lesson"]
    do(state, "choose", name="tab", value="som")
    do(state, "compare_starts")
    state.finish()
    page = "".join([*pages, VIEWS["study"].html(state), ">Reset step<"])
    steps = [step for lesson in BUILT_IN.values() for step in lesson.steps]
    texts = [prose.source for step in steps for prose in (step.task, *step.hints)]
    named = {name for text in texts for name in re.findall(r"\*\*(.+?)\*\*", text)}
    assert len(named) > 15
    assert [name for name in named if f">{name}<" not in page and f'"{name}"' not in page] == []


def test_the_right_choice_has_no_favourite_place():
    steps = [step for lesson in BUILT_IN.values() for step in lesson.steps if step.choices]
    places = [[choice.right for choice in step.choices].index(True) for step in steps]
    assert max(map(places.count, range(3))) < 0.45 * len(places)


def option(name, value):
    return lambda state: do(state, "set_option", name=name, value=value)


def choose(name, value):
    return lambda state: do(state, "choose", name=name, value=value)


def action(verb, **arguments):
    return lambda state: do(state, verb, **arguments)


def clicks(*places):
    return lambda state: click(state, *places)


def erase_highest(state):
    points = state.working.points
    click(state, state.scene.frame.to_desk(points[points[:, 1].argmax()]).tolist())


#: What a student does who follows the task and its hints, where that is not what Show me does.
BY_HAND = {
    ("first-som", 1): [action("set_nodes", value=15), learned],
    ("first-som", 3): [action("compare_starts")],
    ("regression", 3): [choose("tab", "data"), clicks([480, 330], [130, 80])],
    ("units", 1): [action("load_standard", name="penguin-mass-kg"), learned],
    ("units", 3): [clicks([312, 385])],
    ("units", 4): [erase_highest],
    ("stopping", 3): [clicks([300, 380], [308, 20]), learned],
    ("hebb-oja", 3): [option("rate", 1.45), learned],
    ("radius", 1): [option("radius", 3), action("set_placing", value="pca"), learned],
    ("radius", 3): [option("radius", 15), learned, option("radius", 2), learned],
    ("spiral", 1): [action("compare_starts")],
}


@pytest.mark.parametrize(("name", "index"), BY_HAND)
def test_following_the_words_does_the_task(name, index):
    state = opened(name, index=index)
    act(state, "predict", choice=0)
    for deed in BY_HAND[name, index]:
        assert not response(state).done
        deed(state)
    state.finish()
    assert response(state).done
    assert not response(state).helped


def test_the_first_lesson_stays_on_the_students_own_cloud():
    state = opened("first-pca")
    drag(state, [100, 100], *([100 + 20 * k, 100 + 10 * k] for k in range(21)))
    drawing = state.scene.data
    deeds = [
        [clicks([280, 280], [330, 120]), learned],
        [action("show_step", key="pca", step=1)],
        [lambda state: drag(state, [100, 100], [300, 200], [500, 300])],
    ]
    for step in deeds:
        assert response(state).done
        go_on(state)
        act(state, "predict", choice=0)
        for deed in step:
            assert not response(state).done
            deed(state)
    assert response(state).done
    assert state.place.step.title == "Beat the line"
    assert state.scene.data is drawing


def test_a_rehearsal_catches_a_figure_that_has_drifted():
    lesson = BUILT_IN["regression"]
    step = lesson.steps[1]
    lines = tuple((n, text.replace("−1.54", "−1.55")) for n, text in step.explanation.lines)
    wrong = replace(step, explanation=replace(step.explanation, lines=lines))
    (finding,) = rehearse(replace(lesson, steps=(wrong,)))
    assert "gives −1.55, but slope.x_on_y is -1.5" in finding.text
