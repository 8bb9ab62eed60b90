"""Whatever it is given, the reader returns a sound table or raises a ValueError of its own."""

import csv
import io
import random
import traceback
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcasom.datasets import read_table, write_points
from tests.datasets.test_kinds_of_file import KINDS
from tests.datasets.test_layouts import BODY, HEADED, HEADLESS, PLAIN, POINTS
from tests.datasets.workbooks import SHEET, altered, book_of, saved

SEED = 0
PIECES = [
    *"\n\n\n\r,,,;;\t\t |\"'#%-.e0123()\0\ufeff\ud800−１é",
    *("1.5", "2,5", "1,234", "1.234", "1e999", "NA", "2024-01-31", "1/2/2024", " 10:30", "2020"),
    *("x,y,colour\n", "colour", "Total", "id", "kg", "---", "sep=;\n", "# ", "1,2\n", "3;4\n"),
]


def check(data, **choices):
    try:
        table = read_table(data, **choices)
        for other in range(len(table.names)):
            picked = table.take(table.roles.variables, colour=other, name=other)
    except ValueError as error:
        # A ValueError from numpy or an unpacking would tell a student nothing.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if "datasets" not in Path(frame.filename).parts or not frame.line.startswith("raise"):
            raise
        return False
    assert len(set(table.names)) == len(table.names)
    assert np.shape(table.preview(table.rows + 1)) == (table.rows, len(table.names))
    assert len(picked.point_set.points) + picked.left_out == table.rows
    again = read_table(write_points(picked.point_set))
    points = again.take(again.roles.variables).point_set.points
    np.testing.assert_array_equal(points, picked.point_set.points)
    return True


def mutated(original, pieces, rng):
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(original) + 1)
        original = original[:start] + rng.choice(pieces) + original[start + rng.choice([0, 1, 5]) :]
    return original


def any_choices(rng):
    choices = {
        "decimal": rng.choice(".,"),
        "header": rng.randrange(4),
        "skip": [rng.randrange(5)],
        "transpose": True,
    }
    return {name: value for name, value in choices.items() if rng.random() < 0.15}


@pytest.mark.slow
def test_mutated_text():
    rng, runs = random.Random(SEED), 2000
    texts = [*HEADED.values(), *HEADLESS.values(), *(text for text, *_ in KINDS.values())]
    originals = ["", *(text for text in texts if len(text) < 500)]
    read = sum(
        check(mutated(rng.choice(originals), PIECES, rng), **any_choices(rng)) for _ in range(runs)
    )
    assert runs / 4 < read < runs


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
def test_mutated_workbooks():
    rng, runs = random.Random(SEED), 150
    data = saved(book_of(Data=[["a", "b", "c"], [1.5, 2, "p"], [3, 4, "q"]]))
    pieces = [b"", b"9", b"-1", b"\xff", b'"', b"<c/>", b"<row/>", b"nan", b"1e999"]
    parts = [SHEET, SHEET, "xl/workbook.xml", "xl/styles.xml", "[Content_Types].xml"]
    read = 0
    for _ in range(runs):
        read += check(mutated(data, pieces, rng))
        read += check(altered(data, rng.choice(parts), lambda xml: mutated(xml, pieces, rng)))
    assert 0 < read < 2 * runs


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.binary() | st.text())
def test_arbitrary_input_is_read_or_refused_in_our_own_words(data):
    check(data)


def test_random_bytes_in_a_label_never_change_the_points():
    rng = random.Random(SEED)
    harmless = bytes(sorted(set(range(256)) - set(b'"\0')))
    for _ in range(200):
        labels = [b'"p' + bytes(rng.choices(harmless, k=rng.randrange(12))) + b'"' for _ in "pqr"]
        data = b"a,b,label\n1.5,20,%b\n-3.25,41,%b\n7.5,6,%b\n" % tuple(labels)
        assert check(data)
        assert read_table(data).pick("a", "b").point_set.points.tolist() == POINTS


def test_random_bytes_anywhere_in_a_table():
    rng, runs = random.Random(SEED), 400
    noise = [rng.randbytes(rng.randint(1, 4)) for _ in range(500)]
    read = sum(check(mutated((PLAIN + BODY * 3).encode(), noise, rng)) for _ in range(runs))
    assert runs / 4 < read < runs


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(
        st.tuples(
            st.floats(allow_nan=False, allow_infinity=False),
            st.floats(-1e4, 1e4).map(lambda value: round(value, 2)),
            st.text("ab ,;|\t\n\"'1").map("p{}".format),
        ),
        min_size=1,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
)
def test_what_the_csv_module_writes_reads_back(rows, separator, mark):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator)
    writer.writerow(["a", "b", "label"])
    writer.writerows([*(repr(v).replace(".", mark) for v in row[:2]), row[2]] for row in rows)
    points = read_table(file.getvalue(), decimal=mark).pick("a", "b").point_set.points
    assert points.tolist() == [list(row[:2]) for row in rows]
