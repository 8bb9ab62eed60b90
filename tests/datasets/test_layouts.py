"""Tables as people and programs lay them out. Each case gives the right names and points."""

import re

import numpy as np
import pytest

from pcasom.datasets import read_table

POINTS = [[1.5, 20], [-3.25, 41], [7.5, 6]]
PLAIN = "a,b\n1.5,20\n-3.25,41\n7.5,6\n"
BODY = PLAIN.removeprefix("a,b\n")


def default_points(data, **options):
    table = read_table(data, **options)
    return table.pick(table.default_x, table.default_y)


def with_first_column(name, cells):
    rows = zip([name, *cells], PLAIN.splitlines(), strict=True)
    return "".join(f"{cell},{row}\n" for cell, row in rows)


HEADED = {
    "commas": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "semicolons": PLAIN.replace(",", ";"),
    "semicolons, decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "spaces": PLAIN.replace(",", " "),
    "spaces, decimal commas": PLAIN.replace(",", " ").replace(".", ","),
    "aligned by spaces": "    a    b\n  1.5   20 \n-3.25   41\n  7.5\t 6\n",
    "aligned by tabs": "a\t\tb\n1.5\t\t20\n-3.25\t41\n7.5\t\t6\n",
    "comma and space": PLAIN.replace(",", ", "),
    "padded": PLAIN.replace(",", " , "),
    "quoted decimal commas": 'a,b\n"1,5",20\n"-3,25",41\n"7,5",6\n',
    "all quoted": '"a","b"\n"1.5","20"\n"-3.25","41"\n"7.5","6"\n',
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "empty rows": "\n\n" + PLAIN.replace("\n", "\n , \n\n"),
    "byte-order mark": "\ufeff" + PLAIN,
    "trailing separator": PLAIN.replace("\n", ",\n"),
    "trailing separator below the header": "a,b\n" + BODY.replace("\n", ",\n"),
    "every column of a spreadsheet": PLAIN.replace("\n", "," * 16_382 + "\n"),
    "declared separator": "sep=:\n" + PLAIN.replace(",", ":"),
    "title": "Survey of 2024, second wave\n\n" + PLAIN,
    "padded title": "Survey,\n,\n" + PLAIN,
    "export details": "Author,Lab 4\nExported,2024-10-03\nRows,3\n" + PLAIN,
    "details with two numbers": "Range,0,100\nDate,2024-10-03,\n\n" + PLAIN,
    "station table above": "lat,lon\n52.5,13.4\n\n" + PLAIN,
    "wider station table above": "lat,lon,height,zone\n52.5,13.4,38,GMT\n" + PLAIN,
    "second run under the same header": "a,b\n1.5,20\n\na,b\n-3.25,41\n7.5,6\n",
    "comments": "# one, two\n% 1, 2\n" + PLAIN.replace("41\n", "41\n# 9,9\n"),
    "a thousand comments": "# 1 2 3\n" * 1000 + PLAIN,
    "comment below the header": "a,b\n# first, second\n" + BODY,
    "comment after a row": "a b\n1.5 20 # 3 tries\n-3.25 41\n7.5 6\n",
    "numpy header": "# a b\n" + BODY.replace(",", " "),
    "numpy header with commas": "# a,b\n" + BODY,
    "group names above": "Sizes,Sizes\n" + PLAIN,
    "repeated header": PLAIN.replace("41\n", "41\na,b\n"),
    "footnote": PLAIN + "\nSource: survey 7\n",
    "code fence": f"```csv\n{PLAIN}```\n",
    "Markdown": "| a | b |\n|:--|--:|\n| 1.5 | 20 |\n| -3.25 | 41 |\n| 7.5 | 6 |\n",
    "pandas index": with_first_column("", "012"),
    "filtered pandas index": with_first_column("", "731"),
    "pandas index read back": with_first_column("Unnamed: 0", "479"),
    "R write.csv": with_first_column('""', ['"1"', '"2"', '"3"']),
    "R index read back": with_first_column("X", "123"),
    "R write.table": '"a" "b"\n"1" 1.5 20\n"4" -3.25 41\n"9" 7.5 6\n',
    "R write.table with commas": '"a","b"\n"1",1.5,20\n"2",-3.25,41\n"3",7.5,6\n',
    "R row names": "a\tb\nFiat 128\t1.5\t20\nVolvo 142\t-3.25\t41\nLotus\t7.5\t6\n",
    "Stata list, clean": "        a    b\n  1.  1.5   20\n  2. -3.25  41\n  3.  7.5    6\n",
    "identifier": with_first_column("StudentId", ["901", "77", "512"]),
    "counter": with_first_column("subject", "123"),
    "hash as a name": with_first_column("#", "123"),
    "hash in a label": with_first_column("shade", ["#ff0000", "#1 seed", "red"]),
    "labels with separators": with_first_column("who", ['"Li, A; B"', '"two\nlines"', '6" nail']),
    "labels with numbers": with_first_column("who", ["Apollo 11 12", "Area 51 2", "Catch 22 3"]),
    "total": with_first_column("who", "pqr") + "Total,5.75,67\nMean,1.92,22.3\n",
    "a group called mean": with_first_column("who", ["mean", "kind", "mean"]),
    "scientific": "a,b\n1.5e0,2E+1\n-325e-2,0.41D+02\n.75e1,+6.\n",
}


@pytest.mark.parametrize("case", HEADED)
def test_every_layout_gives_the_same_points(case):
    picked = default_points(HEADED[case])
    assert picked.point_set.points.tolist() == POINTS
    assert (picked.point_set.x_name, picked.point_set.y_name, picked.left_out) == ("a", "b", 0)


HEADLESS = {
    "commas": BODY,
    "spaces, decimal commas": BODY.replace(",", " ").replace(".", ","),
    "semicolons, decimal commas": BODY.replace(",", ";").replace(".", ","),
    "comma and space": BODY.replace(",", ", "),
    "title": "My own three points\n" + BODY.replace(",", " "),
    "title over commas": "My points\n" + BODY,
    "labels": "p,1.5,20\nq,-3.25,41\nr,7.5,6\n",
    "pairs": "(1.5, 20)\r\n(-3.25, 41)\r\n(7.5, 6)",
    "nested lists": "[[1.5, 20, 3, 4],\n [-3.25, 41, 5, 6],\n [7.5, 6, 7, 8]]",
    "numpy print": str(np.array(POINTS)),
    "numpy repr": repr(np.array(POINTS)),
    "counter": "1 1.5 20\n2 -3.25 41\n3 7.5 6\n",
}


@pytest.mark.parametrize("case", HEADLESS)
def test_without_a_header_the_first_row_is_data(case):
    found = default_points(HEADLESS[case]).point_set
    assert (found.points.tolist(), found.x_name, found.y_name) == (POINTS, "x", "y")


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("mass,speed\nkg,m/s\n", ["mass (kg)", "speed (m/s)"]),
        ("mass,speed\n[stone],-\n", ["mass [stone]", "speed"]),
        ("a,2020\n", ["a", "2020"]),
        ("a,a\n", ["a", "a (2)"]),
        ("# of cars,% fat\n", ["# of cars", "% fat"]),
        ("% fat,b\n", ["% fat", "b"]),
        ("w" * 500 + ",b\n", ["w" * 199 + "…", "b"]),
    ],
)
def test_names(header, names):
    table = read_table(header + BODY)
    assert (table.names, table.rows) == (names, 3)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("land,2019,2020\nFiji,1.5,2\nPeru,3,4\n", ["land", "2019", "2020"]),
        (",0,1\n0,1.5,2\n1,3,4\n", ["Column 1", "0", "1"]),
        ("t (s)  v (m/s)\n1.5 2\n3 4\n", ["t (s)", "v (m/s)"]),
        ("a,a,a (2)\n1.5,2,0\n3,4,0\n", ["a", "a (3)", "a (2)"]),
    ],
)
def test_headers_that_look_like_something_else(text, names):
    assert read_table(text).names == names
    assert default_points(text).point_set.points.tolist() == [[1.5, 2], [3, 4]]


@pytest.mark.parametrize(
    ("text", "defaults"),
    [
        ("x,y,z\n1,5,2\n2,7,3\n3,4,9\n", (0, 1)),
        ("X,Y,Z\n1,5,2\n2,7,3\n3,4,9\n", (0, 1)),
        ("day,y,z\n1,5,2\n2,7,3\n3,4,9\n", (0, 1)),
        ("id,y\n1,5\n2,7\n3,4\n", (0, 1)),
        ("humid,y,z\n61,5,2\n72,7,3\n53,4,9\n", (0, 1)),
        (",y,z\n0.5,5,2\n1.5,7,3\n2.5,4,9\n", (0, 1)),
        ("id,y,z\n1,5,2\n,7,3\n3,4,9\n", (1, 2)),
        ("y,id,z\n5,1,2\n7,2,3\n4,3,9\n", (0, 2)),
    ],
)
def test_only_a_row_index_is_passed_over(text, defaults):
    table = read_table(text)
    assert (table.default_x, table.default_y) == defaults


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "-", "?", "#DIV/0!", "inf", "1e999", "<5"])
@pytest.mark.parametrize("row", [0, 1, 3])
def test_a_row_with_a_gap_is_left_out_and_counted(gap, row):
    rows = BODY.splitlines()
    rows.insert(row, f"9,{gap}")
    picked = default_points("\n".join(["a,b", *rows]))
    assert (picked.point_set.points.tolist(), picked.left_out) == (POINTS, 1)


@pytest.mark.parametrize(
    "text",
    [
        "9,NA\n" + BODY,
        "a,b\nabsent,absent\n" + BODY,
        "a b c\n1.5 20 0\n8 9\n-3.25 41 0\n7.5 6 0\n",
    ],
)
def test_a_damaged_row_is_neither_a_header_nor_a_point(text):
    picked = default_points(text)
    assert (picked.point_set.points.tolist(), picked.left_out) == (POINTS, 1)


def test_notes_name_what_was_set_aside():
    table = read_table("who,a,b\np,1,2\nq,about 3,4\nr,5,6\nTotal,6,12\n")
    assert len(table.notes) == 2
    assert "Line 3 has “about 3” in “a”" in table.notes[0]
    assert "line 5 (summary: “Total”)" in table.notes[1]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("0,1\n" + BODY, "Line 1 is read as a point"),
        ("x,1,2,3,4\ny,5,6,7,8\n", "transpose"),
        ("mpg cyl\nFiat 128 32.4 4\nDatsun 710 22.8 4\n", "Left out: line 1"),
    ],
)
def test_a_layout_with_two_readings_gets_a_note(text, note):
    [found] = read_table(text).notes
    assert re.search(note, found)


def test_a_column_that_starts_late_is_still_numeric():
    text = "a,b,c\n" + "1,2,\n" * 3000 + "3,4,5.5\n"
    picked = read_table(text).pick("a", "c")
    assert (picked.point_set.points.tolist(), picked.left_out) == ([[3, 5.5]], 3000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows of numbers"),
        ("a,b\n", "no rows of numbers"),
        ("x,y,colour\n", "no rows of numbers"),
        ("a\n1\n2\n", "Only “a” holds numbers"),
        ("who,a\nRoom 1,2\nRoom 3,4\n", "Only “a” holds numbers"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "Line 2 has 4 values"),
        ("a,b\n1,5,2\n3,5,4\n", "Line 2 has 3 values"),
        ("a,b\n1,2\n1,200,3\n4,5\n", "Line 3 has 3 values"),
        ("n a b\nOslo 1 2\nNew York 3 4\nRome 5 6\n", "Line 3 has 4 values.*space"),
        ('a,b,c\n1,2,p\n3,4,"q\n5,6,r\n', "line 3 .*quotation mark"),
        ("a,b\n1,2\n3," + "4" * 200_000, "line 3 is far too long"),
        ("1," * 10_001 + "1\n", "more than 10,000 columns"),
        ("c," * 999 + "c\n" + "1,2\n" * 10_001, "more than 10,000,000 cells"),
        ("1,2\n" * 3_000_002, "more than 3,000,000 lines"),
        ("11," * 1_500_000, "longer than 4 MB"),
    ],
    ids=range(15),
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read_table(text)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((code, ["Größe", "身長"]) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("utf-16-le", ["height", "weight"]),
        ("cp1252", ["Größe der Blätter", "Gewicht"]),
        ("cp1252", ["Größe (m²)", "Preis (€)"]),
        ("cp1252", ["Price (£)", "Area"]),
        ("cp1252", ["Temp (°C)", "Depth"]),
        ("cp1252", ["Año", "Tamaño"]),
        ("cp1252", ["Længde", "Højde"]),
        ("cp1252", ["“Œuvres”", "Cost (€)"]),
        ("utf-8", ["a − b", "c"]),
    ],
)
def test_encodings(encoding, names):
    data = ("\t".join(names) + "\r\n" + BODY.replace(",", "\t")).encode(encoding)
    assert read_table(data).names == names
    np.testing.assert_array_equal(default_points(data).point_set.points, POINTS)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Długość", "Szerokość"]),
        ("cp1251", ["Температура воздуха", "Давление"]),
        ("cp932", ["身長", "体重"]),
        ("cp936", ["身高", "体重"]),
    ],
)
def test_other_code_pages_give_right_numbers_always_and_right_names_when_named(encoding, names):
    data = (",".join(names) + "\r\n" + BODY).encode(encoding)
    np.testing.assert_array_equal(default_points(data).point_set.points, POINTS)
    assert read_table(data, encoding=encoding).names == names
