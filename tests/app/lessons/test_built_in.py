"""Every built-in lesson is played to its end, and its text is held to the engine."""

import re
from dataclasses import replace

import numpy as np
import pytest

from pcasom.app.lessons.gauges import GAUGES
from pcasom.app.lessons.rehearsal import rehearse
from pcasom.app.state import do
from pcasom.app.views import VIEWS
from tests.app.helpers import FakePage, click, drag, learned, text_of
from tests.app.lessons.helpers import BUILT_IN, act, go_on, opened, response, right_number

NAMES = [
    "first-pca",
    "variance",
    "regression",
    "units",
    "stopping",
    "four-to-two",
    "how-many",
    "loadings",
    "first-som",
    "radius",
    "spiral",
    "kohonen-rule",
    "twists",
    "u-matrix",
    "gas-and-map",
    "hebb-oja",
    "two-units",
    "classes",
    "unmixing",
    "local-axes",
]


def test_the_names_that_links_use():
    assert list(BUILT_IN) == NAMES


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_every_figure_and_claim_holds_and_no_number_goes_unchecked(name):
    assert rehearse(BUILT_IN[name]) == []


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_page_plays_it_to_the_end(name):
    page, steps = FakePage(query=f"lesson={name}&embed=1&locked=1"), BUILT_IN[name].steps
    page.act("set_student", value="A student")
    for index, step in enumerate(steps):
        if step.choices:
            right = [choice.right for choice in step.choices].index(True)
            page.act("predict", step=step.title, choice=right)
        if step.checks:
            assert not response(page.state).done, step.title
            page.act("show_me", step=step.title)
        if step.numeric:
            page.act("answer_number", step=step.title, value=right_number(page.state))
        assert response(page.state).done, step.title
        assert not re.search(r"[{}*@–]", text_of(page.state, "lesson")), step.title
        page.act("go_to_step", index=index + 1)
        assert not (page.state.notice and page.state.notice.refusal)
    asked = sum(bool(step.choices or step.numeric) for step in steps)
    assert f"{len(steps)} of {len(steps)} steps done" in page.regions["lesson"]
    assert re.search(f"{asked} of {asked} (predictions|answers) right", page.regions["lesson"])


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


def rule(name):
    return action("set_rule", value=name)


def at(*place):
    """A click on that place of the data."""
    return lambda state: click(state, state.scene.frame.to_desk(np.array(place)).tolist())


def drags(*path):
    return lambda state: drag(state, *path)


def axis(index, key):
    return action("set_axis", index=index, value=key)


def menus(across, up):
    return lambda state: (axis(0, across)(state), axis(1, up)(state))


def cut_off(count):
    return action("tune", name="components", value=count)


def turn_face_on(state):
    """As the hint says: each way in turn, for as long as the figure rises."""
    share = GAUGES["desk.share"].read
    for way in ([8, 0], [-8, 0], [0, 8], [0, -8]) * 3:
        before = 0
        while before < share(state) <= 0.97:
            before = share(state)
            drag(state, [300, 200], [300 + way[0], 200 + way[1]])


def learn_until(reading, least):
    def repeat(state):
        while learned(state) and GAUGES[reading].read(state) <= least:
            do(state, "set_nodes")

    return repeat


def fatten(state):
    """Strokes across the cloud until it is nearly round, and then two clicks well off its axis."""
    do(state, "choose", name="tab", value="data")
    while GAUGES["axis.ratio"].read(state) < 0.8:
        drag(state, *([300 - 0.5 * k, 200 + k] for k in range(-180, 181, 60)))
    do(state, "choose", name="tab", value="pca")
    cloud = state.working.cloud
    reach = np.array([50, 100]) @ cloud.axes.directions
    click(state, (cloud.centre + reach).tolist(), (cloud.centre - reach).tolist())


#: What a student does who follows a task's words and hints, with the tools as the lesson leaves
#: them. Any other task is done by pressing Learn.
BY_HAND = {
    ("first-pca", 0): [drags(*([100 + 20 * k, 100 + 10 * k] for k in range(21)))],
    ("first-pca", 1): [clicks([280, 280], [330, 120]), learned],
    ("first-pca", 2): [action("show_step", key="pca", step=1)],
    ("first-pca", 3): [drags([100, 100], [300, 200], [500, 300])],
    ("first-pca", 4): [fatten, learned],
    ("variance", 0): [drags([130, 100], [300, 200], [480, 300])],
    ("variance", 1): [drags([400, 30], [300, 200], [205, 370])],
    ("variance", 2): [choose("covariance", True)],
    ("variance", 3): [choose("move", 1), choose("move", 2), choose("move", 3)],
    ("four-to-two", 0): [turn_face_on],
    ("four-to-two", 1): [axis(0, "v3"), axis(1, "v4")],
    ("four-to-two", 2): [menus("pc1", "pc2")],
    ("four-to-two", 3): [menus("pc3", "pc4")],
    ("four-to-two", 4): [choose("reconstruction", True)],
    ("how-many", 0): [choose("reconstruction", True)],
    ("how-many", 1): [cut_off(3), cut_off(7), cut_off(5)],
    ("how-many", 2): [cut_off(30), cut_off(22), cut_off(21)],
    ("how-many", 3): [cut_off(10)],
    ("how-many", 4): [choose("loadings", True)],
    ("loadings", 0): [choose("loadings", True)],
    ("loadings", 1): [action("standardise", value=True)],
    ("loadings", 2): [axis(0, "v6"), axis(1, "v7")],
    ("loadings", 3): [axis(0, "v7"), axis(1, "v3")],
    ("regression", 0): [choose("residuals", True), learned],
    ("regression", 1): [choose("regression", True)],
    ("regression", 2): [action("standardise", value=True), learned],
    ("regression", 3): [clicks([450, 330], [150, 70])],
    ("units", 1): [
        choose("tab", "std"),
        action("load_standard", name="penguin-mass-kg"),
        choose("tab", "pca"),
        learned,
    ],
    ("units", 2): [action("standardise", value=True), learned],
    ("units", 3): [clicks([312, 385])],
    ("units", 4): [at(13, 12.74)],
    ("stopping", 2): [learned, action("show_step", key="pca", step=1)],
    ("stopping", 3): [clicks([300, 380], [308, 20]), learned],
    ("first-som", 1): [action("set_nodes", value=15), learned],
    ("first-som", 2): [learn_until("som.fvu", 0.05)],
    ("first-som", 3): [action("compare_starts")],
    ("first-som", 4): [option("max_nodes", 15), learned],
    ("radius", 0): [option("radius", 0), learned],
    ("radius", 1): [option("radius", 3), action("set_placing", value="pca"), learned],
    ("radius", 2): [option("radius", 30), learned],
    ("radius", 3): [option("radius", 15), learned, option("radius", 2), learned],
    ("spiral", 1): [action("compare_starts")],
    ("spiral", 3): [option("max_nodes", 208), option("fvu_percent", 0.01), learned],
    ("kohonen-rule", 0): [action("show_step", key="som", step=1)],
    ("kohonen-rule", 1): [choose("owners", True), choose("formula", True)],
    ("kohonen-rule", 3): [option("last_rate", 0.5), learned],
    ("twists", 1): [action("compare_starts")],
    ("twists", 2): [option("last_radius", 5), learned],
    ("twists", 3): [option("last_radius", 1), learned],
    ("twists", 4): [action("compare_starts")],
    ("u-matrix", 1): [choose("map_picture", "hits")],
    ("u-matrix", 2): [choose("map_picture", "planes")],
    ("u-matrix", 3): [choose("map_picture", "nodes")],
    ("gas-and-map", 0): [action("compare_starts")],
    ("gas-and-map", 1): [learned, action("compare_starts")],
    ("gas-and-map", 3): [option("ring", True), learned],
    ("hebb-oja", 1): [rule("oja"), learned],
    ("hebb-oja", 2): [option("rate", 0.05), learned],
    ("hebb-oja", 3): [option("rate", 1.45), learned],
    ("hebb-oja", 4): [option("online", True), learned],
    ("two-units", 1): [rule("subspace"), learned],
    ("two-units", 2): [rule("deflation"), learned],
    ("two-units", 3): [rule("sanger"), learned],
    ("two-units", 4): [rule("apex"), learned],
    ("classes", 1): [choose("projections", True)],
    ("classes", 2): [rule("dca"), learned],
    ("classes", 3): [action("standardise", value=True), learned],
    ("unmixing", 0): [learned, choose("exact_axes", True)],
    ("unmixing", 1): [rule("ica"), learned],
    ("unmixing", 2): [action("pca_init"), learned],
    ("local-axes", 1): [rule("papex"), learned],
    ("local-axes", 3): [option("max_groups", 6), learned],
}


def on_the_page(state):
    """All but the lesson's own words, with what Options would show."""
    do(state, "open_dialog", name="options")
    page = "".join(view.html(state) for name, view in VIEWS.items() if name != "lesson")
    do(state, "open_dialog")
    return page + ">Reset step<"


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_its_words_alone_do_each_task_and_its_claims_hold_for_that_desk_too(name):
    state, desks = opened(name, student="A student"), []
    for index, step in enumerate(BUILT_IN[name].steps):
        act(state, "predict", choice=0)
        seen = on_the_page(state)
        for deed in BY_HAND.get((name, index), [learned] if step.checks else []):
            assert not response(state).done, step.title
            deed(state)
            state.finish()
            seen += on_the_page(state)
        texts = " ".join(prose.source for prose in (step.task, *step.hints))
        named = re.findall(r"\*\*(.+?)\*\*", texts)
        assert [n for n in named if f">{n}<" not in seen and f'"{n}"' not in seen] == [], step.title
        if step.numeric:
            act(state, "answer_number", value=right_number(state))
            assert response(state).right, step.title
        assert (response(state).done, response(state).helped) == (True, False), step.title
        desks.append({key: gauge.read(state) for key, gauge in GAUGES.items()})
        go_on(state)
    for step, desk in zip(BUILT_IN[name].steps, desks, strict=True):

        def meter(reading, desk=desk):
            return (desks[reading.step - 1] if reading.step else desk)[reading.name]

        figures = [f for prose in step.prose_after for f in prose.figures if f.quoted]
        assert [claim.text for claim in step.claims if not claim.holds(meter)] == []
        assert [f.quoted for f in figures if not f.agrees(meter(f.reading))] == []


@pytest.mark.parametrize("index", [2, 3])
def test_the_line_that_the_regression_lesson_speaks_of_is_drawn(index):
    state = opened("regression", index=index)
    assert state.runs["pca"].has_result or state.exact_axes


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_laying_a_step_plays_nothing_that_could_do_its_task(name):
    page = FakePage(f"lesson={name}").act("set_student", value="A student")
    for index, step in enumerate(BUILT_IN[name].steps):
        page.act("go_to_step", index=index).act("predict", step=step.title, choice=0)
        page.act("reset_step", step=step.title)
        assert not page.state.play_from
        assert not (page.update["cue"] and page.update["cue"]["play"]), step.title


def test_a_step_that_playback_only_passes_does_not_do_the_task():
    state = opened("first-pca", index=2)
    act(state, "predict", choice=0)
    do(state, "show_step", key="pca", step=1, passing=True)
    assert not response(state).done
    do(state, "show_step", key="pca", step=1)
    assert response(state).done


@pytest.mark.parametrize("index", range(4))
def test_the_tick_that_the_stopping_lesson_speaks_of_is_drawn(index):
    state = opened("stopping", index=index)
    learned(state)
    assert "2011" in text_of(state, "story")


def test_leaving_a_lesson_gives_back_what_it_switched_off():
    state = opened("how-many")
    assert (state.follow, state.scree) == (False, False)
    do(state, "close_lesson")
    assert (state.follow, state.scree) == (True, True)
    do(state, "open_lesson", name="how-many")
    assert not state.follow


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
