"""Picking points and colours from a table, and read_points."""

import subprocess
import sys
from string import ascii_lowercase as LETTERS  # noqa: N812

import numpy as np
import pytest

from pcasom.datasets import MAX_FILE_BYTES, MAX_POINTS, TooManyRows, read_points, read_table

BIRDS = "id,kind,wing,mass,age\n1,owl,30.5,400,2\n2,jay,18,NA,1\n3,owl,29,380,4\n"


def coloured(cells):
    text = "a,b,c\n" + "".join(f"1,2,{cell}\n" for cell in cells)
    found = read_table(text).pick(0, 1, 2).point_set
    assert found.colour_name == "c"
    return found.colours.tolist(), found.colour_labels


def test_a_table_describes_itself():
    table = read_table(BIRDS)
    assert (table.names, table.rows) == (["id", "kind", "wing", "mass", "age"], 3)
    assert (table.numeric, table.default_x, table.default_y) == ([0, 2, 3, 4], 2, 3)
    assert (table.default_colour, table.sheets, table.sheet, table.notes) == (1, [], None, [])
    assert table.preview(2) == [["1", "owl", "30.5", "400", "2"], ["2", "jay", "18", "NA", "1"]]


def test_only_gaps_in_x_and_y_leave_a_row_out():
    table = read_table(BIRDS)
    assert table.pick("wing", "age", "mass").left_out == 0
    picked = table.pick("wing", "mass", "kind")
    assert (picked.left_out, picked.sampled_from) == (1, None)
    assert picked.point_set.colours.tolist() == [2, 2]


@pytest.mark.parametrize(
    ("x", "message"),
    [(1, "does not hold numbers"), (5, "no column 5"), (-1, "no column"), ("tail", "“wing”")],
)
def test_a_wrong_column_is_refused(x, message):
    with pytest.raises(ValueError, match=message):
        read_table(BIRDS).pick(x, 2)


def test_columns_with_no_row_in_common_are_refused():
    with pytest.raises(ValueError, match="No row has a number in each of “a”, “b”"):
        read_table("a,b,c\n1,,3\n,2,3\n").pick(0, 1)


@pytest.mark.parametrize(
    ("cells", "colours", "labels"),
    [
        ("bab", [2, 1, 2], ("", "a", "b")),
        ("fedcba", [6, 5, 4, 3, 2, 1], ("", *"abcdef")),
        (LETTERS[:19], [*range(1, 20)], ("", *LETTERS[:19])),
        ("z" + LETTERS[:19] * 2, [0, *range(1, 20), *range(1, 20)], ("other", *LETTERS[:19])),
        (["None", "", "b", "NA"], [2, 0, 1, 0], ("missing", "b", "None")),
        ([*LETTERS[:20], ""], [*range(1, 20), 0, 0], ("other or missing", *LETTERS[:19])),
        ([10, 9, "", 10.0], [2, 1, 0, 2], ("missing", "9", "10")),
        ([4], [1], ("", "4")),
        (range(12), [*range(1, 13)], ("", *map(str, range(12)))),
        (
            [n + 0.5 for n in range(10)],
            [1, 1, 2, 2, 3, 3, 4, 4, 5, 5],
            ("", "0.5 to 1.5", "2.5 to 3.5", "4.5 to 5.5", "6.5 to 7.5", "8.5 to 9.5"),
        ),
        ([*range(20), *[99] * 100], [1] * 20 + [2] * 100, ("", "0 to 19", "99")),
    ],
)
def test_colours_from_a_column(cells, colours, labels):
    assert coloured(cells) == (colours, labels)


def test_too_many_rows_are_refused_or_sampled():
    rows = "".join(f"{i},{-i}\n" for i in range(MAX_POINTS + 500))
    table = read_table(f"a,b\n{rows}7,NA\n")
    assert len(rows) < table.nbytes < 4 * len(rows)
    with pytest.raises(TooManyRows, match="100,500 points") as caught:
        table.pick(0, 1)
    assert caught.value.rows == MAX_POINTS + 500

    picked = table.pick(0, 1, sample=True)
    x, y = picked.point_set.points.T
    assert (len(x), picked.sampled_from, picked.left_out) == (MAX_POINTS, MAX_POINTS + 500, 1)
    assert (np.diff(x) > 0).all()
    assert x[-1] > MAX_POINTS
    np.testing.assert_array_equal(y, -x)
    np.testing.assert_array_equal(table.pick(0, 1, sample=True).point_set.points[:, 0], x)


def test_an_oversized_file_is_refused():
    with pytest.raises(ValueError, match="larger than 32 MB"):
        read_table(b"1" * (MAX_FILE_BYTES + 1))


def test_read_points_takes_names_and_indexes_and_warns_of_gaps(tmp_path):
    path = tmp_path / "birds.csv"
    path.write_text(BIRDS)
    with pytest.warns(UserWarning, match="missing value: 1 of 3"):
        assert read_points(path).tolist() == [[30.5, 400], [29, 380]]
    assert read_points(str(path), "age", 2).tolist() == [[2, 30.5], [1, 18], [4, 29]]


@pytest.mark.parametrize(
    ("chosen", "point"),
    [({"x": "b"}, [2, 1]), ({"y": 0}, [2, 1]), ({"x": "c"}, [3, 2]), ({"y": "c"}, [1, 3])],
)
def test_read_points_never_defaults_to_the_chosen_column(tmp_path, chosen, point):
    path = tmp_path / "points.csv"
    path.write_text("a,b,c\n1,2,3\n")
    assert read_points(path, **chosen).tolist() == [point]


def test_reading_text_loads_no_heavy_library():
    code = (
        "import sys, pcasom.datasets as d; d.read_table(b'1,2');"
        "print({'python_calamine', 'pandas', 'panel', 'bokeh', 'pcasom.app'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
