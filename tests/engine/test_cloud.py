"""Centring, exact axes and standardising, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA as OraclePCA  # noqa: N811

from pcasom.engine import Cloud, angle_between, principal_axes, regression_directions, standardise
from tests.engine.samples import ellipse, tilted


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize(
    ("m", "d"), [(50, 1), (3, 2), (200, 2), (100, 3), (80, 12), (5, 9), (900, 40)]
)
def test_axes_match_scikit_learn(m, d, offset):
    points = tilted(m, d, seed=m) + offset
    axes, oracle = principal_axes(points), OraclePCA(svd_solver="full").fit(points)
    rank = min(m - 1, d)
    assert axes.directions.shape == oracle.components_.shape
    assert_allclose(axes.centre, oracle.mean_, rtol=1e-14)
    assert_allclose(axes.variances, oracle.explained_variance_, rtol=1e-9, atol=1e-9)
    assert_allclose(axes.directions[:rank], oracle.components_[:rank], atol=1e-9)


def test_a_tiny_variance_keeps_its_digits():
    along, across = np.array([-1, -1, 1, 1]), np.array([-1, 1, -1, 1]) * 2.0**-30
    variances = principal_axes(np.column_stack([along + across, along - across])).variances
    assert variances[1] / variances[0] == pytest.approx(2.0**-60, rel=1e-5, abs=0)


@pytest.mark.parametrize("scale", [1, 0.1, 0.7, 1e6 / 3])
def test_entries_of_equal_size_give_the_sign_to_the_first(scale):
    points = np.array([[2, -2], [-2, 2], [1, 1], [-1, -1]]) * scale + [0.3, 17.1]
    assert_array_equal(np.sign(principal_axes(points).directions), [[1, -1], [1, 1]])


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ([[5, 5]], False),
        ([[0, 0]] * 2, False),
        ([[0.1, 0.1]] * 3, False),
        ([[0.3, 1], [0.1 + 0.2, 1]], False),
        ([[1e9 + 0.1, 1e9 + 0.7]] * 1000, False),
        ([[0, 0], [1e-200, 0]], False),
        ([[0, 0], [1e-20, 0]], True),
        ([[1e9, 1e9], [1e9, 1e9 + 0.001]], True),
        ([[1e15, 0], [1e15, 1e-6]], True),
    ],
)
def test_spread_is_judged_against_magnitude(points, expected):
    assert Cloud(points).has_spread is expected


def test_a_cloud_is_a_frozen_copy():
    points = tilted()
    cloud = Cloud(points)
    points[:] = 0
    assert Cloud.of(cloud) is cloud
    assert len(cloud) == 60
    assert_array_equal(cloud.points, tilted())
    assert_allclose(cloud.centred, tilted() - tilted().mean(axis=0), atol=1e-12)
    assert cloud.total == pytest.approx(60 * tilted().var(axis=0).sum())
    for array in cloud.points, cloud.centre, cloud.centred, cloud.axes.directions:
        assert not array.flags.writeable


@pytest.mark.parametrize(
    ("points", "advice"),
    [
        ([], "Add some points"),
        (np.empty((0, 2)), "Add some points"),
        ([[1, 2], [3]], "rows of real numbers"),
        ([1, 2, 3], "rows of real numbers"),
        ([[]], "rows of real numbers"),
        ([["a", "b"]], "rows of real numbers"),
        ([[1j, 2]], "rows of real numbers"),
        ([[10**400, 2]], "rows of real numbers"),
        (None, "rows of real numbers"),
        ({"x": 1}, "rows of real numbers"),
        ([[1, np.nan]], "missing or infinite"),
        (np.ma.masked_equal([[1, 2], [3, -999]], -999), "missing or infinite"),
        ([[1, -np.inf]], "missing or infinite"),
        ([[1, 1e200]], "larger units"),
    ],
)
def test_unusable_points_are_refused_with_advice(points, advice):
    with pytest.raises(ValueError, match=advice):
        Cloud(points)


def test_standardising_gives_mean_0_and_variance_1():
    points = tilted(d=3) * [1, 1e-6, 1e6]
    centre, scale = standardise(points)
    assert_allclose(((points - centre) / scale).mean(axis=0), 0, atol=1e-12)
    assert_allclose(((points - centre) / scale).var(axis=0, ddof=1), 1)


def test_standardising_leaves_a_near_constant_column_unscaled():
    x = np.linspace(0, 9, 40)
    noisy_one = (x + 1.1) - x - 0.1
    assert noisy_one.var() > 0
    _, scale = standardise(np.column_stack([x, noisy_one, 0 * x]))
    assert_allclose(scale, [x.std(ddof=1), 1, 1])
    assert_array_equal(standardise([[3, 4]]), [[3, 4], [1, 1]])


@pytest.mark.parametrize(
    ("u", "v", "degrees"),
    [
        ([1, 0], [0, -3], 90),
        ([1, 0], [-1, 1], 45),
        ([2, 2], [-1, -1], 0),
        ([1, 0], [-1, 1e-12], np.degrees(1e-12)),
        ([1e-200, 0], [1e200, 1e200], 45),
        ([1, 1, 0], [0, 1, 1], 60),
    ],
)
def test_angle_between_lines(u, v, degrees):
    assert angle_between(u, v) == pytest.approx(degrees, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    "v", [[0, 0], [np.nan, 1], [1], [1, 2, 3], [], [[1, 2]], None, [1j, 1], "up", [1, [2]]]
)
def test_an_angle_needs_two_directions_in_one_space(v):
    with pytest.raises(ValueError, match="direction"):
        angle_between([1, 0], v)


@pytest.mark.parametrize("seed", range(4))
def test_tied_axes_follow_the_coordinates_whatever_the_order_of_the_rows(seed):
    shuffled = np.random.default_rng(seed).permutation
    ring = shuffled(ellipse(150, 150))
    assert_array_equal(principal_axes(ring).directions, np.eye(2))
    assert_array_equal(regression_directions(ring), np.eye(2))
    plane = np.array([[2, -1, -1] / np.sqrt(6), [0, 1, -1] / np.sqrt(2)])
    found = principal_axes(ring @ plane).directions
    assert_allclose(found, [*plane, np.ones(3) / np.sqrt(3)], atol=1e-12)
    # Axes with no variance tie too, even where the points are too few to have them all.
    found = principal_axes(shuffled(np.outer([1, 2, 4], [3, 4, 0, 0, 0]))).directions
    assert_allclose(found, [[0.6, 0.8, 0, 0, 0], [0.8, -0.6, 0, 0, 0], np.eye(5)[2]], atol=1e-12)


def test_a_data_frame_gives_its_names():
    frame = pd.DataFrame({"mass": pd.array([1, 2, 4], "Int64"), 7: [0.5, 1, 3], "ok": [True] * 3})
    assert Cloud(frame).names == ("mass", "7", "ok")
    assert Cloud(frame).points.tolist() == [[1, 0.5, 1], [2, 1, 1], [4, 3, 1]]
    assert Cloud(tilted()).names is None
    assert Cloud(tilted(), names=["a", "b"]).names == ("a", "b")


@pytest.mark.parametrize(
    ("column", "advice"),
    [
        (["1", "tall"], "column 'odd' holds 'tall'"),
        (pd.Categorical(["a", "b"]), "column 'odd' holds 'a'"),
        (pd.array([1, pd.NA], "Int64"), "missing .* row 2, column 'odd'"),
        ([1, pd.NA], "missing .* row 2, column 'odd'"),
        ([1, pd.NaT], "missing .* row 2, column 'odd'"),
        ([np.nan, 1], "missing .* row 1, column 'odd'"),
        ([1, 1e99], "row 2, column 'odd'. Use larger units"),
        (pd.to_datetime(["2020-01-01", None]), "dates or times in column 'odd'"),
    ],
)
def test_a_refusal_names_the_column(column, advice):
    with pytest.raises(ValueError, match=advice):
        Cloud(pd.DataFrame({"fine": [1.0, 2.0], "odd": column}))


@pytest.mark.parametrize("kind", ["datetime64[ns]", "timedelta64[s]"])
def test_nat_is_not_a_number(kind):
    with pytest.raises(ValueError, match="missing"):
        Cloud(np.full((2, 2), "NaT", kind))
    with pytest.raises(ValueError, match="row 1, column 2"):
        Cloud([[1.5, np.array("NaT", kind)[()]], [2, 3]])
