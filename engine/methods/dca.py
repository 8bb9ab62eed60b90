"""Discriminant component analysis: the directions along which the classes lie farthest apart.

With S_B the scatter between the classes and S_W that within them, a direction's separation is
wᵀS_B w / wᵀ(S_W + ρI)w. An iteration raises it:

    w ← w + (S_W + ρI)⁻¹ S_B w / T,   where T is the separation that is left in all directions

The work is done where S_W + ρI is the identity. There each class is a round cloud, and the task is
PCA of the classes' means.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Points
from ..axes import Axes, angle_between, unit, unit_rows
from ..cloud import Cloud, Data, standardise
from ..explain import dca as explain
from ..history import History, Learning
from ..method import Method
from ..options import option
from ..shapes.slanted import DiscriminantStep, aimed
from ..step import Start, Step
from ..stop import Stop

RIDGE = 1e-6  # ρ, on columns of variance 1: it makes constant columns and wide tables harmless
NO_SEPARATION = 1e-14  # of a column's variance, between the classes
EVERY_ITERATION = 12  # after so many, each record stands for twice as many as the one before
NEAR, EXACT = 0.01, 1e-9  # degrees from the goal: for the last record but one, and for the last
STUCK = 89.99999


@dataclass(frozen=True)
class DCA(Method):
    """A start holds rows of directions. `labels` are the classes, unless the cloud has them."""

    components: int = option(
        1,
        low=1,
        high=100,
        label="Directions",
        help="How many directions to find. There is at most one fewer than there are classes.",
    )

    shape = DiscriminantStep
    needs_labels = True

    def learn(
        self,
        points: Data,
        start: Start | None = None,
        seed: int = 0,
        labels: ArrayLike | None = None,
    ) -> History:
        return super().learn(Cloud.of(points).labelled(labels), start, seed)

    def steps(
        self,
        points: Data,
        start: Start | None = None,
        seed: int = 0,
        labels: ArrayLike | None = None,
    ) -> Generator[Step, None, Stop]:
        return super().steps(Cloud.of(points).labelled(labels), start, seed)

    def default_start(self, points: Data, seed: int = 0) -> Points:
        """PCA's axes, so that the run shows how far from them the classes are best parted."""
        return Cloud.of(points).axes.directions[: self.components]

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        means, rounding, most = _round_classes(cloud)
        directions, iteration = aimed(cloud, start, min(self.components, most), seed)
        lines = np.vstack([cloud.axes.directions[0], directions])
        rounded = unit_rows(np.asarray(np.linalg.solve(rounding.T, lines.T).T))
        by_pca, u = float(np.square(means @ rounded[0]).sum()), rounded[1:]

        def record(begun: int, caption: str) -> DiscriminantStep:
            separations = np.square(u @ means.T).sum(axis=1)
            return DiscriminantStep(
                cloud.centre,
                unit_rows(u @ rounding),
                iteration,
                caption=f"{caption} {explain.separation(separations[begun - 1])}",
                separations=separations,
                begun=begun,
                pca_separation=by_pca,
            )

        yield record(1, explain.OPENING)
        is_tied = False
        for i in range(len(u)):
            _, sizes, axes = np.linalg.svd(means - means @ u[:i].T @ u[:i], full_matrices=False)
            left = Axes(cloud.centre, axes, sizes**2)
            is_tied |= not left.has_preferred_direction
            u[i] -= (u[:i] @ u[i]) @ u[:i]
            is_stuck = left.error(u[i]) > STUCK or float(u[i] @ u[i]) < 1e-18
            u[i] = unit(u[i] + is_stuck * np.radians(1) * axes[0])
            if i or is_stuck:
                yield record(i + 1, explain.begins(i + 1, is_stuck))
            for count, following in _iterations(left, u[i].copy()):
                turn = angle_between(u[i] @ rounding, following @ rounding)
                u[i], iteration = following, iteration + count
                yield record(i + 1, explain.iterated(i + 1, iteration, count, turn))
        return explain.stop(len(u), self.components, len(means), is_tied)

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        return explain.working(cloud, step)


def _iterations(left: Axes, u: Points) -> Iterator[tuple[int, Points]]:
    """How many iterations each record stands for, and where they take u."""
    growth = (
        1 + left.variances / left.variances.sum()
    )  # along each axis; elsewhere u stays as it is
    done, error = 0, 90.0
    while error > EXACT:
        count = 1 if done < EVERY_ITERATION else done
        count *= 4 if error <= NEAR else 1
        along = left.directions @ u
        elsewhere = (u - along @ left.directions) * growth[0] ** -float(count)
        u = unit((along * (growth / growth[0]) ** float(count)) @ left.directions + elsewhere)
        done, error = done + count, left.error(u)
        yield count, u


def _round_classes(cloud: Cloud) -> tuple[Points, Points, int]:
    """The classes' means, weighted by size, in coordinates where S_W + ρI is the identity.

    Also the map to those coordinates, and the number of directions in which the means differ.
    """
    if cloud.labels is None:
        raise ValueError(explain.NO_LABELS)
    counts = np.bincount(cloud.labels)
    if len(counts) == 1:
        raise ValueError(explain.ONE_CLASS)
    m, deviations = len(cloud), standardise(cloud)[1]
    shrink = cloud.varies / deviations  # a constant column's round-off counts for nothing
    sums = np.array([np.bincount(cloud.labels, column) for column in cloud.centred.T], float).T
    sums -= np.outer(counts / m, sums.sum(axis=0))  # far from the origin, the mean has round-off
    means = sums * shrink / np.sqrt(counts * m)[:, None]  # S_B = meansᵀ means
    most = int(np.count_nonzero(np.linalg.svdvals(means) ** 2 > NO_SEPARATION))
    if not most:
        raise ValueError(explain.ONE_MEAN)
    factor = cloud.triangle * shrink
    within = factor.T @ factor / m - means.T @ means + RIDGE * np.eye(cloud.dimension)
    rounding = np.linalg.inv(np.linalg.cholesky(within))
    return means @ rounding.T, rounding / deviations, most
