"""The two sides of a batch update, Σⱼ hᵢⱼzⱼ and Σⱼ hᵢⱼnⱼ, where node j owns nⱼ points of sum zⱼ."""

import numpy as np

from ..arrays import Indices, Points
from ..cloud import Cloud
from .totals import Totals

WIDE = 16  # from so many variables on, it pays to look only at the points that change owner


def plain_sums(cloud: Cloud, h: Points, owner: Indices) -> tuple[Points, Points]:
    shares = h[:, owner]
    return shares @ cloud.centred, shares.sum(axis=1)


class Sums:
    """For a chain of `n` nodes, whose h depends only on i − j: `kernel` is h about its diagonal.

    The totals lie in one flat array: a stretch for each coordinate of z, then one for n. Zeros
    keep the stretches apart, so that one sliding sum applies h to them all.
    """

    def __init__(self, cloud: Cloud, n: int, kernel: Points) -> None:
        self._n, self._kernel = n, kernel
        self._stretch = n + len(kernel) // 2
        self._wide = Totals(cloud, self._stretch) if cloud.dimension >= WIDE else None
        # bincount would copy a read-only row every time. With no weights, it counts.
        self._weights = [] if self._wide else [*cloud.lifted[:-1].copy(), None]

    def of(self, owner: Indices) -> tuple[Points, Points]:
        if self._wide:
            totals = self._wide.of(owner).T.ravel()
        else:
            totals = np.concatenate([np.bincount(owner, w, self._stretch) for w in self._weights])
        smooth = np.correlate(totals, self._kernel, "same").reshape(-1, self._stretch)
        return smooth[:-1, : self._n].T, smooth[-1, : self._n]
