"""A map: nodes in the data's space, each with a fixed place on a lattice."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import MAX_MAP_NODES, Indices, Points
from ..cloud import Cloud, Data
from ..fast.owners import Search
from ..fast.segments import residuals, squared_distances
from ..lattice import Lattice
from ..schedule import Schedule
from .nodes import NodesStep, owners

TWISTED_SHARE = 0.02  # of a net's area: less than this lying face down is only a crease


class MapErrors(NamedTuple):
    #: The mean distance from a point to its node.
    quantisation: float
    #: The share of points whose two nearest nodes do not touch on the lattice.
    topographic: float


@dataclass(frozen=True, slots=True, eq=False)
class LatticeStep(NodesStep):
    """The map after `time` updates. Online, the last of them showed the row `sample`."""

    lattice: Lattice
    schedule: Schedule
    time: int = 0
    sample: int | None = None
    winner: int | None = None

    @property
    def radius(self) -> float:
        return self.schedule.radius(self.time)

    @property
    def rate(self) -> float | None:
        return self.schedule.rate(self.time)

    def fvu(self, cloud: Data) -> float:
        if not self.lattice.is_chain:
            return NodesStep.fvu(self, cloud)
        cloud = Cloud.of(cloud)
        cloud.require_spread()
        return float(squared_distances(cloud, self._broken_line(cloud)).sum()) / cloud.total

    def nearest(self, cloud: Data) -> Points:
        if not self.lattice.is_chain:
            return NodesStep.nearest(self, cloud)
        cloud = Cloud.of(cloud)
        return cloud.points - residuals(cloud, self._broken_line(cloud))

    def _broken_line(self, cloud: Cloud) -> Points:
        chain = cloud.centred_nodes(self.nodes, MAX_MAP_NODES)
        return np.vstack([chain, chain[:1]]) if self.lattice.ring else chain

    @property
    def u_matrix(self) -> Points:
        """Each node's mean distance to its neighbours on the lattice, as (rows, columns)."""
        edges, n = self.lattice.edges, len(self.nodes)
        lengths = np.linalg.norm(self.nodes[edges[:, 0]] - self.nodes[edges[:, 1]], axis=1)
        totals = np.bincount(edges.ravel(), lengths.repeat(2), n)
        means: Points = totals / np.maximum(np.bincount(edges.ravel(), minlength=n), 1)
        return means.reshape(self.lattice.rows, -1)

    def hits(self, points: Data) -> Indices:
        """How many points each node owns, as (rows, columns)."""
        counts = np.bincount(owners(points, self.nodes), minlength=len(self.nodes))
        return counts.reshape(self.lattice.rows, -1)

    def errors(self, points: Data) -> MapErrors:
        cloud = Cloud.of(points)
        centred = cloud.centred_nodes(self.nodes, MAX_MAP_NODES)
        first, second = Search(cloud, len(centred)).two_nearest(centred)
        gaps = centred[first]
        gaps -= cloud.centred
        return MapErrors(
            float(np.sqrt(np.einsum("ij,ij->i", gaps, gaps)).mean()),
            float(np.mean(~self.lattice.touch(first, second))),
        )

    @property
    def is_twisted(self) -> bool:
        """Whether part of a net lies face down. Only in the plane has a net two faces."""
        if self.nodes.shape[1] != 2 or self.lattice.is_chain:
            return False
        grid = ((self.nodes - self.nodes[0]) @ np.array([1, 1j])).reshape(self.lattice.rows, -1)
        rising, falling = grid[1:, 1:] - grid[:-1, :-1], grid[1:, :-1] - grid[:-1, 1:]
        areas = (rising.conj() * falling).imag  # the cross product of each cell's diagonals
        lesser_face = min(areas[areas > 0].sum(), -areas[areas < 0].sum())
        return bool(lesser_face > TWISTED_SHARE * np.abs(areas).sum())

    def pulls(self) -> Points:
        """αh: the share of the way to the latest sample that each node went. All 0 if none."""
        if self.winner is None or self.rate is None:
            return np.zeros(len(self.nodes))
        return self.rate * self.lattice.neighbourhood(self.winner, self.radius)

    def before_sample(self, points: Data) -> Points:
        """The nodes just before the latest sample, which may not be those of any record."""
        if self.sample is None:
            return self.nodes
        sample = Cloud.of(points).points[self.sample]
        nodes: Points = sample + (self.nodes - sample) / (1 - self.pulls())[:, None]
        return nodes
