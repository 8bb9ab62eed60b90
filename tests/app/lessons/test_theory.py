"""What the lessons say in words and formulae, beyond what a @claim can put."""

import numpy as np
import pytest
import sklearn.decomposition
from sklearn.cluster import KMeans
from sklearn.neighbors import NearestCentroid

from pcasom.app.lessons.gauges import GAUGES
from pcasom.app.state import do
from pcasom.datasets import standard
from pcasom.engine import (
    GSOM,
    PCA,
    SOM,
    Deflation,
    Hebb,
    Oja,
    Sanger,
    angle_between,
    compare_starts,
    line_fvu,
    owners,
    pca_start,
    principal_axes,
    random_start,
)
from tests.app.helpers import prepared
from tests.app.lessons.helpers import act, opened

ELLIPSE = standard("ellipse")
AXES = principal_axes(ELLIPSE)
SHARE = AXES.variances[0] / AXES.variances.sum()
TWO_UNITS = [[0.17, 0.98], [-0.87, 0.5]]


def shown(name, index):
    state = opened(name, index=index)
    act(state, "predict", choice=0)
    act(state, "show_me")
    return state


def test_no_line_beats_the_axis():
    best = line_fvu(ELLIPSE, AXES.centre, AXES.centre + AXES.directions[0])
    lines = np.random.RandomState(0).uniform(0, 500, (300, 2, 2))
    assert min(line_fvu(ELLIPSE, *line) for line in lines) > best


def test_a_step_multiplies_the_tangent_by_the_ratio_whatever_the_number_of_points():
    start = [[0, 0], [-1, 5]]
    history = PCA().learn(ELLIPSE, start)
    errors = [angle_between(step.directions[0], AXES.directions[0]) for step in history]
    tangents = np.tan(np.radians(errors))
    assert tangents[1:] / tangents[:-1] == pytest.approx(AXES.variances[1] / AXES.variances[0])
    assert len(PCA().learn(np.tile(ELLIPSE, (10, 1)), start)) == len(history)


def test_the_2011_rule_is_about_a_quarter_of_a_degree():
    assert np.degrees(np.arccos(0.99999)) == pytest.approx(0.25, abs=0.01)


def test_the_regression_slopes_divide_to_the_squared_correlation_with_pca_between():
    state = shown("regression", 3)
    x, y = state.working.points.T
    figures = state.course.lessons["regression"].steps["When they agree"].figures
    assert figures["slope.y_on_x"] == pytest.approx(np.polyfit(x, y, 1)[0])
    assert figures["slope.x_on_y"] == pytest.approx(1 / np.polyfit(y, x, 1)[0])
    ratio = figures["slope.y_on_x"] / figures["slope.x_on_y"]
    assert ratio == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2)


def test_hebbs_and_ojas_formulae():
    x = (ELLIPSE - AXES.centre) / np.sqrt(ELLIPSE.var(axis=0).sum())
    w = np.array([0.6, 0.8])
    a = x @ w
    push, brake = a @ x / len(x), np.mean(a**2) * w
    assert Hebb(rate=0.1).learn(ELLIPSE, [w])[1].weights[0] == pytest.approx(w + 0.1 * push)
    assert Oja(rate=0.5).learn(ELLIPSE, [w])[1].weights[0] == pytest.approx(w + (push - brake) / 2)


@pytest.mark.parametrize("rate", [0.2, 0.9])
def test_an_error_in_length_is_multiplied_by_one_less_twice_beta_lambda(rate):
    history = Oja(rate=rate, tolerance=1e-8).learn(ELLIPSE, 1.00001 * AXES.directions[:1])
    before, after = (np.linalg.norm(step.weights) - 1 for step in history[:2])
    assert after / before == pytest.approx(1 - 2 * rate * SHARE, rel=1e-3)


def test_oja_settles_below_the_limit_swings_above_it_and_explodes_far_above():
    stops = [Oja(rate=k / SHARE).learn(ELLIPSE, [[0, 1]]).stop for k in (0.99, 1.01, 3)]
    assert ["Settled" in stops[0], "swing" in stops[1], "overflow" in stops[2]] == [True] * 3


def test_the_second_unit_waits_under_deflation_but_not_under_sanger():
    def turn(rule):
        start, first = rule().learn(ELLIPSE, TWO_UNITS)[:2]
        return angle_between(start.directions[1], first.directions[1])

    assert turn(Deflation) < 1e-9 < 1 < turn(Sanger)


def test_sangers_first_unit_never_hears_of_the_second():
    one, other = (Sanger().learn(ELLIPSE, [TWO_UNITS[0], second]) for second in ([1, 0], [0, 1]))
    assert one[10].weights[0] == pytest.approx(other[10].weights[0])


def test_the_answers_on_the_axes_are_uncorrelated():
    answers = ELLIPSE @ shown("two-units", 4).run.steps[-1].weights.T
    assert np.corrcoef(answers.T)[0, 1] == pytest.approx(0, abs=1e-3)


def test_radius_zero_is_k_means():
    state = shown("radius", 0)
    oracle = KMeans(30, init=state.model.start, n_init=1, tol=0).fit(state.working.points)
    assert state.run.steps[-1].nodes == pytest.approx(oracle.cluster_centers_)


def test_the_chain_lies_inside_the_horseshoe_and_short_of_its_tips():
    points = standard("horseshoe")
    nodes = SOM().learn(points, pca_start(points, 15))[-1].nodes
    assert (np.hypot(*((nodes - (290, 190)) / (170, 180)).T) < 1).all()
    assert nodes[:, 1].min() > points[:, 1].min() + 30


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_students_own_hundred_starts_tell_the_same_story(seed):
    found = compare_starts(SOM(), standard("horseshoe"), 15, 100, seed)
    assert 0 < found.share_won < 0.5
    assert found.random_fvu.min() > 0.95 * found.pca_fvu
    assert np.median(found.random_fvu) > 0.05


@pytest.mark.parametrize("seed", [1, 2])
def test_some_random_starts_win_on_the_spiral_and_none_traces_it(seed):
    found = compare_starts(SOM(), standard("spiral"), 173, 20, seed)
    assert 0.1 < found.share_won < 0.9
    assert found.random_fvu.min() > 0.0005


def test_fifty_grown_nodes_curl_once_round_and_often_between_the_turns():
    points = standard("spiral")
    nodes = GSOM().learn(points, random_start(points, 1, 0))[-1].nodes
    x, y = (nodes - (303, 200)).T
    bearings, radii = np.unwrap(np.arctan2(y, x)), np.hypot(x, y)
    # Like the spiral, it goes anticlockwise as it goes outwards.
    assert (bearings[-1] - bearings[0]) * np.sign(radii[-1] - radii[0]) > 2 * np.pi
    gaps = np.hypot(*(nodes - points[owners(nodes, points)]).T)
    assert np.mean(gaps > 12) > 0.3


@pytest.mark.parametrize(("name", "standardised"), [("wine", True), ("iris-all", False)])
def test_readings_of_many_variables_agree_with_scikit_learn(name, standardised):
    state = prepared(name, "pca")
    do(state, "standardise", value=standardised)
    do(state, "tune", name="components", value=3)
    do(state, "set_axis", index=0, value="pc2")
    do(state, "set_axis", index=1, value="v3")
    do(state, "set_row", value=7)
    own, colours = state.scene.data.points, state.scene.data.colours
    centre, scale = (own.mean(0), own.std(0, ddof=1)) if standardised else (0, 1)
    points = (own - centre) / scale
    pca = sklearn.decomposition.PCA(3).fit(points)
    scores = pca.transform(points)
    on_desk = np.column_stack([scores[:, 1], points[:, 2]])
    rebuilt = pca.inverse_transform(scores)[6] * scale + centre
    expected = {
        "variance": points.var(0, ddof=1).sum(),
        "variance.v4": points[:, 3].var(ddof=1),
        "axis.variance": pca.explained_variance_[0],
        "axis2.variance": pca.explained_variance_[1],
        "axis2.share": pca.explained_variance_ratio_[1],
        "axis.v3": pca.components_[0, 2],
        "axis2.v1": pca.components_[1, 0],
        "kept.share": pca.explained_variance_ratio_.sum(),
        "kept.sorted": NearestCentroid().fit(scores, colours).score(scores, colours),
        "desk.sorted": NearestCentroid().fit(on_desk, colours).score(on_desk, colours),
        "desk.correlation": np.corrcoef(on_desk.T)[0, 1],
        "desk.components": 1,
        "row.error": np.abs(rebuilt - own[6]).max(),
    }
    plane = np.linalg.qr(np.column_stack([pca.components_[1], np.eye(own.shape[1])[2]]))[0]
    expected["desk.share"] = (points @ plane).var(0).sum() / points.var(0).sum()
    assert {key: GAUGES[key].read(state) for key in expected} == pytest.approx(expected)
