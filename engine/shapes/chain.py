"""A chain: the broken line through a row of nodes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Points, checked_rows
from ..cloud import Cloud, Data
from ..fast.owners import Search
from ..fast.segments import residuals, squared_distances
from ..starts import pca_start
from ..step import Frozen
from .nodes import NodesStep

GROWTH_MARK = "growth"
DEFAULT_NODES = 10
NEGLIGIBLE_FVU = 1e-24  # below this, a difference of errors is round-off


@dataclass(frozen=True, slots=True, eq=False)
class Growth(Frozen):
    """The choice behind a new node. Index 0 is the chain's first end, and 1 its last."""

    candidates: Points
    loads: Points
    chosen: int


@dataclass(frozen=True, slots=True, eq=False)
class ChainStep(NodesStep):
    growth: Growth | None = None

    opening = "The chain starts with {}."

    def fvu(self, cloud: Data) -> float:
        return chain_fvu(cloud, self.nodes)

    def nearest(self, cloud: Data) -> Points:
        cloud = Cloud.of(cloud)
        return cloud.points - residuals(cloud, cloud.centred_nodes(self.nodes))

    @classmethod
    def default_start(cls, cloud: Cloud, seed: int) -> Points:
        return pca_start(cloud, DEFAULT_NODES)


def chain_fvu(points: Data, nodes: ArrayLike) -> float:
    """The fraction of variance unexplained by the broken line through `nodes`, ends included."""
    cloud = Cloud.of(points)
    cloud.require_spread()
    return float(squared_distances(cloud, cloud.centred_nodes(nodes)).sum()) / cloud.total


def chain_length(nodes: ArrayLike) -> float:
    """The length of the broken line through `nodes`."""
    edges = np.diff(checked_rows(nodes, "nodes"), axis=0)
    return float(np.linalg.norm(edges, axis=1).sum())


def topographic_error(points: Data, nodes: ArrayLike) -> float:
    """The share of points whose two nearest nodes are not neighbours in the chain."""
    cloud = Cloud.of(points)
    chain = cloud.centred_nodes(nodes)
    first, second = Search(cloud, len(chain)).two_nearest(chain)
    return int(np.count_nonzero(np.abs(second - first) > 1)) / len(cloud)
