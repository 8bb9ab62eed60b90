"""DCA, ICA and PAPEX on the desk, and the slides' pictures of a network."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from pcasom.app.display.marks import CLASS_PALETTE
from pcasom.app.shapes.groups import marks
from pcasom.app.shapes.network.forces import BRAKE, LEFT_OVER, PULL
from pcasom.app.shapes.pca_line import PCA_LINE
from pcasom.app.state import do
from pcasom.app.state.actions.opening import open_document
from pcasom.app.state.readings import pin_scores
from pcasom.app.views import VIEWS
from pcasom.app.views.film import film
from pcasom.app.views.overlay_marks import step_tracks, still_tracks
from pcasom.engine import angle_between
from tests.app.helpers import click, drag, learned, prepared, stored, text_of


def chosen(data, rule, **settings):
    state = prepared(data, "neural", **settings)
    do(state, "set_rule", value=rule)
    return state


def page_text(state):
    return " ".join(text_of(state, name) for name in VIEWS)


def drawn(tracks, style):
    return [track.places for track in tracks if track.style == style]


@pytest.mark.parametrize(
    ("rule", "curve"),
    [("dca", "Separation of the classes"), ("ica", "Distance from"), ("papex", "Change in BIC")],
)
def test_pcas_line_stands_beside_each_once_it_has_learnt(rule, curve):
    state = chosen("parallel-clouds", rule)
    assert not drawn(film(state, "neural").tracks, PCA_LINE)
    learned(state)
    (line,) = drawn(film(state, "neural").tracks, PCA_LINE)
    axis = np.linalg.eigh(np.cov(state.working.points.T)).eigenvectors[:, -1]
    assert angle_between(line[1] - line[0], axis) < 1e-6
    assert curve in page_text(state)


def test_the_brush_gives_dca_its_classes():
    state = prepared(tab="data", colour=1)
    drag(state, *([100 + 20 * k, 150] for k in range(20)))
    do(state, "choose", name="tab", value="neural")
    do(state, "set_rule", value="dca")
    with pytest.raises(ValueError, match="another colour"):
        do(state, "learn")
    for name, value in {"tab": "data", "colour": 2}.items():
        do(state, "choose", name=name, value=value)
    drag(state, *([100 + 20 * k, 230] for k in range(20)))
    do(state, "choose", name="tab", value="neural")
    data = state.scene.data
    oracle = LinearDiscriminantAnalysis().fit(data.points, data.colours)
    assert angle_between(learned(state).steps[-1].directions[0], oracle.scalings_[:, 0]) < 0.01
    do(state, "choose", name="projections", value=True)
    assert {track.style.colour for track in step_tracks(state)} == set(CLASS_PALETTE[1:3])


def test_two_directions_of_dca_show_the_classes_in_a_plane():
    state = chosen("wine", "dca")
    learned(state)
    assert "Set Directions to 2" in page_text(state)
    do(state, "set_option", name="components", value=2)
    learned(state)
    assert "DCA's first two" in page_text(state)


@pytest.mark.parametrize(
    ("data", "has_waves"), [("two-signals", True), ("zigzag", False), ("iris-all", False)]
)
def test_only_signals_are_shown_as_waves(data, has_waves):
    state = chosen(data, "ica")
    learned(state)
    assert "Whitened" in page_text(state)
    assert ("As recorded" in page_text(state)) == has_waves


def test_both_waveforms_come_back():
    state, time = chosen("two-signals", "ica"), np.arange(800)
    sources = learned(state).steps[-1].transform(state.working.points)
    likeness = np.corrcoef(sources.T, [np.sin(2 * np.pi * time / 89), time % 55])[:2, 2:]
    assert np.abs(likeness).max(axis=0).min() > 0.999


def test_a_pin_of_ica_keeps_both_lines_through_standardising():
    state = chosen("sheared-square", "ica")
    learned(state)
    do(state, "pin")
    do(state, "standardise", value=True)
    pinned = state.scene.pins[0].record.directions
    assert max(map(angle_between, pinned, learned(state).steps[-1].directions)) < 0.02


def test_papex_has_no_start_to_set():
    state = chosen("three-clouds", "papex")
    assert "Random init" not in page_text(state)
    with pytest.raises(ValueError, match="needs no start"):
        click(state, [300, 200])


def test_papex_ellipses_reach_two_deviations_and_its_points_take_their_groups_colours():
    state = chosen("three-clouds", "papex")
    step, clouds = learned(state).steps[-1], state.working.points.reshape(3, 200, 2)
    tinted = {track.style.colour: track.places for track in step_tracks(state)}
    for number, group in enumerate(step.groups):
        points = tinted[marks.tint(number)]
        assert any(points.shape == cloud.shape and np.allclose(points, cloud) for cloud in clouds)
        gaps = marks.ellipse(step.centre, group, state.context())[:-1] - points.mean(axis=0)
        assert_allclose(np.vecdot(gaps @ np.linalg.inv(np.cov(points.T, bias=True)), gaps), 4, 5e-3)
    assert text_of(state, "pictures").count("33%") == 3


def test_a_pin_of_papex_follows_the_units_and_refuses_nonsense():
    state = chosen("cross", "papex")
    run = learned(state)
    do(state, "pin")
    owners, outline = run.steps[-1].likeliest(state.cloud), next(still_tracks(state)).places
    do(state, "standardise", value=True)
    assert (state.scene.pins[0].record.likeliest(state.cloud) == owners).all()
    do(state, "standardise", value=False)
    assert pin_scores(state)[0].fvu == pytest.approx(run.fvu[-1])
    assert_allclose(np.nanmax(next(still_tracks(state)).places), np.nanmax(outline), atol=0.5)
    for spoil in lambda rows: rows[:-1], lambda rows: [rows[0]] * 6, lambda rows: rows[::-1]:
        document = stored(state)
        document["pins"][0]["places"] = spoil(document["pins"][0]["places"])
        with pytest.raises(ValueError, match="tree of groups"):
            open_document(prepared(), document)


def test_pull_and_brake_are_the_terms_of_ojas_rule_and_cancel_at_rest():
    state = chosen("ellipse", "oja", forces=True)
    run, x = learned(state), state.cloud.centred / state.cloud.variance**0.5

    def forces(step):
        do(state, "show_step", key="neural", step=step)
        (pull,), (brake,) = (drawn(step_tracks(state), style) for style in (PULL, BRAKE))
        return (pull[1] - pull[0]) / 100, (brake[1] - brake[0]) / 100

    w = run.steps[2].weights[0]
    assert_allclose(forces(2), [(x @ w) @ x / len(x), -np.mean((x @ w) ** 2) * w])
    assert_allclose(sum(forces(len(run.steps) - 1)), 0, atol=1e-3)


def test_the_second_unit_sees_a_line_and_the_main_curve_moves_while_it_learns():
    state = chosen("ellipse", "deflation", deflated=True, theory=True)
    run = learned(state)
    (left,) = (track.places for track in step_tracks(state) if track.style.colour == LEFT_OVER)
    assert_allclose(
        np.linalg.eigvalsh(np.cov(left.T)), [0, state.cloud.axes.variances[1]], atol=0.01
    )
    second = [n for n, step in enumerate(run.steps) if step.update and step.update.unit == 1]
    assert np.ptp(state.shape.curve(run, state.cloud).values[second]) > 1
    assert np.ptp(np.array(run.fvu)[second]) < 1e-4
    assert "the remaining eigenvalues: 0%" in page_text(state)


@pytest.mark.parametrize("rule", ["dca", "ica", "papex", "sanger"])
@pytest.mark.parametrize("places", [[[100, 100], [200, 100]], [[50, 50], [90, 90], [130, 130]]])
def test_a_few_points_in_a_row_show_every_picture(rule, places):
    state = prepared(tab="data", brush="point", forces=True, deflated=True, theory=True)
    for colour, place in enumerate(places):
        do(state, "choose", name="colour", value=colour)
        click(state, place)
    do(state, "choose", name="tab", value="neural")
    do(state, "set_rule", value=rule)
    assert learned(state).fvu[-1] >= 0
    do(state, "pin")
    assert "nan" not in "".join(view.html(state) for view in VIEWS.values()).lower().replace(
        "discriminant", ""
    )
    assert all(np.isfinite(track.places).any() for track in step_tracks(state))
