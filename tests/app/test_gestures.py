"""A gesture does what was meant, and the page says only what is so."""

import re

import numpy as np
import pytest

from pcasom.app.state import do
from pcasom.app.views.film import film
from pcasom.app.views.picture import picture
from tests.app.helpers import click, drag, learned, prepared, text_of


def nudge(state, start, end):
    do(state, "stroke", previous=start, path=[start, end], tap=True)


def test_a_nudge_moves_the_lines_end_and_a_click_on_it_does_nothing():
    state = prepared("line", "pca", own_line=True)
    history = learned(state)
    nudge(state, [150, 200], [150, 208])
    click(state, [457, 201])
    assert state.scene.line.tolist() == [[150, 208], [457, 200]]
    assert state.run is history


def test_a_nudge_moves_a_node_and_a_slip_elsewhere_places_one():
    state = prepared("line", "som")
    click(state, [100, 100])
    nudge(state, [100, 100], [106, 100])
    nudge(state, [300, 100], [306, 100])
    assert state.model.start.tolist() == [[106, 100], [300, 100]]


def test_a_swipe_on_the_standard_sets_draws_nothing():
    state = prepared("line", "std")
    scene = state.scene
    drag(state, [50, 50], [50, 150], [50, 250])
    assert state.scene is scene


def test_a_click_extends_the_chain_on_view():
    state = prepared("arc", "gsom")
    shown = learned(state).steps[3].nodes
    do(state, "show_step", key="gsom", step=3)
    click(state, [5, 5])
    np.testing.assert_array_equal(state.model.start, [*shown, [5, 5]])


@pytest.mark.parametrize("verb", ["pca_init", "random_init"])
def test_an_init_button_adds_one_to_the_start_that_the_toolbar_counts(verb):
    state = prepared("arc", "gsom")
    learned(state)
    do(state, verb)
    assert len(state.model.start) == 2


@pytest.mark.parametrize("tab", ["pca", "som", "gsom", "neural"])
@pytest.mark.parametrize("verb", ["pca_init", "random_init"])
def test_one_press_of_an_init_button_gives_a_start_that_learns(verb, tab):
    state = prepared("arc", tab)
    do(state, verb)
    assert len(learned(state).steps) > 1
    assert state.notice is None


def test_after_another_rule_clicks_aim_the_first_unit_and_then_the_second():
    state = prepared([[200, 100], [400, 300], [300, 200], [320, 180], [280, 220]], "neural")
    learned(state)
    do(state, "set_rule", value="sanger")
    click(state, [300, 350], [100, 200])
    np.testing.assert_allclose(state.model.start, [[0, 1], [-1, 0]], atol=1e-12)
    click(state, [400, 200])
    np.testing.assert_allclose(state.model.start, [[1, 0], [-1, 0]], atol=1e-12)


def test_a_weights_tip_is_grabbed_where_it_is_drawn():
    state = prepared("ellipse", "neural")
    do(state, "set_rule", value="hebb")
    steps, centre = learned(state).steps, state.working.cloud.centre
    number = next(n for n, step in enumerate(steps) if np.hypot(*step.weights[0]) > 1.3)
    do(state, "show_step", key="neural", step=number)
    drag(state, (centre + 100 * steps[number].weights[0]).tolist(), [centre[0], centre[1] + 90])
    np.testing.assert_allclose(state.model.start, [[0, 1]], atol=1e-3)


def test_pin_keeps_the_step_on_view_and_says_which():
    state = prepared("horseshoe", "som")
    steps = learned(state).steps
    do(state, "show_step", key="som", step=1)
    do(state, "pin")
    np.testing.assert_array_equal(state.scene.pins[0].places, steps[1].nodes)
    assert "SOM A step 1" in picture(state)


def test_pins_name_the_options_in_which_they_differ():
    state = prepared("horseshoe", "som")
    for radius in (3, 1):
        do(state, "set_option", name="radius", value=radius)
        learned(state)
        do(state, "pin")
    assert re.findall(r"SOM (.) neighbourhood radius (\d)", text_of(state, "details")) == [
        ("A", "3"),
        ("B", "1"),
    ]


def test_the_reason_for_stopping_belongs_to_the_last_step_alone():
    state = prepared("horseshoe", "som")
    stop = learned(state).stop
    *earlier, last = film(state, "som").texts["ending"]
    assert stop in last
    assert set(earlier) == {""}
    assert stop not in text_of(state, "story")


def test_projections_name_the_line_that_they_are_on():
    state = prepared("ellipse", "pca", projections=True)
    assert "Projections on the exact first axis" in text_of(state, "details")
    click(state, [0, 0], [0, 50])
    variances = state.working.points.var(axis=0)
    share = f"{variances[1] / variances.sum():.1%}"
    assert f"Projections on this step's line {share}" in text_of(state, "details")


def test_standardised_axes_lose_their_units():
    state = prepared("penguins")
    assert "(mm)" in text_of(state, "grid")
    do(state, "standardise", value=True)
    assert "(mm)" not in text_of(state, "grid")
    assert text_of(state, "grid").count(", standardised") == 2


def test_the_slopes_of_a_ring_are_not_round_off():
    shown = text_of(prepared("ring", regression=True), "details")
    assert "y on x 0 Slope, x on y vertical Slope, PCA none" in shown


def test_a_pictures_key_lies_below_the_desk():
    state = prepared("penguins", "pca", regression=True)
    learned(state)
    below = picture(state).rpartition("</svg><g")[2]
    heights = [float(y) for y in re.findall(r'<text x="[\d.]+" y="([\d.]+)"', below)]
    assert len(heights) == 6
    assert min(heights) > 410
