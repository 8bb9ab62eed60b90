"""Neural gas's weighted sums, a block of points at a time."""

import numpy as np

from ..arrays import Points, blocks
from ..cloud import Cloud
from .owners import Search
from .smoothing import FAINTEST


def plain_ranked_sums(cloud: Cloud, centres: Points, weights: Points) -> tuple[Points, Points]:
    distances = np.square(cloud.centred[:, None] - centres).sum(axis=2)
    shares = weights[distances.argsort(axis=1, kind="stable").argsort(axis=1)]
    return shares.T @ cloud.centred, shares.sum(axis=0)


def ranked_sums(cloud: Cloud, centres: Points, weights: Points) -> tuple[Points, Points]:
    """Each centre's Σ w x and Σ w, where a point gives `weights[k]` to its centre of rank k."""
    n = len(centres)
    terms, totals = Search(cloud, n).terms(centres), np.zeros((cloud.dimension + 1, n))
    weights = np.where(weights < FAINTEST, 0, weights)
    for block in blocks(cloud.lifted, n):
        shares = block.T @ terms
        np.put_along_axis(shares, shares.argsort(axis=1), weights[None], axis=1)
        totals += block @ shares
    return totals[:-1].T, totals[-1]
