"""Where each kind of rule comes to rest, and how far a network still is from there.

The exact axes never enter a rule's update. They tell when a run may stop and when a waiting unit
may begin, which way to turn a stuck start, and how fast the online rate should fall.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ..arrays import Points
from ..axes import line_angles
from .inputs import Inputs
from .layer import Network

GROWN_LENGTH = 100.0


class Team(NamedTuple):
    """`units` that end at right angles to one another, anywhere in the span of `axes`."""

    units: range
    axes: range


class Miss(NamedTuple):
    """Each unit's degrees from its aim, and the most that a length or a lateral weight is off."""

    angles: Points
    excess: float

    @property
    def angle(self) -> float:
        return float(self.angles.max())

    def within(self, degrees: float) -> bool:
        """A length may be off by as much as that angle moves the tip of a unit arrow."""
        return self.angle <= degrees and self.excess <= float(np.radians(degrees))


class Goal(ABC):
    """Only the first `busy` units are judged: the data has no variance left for any others."""

    def __init__(self, inputs: Inputs, units: int) -> None:
        self.inputs, self.units = inputs, units
        self.teams = self._teams()
        self.busy = self.teams[-1].units.stop

    @abstractmethod
    def _teams(self) -> list[Team]: ...

    def name(self, unit: int) -> str:
        """What `unit` turns towards, for a caption."""
        return f"axis {unit + 1}" if self.inputs.centring else f"uncentred axis {unit + 1}"

    def aims(self, directions: Points) -> Points:
        """The nearest resting direction of each busy unit."""
        aims = []
        for units, axes in self.teams:
            span = self.inputs.axes[axes.start : axes.stop]
            if len(axes) > 1:
                span = np.linalg.qr(span @ directions[units.start : units.stop].T).Q.T @ span
            aims.append(span)
        return np.concatenate(aims)

    def miss(self, network: Network) -> Miss:
        directions = network.directions[: self.busy]
        return Miss(line_angles(directions, self.aims(directions)), self._excess(network))

    def _excess(self, network: Network) -> float:
        excess = np.abs(network.lengths[: self.busy] - 1).max()
        if network.lateral is not None:
            excess = max(excess, np.abs(network.lateral[: self.busy]).max())
        return float(excess)

    def slowest(self, units: int) -> range:
        """Of the axes that the first `units` seek, those that stand out least from the next."""
        return min((team.axes for team in self.teams if team.units[0] < units), key=self.inputs.gap)


class FirstAxis(Goal):
    """Every unit finds the first axis, unaware of the others."""

    def _teams(self) -> list[Team]:
        first = self.inputs.ties()[0]
        return [Team(range(unit, unit + 1), first) for unit in range(self.units)]

    def name(self, unit: int) -> str:
        return super().name(0)


class EndlessGrowth(FirstAxis):
    """No length is final, so a run lasts until the growth is plain to see."""

    def _excess(self, network: Network) -> float:
        return 0.0 if network.lengths.min() >= GROWN_LENGTH else np.inf


class AxesInOrder(Goal):
    """Unit i finds axis i."""

    def _teams(self) -> list[Team]:
        ties = (tie for tie in self.inputs.ties() if tie.start < self.units)
        return [Team(range(tie.start, min(tie.stop, self.units)), tie) for tie in ties]


class AnyBasis(Goal):
    """k units find some orthonormal basis of the span of the first k axes."""

    def _teams(self) -> list[Team]:
        ties = [tie for tie in self.inputs.ties() if tie.start < self.units]
        # Where a tie straddles the last unit, only the axes before it must lie in the basis' span.
        last = ties[-1]
        self._needed = self.inputs.axes[: last.stop if last.stop <= self.units else last.start]
        return [Team(range(min(last.stop, self.units)), range(last.stop))]

    def name(self, unit: int) -> str:
        return "its place in an orthonormal basis" if self.units > 1 else super().name(unit)

    def miss(self, network: Network) -> Miss:
        rebuilt = self._needed @ network.weights.T @ network.weights
        lost = float(np.abs(rebuilt - self._needed).max(initial=0))
        if self.busy < self.units:  # more units than axes: any weights that rebuild x will do
            return Miss(np.zeros(self.busy), lost)
        angles, excess = super().miss(network)
        return Miss(angles, max(excess, lost))
