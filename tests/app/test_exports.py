"""What leaves the applet is right, and a user's column names stay text in it."""

import csv
import io
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from pcasom.app.state import do
from pcasom.app.views import VIEWS
from pcasom.datasets import standard
from tests.app.helpers import bring, learned, prepared

AWKWARD = ["=1+1</text><script>alert(1)</script>", "a'''\"\"\"); raise SystemExit(3) # é\\"]


def awkwardly_named(tab):
    header = io.StringIO()
    csv.writer(header, quoting=csv.QUOTE_ALL, lineterminator="").writerow(AWKWARD)
    state = prepared(tab=tab)
    bring(state, standard("arc")[:80] * 0.37 + 1e6, header.getvalue())
    assert [state.scene.data.x_name, state.scene.data.y_name] == AWKWARD
    return state


def script_errors(state, folder):
    do(state, "save_script")
    path = folder / state.download.name
    path.write_text(state.download.text, encoding="utf-8")
    done = subprocess.run([sys.executable, path], capture_output=True, check=True, cwd=folder)
    return [float(line.split(b"\t")[1]) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("tab", ["pca", "som", "gsom", "neural"])
def test_the_script_repeats_the_run(tab, tmp_path):
    state = awkwardly_named(tab)
    learned(state)
    np.testing.assert_allclose(script_errors(state, tmp_path), state.run.fvu, rtol=1e-9)


def test_the_script_repeats_a_stopped_and_continued_run_on_standardised_data(tmp_path):
    state = prepared("penguins", "gsom")
    do(state, "standardise", value=True)
    do(state, "learn")
    for _ in range(12):
        state.work(0)
    do(state, "stop")
    do(state, "set_option", name="max_nodes", value=9)
    learned(state)
    np.testing.assert_allclose(script_errors(state, tmp_path), state.run.fvu, rtol=1e-9)


def test_the_history_has_a_row_for_each_record():
    state = prepared("arc", "gsom")
    run = learned(state)
    do(state, "save_history")
    rows = list(csv.DictReader(io.StringIO(state.download.text.removeprefix("\ufeff"))))
    assert [float(row["fvu"]) for row in rows] == run.fvu
    assert (float(rows[-1]["node 3 y"]), rows[0]["node 3 y"]) == (run.steps[-1].nodes[2, 1], "")


def test_column_names_stay_text_in_the_page_the_picture_and_the_csv():
    state = awkwardly_named("som")
    learned(state)
    assert "<script" not in "".join(view.html(state) for view in VIEWS.values())
    do(state, "save_picture", kind="svg")
    picture = ElementTree.fromstring(state.download.text)
    assert f"{AWKWARD[0]} →" in list(picture.itertext())
    assert not [element for element in picture.iter() if element.tag.endswith("script")]
    do(state, "save_points")
    assert state.download.text.removeprefix("\ufeff").startswith("'=1+1")


def test_the_picture_shows_the_step_on_view():
    state = prepared("horseshoe", "som")
    run = learned(state)
    do(state, "show_step", key="som", step=1)
    do(state, "save_picture", kind="svg")
    x, y = run.steps[1].nodes[0]
    assert f'd="M{x:.1f} {400 - y:.1f}L' in state.download.text
    assert state.download.text.count("h0") == len(standard("horseshoe"))
    assert f"SOM: FVU {100 * run.fvu[1]:#.3g}%<" in state.download.text


def test_groups_are_named_in_the_page_and_the_picture_until_owners_paints_over_them():
    state = prepared("penguins", "som")
    learned(state)
    for owners in (False, True):
        do(state, "choose", name="owners", value=owners)
        do(state, "save_picture", kind="svg")
        named = ["Gentoo" in text for text in (state.download.text, VIEWS["status"].html(state))]
        assert named == [not owners] * 2
