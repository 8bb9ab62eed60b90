"""A gas: centres that have no lattice, and whose edges come from the data."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Indices
from ..cloud import Cloud, Data
from ..fast.owners import Search
from ..schedule import Schedule
from .centres import CentresStep


@dataclass(frozen=True, slots=True, eq=False)
class GasStep(CentresStep):
    """The centres after `time` updates."""

    schedule: Schedule
    time: int = 0

    @property
    def radius(self) -> float:
        """λ, which is counted in ranks. It is 0 once k-means has taken over."""
        return self.schedule.radius(self.time) if self.time <= self.schedule.length else 0.0

    def edges(self, points: Data) -> Indices:
        """The (edges, 2) pairs of centres that are the two nearest to some point."""
        cloud, n = Cloud.of(points), len(self.nodes)
        first, second = Search(cloud, n).two_nearest(cloud.centred_nodes(self.nodes))
        codes = np.unique(np.minimum(first, second) * n + np.maximum(first, second))
        pairs = np.column_stack(np.divmod(codes, n))
        edges: Indices = pairs[pairs[:, 0] != pairs[:, 1]]
        return edges
