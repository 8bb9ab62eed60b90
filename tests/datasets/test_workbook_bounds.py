"""A small workbook cannot take much memory, and a sound one is not refused for looking large."""

import re
import subprocess
import sys

import pytest

from pcasom.datasets import read_table
from tests.datasets.workbooks import SHEET, altered, book_of, saved, with_shared_strings

ROWS = [["a", "b"], [1.5, 2], [3.5, 4]]
SMALL = saved(book_of(Data=ROWS))
LONG = b"<si><t>%b</t></si>" % (b"w" * 30_000)
USES = b'<row><c t="s"><v>2</v></c></row>' * 30_000

# The limit turns a lapse into a failed test, where it would otherwise exhaust the machine.
READ_UNDER_A_LIMIT = """
import resource, sys
from pcasom.datasets import read_table
resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
for path in sys.argv[1:]:
    try:
        print(read_table(open(path, "rb").read()).rows)
    except ValueError as error:
        print(error)
"""


def added(rows, data=SMALL):
    return altered(data, SHEET, lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


def with_strings(strings, rows, count=3):
    xml = b'<sst uniqueCount="%d"><si><t>p</t></si><si><t>q</t></si>%b</sst>' % (count, strings)
    return with_shared_strings(added(rows), xml)


def far_cell():
    return added(b'<row r="1000000"><c r="CA1000000"><v>1</v></c></row>')


def prefixed(xml):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


def swollen_files():
    one = b"<c><v>1</v></c>"
    return {
        "a far cell": far_cell(),
        "in other quotes": added(b"<row><c s='0' r = 'ca1000000' x='/>'><v>1</v></c></row>"),
        "with prefixes": altered(far_cell(), SHEET, prefixed),
        "in UTF-16": altered(far_cell(), SHEET, lambda xml: xml.decode().encode("utf-16")),
        "a far row": added(b'<row r="2000000000">%b</row>' % one),
        "no addresses": added(b"<row>%b</row>" % (one * 5000) + b"<row>%b</row>" % one * 20_000),
        "after an empty cell": added(b'<row r="900000"><c r="ZZ900000"/>%b</row>' % one),
        "one long text in many cells": with_strings(LONG, USES),
        "behind a comment": with_strings(b"<!-- <si></si> -->" + LONG, USES),
        "padding": added(b" " * 2**26),
        "padded styles": altered(SMALL, "xl/styles.xml", lambda xml: xml + b" " * 2**26),
    }


@pytest.mark.slow
def test_files_that_would_swell_are_refused_within_bounded_memory(tmp_path):
    files = swollen_files()
    files["count"] = with_strings(b"", b"", count=4_000_000_000)
    for name, data in files.items():
        assert len(data) < 100_000
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", READ_UNDER_A_LIMIT, *(tmp_path / name for name in files)]
    answers = dict(
        zip(files, subprocess.check_output(command, text=True).splitlines(), strict=True)
    )
    assert answers.pop("count") == "2"
    assert {name: text for name, text in answers.items() if "too large" not in text} == {}
    assert "column CA and row 1,000,000" in answers["a far cell"]


def test_far_cells_that_only_have_a_format_do_not_count():
    data = added(b'<row r="1048576" ht="12.8"><c r="XFD1048576" s="0"/></row>')
    assert read_table(data).rows == 2


def test_one_long_remark_does_not_count_against_many_short_labels():
    rows = b'<row><c><v>1</v></c><c><v>2</v></c><c t="s"><v>0</v></c></row>' * 10_000
    assert read_table(with_strings(LONG, rows)).rows == 10_002


def test_a_sheet_that_is_too_large_leaves_the_others_readable():
    far = b'<row r="1000000"><c r="CA1000000"><v>1</v></c></row>'
    data = added(far, saved(book_of(Stray=ROWS, Sound=ROWS)))
    with pytest.raises(ValueError, match="stray cells"):
        read_table(data)
    assert read_table(data, sheet="Sound").rows == 2
