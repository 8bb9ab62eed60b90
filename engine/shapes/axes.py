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
PARALLEL = 1e-9  # directions at a smaller angle span only one line
SAFE_TO_SUBTRACT = 1e-3  # a greater FVU loses few digits as 1 − the share explained


@dataclass(frozen=True, slots=True, eq=False)
class AxesStep(Step):
    """Lines through `centre` along the unit rows of `directions`.

    The model is their span, but never the whole space: in the plane it is the first line.
    """

    centre: Points
    directions: Points
    iteration: int = 0

    def fvu(self, cloud: Data) -> float:
        cloud = Cloud.of(cloud)
        if len(self.centre) != cloud.dimension:
            checked_rows(self.directions, "directions", cloud.dimension)  # says what is wrong
        return span_fvu(cloud, self.centre, self.span)

    def nearest(self, cloud: Data) -> Points:
        return self._projected(cloud, self.span)

    def transform(self, points: Data) -> Points:
        """The (m, k) scores: each point's offset from the centre, along each direction."""
        return self.offsets(points) @ self.directions.T

    def reconstruct(self, points: Data) -> Points:
        """Each point's nearest place in the span of the directions, even if that is everything."""
        return self._projected(points, orthonormal(self.counting))

    @property
    def span(self) -> Points:
        """The model, as orthonormal rows."""
        return orthonormal(self.counting[: max(len(self.centre) - 1, 1)])

    @property
    def counting(self) -> Points:
        """The directions that count towards the model."""
        return self.directions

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

    def offsets(self, points: Data) -> Points:
        rows = points.points if isinstance(points, Cloud) else points
        return checked_rows(rows, "points", len(self.centre)) - self.centre

    def _projected(self, points: Data, basis: Points) -> Points:
        return self.centre + (self.offsets(points) @ basis.T) @ basis


def orthonormal(rows: Points) -> Points:
    """An orthonormal basis of the span of `rows`, which is `rows` itself if that is one."""
    if len(rows) == 1:
        return rows if abs(np.vdot(rows, rows) - 1) < 1e-10 else unit(rows[0])[None]
    if np.abs(rows @ rows.T - np.eye(len(rows))).max() < 1e-10:
        return rows
    _, sizes, basis = np.linalg.svd(rows, full_matrices=False)
    held: Points = basis[sizes > PARALLEL * sizes[0]]
    return held


def line_fvu(points: Data, a: ArrayLike, b: ArrayLike) -> float:
    """The fraction of variance unexplained by the infinite line through places `a` and `b`."""
    cloud = Cloud.of(points)
    first, second = checked_rows([a, b], "places", cloud.dimension)  # type: ignore[arg-type]
    if np.array_equal(first, second):
        raise ValueError("A line needs two different places. Move one of them.")
    # A far-away place would bring its round-off along, so the line hangs from the nearer one.
    nearer = min(first, second, key=lambda place: float(np.abs(place - cloud.centre).max()))
    return span_fvu(cloud, nearer, unit(second - first)[None])


def span_fvu(cloud: Cloud, place: Points, basis: Points) -> float:
    """The FVU of the span through `place` of the orthonormal rows of `basis`.

    It is a sum of squares over the exact axes, so it is never negative, keeps its accuracy when
    tiny, and costs the same for any number of points.
    """
    axes, offset = cloud.axes, place - cloud.centre
    squares = axes.variances * (len(cloud) - 1)
    if cloud.dimension > 2 and not offset.any():
        explained = squares @ np.square(axes.directions @ basis.T).sum(axis=1)
        if (fvu := 1 - float(explained) / cloud.total) > SAFE_TO_SUBTRACT:
            return fvu
    vectors = np.vstack([axes.directions, offset])
    across = vectors - (vectors @ basis.T) @ basis
    return float(np.append(squares, len(cloud)) @ np.square(across).sum(axis=1)) / cloud.total
