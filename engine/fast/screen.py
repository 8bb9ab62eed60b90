"""Which points have an owner beyond doubt, found without working in double precision.

Two things spare work. Distances are taken in single precision, with a bound on their round-off.
And a point is not looked at again until the nodes have moved far enough to use up its owner's
lead over the runner-up. Whatever is left in doubt, the caller settles in double precision.
"""

from math import ceil, sqrt
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..arrays import Indices, Points
from ..cloud import Cloud

Singles: TypeAlias = NDArray[np.float32]
Codes: TypeAlias = NDArray[np.int32]

ROUND_OFF = 2.0**-24
FAR = 1e30  # a squared distance, in units of the variance, well within single precision
BLOCK_PAIRS = 800_000
LABEL = 63  # the low bits of a distance, which are given up to hold an index
_LABELS = np.arange(LABEL + 1, dtype=np.int32)[:, None]

_ROWS: WeakKeyDictionary[Cloud, tuple[Singles, Singles]] = WeakKeyDictionary()


def _rows_of(cloud: Cloud) -> tuple[Singles, Singles]:
    """Each point as (x, 1), and its ‖x‖², in units of the spread. Kept while the cloud lives."""
    if cloud not in _ROWS:
        rows = np.ones((len(cloud), cloud.dimension + 1), np.float32)
        np.divide(cloud.centred, sqrt(cloud.variance), out=rows[:, :-1], casting="same_kind")
        squares = np.einsum("ij,ij->i", cloud.centred, cloud.centred) / cloud.variance
        _ROWS[cloud] = rows, squares.astype(np.float32)
    return _ROWS[cloud]


class Screen:
    """Follows `n` centred nodes as they move over a cloud that has spread."""

    def __init__(self, cloud: Cloud, n: int) -> None:
        self._rows, self._squares = _rows_of(cloud)
        self._variance, self._n = cloud.variance, n
        # The nodes are laid out as a table, whose empty cells are far from every point.
        self._height = max(ceil(n / len(_LABELS)), round(sqrt(n / 4)))
        self._width = ceil(n / self._height)
        self._terms = np.zeros((self._height * self._width, cloud.dimension + 1), np.float32)
        self._terms[n:, -1] = FAR
        self._nodes: Points | None = None
        self._owners = np.zeros(len(cloud), np.intp)
        self._leads = np.zeros(len(cloud))

    def owners(self, nodes: Points, constants: Points) -> tuple[Indices, Indices]:
        """Each point's owner, and the points for which it is only a guess.

        `constants` holds each node's ‖y‖², with its handicap.
        """
        unit, farthest = sqrt(self._variance), float(constants.max()) / self._variance
        if self._nodes is not None:
            moves = nodes - self._nodes
            drifts = np.sqrt(np.einsum("ij,ij->i", moves, moves)) / unit
            self._leads -= (drifts + drifts.max()).take(self._owners)
        self._nodes, self._owners = nodes, self._owners.copy()
        if farthest > FAR * ROUND_OFF:
            self._leads[:] = 0
            return self._owners, np.arange(len(self._leads))
        self._terms[: self._n, :-1] = nodes * (-2 / unit)
        self._terms[: self._n, -1] = constants / self._variance
        (stale,) = (self._leads <= 0).nonzero()
        size = BLOCK_PAIRS // len(self._terms)
        for begin in range(0, len(stale), size):
            self._look_at(stale[begin : begin + size], farthest)
        return self._owners, (self._leads <= 0).nonzero()[0]

    def _look_at(self, chosen: Indices, farthest: float) -> None:
        count, squares = len(chosen), self._squares.take(chosen)
        table = (self._terms @ self._rows.take(chosen, axis=0).T).reshape(self._height, -1)
        # One pass finds the best column. The runner-up is in that column, or tops another.
        in_columns, other_column = _two_lowest(table.min(axis=0).reshape(-1, count), squares)
        column = in_columns & LABEL
        cells = column * count + np.arange(count)
        best, other_row = _two_lowest(table.take(cells, axis=1), squares)
        self._owners[chosen] = (best & LABEL) * self._width + column

        error = (squares + farthest) * (2 * (self._rows.shape[1] + 5) * ROUND_OFF)
        at_most = (best | LABEL).view(np.float32) + error
        at_least = (np.minimum(other_column, other_row) & ~LABEL).view(np.float32) - error
        self._leads[chosen] = np.sqrt(np.maximum(at_least, 0)) - np.sqrt(at_most)


def _two_lowest(scores: Singles, squares: Singles) -> tuple[Codes, Codes]:
    """Each point's two least squared distances, with the row of `scores` in their low bits.

    Read as integers, positive floats keep their order, so one `min` finds a value and its row.
    """
    scores += squares
    codes = scores.view(np.int32)
    codes &= 0x7FFFFFFF - LABEL  # a minus sign can only be round-off
    codes |= _LABELS[: len(codes)]
    lowest = codes.min(axis=0)
    beyond = lowest + 1
    codes -= beyond  # read without a sign, the lowest is now the highest
    return lowest, codes.view(np.uint32).min(axis=0).view(np.int32) + beyond
