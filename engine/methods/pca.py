"""Principal components by iteration: pᵢ = xᵢ·v, w = Σ pᵢxᵢ, v ← w/‖w‖.

Each further axis is found in the same way, on what the earlier ones leave of the data.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Points, seeded
from ..axes import Axes, angle_between, unit
from ..cloud import Cloud
from ..explain import pca as explain
from ..history import Learning
from ..method import Method
from ..options import option
from ..shapes.axes import STOP_2011_MARK, AxesStep
from ..step import Start, Step

RULE_2011 = 0.99999  # v_old · v_new from which the 2011 applet stops: a turn of under 0.256°
TOLERANCE_DEGREES = 0.25
NUDGE = np.radians(1)
PERPENDICULAR = 1e-7  # a smaller share of the first axis is round-off, also on far-off data
NO_PULL = 1e-12  # ‖w‖, relative to the total sum of squares, that counts as w = 0
EXACT = 1e-12  # radians: an axis that others build on must be this near, or its error spreads
WATCHED_AXES = 3  # later ones get only two records each, so that 64 axes make a short history


@dataclass(frozen=True)
class PCA(Method):
    """The start is two nodes that give the first line's direction; of more, the last two count."""

    components: int = option(
        1, low=1, high=1000, label="Components", help="How many axes to find, one after another."
    )

    shape = AxesStep

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        search = _Search(cloud, start, self.components)
        yield search.record(explain.opening(search.axes, search.v, search.number))
        if search.number == 1:
            yield from search.iterate()
        if self.components == 1:
            yield from search.close_in(settled=True)
            return explain.stop(cloud.axes, search.v, 1)
        random = seeded(seed)
        while True:
            if search.number <= WATCHED_AXES:
                yield from search.close_in(settled=search.number == 1)
            yield search.finish()
            if search.number == self.components:
                return explain.stop(cloud.axes, search.v, self.components)
            yield search.begin_next(random)

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        return explain.working(cloud, previous, step)


class _Search:
    """The axes `found` so far, and the direction `v` that seeks the next.

    `axes` are the exact axes of what is left. They judge v, and let many iterations be one leap.
    """

    def __init__(self, cloud: Cloud, start: Start, components: int) -> None:
        first = AxesStep.at_start(cloud, start)
        self.cloud, self.axes = cloud, cloud.axes
        if components > len(self.axes.directions):
            raise ValueError(explain.too_many(cloud, components))
        self.found, self.v = first.directions[:0], first.directions[0]
        self.iteration = first.iteration
        for later in start.directions[1:components] if isinstance(start, AxesStep) else ():
            if self.axes.error(self.v) > 1e3 * np.degrees(EXACT):
                break
            self._keep(later)
        if components > 1 and self.v @ self.axes.directions[0] < 0:
            self.v = -self.v  # the same line, but scores get the signs of the exact axes

    @property
    def number(self) -> int:
        return len(self.found) + 1

    def record(self, caption: str, mark: str = "") -> AxesStep:
        directions = np.vstack([self.found, self.v])
        return AxesStep(self.cloud.centre, directions, self.iteration, caption=caption, mark=mark)

    def iterate(self) -> Iterator[Step]:
        """One record an iteration, until the line turns so little that the 2011 applet stops."""
        x, settled = self.cloud.centred, False
        while not settled:
            w = (x @ self.v) @ x
            if np.abs(w).max() <= NO_PULL * self.cloud.total:
                yield self._nudge(explain.NO_PROJECTION)
                w = (x @ self.v) @ x
            old, self.v, self.iteration = self.v, unit(w), self.iteration + 1
            settled, turn = float(old @ self.v) >= RULE_2011, angle_between(old, self.v)
            caption = explain.iterated(self.axes, self.v, self.iteration, turn, settled)
            yield self.record(caption, STOP_2011_MARK * settled)

    def close_in(self, settled: bool) -> Iterator[Step]:
        """A small turn does not mean a small error. So go on: 1, 2, 4, … iterations a record."""
        if np.linalg.norm(self.axes.leading @ self.v) < PERPENDICULAR:
            yield self._nudge(explain.ON_MINOR_AXIS)
        count = 1
        while not (settled and self.axes.error(self.v) <= TOLERANCE_DEGREES):
            old = self.v
            yield self._leap(count)
            settled, count = float(old @ self.v) >= RULE_2011, 2 * count

    def finish(self) -> Step:
        """As many iterations as leave only round-off. Each shrinks the error by λ₂/λ₁ or more."""
        variances, tied = self.axes.variances, len(self.axes.leading)
        error = np.tan(np.radians(self.axes.error(self.v)))
        if tied == len(variances) or variances[tied] == 0 or error <= EXACT:
            return self._leap(1)
        return self._leap(1 + int(np.log(EXACT / error) / np.log(variances[tied] / variances[0])))

    def begin_next(self, random: np.random.RandomState) -> Step:
        self._keep(random.standard_normal(self.cloud.dimension))
        self.v = self.v * np.copysign(1, self.v @ self.axes.directions[0])
        return self.record(explain.next_axis(self.axes, self.v, self.number))

    def _keep(self, following: Points) -> None:
        """Count v as found, and seek the next axis from the part of `following` that is left."""
        self.found, self.axes = np.vstack([self.found, self.v]), self.axes.without(self.v)
        left = (self.axes.directions @ following) @ self.axes.directions
        is_of_use = self.axes.variances[0] > 0 and (self.axes.leading @ left).any()
        self.v = unit(left) if is_of_use else self.axes.directions[0]

    def _leap(self, count: int) -> Step:
        old, self.iteration = self.v, self.iteration + count
        self.v = _iterated(self.axes, old, count)
        turn = angle_between(old, self.v)
        return self.record(explain.leapt(self.axes, self.v, self.number, count, turn))

    def _nudge(self, caption: str) -> Step:
        """Turn v, which is perpendicular to the axis that it seeks, a little towards it."""
        v, aim = self.v, self.axes.directions[0]
        self.v = unit(np.cos(NUDGE) * v + np.sin(NUDGE) * unit(aim - (aim @ v) * v))
        return self.record(caption)


def _iterated(axes: Axes, v: Points, count: int) -> Points:
    """The result of `count` iterations: the scatter matrix to that power, in its eigenbasis."""
    if axes.variances[0] == 0:
        return v
    shrinkage = (axes.variances / axes.variances[0]) ** float(count)
    return unit((axes.directions @ v * shrinkage) @ axes.directions)
