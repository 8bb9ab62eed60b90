"""Which node is nearest to each point.

A node's score at x is ‖y‖² − 2x·y: the squared distance, less the ‖x‖² that all nodes share.
It is linear in x, so one matrix product scores a block of points against every node.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..arrays import BLOCK_PAIRS, Indices, Points, blocks
from ..cloud import Cloud
from .screen import Screen
from .tiles import Tiles, tiles_of

Labels: TypeAlias = NDArray[np.uint8 | np.uint16]  # nodes' indices, in as few bytes as will do

TIE = 1e-12  # of the variance: each node's handicap against the one before it

# Where one way of searching overtakes another. They all give the same owners.
TILED_FROM_POINTS = 4_000
TILED_FROM_NODES = 8
TILED_FROM_PAIRS = 300_000
SCREENED_FROM_NODES = 33
SCREENED_FROM_WORK = 5_000_000  # pairs × (variables + 10)
SWEPT_FROM_POINTS = 1_500
SWEPT_FROM_POINTS_A_NODE = 140
SWEPT_UP_TO_NODES = 32

SWEPT_BLOCK_PAIRS = 256_000  # a sweep gains more from long rows than from the cache


def plain_owners(cloud: Cloud, nodes: Points) -> Indices:
    distances = np.square(cloud.centred[:, None] - nodes).sum(axis=2)
    found: Indices = (distances + np.arange(len(nodes)) * TIE * cloud.variance).argmin(axis=1)
    return found


class Search:
    """Finds the owners again and again, for `n` centred nodes over one cloud.

    A map's `columns` tell which nodes are likely to lie together. They change only the speed.
    """

    def __init__(self, cloud: Cloud, n: int, columns: int = 1) -> None:
        m, d = cloud.points.shape
        self._lifted = cloud.lifted
        self._terms = np.empty((d + 1, n))
        self._slopes, self._constants = self._terms[:d].T, self._terms[d]
        self._labels = np.arange(n, dtype=np.min_scalar_type(n))
        self._ones = np.ones(d)
        self._handicaps = np.arange(n) * (TIE * cloud.variance)
        is_large = m >= TILED_FROM_POINTS and n >= TILED_FROM_NODES and m * n >= TILED_FROM_PAIRS
        self._tiles = tiles_of(cloud) if d == 2 and is_large else None
        is_long = m >= max(SWEPT_FROM_POINTS, SWEPT_FROM_POINTS_A_NODE * n)
        self._sweeps = is_long and n <= SWEPT_UP_TO_NODES
        pairs = SWEPT_BLOCK_PAIRS if self._sweeps else BLOCK_PAIRS
        is_costly = n >= SCREENED_FROM_NODES and m * n * (d + 10) >= SCREENED_FROM_WORK
        screens = is_costly and not self._tiles and cloud.has_spread
        self._screen = Screen(cloud, n, columns) if screens else None
        self._blocks = [] if self._tiles or screens else blocks(cloud.lifted, n, pairs)

    def terms(self, nodes: Points) -> Points:
        """One column a node, whose product with a lifted point is the node's score there."""
        np.multiply(nodes, -2.0, out=self._slopes)
        np.add(np.square(nodes).dot(self._ones), self._handicaps, out=self._constants)
        return self._terms

    def owners(self, nodes: Points) -> Indices:
        terms = self.terms(nodes)
        if self._tiles:
            return _lowest_by_tile(terms, self._tiles, self._labels)
        if self._screen:
            owner, doubtful = self._screen.owners(nodes, self._constants)
            if len(doubtful):
                owner[doubtful] = _lowest(terms, blocks(self._lifted[:, doubtful], len(nodes)))
            return owner
        if self._sweeps:
            found = [_first_lowest(terms.T @ part, self._labels[:, None]) for part in self._blocks]
            return np.concatenate(found, dtype=np.intp)
        return _lowest(terms, self._blocks)

    def two_nearest(self, nodes: Points) -> tuple[Indices, Indices]:
        """Each point's owner, and the node that would own it otherwise."""
        terms, first, second = self.terms(nodes), [], []
        for block in blocks(self._lifted, len(nodes)):
            scores = block.T @ terms
            first.append(scores.argmin(axis=1))
            scores[np.arange(len(scores)), first[-1]] = np.inf
            second.append(scores.argmin(axis=1))
        return np.concatenate(first), np.concatenate(second)


def _lowest(terms: Points, parts: list[Points]) -> Indices:
    found = [(part.T @ terms).argmin(axis=1) for part in parts]
    return found[0] if len(found) == 1 else np.concatenate(found)


def _lowest_by_tile(terms: Points, tiles: Tiles, labels: Labels) -> Indices:
    # Scores are linear, so a node that loses to a tile's favourite at all four corners loses
    # to it everywhere in the tile.
    at_corners = tiles.corners @ terms
    favourites = (tiles.middles.T @ terms).argmin(axis=1)
    to_beat = at_corners[:, np.arange(len(tiles)), favourites, None]
    contends = np.logical_or.reduce(at_corners <= to_beat)
    contends[contends.sum(axis=1) == 1] = False  # the favourite has such a tile to itself
    found = labels[favourites, None].repeat(tiles.size, axis=1)
    for batch, contenders in tiles.batches(contends):
        length, width = contenders.shape
        scores = np.empty((width, length, tiles.size))
        np.matmul(terms.T.take(contenders, axis=0), tiles.lifted[batch], out=scores.swapaxes(0, 1))
        found[batch] = _first_lowest(scores, labels.take(contenders.T)[..., None])
    return found.take(tiles.places).astype(np.intp)


def _first_lowest(scores: Points, labels: Labels) -> Labels:
    """The least of the unsigned `labels` at which `scores` is lowest, along the first axis.

    These sweeps have no branches, so they beat `argmin` when that axis is short.
    """
    is_lowest = (scores == scores.min(axis=0)).view(np.uint8)
    first: Labels = ~(is_lowest * ~labels).max(axis=0)
    return first
