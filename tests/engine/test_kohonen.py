"""Kohonen maps against a plain transcription of their rules, and against known answers."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA

from pcasom.datasets import standard
from pcasom.engine import (
    Cloud,
    KohonenMap,
    Lattice,
    Reason,
    chain_fvu,
    compare_starts,
    plane_start,
    scattered_start,
)
from pcasom.engine.fast.online import OnlineMap, plain_update
from pcasom.engine.fast.smoothing import Smoothing, plain_smoothed
from tests.engine.samples import tilted, wave
from tests.engine.test_manual import examples

LATTICES = {
    "square": {"rows": 4, "columns": 7},
    "hexagonal": {"rows": 5, "columns": 4, "hexagonal": True},
    "two hexagonal columns": {"rows": 6, "columns": 2, "hexagonal": True},
    "chain": {"rows": 1, "columns": 9},
    "upright chain": {"rows": 9, "columns": 1},
    "ring": {"rows": 1, "columns": 8, "ring": True},
}
every_lattice = pytest.mark.parametrize("options", LATTICES.values(), ids=LATTICES)


def gaps(rows, columns, hexagonal=False, ring=False):
    """The distance on the lattice between every two nodes."""
    shift, height = (0.5, 3**0.5 / 2) if hexagonal else (0, 1)
    places = [
        c + shift * (r % 2) + 1j * height * r for r, c in product(range(rows), range(columns))
    ]
    straight = np.abs(np.subtract.outer(places, places))
    return np.minimum(straight, columns - straight) if ring else straight


def distances(points, nodes):
    return np.linalg.norm(points[:, None] - nodes, axis=2)


def first_radius(options):
    return max(options["rows"], options["columns"]) / 2


@every_lattice
@pytest.mark.parametrize("d", [2, 5])
def test_batch_learning_follows_the_rule(options, d):
    points = wave(300, d)
    nodes = scattered_start(points, options["rows"] * options["columns"], seed=1)
    history = KohonenMap(**options).learn(points, nodes)
    radii = [*np.geomspace(first_radius(options), 1, 30), *[1] * 20]
    for step, radius in zip(history[1:], radii, strict=False):
        owner = distances(points, nodes).argmin(axis=1)
        shares = np.exp(-(gaps(**options)[:, owner] ** 2) / (2 * radius**2))
        nodes = shares @ points / shares.sum(axis=1, keepdims=True)
        assert_allclose(step.nodes, nodes, rtol=1e-11)
        assert step.radius == pytest.approx(radius)
    is_settled = (distances(points, nodes).argmin(axis=1) == owner).all()
    assert history.stop.reason is (Reason.SETTLED if is_settled else Reason.LIMIT)
    assert len(history) > 30 if is_settled else len(history) == 51


@every_lattice
def test_online_learning_follows_the_rule(options):
    points, method = wave(70, 3), KohonenMap(**options, online=True, samples=400)
    records = {step.time: step for step in method.learn(points, seed=4)}
    nodes, random = records[0].nodes, np.random.RandomState(4)
    order = np.concatenate([random.permutation(70) for _ in range(6)])
    radii, rates = np.geomspace(first_radius(options), 1, 400), np.geomspace(0.5, 0.01, 400)
    for time, row, radius, rate in zip(range(1, 401), order, radii, rates, strict=False):
        before, winner = nodes, distances(points[[row]], nodes).argmin()
        h = np.exp(-(gaps(**options)[winner] ** 2) / (2 * radius**2))
        nodes = nodes + rate * h[:, None] * (points[row] - nodes)
        if step := records.get(time):
            assert (step.sample, step.winner, step.rate) == (row, winner, pytest.approx(rate))
            assert_allclose(step.nodes, nodes, rtol=1e-11)
            assert_allclose(step.before_sample(points), before, rtol=1e-11)
    assert {*range(31), 400} < set(records)


@every_lattice
def test_the_kernels_match_their_plain_versions(options):
    cloud, lattice = Cloud(wave(200, 3)), Lattice(**options)
    owner = np.random.default_rng(0).integers(len(lattice), size=200)
    found = Smoothing(cloud, lattice).of(owner, 1.7)
    for fast, plain in zip(found, plain_smoothed(cloud, lattice, owner, 1.7), strict=True):
        assert_allclose(fast, plain, atol=1e-9)
    nodes = cloud.centred[: len(lattice)]
    net = OnlineMap(cloud, lattice, nodes)
    net.show(150, 1.7, 0.3)
    assert_allclose(net.nodes, plain_update(lattice, nodes, cloud.centred[150], 1.7, 0.3))


@every_lattice
def test_what_is_read_off_a_map(options):
    points, shape = tilted(200, 3), (options["rows"], options["columns"])
    step = KohonenMap(**options).learn(points, scattered_start(points, np.prod(shape)))[0]
    beside = np.isclose(gaps(**options), 1)
    u_matrix = (distances(step.nodes, step.nodes) * beside).sum(axis=1) / beside.sum(axis=1)
    assert_allclose(step.u_matrix, u_matrix.reshape(shape))
    first, second = distances(points, step.nodes).argsort(axis=1)[:, :2].T
    assert_array_equal(step.hits(points), np.bincount(first).reshape(shape))
    assert step.errors(points) == pytest.approx(
        (
            distances(points, step.nodes).min(axis=1).mean(),
            (gaps(**options)[first, second] > 1.5).mean(),
        )
    )


def test_a_chain_is_measured_to_its_line_and_a_ring_is_closed():
    points = standard("ring")
    chain = KohonenMap(1, 12).learn(points)[-1]
    assert chain.fvu(points) == pytest.approx(chain_fvu(points, chain.nodes))
    ring = KohonenMap(1, 12, ring=True).learn(points)[-1]
    assert ring.fvu(points) == pytest.approx(chain_fvu(points, ring.nodes[[*range(12), 0]]))
    assert ring.errors(points).topographic == 0


@pytest.mark.parametrize(("rows", "columns"), [(4, 9), (9, 4), (5, 5)])
def test_the_start_lies_on_the_principal_plane(rows, columns):
    points = tilted(100, 4)
    oracle = PCA(svd_solver="full").fit(points)
    scores = oracle.transform(plane_start(points + 1e9, rows, columns) - 1e9)
    assert_allclose(scores.mean(axis=0), 0, atol=1e-6)
    assert_allclose(scores.var(axis=0), [*oracle.explained_variance_[:2], 0, 0], atol=1e-3)
    along_first = np.ptp(scores[:, 0].reshape(rows, columns), axis=1 if columns >= rows else 0)
    assert (along_first > 100).all()


def test_one_variable_and_one_node_are_enough():
    points = np.arange(20.0)[:, None]
    assert KohonenMap(3, 4).learn(points)[-1].nodes.shape == (12, 1)
    lone = KohonenMap(1, 1).learn(points)[-1]
    assert (lone.nodes, lone.u_matrix, lone.errors(points)) == (9.5, 0, (5, 0))


def test_digits_are_mapped_at_least_as_well_as_by_minisom():
    digits = standard("digits")
    errors = KohonenMap(15, 15).learn(digits)[-1].errors(digits)
    assert errors.quantisation == pytest.approx(19.4, abs=0.1)  # MiniSom: 19.8
    assert errors.topographic == pytest.approx(0.013, abs=0.004)  # MiniSom: 0.029


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "least", "most"),
    [({"first_radius": 1.0}, 24, 36), ({}, 0, 5), ({"online": True, "samples": 4000}, 0, 1)],
)
def test_a_shrinking_radius_avoids_twists(options, least, most):
    result = compare_starts(KohonenMap(**options), standard("square"), tries=40)
    assert least <= sum(trial.twisted for trial in result.random) <= most
    assert not result.pca.twisted


def test_a_twist_is_a_net_that_shows_both_faces():
    points, method = standard("square"), KohonenMap(4, 4)
    flat = plane_start(points, 4, 4).reshape(4, 4, 2)
    bow_tie = np.concatenate([flat[:2], flat[2:, ::-1]])
    nets = flat, flat[::-1], bow_tie
    found = [next(method.steps(points, net.reshape(-1, 2))).is_twisted for net in nets]
    assert found == [False, False, True]


@pytest.mark.parametrize("online", [False, True])
def test_learning_again_takes_up_the_schedule_unless_it_has_changed(online):
    points, method = wave(), KohonenMap(3, 5, online=online, samples=300)
    whole = method.learn(points)
    again = method.learn(points, whole[10])
    assert (again[1].time, again[1].radius) == (11, whole[11].radius)
    assert method.learn(points, whole[-1])[1].radius == 1
    wider = KohonenMap(3, 5, online=online, first_radius=4.0)
    assert wider.learn(points, whole[-1])[1].radius == 4


@pytest.mark.parametrize(("side", "online"), [(20, False), (20, True), (50, False)])
def test_two_runs_on_digits_fit_in_one_history(side, online):
    history = KohonenMap(side, side, online=online, samples=1000).learn(standard("digits")[::9])
    assert 2 * sum(step.nbytes for step in history) < 64 * 2**20
    assert len(history) > 20


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: KohonenMap(50, 51), "at most 2,500 nodes, and 50 × 51 would make 2,550"),
        (lambda: KohonenMap(2, 9, ring=True), "one row"),
        (lambda: KohonenMap(first_radius=1e-200), "First radius"),
        (lambda: KohonenMap(2, 3).learn(wave(), wave()[:5]), "2 × 3 nodes .* not 5"),
        (lambda: plane_start(wave(), 0, 3), "Rows"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_the_manuals_example_runs():
    names = examples("maps.md")
    assert (names["grid"].u_matrix.shape, names["gas"].nodes.shape) == ((15, 20), (10, 64))
