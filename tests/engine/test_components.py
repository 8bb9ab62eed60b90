"""Many axes at once: PCA(components=k), scores, reconstructions, and networks on digits."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from latex2mathml.converter import convert
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import decomposition

from pcasom.datasets import standard
from pcasom.engine import (
    APEX,
    GSOM,
    PCA,
    SOM,
    AxesStep,
    Cloud,
    Deflation,
    Hebb,
    KMeans,
    Oja,
    Reason,
    Sanger,
    Subspace,
)
from tests.engine.neural.clouds import cloud
from tests.engine.samples import ellipse, tilted

DIGITS = standard("digits")


@pytest.mark.parametrize(
    ("points", "k"),
    [(DIGITS, 8), (DIGITS, 61), (standard("wine"), 13), (tilted(), 2), (tilted(6, 30), 5)],
)
def test_axes_scores_and_reconstructions_match_the_oracle(points, k):
    history = PCA(components=k).learn(points)
    step, oracle = history[-1], decomposition.PCA(k, svd_solver="full").fit(points)
    scores = oracle.transform(points)
    assert_allclose(step.directions, oracle.components_, atol=1e-8)
    assert_allclose(step.transform(points), scores, atol=1e-7)
    assert_allclose(step.transform(points[:1]), scores[:1], atol=1e-7)
    assert_allclose(step.reconstruct(points), oracle.inverse_transform(scores), atol=1e-7)
    kept = oracle.explained_variance_ratio_[: points.shape[1] - 1].sum()
    assert history.fvu[-1] == pytest.approx(1 - kept, abs=1e-12)
    assert (np.diff(history.fvu) <= 1e-12).all()
    assert history.stop.reason is Reason.SETTLED


def test_every_axis_of_digits_makes_a_short_history_that_begins_like_a_shorter_one():
    few, every = (PCA(components=k).learn(DIGITS) for k in (8, 64))
    assert f"{few.fvu[-1]:.2%}" == "32.61%"
    assert_array_equal(every[len(few) - 1].directions, few[-1].directions)
    assert len(every) < 200
    assert sum(step.nbytes for step in every) < 3e6
    assert_allclose(every[-1].directions @ every[-1].directions.T, np.eye(64), atol=1e-10)
    assert "No variance is left after axis 61" in every.stop


def test_a_later_record_is_where_plain_iteration_on_the_deflated_data_leads():
    points = tilted(d=5)
    steps = [step for step in PCA(components=4).learn(points) if len(step.directions) > 1]
    for before, step in pairwise(steps):
        if len(before.directions) == len(step.directions):
            x, found, v = points - step.centre, step.directions[:-1], before.directions[-1]
            x = x - x @ found.T @ found
            for _ in range(step.iteration - before.iteration):
                v = (x @ v) @ x / np.linalg.norm((x @ v) @ x)
            assert_allclose(step.directions[-1], v, atol=1e-9)


@pytest.mark.parametrize(
    "points", [ellipse(9, 9), cloud(3, 1, 1, 1, 0.2), cloud(1, 1, 1), cloud(2, 2, 1, 0, 0)]
)
def test_tied_axes_are_orthonormal_and_uncorrelated(points):
    history = PCA(components=points.shape[1]).learn(points)
    variances = history.cloud.axes.variances
    scores = history[-1].transform(points)
    assert_allclose(np.cov(scores.T), np.diag(variances), atol=1e-9 * variances[0])
    assert_allclose(history[-1].reconstruct(points), points)
    assert history.stop.reason is Reason.NO_PREFERRED_DIRECTION


def test_learning_again_keeps_the_axes_found():
    three = PCA(components=3).learn(DIGITS)[-1]
    for k in 1, 2, 3, 5:
        again = PCA(components=k).learn(DIGITS, three)
        assert_allclose(again[0].directions, three.directions[:k], atol=1e-12)
        assert again.fvu[-1] == pytest.approx(PCA(components=k).learn(DIGITS).fvu[-1], rel=1e-4)


@pytest.mark.parametrize(
    ("points", "advice"), [(tilted(), "2 variables .* at most 2"), (tilted(2, 9), "2 points")]
)
def test_more_components_than_axes_are_refused(points, advice):
    with pytest.raises(ValueError, match=advice):
        PCA(components=3).steps(points)


def test_slanted_or_parallel_directions_count_by_their_span():
    points = tilted(d=4)
    squares, centre = points.var(axis=0), points.mean(axis=0)
    slanted = AxesStep(centre, np.array([[1, 0, 0, 0], [0.6, 0.8, 0, 0], [-1, 0, 0, 0.0]]))
    assert slanted.fvu(points) == pytest.approx(squares[2:].sum() / squares.sum())
    assert_allclose(slanted.nearest(points), np.where([1, 1, 0, 0], points, centre))


@pytest.mark.parametrize("rule", [Sanger, APEX, Subspace, Deflation, Oja, Hebb])
def test_eight_units_on_digits(rule):
    history = rule(components=8, tolerance=0.5).learn(DIGITS)
    assert history.fvu[-1] == pytest.approx(0.8511 if rule in (Oja, Hebb) else 0.3261, abs=1e-4)
    assert history.stop.reason is not Reason.LIMIT


@pytest.mark.parametrize(
    "method",
    [
        PCA(components=10),
        SOM(max_steps=2),
        GSOM(max_nodes=3),
        KMeans(max_steps=2),
        *(rule(components=10, max_iterations=30) for rule in (Sanger, APEX, Subspace, Deflation)),
        Sanger(components=10, online=True, max_iterations=9),
    ],
    ids=lambda method: method.title,
)
def test_words_and_formulae_stay_short_with_64_variables(method):
    data = Cloud(DIGITS)
    first, second = sorted(np.argsort(-DIGITS.var(axis=0))[:2] + 1)
    written = []
    for previous, step in pairwise([None, *method.learn(data)]):
        assert len(step.caption) < 160
        written += method.working(data, previous, step)
    assert any(f"_{{{first},{second}}}" in line for line in written)
    for line in set(written):
        unsubscripted = re.sub(r"_\{[\d,]+\}", "", line)
        assert len("".join(ElementTree.fromstring(convert(unsubscripted)).itertext())) <= 36
