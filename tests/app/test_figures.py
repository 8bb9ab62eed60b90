"""Figures are true as rounded, and round-off is never shown as a result."""

import re

import numpy as np
import pytest

from pcasom.app.display.charts import Series, curve_chart
from pcasom.app.display.figures import fixed, share
from pcasom.app.display.marks import INK, Style
from pcasom.app.display.svg import flipped, half_width
from pcasom.app.state import do
from pcasom.app.views import VIEWS
from pcasom.app.views.desk import LINE
from pcasom.engine import AxesStep

from .helpers import learned, prepared, text_of


@pytest.mark.parametrize(
    ("fraction", "text"),
    [(0.9777, "97.8%"), (0.99983, "99.98%"), (0.999999, "over 99.99%"), (1 - 1e-16, "100%")],
)
def test_only_the_whole_is_100_percent(fraction, text):
    assert share(fraction) == text


def test_two_components_do_not_keep_all_of_wine():
    assert "2 components keep 99.98%" in text_of(prepared("wine", "pca"), "pictures")


@pytest.mark.parametrize(
    ("value", "text"), [(-0.001, "0.00"), (134.2, "134"), (-2.5e7, "−2.5×10⁷")]
)
def test_weights(value, text):
    assert fixed(value) == text


@pytest.mark.parametrize("percents", [[1e-29, 1e-31], [1e-7, 1e-11], [50, 1e-12]])
def test_a_curve_of_percentages_has_no_ticks_in_the_round_off(percents):
    chart = curve_chart("FVU", [Series(np.array(percents), Style(INK))], height=90, unit="%")
    ticks = re.findall(r">([^<]+)%<", str(chart))
    assert ticks
    assert all(float(tick) == 0 or float(tick) >= 0.001 for tick in ticks)


def test_a_perfect_reconstruction_shows_zeros():
    state = prepared(tab="pca", reconstruction=True)
    do(state, "bring_text", value="a,b,c\n0,2.1,4.3\n3.7,5.3,1.1")
    do(state, "use_table")
    do(state, "choose", name="tab", value="pca")
    learned(state)
    assert re.search(r"a 0 0 .* 2 scores: \S+, 0$", text_of(state, "pictures"))


def test_a_maps_radius_has_a_slider_that_relearns():
    state = prepared("iris-all", "som")
    do(state, "set_rule", value="kohonenmap")
    assert "Last radius" in text_of(state, "knobs")
    smooth = learned(state).fvu[-1]
    do(state, "tune", name="last_radius", value=0.3)
    state.finish()
    assert state.run.fvu[-1] < smooth / 2


def test_a_record_takes_lists():
    step = AxesStep([0, 0], [np.array([1.0, 0.0])])
    assert step.fvu([[-2, 0], [2, 0], [0, 1], [0, -1]]) == pytest.approx(0.2)


def test_each_name_in_wines_biplot_begins_at_its_own_arrow():
    state = prepared("wine", "pca", loadings=True)
    do(state, "standardise", value=True)
    step, lens = learned(state).steps[-1], state.lens
    shadows = lens.along(step.span.T @ step.span)
    tips = flipped(lens.to_desk(step.centre) + 150 * shadows / np.hypot(*shadows.T).max())
    page = VIEWS["notes"].html(state)
    for name, (x, y) in zip(state.scene.data.names, tips, strict=True):
        found = re.search(rf'x="([^"]+)" y="([^"]+)"[^>]*>{name[:28]}<', page)
        assert abs(float(found[1]) - x) < half_width(name) + 4
        assert abs(float(found[2]) - 4 - y) < 2 * LINE, name  # three arrows nearly coincide
