"""DCA, against scikit-learn's linear discriminant analysis."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from pcasom.datasets import STANDARD
from pcasom.engine import DCA, Cloud, Reason, angle_between, principal_axes
from tests.engine.samples import cigars, ellipse, tilted

PARALLEL = cigars((300, 180, 0), (300, 220, 0))


def real(name):
    data = STANDARD[name].load()
    return data.points, data.colours


@pytest.mark.parametrize(("name", "k"), [("iris-all", 2), ("wine", 2), ("digits", 9)])
def test_directions_match_the_oracle(name, k):
    points, labels = real(name)
    history = DCA(components=k).learn(points, labels=labels)
    oracle = LinearDiscriminantAnalysis().fit(points, labels)
    assert max(map(angle_between, history[-1].directions, oracle.scalings_.T)) < 0.01
    separations = history[-1].separations
    assert_allclose(separations / separations.sum(), oracle.explained_variance_ratio_, rtol=1e-4)
    assert (np.diff([step.measure(points) for step in history]) > -1e-9).all()
    assert len(history) <= 30 * k


def test_the_first_direction_of_iris():
    points, labels = real("iris-all")
    found = DCA().learn(points, labels=labels)[-1].directions[0]
    assert_allclose(found * np.sign(found[0]), [0.2087, 0.3862, -0.554, -0.7074], atol=1e-4)


def test_parallel_clouds_that_pca_mixes_are_parted():
    points, labels = PARALLEL
    history = DCA().learn(points, labels=labels)
    assert angle_between(history[-1].directions[0], principal_axes(points).directions[0]) > 85
    assert history[0].separations[0] == pytest.approx(history[-1].pca_separation)
    scores = history[-1].transform(points)[:, 0]
    assert np.mean((scores > 0) == labels) in (0, 1)
    within = np.mean([scores[labels == label].var() for label in (0, 1)])
    assert history[-1].separations[0] == pytest.approx(scores.var() / within - 1, rel=1e-4)


def test_an_iteration_is_the_rule_in_the_formula():
    points, labels = real("iris-all")
    x = points - points.mean(axis=0)
    means = np.array([x[labels == label].mean(axis=0) for label in labels])
    pull = np.linalg.solve((x - means).T @ (x - means), means.T @ means)
    history = DCA().learn(points, labels=labels)
    for step in history[1:]:
        grown = np.linalg.matrix_power(np.eye(4) / 2 + pull / np.trace(pull) / 2, step.iteration)
        assert angle_between(grown @ history[0].directions[0], step.directions[0]) < 0.01


def test_labels_of_any_kind_or_in_a_cloud():
    points, labels = PARALLEL
    expected = DCA().learn(points, labels=labels)[-1].directions
    words = np.array(["b", "a"])[labels]
    for given in words.tolist(), pd.Series(words), pd.Categorical(words), labels == 0:
        assert_array_equal(DCA().learn(points, labels=given)[-1].directions, expected)
    assert_array_equal(DCA().learn(Cloud(points).labelled(words))[-1].directions, expected)


def test_there_is_one_direction_fewer_than_classes():
    history = DCA(components=5).learn(tilted(d=6), labels=np.arange(60) % 3)
    assert len(history[-1].directions) == 2
    assert "only 2 directions" in history.stop


def test_a_wide_table_with_a_constant_column_is_harmless():
    points, labels = np.insert(tilted(12, 40), 3, 0.1, axis=1), np.arange(12) % 2
    step = DCA().learn(points, labels=labels)[-1]
    assert abs(step.directions[0, 3]) < 1e-6
    assert abs(np.corrcoef(step.transform(points)[:, 0], labels)[0, 1]) > 0.999


def test_a_start_along_the_clouds_is_nudged_and_ties_are_told():
    shape = ellipse(50, 5, 20)
    points, labels = np.vstack([shape, shape + np.array([0, 40])]), np.repeat([0, 1], 20)
    history = DCA().learn(points, [[1, 0]], labels=labels)
    assert "nudged" in history[1].caption
    assert angle_between(history[-1].directions[0], [0, 1]) < 1e-6
    corners = np.vstack([ellipse(5, 5, 20) + corner for corner in ellipse(50, 50, 3)])
    history = DCA(components=2).learn(corners, [[1, 0], [1, 0]], labels=np.arange(60) // 20)
    assert history.stop.reason is Reason.NO_PREFERRED_DIRECTION
    assert angle_between(*history[-1].directions) == pytest.approx(90)


@pytest.mark.parametrize(
    ("labels", "advice"),
    [
        (None, "each point's class"),
        ([7] * 40, "all the points are of one"),
        ([0, 1] * 20, "the same mean"),
        ([0, 1], "each of the 40 points"),
        ([0, np.nan] * 20, "no label"),
        (pd.array(["a", pd.NA] * 20), "no label"),
    ],
)
@pytest.mark.parametrize("offset", [0, 1e9])
def test_unusable_labels_are_refused_with_advice(labels, advice, offset):
    with pytest.raises(ValueError, match=advice):
        DCA().steps(ellipse(50, 20, 40) + offset, labels=labels)
