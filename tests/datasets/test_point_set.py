"""A data set checks what describes it, and keeps that through changes of its rows."""

from dataclasses import replace

import numpy as np
import pytest

from pcasom.app.display.marks import CLASS_PALETTE
from pcasom.datasets import CLASS_COLOURS, PointSet

BIRDS = PointSet(
    [[1, 2, 3], [4, 5, 6], [7, 8, 9]], [1, 19, 0], names="abc", row_names="ojr", dates=[2]
)


def test_names_have_defaults_and_a_short_form():
    assert PointSet([[1, 2]]).names == ("x", "y")
    assert PointSet([[1, 2, 3, 4]]).names == ("x1", "x2", "x3", "x4")
    assert PointSet([[1, 2]], [0], "wing", y_name="").names == ("wing", "")
    assert replace(BIRDS, y_name="mass").names == ("a", "mass", "c")


@pytest.mark.parametrize("rows", [[0, 2], [True, False, True]])
def test_a_subset_keeps_each_rows_class_and_name(rows):
    kept = BIRDS.subset(rows)
    assert kept.points.tolist() == [[1, 2, 3], [7, 8, 9]]
    assert (kept.colours.tolist(), kept.row_names) == ([1, 0], ("o", "r"))
    assert (kept.names, kept.dates) == (BIRDS.names, (2,))


def test_a_subset_may_be_empty():
    assert BIRDS.subset([]).points.shape == (0, 3)


def test_added_rows_have_no_names():
    more = BIRDS.extended(np.zeros((2, 3)), 4)
    assert (more.colours.tolist(), more.row_names) == ([1, 19, 0, 4, 4], (*"ojr", "", ""))
    assert PointSet([[1, 2]]).extended(np.zeros((1, 2)), [3]).row_names == ()


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"names": "ab"}, "2 names for 4 variables"),
        ({"row_names": "ab"}, "2 names for 1 rows"),
        ({"dates": [4]}, "date's column"),
        ({"image": (3, 2)}, "height times its width"),
        ({"image": (-2, -2)}, "height times its width"),
        ({"rgb": True}, "three variables"),
    ],
)
def test_a_description_must_fit_the_points(wrong, cause):
    with pytest.raises(ValueError, match=cause):
        PointSet([[1, 2, 3, 4]], **wrong)


def test_every_class_has_a_colour_of_its_own():
    assert len(set(CLASS_PALETTE)) == CLASS_COLOURS
