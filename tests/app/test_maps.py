"""Kohonen maps and neural gas on the desk, in their own view, and in files."""

import base64
import csv
import io
import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pcasom.app.shapes.lattice import pictures
from pcasom.app.shapes.lattice.sheet import Sheet
from pcasom.app.state import do, links
from pcasom.app.state.actions import points
from pcasom.app.state.actions.opening import open_document
from pcasom.app.views import VIEWS
from pcasom.app.views.film import film
from pcasom.datasets import PointSet, standard
from pcasom.engine import KohonenMap, Lattice, plane_start
from tests.app.helpers import FakePage, click, drag, learned, prepared, stored, text_of

LATTICES = [
    {"rows": 3, "columns": 5},
    {"rows": 5, "columns": 4, "hexagonal": True},
    {"rows": 7, "columns": 1},
    {"rows": 1, "columns": 7, "ring": True},
    {"rows": 1, "columns": 1},
]


def mapped(data="iris-all", **options):
    state = prepared(data if isinstance(data, str) else None)
    if not isinstance(data, str):
        points.load(state, data)
    do(state, "choose", name="tab", value="som")
    do(state, "set_rule", value="kohonenmap")
    for name, value in options.items():
        do(state, "set_option", name=name, value=value)
    return state


def page_text(state):
    return " ".join(text_of(state, name) for name in VIEWS if name != "lesson")


def exported(state, name, picture="usual"):
    do(state, "choose", name="map_picture", value=picture)
    do(state, "save_export", name=name)
    return state.download.text


def nearest_nodes(state):
    nodes = state.run.steps[state.step_on_view("som")].nodes
    return np.linalg.norm(state.working.points[:, None] - nodes, axis=2).argmin(axis=1)


def drawn_edges(line, spots):
    """The pairs of nodes that a broken line joins."""
    at = [None if np.isnan(x) else np.hypot(*(spots - (x, y)).T).argmin() for x, y in line]
    return sorted(sorted(pair) for pair in pairwise(at) if None not in pair)


@pytest.mark.parametrize("options", LATTICES)
def test_the_net_joins_exactly_the_lattices_neighbours(options):
    state = mapped("square", **options)
    do(state, "random_init")
    line = film(state, "som").tracks[0].at(0)
    assert drawn_edges(line, state.model.start) == sorted(Lattice(**options).edges.tolist())


@pytest.mark.parametrize("options", LATTICES)
@pytest.mark.parametrize("data", ["iris-all", "colours", "digits"])
def test_every_picture_is_shown_and_saved(options, data):
    state = mapped(data, **options, shrinking_steps=2)
    learned(state)
    for picture in pictures.offered(state.context()):
        file = ElementTree.fromstring(exported(state, "map.svg", picture))
        assert file.findall(".//{*}path") or file.findall(".//{*}image")
        for large in (False, True):
            do(state, "choose", name="map_large", value=large)
            page = "".join(view.html(state) for name, view in VIEWS.items() if name != "lesson")
            assert page.count('id="map"') == 1
            assert not re.search(r'[ "ML]nan\b', page)


@pytest.mark.parametrize("options", LATTICES)
def test_a_cell_is_found_under_its_centre_in_shapes_and_in_an_image(options):
    sheet = Sheet(Lattice(**options), 10, 20, 300, 200)
    cells = list(range(len(sheet.lattice)))
    assert [sheet.cell_at(centre) for centre in sheet.centres] == cells
    assert sheet.cell_at(np.array([0, 0])) is None
    address = re.search(r"base64,([^\"]+)", str(sheet.painted(np.outer(cells, [1, 1, 1]))))[1]
    image = np.asarray(Image.open(io.BytesIO(base64.b64decode(address))))[..., 0]
    x, y = (((sheet.centres - sheet.middle) / sheet.size + 0.5) * image.shape[::-1]).astype(int).T
    assert image[y, x].tolist() == cells


def test_the_film_holds_each_steps_u_matrix_and_only_other_pictures_pace_playback():
    page = FakePage("data=iris-all&method=kohonenmap").act("learn")
    assert not page.update["mode"]["paced"]
    shades = page.films["som"]["texts"]["u-shades"]
    for step, text in list(zip(page.state.run.steps, shades, strict=True))[1:]:
        assert np.corrcoef(list(text.encode()), step.u_matrix.ravel())[0, 1] > 0.99
    assert page.act("choose", name="map_picture", value="hits").update["mode"]["paced"]


def test_an_online_step_shows_its_sample_and_its_winner():
    state = mapped("square", online=True, samples=200)
    steps = learned(state).steps
    *_, winners, samples = film(state, "som").tracks
    assert len(samples.at(0)) == 0
    for record in (1, 2, 30):
        (sample,), before = samples.at(record), steps[record - 1].nodes
        assert sample.tolist() in standard("square").tolist()
        winner = np.hypot(*(before - sample).T).argmin()
        halfway = before[winner] + steps[record].rate * (sample - before[winner])
        np.testing.assert_allclose(winners.at(record), [halfway])


def test_pointing_works_both_ways():
    state = mapped(rows=3, columns=4)
    learned(state)
    node = nearest_nodes(state)[0]
    owned = np.count_nonzero(nearest_nodes(state) == node)
    told = f"Row {node // 4 + 1}, column {node % 4 + 1} owns {owned} points: "
    told += f"{owned} of “setosa”. Flower 1,"
    do(state, "point_at", place=state.spots[0].tolist())
    assert told in page_text(state)
    lit = VIEWS["layers"].html(state)
    assert lit.count("h0") == 2 * owned

    page = "".join(view.html(state) for name, view in VIEWS.items() if name != "lesson")
    corner = re.search(r'class="lit" d="M([\d.]+) ([\d.]+)', page).groups()
    do(state, "point_at_map", place=[float(each) + 5 for each in corner])
    assert (told in page_text(state), VIEWS["layers"].html(state)) == (True, lit)
    do(state, "point_at_map")
    assert VIEWS["layers"].html(state) == ""


def test_each_rows_node_is_saved_for_the_step_on_view():
    state = mapped(rows=3, columns=4)
    learned(state)
    do(state, "show_step", key="som", step=3)
    rows = list(csv.DictReader(io.StringIO(exported(state, "row-nodes.csv"))))
    assert [int(row["node"]) - 1 for row in rows] == nearest_nodes(state).tolist()
    assert all(int(r["node"]) == 4 * (int(r["map row"]) - 1) + int(r["map column"]) for r in rows)
    assert (rows[-1]["name"], rows[-1]["class"]) == ("Flower 150", "virginica")
    error = state.run.steps[3].errors(state.cloud).quantisation
    assert np.mean([float(row["distance"]) for row in rows]) == pytest.approx(error)


def test_the_nodes_are_saved_in_the_datas_own_units():
    state = mapped(rows=3, columns=4)
    do(state, "standardise", value=True)
    step, iris = learned(state).steps[-1], standard("iris-all")
    table = np.loadtxt(io.StringIO(exported(state, "nodes.csv")), delimiter=",", skiprows=1)
    assert table[5, :3].tolist() == [6, 2, 2]
    np.testing.assert_array_equal(table[:, 3], np.bincount(nearest_nodes(state), minlength=12))
    np.testing.assert_array_equal(table[:, 4], step.u_matrix.ravel())
    np.testing.assert_allclose(table[:, 5:], step.nodes * iris.std(0, ddof=1) + iris.mean(0))


def test_a_history_too_wide_for_a_spreadsheet_is_saved_without_its_nodes():
    state = mapped("digits", rows=16, columns=16, shrinking_steps=1)
    learned(state)
    do(state, "save_history")
    header, *rows = csv.reader(io.StringIO(state.download.text.lstrip("\ufeff")))
    assert header == ["step", "fvu", "mark", "caption"]
    assert [float(row[1]) for row in rows] == state.run.fvu
    assert "16,384 numbers" in state.notice.text


def test_users_names_stay_text():
    name = "=<b>&\x01"
    data = PointSet(np.eye(3), [1] * 3, "<", "&", "", ["", name], row_names=[name] * 3)
    state = mapped(data, rows=2, columns=2)
    learned(state)
    for picture in ("names", "hits", "planes"):
        text = "".join(ElementTree.fromstring(exported(state, "map.svg", picture)).itertext())
        assert "<" in text
    assert f"1,'{name},'{name}" in exported(state, "row-nodes.csv")


def test_a_start_by_hand():
    state = mapped("square", rows=3, columns=3)
    click(state, [200, 100])
    np.testing.assert_allclose(state.model.start.mean(axis=0), [200, 100])
    drag(state, state.model.start[8].tolist(), [400, 300])
    click(state, [20, 20])
    assert state.model.start[[0, 8]].tolist() == [[20, 20], [400, 300]]
    do(state, "set_option", name="first_radius", value=1)
    assert learned(state).steps[0].nodes[8].tolist() == [400, 300]
    do(state, "set_option", name="rows", value=4)
    np.testing.assert_array_equal(learned(state).steps[0].nodes, plane_start(state.cloud, 4, 3))


@pytest.mark.parametrize("laying", [None, "pca_init", "random_init", "replay_trial"])
def test_a_map_of_digits_fits_in_a_link_and_a_short_script(laying):
    state = mapped("digits", rows=12, columns=12, shrinking_steps=2)
    do(state, "standardise", value=True)
    if laying == "replay_trial":
        state.tries = 1
        do(state, "compare_starts")
        state.finish()
    if laying:
        do(state, laying, **({"value": 1} if laying == "replay_trial" else {}))
        state.finish()
    last, reopened = learned(state).steps[-1].nodes, prepared()
    open_document(reopened, links.from_fragment(links.to_fragment(stored(state))))
    reopened.finish()
    np.testing.assert_array_equal(reopened.runs["som"].steps[-1].nodes, last)
    do(state, "save_script")
    assert len(state.download.text) < 4000
    exec(state.download.text.partition("for number, step")[0], names := {})
    np.testing.assert_array_equal(names["steps"][-1].nodes, last)


def test_large_pins_and_starts_that_an_edit_has_left_are_kept_exactly():
    state, reopened = mapped("digits", shrinking_steps=2), prepared()
    last = learned(state).steps[-1].nodes
    do(state, "pin")
    points.edit(state, state.scene.data.subset(range(500)))
    open_document(reopened, stored(state))
    np.testing.assert_array_equal(reopened.scene.models["som"].start, last)
    np.testing.assert_array_equal(reopened.scene.pins[0].places, last)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"placing": "sideways"}, "placing"),
        ({"placing": "pca", "seed": -1}, "seed"),
        ("AAAA", "cut off"),
    ],
)
def test_a_damaged_start_is_refused(start, cause):
    document = stored(mapped())
    document["models"]["som"]["start"] = start
    with pytest.raises(ValueError, match=cause):
        open_document(prepared(), document)


@pytest.mark.parametrize("verb", ["learn", "pca_init", "random_init", "compare_starts"])
def test_a_map_too_large_for_the_desk_is_refused(verb):
    state = mapped(PointSet(np.eye(20, 784)), rows=16, columns=16)
    with pytest.raises(ValueError, match="a map of 255 nodes at most"):
        do(state, verb)


def test_options_are_offered_only_where_they_do_something():
    def offered(**options):
        state = mapped(**options)
        do(state, "open_dialog", name="options")
        html = VIEWS["dialog"].html(state)
        return {name for name in KohonenMap.options() if f"&#34;{name}&#34;" in html}

    assert {"hexagonal", "shrinking_steps"} == offered() - offered(rows=1, online=True)
    assert {"ring", "samples", "first_rate", "last_rate"} == offered(
        rows=1, online=True
    ) - offered()


def test_twists_are_named_and_counted():
    page = FakePage("data=square&method=kohonenmap&first_radius=1")
    page.act("choose", name="tries", value=12).act("compare_starts")
    twisted = [n for n, trial in enumerate(page.state.study.trials) if trial.twisted]
    assert f"{len(twisted)} ended twisted" in page.regions["study"]
    assert "The net is twisted" in page_text(page.act("replay_trial", value=twisted[0]).state)
    assert "The net is twisted" not in page_text(page.act("replay_trial", value=0).state)


def test_an_address_lays_a_random_map_once():
    state = FakePage("data=square&method=kohonenmap&rows=50&columns=50&start=random").state
    assert len(state.model.start) == 2500
    assert state.model.recipe.placing == "random"


def test_the_gas_is_drawn_with_its_edges():
    state = prepared("ring", "som")
    do(state, "set_rule", value="neuralgas")
    last = learned(state).steps[-1]
    two = np.linalg.norm(state.cloud.points[:, None] - last.nodes, axis=2).argsort()[:, :2]
    edges = np.unique(np.sort(two), axis=0).tolist()
    assert drawn_edges(film(state, "som").tracks[0].at(10**6), last.nodes) == edges


def test_playback_does_not_send_a_large_pin_at_every_step():
    page = FakePage("data=digits&method=kohonenmap&shrinking_steps=5").act("learn").act("pin")
    before = page.bytes_received
    for step in range(1, 5):
        page.act("show_step", key="som", step=step, passing=True)
    assert page.bytes_received - before < len(page.scene) / 10
    page.act("show_step", key="som", step=4)
    assert page.reconnected().state.step_on_view("som") == 4
