"""Axes: infinite straight lines through one centre."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Points, checked_rows
from ..axes import unit
from ..cloud import Cloud, Data
from ..starts import random_start
from ..step import Start, Step
from ..wording import counted

STOP_2011_MARK = "2011 stop"


@dataclass(frozen=True, slots=True, eq=False)
class AxesStep(Step):
    """Lines through `centre` along the unit rows of `directions`. The first is the model."""

    centre: Points
    directions: Points
    iteration: int = 0

    def fvu(self, cloud: Data) -> float:
        return direction_fvu(self._cloud(cloud), self.centre, self.directions[0])

    def nearest(self, cloud: Data) -> Points:
        offsets, direction = self._cloud(cloud).points - self.centre, self.directions[0]
        feet: Points = self.centre + np.outer(offsets @ direction, direction)
        return feet

    @property
    def rows(self) -> Points:
        return self.directions

    @classmethod
    def default_start(cls, cloud: Cloud, seed: int) -> Points:
        cloud.require_spread()
        return random_start(cloud, 2, seed)

    @classmethod
    def at_start(cls, cloud: Cloud, start: Start) -> "AxesStep":
        """The line through the centroid that is parallel to the last two nodes of `start`."""
        caption = "The line starts through the centroid."
        if isinstance(start, AxesStep):
            first = checked_rows(start.directions, "start directions", cloud.dimension)[0]
            return AxesStep(cloud.centre, unit(first)[None], start.iteration, caption=caption)
        if isinstance(start, Step):
            raise ValueError("A line cannot continue from a chain. Give it two start nodes.")
        nodes = checked_rows(start, "start nodes", cloud.dimension)
        if len(nodes) < 2:
            missing = counted(2 - len(nodes), "more node")
            raise ValueError(f"PCA starts from two nodes. Place {missing}.")
        if np.array_equal(nodes[-2], nodes[-1]):
            raise ValueError("The two start nodes are at one place. Move one, or place another.")
        return AxesStep(cloud.centre, unit(nodes[-1] - nodes[-2])[None], caption=caption)

    def _cloud(self, points: Data) -> Cloud:
        cloud = Cloud.of(points)
        checked_rows(self.directions, "directions", cloud.dimension)
        return cloud


def line_fvu(points: Data, a: ArrayLike, b: ArrayLike) -> float:
    """The fraction of variance unexplained by the infinite line through places `a` and `b`."""
    cloud = Cloud.of(points)
    first, second = checked_rows([a, b], "places", cloud.dimension)  # type: ignore[arg-type]
    if np.array_equal(first, second):
        raise ValueError("A line needs two different places. Move one of them.")
    # A far-away place would bring its round-off along, so the line hangs from the nearer one.
    nearer = min(first, second, key=lambda place: float(np.abs(place - cloud.centre).max()))
    return direction_fvu(cloud, nearer, unit(second - first))


def direction_fvu(cloud: Cloud, place: Points, direction: Points) -> float:
    """The FVU of the line through `place` along the unit vector `direction`.

    It is a sum of squares over the exact axes, so it is never negative, keeps its accuracy when
    tiny, and costs the same for any number of points.
    """
    axes = cloud.axes
    vectors = np.vstack([axes.directions, place - cloud.centre])
    weights = np.append(axes.variances * (len(cloud) - 1), len(cloud))
    across = vectors - np.outer(vectors @ direction, direction)
    return float(weights @ np.square(across).sum(axis=1)) / cloud.total
