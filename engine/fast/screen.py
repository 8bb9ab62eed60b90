"""Which points have an owner beyond doubt, found without working in double precision.

Two things spare work. Distances are taken in single precision, with a bound on their round-off.
And the nodes are grouped into patches, which a point does not look at again until they have moved
far enough to matter. Whatever is left in doubt, the caller settles in double precision.

Each point has a *reach*, which its owner lies within, and for each patch a *floor*, which all the
patch's other nodes lie beyond. A patch whose floor is above the reach cannot take the point.
A *cell* is one patch and one point, numbered by its flat index among the floors.
"""

from math import sqrt
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..arrays import Indices, Points
from ..cloud import Cloud

Singles: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]

ROUND_OFF = 2.0**-24
FAR = 1e30  # a squared distance, in units of the variance, well within single precision
BLOCK_PAIRS = 2_000_000
# In multiplications: reading one distance, and picking out one point for one patch.
READING_COST, PICKING_COST = 7, 150

_ROWS: WeakKeyDictionary[Cloud, Singles] = WeakKeyDictionary()


def _rows_of(cloud: Cloud) -> Singles:
    """Each point as (x, 1, ‖x‖²), in units of the spread. Kept while the cloud lives."""
    if cloud not in _ROWS:
        rows = np.ones((len(cloud), cloud.dimension + 2), np.float32)
        np.divide(cloud.centred, sqrt(cloud.variance), out=rows[:, :-2], casting="same_kind")
        rows[:, -1] = np.einsum("ij,ij->i", cloud.centred, cloud.centred) / cloud.variance
        _ROWS[cloud] = rows
    return _ROWS[cloud]


def _patches(n: int, columns: int) -> Indices:
    """A row of nodes for each patch of a lattice. The last is filled up with the index `n`."""
    # Smaller patches would skip more, but each has its cost. A place in one must fit in a byte.
    size, rows = 2.5 * sqrt(n), n // columns
    row, column = np.divmod(np.arange(n), columns)
    band = row * round(rows / sqrt(size)) // rows
    # The path goes along one band of rows and back along the next, so any stretch is compact.
    path = np.lexsort((np.where(band % 2, -column, column), band))
    count = round(n / size)
    return np.concatenate([path, np.full(-n % count, n)]).reshape(count, -1)


class Screen:
    """Follows `n` centred nodes, in rows of `columns`, as they move over a cloud with spread."""

    def __init__(self, cloud: Cloud, n: int, columns: int) -> None:
        self._rows, self._variance = _rows_of(cloud), cloud.variance
        self._largest = float(self._rows[:, -1].max())
        self._error = 2 * (cloud.dimension + 12) * ROUND_OFF  # as a share of ‖x‖² + ‖y‖²
        self._patches = _patches(n, columns)
        count, size = self._patches.shape
        # Each node's patch, and its place there.
        self._homes, self._places = np.divmod(self._patches.argsort(axis=None), size)
        # A node's terms times a point's row give their squared distance, or a little less.
        self._terms = np.zeros((n + 1, cloud.dimension + 2), np.float32)
        self._terms[n, -2], self._terms[:, -1] = FAR, 1 - self._error
        self._owners = np.zeros(len(cloud), np.intp)
        self._reaches = np.full(len(cloud), np.inf, np.float32)
        self._floors = np.zeros((count, len(cloud)), np.float32)

    def owners(self, nodes: Points, constants: Points) -> tuple[Indices, Indices]:
        """Each point's owner, and the points for which it is only a guess.

        `constants` holds each node's ‖y‖², with its handicap.
        """
        farthest = float(constants.max()) / self._variance
        self._owners = self._owners.copy()
        if farthest > FAR * ROUND_OFF:
            self._reaches[:] = np.inf
            return self._owners, np.arange(len(self._owners))
        former = self._terms.copy()
        np.multiply(nodes, -2 / sqrt(self._variance), out=self._terms[:-1, :-2])
        self._terms[:-1, -2] = constants * ((1 - self._error) / self._variance)
        moves = (self._terms - former)[:, :-2]
        # A little is added to each node's drift, for the round-off in it and in the bounds.
        drifts = np.sqrt(np.vecdot(moves, moves)) * (0.5 + self._error)
        drifts += 8 * ROUND_OFF * sqrt(self._largest + farthest)
        self._floors -= drifts.take(self._patches).max(axis=1)[:, None]
        self._reaches += drifts.take(self._owners)
        terms, size = self._terms.take(self._patches.T, axis=0), BLOCK_PAIRS // len(nodes)
        for begin in range(0, len(self._rows), size):
            self._look_at(slice(begin, begin + size), terms, farthest)
        return self._owners, (self._reaches == np.inf).nonzero()[0]

    def _look_at(self, block: slice, terms: Singles, farthest: float) -> None:
        """Renew the block's owners and bounds. A point left in doubt gets an endless reach."""
        rows, owners, reaches = self._rows[block], self._owners[block], self._reaches[block]
        floors, count = np.ascontiguousarray(self._floors[:, block]), len(rows)
        is_wanted = floors <= reaches
        cost = len(terms) * (rows.shape[1] + READING_COST)
        if np.count_nonzero(is_wanted) * (cost + PICKING_COST) > is_wanted.size * cost:
            is_wanted[:] = True
        # A point that any patch threatens must be measured against its owner's patch too.
        threatened = np.flatnonzero(is_wanted.any(axis=0))
        defenders = owners.take(threatened)
        home_cells = self._homes.take(defenders) * count + threatened
        is_wanted.ravel()[home_cells] = True
        (cells,) = is_wanted.ravel().nonzero()
        table = _squared_distances(terms, rows, cells)
        column_of = np.empty(is_wanted.size, np.intp)
        column_of[cells] = np.arange(len(cells))

        # With the owners lifted out of the table, each column's least entry gives a floor.
        entries = self._places.take(defenders) * len(cells) + column_of.take(home_cells)
        to_owners = np.full(count, FAR, np.float32)
        to_owners[threatened] = table.take(entries)
        table.ravel()[entries] = FAR
        floors.ravel()[cells] = _least_distances(table)
        limits = np.minimum(to_owners, np.square(floors.min(axis=0)))
        limits += (rows[:, -1] + farthest) * (2 * self._error)
        np.minimum(np.sqrt(limits), reaches, out=reaches)

        # A rival within reach takes the point: beyond doubt, if no other node is within it.
        (close,) = (floors <= reaches).ravel().nonzero()
        if len(close) > 2 * count:  # the nodes are huddled too closely to be told apart here
            reaches[:] = np.inf
            return
        patches = close // count
        points = close - patches * count
        limits = limits.take(points)
        places, is_sure = _sole_within(table, column_of.take(close), limits)
        is_sure &= (to_owners.take(points) > limits) & (np.bincount(points).take(points) == 1)
        reaches[points[~is_sure]] = np.inf
        floors[self._homes.take(owners.take(points)), points] = 0  # the former owner is a rival now
        owners[points] = self._patches.take(patches * len(table) + places)
        self._floors[:, block] = floors


def _squared_distances(terms: Singles, rows: Singles, cells: Indices) -> Singles:
    """A column for each cell, from its point to its patch's nodes."""
    size, count, width = terms.shape
    if len(cells) == count * len(rows):
        return (terms.reshape(-1, width) @ rows.T).reshape(size, -1)
    table = np.empty((size, len(cells)), np.float32)
    ends = cells.searchsorted(np.arange(count + 1) * len(rows)).tolist()
    for patch in range(count):
        some = slice(ends[patch], ends[patch + 1])
        chosen = rows.take(cells[some] - patch * len(rows), axis=0)
        np.matmul(terms[:, patch], chosen.T, out=table[:, some])
    return table


def _least_distances(table: Singles) -> Singles:
    # Read as integers, positive floats keep their order, and are quicker to compare.
    least = table.view(np.int32).min(axis=0)
    least[least < 0] = 0
    distances: Singles = np.sqrt(least.view(np.float32))
    return distances


def _sole_within(table: Singles, columns: Indices, limits: Singles) -> tuple[Bytes, Flags]:
    """For each of `columns`, the last row within its limit, and whether it is the only one."""
    is_within = (table.take(columns, axis=1, mode="wrap") <= limits).view(np.uint8)
    rows = np.arange(len(table), dtype=np.uint8)[:, None]
    return (is_within * rows).max(axis=0), is_within.sum(axis=0, dtype=np.uint8) == 1
