"""Each tuned kernel gives what the plain version beside it gives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcasom.engine import SOM, Cloud, random_start
from pcasom.engine.fast.owners import Search, plain_owners
from pcasom.engine.fast.segments import plain_squared_distances, squared_distances
from pcasom.engine.fast.sums import Sums, plain_sums
from pcasom.engine.fast.triangle import plain_triangle, triangle
from tests.engine.samples import wave


@pytest.fixture(
    params=[(50, 2, 1), (300, 2, 7), (500, 2, 40), (5_000, 2, 70), (3_000, 3, 9), (400, 70, 12)],
    ids=str,
)
def case(request):
    m, d, n = request.param
    cloud = Cloud(wave(m, d))
    return cloud, cloud.centred_nodes(random_start(cloud, n))


def test_owners(case):
    cloud, nodes = case
    assert_array_equal(Search(cloud, len(nodes)).owners(nodes), plain_owners(cloud, nodes))


def test_distances_to_a_chain_also_after_one_node_has_moved(case):
    cloud, nodes = case
    for _ in range(2):
        assert_allclose(
            squared_distances(cloud, nodes), plain_squared_distances(cloud, nodes), atol=1e-7
        )
        nodes[len(nodes) // 2] += 30


@pytest.mark.parametrize("radius", [0, 3])
def test_sums(case, radius):
    cloud, nodes = case
    n, method, owner = len(nodes), SOM(radius=radius), plain_owners(cloud, nodes)
    reach = min(radius, n - 1)
    sums = Sums(cloud, n, method.h(np.arange(-reach, reach + 1)))
    for _ in range(3):  # a few points change owner each time
        expected = plain_sums(cloud, method.neighbourhood(n), owner)
        for fast, plain in zip(sums.of(owner), expected, strict=True):
            assert_allclose(fast, plain, atol=1e-8)
        owner = np.concatenate([(owner[:9] + 1) % n, owner[9:]])


@pytest.mark.parametrize("smallest", [0.5, 0.05, 1e-3, 1e-6, 1e-10])
def test_the_triangle_keeps_even_the_smallest_singular_value(smallest):
    random = np.random.default_rng(0)
    left, right = (np.linalg.qr(random.normal(size=(m, 20))).Q for m in (4_000, 20))
    sizes = np.geomspace(1, smallest, 20)
    rows = np.insert(left * sizes @ right, 3, 0, axis=1)
    for factor in triangle(rows), plain_triangle(rows):
        assert_allclose(np.linalg.svdvals(factor), [*sizes, 0], rtol=0, atol=1e-14)
        assert_allclose(factor.T @ factor, rows.T @ rows, rtol=0, atol=1e-14)
