"""The data, checked and centred once for everything that uses it."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import BLOCK_PAIRS, EPSILON, MAX_NODES, Indices, Points, checked_rows, read_only
from .axes import Axes, exact_axes
from .columns import as_classes, column_names
from .fast.triangle import triangle

ROUND_OFF = 64 * EPSILON  # a smaller spread, relative to a column's magnitude, is noise
SMALLEST_SPREAD = 1e-60


class Cloud:
    """Read-only points, with their mean and their `total` sum of squared distances to it.

    `names` are the variables': those given, or a data frame's, or else None. `labels` number
    each point's class from 0, in a cloud that `labelled` has made.
    """

    def __init__(self, points: ArrayLike, names: Sequence[str] | None = None) -> None:
        self.points = checked_rows(points, "points")
        if len(self.points) == 0:
            raise ValueError("There are no points yet. Add some points first.")
        m, d = self.points.shape
        self.labels: Indices | None = None
        self.names = column_names(points) if names is None else tuple(names)
        if self.names is not None and len(self.names) != d:
            raise ValueError(f"Give one name for each of the {d:,} variables.")
        # The centred points as columns, above a row of ones that lets a product add a constant.
        # Sums along its contiguous rows are pairwise, so both faster and more accurate.
        self.lifted = np.empty((d + 1, m))
        columns, self.lifted[d] = self.lifted[:d], 1
        height = max(BLOCK_PAIRS // d, 64)
        for i in range(0, m, height):  # a block at a time stays in the cache
            columns[:, i : i + height] = self.points[i : i + height].T
        centre, squares, width = np.empty(d), np.empty(d), max(BLOCK_PAIRS // m, 1)
        for j in range(0, d, width):
            part, some = columns[j : j + width], slice(j, j + width)
            # Measured from the first point, the mean of a constant column is exact.
            centre[some] = part[:, 0] + (part - part[:, :1]).sum(axis=1) / m
            part -= centre[some, None]
            squares[some] = np.square(part).sum(axis=1)
        self.lifted.setflags(write=False)
        self.centred = self.lifted[:d].T
        self.centre, self.squares = read_only(centre), read_only(squares)
        self.total = float(self.squares.sum())
        self.variance = self.total / len(self)  # σ², of all the coordinates together
        noise = np.maximum(ROUND_OFF * np.abs(self.centre), SMALLEST_SPREAD)
        self.varies: NDArray[np.bool_] = np.sqrt(self.squares / len(self)) > noise
        self.has_spread = bool(self.varies.any())

    @classmethod
    def of(cls, points: "Data") -> "Cloud":
        """`points` itself if it is a cloud already."""
        return points if isinstance(points, Cloud) else cls(points)

    def labelled(self, labels: ArrayLike | None) -> "Cloud":
        """The same points with a class for each. None changes nothing."""
        if labels is None:
            return self
        cloud = copy(self)
        cloud.labels = as_classes(labels, len(self))
        return cloud

    def __len__(self) -> int:
        return len(self.points)

    def __repr__(self) -> str:
        return f"<Cloud of {len(self):,} points with {self.dimension} coordinates>"

    @property
    def dimension(self) -> int:
        return len(self.centre)

    @cached_property
    def axes(self) -> Axes:
        """The exact principal axes. Points without spread have none: ValueError."""
        self.require_spread()
        m, d = self.points.shape
        # R saves an SVD the tall matrix of left vectors, so it gains only on a tall table.
        return exact_axes(self.centre, self.triangle if d <= 2 or m > 1.5 * d else self.centred, m)

    @cached_property
    def triangle(self) -> Points:
        """R of the centred points' QR factorisation: Rᵀ R is their scatter matrix."""
        return triangle(self.centred)

    def centred_nodes(self, nodes: ArrayLike, most: int = MAX_NODES) -> Points:
        """Nodes, checked, and centred like the points."""
        rows = checked_rows(nodes, "nodes", self.dimension)
        if len(rows) == 0:
            raise ValueError("There are no nodes yet. Place at least one node first.")
        if len(rows) > most:
            raise ValueError(f"This model has at most {most:,} nodes. Remove some.")
        return rows - self.centre

    def require_spread(self) -> None:
        """Refuse data that has no variance to explain."""
        if len(self) == 1:
            raise ValueError("There is only one point. Add another at a different place.")
        if not self.has_spread:
            raise ValueError("All the points are at one place. Add a point at a different place.")


Data: TypeAlias = Cloud | ArrayLike


def principal_axes(points: Data) -> Axes:
    """The mean, the principal directions (rows) and the variance along each."""
    return Cloud.of(points).axes


def standardise(points: Data) -> tuple[Points, Points]:
    """`centre` and `scale` such that (points − centre) / scale has variance 1 in each column.

    A column that is constant but for round-off keeps the scale 1.
    """
    cloud = Cloud.of(points)
    deviations = np.sqrt(cloud.squares / max(len(cloud) - 1, 1))
    return cloud.centre, read_only(np.where(cloud.varies, deviations, 1.0))
