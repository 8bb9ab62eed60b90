"""Every method on offer gets all that the applet does, and so does one that a student wrote."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.cluster import KMeans as TheirKMeans

from pcasom.app.families import FAMILIES
from pcasom.app.lessons import LessonState, Library
from pcasom.app.state import State, do
from pcasom.app.state.actions.opening import open_document
from pcasom.app.state.overlays import OVERLAYS
from pcasom.app.state.readings import pin_scores
from pcasom.app.views import VIEWS
from pcasom.app.views.film import film
from pcasom.app.views.overlay_marks import step_tracks, still_tracks
from pcasom.app.views.picture import picture
from pcasom.engine import SOM, Method
from tests.app.helpers import click, histories, learned, prepared, stored, text_of
from tests.engine.test_manual import examples

ROOT = Path(__file__).parents[2]
OFFERS = [(key, rule) for key, family in FAMILIES.items() for rule in family.menu]


def goes_through_everything(state, fresh):
    run = learned(state)
    assert len(run.steps) > 1
    assert any(len(track.at(len(run.steps))) for track in film(state, state.focus).tracks)
    for overlay in filter(state.has_use, OVERLAYS):
        do(state, "choose", name=overlay, value=True)
    assert all(isinstance(view.html(state), str) for view in VIEWS.values())
    assert list(step_tracks(state))

    do(state, "pin")
    assert pin_scores(state)[0].fvu == pytest.approx(run.fvu[-1], abs=1e-9)
    assert np.isfinite(next(still_tracks(state)).places).any()

    open_document(fresh, stored(state))
    assert histories(fresh) == histories(state)
    assert picture(fresh) == picture(state)

    do(state, "save_history")
    assert len(state.download.text.splitlines()) == len(run.steps) + 1
    for name in state.shape.exports:
        do(state, "save_export", name=name)
        assert state.download.name == name
    do(state, "undo")
    assert (state.scene.pins, state.run) == ((), run)


@pytest.mark.parametrize("data", ["iris", "iris-all"])
@pytest.mark.parametrize(("tab", "rule"), OFFERS)
def test_each_method_is_drawn_pinned_stored_and_exported(tab, rule, data, capsys):
    state = prepared(data, tab)
    do(state, "set_rule", value=rule)
    goes_through_everything(state, prepared())
    do(state, "save_script")
    exec(state.download.text, {})
    printed = [float(line.split("\t")[1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == pytest.approx(state.run.fvu)


def test_k_means_ends_where_scikit_learns_does_and_is_measured_to_its_centres():
    state = prepared("iris", "som", placing="random")
    do(state, "set_rule", value="kmeans")
    do(state, "set_nodes", value=3)
    points = state.working.points
    theirs = TheirKMeans(3, init=state.model.start, n_init=1, tol=0).fit(points)
    np.testing.assert_allclose(learned(state).steps[-1].nodes, theirs.cluster_centers_)
    total = np.square(points - points.mean(axis=0)).sum()
    assert state.run.fvu[-1] == pytest.approx(theirs.inertia_ / total)
    (track,) = film(state, "som").tracks
    assert track.style.width == 0
    assert "Chain length" not in text_of(state, "details")

    state.tries = 4
    do(state, "compare_starts")
    state.finish()
    assert "k-means starts, 3" in text_of(state, "study")


def test_clicked_nodes_serve_k_means_as_they_served_the_chain():
    state = prepared("ring", "som")
    click(state, [100, 100], [400, 300])
    do(state, "set_rule", value="kmeans")
    assert learned(state).steps[0].nodes.tolist() == [[100, 100], [400, 300]]


def test_the_manuals_own_method_joins_the_menu_of_its_shape():
    own = examples("python.md")["KMedians"]
    state = LessonState(Library.load(), 0, [own])
    do(state, "load_standard", name="iris")
    do(state, "choose", name="tab", value="som")
    do(state, "set_rule", value="kmedians")
    assert type(state.model.method) is own
    goes_through_everything(state, State(methods=[own]))
    with pytest.raises(ValueError, match="rule must be one of: som, kohonenmap, kmeans"):
        open_document(prepared(), stored(state))


class Shapeless(Method):
    pass


@pytest.mark.parametrize(
    ("method", "message"),
    [(SOM, "has a SOM already"), (Shapeless, "Set its `shape`"), (SOM(), "subclass of Method")],
)
def test_a_method_that_cannot_be_offered_is_refused(method, message):
    with pytest.raises(ValueError, match=message):
        State(methods=[method])


def test_only_the_adapters_ask_which_shape_a_record_has():
    asking = re.compile(r"isinstance\([^)]*\w(Step|Method)\b|\b(Chain|Centres|Neural|Nodes)Step\b")
    outside = [path for path in (ROOT / "app").rglob("*.py") if "shapes" not in path.parts]
    assert outside
    assert [path.name for path in outside if asking.search(path.read_text("utf-8"))] == []
