"""Where a network's run stands, and the tests that end it."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from ..arrays import MAX_SEED
from ..cloud import Cloud
from .feeds import Batch, OnlineFeed, Shown
from .inputs import Inputs
from .layer import Network
from .rule import Rule

MAX_SWINGS = 15  # undamped reversals, after which the weights will not settle
ONLINE_CALM_LOOKS = 3  # jittering weights may cross their axis by chance
HAND_OVER, ONLINE_HAND_OVER = 0.25, 2.0  # degrees from its axis at which a unit lets the next begin


class Training:
    """One run of `rule`, after `earlier` iterations and with an online rate `age` samples old.

    `done` counts its own iterations, and `shown` is the input of the latest. `before` and `older`
    are the network one and two iterations ago. The first `learning` units learn.
    """

    def __init__(
        self, rule: Rule, cloud: Cloud, network: Network, seed: int, earlier: int, age: int
    ) -> None:
        self.rule, self.cloud, self.earlier, self.age = rule, cloud, earlier, age
        self.older = self.before = self.network = network
        self.goal = rule.goal(Inputs(cloud, rule.centring), rule.components)
        self.miss = self.goal.miss(network)
        self.done, self.limit = 0, rule.max_iterations
        self.learning = 1 if rule.in_turn else rule.components
        self._swings = self._calm_looks = 0
        self.batch = Batch(rule, self.goal.inputs, network)
        self.change = rule.change if rule.online else self.batch.change
        self.shown: Shown = self.batch.x, rule.rate, None
        self.feed: Iterator[Shown] = repeat(self.shown)
        if rule.online:
            online = OnlineFeed(rule, self.goal)
            self.feed = online.samples(age, (seed + earlier) & MAX_SEED)
            self.shown = self.batch.x[:, :1], online.rate(age), None
            if self.limit > len(cloud):  # the points' kicks nearly cancel over a whole pass
                self.limit -= self.limit % len(cloud)

    @property
    def iteration(self) -> int:
        return self.earlier + self.done

    @property
    def rate(self) -> float:
        """The rate of the latest iteration."""
        return self.shown[1]

    def wake_units(self) -> None:
        """Let the next unit begin once those before it are in place, or have had their time."""
        near = ONLINE_HAND_OVER if self.rule.online else HAND_OVER
        units = self.rule.components
        while self.learning < units and (
            self.miss.angles[: self.learning].max() <= near
            or self.done * units >= self.limit * self.learning
        ):
            self.learning += 1

    def has_arrived(self) -> bool:
        self._calm_looks = self._calm_looks + 1 if self.miss.within(self.rule.tolerance) else 0
        return self._calm_looks >= (ONLINE_CALM_LOOKS if self.rule.online else 1)

    def keeps_swinging(self) -> bool:
        """Whether batch updates keep undoing the one before, and do not die down."""
        if not self.rule.online and self.done > 1:
            last = self.network.weights - self.before.weights
            previous = self.before.weights - self.older.weights
            undamped = np.vdot(last, last) >= 0.9999 * np.vdot(previous, previous)
            self._swings += bool(undamped and np.vdot(last, previous) < -1e-20)
        return self._swings >= MAX_SWINGS
