"""xlsx files: sheets, typed cells, damage and size."""

import datetime
import re

import pytest
from openpyxl.chart import ScatterChart

from pcasom.datasets import AmbiguousDecimal, read_table
from tests.datasets.workbooks import SHEET, altered, book_of, renamed, saved

ROWS = [["a", "b"], [1.234, 2], [3.456, 0.1 + 0.7]]
SMALL = saved(book_of(Data=ROWS))


def points(data, **options):
    table = read_table(data, **options)
    return table.pick(table.default_x, table.default_y).point_set.points.tolist()


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_real_numbers_are_exact_whatever_the_decimal_mark(decimal):
    assert points(SMALL, decimal=decimal) == ROWS[1:]


def test_the_first_visible_sheet_with_a_table_is_the_default():
    book = book_of(Old=[[9, 9]], Notes=[["Read me"]], Data=ROWS, More=[[5, 6]])
    book["Old"].sheet_state = "hidden"
    book.create_chartsheet("Chart").add_chart(ScatterChart())
    data = saved(book)
    table = read_table(data)
    assert (table.sheets, table.sheet) == (["Notes", "Data", "More"], "Data")
    assert points(data, sheet="More") == [[5, 6]]
    with pytest.raises(ValueError, match="Sheet “Notes”: There are no rows of numbers"):
        read_table(data, sheet="Notes")
    with pytest.raises(ValueError, match="Choose from Notes, Data, More"):
        read_table(data, sheet="Nope")


def test_a_table_may_sit_anywhere_under_a_title():
    rows = [["Field trip"], [], *([None, None, *row] for row in ROWS), [None, "Total", 4.69, 2.8]]
    data = saved(book_of(Data=rows))
    assert (read_table(data).names, points(data)) == (["a", "b"], ROWS[1:])


def test_dates_are_seconds_since_1970():
    rows = [["day", "v"], [datetime.date(1970, 1, 2), 1], [datetime.datetime(1970, 1, 3, 1), 2]]
    data = saved(book_of(Data=rows))
    assert read_table(data).names[0] == "day (s since 1970)"
    assert points(data) == [[86400, 1], [176400, 2]]


def test_numbers_stored_as_text_take_no_hint_from_real_ones():
    assert points(saved(book_of(Data=[["a", "b"], ["1,5", 1.234]]))) == [[1.5, 1.234]]
    data = saved(book_of(Data=[["a", "b"], ["1,234", 0.5]]))
    with pytest.raises(AmbiguousDecimal, match="Line 2 has “1,234”"):
        read_table(data)
    assert points(data, decimal=",") == [[1.234, 0.5]]


@pytest.mark.parametrize(("real", "text", "meant"), [(1.234, "2,5", 2.5), (1.5, "2,500", 2.5)])
def test_real_numbers_and_text_in_one_column_settle_nothing_for_each_other(real, text, meant):
    data = saved(book_of(Data=[["a", "b"], [real, 1], [text, 2]]))
    with pytest.raises(AmbiguousDecimal):
        read_table(data)
    assert points(data, decimal=",") == [[real, 1], [meant, 2]]


def test_formulas_with_no_saved_value_are_named():
    table = read_table(saved(book_of(Data=[["a", "b", "c"], [1, "=A2*2", 3]])))
    assert table.numeric == [0, 2]
    assert "no saved value are missing" in table.notes[0]
    with pytest.raises(ValueError, match="no saved value"):
        read_table(saved(book_of(Data=[["a", "b"], [1, "=A2*2"]])))


def test_a_formula_that_was_calculated_may_be_zero():
    data = rows_added(b"<row><c><v>5</v></c><c><f>A4-5</f><v>0</v></c></row>")
    assert points(data) == ROWS[1:]
    data = altered(data, "xl/workbook.xml", lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""))
    assert points(data) == [*ROWS[1:], [5, 0]]


@pytest.mark.parametrize(
    "rows",
    [
        [["who", "a", "b"], ["p", 1.5, 2], ["q"], ["r", 3, 4], [], ["Source: survey 7"]],
        [[9], [1.5, 2], [3, 4]],
    ],
)
def test_a_row_that_ends_early_is_counted(rows):
    table = read_table(saved(book_of(Data=rows)))
    picked = table.pick(table.default_x, table.default_y)
    assert (picked.point_set.points.tolist(), picked.left_out) == ([[1.5, 2], [3, 4]], 1)


def test_a_row_of_units_may_end_early():
    data = saved(book_of(Data=[["a", "b", "kind"], ["cm", "kg"], [1.5, 2, "p"]]))
    assert read_table(data).names == ["a (cm)", "b (kg)", "kind"]


def test_numbers_are_shown_as_they_were_typed():
    cells = (b"<c><v>%b</v></c>" % v for v in (b"1.1000000000000001", b"1.2E-2", b"100000"))
    data = rows_added(b"<row>" + b"".join(cells) + b"</row>")
    assert read_table(data).preview(3)[-1] == ["1.1", "0.012", "100000"]


def test_strict_open_xml():
    def strict(xml):
        usual = rb"schemas\.openxmlformats\.org/(spreadsheetml|officeDocument)/2006"
        return re.sub(usual, rb"purl.oclc.org/ooxml/\1", xml)

    data = SMALL
    for part in (SHEET, "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        data = altered(data, part, strict)
    assert points(data) == ROWS[1:]


def test_a_wrong_recorded_size_loses_no_rows():
    data = altered(SMALL, SHEET, lambda xml: xml.replace(b'ref="A1:B3"', b'ref="A1"'))
    assert points(data) == ROWS[1:]


def rows_added(rows):
    return altered(SMALL, SHEET, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


def test_a_sheet_that_is_cut_off_is_refused_and_no_other_takes_its_place():
    data = saved(book_of(One=ROWS, Two=ROWS))
    with pytest.raises(ValueError, match="damaged"):
        read_table(altered(data, SHEET, lambda xml: xml[: xml.index(b'<row r="3"')]))
    with pytest.raises(ValueError, match="damaged"):
        read_table(data[:-40])


def test_an_instruments_empty_fill_and_odd_capitals_do_no_harm():
    data = altered(SMALL, "xl/styles.xml", lambda x: re.sub(b"<fill>.*?</fill>", b"<fill/>", x))
    assert points(data) == ROWS[1:]
    assert points(renamed(SMALL, SHEET, SHEET.replace("sheet1", "Sheet1"))) == ROWS[1:]


def test_summaries_under_a_sheet_are_left_out_by_their_rows_numbers():
    rows = [[], ["who", "a", "b"], ["p", 1.5, 2], ["q", 3, 4], [], ["Mean", 2.25, 3], ["SD", 1, 1]]
    table = read_table(saved(book_of(Data=rows)))
    assert (table.rows, table.notes) == (2, ["Left out: lines 6–7 (summary: “Mean”, “SD”)."])
