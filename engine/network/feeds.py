"""What a network is shown at each iteration, and at what rate it learns."""

from collections.abc import Iterator
from itertools import count
from typing import TypeAlias

import numpy as np

from ..arrays import Points, seeded
from .goals import Goal
from .inputs import Inputs
from .layer import Network
from .rule import Rule

# The rate falls as 1/t, so that the noise dies but learning does not (Robbins and Monro's
# condition). With β → 1 / (DECAY · gap · t), what is left of the start fades as t^(−1 / DECAY).
DECAY = 0.3
SMALLEST_GAP = 0.01  # the rate must decay even on a near-ring
THIN = 0.1  # an axis with a smaller share of the variance is thin
LONGEST_HOLD = 10_000  # samples

Shown: TypeAlias = tuple[Points, float, int | None]
"""Samples as columns, the rate, and online the sample's index."""


class Batch:
    """All the points at once, and a rule's mean change over them.

    Only a quadratic rule may see the covariance's few columns in place of the points.
    """

    def __init__(self, rule: Rule, inputs: Inputs, network: Network) -> None:
        self._rule = rule
        self.x = inputs.root if rule.quadratic else inputs.samples().T
        self.divisor = 1 if rule.quadratic else self.x.shape[1]
        # A rule that does not sum over the columns of x must be shown one at a time.
        self.parts = 1 if rule.quadratic or _sums(rule, network, self.x[:, :8]) else self.divisor
        self.change = rule.change if rule.quadratic else self._mean_change

    def _mean_change(self, network: Network, x: Points) -> Network:
        changes = (self._rule.change(network, part) for part in np.hsplit(x, self.parts))
        weights, lateral = zip(*changes, strict=True)
        links = None if lateral[0] is None else np.sum(lateral, axis=0) / self.divisor
        return Network(np.sum(weights, axis=0) / self.divisor, links)


def _sums(rule: Rule, network: Network, x: Points) -> bool:
    # Weights of length 1, or at rest, could hide a term that is not summed.
    probe = network._replace(weights=0.7 * network.directions + 0.1)
    singly = sum(rule.change(probe, column[:, None]).weights for column in x.T)
    return bool(np.allclose(rule.change(probe, x).weights, singly, rtol=1e-9, atol=1e-12))


class OnlineFeed:
    """One point at a time, in a new seeded order for each pass over the data."""

    def __init__(self, rule: Rule, goal: Goal) -> None:
        inputs = goal.inputs
        samples = inputs.samples()
        self._columns = samples[:, :, None]
        # One far point kicks harder than a whole batch, and must not throw the weights off.
        self._inverse_rate = max(1.0, float(np.vecdot(samples, samples).max()) / 2) / rule.rate
        self._decay = DECAY * max(inputs.gap(goal.slowest(goal.busy)), SMALLEST_GAP)
        thinness = max(0.0, 1 / float(inputs.shares[: goal.busy][-1]) - 1 / THIN)
        self._hold = min(rule.hold * thinness * self._inverse_rate, LONGEST_HOLD)

    def rate(self, age: int) -> float:
        """The rate after `age` samples."""
        return 1 / (self._inverse_rate + self._decay * max(0.0, age - self._hold))

    def samples(self, age: int, seed: int) -> Iterator[Shown]:
        random, ages = seeded(seed), count(age)
        while True:
            for index in map(int, random.permutation(len(self._columns))):
                yield self._columns[index], self.rate(next(ages)), index
