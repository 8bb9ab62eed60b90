"""Methods and rules that a student writes."""

from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcasom.engine import (
    PCA,
    AxesStep,
    ChainStep,
    Method,
    Network,
    Oja,
    Reason,
    compare_starts,
    option,
)
from tests.engine.neural.clouds import scaled
from tests.engine.samples import tilted, wave
from tests.engine.test_manual import examples


def test_the_manuals_method_learns_goes_on_and_compares_starts():
    method, points = examples("python.md")["KMedians"], wave()
    whole, short = method().learn(points), method(rounds=1).learn(points)
    owner = np.square(points[:, None] - whole[-1].nodes).sum(axis=2).argmin(axis=1)
    assert_array_equal(whole[-1].nodes, [np.median(points[owner == j], axis=0) for j in range(5)])
    assert not np.array_equal(whole[1].nodes, whole[-1].nodes)
    assert (whole.stop, whole.stop.reason) == ("No centre moves any more.", Reason.OTHER)
    assert_array_equal(method().learn(points, short[-1])[-1].nodes, whole[-1].nodes)
    assert compare_starts(method(), points, nodes=3, tries=2).starts.shape == (2, 3, 2)
    assert method().working(whole.cloud, whole[0], whole[1]) == []
    assert (method.title, PCA.title) == ("k-medians", "PCA")


def test_a_method_of_axes_receives_a_direction_and_may_return_nothing():
    class Power(Method):
        shape = AxesStep

        def updates(self, cloud, directions, seed):
            directions = directions @ cloud.centred.T @ cloud.centred
            yield AxesStep(cloud.centre, directions / np.linalg.norm(directions))

    history = Power().learn(tilted())
    assert_allclose(history.fvu, PCA().learn(tilted()).fvu[:2])
    assert history.stop == "The method has ended."


def test_a_method_may_write_its_whole_run():
    @dataclass(frozen=True)
    class Shift(Method):
        by: float = option(1.0, label="Shift", help="How far.")

        def default_start(self, points, seed=0):
            return np.eye(2)

        def working(self, cloud, previous, step):
            return ["y + 1"]

        def _run(self, cloud, start, seed):
            yield ChainStep(start)
            yield ChainStep(start + self.by)
            return "Shifted."

    history = Shift().learn(wave())
    assert (history[-1].nodes.tolist(), history.stop) == ([[2, 1], [1, 2]], "Shifted.")


def test_what_a_method_lacks_is_named():
    with pytest.raises(TypeError, match="a shape"):
        type("Bare", (Method,), {})().learn(wave())
    with pytest.raises(TypeError, match="Give Idle a generator"):
        type("Idle", (Method,), {"shape": ChainStep})().learn(wave())


@pytest.mark.parametrize("online", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        lambda w, x: np.tanh(w @ x) @ x.T - np.square(w @ x).sum() * w,
        lambda w, x: (w @ x) ** 3 @ x.T / 9 - w,
        lambda w, x: np.sign(w @ x) @ x.T / x.shape[1] - w,
    ],
    ids=["a sum", "with a decay", "a mean"],
)
def test_a_rule_that_is_not_quadratic_never_learns_from_the_covariance(change, online):
    class Mine(Oja):
        def change(self, network, x):
            return Network(change(network.weights, x))

    method, samples = Mine(max_iterations=6, online=online), scaled(wave())
    history = method.learn(wave())
    assert len(history) == 7
    w = history[0].weights
    for step in history[1:]:
        shown = samples[[step.sample]] if online else samples
        w = w + step.rate * np.mean([change(w, x[:, None]) for x in shown], axis=0)
        assert_allclose(step.weights, w)
    assert method.working(history.cloud, history[0], history[1])


def test_the_manuals_rule_learns():
    history = examples("neural.md")["squashed"]
    assert history.fvu[-1] < history.fvu[0]
