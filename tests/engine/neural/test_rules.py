"""Each rule against a scalar transcription of its equation, and against what theory says."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from pcasom.engine import APEX, Deflation, Hebb, Oja, Sanger, Subspace
from tests.engine.neural.clouds import RULES, angle, cloud, errors, oracle, scaled


def change_for_one_sample(rule, w, alpha, x):
    dw, dalpha, a = np.zeros_like(w), np.zeros_like(alpha), []
    for i in range(len(w)):
        a.append(w[i] @ x - sum(alpha[i, j] * a[j] for j in range(i)))
    for i in range(len(w)):
        if rule is Deflation:
            output, along = w[i] @ x, w[i] / np.linalg.norm(w[i])
            dw[i] = output * x - output**2 * w[i]
            x = x - (along @ x) * along
            continue
        braking = {Hebb: [], Subspace: range(len(w)), Sanger: range(i + 1)}.get(rule, [i])
        dw[i] = a[i] * (x - sum(a[j] * w[j] for j in braking))
        for j in range(i if rule is APEX else 0):
            dalpha[i, j] = a[i] * a[j] - a[i] ** 2 * alpha[i, j]
    return dw, dalpha


@pytest.mark.parametrize("online", [False, True])
@pytest.mark.parametrize("rule", RULES)
def test_iterations_follow_the_equation(rule, online):
    points = cloud(1, 0.6, 0.3, 0.1, count=30)
    start = np.random.default_rng(1).normal(scale=0.4, size=(3, 4))
    if rule is Deflation:  # with the first two in place, all three learn from the start
        start[:2] = oracle(points).components_[:2] * 0.8
    history = rule(components=3, online=online, max_iterations=12).learn(points, start)
    assert [step.iteration for step in history] == list(range(13))
    w, alpha, samples = start, np.zeros((3, 3)), scaled(points)
    for step in history[1:]:
        shown = samples[[step.sample]] if online else samples
        dw, dalpha = zip(*(change_for_one_sample(rule, w, alpha, x) for x in shown), strict=True)
        w, alpha = w + step.rate * np.mean(dw, axis=0), alpha + step.rate * np.mean(dalpha, axis=0)
        if rule is Sanger:
            w = w / np.linalg.norm(w, axis=1, keepdims=True)
        np.testing.assert_allclose(step.weights, w, atol=1e-12)
        if rule is APEX:
            np.testing.assert_allclose(step.lateral, alpha, atol=1e-12)
        else:
            assert step.lateral is None


@pytest.mark.parametrize(("options", "digits"), [({}, 2e-4), ({"tolerance": 1e-7}, 1e-8)])
def test_sanger_reproduces_the_published_vectors(options, digits):
    points = np.loadtxt(Path(__file__).with_name("two_blobs.csv"), delimiter=",", skiprows=1)
    found = Sanger(**options).learn(points)[-1].directions
    published = [[0.6528286, 0.75750566], [0.75750566, -0.6528286]]
    np.testing.assert_allclose(found * np.sign(found[:, :1]), published, atol=digits, rtol=0)
    variances = (points @ found.T).var(axis=0, ddof=1)
    np.testing.assert_allclose(variances, [48.99234467, 24.5106037], rtol=1e-7)


def test_hebb_grows_gently_at_first_and_never_stops():
    points = cloud(1, 0.3)
    history = Hebb().learn(points)
    lengths = np.array([np.linalg.norm(step.weights) for step in history])
    assert (np.diff(lengths) > 0).all()
    assert lengths[7] < 2 < 100 <= lengths[-1]
    assert errors(history[-1], points)[0] < 0.25
    assert "grow for ever" in history.stop
    assert "Settled" not in history.stop


def test_hebb_shows_its_growth_even_from_the_axis():
    points = cloud(1, 0.3)
    assert np.linalg.norm(Hebb().learn(points, oracle(points).components_)[-1].weights) >= 100


def test_hebb_ends_finite_where_growth_outruns_turning_and_can_go_on():
    points = cloud(1, 0.995)
    first = Hebb(rate=1).learn(points, [oracle(points).components_.sum(axis=0)])
    assert 1e99 < np.linalg.norm(first[-1].weights) < 1e100
    assert "never stops them growing" in first.stop
    assert "too high" not in first.stop
    again = Hebb(rate=1).learn(points, first[-1])
    assert errors(again[-1], points) < errors(first[-1], points)


@pytest.mark.parametrize("length", [1e-6, 0.1, 1.5])
def test_oja_tends_to_length_one(length):
    history = Oja().learn(cloud(1, 0.3), [[0.6 * length, 0.8 * length]])
    assert np.linalg.norm(history[0].weights) == pytest.approx(length)
    assert np.linalg.norm(history[-1].weights) == pytest.approx(1, abs=2e-4)


def test_oja_shrinks_the_minor_component_by_the_predicted_ratio():
    points, rate, (major, minor) = cloud(3, 1), 0.4, (0.75, 0.25)
    axes = oracle(points).components_
    history = Oja(rate=rate).learn(points, [[0.3, 0.9] @ axes])
    for before, after in pairwise(axes @ step.weights[0] for step in history[:20]):
        sigma = major * before[0] ** 2 + minor * before[1] ** 2
        predicted = (1 + rate * (minor - sigma)) / (1 + rate * (major - sigma))
        assert (after[1] / after[0]) / (before[1] / before[0]) == pytest.approx(predicted)


def test_oja_units_learn_independently():
    points, start = cloud(1, 0.3), [[1, 0], [0, 1], [-0.6, 0.8]]
    together = Oja(components=3).learn(points, start)
    for unit, row in enumerate(start):
        alone = Oja().learn(points, [row])
        np.testing.assert_allclose(together[5].weights[unit], alone[5].weights[0])
    assert "same first axis" in together.stop


def test_apex_lateral_weights_rise_and_then_fade():
    history = APEX(components=3).learn(cloud(1, 0.5, 0.2, 0.1))
    strengths = [np.abs(step.lateral).max() for step in history]
    assert strengths[0] == 0
    assert strengths[-1] < 2e-4 < 0.1 < max(strengths)
    assert not any(np.triu(step.lateral).any() for step in history)


def test_subspace_finds_the_plane_but_not_its_axes():
    points = cloud(1, 0.5, 0.1)
    axes = oracle(points).components_
    history = Subspace().learn(points, [[0.7, 0.6, 0.3], [-0.5, 0.7, 0.4]] @ axes)
    w = history[-1].weights
    np.testing.assert_allclose(w @ w.T, np.eye(2), atol=1e-3)
    np.testing.assert_allclose(w @ axes[2], 0, atol=1e-3)
    assert errors(history[-1], points).min() > 20
    assert f"{errors(history[-1], points)[0]:.3g}° from axis 1" in history.stop


def test_subspace_takes_in_the_first_axis_when_the_others_tie():
    points = cloud(1, 0.3, 0.3)
    w, axis = Subspace().learn(points)[-1].weights, oracle(points).components_[0]
    assert angle(w.T @ w @ axis, axis) < 0.25


def test_deflation_holds_the_second_unit_until_the_first_is_in_place():
    points = cloud(1, 0.5, 0.1)
    history = Deflation().learn(points)
    waiting = [step for step in history if errors(step, points)[0] > 0.25]
    assert len(waiting) > 10
    assert all(np.array_equal(step.weights[1], history[0].weights[1]) for step in waiting)
    assert "unit 2 waits" in waiting[-1].caption


@pytest.mark.parametrize("units", [1, 2, 3])
@pytest.mark.parametrize("rule", [Subspace, Deflation, Sanger, APEX])
def test_the_residual_error_is_the_sum_of_the_other_variances(rule, units):
    variances = np.array([1, 0.6, 0.3, 0.1, 0.05])
    points = cloud(*variances)
    w, centred = rule(components=units).learn(points)[-1].weights, points - points.mean(axis=0)
    residual = np.square(centred - centred @ w.T @ w).sum(axis=1).mean()
    assert residual == pytest.approx(60**2 * variances[units:].sum(), rel=1e-4)
