"""What the models made of nodes share."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import MAX_MAP_NODES, MAX_NODES, Indices, Points
from ..cloud import Cloud, Data
from ..fast.owners import TIE, Search
from ..step import Start, Step
from ..wording import counted


def owners(points: Data, nodes: ArrayLike) -> Indices:
    """The index of each point's nearest node. A tie goes to the lowest index."""
    cloud = Cloud.of(points)
    centred = cloud.centred_nodes(nodes, MAX_MAP_NODES)
    return Search(cloud, len(centred)).owners(centred)


class Position(NamedTuple):
    """The `nodes` that a run shows, and the `centred` ones that it works on.

    Working on centred nodes keeps the round-off of a large offset out of the run.
    """

    nodes: Points
    centred: Points

    @classmethod
    def of(cls, cloud: Cloud, nodes: ArrayLike) -> "Position":
        centred = cloud.centred_nodes(nodes)
        return cls(np.array(nodes, dtype=np.float64), centred)

    def has_collapsed(self, cloud: Cloud) -> bool:
        """Whether several nodes all lie at one place."""
        spread = np.square(self.centred - self.centred[0]).max()
        return len(self.nodes) > 1 and spread <= TIE * cloud.variance


@dataclass(frozen=True, slots=True, eq=False)
class NodesStep(Step):
    """Unless a subclass says otherwise, a point's nearest place is its nearest node."""

    nodes: Points

    opening: ClassVar[str] = "Learning starts with {}."
    noun: ClassVar[str] = "node"

    def fvu(self, cloud: Data) -> float:
        cloud = Cloud.of(cloud)
        cloud.require_spread()
        gaps = (self.nodes - cloud.centre)[owners(cloud, self.nodes)]
        gaps -= cloud.centred
        return float(np.vdot(gaps, gaps)) / cloud.total

    def nearest(self, cloud: Data) -> Points:
        return self.nodes[owners(cloud, self.nodes)]

    @property
    def rows(self) -> Points:
        return self.nodes

    @classmethod
    def at_start(cls, cloud: Cloud, start: Start) -> Step:
        nodes = start_nodes(cloud, start)
        return cls(nodes, caption=cls.opening.format(counted(len(nodes), cls.noun)))


def start_nodes(cloud: Cloud, start: Start, most: int = MAX_NODES) -> Points:
    """The nodes of an array or of a record, checked."""
    if isinstance(start, NodesStep):
        start = start.nodes
    elif isinstance(start, Step):
        raise ValueError("Nodes cannot continue from axes. Give start nodes.")
    cloud.centred_nodes(start, most)
    return np.array(start, dtype=np.float64)
