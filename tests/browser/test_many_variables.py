"""The PCA lecture on many variables, with a mouse."""

import numpy as np
import pytest
from playwright.sync_api import expect

from pcasom.datasets import standard


@pytest.mark.both_hosts
def test_dragging_the_cut_off_rebuilds_a_digit_from_more_numbers(visitor):
    applet = visitor.open("?data=digits&method=pca&show=reconstruction")
    box = applet.control("slider", "Components kept").bounding_box()
    left, y = box["x"], box["y"] + box["height"] / 2
    applet.page.mouse.move(left + 3, y)
    applet.page.mouse.down()
    applet.page.mouse.move(left + box["width"] * 7 / 63, y, steps=3)
    expect(applet.locator("#scores")).to_contain_text("8 scores")  # before it is let go
    applet.page.mouse.up()
    applet.settle()
    assert applet.tableau()["PCA"] == pytest.approx(0.326)
    applet.reload()
    expect(applet.locator("#kept")).to_contain_text("8 components keep 67.4%")


def test_a_drag_turns_the_cloud_and_the_history_comes_back(visitor):
    applet = visitor.open("?data=slab&method=pca")
    applet.learn()
    before, step = applet.scene()["turn"], applet.step()
    applet.drag([200, 200], [300, 200], steps=5)
    assert applet.scene()["turn"] == pytest.approx([before[0] + 45, before[1]], abs=0.6)
    assert applet.step() == step
    applet.press("Undo")
    assert applet.scene()["turn"] == before


def test_a_point_is_named_and_erased_on_the_axes_chosen(visitor):
    applet, iris = visitor.open("?data=iris-all"), standard("iris-all")
    applet.select("Across axis", "Petal length (cm)")
    shown, row = iris[:, [2, 1]], iris[:, 1].argmax()
    scale = 0.78 / (np.ptp(shown, axis=0) / (607, 400)).max()
    spot = (shown[row] - (shown.min(axis=0) + shown.max(axis=0)) / 2) * scale + (303.5, 200)
    applet.hover(spot)
    expect(applet.locator("#notes")).to_contain_text("etosa")
    applet.press("Erase")
    applet.control("slider", "Caliber").fill("3")
    applet.click(spot)
    assert applet.point_count() == 149
