"""Every file that Export gives."""

import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pcasom.datasets import standard
from pcasom.engine import SOM, pca_start
from tests.browser.oracles import same_places, saved_history, vectors
from tests.browser.pixels import RED, marks, near

POINTS = standard("horseshoe")
HISTORY = SOM().learn(POINTS, pca_start(POINTS, 8))


@pytest.fixture
def learnt(visitor):
    return visitor.open("?data=horseshoe&method=som&nodes=8").learn()


@pytest.mark.both_hosts
def test_points_history_and_picture(learnt):
    assert learnt.saved_points().tolist() == POINTS.tolist()

    rows = saved_history(learnt)
    assert [float(row["fvu"]) for row in rows] == pytest.approx(HISTORY.fvu)
    assert vectors(rows[-1]) == same_places(HISTORY[-1].nodes, within=1e-6)

    png = learnt.export("Picture (PNG)")
    assert Image.open(io.BytesIO(png)).width >= 1200, "sharp enough for a slide"
    assert near(marks(png, RED, with_key=True), HISTORY[-1].nodes, reach=1).all()


def test_the_svg_shows_the_step_on_view(visitor, learnt):
    svg = learnt.press("First step").export("Picture (SVG)").decode()

    viewer = visitor.page()
    viewer.set_content(svg)
    png = viewer.locator("svg").first.screenshot()

    expect(viewer.locator("svg").first).to_contain_text(f"{100 * HISTORY.fvu[0]:.3g}%")
    assert near(marks(png, RED, with_key=True), HISTORY[0].nodes).all()
    assert not near(marks(png, RED, with_key=True), HISTORY[-1].nodes).all()
    assert (
        near(marks(png, "#939ba5", with_key=True), POINTS, reach=4).mean() > 0.5
    )  # grey, over white


def test_the_script_repeats_a_run_on_drawn_points(applet, tmp_path):
    applet.drag((100, 100), (300, 350), (500, 100), steps=8).tab("GSOM").press("Random init")
    errors = [float(row["fvu"]) for row in saved_history(applet.learn())]
    (tmp_path / "run.py").write_bytes(applet.export("Python script"))

    printed = subprocess.check_output([sys.executable, "-X", "utf8", "run.py"], cwd=tmp_path)

    assert (
        np.array([line.split(b"\t")[1] for line in printed.splitlines()], float).tolist() == errors
    )


def test_with_nothing_to_save_export_says_why(applet):
    alert = applet.press("Export").dialog.get_by_role("alert")
    applet.press("Points (CSV)")
    expect(alert).to_contain_text("no points")
    for button in ("History (CSV)", "Python script"):
        applet.press(button)
        expect(alert).to_contain_text("Learn")
