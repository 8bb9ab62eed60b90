"""Squared distances to a chain in the plane: the fast path behind every FVU on the desk.

Each segment gets a frame of its own, with x along it and y across. A distance is then a sum of
two squares, so nothing cancels and a tiny error keeps its digits.
"""

from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..arrays import Points, blocks
from ..cloud import Cloud
from .tiles import Tiles, tiles_of

Places: TypeAlias = NDArray[np.complex128]

TABLE_FROM_PAIRS = 8_000  # below this, finding what moved costs more than measuring it all
TABLE_UP_TO_PAIRS = 250_000  # 2 MB
TILED_FROM_SEGMENTS = 8

_LAST_TABLE: WeakKeyDictionary[Cloud, tuple[Places, Points]] = WeakKeyDictionary()


def planar_squared_distances(cloud: Cloud, chain: Points) -> Points:
    """From each point to the broken line through a centred `chain` of two or more nodes."""
    places = np.ascontiguousarray(chain).view(np.complex128)[:, 0]
    segments = len(places) - 1
    pairs = segments * len(cloud)
    if segments < TILED_FROM_SEGMENTS or pairs < TABLE_FROM_PAIRS:
        return _least(*_frames(places[:-1], places[1:]), cloud.lifted)
    if pairs <= TABLE_UP_TO_PAIRS:
        return _least_from_table(cloud, places)
    return _least_by_tile(*_frames(places[:-1], places[1:]), tiles_of(cloud))


def _least_from_table(cloud: Cloud, places: Places) -> Points:
    """Keep every distance, and measure again only the segments that have moved.

    Between two records of a long run, most nodes stand still.
    """
    # Taken out while in use, so that another thread can never see it half updated.
    former, table = _LAST_TABLE.pop(cloud, (places[:0], cloud.centre))
    if len(former) == len(places):
        moved = places != former
        (stale,) = (moved[:-1] | moved[1:]).nonzero()
        if len(stale):
            table[stale] = _table(*_frames(places[stale], places[1:][stale]), cloud.lifted)
    else:
        table = _table(*_frames(places[:-1], places[1:]), cloud.lifted)
    least: Points = table.min(axis=0)
    _LAST_TABLE[cloud] = places.copy(), table
    return least


def _least_by_tile(frames: Points, lengths: Points, tiles: Tiles) -> Points:
    # No point is farther than `radii` from its tile's middle, so by the triangle inequality
    # its nearest segment is within two radii of being the middle's nearest.
    from_middles = np.sqrt(_table(frames, lengths, tiles.middles))
    in_reach = from_middles <= from_middles.min(axis=0) + 2 * tiles.radii
    found = np.empty((len(tiles), tiles.size))
    for batch, near in tiles.batches(in_reach.T):
        table = _table(frames.take(near, axis=1), lengths.take(near, axis=0), tiles.lifted[batch])
        found[batch] = table.min(axis=1)
    return found.take(tiles.places)


def _least(frames: Points, lengths: Points, lifted: Points) -> Points:
    parts = blocks(lifted, 2 * len(lengths))
    return np.concatenate([_table(frames, lengths, part).min(axis=0) for part in parts])


def _frames(starts: Places, ends: Places) -> tuple[Points, Points]:
    """The (2, segments, 3) maps from a lifted point to each frame, and the segments' lengths."""
    # The origin is the end nearer to the data: a far one would bring its round-off along.
    backwards = np.abs(ends) < np.abs(starts)
    origins = np.where(backwards, ends, starts)
    edges = np.where(backwards, starts, ends) - origins
    turns = np.sign(edges).conj() + (edges == 0)  # any frame suits a segment of no length
    maps = np.array([turns, 1j * turns, -origins * turns]).T
    return np.array([maps.real, maps.imag]), np.abs(edges)[:, None]


def _table(frames: Points, lengths: Points, lifted: Points) -> Points:
    """The (segments, points) squared distances, or a stack of such tables."""
    local = frames @ lifted
    along = local[0]
    table: Points = np.maximum(along, 0.0)
    np.minimum(table, lengths, out=table)
    along -= table  # what overhangs the segment's ends
    np.square(local, out=local)
    np.add(along, local[1], out=table)
    return table
