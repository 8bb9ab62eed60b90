"""Records, online order, starts and continuing."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from pcasom.engine import APEX, ChainStep, Cloud, Hebb, Oja, Sanger, neural_curves
from tests.engine.neural.clouds import AXIS_FINDERS, RULES, angle, cloud, errors, oracle

POINTS = cloud(1, 0.3)


def test_all_rules_have_the_same_options():
    assert len({tuple(rule.options()) for rule in RULES}) == 1
    assert [rule().components for rule in RULES] == [1, 1, 2, 2, 2, 2]


def test_records_follow_the_motion_of_a_long_run():
    points = cloud(1, 0.95)
    history = Oja().learn(points, [[0.01, 1] @ oracle(points).components_])
    assert [step.iteration for step in history[:21]] == list(range(21))
    assert history[-1].iteration > 10 * len(history)
    assert max(angle(a.weights[0], b.weights[0]) for a, b in pairwise(history)) < 10
    assert sum(errors(step, points)[0] < 0.25 for step in history) <= 4


def test_the_longest_run_keeps_to_500_records_that_are_never_far_apart():
    history = Hebb(online=True, rate=0.001, max_iterations=100_000).learn(cloud(1, 0.9))
    assert history[-1].iteration == 100_000
    assert len(history) <= 500
    assert np.diff([step.iteration for step in history]).max() <= 400


def test_a_large_network_stops_at_500_records():
    method = Oja(components=100, rate=0.001, max_iterations=100_000)
    history = method.learn(POINTS)
    assert len(history) == 500
    assert "Learn again" in history.stop


def test_a_batch_run_depends_on_the_points_only_through_their_covariance():
    few, many = Sanger().learn(POINTS), Sanger().learn(np.tile(POINTS, (50, 1)))
    np.testing.assert_allclose(many[-1].weights, few[-1].weights)
    assert many[-1].nbytes == few[-1].nbytes
    assert all(step.sample is None and step.rate == 0.5 for step in few)


def test_online_shows_every_point_once_a_pass_at_a_falling_rate():
    history = Oja(online=True, max_iterations=70).learn(cloud(1, 0.5, count=30))
    samples = [step.sample for step in history]
    assert samples[0] is None
    assert sorted(samples[1:31]) == sorted(samples[31:]) == list(range(30))
    assert samples[1:31] != samples[31:]
    assert (np.diff([step.rate for step in history[1:]]) < 0).all()


def test_the_seed_fixes_the_start_and_the_order():
    method = Oja(online=True, max_iterations=20)
    history = method.learn(POINTS, seed=7)
    drawn = np.random.RandomState(7).standard_normal((1, 2))
    np.testing.assert_allclose(history[0].weights, drawn / np.linalg.norm(drawn))
    order = np.random.RandomState(7).permutation(len(POINTS))[:20].tolist()
    assert [step.sample for step in history[1:]] == order
    replay = method.learn(POINTS, method.default_start(POINTS, 7), seed=7)
    assert np.array_equal(replay[-1].weights, history[-1].weights)


@pytest.mark.parametrize("rule", AXIS_FINDERS)
def test_online_defaults_reach_the_axes_of_an_ordinary_cloud(rule):
    history = rule(online=True).learn(POINTS)
    assert errors(history[-1], POINTS).max() < 0.25
    assert len(history) <= 500


@pytest.mark.parametrize(("ratio", "degrees"), [(0.01, 4), (0.03, 1)])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_online_apex_brings_its_second_unit_home_on_thin_data(seed, ratio, degrees):
    points = cloud(1, ratio, count=500, seed=seed)
    history = APEX(online=True).learn(points, seed=seed)
    assert errors(history[-1], points).max() < degrees
    assert history[-1].rate < history[1].rate


@pytest.mark.parametrize("rule", AXIS_FINDERS)
def test_a_far_point_does_not_throw_online_weights_off(rule):
    history = rule(online=True, max_iterations=1000).learn(np.vstack([POINTS, [[9000, 0]]]))
    assert "too high" not in history.stop
    assert max(np.abs(step.weights).max() for step in history) < 3


def test_learning_again_is_like_never_having_stopped():
    first = APEX(max_iterations=7).learn(POINTS)
    again, whole = APEX(max_iterations=8).learn(POINTS, first[-1]), APEX().learn(POINTS)
    assert again[-1].iteration == 15
    assert np.array_equal(again[-1].weights, whole[15].weights)
    assert np.array_equal(again[-1].lateral, whole[15].lateral)


def test_the_online_rate_decays_on_until_the_task_changes():
    method = Oja(online=True, max_iterations=400)
    first = method.learn(POINTS)
    again = method.learn(POINTS, first[-1])
    assert again[1].rate < first[-1].rate
    assert [step.sample for step in again[1:9]] != [step.sample for step in first[1:9]]
    assert replace(method, components=2).learn(POINTS, first[-1])[1].rate == first[1].rate
    assert method.learn(POINTS + 5, first[-1])[1].rate == pytest.approx(first[1].rate)


@pytest.mark.parametrize(("before", "after"), list(product(RULES, AXIS_FINDERS)))
def test_any_rule_continues_from_any_other(before, after):
    points = cloud(1, 0.5, 0.2)
    last = before().learn(points)[-1]
    history = after(components=1 if after is Oja else 3).learn(points, last)
    assert np.array_equal(history[0].weights[0], last.weights[0])
    assert history[0].iteration == last.iteration
    assert errors(history[-1], points).max() < 0.25


def test_weights_that_would_overflow_go_back_to_length_one():
    history = Oja().learn(POINTS, [[300, 400]])
    np.testing.assert_allclose(history[1].weights, [[0.6, 0.8]])
    assert "back to length 1" in history[1].caption


def test_missing_rows_come_from_the_seed_and_extra_rows_are_dropped():
    filled = Sanger().learn(POINTS, [[1, 0]], seed=3)[0].weights
    assert filled.tolist() == [[1, 0], Sanger().default_start(POINTS, 3)[1].tolist()]
    assert Oja().learn(POINTS, [[1, 0], [0, 1]])[0].weights.tolist() == [[1, 0]]


def test_records_are_read_only():
    step = APEX().learn(POINTS)[-1]
    assert not any(a.flags.writeable for a in (step.weights, step.lateral, step.directions))


@pytest.mark.parametrize(
    ("method", "points", "start", "advice"),
    [
        (Oja(), [], None, "Add some points"),
        (Oja(), [[1, 1], [1, 1]], None, "different place"),
        (Sanger(components=3), POINTS, None, "at most 2 units"),
        (Oja(), POINTS, [[0, 0]], "Aim them"),
        (Oja(), POINTS, [[1, np.nan]], "missing or infinite"),
        (Oja(), POINTS, [[1, 0, 0]], "2 coordinates"),
        (Oja(), POINTS, Oja().learn(cloud(3, 2, 1))[-1], "2 coordinates"),
        (Oja(), POINTS, ChainStep(np.eye(2)), "rows of weights"),
    ],
)
def test_unusable_input_is_refused_before_the_first_record(method, points, start, advice):
    with pytest.raises(ValueError, match=advice):
        method.steps(points, start)


@pytest.mark.parametrize(
    "options", [{"rate": 0}, {"rate": 11}, {"rate": np.nan}, {"components": 0}, {"online": 1}]
)
def test_unusable_options_are_refused(options):
    with pytest.raises(ValueError, match="must be"):
        Hebb(**options)


methods = st.builds(
    lambda rule, **options: rule(max_iterations=80, **options),
    st.sampled_from(RULES),
    components=st.integers(1, 2),
    online=st.booleans(),
    centring=st.booleans(),
    rate=st.sampled_from([0.001, 0.5, 1, 2, 10]),
)
grids = arrays(float, st.tuples(st.integers(2, 6), st.integers(2, 3)), elements=st.integers(-3, 3))


@pytest.mark.filterwarnings("error")
@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(grids.filter(lambda points: Cloud(points).has_spread), methods, methods)
@pytest.mark.slow
def test_any_two_runs_give_finite_records_and_a_reason(points, first, second):
    earlier = first.learn(points)
    later = second.learn(points, earlier[-1])
    steps = [*earlier, *later]
    for step in steps:
        np.testing.assert_allclose(np.linalg.norm(step.directions, axis=1), 1)
        assert np.isfinite(step.weights).all()
        assert "nan" not in step.caption
    assert later.stop.startswith(("Settled after", "After"))
    assert np.isfinite(neural_curves(second, points, steps).angles[:, 0]).all()
