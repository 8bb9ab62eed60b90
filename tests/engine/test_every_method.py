"""What holds for every method that the engine exports. A new one joins by itself."""

import dataclasses
import inspect
import pickle
import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from latex2mathml.converter import convert
from numpy.testing import assert_allclose, assert_array_equal

from pcasom import engine
from pcasom.engine import Cloud, Method, NodesStep, Reason
from tests.engine import transcription
from tests.engine.samples import geometry, tilted

BASES = (Method, engine.ChainMethod, engine.NeuralMethod)


class LabelledDCA(engine.DCA):
    """Its classes are the places in the lower and the upper half of their order."""

    def steps(self, points, start=None, seed=0):
        ranks = np.unique(Cloud.of(points).points, axis=0, return_inverse=True)[1]
        return super().steps(points, start, seed, labels=ranks > ranks.max() / 2)


KINDS = [
    LabelledDCA if kind is engine.DCA else kind
    for kind in (getattr(engine, name) for name in engine.__all__)
    if inspect.isclass(kind) and issubclass(kind, Method) and kind not in BASES
]


@pytest.fixture(params=KINDS, ids=lambda kind: kind.__name__)
def method(request):
    return request.param()


def drawn(history):
    return np.vstack([geometry(step) for step in history])


def is_sentence(text):
    return text.endswith(".") and not text[0].islower() and not re.search(r"\b(nan|inf)\b", text)


def test_the_methods_are_found():
    assert {"PCA", "SOM", "GSOM", "Oja", "APEX"} <= {kind.__name__ for kind in KINDS}


def test_the_same_seed_gives_the_same_run_from_an_array_a_list_or_a_cloud(method):
    first = method.learn(tilted(), seed=5)
    for points in tilted().tolist(), np.asfortranarray(tilted()), Cloud(tilted()):
        again = method.learn(points, seed=5)
        assert_array_equal(drawn(again), drawn(first))
        assert [step.caption for step in again] == [step.caption for step in first]


def test_no_start_means_the_default_start(method):
    given_start = method.learn(tilted(), method.default_start(tilted(), 3), seed=3)
    assert_array_equal(drawn(method.learn(tilted(), seed=3)), drawn(given_start))


def test_inputs_are_neither_changed_nor_kept(method):
    points, start = tilted(), np.array(method.default_start(tilted()))
    expected = method.learn(points, start)
    assert_array_equal(points, tilted())
    assert_array_equal(start, method.default_start(tilted()))
    run = method.steps(points, start)
    points[:], start[:] = 0, 0
    assert_array_equal(drawn(run), drawn(expected))


def test_records_are_immutable(method):
    for step in method.learn(tilted()):
        values = [getattr(step, field.name) for field in dataclasses.fields(step)]
        arrays = [value for value in values if isinstance(value, np.ndarray)]
        assert not any(array.flags.writeable for array in arrays)
        assert step.nbytes >= geometry(step).nbytes
        with pytest.raises(dataclasses.FrozenInstanceError):
            step.caption = ""


def test_a_history_can_be_pickled(method):
    history = method.learn(tilted())
    copy = pickle.loads(pickle.dumps(history))
    assert_array_equal(copy.fvu, history.fvu)
    assert (copy.stop, copy.stop.reason) == (history.stop, history.stop.reason)


@pytest.mark.parametrize("d", [2, 3])
def test_fvu_is_measured_to_the_nearest_places(method, d):
    points = tilted(d=d)
    history = method.learn(points)
    expected = [transcription.fvu(points, step.nearest(points)) for step in history]
    assert_allclose(history.fvu, expected)


@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 1e9), (1e-6, 0), (1e6, 0), (1e-40, 0), (1e40, 0)]
)
def test_shift_and_scale_change_nothing(method, scale, offset):
    plain, moved = method.learn(tilted()), method.learn(tilted() * scale + offset)
    assert len(moved) == len(plain)
    assert_allclose(moved.fvu, plain.fvu, rtol=1e-6)
    has_nodes = isinstance(plain[0], NodesStep)
    restored = (drawn(moved) - offset) / scale if has_nodes else drawn(moved)
    assert_allclose(restored, drawn(plain), atol=1e-5)


def test_learning_again_starts_from_the_record_given(method):
    last = method.learn(tilted())[-1]
    assert_allclose(geometry(method.learn(tilted(), last)[0]), geometry(last), atol=1e-15)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(
    places=st.lists(st.tuples(*[st.integers(0, 5)] * 2), min_size=2, max_size=9).filter(
        lambda places: len(set(places)) > 1
    ),
    scale=st.sampled_from([1, 0.1, 77.7]),
    seed=st.integers(0, 2**32 - 1),
)
def test_a_few_awkward_points_give_a_finite_explained_run(kind, places, scale, seed):
    history = kind().learn(np.array(places) * scale, seed=seed)
    assert np.isfinite(drawn(history)).all()
    assert np.isfinite(history.fvu).all()
    assert (history.fvu >= 0).all()
    assert all(is_sentence(step.caption) for step in history)
    assert is_sentence(history.stop)
    assert history.stop.reason is not Reason.OTHER
    assert {type(step) for step in history} == {kind.shape}


def test_the_working_is_a_few_short_lines_that_typeset(method):
    cloud = Cloud(tilted())
    for previous, step in pairwise([None, *method.learn(cloud)[:25]]):
        lines = method.working(cloud, previous, step)
        assert 1 <= len(lines) <= 5
        for line in lines:
            shown = "".join(ElementTree.fromstring(convert(line)).itertext())
            assert "\\" not in shown
            assert len(shown) <= 36


@pytest.mark.parametrize(
    ("points", "advice"),
    [([], "Add some points"), ([[1, 2]], "Add another"), ([[0.1, 0.1]] * 3, "Add a point")],
)
def test_too_little_data_is_refused_at_once_with_advice(method, points, advice):
    for start in None, [[0, 0], [1, 1]]:
        with pytest.raises(ValueError, match=advice):
            method.steps(points, start)


@pytest.mark.parametrize("start", [[[1, 2, 3], [4, 5, 6]], [[1, np.nan], [2, 3]], "ab", [1, 2]])
def test_a_malformed_start_is_refused_at_once(method, start):
    with pytest.raises(ValueError, match=r"Give the|Remove those"):
        method.steps(tilted(), start)


@pytest.mark.parametrize("seed", [-1, 2**32, 1.5, None, "1"])
def test_a_seed_is_checked_even_if_unused(method, seed):
    with pytest.raises(ValueError, match="The seed"):
        method.steps(tilted(), method.default_start(tilted()), seed)


def test_options_take_their_bounds_and_nothing_beyond(method):
    assert list(method.options()) == [field.name for field in dataclasses.fields(method)]
    assert all(getattr(method, name) == each.default for name, each in method.options().items())
    if isinstance(method, engine.KohonenMap):
        method = dataclasses.replace(method, rows=1, columns=1)  # their product has a bound too
    for name, option in method.options().items():
        assert is_sentence(option.help)
        for good in option.low, option.high:
            value = getattr(
                dataclasses.replace(method, **{name: np.array(good, option.kind)[()]}), name
            )
            assert (value, type(value)) == (good, option.kind)
        wrong_kind = {int: 1.5, float: True, bool: 1}[option.kind]
        for bad in option.low - 1, option.high + 1, np.nan, np.inf, 10**400, "1", None, wrong_kind:
            with pytest.raises(ValueError, match=re.escape(option.label)):
                dataclasses.replace(method, **{name: bad})
