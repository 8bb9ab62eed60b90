"""The figures and marks of each overlay, against answers worked out by hand."""

import re

import numpy as np
import pytest

from pcasom.app.display.figures import percent, ticks
from pcasom.app.state import do
from pcasom.app.views.overlay_marks import step_tracks
from tests.app.helpers import click, drag, learned, prepared, text_of

BOX = [[100, 100], [500, 100], [100, 300], [500, 300]]


def test_residuals_drop_square_onto_the_line_and_split_the_variance():
    state = prepared(BOX, "pca", residuals=True)
    click(state, [0, 0], [10, 0])
    (track,) = step_tracks(state)
    ends = track.places.reshape(4, 3, 2)
    np.testing.assert_allclose(ends[:, 1], [[100, 200], [500, 200]] * 2)
    assert "Explained 80.0% Unexplained 20.0%" in text_of(state, "details")


def test_own_line_need_not_pass_through_the_mean():
    state = prepared(BOX, "pca", own_line=True)
    drag(state, [50, 100], [200, 150], [400, 100])
    assert "Your line 40.0% Exact PCA 20.0%" in text_of(state, "tableau")


def test_regression_slopes_of_the_penguins():
    shown = text_of(prepared("penguins", regression=True), "details")
    slopes = [-float(number) for number in re.findall(r"−([\d.]+)", shown)]
    assert slopes == pytest.approx([-0.085, -1.54, -0.097], abs=5e-4)


def test_pointing_at_a_node_shows_its_neighbourhood():
    state = prepared(BOX, "som", owners=True)
    click(state, *[[x, 200] for x in range(100, 501, 80)])
    do(state, "point_at", place=[183, 204])
    assert text_of(state, "notes") == "0.75 1 0.75 0.5 0.25"
    click(state, [100, 205])
    assert text_of(state, "notes") == "1 0.75 0.5 0.25"
    assert "Chain length 400 Topographic error 0%" in text_of(state, "details")


def test_a_growth_shows_both_loads():
    state = prepared("arc", "gsom", owners=True)
    number = next(n for n, s in enumerate(learned(state).steps) if s.growth)
    do(state, "show_step", key="gsom", step=number)
    before, points = state.run.steps[number - 1].nodes, state.working.points
    squares = ((points[:, None] - before) ** 2).sum(axis=2)
    loads = [squares[squares.argmin(axis=1) == end, end].sum() for end in (0, len(before) - 1)]
    shown = [
        word
        for word in text_of(state, "notes").replace(",", "").replace("×10⁶", "e6").split()
        if word not in ("load", "✓")
    ]
    np.testing.assert_allclose(np.array(shown, float), loads, rtol=5e-3)


def test_large_data_is_drawn_from_a_sample_and_measured_whole():
    state = prepared(count=6000, residuals=True)
    do(state, "add_random")
    do(state, "choose", name="tab", value="pca")
    learned(state)
    variances = np.linalg.eigvalsh(np.cov(state.working.points.T))
    shown = text_of(state, "details")
    assert f"Unexplained {percent(variances[0] / variances.sum())}" in shown
    assert "5,000 of the 6,000 points" in shown
    assert len(next(step_tracks(state)).places) == 3 * 5000


@pytest.mark.parametrize(
    ("fraction", "text"),
    [(0.0084, "0.840%"), (0.312, "31.2%"), (0.99996, "100%"), (12.3, "1,230%"), (1e-30, "0%")],
)
def test_percentages(fraction, text):
    assert percent(fraction) == text


def test_ticks_far_from_the_origin_stay_distinct():
    labels = list(ticks(1.7e9, 1.7e9 + 0.9, 2).values())
    assert labels == ["1,700,000,000.0", "1,700,000,000.5"]
    assert list(ticks(-1e-7, 2.5e-7, 4).values()) == ["−1×10⁻⁷", "0", "10⁻⁷", "2×10⁻⁷"]
