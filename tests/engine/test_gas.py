"""Neural gas against a plain transcription of its rule, and scikit-learn's k-means."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans

from pcasom.datasets import standard
from pcasom.engine import Cloud, NeuralGas
from pcasom.engine.fast.ranks import plain_ranked_sums, ranked_sums
from tests.engine.samples import tilted, wave


@pytest.mark.parametrize("d", [2, 6])
def test_it_follows_the_rule_and_k_means_finishes(d):
    points = tilted(400, d)
    history = NeuralGas(centres=12).learn(points, seed=2)
    centres = history[0].nodes
    for step, radius in zip(history[1:], np.geomspace(6, 0.01, 30), strict=False):
        ranks = np.linalg.norm(points[:, None] - centres, axis=2).argsort().argsort()
        weights = np.exp(-ranks / radius)
        centres = weights.T @ points / weights.sum(axis=0)[:, None]
        assert_allclose(step.nodes, centres, rtol=1e-11)
    oracle = KMeans(12, init=centres, n_init=1, tol=0).fit(points)
    assert_allclose(history[-1].nodes, oracle.cluster_centers_, rtol=1e-11)
    assert history[-1].radius == 0


def test_the_kernel_matches_its_plain_version_across_blocks():
    cloud, weights = Cloud(wave(3000, 3)), np.exp(-np.arange(50) / 4)
    centres = cloud.centred[np.arange(50) % 40]  # ten lie on others
    found = ranked_sums(cloud, centres, weights)
    for fast, plain in zip(found, plain_ranked_sums(cloud, centres, weights), strict=True):
        assert_allclose(fast, plain, atol=1e-8)


def test_its_edges_close_a_ring():
    points = standard("ring")
    edges = NeuralGas(centres=14).learn(points)[-1].edges(points)
    assert np.bincount(edges.ravel()).tolist() == [2] * 14
    assert NeuralGas(centres=1).learn(points)[-1].edges(points).shape == (0, 2)


def test_learning_again_takes_up_the_schedule():
    whole = NeuralGas().learn(wave())
    assert_allclose(NeuralGas().learn(wave(), whole[10])[-1].nodes, whole[-1].nodes)
    assert len(NeuralGas().learn(wave(), whole[-1])) == 2
