"""k-means, against scikit-learn's."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import cluster

from pcasom.engine import SOM, Cloud, KMeans, Reason, compare_starts, random_start
from tests.engine.samples import wave


@pytest.mark.parametrize(("d", "n"), [(2, 1), (2, 6), (5, 12), (70, 4)])
def test_centres_and_error_match_the_oracle(d, n):
    points = wave(d=d)
    start = random_start(points, n)
    oracle = cluster.KMeans(n, init=start, n_init=1, tol=0).fit(points)
    history = KMeans().learn(points, start)
    assert_allclose(history[-1].nodes, oracle.cluster_centers_)
    assert history.fvu[-1] == pytest.approx(oracle.inertia_ / points.var(axis=0).sum() / 150)
    assert (np.diff(history.fvu) <= 1e-15).all()
    assert history.stop.reason is Reason.SETTLED


def test_the_option_counts_only_without_a_start():
    assert len(KMeans(centres=7).learn(wave())[-1].nodes) == 7
    assert len(KMeans(centres=7).learn(wave(), SOM().learn(wave())[-1])[-1].nodes) == 10


def test_more_centres_than_places_learn_normally():
    assert KMeans(centres=9).learn([[0, 0], [0, 0], [4, 1]]).fvu[-1] == pytest.approx(0)


def test_a_run_cut_short_goes_on():
    short = KMeans(max_steps=1).learn(wave())
    assert short.stop.reason is Reason.LIMIT
    assert_array_equal(KMeans().next_nodes(wave(), short[0].nodes), short[1].nodes)
    assert_allclose(KMeans().learn(wave(), short[-1])[-1].nodes, KMeans().learn(wave())[-1].nodes)


def test_starts_are_compared_by_the_error_to_the_nearest_centre():
    result = compare_starts(KMeans(), wave(), nodes=4, tries=5)
    ends = [cluster.KMeans(4, init=start, n_init=1, tol=0).fit(wave()) for start in result.starts]
    assert_allclose(result.random_fvu, [end.inertia_ / Cloud(wave()).total for end in ends])


def test_the_working_is_a_mean():
    cloud = Cloud([[0, 3], [12, 3], [50, 0]])
    start, first = KMeans().learn(cloud, [[3, 3], [50, 0]])
    assert KMeans().working(cloud, start, first)[1:] == [
        r"y_{1} \leftarrow \frac{(12, 6)}{2}",
        "= (6, 3)",
    ]
