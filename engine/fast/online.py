"""Kohonen's online rule, in the few numpy calls that a sample cannot do without."""

import numpy as np

from ..arrays import Points
from ..cloud import Cloud
from ..lattice import Lattice
from .owners import TIE


def plain_update(
    lattice: Lattice, nodes: Points, sample: Points, radius: float, rate: float
) -> Points:
    winner = int(np.square(sample - nodes).sum(axis=1).argmin())
    moved: Points = nodes + rate * lattice.neighbourhood(winner, radius)[:, None] * (sample - nodes)
    return moved


class OnlineMap:
    """Holds centred nodes as columns, so that every operation runs along long rows."""

    def __init__(self, cloud: Cloud, lattice: Lattice, nodes: Points) -> None:
        self._samples = cloud.centred[:, :, None]
        self._columns = np.array(nodes.T, order="C")
        self._gaps = np.empty_like(self._columns)
        # The squared gaps stand above the handicaps, so that one product adds them all up.
        self._terms, self._ones = (
            np.empty((cloud.dimension + 1, len(nodes))),
            np.ones(cloud.dimension + 1),
        )
        self._squares = self._terms[:-1]
        self._terms[-1] = np.arange(len(nodes)) * (TIE * cloud.variance)
        self._pulls = np.empty(len(nodes))
        self._pulls_as_grid = self._pulls.reshape(lattice.rows, -1)
        self._squared_gaps = _squared_gaps(lattice)

    @property
    def nodes(self) -> Points:
        return self._columns.T

    def show(self, row: int, radius: float, rate: float) -> int:
        """yᵢ ← yᵢ + α h (x − yᵢ), for the point in `row`. Returns the winner."""
        gaps, pulls = self._gaps, self._pulls
        np.subtract(self._samples[row], self._columns, out=gaps)
        np.square(gaps, out=self._squares)
        winner = int(self._ones.dot(self._terms).argmin())
        np.multiply(self._squared_gaps[winner], -0.5 / radius**2, out=self._pulls_as_grid)
        np.exp(pulls, out=pulls)
        pulls *= rate
        gaps *= pulls
        self._columns += gaps
        return winner


def _squared_gaps(lattice: Lattice) -> list[Points]:
    """For each winner, g² to every node: a (rows, columns) window on a table of all offsets."""
    rows, columns = lattice.rows, lattice.columns
    up, across = np.ogrid[1 - rows : rows, 1 - columns : columns]
    shifts = lattice.hexagonal * (up % 2) / 2
    tables = [
        lattice.along_row(across + side * shifts) ** 2 + (up * lattice.row_height) ** 2
        for side in (1, -1)  # for a winner in an even row, and in an odd one
    ]
    return [
        tables[row % 2][rows - 1 - row :, columns - 1 - column :][:rows, :columns]
        for row in range(rows)
        for column in range(columns)
    ]
