"""The first principal component by iteration: pᵢ = xᵢ·v, w = Σ pᵢxᵢ, v ← w/‖w‖."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Points
from ..axes import angle_between, unit
from ..cloud import Cloud
from ..explain import pca as explain
from ..history import Learning
from ..method import Method
from ..shapes.axes import STOP_2011_MARK, AxesStep
from ..step import Start, Step

RULE_2011 = 0.99999  # v_old · v_new from which the 2011 applet stops: a turn of under 0.256°
TOLERANCE_DEGREES = 0.25
NUDGE = np.radians(1)
PERPENDICULAR = 1e-7  # a smaller share of the first axis is round-off, also on far-off data
NO_PULL = 1e-12  # ‖w‖, relative to the total sum of squares, that counts as w = 0


@dataclass(frozen=True)
class PCA(Method):
    """The start is two nodes that give the line's direction; of more, the last two count."""

    shape = AxesStep

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        first, axes = AxesStep.at_start(cloud, start), cloud.axes
        v, iteration = first.directions[0], first.iteration

        def record(caption: str, mark: str = "") -> AxesStep:
            return AxesStep(cloud.centre, v[None], iteration, caption=caption, mark=mark)

        yield record(explain.opening(axes, v))
        settled = False
        while not settled:
            if np.abs(_pull(cloud, v)).max() <= NO_PULL * cloud.total:
                v = _nudged(cloud, v)
                yield record(explain.NO_PROJECTION)
            old, v, iteration = v, unit(_pull(cloud, v)), iteration + 1
            settled = float(old @ v) >= RULE_2011
            caption = explain.iterated(axes, v, iteration, angle_between(old, v), settled)
            yield record(caption, STOP_2011_MARK * settled)

        # A small turn does not mean a small error, so go on: 1, 2, 4, … iterations to a record.
        if np.linalg.norm(axes.leading @ v) < PERPENDICULAR:
            v = _nudged(cloud, v)
            yield record(explain.ON_MINOR_AXIS)
        count = 1
        while not (settled and axes.error(v) <= TOLERANCE_DEGREES):
            old, v, iteration = v, _leap(cloud, v, count), iteration + count
            settled = float(old @ v) >= RULE_2011
            yield record(explain.leapt(axes, v, count, angle_between(old, v)))
            count *= 2
        return explain.stop(axes, v)

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        return explain.working(previous, step, lambda v: _pull(cloud, v))


def _pull(cloud: Cloud, v: Points) -> Points:
    """w = Σ pᵢxᵢ, where pᵢ = xᵢ · v."""
    return (cloud.centred @ v) @ cloud.centred


def _leap(cloud: Cloud, v: Points, count: int) -> Points:
    """The result of `count` iterations: the scatter matrix to that power, in its eigenbasis."""
    axes = cloud.axes
    shrinkage = (axes.variances / axes.variances[0]) ** float(count)
    return unit((axes.directions @ v * shrinkage) @ axes.directions)


def _nudged(cloud: Cloud, v: Points) -> Points:
    """`v`, which is perpendicular to the first axis, turned a little towards it."""
    first = cloud.axes.directions[0]
    return unit(np.cos(NUDGE) * v + np.sin(NUDGE) * unit(first - (first @ v) * v))
