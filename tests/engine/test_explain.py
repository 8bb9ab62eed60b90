"""The figures behind the See why overlays, and the numbers in captions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcasom.engine import (
    SOM,
    chain_length,
    covariance_ellipse,
    random_start,
    regression_directions,
    topographic_error,
)
from pcasom.engine.wording import latex_number, latex_vector, number
from tests.engine import transcription
from tests.engine.samples import tilted, wave


def test_chain_length():
    assert chain_length([[0, 0], [3, 4], [3, 4], [3, 0]]) == 9
    assert chain_length([[1, 2]]) == chain_length([]) == 0


@pytest.mark.parametrize(("m", "n"), [(50, 3), (2_000, 80)])
def test_topographic_error_matches_a_full_sort(m, n):
    points = wave(m)
    nodes = random_start(points, n)
    first, second = transcription.node_distances(points, nodes).argsort(axis=1).T[:2]
    assert topographic_error(points, nodes) == np.mean(np.abs(first - second) > 1)


def test_topographic_error_tells_a_tangle_from_order():
    points = [[0.4, 0], [1.6, 0]]
    assert topographic_error(points, [[0, 0], [1, 0], [2, 0]]) == 0
    assert topographic_error(points, [[0, 0], [2, 0], [1, 0]]) == 0.5
    assert topographic_error(points, [[0, 0], [2, 0]]) == topographic_error(points, [[0, 0]]) == 0


@pytest.mark.parametrize("offset", [0, 1e9])
def test_regression_lines_match_polyfit(offset):
    x, y = tilted().T
    y_on_x, x_on_y = directions = regression_directions(tilted() + offset)
    assert_allclose(np.linalg.norm(directions, axis=1), 1)
    assert y_on_x[1] / y_on_x[0] == pytest.approx(np.polyfit(x, y, 1)[0])
    assert x_on_y[0] / x_on_y[1] == pytest.approx(np.polyfit(y, x, 1)[0])


def test_a_regression_on_a_constant_is_undefined():
    assert_array_equal(
        regression_directions([[0.1, 0], [0.1, 1], [0.1, 5]]), [[np.nan] * 2, [0, 1]]
    )
    assert np.isnan(regression_directions([[1, 2]])).all()


@pytest.mark.parametrize("sigmas", [1, 2.5])
def test_the_ellipse_is_closed_and_at_one_mahalanobis_distance(sigmas):
    points = tilted()
    outline = covariance_ellipse(points, sigmas, corners=40)
    offsets = outline - points.mean(axis=0)
    assert outline.shape == (41, 2)
    assert_array_equal(outline[0], outline[-1])
    assert_allclose(np.vecdot(offsets @ np.linalg.inv(np.cov(points.T)), offsets), sigmas**2)
    assert_allclose(offsets[1:].mean(axis=0), 0, atol=1e-10)


def test_the_ellipse_of_points_in_a_row_is_flat():
    assert_allclose(covariance_ellipse([[0, 5], [2, 5], [4, 5]])[:, 1], 5)


@pytest.mark.parametrize("figure", [regression_directions, covariance_ellipse])
def test_planar_figures_refuse_other_dimensions(figure):
    with pytest.raises(ValueError, match="2 coordinates, not 3"):
        figure(tilted(d=3))


@pytest.mark.parametrize("sigmas", [0, -1, np.nan, np.inf])
def test_the_ellipse_needs_a_size(sigmas):
    with pytest.raises(ValueError, match="above 0"):
        covariance_ellipse(tilted(), sigmas)


@pytest.mark.parametrize(
    ("value", "plain", "latex"),
    [
        (-0.0, "0", "0"),
        (0.70711, "0.707", "0.707"),
        (999.6, "1,000", "1000"),
        (-12345, "-12,300", "-12300"),
        (999_999, "10⁶", r"1 \cdot 10^{6}"),
        (-1.234e-7, "-1.23×10⁻⁷", r"-1.23 \cdot 10^{-7}"),
    ],
)
def test_numbers_show_three_significant_digits(value, plain, latex):
    assert (number(value), latex_number(value)) == (plain, latex)


def test_a_vector_hides_round_off():
    assert latex_vector([1.0, -6e-17]) == "(1, 0)"


def test_the_working_far_from_the_origin_keeps_the_digits_that_change():
    points = np.array([[52.621, -1.124], [52.623, -1.120], [52.628, -1.125]])
    history = SOM().learn(points, points[:1])
    assert SOM().working(history.cloud, history[0], history[1])[-1] == "= (52.6240, -1.1230)"
