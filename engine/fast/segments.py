"""Distances from the points to the broken line through a centred chain, in any dimension."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Indices, Points, blocks
from ..cloud import Cloud
from .planar import planar_squared_distances

WIDE = 16  # from so many variables on, making every residual is most of the work
SAFE_TO_SUBTRACT = 1e-3  # of ‖x‖²: a greater squared distance loses few digits as a difference

_SIZES: WeakKeyDictionary[Cloud, Points] = WeakKeyDictionary()


def plain_squared_distances(cloud: Cloud, chain: Points) -> Points:
    edges = np.diff(chain, axis=0, append=chain[-1:])  # the last has no length: it is a point
    offsets = cloud.centred[:, None] - chain
    along = np.vecdot(offsets, edges) / np.maximum(np.vecdot(edges, edges), 1e-300)
    least: Points = np.square(offsets - along.clip(0, 1)[..., None] * edges).sum(axis=2).min(axis=1)
    return least


def squared_distances(cloud: Cloud, chain: Points) -> Points:
    if cloud.dimension == 2 and len(chain) > 1:
        return planar_squared_distances(cloud, chain)
    segments = _segments(chain)
    best, feet, scores = _nearest(cloud, segments)
    squares, unsure = scores, np.arange(len(cloud))
    if cloud.dimension >= WIDE:
        if cloud not in _SIZES:
            _SIZES[cloud] = np.einsum("ij,ij->i", cloud.centred, cloud.centred)
        squares = scores + _SIZES[cloud]
        unsure = np.flatnonzero(squares < SAFE_TO_SUBTRACT * _SIZES[cloud])
    points = cloud.centred if len(unsure) == len(cloud) else cloud.centred[unsure]
    gaps = _gaps(points, segments, best[unsure], feet[unsure])
    squares[unsure] = np.vecdot(gaps, gaps)
    return squares


def residuals(cloud: Cloud, chain: Points) -> Points:
    """The vector to each point from its nearest place on the chain."""
    segments = _segments(chain)
    best, feet, _ = _nearest(cloud, segments)
    return _gaps(cloud.centred, segments, best, feet)


class _Segments(NamedTuple):
    """Each is anchor + t · direction, for t from low to high."""

    anchors: Points
    directions: Points
    low: Points
    high: Points


def _nearest(cloud: Cloud, segments: _Segments) -> tuple[Indices, Points, Points]:
    """Each point's nearest segment, its t there, and its squared distance less ‖x‖²."""
    anchors, directions, low, high = segments
    along_terms = np.column_stack([directions, -np.vecdot(anchors, directions)])
    anchor_terms = np.column_stack([-2 * anchors, np.vecdot(anchors, anchors)])
    terms, n, found = np.vstack([along_terms, anchor_terms]), len(anchors), []
    for block in blocks(cloud.lifted, 2 * n):
        products = terms @ block
        along, scores = products[:n], products[n:]
        feet = np.minimum(np.maximum(along, low[:, None]), high[:, None])
        scores += feet * (feet - 2 * along)
        chosen = scores.argmin(axis=0), np.arange(block.shape[1])
        found.append((chosen[0], feet[chosen], scores[chosen]))
    best, feet, scores = map(np.concatenate, zip(*found, strict=True))
    return best, feet, scores


def _gaps(points: Points, segments: _Segments, best: Indices, feet: Points) -> Points:
    """Subtracting the foot from the point keeps the digits that a score loses."""
    gaps: Points = points - segments.anchors[best] - feet[:, None] * segments.directions[best]
    return gaps


def _segments(chain: Points) -> _Segments:
    """An anchor is the place nearest to the data's mean, so a far node brings no large number."""
    if len(chain) == 1:
        chain = chain[[0, 0]]
    sizes = np.vecdot(chain, chain)
    backwards = (sizes[1:] < sizes[:-1])[:, None]
    near = np.where(backwards, chain[1:], chain[:-1])
    edges = np.where(backwards, chain[:-1], chain[1:]) - near
    lengths = np.linalg.norm(edges, axis=1)
    directions = edges / np.where(lengths > 0, lengths, 1.0)[:, None]
    shifts = np.clip(-np.vecdot(near, directions), 0, lengths)
    return _Segments(near + shifts[:, None] * directions, directions, -shifts, lengths - shifts)
