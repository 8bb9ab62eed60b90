"""The growing self-organizing map: a chain that learns, then adds a node at one end."""

from dataclasses import dataclass

import numpy as np

from ..arrays import MAX_NODES, Indices, Points, seeded
from ..cloud import Cloud, Data
from ..explain import nodes as explain
from ..fast.owners import TIE
from ..fast.segments import squared_distances
from ..history import Learning
from ..options import option
from ..shapes.chain import GROWTH_MARK, NEGLIGIBLE_FVU, ChainStep, Growth
from ..shapes.nodes import Position
from ..starts import random_start
from ..step import Step
from .som import ChainMethod

STEPS_BETWEEN_GROWTHS = 20
SIGNIFICANT = 1e-9  # the relative difference from which two loads, or two errors, differ


@dataclass(frozen=True)
class GSOM(ChainMethod):
    """Learn as a SOM, copy an end edge outwards where that lowers the error, and repeat."""

    max_nodes: int = option(
        50,
        low=1,
        high=MAX_NODES,
        label="Maximum number of nodes",
        help="The chain stops growing at this many nodes.",
    )
    fvu_percent: float = option(
        0.1,
        low=0,
        high=100,
        label="Stop when FVU is below (%)",
        help="The chain stops growing once less than this share of the variance is unexplained.",
    )

    def default_start(self, points: Data, seed: int = 0) -> Points:
        return random_start(points, 1, seed)

    def updates(self, cloud: Cloud, start: Points, seed: int) -> Learning:
        at = Position.of(cloud, start)
        while True:
            at, owner, _ = yield from self.settle(cloud, at, STEPS_BETWEEN_GROWTHS)
            n = len(at.nodes)
            if n >= self.max_nodes:
                full = explain.full_size(n, self.max_nodes)
                return explain.COLLAPSED if at.has_collapsed(cloud) else full
            errors = squared_distances(cloud, at.centred)
            fvu = float(errors.sum()) / cloud.total
            if fvu < self.fvu_percent / 100:
                return explain.good_enough(fvu, self.fvu_percent)
            if n == 1:
                at, record = _second_node(cloud, at, errors, seed)
            elif owner.min() > 0 and owner.max() < n - 1:
                return explain.IDLE_ENDS
            elif grown := _grown(cloud, at, owner, errors):
                at, record = grown
            else:
                return explain.COLLAPSED if at.has_collapsed(cloud) else explain.NO_GAIN
            yield record

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        if isinstance(step, ChainStep) and step.mark == GROWTH_MARK:
            return explain.growth_working(cloud, step)
        return super().working(cloud, previous, step)


def _second_node(cloud: Cloud, at: Position, errors: Points, seed: int) -> tuple[Position, Step]:
    """Add a node on a random point that is clear of the only node so far."""
    elsewhere = np.flatnonzero(errors > TIE * cloud.variance)
    index = elsewhere[seeded(seed).randint(len(elsewhere))]
    nodes = np.vstack([at.nodes, cloud.points[index]])
    at = Position(nodes, np.vstack([at.centred, cloud.centred[index]]))
    return at, ChainStep(nodes, caption=explain.SECOND_NODE, mark=GROWTH_MARK)


def _grown(
    cloud: Cloud, at: Position, owner: Indices, errors: Points
) -> tuple[Position, Step] | None:
    """Copy an end edge outwards, the more loaded end first. None if neither end gains."""
    n = len(at.nodes)
    ends = at.centred[:: n - 1]
    tips = 2 * ends - at.centred.take([1, -2], axis=0)
    offsets = cloud.centred[owner == 0] - ends[0], cloud.centred[owner == n - 1] - ends[1]
    loads = np.array([np.vdot(owned, owned) for owned in offsets])
    are_equal = abs(loads[1] - loads[0]) <= SIGNIFICANT * max(loads) + TIE * cloud.variance
    heavier = 0 if are_equal else int(loads.argmax())
    needed = SIGNIFICANT * errors.sum() + NEGLIGIBLE_FVU * cloud.total
    for end in heavier, 1 - heavier:
        edge = np.array([ends[end], tips[end]])
        if np.maximum(errors - squared_distances(cloud, edge), 0).sum() > needed:
            growth = Growth(tips + cloud.centre, loads, end)
            nodes = _joined(at.nodes, growth.candidates[end], end)
            caption = explain.growth_caption(growth, n + 1, end == heavier, are_equal)
            record = ChainStep(nodes, growth, caption=caption, mark=GROWTH_MARK)
            return Position(nodes, _joined(at.centred, tips[end], end)), record
    return None


def _joined(nodes: Points, tip: Points, end: int) -> Points:
    return np.concatenate([nodes, tip[None]] if end else [tip[None], nodes])
