"""Distances from the points to the broken line through a centred chain, in any dimension."""

import numpy as np

from ..arrays import Points, blocks
from ..cloud import Cloud
from .planar import planar_squared_distances


def plain_squared_distances(cloud: Cloud, chain: Points) -> Points:
    edges = np.diff(chain, axis=0, append=chain[-1:])  # the last has no length: it is a point
    offsets = cloud.centred[:, None] - chain
    along = np.vecdot(offsets, edges) / np.maximum(np.vecdot(edges, edges), 1e-300)
    least: Points = np.square(offsets - along.clip(0, 1)[..., None] * edges).sum(axis=2).min(axis=1)
    return least


def squared_distances(cloud: Cloud, chain: Points) -> Points:
    if cloud.dimension == 2 and len(chain) > 1:
        return planar_squared_distances(cloud, chain)
    gaps = residuals(cloud, chain)
    squares: Points = np.vecdot(gaps, gaps)
    return squares


def residuals(cloud: Cloud, chain: Points) -> Points:
    """The vector to each point from its nearest place on the chain."""
    if len(chain) == 1:
        offsets: Points = cloud.centred - chain
        return offsets
    anchors, directions, low, high = _segments(chain)
    along_terms = np.column_stack([directions, -np.vecdot(anchors, directions)])
    anchor_terms = np.column_stack([-2 * anchors, np.vecdot(anchors, anchors)])
    found = []
    for block in blocks(cloud.lifted, 2 * len(anchors)):
        along = block.T @ along_terms.T
        feet = np.minimum(np.maximum(along, low), high)
        # These are the squared distances less ‖x‖². They only pick the segment: subtracting
        # the foot from the point afterwards keeps the digits that they lose.
        best = (block.T @ anchor_terms.T + feet * (feet - 2 * along)).argmin(axis=1)
        foot = np.take_along_axis(feet, best[:, None], axis=1)
        found.append(block[:-1].T - anchors[best] - foot * directions[best])
    return np.concatenate(found)


def _segments(chain: Points) -> tuple[Points, Points, Points, Points]:
    """Each segment as anchor + t · direction, for t from low to high.

    The anchor is the segment's place nearest to the data's mean, so that a far-away node
    brings no large number into the sums.
    """
    sizes = np.vecdot(chain, chain)
    backwards = (sizes[1:] < sizes[:-1])[:, None]
    near = np.where(backwards, chain[1:], chain[:-1])
    edges = np.where(backwards, chain[:-1], chain[1:]) - near
    lengths = np.linalg.norm(edges, axis=1)
    directions = edges / np.where(lengths > 0, lengths, 1.0)[:, None]
    shifts = np.clip(-np.vecdot(near, directions), 0, lengths)
    return near + shifts[:, None] * directions, directions, -shifts, lengths - shifts
