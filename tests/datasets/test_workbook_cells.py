"""Seeded sheets in every spelling that xlsx allows, against openpyxl's full reader."""

import datetime
import io
import random
import re

import openpyxl
import pytest
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.xml.constants import SHEET_MAIN_NS

from pcasom.datasets.files.workbook import Workbook
from tests.datasets.workbooks import SHEET, altered, book_of, saved, with_shared_strings

# Styles 1 to 5. Only the last is no date.
FORMATS = ["mm-dd-yy", "yyyy-mm-dd hh:mm:ss", "h:mm", "[h]:mm:ss", '0.00 "days"']
WORDS = [
    *("owl", " two  words ", "Möwe 身長", "a &amp; &lt;b&gt;", "&#233;&#x1F989;", "one\ntwo"),
    *("<![CDATA[1 < 2]]>", "be<!-- </row> -->side", "007", "1,5", "_x005F_x000D_", ""),
]
STRINGS = 300


def string(rng):
    def text():
        return f'<t xml:space="preserve">{rng.choice(WORDS)}</t>'

    runs = "".join(f"<r><rPr><b/></rPr>{text()}</r>" for _ in range(rng.randint(1, 3)))
    return rng.choice([text(), runs, f'{text()}<rPh sb="0" eb="1"><t>ヨミ</t></rPh>'])


def cell(rng):
    real = rng.choice([rng.gauss(0, 1) * 10.0 ** rng.randint(-20, 20), rng.randint(1, 999) / 100])
    number = rng.choice([repr(real), f"{real:.17G}", f"{real:E}", rng.randint(-9, 10**6), 0])
    serial = rng.choice([rng.uniform(0, 50_000), rng.random(), rng.randint(1, 59)])
    return rng.choice(
        [
            ("", f"<v>{number}</v>"),
            (" t='n' s='5'", f"<v>{number}</v>"),
            ("", f"<f>A1&amp;2</f><v>{real}</v>"),
            ("", f'<f t="shared" si="0"/><v>{real}</v>'),
            (f' s="{rng.randint(1, 4)}"', f"<v>{serial}</v>"),
            (' t="d"', f"<v>2024-02-29{rng.choice(['', 'T00:00:00', 'T10:30:15.250Z'])}</v>"),
            (' t="s"', f"<v>{rng.randrange(STRINGS)}</v>"),
            (' t="inlineStr"', f"<is>{string(rng).replace('_x005F_x', '')}</is>"),
            (' t="str"', f"<f>B1</f><v>{rng.choice(WORDS[:6])}</v>"),
            (' t="b"', f"<v>{rng.randint(0, 1)}</v>"),
            (' t="e"', "<f>1/0</f><v>#DIV/0!</v>"),
            (rng.choice([' s="1"', ' t="s"', ' t="inlineStr"']), rng.choice(["", "<v/>"])),
        ]
    )


def sheet_data(rng):
    line, rows = 0, []
    for _ in range(150):
        line += (row_step := rng.choice([1, 1, 1, 4]))
        column, cells = 0, []
        for _ in range(rng.randint(0, 7)):
            column += (step := rng.choice([1, 1, 1, 2, 27]))
            address = f' r="{get_column_letter(column)}{line}"' * (step > 1 or rng.random() < 0.5)
            cells.append("<c{}{}>{}</c>".format(address, *cell(rng)))
        number = f' r="{line}"' * (row_step > 1 or rng.random() < 0.5)
        rows.append(f"<row{number}>{''.join(cells)}</row>")
    return f'<cols><col min="1" max="2"/></cols><sheetData>{"".join(rows)}</sheetData><extLst/>'


def document(root, body, rng):
    xml = f'<{root} xmlns="{SHEET_MAIN_NS}">{body}</{root}>'
    if rng.random() < 0.5:
        xml = re.sub(r"(?=<(row|c|v|f|is|si|r|t)\b)(?<!<!-- )", "\n  ", xml)
    if rng.random() < 0.5:
        xml = re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")
    return xml.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def workbook(rng):
    book = book_of(Data=[[1] * len(FORMATS)])
    for styled, code in zip(book["Data"][1], FORMATS, strict=True):
        styled.number_format = code
    if rng.random() < 0.5:
        book.epoch = CALENDAR_MAC_1904
    data = altered(saved(book), SHEET, lambda _: document("worksheet", sheet_data(rng), rng))
    strings = "".join(f"<si>{string(rng)}</si>" for _ in range(STRINGS))
    return with_shared_strings(data, document("sst", strings, rng))


def like(text, value):
    """The text as the type of openpyxl's value."""
    if isinstance(value, datetime.date | datetime.time):
        return type(value).fromisoformat(text.removesuffix("Z"))
    return float(text) if type(value) in (int, float) else text


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.slow
def test_every_cell_is_what_openpyxl_reads(seed):
    data = workbook(random.Random(seed))
    sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True)["Data"]
    expected = {
        (line, column): str(value) if isinstance(value, bool | datetime.timedelta) else value
        for line, values in enumerate(sheet.values, start=1)
        for column, value in enumerate(values)
        if value not in (None, "", "#DIV/0!")  # an error is as missing as an empty cell
    }
    found = {
        (line, column): like(text, expected.get((line, column)))
        for line, cells in Workbook(data).rows("Data", ".")
        for column, text in enumerate(cells)
        if text
    }
    assert len(found) > 300
    assert [(k, v, found.get(k)) for k, v in expected.items() if found.get(k) != v] == []
    assert found.keys() == expected.keys()


def test_a_line_break_in_excels_spelling_and_a_long_cell():
    data = saved(book_of(Data=[["a_x000D_\nb", "w" * 500]]))
    assert list(Workbook(data).rows("Data", ".")) == [(1, ["a\r\nb", "w" * 199 + "…"])]
