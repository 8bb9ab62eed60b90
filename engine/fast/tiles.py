"""Planar data cut into compact boxes, so that a search can skip the far parts of a chain."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..arrays import BLOCK_PAIRS, Indices, Points
from ..cloud import Cloud


class Tiles:
    """Equally full boxes of lifted points (x, y and 1). A few points repeat, to fill them evenly.

    A (tiles, size) array of results comes back into the data's order as `results.take(places)`.
    """

    def __init__(self, lifted: Points) -> None:
        m = lifted.shape[1]
        # More tiles leave each point fewer candidates, but each tile must be tested against the
        # whole chain. The two costs meet at about √m tiles.
        count = 2 ** int(np.log2(np.sqrt(m)))
        self.size = -(-m // count)
        members = np.arange(count * self.size)[None] % m
        while len(members) < count:
            members = _halved(lifted, members)
        self.places = np.empty(m, dtype=np.intp)
        self.places[members.ravel()] = np.arange(members.size)
        self.lifted: Points = np.stack([row.take(members) for row in lifted], axis=1)

        low, high = self.lifted.min(axis=2), self.lifted.max(axis=2)
        is_x = np.array([True, False, False])
        mixed = np.where(is_x, low, high), np.where(is_x, high, low)
        self.corners: Points = np.array([low, high, *mixed])  # (4, tiles, 3)
        self.middles: Points = (low + high).T / 2  # (3, tiles)
        self.radii: Points = np.linalg.norm(high - low, axis=1) / 2

    def __len__(self) -> int:
        return len(self.lifted)

    def batches(self, wanted: NDArray[np.bool_]) -> Iterator[tuple[Indices, Indices]]:
        """Group the tiles by how many candidates they want, given as a (tiles, candidates) mask.

        Each batch is some tiles, and a row of candidates for each: the wanted ones in order, then
        as many others as make the rows equal. A tile that wants none is left out.
        """
        counts = wanted.sum(axis=1)
        candidates = np.argsort(~wanted, axis=1, kind="stable")
        waiting = np.argsort(-counts)[: np.count_nonzero(counts)]
        while len(waiting):
            width = int(counts[waiting[0]])
            length = max(1, BLOCK_PAIRS // (width * self.size))
            batch, waiting = waiting[:length], waiting[length:]
            yield batch, candidates[batch, :width]


_TILES: WeakKeyDictionary[Cloud, Tiles] = WeakKeyDictionary()


def tiles_of(cloud: Cloud) -> Tiles:
    """Cut once, and kept for as long as the cloud lives."""
    return _TILES.get(cloud) or _TILES.setdefault(cloud, Tiles(cloud.lifted))


def _halved(lifted: Points, members: Indices) -> Indices:
    """Split each row of point indices into two rows, across its box's wider side."""
    count, size = members.shape
    sample = members[:, :: max(1, size // 64)]  # a wrong guess at the wider side costs only speed
    wider = np.ptp(lifted[:2].take(sample, axis=1), axis=2).argmax(axis=0)
    across = lifted.take(members + lifted.shape[1] * wider[:, None])
    order = np.argpartition(across, size // 2, axis=1)
    order += size * np.arange(count)[:, None]
    return members.take(order).reshape(-1, size // 2)
