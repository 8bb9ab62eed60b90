"""PAPEX, read as probabilistic APEX: a hierarchy of local PCAs.

Begin with one Gaussian group. Try cutting each group at its mean, across each of its first two
axes, and refine the halves by EM. Keep the split that lowers BIC most, and repeat until none does.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ..arrays import Points, checked_rows
from ..axes import signed
from ..cloud import Cloud, Data
from ..explain import papex as explain
from ..history import Learning
from ..method import Method
from ..options import option
from ..shapes.local_axes import SPLIT_MARK, Group, LocalAxesStep, Split
from ..step import Start, Step

FLOOR = 1e-6  # of the data's mean variance: no group may shrink onto a line or a point
MAX_EM_STEPS = 100
EM_GAIN = 1e-4  # in log likelihood a point, below which EM has settled
WORK_BETWEEN_RECORDS = 2 * 10**9  # about a tenth of a second, counted without the clock


@dataclass(frozen=True)
class PAPEX(Method):
    """It always begins with one group, unless it goes on from a record of the same data."""

    max_groups: int = option(
        6,
        low=1,
        high=20,
        label="Maximum number of groups",
        help="Splitting stops at this many groups, or sooner if no split lowers BIC.",
    )

    shape = LocalAxesStep

    def default_start(self, points: Data, seed: int = 0) -> Points:
        return Cloud.of(points).centre[None]

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        step = _first(cloud, start)
        yield step
        if step.splits:  # the earlier run may have been stopped half-way through EM
            before, last = replace(step, splits=step.splits[:-1]), step.splits[-1]
            weights = before.weights(cloud)[:, last.parent]
            step = yield from _em_records(
                cloud, before, [*_refined(cloud, weights, last)] or [last]
            )
        trials: dict[tuple[int, int], list[Split]] = {}  # by group and axis: the cut, then EM
        while len(step.groups) < self.max_groups:
            for number, axis in product(range(len(step.groups)), range(len(step.root.axes))):
                if (number, axis) not in trials:
                    trials[number, axis] = yield from _tried(cloud, step, number, axis)
            bics = {key: _grown(cloud, step, ems[-1]).bic for key, ems in trials.items() if ems}
            if not bics or min(bics.values()) >= step.bic:
                if bics:  # so that a history never ends on a trial
                    yield replace(step, caption=explain.NO_BETTER)
                return explain.no_split(len(step.groups), were_tried=bool(bics))
            number, axis = min(bics, key=lambda key: round(bics[key] - step.bic, 4))
            cut, *refined = trials[number, axis]
            caption = explain.cut(number, len(step.groups), axis)
            yield replace(_grown(cloud, step, cut), caption=caption, mark=SPLIT_MARK)
            step = yield from _em_records(cloud, step, refined)
            trials = {key: ems for key, ems in trials.items() if key[0] != number}
        return explain.full_size(self.max_groups)

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        return explain.working(step, len(cloud), _parameters(cloud))


def _first(cloud: Cloud, start: Start) -> LocalAxesStep:
    checked_rows(start.rows if isinstance(start, Step) else start, "start rows", cloud.dimension)
    if isinstance(start, LocalAxesStep) and np.array_equal(start.centre, cloud.centre):
        return replace(start, caption=explain.GOING_ON, mark="", trial=None)
    root = _fitted(cloud, np.ones(len(cloud)))
    return LocalAxesStep(cloud.centre, root, (), _bic(cloud, [root]), caption=explain.OPENING)


def _tried(
    cloud: Cloud, at: LocalAxesStep, number: int, axis: int
) -> Generator[Step, None, list[Split]]:
    """Yield a trial's records. Return its cut and EM steps: none, if a half has too few points."""
    group, weights = at.groups[number], at.weights(cloud)[:, number].copy()
    along = (cloud.centred - group.offset) @ group.axes[axis]
    is_first = along < -1e-7 * np.sqrt(group.variances[axis])  # round-off must not pick a side
    if (cut := _halves(cloud, weights, is_first * 1.0, number)) is None:
        return []
    m, d = cloud.points.shape
    splits, every = [cut], 1 + WORK_BETWEEN_RECORDS // (m * (d + 6) * (d + 100) + 5 * d**3)
    for split in _refined(cloud, weights, cut):
        if len(splits) % every == 0:  # on large data, so that a caller never has long to wait
            yield replace(at, caption=explain.trying(number, len(splits)), mark="", trial=split)
        splits.append(split)
    if len(splits) == 1:  # not even one step of EM leaves both halves enough points
        return []
    change = _grown(cloud, at, splits[-1]).bic - at.bic
    yield replace(at, caption=explain.trial(number, axis, change), mark="", trial=splits[-1])
    return splits


def _refined(cloud: Cloud, weights: Points, split: Split) -> Iterator[Split]:
    """EM within the parent's `weights`: share each point between the halves, and fit them again."""
    former = -np.inf
    for _ in range(MAX_EM_STEPS):
        part, log_density = split.parted(cloud.centred.T)
        likelihood = weights @ log_density / weights.sum()
        if likelihood - former < EM_GAIN:
            return
        if (following := _halves(cloud, weights, part, split.parent)) is None:
            return
        split, former = following, likelihood
        yield split


def _halves(cloud: Cloud, weights: Points, part: Points, parent: int) -> Split | None:
    first, second = weights * part, weights * (1 - part)
    if min(first.sum(), second.sum()) < cloud.dimension + 1 - 1e-9:
        return None
    return Split(parent, _fitted(cloud, first), _fitted(cloud, second))


def _fitted(cloud: Cloud, weights: Points) -> Group:
    """The likeliest group for weighted points.

    Its axes are where batch APEX comes to rest on the weighted covariance. They are computed
    directly, as APEX would take thousands of iterations at each EM step of a thin group.
    """
    x, total, d = cloud.centred.T, float(weights.sum()), cloud.dimension
    offset = x @ weights / total
    gaps = x - offset[:, None]
    variances, axes = np.linalg.eigh((gaps * weights) @ gaps.T / total)
    floor = FLOOR * cloud.variance / d
    rest = max(float(variances[:-2].sum()) / max(d - 2, 1), floor)
    leading = np.maximum(variances[::-1][:2], floor)
    return Group(total / len(cloud), offset, signed(axes.T[::-1][:2]), leading, rest)


def _grown(cloud: Cloud, before: LocalAxesStep, split: Split) -> LocalAxesStep:
    step = LocalAxesStep(before.centre, before.root, (*before.splits, split), 0.0)
    return replace(step, bic=_bic(cloud, step.groups))


def _em_records(
    cloud: Cloud, before: LocalAxesStep, splits: list[Split]
) -> Generator[Step, None, LocalAxesStep]:
    for count, split in enumerate(splits, 1):
        caption = explain.em_step(count, split.parent, len(before.groups))
        step = replace(_grown(cloud, before, split), caption=caption)
        yield step
    return step


def _bic(cloud: Cloud, groups: list[Group]) -> float:
    """−2 log likelihood, plus log m for each number that the groups are free to choose."""
    logs = np.array([group.log_density(cloud.centred.T) for group in groups])
    highest = logs.max(axis=0)
    likelihood = (highest + np.log(np.exp(logs - highest).sum(axis=0))).sum()
    return float((len(groups) * _parameters(cloud) - 1) * np.log(len(cloud)) - 2 * likelihood)


def _parameters(cloud: Cloud) -> int:
    """A group's: its share, its mean, q axes with their variances, and one other variance."""
    d, q = cloud.dimension, min(2, cloud.dimension - 1)
    return 1 + d + (d * q - q * (q - 1) // 2) + 1
