"""Local axes: a tree of groups, each a Gaussian with axes of its own."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Indices, Points, checked_rows
from ..cloud import Cloud, Data
from ..step import Frozen, Step

SPLIT_MARK = "split"


@dataclass(frozen=True, slots=True, eq=False)
class Group(Frozen):
    """A Gaussian at `offset` from the data's mean, which holds a `share` of all the points.

    It has `variances` along its first two `axes`, and the variance `rest` in every other direction.
    """

    share: float
    offset: Points
    axes: Points
    variances: Points
    rest: float

    def log_density(self, x: Points) -> Points:
        """At each column of the centred `x`, with the share counted in."""
        gaps, others = x - self.offset[:, None], len(x) - len(self.axes)
        along = np.square(self.axes @ gaps)
        squares: Points = (1 / self.variances) @ along
        if others:
            squares += (np.einsum("ij,ij->j", gaps, gaps) - along.sum(axis=0)) / self.rest
        volume = np.log(self.variances).sum() + others * np.log(self.rest)
        return float(np.log(self.share) - (volume + len(x) * np.log(2 * np.pi)) / 2) - squares / 2


class Split(NamedTuple):
    """Group number `parent` is cut in two. The `first` keeps its number; the `second` is new."""

    parent: int
    first: Group
    second: Group

    def parted(self, x: Points) -> tuple[Points, Points]:
        """The first half's part of each column of `x`, and the two halves' joint log density."""
        first, second = self.first.log_density(x), self.second.log_density(x)
        odds = np.exp(-np.abs(first - second))  # of the less likely half, so it cannot overflow
        part = np.where(first >= second, 1, odds) / (1 + odds)
        return part, np.maximum(first, second) + np.log1p(odds)


@dataclass(frozen=True, slots=True, eq=False)
class LocalAxesStep(Step):
    """The groups that `splits` make of `root`. A `trial` is a split that is only being tried."""

    centre: Points
    root: Group
    splits: tuple[Split, ...]
    bic: float
    trial: Split | None = None

    measure_name = "BIC"

    @property
    def groups(self) -> list[Group]:
        groups = [self.root]
        for parent, first, second in self.splits:
            groups[parent] = first
            groups.append(second)
        return groups

    @property
    def centres(self) -> Points:
        return np.array([self.centre + group.offset for group in self.groups])

    @property
    def directions(self) -> Points:
        """Each group's first axis."""
        return np.array([group.axes[0] for group in self.groups])

    @property
    def rows(self) -> Points:
        return self.centres

    @property
    def nbytes(self) -> int:
        return sum(group.nbytes for group in self.groups)

    def measure(self, cloud: Data) -> float:
        return self.bic

    def weights(self, points: Data) -> Points:
        """Each group's part of each point, as (m, groups). A split shares out its parent's."""
        x = self._columns(points)
        weights = [np.ones(x.shape[1])]
        for split in self.splits:
            whole = weights[split.parent]
            weights[split.parent] = whole * split.parted(x)[0]
            weights.append(whole - weights[split.parent])
        return np.array(weights).T

    def likeliest(self, points: Data) -> Indices:
        return np.asarray(self.weights(points).argmax(axis=1))

    def fvu(self, cloud: Data) -> float:
        cloud = Cloud.of(cloud)
        cloud.require_spread()
        gaps = self._residuals(cloud)
        return float(np.vdot(gaps, gaps)) / cloud.total

    def nearest(self, cloud: Data) -> Points:
        cloud = Cloud.of(cloud)
        return cloud.points - self._residuals(cloud).T

    def _residuals(self, cloud: Cloud) -> Points:
        """As columns: to each point, from the span of its likeliest group's axes."""
        gaps, owner = self._columns(cloud), self.likeliest(cloud)
        for number, group in enumerate(self.groups):
            own, axes = np.flatnonzero(owner == number), group.axes[: max(cloud.dimension - 1, 1)]
            offsets = gaps.take(own, axis=1) - group.offset[:, None]
            gaps[:, own] = offsets - axes.T @ (axes @ offsets)
        return gaps

    def _columns(self, points: Data) -> Points:
        rows = points.points if isinstance(points, Cloud) else points
        columns = checked_rows(rows, "points", len(self.centre)).T
        return np.subtract(columns, self.centre[:, None], order="C")
