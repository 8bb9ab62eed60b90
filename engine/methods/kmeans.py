"""k-means, by Lloyd's iteration: each centre moves to the mean of the points nearest to it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import MAX_NODES, Points
from ..cloud import Cloud, Data
from ..explain import nodes as explain
from ..fast.owners import Search
from ..fast.sums import Sums
from ..history import Learning
from ..method import Method
from ..options import option
from ..shapes.centres import DEFAULT_CENTRES, CentresStep
from ..shapes.nodes import Position
from ..starts import scattered_start
from ..step import Step
from .som import SOM, max_steps_option, moved


def centres_option(default: int) -> int:
    help = "How many random points start as centres, if none have been placed."
    return option(default, low=1, high=MAX_NODES, label="Centres", help=help)


@dataclass(frozen=True)
class KMeans(Method):
    """The batch SOM with no neighbours. A start that is given sets the number of centres."""

    centres: int = centres_option(DEFAULT_CENTRES)
    max_steps: int = max_steps_option(300)

    shape = CentresStep
    title = "k-means"

    def default_start(self, points: Data, seed: int = 0) -> Points:
        return scattered_start(points, self.centres, seed)

    def updates(self, cloud: Cloud, start: Points, seed: int) -> Learning:
        at = Position.of(cloud, start)
        search, sums = Search(cloud, len(start)), Sums(cloud, len(start), np.ones(1))
        caption = explain.captions(cloud, "centre", shared=False)
        owner, changed = search.owners(at.centred), 0
        for _ in range(self.max_steps):
            at = moved(cloud, at, *sums.of(owner))
            yield CentresStep(at.nodes, caption=caption(changed))
            former, owner = owner, search.owners(at.centred)
            changed = int(np.count_nonzero(owner != former))
            if not changed:
                return explain.SETTLED
        return explain.out_of_steps(self.max_steps)

    def next_nodes(self, points: Data, nodes: ArrayLike) -> Points:
        """Where one update takes the centres."""
        return SOM(radius=0).next_nodes(points, nodes)

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        mean = explain.worked_mean(
            cloud, previous, step, lambda node, others: 1.0 * (others == node)
        )
        return [r"y_i \leftarrow z_i / n_i", *mean]
