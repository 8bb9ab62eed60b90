"""PAPEX, against constructed mixtures, scikit-learn's Gaussian mixture, and APEX."""

from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import decomposition
from sklearn.mixture import GaussianMixture

from pcasom.datasets import standard
from pcasom.engine import APEX, PAPEX, SPLIT_MARK, Reason, angle_between, principal_axes
from tests.engine.samples import aimed, cigars, tilted

THREE = (100, 100, 0), (500, 120, 60), (280, 380, 130)


@pytest.mark.parametrize(("m", "d"), [(300, 1), (300, 2), (2_000, 2), (500, 3)])
@pytest.mark.parametrize("seed", range(3))
def test_one_gaussian_stays_one_group(m, d, seed):
    history = PAPEX().learn(tilted(m, d, seed))
    assert_allclose(history[-1].directions, history.cloud.axes.directions[:1])
    assert history.stop.reason is Reason.SETTLED
    trials = [step.caption for step in history if step.trial]
    assert len(trials) == min(d, 2)
    assert all("would raise BIC" in caption for caption in trials)
    assert history[-1].trial is None


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("places", [((300, 180, 0), (300, 220, 0)), THREE])
def test_each_cigar_gets_a_group_and_an_axis(places, seed):
    points, labels = cigars(*places, m=400, seed=seed)
    history = PAPEX().learn(points)
    step = history[-1]
    assert len(step.centres) == len(places)
    assert sum(step.mark == SPLIT_MARK for step in history) == len(places) - 1
    for label, (x, y, degrees) in enumerate(places):
        group = np.linalg.norm(step.centres - (x, y), axis=1).argmin()
        assert angle_between(step.directions[group], aimed(degrees)[1]) < 1
        assert np.mean(step.likeliest(points)[labels == label] == group) > 0.99
    assert_allclose(step.weights(points).sum(axis=1), 1)
    assert step.bic == pytest.approx(
        GaussianMixture(len(places), means_init=step.centres, tol=1e-8).fit(points).bic(points),
        abs=10,
    )


def test_the_standard_cross_gives_its_four_arms():
    step = PAPEX().learn(standard("cross"))[-1]
    assert len(step.groups) == 4
    assert max(angle_between(group.offset, group.axes[0]) for group in step.groups) < 5


def test_a_group_is_probabilistic_pca():
    points = tilted(5_000, 6)
    step = PAPEX(max_groups=1).learn(points)[-1]
    oracle = decomposition.PCA(2).fit(points)
    assert step.bic == pytest.approx(18 * np.log(5_000) - 10_000 * oracle.score(points), abs=0.01)
    assert step.fvu(points) == pytest.approx(1 - oracle.explained_variance_ratio_.sum())


def test_a_groups_axes_are_where_apex_comes_to_rest():
    points = np.vstack([tilted(200, 4, 1), tilted(200, 4, 2) + 2_000])
    step = PAPEX(max_groups=2).learn(points)[-1]
    for number, group in enumerate(step.groups):
        found = APEX().learn(points[step.likeliest(points) == number])[-1].directions
        assert max(map(angle_between, found, group.axes)) < 0.02


def test_it_goes_on_from_any_record():
    points, _ = cigars(*THREE)
    whole, short = PAPEX().learn(points), PAPEX(max_groups=2).learn(points)
    assert short.stop.reason is Reason.FULL_SIZE
    for step in short:
        assert_allclose(PAPEX().learn(points, step)[-1].centres, whole[-1].centres, atol=0.5)
    assert len(PAPEX().learn(points[:200], whole[-1])[-1].centres) == 1


def test_a_group_keeps_enough_points_and_some_variance():
    points = np.repeat([[0, 0], [10, 0], [0, 10], [500, 500]], [20, 20, 20, 2], axis=0)
    history = PAPEX().learn(points)
    floor = 1e-6 * principal_axes(points).variances.mean() * 61 / 62
    for group in (group for step in history for group in step.groups):
        assert group.share * 62 > 2.999
        assert group.variances.min() > 0.999 * floor


def test_a_long_trial_on_large_data_reports_on_its_way():
    steps = islice(PAPEX().steps(tilted(3_000, 250)), 1, 2)
    assert [step.caption[:33] for step in steps] == ["A trial split of group 1 is still"]
