"""A layer of linear units."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Points
from ..axes import row_lengths, unit_rows

SHORTEST = 1e-100  # a weight vector must survive being squared


class Network(NamedTuple):
    """One row of `weights` a unit. `lateral[i, j]` links unit j to the later unit i."""

    weights: Points
    lateral: Points | None = None

    @property
    def lengths(self) -> Points:
        return row_lengths(self.weights)

    @property
    def directions(self) -> Points:
        return unit_rows(self.weights)

    @property
    def strongest_link(self) -> float:
        """The lateral weight of the greatest magnitude, with its sign."""
        if self.lateral is None:
            return 0.0
        return float(self.lateral.flat[np.abs(self.lateral).argmax()])


def lower_triangle(square: Points, diagonal: int = 0) -> Points:
    """Like np.tril, which would spend half an iteration on building its mask."""
    return square * _triangle(len(square), diagonal)


@cache
def _triangle(size: int, diagonal: int) -> Points:
    return np.tri(size, k=diagonal)
