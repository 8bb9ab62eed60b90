"""Which nodes of a map are neighbours. A lattice never moves: only the nodes on it do."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .arrays import MAX_MAP_NODES, Indices, Points, checked_whole

TOUCHING = 2.5  # a squared gap below this is a side or, on a square lattice, a diagonal


@dataclass(frozen=True)
class Lattice:
    """Nodes are numbered row after row, and neighbours lie 1 apart.

    In a hexagonal lattice every second row is shifted by a half. One row, or one column, is a
    chain, and a `ring` is a row whose ends are neighbours.
    """

    rows: int
    columns: int
    hexagonal: bool = False
    ring: bool = False

    def __post_init__(self) -> None:
        checked_whole(self.rows, "Rows", 1, MAX_MAP_NODES)
        checked_whole(self.columns, "Columns", 1, MAX_MAP_NODES)
        if len(self) > MAX_MAP_NODES:
            raise ValueError(
                f"A map has at most {MAX_MAP_NODES:,} nodes, and {self.rows:,} × {self.columns:,} "
                f"would make {len(self):,}."
            )
        if self.ring and self.rows > 1:
            raise ValueError("Only a map of one row can be closed into a ring.")
        object.__setattr__(self, "hexagonal", self.hexagonal and not self.is_chain)

    def __len__(self) -> int:
        return self.rows * self.columns

    @property
    def is_chain(self) -> bool:
        return min(self.rows, self.columns) == 1

    @property
    def row_height(self) -> float:
        return float(np.sqrt(0.75)) if self.hexagonal else 1.0

    @cached_property
    def places(self) -> Points:
        """Each node's (across, up) on the lattice. A ring is cut open."""
        row, column = np.divmod(np.arange(len(self)), self.columns)
        return np.column_stack([column + self.hexagonal * (row % 2) / 2, row * self.row_height])

    def along_row(self, gaps: Points) -> Points:
        """The length of a move along a row, which on a ring goes the shorter way round."""
        lengths = np.abs(gaps)
        return np.minimum(lengths, self.columns - lengths) if self.ring else lengths

    def squared_gaps(self, these: Indices | int, those: Indices) -> Points:
        """g², the squared distance on the lattice, for each pair of nodes."""
        across, up = np.moveaxis(self.places[these] - self.places[those], -1, 0)
        squares: Points = self.along_row(across) ** 2 + up**2
        return squares

    def neighbourhood(self, winner: int, radius: float) -> Points:
        """h = exp(−g² / 2σ²), from `winner` to each node."""
        return np.exp(self.squared_gaps(winner, np.arange(len(self))) / (-2 * radius**2))

    def touch(self, these: Indices, those: Indices) -> NDArray[np.bool_]:
        return self.squared_gaps(these, those) < TOUCHING

    @cached_property
    def edges(self) -> Indices:
        """The (edges, 2) pairs of nodes that lie 1 apart, each pair once."""
        n, width = len(self), self.columns
        jumps = np.array(sorted({1, width - 1, width, width + 1} - {0}))
        pairs = np.column_stack([np.arange(n).repeat(len(jumps)), np.tile(jumps, n)]).cumsum(axis=1)
        pairs = pairs[pairs[:, 1] < n]
        edges: Indices = pairs[np.isclose(self.squared_gaps(*pairs.T), 1)]
        return edges
