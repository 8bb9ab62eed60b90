"""Each tuned kernel gives what the plain version beside it gives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pcasom.engine import SOM, Cloud, random_start
from pcasom.engine.fast.owners import Search, plain_owners
from pcasom.engine.fast.segments import plain_squared_distances, squared_distances
from pcasom.engine.fast.sums import Sums, plain_sums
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
    found = Sums(cloud, n, method.h(np.arange(-reach, reach + 1))).of(owner)
    for fast, plain in zip(found, plain_sums(cloud, method.neighbourhood(n), owner), strict=True):
        assert_allclose(fast, plain, atol=1e-8)
