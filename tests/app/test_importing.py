"""The preview of a table, and the corrections made in it."""

import base64
import re
from datetime import UTC, datetime

import pytest

from pcasom.app.display.date_ticks import date_text, date_ticks
from pcasom.app.state import do
from pcasom.app.views import VIEWS
from tests.app.helpers import prepared, text_of
from tests.datasets.workbooks import book_of, saved

TREES = """Plot 7
id,girth,height,age,moss,kind
1,12.5,7.25,31,,fir
2,14.5,9.25,NA,,yew
3,13.5,6.25,28,2.5,fir
4,17.5,8.25,55,,fir
Mean,14.5,7.75,38,2.5,
"""


def previewed(content, name="trees.csv"):
    state = prepared()
    data = content.encode() if isinstance(content, str) else content
    do(state, "bring_file", name=name, content=base64.b64encode(data).decode())
    return state


def imported(state):
    do(state, "use_table")
    return state.scene.data


def test_by_default_all_variables_come_with_classes_and_names():
    state = previewed(TREES)
    shown = text_of(state, "dialog")
    assert (
        "Left out: line 1 (above the data); line 7 (summary: “Mean”); “moss” (many gaps); "
        "1 row with a missing value. 3 points of 3 variables."
    ) in shown
    data = imported(state)
    assert (data.names, data.row_names) == (("girth", "height", "age"), ("1", "3", "4"))
    assert (data.colour_name, data.colour_labels) == ("kind", ("", "fir", "yew"))


def test_the_first_and_the_last_rows_are_shown():
    shown = text_of(previewed("a,b\n" + "".join(f"{n}.5,7\n" for n in range(1000))), "dialog")
    assert "3.5 7 ⋮ 994 more 1000 998.5 7 1001 999.5 7" in shown


def test_lines_and_columns_can_be_ticked_either_way():
    state = previewed(TREES)
    do(state, "tick_column", column=3, value=False)
    do(state, "tick_line", line=3, value=False)
    do(state, "tick_line", line=7, value=True)
    do(state, "set_column", role="x", value="2")
    assert imported(state).points.tolist() == [
        [9.25, 14.5],
        [6.25, 13.5],
        [8.25, 17.5],
        [7.75, 14.5],
    ]


def test_typed_lines_are_left_out_and_a_slip_loses_nothing():
    state = previewed(TREES)
    do(state, "leave_out_lines", value="5–4, 99")
    for slip in ("three", "1-99999999"):
        with pytest.raises(ValueError, match="like 4, 10-12"):
            do(state, "leave_out_lines", value=slip)
    assert imported(state).row_names == ("1", "4")


def test_a_column_that_gives_the_classes_stops_being_a_variable():
    state = previewed("a,b,c\n1.5,2.5,7\n3.5,1.5,8\n")
    do(state, "set_column", role="colour", value="2")
    assert imported(state).names == ("a", "b")


def test_too_few_ticks_are_explained():
    state = previewed(TREES)
    do(state, "tick_column", column=None, value=False)
    assert "at least two variables" in text_of(state, "dialog")
    do(state, "tick_column", column=None, value=True)
    assert imported(state).variables == 3


def test_choices_survive_a_change_of_encoding_and_of_decimal_mark():
    state = previewed("рост;вес;пульс\n1,500;2;60\n9;9;9\n2,250;3;70\n".encode("cp1251"))
    assert "Encoding" in text_of(state, "dialog")
    do(state, "set_decimal", value=".")
    do(state, "tick_column", column=1, value=False)
    do(state, "tick_line", line=3, value=False)
    do(state, "set_encoding", value="cp1251")
    do(state, "set_decimal", value=",")
    data = imported(state)
    assert (data.names, data.points.tolist()) == (("рост", "пульс"), [[1.5, 60], [2.25, 70]])


def test_choices_follow_their_columns_to_another_sheet_and_past_an_empty_one():
    first, second = [["a", "b", "c"], [1.5, 2.5, 3.5]], [["c", "d", "b", "a"], ["1,250", 6, 7, 8]]
    state = previewed(saved(book_of(One=first, Notes=[["Read me"]], Two=second)))
    do(state, "tick_column", column=1, value=False)
    do(state, "set_sheet", value="Notes")
    assert "Read me" in text_of(state, "dialog")
    do(state, "set_sheet", value="Two")
    do(state, "set_decimal", value=",")
    data = imported(state)
    assert (data.names, data.points.tolist()) == (("a", "c"), [[8, 1.25]])


def test_a_correction_never_changes_the_sheet():
    state = previewed(saved(book_of(One=[["a", "b"], [1.5, 2]], Two=[[5, 6], [7, 8], [9, 1]])))
    do(state, "tick_line", line=2, value=False)
    assert (state.draft.sheet, state.draft.table) == ("One", None)


def test_an_encoding_that_does_not_fit_can_be_taken_back():
    state = previewed(b"\x81,b\n1.5,2\n")
    do(state, "set_encoding", value="cp932")
    assert "not text in that encoding" in text_of(state, "dialog")
    do(state, "set_encoding", value="cp1251")
    assert imported(state).names == ("Ѓ", "b")


def test_a_file_with_no_table_keeps_the_corrections_within_reach():
    state = previewed("größe,b\n1,2\n3,4,5\n6,7\n".encode("cp1252"))
    shown = text_of(state, "dialog")
    assert all(text in shown for text in ("Line 3 has 3 values", "Encoding", "Header row"))
    with pytest.raises(ValueError, match="Line 3"):
        do(state, "use_table")
    do(state, "leave_out_lines", value="3")
    assert imported(state).points.tolist() == [[1, 2], [6, 7]]


def test_the_header_and_the_swap():
    state = previewed("x,5,2,9,4\ny,1,7,3,8\n")
    assert "swap rows and columns" in text_of(state, "dialog")
    do(state, "set_header", value="2")
    do(state, "swap_rows_and_columns", value=True)
    assert imported(state).points.tolist() == [[5, 1], [2, 7], [9, 3], [4, 8]]


@pytest.mark.parametrize(("pixels", "ticked", "image"), [(64, False, None), (36, True, (6, 6))])
def test_the_user_says_whether_rows_are_images(pixels, ticked, image):
    rows = [[f"pixel{n}" for n in range(pixels)], *([f"{n}.5"] * pixels for n in range(3))]
    state = previewed("\n".join(map(",".join, rows)))
    assert (state.draft.picked.point_set.image is None) == ticked
    do(state, "set_images", value=ticked)
    do(state, "show_columns", first=30)
    assert f"of {pixels}" in text_of(state, "dialog")
    assert imported(state).image == image


@pytest.mark.parametrize(
    ("verb", "arguments"),
    [
        ("set_header", {"value": "-1"}),
        ("set_header", {"value": 3}),
        ("set_sheet", {"value": "Data"}),
        ("set_column", {"role": "x", "value": "1"}),
        ("set_column", {"role": "colour", "value": "6"}),
        ("tick_column", {"column": 6, "value": True}),
        ("tick_line", {"line": "3", "value": True}),
        ("show_columns", {"first": 6}),
    ],
)
def test_what_no_control_sends_is_refused(verb, arguments):
    state = previewed(TREES)
    before = state.draft
    with pytest.raises(ValueError, match=r"must be|Tick two"):
        do(state, verb, **arguments)
    assert state.draft is before


def test_dates_are_dates_in_the_preview_and_on_the_desk():
    state = previewed("day,v\n2024-01-31,1.5\n2024-06-30,2.5\n")
    shown = text_of(state, "dialog")
    assert "day 31 Jan 2024 to 30 Jun 2024" in shown
    imported(state)
    assert "Apr 2024" in text_of(state, "grid")
    assert "1970" not in shown + text_of(state, "grid")
    do(state, "standardise", value=True)
    places = re.findall(r'x="([\d.]+)"[^>]*>(?:Feb|Apr) 2024', VIEWS["grid"].html(state))
    (first, _), (last, _) = state.lens.frame.to_desk(state.working.points)
    assert float(places[-1]) == pytest.approx(first + (last - first) * 61 / 151, abs=0.01)


def seconds(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (
            "1888-05-01",
            "1951-01-01",
            {"1900-01-01": "1900", "1920-01-01": "1920", "1940-01-01": "1940"},
        ),
        ("2023-11-15", "2024-06-15", {"2024-01-01": "Jan 2024", "2024-04-01": "Apr 2024"}),
        ("2024-02-20", "2024-03-10", {"2024-02-26": "26 Feb 2024", "2024-03-04": "4 Mar 2024"}),
        (
            "2024-02-29 13:00",
            "2024-03-01 07:00",
            {
                "2024-02-29 18:00": "29 Feb 18:00",
                "2024-03-01": "1 Mar 00:00",
                "2024-03-01 06:00": "1 Mar 06:00",
            },
        ),
        (
            "1969-12-31 23:59:52",
            "1970-01-01 00:00:04",
            {"1969-12-31 23:59:55": "31 Dec 23:59:55", "1970-01-01": "1 Jan 00:00:00"},
        ),
    ],
)
def test_ticks_fall_on_round_dates(low, high, expected):
    found = date_ticks(seconds(low), seconds(high), 2.8)
    assert found == {seconds(moment): label for moment, label in expected.items()}


def test_beyond_the_calendar_dates_are_numbers():
    assert date_ticks(0, 3e15, 3)[1e15] == "10¹⁵"
    assert date_text(seconds("2024-01-31 09:30")) == "31 Jan 2024 09:30"
    assert date_text(1e15) == "10¹⁵"
