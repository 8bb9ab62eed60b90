"""The kinds of table that teachers publish and students save. All values are invented."""

import numpy as np
import pytest

from pcasom.datasets import read_table

POINTS = [[12.5, 7.25], [14.5, 9.25], [13.5, 6.25], [17.5, 8.25]]
KINDS_OF_TREE = ["fir", "yew", "fir", "fir"]


def rows(form):
    """A line for each point, from its x and y, its number n from 1, and its kind."""
    cells = enumerate(zip(POINTS, KINDS_OF_TREE, strict=True), start=1)
    return "".join(form.format(x=x, y=y, n=n, kind=kind) + "\n" for n, ((x, y), kind) in cells)


def with_labels(header, labels):
    pairs = zip(labels, POINTS, strict=True)
    return header + "".join(f"{label},{x},{y}\n" for label, (x, y) in pairs)


PEOPLE = with_labels("who,girth,height\n", ["Ada", "Ben", "Cy", "Max"])
SIZES = ("girth", "height")
ARFF = "% Trees\n@RELATION trees\n@attribute girth REAL\n@attribute height numeric\n"

# The text, the names of its variables, and the titles of its class column and its row names.
KINDS = {
    "SOM Toolbox": ("2\n#n girth height\n" + rows("{x} {y} {kind}"), SIZES, "Column 3", None),
    "SOM Toolbox, no labels": ("2\n#n girth height\n" + rows("{x} {y}"), SIZES, None, None),
    "ARFF": (ARFF + "@attribute s {fir,yew}\n\n@data\n" + rows("{x},{y},{kind}"), SIZES, "s", None),
    "ARFF, classes by number": (
        ARFF + "@attribute 'a b' { 1, 2, 3, 4 }\n@data\n% first\n" + rows("{x}, {y}, {n}"),
        *(SIZES, "a b", None),
    ),
    "ARFF, quoted text": (
        ARFF + "@attribute s string\n@data\n" + rows("{x},{y},'it\\'s {n}, 5%' % note"),
        *(SIZES, None, "s"),
    ),
    "ARFF, sparse": (
        ARFF + "@attribute s {fir,yew}\n@data\n" + rows("{{0 {x}, 1 {y}}}"),
        *(SIZES, "s", None),
    ),
    "Orange": (
        "girth\theight\ts\ncontinuous\tcontinuous\tdiscrete\n\t\tclass\n"
        + rows("{x}\t{y}\t{kind}"),
        *(SIZES, "s", None),
    ),
    "Orange, in short": ("girth\theight\nc\tc\n\t\n" + rows("{x}\t{y}"), SIZES, None, None),
    "gct": (
        "#1.2\t\t\t\n4\t2\t\t\nName\tNote\tgirth\theight\n" + rows("g{n}\tna\t{x}\t{y}"),
        *(SIZES, None, "Name"),
    ),
    "gct, unpadded": (
        "#1.2\n4\t2\nName\tNote\tgirth\theight\n" + rows("g{n}\tna\t{x}\t{y}"),
        *(SIZES, None, "Name"),
    ),
    "lrn": (
        "% 4\n% 3\n% 9\t1\t1\t\n% Key\tgirth\theight\t\n" + rows("{n}\t{x}\t{y}"),
        *(SIZES, None, "Key"),
    ),
    "R's row names": (with_labels("row.names,girth,height\n", "1257"), SIZES, None, "row.names"),
    "a rank with ties": (
        with_labels(",Rank,girth,height\n", ["0,1", "1,=2", "2,=2", "3,4"]),
        *(SIZES, None, "Column 1"),
    ),
    "repeated ids": (with_labels("plot_id,girth,height\n", "7799"), SIZES, None, "plot_id"),
    "unnamed codes": (
        with_labels("", [880134, 880251, 910377, 87203]),
        ("x", "y"),
        None,
        "Column 1",
    ),
    "the class first": (with_labels("", "1122"), ("x", "y"), "Column 1", None),
    "the class last": (rows("{x},{y},1").replace("1\n", "2\n", 2), ("x", "y"), "Column 3", None),
    "a class by its name": (with_labels("Type,girth,height\n", "3175"), SIZES, "Type", None),
    "Max is a person": (PEOPLE, SIZES, None, "who"),
    "mean and SD": (PEOPLE + ",,\nMean,14.5,7.75\nSD,2.2,1.3\n", SIZES, None, "who"),
    "extremes first": (
        PEOPLE.replace("Max", "Di") + "min,12.5,6\nmax,17.5,9\nStd. dev.,2,1\nFrom a survey,,\n",
        *(SIZES, None, "who"),
    ),
    "a count set apart": (PEOPLE.replace("Max", "Di") + "\nn,4,4\n", SIZES, None, "who"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_its_points_names_and_classes(kind):
    text, names, colour, name = KINDS[kind]
    table = read_table(text)
    picked = table.take(table.roles.variables)
    assert (picked.point_set.points.tolist(), picked.left_out) == (POINTS, 0)
    assert picked.point_set.names == names
    roles = table.roles.colour, table.roles.name
    assert [None if index is None else table.titles[index] for index in roles] == [colour, name]
    assert len(table.notes) <= 1


@pytest.mark.parametrize("upper", ["ring,ring,star,star", "ring,,star,"])
def test_repeated_names_take_the_group_above_them(upper):
    table = read_table(f"{upper}\nx,y,x,y\n" + rows("{x},{y},{y},{x}"))
    assert table.names == ["ring x", "ring y", "star x", "star y"]


@pytest.mark.parametrize(
    "header", ["leaf,400,500,600", "leaf,902.5,900.1,897.6", "10,20,30,40", "0,1,2,3"]
)
def test_a_scale_of_numbers_names_the_columns(header):
    table = read_table(f"{header}\n" + rows("0.{n},0.2{n},0.5{n},0.1"))
    assert (table.names, table.rows) == (header.split(","), 4)
    assert table.notes == ["The numbers on line 1 name the columns."]


@pytest.mark.parametrize("first", ["p,0.24,0.55,0.9", "p,400,90,7000", "p,1,20,4000"])
def test_an_unusual_first_row_is_still_a_point(first):
    assert read_table(f"{first}\n" + rows("q,0.2{n},0.5{n},0.{n}")).rows == 5


@pytest.mark.parametrize("first", ["Eve,absent,,fir", "Eve,absent,ill,fir", "Eve,ill,ill,oak"])
def test_words_in_the_first_row_do_not_make_it_the_header(first):
    table = read_table(f"who,girth,height,s\n{first}\n" + rows("p{n},{x},{y},{kind}"))
    assert (table.names, table.pick(1, 2).left_out) == (["who", "girth", "height", "s"], 1)


def test_many_columns_of_odd_cells_make_one_short_note():
    body = "".join(",".join([cell] * 40) + "\n" for cell in ("1.5", "2.5", "low", "4.5"))
    [note] = read_table(",".join(f"v{n}" for n in range(40)) + "\n" + body).notes
    assert note.startswith("Line 4 has “low” in “v0”")
    assert note.endswith("40 columns have odd cells.")


def test_the_note_names_the_cell_that_costs_a_row_before_an_unused_column():
    text = "when,height,shoe\n3/1/2024,170,38\n3/1/2024,tall,44\n4/1/2024,160,37\n4/1/2024,168,39"
    assert read_table(text).notes[0].startswith("Line 3 has “tall” in “height”")


def test_one_letter_labels_in_a_code_page_are_not_taken_for_utf_16():
    data = ("рост;вес;пол\r\n" + "181;80;М\r\n166;58;Ж\r\n" * 15).encode("cp1251")
    assert read_table(data).pick(0, 1).point_set.points[:2].tolist() == [[181, 80], [166, 58]]
    assert read_table(data, encoding="cp1251").names == ["рост", "вес", "пол"]


ALONG_ROWS = ";A;B;C;D\ns;fir;yew;fir;fir\ngirth;12.5;14.5;13.5;17.5\nheight;7.25;9.25;6.25;8.25\n"


@pytest.mark.parametrize("text", [ALONG_ROWS, "Trees\n# measured\n" + ALONG_ROWS, ALONG_ROWS[1:]])
def test_variables_along_rows_are_offered_a_swap(text):
    assert "swap rows and columns" in " ".join(read_table(text).notes)
    table = read_table(text, transpose=True)
    found = table.take(table.roles.variables, table.roles.colour, table.roles.name).point_set
    assert (found.points.tolist(), found.names, found.row_names) == (POINTS, SIZES, tuple("ABCD"))
    assert (found.colour_labels, table.notes) == (("", "fir", "yew"), [])


@pytest.mark.parametrize(
    ("text", "choices", "names"),
    [
        ("3,9\n" + rows("{x},{y}"), {"header": 1}, ("3", "9")),
        ("girth,height\nbig,tall\n" + rows("{x},{y}"), {"header": 1, "skip": [2]}, SIZES),
        ("1,2\n" * 300 + "girth,height\n" + rows("{x},{y}"), {"header": 301}, SIZES),
        ("girth,height\n" + rows("{x},{y}"), {"header": 0}, ("x", "y")),
        ("girth,height\n" + rows("{x},{y}") + "1,2,3\n58,31\n", {"skip": range(6, 8)}, SIZES),
        (PEOPLE.replace("Max", "Median"), {"keep": [5]}, SIZES),
    ],
    ids=range(6),
)
def test_the_user_has_the_last_word(text, choices, names):
    table = read_table(text, **choices)
    picked = table.take(table.roles.variables)
    np.testing.assert_array_equal(picked.point_set.points, POINTS)
    assert (picked.point_set.names, picked.left_out) == (names, 0)


@pytest.mark.parametrize("header", [2, 99, -1])
def test_a_header_that_is_not_there_is_refused(header):
    with pytest.raises(ValueError, match=f"Line {header} is empty"):
        read_table("a,b\n\n" + rows("{x},{y}"), header=header)


def test_a_misspelt_choice_is_not_ignored():
    with pytest.raises(TypeError, match="headers"):
        read_table(PEOPLE, headers=1)


def test_rows_too_long_to_be_points_can_still_be_swapped():
    points = np.random.RandomState(0).standard_normal((60_000, 2))
    text = "\n".join(",".join(map(repr, row)) for row in points.T.tolist())
    with pytest.raises(ValueError, match="swap rows and columns"):
        read_table(text)
    np.testing.assert_array_equal(
        read_table(text, transpose=True).pick(0, 1).point_set.points, points
    )
