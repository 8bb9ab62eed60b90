"""The sum z and the number n of the points that each node owns."""

import numpy as np

from ..arrays import Indices, Points
from ..cloud import Cloud

BLOCK_VALUES = 100_000
AMENDED_FROM_VALUES = 6_000  # below this, adding up all the points is quicker than finding a few
COPIED_UP_TO_VALUES = 1_000_000


class Totals:
    """A row (z, n) for each of `n` nodes, amended as points change owner."""

    def __init__(self, cloud: Cloud, n: int) -> None:
        self._cloud, width = cloud, cloud.dimension + 1
        is_small = cloud.lifted.size <= COPIED_UP_TO_VALUES
        self._copy = np.ascontiguousarray(cloud.lifted.T) if is_small else None
        self._cells = np.arange(n * width).reshape(n, width)
        self._block = max(BLOCK_VALUES // width, 2 * n)
        self._owner = np.full(len(cloud), -1)
        self._totals = np.zeros((n, width))

    def of(self, owner: Indices) -> Points:
        if self._copy is not None and self._copy.size < AMENDED_FROM_VALUES:
            return self._summed(self._copy, owner)
        former, self._owner = self._owner, owner
        (changed,) = (owner != former).nonzero()
        afresh = len(changed) > len(owner) // 2
        if afresh:
            changed, self._totals[:] = np.arange(len(owner)), 0
        for begin in range(0, len(changed), self._block):
            chosen = changed[begin : begin + self._block]
            rows = self._lifted_rows(chosen)
            self._totals += self._summed(rows, owner.take(chosen))
            if not afresh:
                self._totals -= self._summed(rows, former.take(chosen))
        self._totals[self._totals[:, -1] == 0] = 0  # or round-off would be left behind
        return self._totals

    def _lifted_rows(self, chosen: Indices) -> Points:
        if self._copy is not None:
            return self._copy.take(chosen, axis=0)
        rows = np.ones((len(chosen), self._cells.shape[1]))
        np.subtract(self._cloud.points.take(chosen, axis=0), self._cloud.centre, out=rows[:, :-1])
        return rows

    def _summed(self, rows: Points, owner: Indices) -> Points:
        cells = self._cells.take(owner, axis=0).ravel()
        sums = np.bincount(cells, rows.ravel(), self._cells.size)
        return np.asarray(sums, np.float64).reshape(self._cells.shape)
