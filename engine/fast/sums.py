"""The two sides of a batch update, Σⱼ hᵢⱼzⱼ and Σⱼ hᵢⱼnⱼ, where node j owns nⱼ points of sum zⱼ."""

import numpy as np

from ..arrays import Indices, Points
from ..cloud import Cloud

WIDE = 16  # from so many variables on, it pays to look only at the points that change owner
BLOCK_POINTS = 2_000


def plain_sums(cloud: Cloud, h: Points, owner: Indices) -> tuple[Points, Points]:
    shares = h[:, owner]
    return shares @ cloud.centred, shares.sum(axis=1)


class Sums:
    """For a chain of `n` nodes, whose h depends only on i − j: `kernel` is h about its diagonal.

    The totals lie in one flat array: a stretch for each coordinate of z, then one for n. Zeros
    keep the stretches apart, so that one sliding sum applies h to them all.
    """

    def __init__(self, cloud: Cloud, n: int, kernel: Points) -> None:
        self._cloud, self._n, self._kernel = cloud, n, kernel
        self._stretch = n + len(kernel) // 2
        self._is_wide = cloud.dimension >= WIDE
        # bincount would copy a read-only row every time. With no weights, it counts.
        self._weights = [] if self._is_wide else [*cloud.lifted[:-1].copy(), None]
        self._former: tuple[Indices, Points] | None = None

    def of(self, owner: Indices) -> tuple[Points, Points]:
        if self._is_wide:
            totals = self._amended(owner).ravel()
        else:
            totals = np.concatenate([np.bincount(owner, w, self._stretch) for w in self._weights])
        smooth = np.correlate(totals, self._kernel, "same").reshape(-1, self._stretch)
        return smooth[:-1, : self._n].T, smooth[-1, : self._n]

    def _amended(self, owner: Indices) -> Points:
        """The former totals, with each point that has changed owner moved to its new one."""
        cloud, marks = self._cloud, np.eye(self._stretch)
        former, totals = self._former or (owner, None)
        (changed,) = (owner != former).nonzero()
        if totals is None or len(changed) > len(cloud) // 8:
            totals = np.zeros((cloud.dimension + 1, self._stretch))
            for i in range(0, len(cloud), BLOCK_POINTS):
                part = slice(i, i + BLOCK_POINTS)
                totals += cloud.lifted[:, part] @ marks[owner[part]]
        else:
            moves = marks[owner[changed]] - marks[former[changed]]
            totals[:-1] += (cloud.points[changed] - cloud.centre).T @ moves
            totals[-1] += moves.sum(axis=0)
        self._former = owner, totals
        return totals
