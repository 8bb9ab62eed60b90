"""The map's own view, in what only a browser does: shading from the film, pointing and PNG."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from pcasom.app.shapes.lattice.pictures import U_SHADES
from pcasom.datasets import standard
from pcasom.engine import KohonenMap

MAP = "?data=iris-all&method=kohonenmap&rows=4&columns=6&hexagonal=1"
FILLS = "cells => cells.map(cell => cell.getAttribute('fill'))"


@pytest.mark.both_hosts
def test_the_u_matrix_follows_the_step_on_view(visitor):
    history = KohonenMap(4, 6, hexagonal=True).learn(standard("iris-all"))
    applet = visitor.open(MAP).press("Learn")
    for buttons, step in [(["Last step"], -1), (["First step", "Next step"], 1), (["Large"], 1)]:
        fills = applet.press(*buttons).locator("#map [data-shades] path").evaluate_all(FILLS)
        by_distance = [U_SHADES.index(fills[i]) for i in history[step].u_matrix.argsort(axis=None)]
        assert by_distance == sorted(by_distance)
        assert by_distance[-1] - by_distance[0] > 10


def test_a_cell_lights_its_points_and_a_point_its_cell(visitor):
    applet = visitor.open("?data=square&method=kohonenmap&rows=2&columns=2").learn()
    note, cells = applet.locator("#map-note"), applet.locator("#map [data-shades] path")
    cells.nth(2).hover()
    expect(note).to_contain_text("Row 2, column 1 owns")
    expect(applet.locator("#lit")).to_be_visible()
    applet.hover(tuple(standard("square")[standard("square").sum(axis=1).argmax()]))
    expect(note).to_contain_text("Row 2, column 2 owns")
    applet.button("Learn").hover()
    expect(applet.locator("#lit")).to_have_count(0)


def test_the_map_is_saved_as_a_picture(visitor):
    applet = visitor.open(MAP).learn().select("Picture of the map", "Variables")
    picture = Image.open(io.BytesIO(applet.export("Map (PNG)"))).convert("RGB")
    darkest_of_a_plane = (0x17, 0x2A, 0x6B)
    assert {colour: n for n, colour in picture.getcolors(2**24)}[darkest_of_a_plane] > 1000
