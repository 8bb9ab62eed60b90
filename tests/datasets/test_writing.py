"""Save data reads back exactly, and no export hands a formula to a spreadsheet."""

import csv
import io

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pcasom.datasets import MAX_POINTS, STANDARD, PointSet, csv_text, read_table, write_points

# The first release's file. Every later release must open it.
SAVED = "'=mass,id,colour,kind\r\n0.1,1.0,2,owl\r\n-1e-300,2.0,1,'-jay\r\n1.234,3.0,0,\r\n"
SAVED_SET = PointSet(
    [[0.1, 1], [-1e-300, 2], [1.234, 3]], [2, 1, 0], "=mass", "id", "kind", ("", "-jay", "owl")
)

FINITE = st.floats(allow_nan=False, allow_infinity=False)
NAMES = (
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=20)
    | st.text("=+-@'\";, \t\r\n#1a", max_size=6)
    | st.sampled_from(["colour", "id", "Total", "NA", "2020", "1,234", "# x", "sep=;"])
)


def reopened(data):
    table = read_table(data)
    return table.take(table.roles.variables, table.default_colour, table.roles.name).point_set


def assert_same(found, expected):
    assert found.points.tobytes() == expected.points.tobytes()
    np.testing.assert_array_equal(found.colours, expected.colours)
    for field in ("names", "colour_name", "colour_labels", "row_names", "dates", "image", "rgb"):
        assert getattr(found, field) == getattr(expected, field)


def test_the_saved_format():
    assert write_points(SAVED_SET) == SAVED
    assert_same(reopened(SAVED), SAVED_SET)


@pytest.mark.parametrize("name", STANDARD)
def test_standard_sets_read_back(name):
    point_set = STANDARD[name].load()
    assert_same(reopened(write_points(point_set).encode()), point_set)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.tuples(FINITE, FINITE, st.integers(0, 5)), min_size=1, max_size=8),
    st.tuples(NAMES, NAMES, NAMES),
    st.lists(NAMES.map(str.strip).filter(bool), min_size=6, max_size=6),
)
@example([(1, 2, 0), (3, 4, 1)], ("x", "x", "colour"), ["1,5", "2.5", *"cdef"])
@example([(1, 2, 0), (3, 4, 1)], ("x", "y", "day"), ["2024-01-31", "2024-02-01", *"cdef"])
@example([(1, 2, 0)], ("x", "y", "size"), ["1,234", *"bcdef"])
def test_any_point_set_reads_back(rows, names, labels):
    colours = [row[2] for row in rows]
    used = [labels[i] if i in colours else "" for i in range(max(colours) + 1)]
    point_set = PointSet([row[:2] for row in rows], colours, *names, tuple(used))
    assert_same(reopened(write_points(point_set).encode()), point_set)


@pytest.mark.parametrize("label", ["w" * 46, '"' * 200])
@pytest.mark.slow
def test_the_largest_desk_reads_back(label):
    points = np.full((MAX_POINTS, 2), -1.2345678901234567e-100)
    point_set = PointSet(points, np.zeros(MAX_POINTS), "x", "y", "kind", (label,))
    assert_same(reopened(write_points(point_set).encode()), point_set)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(NAMES.filter(lambda name: name != "colour"), min_size=2, max_size=5),
    st.lists(st.tuples(NAMES.map(str.strip), st.integers(1, 19)), min_size=1, max_size=6),
    st.sampled_from(["", "kind", "colour", "name"]),
)
@example(["id", "rank", "class"], [("Total", 12), ("# 1", 19), ("", 1)], "kind")
def test_many_variables_with_row_names_read_back(names, rows, colour_name):
    row_names, colours = zip(*rows, strict=True)
    points = np.arange(len(rows) * len(names)).reshape(len(names), -1).T
    labels = [str(n) * (n in colours) for n in range(max(colours) + 1)] if colour_name else []
    point_set = PointSet(
        points, colours, None, None, colour_name, labels, names=names, row_names=row_names
    )
    assert_same(reopened(write_points(point_set).encode()), point_set)


@pytest.mark.slow
def test_the_widest_desk_reads_back():
    points = np.random.RandomState(0).standard_normal((1000, 1000)) * 1e-100
    point_set = PointSet(points, [19] * 1000, row_names=[f"row {n}" for n in range(1000)])
    assert_same(reopened(write_points(point_set).encode()), point_set)


def test_a_variable_named_like_a_column_of_the_format_gains_a_capital():
    found = reopened(write_points(PointSet([[1, 2, 3]], names=["name", "b", "colour"])))
    assert (found.names, found.points.tolist()) == (("Name", "b", "Colour"), [[1, 2, 3]])


@pytest.mark.parametrize(
    ("seconds", "written"),
    [
        (86400, "day,v,colour\r\n1970-01-02,"),
        (-1, "day,v,colour\r\n1969-12-31 23:59:59,"),
        (0.1, "day (s since 1970),v,colour\r\n0.1,"),
        (1e15, "day (s since 1970),v,colour\r\n1000000000000000.0,"),
    ],
)
def test_dates_are_written_as_dates_where_that_is_exact(seconds, written):
    point_set = PointSet([[seconds, 5]], names=["day", "v"], dates=[0])
    assert write_points(point_set).startswith(written)
    assert_same(reopened(write_points(point_set)), point_set)


def test_a_table_that_only_resembles_a_saved_one_keeps_its_columns():
    table = read_table("a,b,colour,mass\n1.5,2.5,1,30\n3.5,4.5,1,40\n")
    assert (table.roles.variables, table.default_colour) == ([0, 1, 3], 2)


def test_colours_survive_a_spreadsheet_in_another_language():
    found = reopened("x;y;colour;kind\n0,5;1;2;owl\n1,5;2;1;jay\n")
    assert (found.colours.tolist(), found.colour_labels) == ([2, 1], ("", "jay", "owl"))


def test_another_kind_of_colour_column_is_an_ordinary_column():
    table = read_table("id,mass,colour,wing\n1,5.5,red,3\n2,6.5,blue,4\n")
    assert (table.default_x, table.default_y, table.default_colour) == (1, 3, None)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(1)", " =1", "a;=1", "a\t=1", "a\n=1"])
def test_no_cell_starts_a_formula(text, separator):
    written = csv_text(["a", text], [[1, text]])
    rows = csv.reader(io.StringIO(written, newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_many_variables_and_row_names_are_written():
    named = PointSet([[1, 2, 3]], [1], names="abc", row_names=["=owl"])
    assert write_points(named) == "name,a,b,c,colour\r\n'=owl,1.0,2.0,3.0,1\r\n"


def test_numbers_are_written_as_numbers():
    assert csv_text("abc", [[-1.5, np.float64(0.1), None]]) == "a,b,c\r\n-1.5,0.1,\r\n"


def test_text_beyond_ascii_carries_a_byte_order_mark():
    assert csv_text(["°C"], []) == "\ufeff°C\r\n"


@pytest.mark.parametrize(
    ("points", "colours"),
    [([[1, np.nan]], [0]), ([[1]], [0]), ([[1, 2]], [20]), ([[1, 2]], [-1]), ([[1, 2]], [])],
)
def test_a_point_set_is_checked(points, colours):
    with pytest.raises(ValueError, match="Every point needs"):
        PointSet(points, colours)
