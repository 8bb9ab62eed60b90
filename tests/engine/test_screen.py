"""Single precision and skipped points change no owner, and amended totals do not drift."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcasom.datasets import standard
from pcasom.engine import Cloud, KohonenMap, scattered_start
from pcasom.engine.fast import owners, screen, totals
from pcasom.engine.fast.owners import Search, plain_owners


@pytest.fixture(autouse=True, params=[0, 10**9], ids=["picked", "all-patches"])
def _always_screened(monkeypatch, request):
    monkeypatch.setattr(owners, "SCREENED_FROM_WORK", 0)
    monkeypatch.setattr(screen, "PICKING_COST", request.param)


def assert_follows(cloud, positions, columns=1):
    search = Search(cloud, len(positions[0]), columns)
    for nodes in positions:
        assert_array_equal(search.owners(nodes), plain_owners(cloud, nodes))


@pytest.mark.parametrize("name", ["digits", "swiss-roll", "wine"])
def test_owners_through_a_whole_run(monkeypatch, name):
    monkeypatch.setattr(screen, "BLOCK_PAIRS", 10_000)
    cloud = Cloud(standard(name)[::5])
    history = KohonenMap(7, 11).learn(cloud, scattered_start(cloud, 77))
    assert_follows(cloud, [step.nodes - cloud.centre for step in history], columns=11)


@pytest.mark.parametrize("n", [33, 64, 65, 257, 2500])
@pytest.mark.parametrize("scale", [1e-40, 1, 1e40])
def test_ties_and_calls_too_close_for_single_precision(n, scale):
    random = np.random.default_rng(n)
    cloud = Cloud(random.integers(0, 6, (200, 3)) * scale)
    on_grid = random.integers(0, 12, (n, 3)) * scale / 2 - cloud.centre
    nudges = [random.normal(0, size * scale, (n, 3)) for size in (0, 1e-8, 1e-6, 1e-3, 0.1, 0)]
    assert_follows(cloud, [on_grid + nudge for nudge in nudges])


@pytest.mark.parametrize("rival", [1, 39], ids=["same-patch", "other-patch"])
def test_leads_of_every_size_about_the_round_off(rival):
    random = np.random.default_rng(rival)
    cloud = Cloud(random.normal(size=(4000, 3)) * [1e-5, 1, 1])
    nodes = random.normal(size=(40, 3)) + 20
    nodes[[0, rival]] = [[-1, 0, 0], [1, 0, 0]]
    assert_follows(cloud, [np.roll(nodes, turn, axis=0) for turn in (5, 0, 0, 1, 0)])


@pytest.mark.parametrize("seed", range(6))
def test_nodes_that_creep_rest_and_jump(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.integers(6, 13, 2)
    cloud = Cloud(random.standard_t(3, size=(300, 3 + seed)))
    sizes = random.choice([0, 1e-7, 0.01, 3], (25, rows * columns, 1), p=[0.3, 0.2, 0.495, 0.005])
    moves = sizes * random.normal(size=(25, rows * columns, cloud.dimension))
    assert_follows(cloud, cloud.centred[: rows * columns] + moves.cumsum(axis=0), columns)


def test_nodes_huddle_and_part():
    cloud = Cloud(np.random.default_rng(0).normal(size=(300, 4)))
    assert_follows(cloud, [cloud.centred[:100] * size for size in (1, 0, 1e-7, 1e-5, 1e-3, 1, 1)])


def test_few_points_are_left_in_doubt():
    cloud = Cloud(standard("digits"))
    nodes = cloud.centred[:100] / 2
    _, doubtful = screen.Screen(cloud, 100, 10).owners(nodes, np.square(nodes).sum(axis=1))
    assert len(doubtful) < len(cloud) / 100


@pytest.mark.parametrize("far", [1e4, 1e11, 1e50])
def test_a_far_node_comes_and_goes(far):
    cloud = Cloud(np.random.default_rng(0).normal(size=(300, 4)))
    near = cloud.centred[:40]
    assert_follows(cloud, [near, np.vstack([near[:-1], near[-1] * far]), near])


@pytest.mark.parametrize("copied", [0, 10**6])
def test_amended_totals_are_those_of_a_fresh_sum(monkeypatch, copied):
    monkeypatch.setattr(totals, "COPIED_UP_TO_VALUES", copied)
    random = np.random.default_rng(1)
    cloud = Cloud(random.normal(size=(4000, 30)))
    kept, owner = totals.Totals(cloud, 20), random.integers(20, size=4000)
    for share in (0, 0.3, 0.01, 0.9, 0, 0.2):
        owner = np.where(random.random(4000) < share, random.integers(20, size=4000), owner)
        assert_allclose(kept.of(owner), (cloud.lifted @ np.eye(20)[owner]).T, atol=1e-11)
    assert not kept.of(np.maximum(owner, 1))[0].any()
