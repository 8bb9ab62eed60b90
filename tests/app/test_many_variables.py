"""The desk as a projection, and the pictures of PCA, against scikit-learn."""

import base64
import csv
import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from sklearn.decomposition import PCA as TheirPCA  # noqa: N811

from pcasom.app.state import do
from pcasom.app.state.actions import points
from pcasom.app.state.actions.opening import open_document
from pcasom.app.views import VIEWS
from pcasom.app.views.overlay_marks import step_tracks
from pcasom.datasets import PointSet, standard
from tests.app.helpers import FakePage, click, drag, learned, prepared, stored, text_of

IRIS = standard("iris-all")


def shown_numbers(state):
    """The desk's spots, read back off its axes."""
    frame = state.lens.frame
    return (state.spots - (303.5, 200)) / frame.scale + (frame.x, frame.y)


def table_of(state, name):
    do(state, "save_export", name=name)
    return list(csv.reader(io.StringIO(state.download.text.lstrip("\ufeff"))))


def tuned(data, components, **settings):
    state = prepared(data, "pca", **settings)
    do(state, "tune", name="components", value=components)
    state.finish()
    return state


def test_the_axes_show_any_variable_or_component():
    state, scores = prepared("iris-all"), TheirPCA().fit_transform(IRIS)
    np.testing.assert_allclose(shown_numbers(state), IRIS[:, :2])
    do(state, "set_axis", index=0, value="pc1")
    do(state, "set_axis", index=1, value="v4")
    np.testing.assert_allclose(shown_numbers(state), np.column_stack([scores[:, 0], IRIS[:, 3]]))
    assert "PC1 (92.5%)" in text_of(state, "projection")


@pytest.mark.parametrize(
    ("index", "value", "axes"),
    [(0, "v2", "v2 v1"), (2, "v4", "v1 v2 v4"), (2, "v1", "v3 v2 v1"), (2, "", "v1 v2")],
)
def test_an_axis_that_is_in_use_changes_places(index, value, axes):
    state = prepared("iris-all")
    do(state, "set_axis", index=index, value=value)
    assert stored(state)["axes"] == axes.split()


def test_a_drag_turns_three_axes_rigidly_as_one_step_of_undo():
    state, cloud = prepared("slab"), standard("slab")
    before = state.spots
    drag(state, [300, 200], [340, 210], [380, 150])
    seen = np.linalg.lstsq(cloud - cloud.mean(axis=0), shown_numbers(state), rcond=None)[0]
    np.testing.assert_allclose(seen.T @ seen, np.eye(2), atol=1e-9)
    assert np.abs(state.spots - before).max() > 30
    do(state, "undo")
    np.testing.assert_array_equal(state.spots, before)


def test_no_film_travels_until_a_turn_ends():
    page = FakePage("data=slab&method=som").act("learn")
    page.act("stroke", id="a", previous=[9, 9], path=[[30, 9]], last=False)
    assert (page.update["films"], len(page.update["still"])) == ({}, 1)
    page.act("stroke", id="a", previous=[30, 9], path=[[30, 9]], last=True)
    assert page.update["films"]["som"]["records"] == len(page.state.run.steps)


def test_a_point_is_named_and_erased_in_the_projection():
    state = prepared("iris-all", caliber=2)
    row = int(IRIS[:, 1].argmax())
    spot = state.spots[row].tolist()
    do(state, "point_at", place=spot)
    assert text_of(state, "notes") == state.scene.data.row_title(row)
    assert "etosa" in text_of(state, "notes")
    do(state, "choose", name="brush", value="erase")
    click(state, spot)
    np.testing.assert_array_equal(state.working.points, np.delete(IRIS, row, axis=0))


@pytest.mark.parametrize("verb", ["stroke", "add_random", "scatter_all"])
def test_a_brush_that_has_no_meaning_says_so(verb):
    state = prepared("iris-all")
    with pytest.raises(ValueError, match="needs all 4 variables"):
        do(state, verb, **({"path": [[2, 2]], "tap": True} if verb == "stroke" else {}))


@pytest.mark.parametrize(("components", "kept"), [(8, "67.4%"), (21, "90.3%")])
def test_the_cut_off_chooses_k_and_the_tableau_follows(components, kept):
    state = tuned("digits", components)
    assert f"{components} components keep {kept}" in text_of(state, "pictures")
    assert 1 - state.run.fvu[-1] == pytest.approx(float(kept[:-1]) / 100, abs=6e-4)


def test_options_come_down_when_the_data_has_fewer_variables():
    state = tuned("digits", 10)
    do(state, "load_standard", name="iris-all")
    assert state.model.method.components == 4
    do(state, "load_standard", name="line")
    assert len(learned(state).steps[-1].directions) == 1


def test_scores_loadings_and_variances_are_scikit_learns():
    state, theirs = tuned("iris-all", 2), TheirPCA(svd_solver="full").fit(IRIS)
    scores, loadings, variances = (
        np.array([row[-2:] for row in table_of(state, f"{name}.csv")[1:]], float)
        for name in ("scores", "loadings", "variances")
    )
    signs = np.sign(np.vecdot(loadings.T, theirs.components_[:2]))
    np.testing.assert_allclose(loadings * signs, theirs.components_[:2].T, atol=5e-3)
    np.testing.assert_allclose(scores * signs, theirs.transform(IRIS)[:, :2], atol=2e-2)
    np.testing.assert_allclose(variances[:, 0], theirs.explained_variance_ratio_)


def test_the_biplots_arrows_are_the_loadings():
    state = prepared("iris-all", "pca", loadings=True)
    (track,) = step_tracks(state)
    shafts = np.diff(track.places.reshape(4, -1, 2)[:, :2], axis=1)[:, 0]
    loadings = TheirPCA(2).fit(IRIS).components_.T
    longest_first = loadings[np.argsort(-np.hypot(*loadings.T))]
    np.testing.assert_allclose(shafts / 150, longest_first / np.hypot(*longest_first[0]), atol=1e-9)


def test_a_digit_is_drawn_beside_its_reconstruction():
    state, digits = prepared("digits", "pca", scree=False, reconstruction=True), standard("digits")
    do(state, "set_option", name="components", value=10)
    do(state, "set_row", value=8)
    found = re.findall(r'base64,([^"]+)"', VIEWS["pictures"].html(state))
    row, rebuilt, _ = (np.array(Image.open(io.BytesIO(base64.b64decode(f))))[..., 0] for f in found)
    theirs = TheirPCA(10, svd_solver="full").fit(digits)
    expected = theirs.inverse_transform(theirs.transform(digits[[7]]))[0].clip(0, 16)
    np.testing.assert_allclose((255.0 - row.ravel()) / 227 * 16, digits[7], atol=0.05)
    np.testing.assert_allclose((255.0 - rebuilt.ravel()) / 227 * 16, expected, atol=0.05)


@pytest.mark.parametrize("shape", [(30, 5), (1000, 1000)])
@pytest.mark.slow
def test_a_scene_holds_whatever_the_desk_holds(shape):
    rng, page = np.random.RandomState(0), FakePage()
    names = [f'row "{n}"\n' for n in range(shape[0] - 1)] + [""]
    data = PointSet(rng.randn(*shape), rng.randint(0, 20, shape[0]), row_names=names, dates=[1])
    points.load(page.state, data)
    page.act("set_axis", index=1, value="v5").act("set_axis", index=0, value="v2")
    from_file = prepared()
    do(page.state, "save_scene")
    assert len(page.state.download.text) < 12 * 2**20
    open_document(from_file, json.loads(page.state.download.text))
    for state in (from_file, page.reconnected().state):
        found = state.scene.data
        np.testing.assert_array_equal(found.points, data.points)
        np.testing.assert_array_equal(found.colours, data.colours)
        assert (found.row_names, found.names, found.dates) == (data.row_names, data.names, (1,))
        assert stored(state)["axes"] == ["v2", "v5"]


BOX = [[100, 100], [500, 100], [100, 300], [500, 300]]


def test_residuals_and_projections_follow_the_line_in_hand_until_learn():
    state = prepared(BOX, "pca", residuals=True, projections=True)
    learned(state)
    do(state, "choose", name="own_line", value=True)
    drag(state, [300, 20], [300, 380])
    shown = text_of(state, "details")
    assert "Explained 20.0% Unexplained 80.0% Projections on your line 20.0%" in shown
    assert "13,300 at 90°" in shown
    np.testing.assert_allclose(next(step_tracks(state)).places[1::3, 0], 300)
    learned(state)
    assert "Unexplained 20.0%" in text_of(state, "details")


def test_the_covariance_matrix_has_its_eigenvectors():
    state = prepared([[100, 100], [300, 300], [150, 250], [250, 150]], "pca", covariance=True)
    shown = text_of(state, "details")
    assert "C = 8,330 5,000 5,000 8,330" in shown
    assert "λ₁ = 13,300 v₁ = (0.71, 0.71) λ₂ = 3,330 v₂ = (0.71, −0.71)" in shown
