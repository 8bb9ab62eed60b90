"""Axes that need not be at right angles, because variance is not what they seek."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Points, checked_rows, seeded
from ..axes import unit
from ..cloud import Cloud, Data
from ..step import Start, Step
from .axes import AxesStep


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class SourcesStep(AxesStep):
    """ICA's record. `directions` are the lines along which the sources were mixed.

    A centred point x is whitened, z = `whitening` x, and then turned into the sources, `turn` z.
    `departures` says how far each source's mean of log cosh is from a Gaussian's.
    """

    whitening: Points
    turn: Points
    departures: Points

    measure_name = "Distance from Gaussian"

    def measure(self, cloud: Data) -> float:
        return float(np.abs(self.departures).sum())

    def whitened(self, points: Data) -> Points:
        return self.offsets(points) @ self.whitening.T

    def transform(self, points: Data) -> Points:
        """The (m, k) sources, each of variance 1."""
        return self.whitened(points) @ self.turn.T


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class DiscriminantStep(AxesStep):
    """DCA's record. The first `begun` directions have learnt or are learning; the others wait.

    A direction's separation is the variance between the classes along it, over that within them.
    """

    separations: Points
    begun: int
    pca_separation: float  # along the first exact axis, for comparison

    measure_name = "Separation of the classes"

    def measure(self, cloud: Data) -> float:
        return float(self.separations[: self.begun].sum())


def random_rows(count: int, dimension: int, seed: int) -> Points:
    return np.asarray(seeded(seed).standard_normal((count, dimension)))


def aimed(cloud: Cloud, start: Start, count: int, seed: int) -> tuple[Points, int]:
    """`count` unit directions, from `start` and then at random, and the iterations so far."""
    if isinstance(start, Step) and not isinstance(start, AxesStep):
        raise ValueError("Lines cannot start from nodes or groups. Give rows of directions.")
    given, done = (start.directions, start.iteration) if isinstance(start, AxesStep) else (start, 0)
    rows = checked_rows(given, "start directions", cloud.dimension)[:count]
    if len(rows) < count:
        rows = np.vstack([rows, random_rows(count - len(rows), cloud.dimension, seed)])
    return np.array([unit(row) for row in rows]), done
