"""Curves, captions and the typeset working."""

import re
from html import unescape
from itertools import pairwise

import numpy as np
import pytest
from latex2mathml.converter import convert

from pcasom.engine import APEX, ChainStep, Deflation, Hebb, Oja, Sanger, neural_curves
from tests.engine.neural.clouds import RULES, cloud, errors, oracle, scaled

POINTS = cloud(1, 0.3)


def curves_of(method, points=POINTS, start=None):
    return neural_curves(method, points, method.learn(points, start))


def test_curves_measure_every_record():
    history = APEX().learn(POINTS)
    curves = neural_curves(APEX(), POINTS, history)
    np.testing.assert_allclose(curves.angles, [errors(step, POINTS) for step in history], atol=1e-9)
    np.testing.assert_allclose(curves.lengths, [np.linalg.norm(s.weights, axis=1) for s in history])
    assert curves.lateral.tolist() == [step.lateral[1, 0] for step in history]
    assert curves.iterations.tolist() == [step.iteration for step in history]
    assert curves.theory is None


def test_independent_units_are_all_measured_from_the_first_axis():
    curves = curves_of(Hebb(components=3))
    assert curves.angles[-1].max() < 0.25
    assert curves.lateral is None


@pytest.mark.parametrize(
    "points", [POINTS, cloud(1, 0.95), cloud(1, 0.7, 0.2), cloud(*range(1, 9))[:3]]
)
def test_theory_predicts_batch_oja_across_thinned_records(points):
    curves = curves_of(Oja(), points)
    np.testing.assert_allclose(curves.theory, curves.angles[:, 0], rtol=1e-6)


def test_theory_follows_a_start_that_was_turned():
    curves = curves_of(Oja(), start=oracle(POINTS).components_[1:])
    np.testing.assert_allclose(curves.theory, curves.angles[:, 0], rtol=1e-6)


@pytest.mark.parametrize("options", [{"online": True}, {"centring": False}])
def test_theory_is_only_for_centred_batch_oja(options):
    assert curves_of(Oja(max_iterations=50, **options)).theory is None


def test_curves_span_runs_with_different_rules():
    first = Oja(max_iterations=4).learn(POINTS)
    second = APEX(max_iterations=3).learn(POINTS, first[-1])
    third = Oja(rate=0.2, max_iterations=5).learn(POINTS, second[-1])
    curves = neural_curves(Oja(), POINTS, [*first, *second[1:], *third[1:]])
    apex = np.repeat([False, True, False], [5, 3, 5])
    for values in (curves.angles[:, 1], curves.lengths[:, 1], curves.lateral):
        assert np.array_equal(np.isfinite(values), apex)
    assert np.isnan(curves.theory[apex]).all()
    np.testing.assert_allclose(curves.theory[~apex], curves.angles[~apex, 0])


def test_curves_of_no_records_and_of_the_wrong_kind():
    assert neural_curves(Sanger(), POINTS, []).angles.shape == (0, 2)
    with pytest.raises(ValueError, match="records of a network"):
        neural_curves(Oja(), POINTS, [ChainStep(np.eye(2))])


def test_captions_give_the_numbers_of_their_record():
    step = APEX().learn(POINTS)[4]
    first, second = errors(step, POINTS)
    assert step.caption == (
        f"Iteration 4: unit 1 is {first:.3g}° from axis 1 and unit 2 is {second:.3g}° from axis 2, "
        f"with a lateral weight of {step.lateral[1, 0]:.3g}."
    )


def test_an_online_caption_tells_which_way_the_point_pulls():
    history = Oja(online=True, max_iterations=10).learn(POINTS)
    for before, step in pairwise(history):
        output = before.weights[0] @ scaled(POINTS)[step.sample]
        way = "towards" if output > 0 else "away from"
        assert f"point {step.sample + 1}, whose output {output:.3g} pulls" in step.caption
        assert f"{way} it" in step.caption


def test_the_working_shows_pull_brake_and_their_difference():
    history = Oja().learn(POINTS, [[0.6, 0.8]])
    x, w = scaled(POINTS), np.array([0.6, 0.8])
    pull, brake = (x @ w) @ x / len(x), np.mean((x @ w) ** 2) * w
    vectors = [f"({u:.3g}, {v:.3g})" for u, v in (pull, brake, pull - brake)]
    assert Oja().working(history.cloud, history[0], history[1]) == [
        r"\Delta w = \beta\, \langle a x - a^2 w \rangle",
        rf"\langle a x \rangle = {vectors[0]}",
        rf"\langle a^2 w \rangle = {vectors[1]}",
        rf"\Delta w = 0.5\, {vectors[2]}",
    ]


def test_the_working_of_apex_begins_with_its_output_and_then_tracks_the_link():
    history = APEX().learn(POINTS)
    opening = APEX().working(history.cloud, None, history[0])
    assert opening[0] == r"a_{2} = w_{2} \cdot x - \alpha_{2,1} a_{1}"
    change = (history[3].lateral - history[2].lateral)[1, 0] / 0.5
    assert APEX().working(history.cloud, history[2], history[3])[-1].endswith(f"({change:.3g})")


def test_a_record_keeps_the_working_of_the_rule_that_made_it():
    history = Oja().learn(POINTS)
    arguments = history.cloud, history[1], history[2]
    assert APEX(online=True).working(*arguments) == Oja().working(*arguments)


@pytest.mark.parametrize("options", [{}, {"online": True, "max_iterations": 200}, {"rate": 10}])
@pytest.mark.parametrize("rule", RULES)
def test_the_working_is_typeset_in_a_few_short_lines(rule, options):
    method = rule(**options)
    history = method.learn(POINTS)
    for step in [*history[::4], history[-1]]:
        lines = method.working(history.cloud, None, step)
        assert 1 <= len(lines) <= 5
        for line in lines:
            typeset = unescape(re.sub("<.*?>", "", convert(line)))
            assert "\\" not in typeset
            assert len(typeset) <= 35  # subscripts and powers take less room than this counts


def test_the_working_states_every_step_needed_to_reproduce_it():
    for method, needed in [
        (Sanger(), r"w_{2} \leftarrow (w_{2} + \Delta w_{2}) / \|w_{2} + \Delta w_{2}\|"),
        (APEX(), r"a_{2} = w_{2} \cdot x - \alpha_{2,1} a_{1}"),
    ]:
        history = method.learn(POINTS)
        assert all(needed in method.working(history.cloud, None, step) for step in history)
        scale = np.sqrt(POINTS.var(axis=0).sum())
        assert method.working(history.cloud, None, history[0])[-1].endswith(f"/ {scale:.3g}")


def test_each_minor_component_of_oja_decays_as_predicted():
    points = cloud(1, 0.7, 0.4, 0.2)
    history = Oja().learn(points)
    theta = np.abs([oracle(points).components_ @ step.weights[0] for step in history])
    curves = neural_curves(Oja(), points, history)
    np.testing.assert_allclose(curves.decay, theta[:, 1:] / theta[:, :1], atol=1e-12)
    np.testing.assert_allclose(curves.decay_theory, curves.decay, atol=1e-9)
    assert curves_of(Sanger()).decay_theory is None


def test_the_error_of_k_units_falls_to_the_sum_of_the_remaining_variances():
    points = cloud(0.5, 0.3, 0.15, 0.05)
    history, x = Sanger(components=3).learn(points), scaled(points)
    for step in history[::9]:
        rebuilt = [x @ step.directions[:k].T @ step.directions[:k] for k in (1, 2, 3)]
        np.testing.assert_allclose(step.errors(points), np.square(rebuilt - x).sum(2).mean(1))
    np.testing.assert_allclose(history.cloud.axes.remaining, [0.5, 0.2, 0.05, 0])
    np.testing.assert_allclose(history[-1].errors(points), [0.5, 0.2, 0.05], atol=1e-6)
    left = history[-1].deflated(points, 2)
    assert left.var(axis=0).sum() / points.var(axis=0).sum() == pytest.approx(0.2, abs=1e-6)


def test_the_measure_moves_while_the_second_unit_learns_in_the_plane():
    history = Deflation().learn(POINTS, [oracle(POINTS).components_[0], [1, 1]])
    assert np.ptp(history.fvu) < 1e-12
    assert history[0].measure(POINTS) > 0.05 > 1e-6 > history[-1].measure(POINTS)
