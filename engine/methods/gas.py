"""Neural gas: a map with no lattice. A point pulls on each centre by that centre's rank.

    yᵢ ← Σ w x / Σ w,   where w = exp(−rank / λ), and a point's nearest centre has rank 0

λ shrinks until only the nearest centre is pulled, and k-means finishes.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Points
from ..cloud import Cloud, Data
from ..explain import maps as explain
from ..fast.ranks import ranked_sums
from ..history import Learning
from ..method import Method
from ..schedule import Schedule
from ..shapes.gas import GasStep
from ..shapes.nodes import Position, start_nodes
from ..starts import scattered_start
from ..step import Start, Step
from .kmeans import KMeans, centres_option
from .kohonen import shrinking_steps_option
from .som import moved

LAST_RADIUS = 0.01


@dataclass(frozen=True)
class NeuralGas(Method):
    """A start that is given sets the number of centres."""

    centres: int = centres_option(30)
    shrinking_steps: int = shrinking_steps_option()

    shape = GasStep
    title = "Neural gas"

    def default_start(self, points: Data, seed: int = 0) -> Points:
        return scattered_start(points, self.centres, seed)

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        """From a record of the same schedule, λ goes on from where it was."""
        at = Position.of(cloud, start_nodes(cloud, start))
        ranks = np.arange(len(at.nodes))
        schedule = Schedule(self.shrinking_steps, (len(ranks) / 2, LAST_RADIUS))
        time = start.time if isinstance(start, GasStep) and start.schedule == schedule else 0
        yield GasStep(at.nodes, schedule, time, caption=explain.gas_opening(len(ranks)))

        while time < schedule.length:
            time += 1
            radius = schedule.radius(time)
            at = moved(cloud, at, *ranked_sums(cloud, at.centred, np.exp(-ranks / radius)))
            yield GasStep(at.nodes, schedule, time, caption=explain.gas_caption(radius))

        finish = KMeans().updates(cloud, at.nodes, seed)
        while True:
            try:
                step = next(finish)
            except StopIteration as end:
                stop: str = end.value
                return stop
            time += 1
            yield GasStep(step.rows, schedule, time, caption=explain.K_MEANS + step.caption)

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        if isinstance(step, GasStep) and step.radius:
            return explain.gas_working(step)
        return KMeans().working(cloud, previous, step)
