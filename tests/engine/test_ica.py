"""ICA, against scikit-learn's FastICA and against known mixtures."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import FastICA

from pcasom.engine import ICA, SOM, Reason, angle_between, principal_axes
from tests.engine.samples import MIXING, mixed, tilted


def worst_angle(found, wanted):
    return max(min(angle_between(u, v) for u in found) for v in wanted)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", ["uniform", "laplace"])
def test_two_sources_match_the_oracle_and_the_truth(kind, seed):
    points, sources = mixed(kind, seed=seed)
    history = ICA().learn(points, seed=seed)
    oracle = FastICA(tol=1e-12, random_state=0).fit(points)
    assert worst_angle(history[-1].directions, oracle.mixing_.T) < 0.01
    assert worst_angle(history[-1].directions, MIXING) < 5
    assert len(history) <= 11
    assert history.stop.reason is Reason.SETTLED
    likeness = np.abs(np.corrcoef(history[-1].transform(points).T, sources.T)[:2, 2:])
    assert likeness.max(axis=0).min() > 0.995
    assert history[-1].measure(points) >= history[0].measure(points) - 1e-4


def test_four_sources_among_nine_variables():
    random = np.random.default_rng(0)
    mixing = random.normal(size=(4, 9))
    points = random.laplace(size=(3_000, 4)) @ mixing + random.normal(0, 0.01, (3_000, 9))
    step = ICA(components=4).learn(points)[-1]
    oracle = FastICA(4, tol=1e-12, random_state=0).fit(points)
    assert worst_angle(step.directions, oracle.mixing_.T) < 0.01
    assert worst_angle(step.directions, mixing) < 5
    assert_allclose(np.cov(step.whitened(points).T, bias=True), np.eye(4), atol=1e-12)
    assert_allclose(step.reconstruct(points), oracle.inverse_transform(oracle.transform(points)))


def test_an_update_is_the_rule_on_every_point():
    points, _ = mixed("uniform")
    before, after = ICA().learn(points)[:2]
    z, w = before.whitened(points), before.turn
    rows = np.array(
        [np.mean([np.tanh(u @ x) * x - u / np.cosh(u @ x) ** 2 for x in z], 0) for u in w]
    )
    values, vectors = np.linalg.eigh(rows @ rows.T)
    assert_allclose(np.abs(after.turn), np.abs(vectors / values**0.5 @ vectors.T @ rows))
    assert_allclose(after.departures, np.log(np.cosh(z @ after.turn.T)).mean(0) - 0.3745672, 1e-5)


@pytest.mark.parametrize(("m", "d"), [(60, 2), (2_000, 2), (1_000, 5)])
def test_gaussian_sources_have_no_lines(m, d):
    for seed in range(10):
        stop = ICA(components=d, max_steps=50).learn(tilted(m, d, seed)).stop
        assert stop.reason is Reason.NO_PREFERRED_DIRECTION
        assert "cannot be told from Gaussian" in stop


def test_one_gaussian_source_is_allowed():
    random = np.random.default_rng(0)
    sources = np.column_stack([random.normal(size=2_000), random.uniform(-1, 1, 2_000)])
    history = ICA().learn(sources @ MIXING)
    assert history.stop.reason is Reason.SETTLED
    assert worst_angle(history[-1].directions, MIXING) < 5


def test_points_on_a_line_hold_one_source():
    points = np.outer([1, 2, 5, 9], [3, 4])
    history = ICA().learn(points)
    assert_allclose(np.abs(history[-1].directions), principal_axes(points).directions[:1])
    assert "only 1 direction" in history.stop


@pytest.mark.parametrize("start", [[[1, 0]], [[1, 1], [2, 2]], np.eye(2)])
def test_too_few_or_parallel_start_lines_learn_normally(start):
    assert worst_angle(ICA().learn(mixed("uniform")[0], start)[-1].directions, MIXING) < 5


def test_unusable_input_is_refused():
    with pytest.raises(ValueError, match="at most 2 sources"):
        ICA(components=3).steps(tilted())
    with pytest.raises(ValueError, match="rows of directions"):
        ICA().steps(tilted(), SOM().learn(tilted())[-1])
