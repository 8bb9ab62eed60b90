"""The component's params, with no browser."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pcasom.app.applet import Applet
from pcasom.app.page.tables import point_set
from pcasom.app.visit import wire
from pcasom.datasets import standard

ROWS = [[1.0, 2.0], [3.0, 5.0], [4.0, 4.0]]


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame])
def test_points_are_read_back_as_an_array_and_watchers_hear_once(form):
    applet, heard = Applet(), []
    assert (applet.points.shape, applet.history) == ((0, 2), None)
    applet.param.watch(lambda event: heard.append(event.new), "points")
    applet.points = form(ROWS)
    assert [each.tolist() for each in heard] == [applet.points.tolist()] == [ROWS]


def test_the_desk_shares_no_array_with_the_program():
    mine = np.array(ROWS)
    applet = Applet(mine)
    mine[0] = 0
    with pytest.raises(ValueError, match="read-only"):
        applet.points[0] = 0
    assert applet.points.tolist() == ROWS


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ([[1, np.nan]], "missing"),
        ([[1], [2]], "two numbers"),
        (pd.DataFrame({"a": [1], "b": [2], "kind": ["x"], "note": ["y"]}), "note"),
        (np.zeros((100_001, 2)), "100,000"),
    ],
)
def test_a_refused_table_leaves_the_points(table, words):
    applet = Applet(ROWS)
    with pytest.raises(ValueError, match=words):
        applet.points = table
    assert applet.points.tolist() == ROWS


def test_a_frames_text_column_gives_the_classes():
    data = point_set(pd.DataFrame({"kind": ["b", "a", "b"], "u": [1, 2, 3], "v": [4, 5, 6]}))
    assert data.names == ("u", "v")
    assert [data.colour_labels[colour] for colour in data.colours] == ["b", "a", "b"]


def test_a_message_in_pieces_is_joined_and_a_bad_one_dropped(monkeypatch):
    monkeypatch.setattr(wire, "LONGEST_MESSAGE", 20)
    joiner = wire.Joiner()
    assert [joiner.take(piece) for piece in ('+{"a":', '+"+', '=="}')] == [None, None, {"a": "+="}]
    for piece in (None, {}, "{", '+"' + "x" * 30, '="'):
        assert joiner.take(piece) is None
    assert joiner.take('"ping"') == "ping"


def test_rows_that_are_images_are_shown_as_such():
    assert point_set(standard("digits")).image == (8, 8)


def test_the_labs_three_ways_agree_and_its_rule_resists_the_strays(monkeypatch):
    monkeypatch.setattr("panel.extension", lambda **_: None)
    notebook = json.loads((Path(__file__).parents[2] / "docs/lab.ipynb").read_text("utf-8"))
    made = {"__name__": "__main__"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), made)
    assert made["fvu"] == pytest.approx(made["solved_fvu"]) == made["history"].fvu[-1]
    assert 1.5 * made["turns"]["Sign rule"] < made["turns"]["PCA"]
