"""The overlays of "See why", the student's own line, and pinned runs."""

import numpy as np
import pytest
from playwright.sync_api import expect

from pcasom.app.display.marks import INK
from pcasom.app.shapes.nodes import TINTS
from pcasom.app.views.overlay_marks import EXACT, X_ON_Y, Y_ON_X
from pcasom.datasets import standard
from pcasom.engine import GSOM, SOM, pca_start
from tests.browser.oracles import eigen, fact, least_fvu, numbers, scene_with, shown, unexplained
from tests.browser.pixels import BLUE, RED, along, expect_marks, expect_none

FEW = np.array([(100, 80), (180, 260), (300, 100), (380, 340), (520, 250)], float)
CENTRE, (VARIANCES, AXES) = FEW.mean(axis=0), eigen(FEW)
HORSESHOE = standard("horseshoe")


def halfway_to_line(direction):
    unit = direction / np.hypot(*direction)
    return (FEW + CENTRE + np.outer((FEW - CENTRE) @ unit, unit)) / 2


def test_residuals_and_the_variance_bar_follow_the_step(visitor):
    applet = visitor.open(scene_with(FEW, tab="pca")).click((200, 30), (300, 30)).learn()
    bar, level = applet.locator("#variance"), np.array([1.0, 0.0])

    applet.press("Residuals")
    expect_marks(applet, BLUE, at=halfway_to_line(AXES[0]))
    assert numbers(bar.inner_text())[1] == shown(100 * least_fvu(FEW))

    applet.press("First step")
    expect_marks(applet, BLUE, at=halfway_to_line(level))
    fvu = 100 * unexplained(FEW, CENTRE, level)
    assert numbers(bar.inner_text()) == shown([100 - fvu, fvu])

    expect_marks(applet.press("Residuals"), BLUE, not_at=halfway_to_line(level))
    expect(bar).to_be_hidden()


def test_exact_axes_and_the_ellipse_follow_a_point_while_it_is_dragged(visitor):
    applet = visitor.open(scene_with(FEW, brush="move")).press("Exact axes")
    assert fact(applet, "Variances") == shown(VARIANCES)
    turn = np.radians(110)
    offset = 2 * np.sqrt(VARIANCES) * (np.cos(turn), np.sin(turn)) @ AXES
    rim = CENTRE + offset, CENTRE - offset
    expect_marks(applet, EXACT.colour, at=[*along(CENTRE, AXES[0]), *rim])

    moved = np.array([*FEW[:-1], (560, 40)])
    with applet.dragging(FEW[-1], moved[-1], steps=5):
        turned = along(moved.mean(axis=0), eigen(moved)[1][0])
        expect_marks(applet, EXACT.colour, at=turned, not_at=along(CENTRE, AXES[0], [120]))
    assert fact(applet.settle(), "Variances") == shown(eigen(moved)[0])


def test_regression_lines(visitor):
    applet = visitor.open(scene_with(FEW)).press("Regression lines")
    y_on_x, x_on_y = np.polyfit(*FEW.T, 1)[0], 1 / np.polyfit(*FEW.T[::-1], 1)[0]

    slopes = [fact(applet, f"Slope, {name}")[0] for name in ("y on x", "x on y", "PCA")]
    assert slopes == shown([y_on_x, x_on_y, AXES[0, 1] / AXES[0, 0]])
    for style, slope in ((Y_ON_X, y_on_x), (X_ON_Y, x_on_y)):
        expect_marks(applet, style.colour, at=along(CENTRE, (1, slope)), reach=4)
    expect_none(applet.press("Regression lines"), Y_ON_X.colour)


def test_projections(visitor):
    applet = visitor.open(scene_with(FEW)).press("Projections")

    expect_marks(applet, INK, at=along(CENTRE, AXES[0], (FEW - CENTRE) @ AXES[0]))
    chart = applet.control("img", "Projections on the exact first axis")
    expect(chart.locator(".bar")).to_have_count(len(FEW))
    share = chart.get_by_text("of the variance").text_content()
    assert numbers(share) == shown([100 * (1 - least_fvu(FEW))])


def test_owners_next_moves_and_neighbourhood_weights(visitor):
    nodes = np.array([(60, 200), (300, 30), (560, 370)], float)
    applet = visitor.open(scene_with(FEW, tab="som", focus="som")).click(*nodes).press("Owners")

    owners = np.linalg.norm(FEW[:, None] - nodes, axis=2).argmin(axis=1)
    for node, tint in enumerate(TINTS[:3]):
        expect_marks(applet, tint, at=FEW[owners == node], not_at=FEW[owners != node])
    expect_marks(applet, INK, at=(nodes + SOM().learn(FEW, nodes)[1].nodes) / 2)

    labels = applet.hover(nodes[0]).locator("#notes text")
    assert numbers(" ".join(labels.all_text_contents())) == [1, 0.75, 0.5]
    applet.hover((300, 250))
    expect(labels).to_have_count(0)


def test_a_growth_shows_both_ends_loads(visitor):
    history = GSOM(max_nodes=5).learn(HORSESHOE, pca_start(HORSESHOE, 4))
    grown = next(number for number, step in enumerate(history) if step.growth)
    before = history[grown - 1].nodes
    squares = ((HORSESHOE[:, None] - before) ** 2).sum(axis=2)
    loads = [squares[squares.argmin(axis=1) == end, end].sum() for end in (0, 3)]
    applet = visitor.open("?data=horseshoe&method=gsom&nodes=4&max_nodes=5&show=owners")

    applet.press("Learn", "First step", *["Next step"] * grown)

    notes = " ".join(applet.locator("#notes text").all_text_contents())
    assert numbers(notes.replace("×10⁶", "e+06")) == shown(loads)
    expect(applet.control("img", "FVU by step").locator(".marked")).to_be_attached()


def test_every_method_has_a_typeset_formula_that_follows_the_step(visitor):
    applet = visitor.open("?data=horseshoe").press("Formula")
    formula = applet.locator("#formula")
    for name in ("PCA", "SOM", "GSOM", "Neural PCA"):
        at_the_end = applet.tab(name).learn().locator("#formula").text_content()
        expect(formula.locator("math").first).to_be_visible()
        assert "\\" not in at_the_end
        assert formula.evaluate("box => box.scrollWidth <= box.clientWidth")
        assert applet.press("First step").locator("#formula").text_content() != at_the_end


def test_overlays_keep_up_with_playback(visitor):
    applet = visitor.open("?data=horseshoe&method=som&nodes=12&show=residuals,owners,formula")
    history = SOM().learn(HORSESHOE, pca_start(HORSESHOE, 12))

    applet.type("Delay (ms)", 20).press("Learn")

    expect(applet.button("Play")).to_be_visible()
    assert applet.settle().step()[0] == len(history) - 1
    assert numbers(applet.locator("#variance").inner_text())[1] == shown(100 * history.fvu[-1])


def test_large_data_is_drawn_as_a_stated_sample_and_measured_whole(visitor):
    applet = visitor.open("?data=ellipse&show=residuals").tab("Std. data")
    applet.type("Points to add", 19).type("Scattering radius", 60).press("Scatter")

    applet.tab("PCA").learn()

    expect(applet.control("region", "Figures")).to_contain_text("5,000 of the 8,000")
    fvu = numbers(applet.locator("#variance").inner_text())[1]
    assert fvu == shown(100 * least_fvu(applet.saved_points()))


def test_your_own_line_is_scored_against_pca(visitor):
    applet = visitor.open(scene_with(FEW)).press("Your own line")
    first, second, third = np.array([(50, 50), (400, 380), (580, 300)], float)

    applet.drag(first, second, steps=5)
    assert applet.tableau()["Your line"] == shown(unexplained(FEW, first, second - first))
    applet.drag(second, third, steps=5)
    assert applet.tableau()["Your line"] == shown(unexplained(FEW, first, third - first))

    assert applet.tableau()["Exact PCA"] == shown(least_fvu(FEW))
    expect_marks(applet, INK, at=[(first + third) / 2], not_at=[(first + second) / 2])
    assert applet.point_count() == len(FEW)
    assert "Your line" not in applet.press("Your own line").tableau()


def test_a_pinned_run_stays_as_a_ghost_with_its_row(visitor):
    history = SOM(radius=0).learn(HORSESHOE, pca_start(HORSESHOE, 9))
    nodes = history[-1].nodes
    applet = visitor.open("?data=horseshoe&method=som&nodes=9&radius=0").learn()

    assert fact(applet, "Chain length") == shown([np.hypot(*np.diff(nodes, axis=0).T).sum()])
    nearest_two = np.linalg.norm(HORSESHOE[:, None] - nodes, axis=2).argsort(axis=1)[:, :2]
    apart = np.abs(np.diff(nearest_two)) > 1
    assert fact(applet, "Topographic error") == pytest.approx([100 * apart.mean()], rel=0.006)

    applet.press("Pin", "Remove initialization")
    assert "SOM" not in applet.tableau()
    assert applet.tableau()["SOM A"] == shown(history.fvu[-1])
    expect_marks(applet, RED, at=(nodes[1:] + nodes[:-1]) / 2)

    assert "SOM A" not in applet.press("Remove SOM A").tableau()
    expect_none(applet, RED)
