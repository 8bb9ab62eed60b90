"""The Std. data tab, and the desk's limits."""

import numpy as np
from playwright.sync_api import expect

from pcasom.app.display.marks import PALETTE
from pcasom.datasets import STANDARD, read_points, standard
from tests.browser.oracles import least_fvu, same_places, saved_start, shown
from tests.browser.pixels import GREY, expect_marks, near


def test_every_thumbnail_loads_its_set(applet, tmp_path):
    applet.tab("Std. data")
    for name, entry in STANDARD.items():
        (tmp_path / "saved.csv").write_bytes(applet.press(entry.label).download("Save data"))

        assert (
            read_points(tmp_path / "saved.csv", columns="all").tolist() == standard(name).tolist()
        )
        expect(applet.button(entry.label)).to_have_attribute("aria-pressed", "true")
        expect(applet.notice).to_have_text(entry.credit)


def test_scatter_adds_points_round_each_point(applet):
    ring = standard("ring")
    expect_marks(applet.tab("Std. data").press("Ring"), GREY, at=ring, not_at=[ring.mean(axis=0)])

    applet.type("Points to add", 3).type("Scattering radius", 30).press("Scatter")

    points = applet.saved_points()
    assert len(points) == 4 * len(ring)
    assert near(ring, points, reach=30.1).all()
    assert not near(ring, points, reach=15).all()
    expect(applet.press("Clear all").count).to_have_text("0 points")


def test_real_data_keeps_its_units_until_it_is_standardised(visitor):
    points = standard("penguin-mass")
    applet = visitor.open("?data=penguin-mass&method=pca").learn()
    expect(applet.locator("#grid")).to_contain_text(STANDARD["penguin-mass"].load().y_name)
    expect(applet.locator("#status")).to_contain_text("Gentoo")
    assert applet.tableau()["PCA"] == shown(least_fvu(points))

    applet.press("Standardise").learn()

    expect(applet.button("Standardise")).to_have_attribute("aria-pressed", "true")
    assert applet.tableau()["PCA"] == shown(least_fvu(points / points.std(axis=0)))
    assert applet.saved_points() == same_places(points, within=0)


def test_colours_do_not_affect_learning(applet):
    places = np.array([(100, 100), (200, 180), (300, 160), (400, 300), (450, 250), (500, 350)])
    applet.press("One point")
    for name, place in zip(PALETTE, places.tolist(), strict=True):
        applet.press(name).click(place)

    assert applet.tab("PCA").learn().tableau()["PCA"] == shown(least_fvu(places))


def test_an_action_past_a_limit_is_refused_and_changes_nothing(visitor):
    applet = visitor.open("?data=spiral&method=som&nodes=500")
    refusal, start = applet.locator("#notice.refusal"), saved_start(applet, "som")
    for attempt in (
        lambda: applet.click((30, 30)),
        lambda: applet.press("Random init"),
        lambda: applet.press("PCA init"),
        lambda: applet.type("Nodes", 501),
    ):
        attempt()
        expect(refusal).to_contain_text("500")
        expect(applet.field("Nodes")).to_have_value("500")
    assert saved_start(applet, "som").tolist() == start.tolist()

    applet.tab("Std. data").type("Points to add", 200).press("Scatter")
    expect(refusal).to_contain_text("100,000")
    assert applet.point_count() == 500
    applet.type("Points to add", 199).press("Scatter").tab("Data set")
    for attempt in (lambda: applet.click((30, 30)), lambda: applet.press("Random")):
        attempt()
        expect(refusal).to_contain_text("100,000")
        expect(applet.count).to_have_text("100,000 points")
