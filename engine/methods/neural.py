"""The loop that every Hebbian rule shares: show x, and add the rate times the rule's change."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..arrays import Points
from ..cloud import Cloud
from ..explain import network_captions as captions
from ..explain import network_stops as stops
from ..explain.network_working import latest_update, working_lines
from ..history import Learning
from ..network.layer import SHORTEST, Network
from ..network.pacing import MAX_RECORDS, Pacing
from ..network.repairs import shortened, turned
from ..network.rule import Rule
from ..network.training import Training
from ..shapes.network import NeuralStep, Update, training_from
from ..step import Start, Step


@dataclass(frozen=True)
class NeuralMethod(Rule):
    """A rule that can learn. A subclass writes `change`."""

    shape = NeuralStep

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        training = training_from(self, cloud, start, seed)
        opening = list(self._opening(training))
        yield from opening
        pacing, stop = Pacing(training, len(opening)), ""
        while not stop:
            training.wake_units()
            survived = self._iterate(training, min(pacing.next_look(), training.limit))
            training.miss = training.goal.miss(training.network)
            if not survived:
                stop = stops.overflowed(training)
            elif training.has_arrived():
                stop = stops.arrived(training)
            elif training.keeps_swinging():
                stop = stops.oscillating(training)
            elif training.done == training.limit or pacing.records == MAX_RECORDS - 1:
                stop = stops.unfinished(training)
            if pacing.takes_record(is_last=bool(stop)):
                update = latest_update(training)
                yield self._record(training, captions.progress(training, update), update)
        return stop

    def _iterate(self, training: Training, until: int) -> bool:
        """Update the network until iteration `until`. False if the weights overflow first."""
        t = training
        older, before, network, shown, done = t.older, t.before, t.network, t.shown, t.done
        with np.errstate(all="ignore"):
            for latest in islice(t.feed, until - done):
                x, rate, _ = latest
                if t.learning == self.components:
                    following = self.updated(network, t.change(network, x), rate)
                else:
                    following = self._leaders_updated(t, network, x, rate)
                if not self.is_in_range(following):
                    break
                older, before, network, shown, done = before, network, following, latest, done + 1
        if network.lengths.min() < SHORTEST:  # an overshoot landed on zero, which has no direction
            return False
        t.older, t.before, t.network, t.shown, t.done = older, before, network, shown, done
        return done == until

    def _leaders_updated(self, t: Training, network: Network, x: Points, rate: float) -> Network:
        """An iteration in which the later units still wait their turn."""
        weights = network.weights.copy()
        leaders = Network(weights[: t.learning])
        weights[: t.learning] = self.updated(leaders, t.change(leaders, x), rate).weights
        return Network(weights)

    def _opening(self, training: Training) -> Iterator[NeuralStep]:
        """The start, and a record for each repair that it needs."""
        yield self._record(training, f"From this start, {self.idea}.")
        if (network := shortened(self, training.batch, training.network)) is not None:
            training.network = network
            yield self._record(training, captions.SHORTENED)
        training.network, stuck = turned(training.goal, training.network)
        training.miss = training.goal.miss(training.network)
        if stuck:
            yield self._record(training, captions.turned(stuck))

    def _record(self, training: Training, caption: str, update: Update | None = None) -> NeuralStep:
        return NeuralStep(
            training.cloud.centre,
            training.network.directions,
            training.iteration,
            caption=caption,
            weights=training.network.weights,
            lateral=training.network.lateral,
            sample=training.shown[2],
            rate=training.rate,
            age=training.age + training.done if self.online else 0,
            update=update,
            method=self,
        )

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        return working_lines(self, cloud, step)
