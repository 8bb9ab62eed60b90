"""The batch self-organizing map on a chain.

Each point goes to its nearest node. If node j then owns nⱼ points of sum zⱼ, every node moves:

    yᵢ ← Σⱼ hᵢⱼzⱼ / Σⱼ hᵢⱼnⱼ,   where hᵢⱼ = max(0, 1 − |i − j| / (radius + 1))
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import MAX_NODES, Indices, Points, checked_whole
from ..cloud import Cloud, Data
from ..explain import nodes as explain
from ..fast.owners import Search
from ..fast.sums import Sums
from ..history import Learning
from ..method import Method
from ..options import option
from ..shapes.chain import ChainStep
from ..shapes.nodes import Position, owners
from ..step import Step


def moved(cloud: Cloud, at: Position, sums: Points, counts: Points) -> Position:
    """Each node at its sum divided by its count. A node whose count is 0 stays put."""
    divisors = counts[:, None]
    if np.count_nonzero(counts) == len(counts):
        centred = sums / divisors
        return Position(centred + cloud.centre, centred)
    centred = np.divide(sums, divisors, out=at.centred.copy(order="F"), where=divisors > 0)
    return Position(np.where(divisors > 0, centred + cloud.centre, at.nodes), centred)


def max_steps_option(default: int) -> int:
    return option(
        default,
        low=1,
        high=1000,
        label="Maximum number of steps",
        help="Learning stops after this many updates, or sooner if no point changes owner.",
    )


@dataclass(frozen=True)
class ChainMethod(Method):
    """The rule and the loop that SOM and GSOM share."""

    radius: int = option(
        3,
        low=0,
        high=MAX_NODES,
        label="Neighbourhood radius",
        help="How many nodes on each side share a node's points. 0 is k-means; more is stiffer.",
    )

    shape = ChainStep

    def h(self, gaps: Indices) -> Points:
        """How strongly a node pulls on those that lie `gaps` places along the chain."""
        weights: Points = np.maximum(0.0, 1 - np.abs(gaps) / (self.radius + 1))
        return weights

    def settle(
        self, cloud: Cloud, at: Position, max_steps: int
    ) -> Generator[Step, None, tuple[Position, Indices, bool]]:
        """Yield batch updates. Return the last position, its owners, and whether they settled."""
        n = len(at.nodes)
        search, sums = Search(cloud, n), self._sums(cloud, n)
        caption = explain.captions(cloud, "node", shared=self.radius > 0 and n > 1)
        owner, changed = search.owners(at.centred), 0
        for _ in range(max_steps):
            at = moved(cloud, at, *sums.of(owner))
            yield ChainStep(at.nodes, caption=caption(changed))
            former, owner = owner, search.owners(at.centred)
            changed = int(np.count_nonzero(owner != former))
            if not changed:
                break
        return at, owner, not changed

    def next_nodes(self, points: Data, nodes: ArrayLike) -> Points:
        """Where one batch update takes the nodes."""
        cloud = Cloud.of(points)
        at = Position.of(cloud, nodes)
        return moved(cloud, at, *self._sums(cloud, len(at.nodes)).of(owners(cloud, nodes))).nodes

    def neighbourhood(self, n: int) -> Points:
        """The (n, n) weights hᵢⱼ."""
        indices = np.arange(checked_whole(n, "The number of nodes", 0, MAX_NODES))
        return self.h(indices[:, None] - indices)

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        return explain.som_working(cloud, previous, step, self.radius, self.h)

    def _sums(self, cloud: Cloud, n: int) -> Sums:
        reach = min(self.radius, n - 1)
        return Sums(cloud, n, self.h(np.arange(-reach, reach + 1)))


@dataclass(frozen=True)
class SOM(ChainMethod):
    """A chain of fixed length, which learns until no point changes owner."""

    max_steps: int = max_steps_option(100)

    def updates(self, cloud: Cloud, start: Points, seed: int) -> Learning:
        at, _, settled = yield from self.settle(cloud, Position.of(cloud, start), self.max_steps)
        if at.has_collapsed(cloud):
            return explain.COLLAPSED
        return explain.SETTLED if settled else explain.out_of_steps(self.max_steps)
