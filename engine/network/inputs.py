"""The data as a network sees it: centred or not, and at a mean squared length of 1."""

import numpy as np

from ..arrays import Points
from ..axes import ties
from ..cloud import Cloud
from ..fast.triangle import triangle

NO_VARIANCE = 1e-12  # a smaller share of the variance is round-off


class Inputs:
    """Scaled samples, with the `axes` that hold any variance and each one's share of it.

    root · rootᵀ is their covariance. So a change that is quadratic in x has the same sum over the
    few columns of `root` as its mean over all the samples.
    """

    def __init__(self, cloud: Cloud, centring: bool) -> None:
        self.centring = centring
        self._rows = cloud.centred if centring else cloud.points
        factor = (cloud.triangle if centring else triangle(cloud.points)) / np.sqrt(len(cloud))
        self._scale = float(np.linalg.norm(factor))
        self.root: Points = np.ascontiguousarray(factor.T / self._scale)
        _, deviations, axes = np.linalg.svd(self.root.T, full_matrices=False)
        held = deviations**2 > NO_VARIANCE
        self.axes: Points = axes[held]
        self.shares: Points = deviations[held] ** 2

    def samples(self) -> Points:
        """Every point, one a row."""
        return self._rows / self._scale

    def ties(self) -> list[range]:
        """The axes in runs of equal variance. Within a run, no direction is preferred."""
        return ties(self.shares)

    def gap(self, axes: range) -> float:
        """How far the variance falls after `axes`. Learning them goes at this speed."""
        following = self.shares[axes.stop] if axes.stop < len(self.shares) else 0.0
        return float(self.shares[axes.stop - 1] - following)
