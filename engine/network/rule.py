"""The form of a Hebbian rule: its options, its change and its formula."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..arrays import Points, seeded
from ..axes import unit_rows
from ..cloud import Cloud, Data
from ..method import Method
from ..options import option
from .goals import AxesInOrder, Goal
from .layer import Network
from .symbols import Symbols


def components_option(default: int) -> int:
    return option(
        default, low=1, high=100, label="Units", help="Each unit learns one weight vector."
    )


def rate_option(default: float) -> float:
    return option(
        default,
        low=0.001,
        high=10,
        label="Learning rate",
        help="The size of each update. Above 1, the weights may overshoot.",
    )


@dataclass(frozen=True)
class Rule(Method):
    """A learning rule for a layer of linear units.

    A rule writes `change`, in which the columns of `x` are samples, the rows of `a` are units, and
    a matrix product sums over the samples.
    """

    components: int = components_option(2)
    online: bool = option(
        False, label="Online", help="Learn from one point at a time, not from all at once."
    )
    rate: float = rate_option(0.5)
    centring: bool = option(
        True, label="Centre the data", help="Subtract the mean from every point, as PCA requires."
    )
    max_iterations: int = option(
        20_000,
        low=1,
        high=100_000,
        label="Maximum iterations",
        help="An iteration is one update: from all the points, or online from one.",
    )
    tolerance: float = option(
        0.01,
        low=1e-8,
        high=10,
        label="Tolerance (°)",
        help="Learning stops once every unit is this near to where its rule comes to rest.",
    )

    goal: ClassVar[type[Goal]] = AxesInOrder
    has_lateral: ClassVar[bool] = False
    in_turn: ClassVar[bool] = False  # whether a unit waits for those before it
    hold: ClassVar[float] = 0.0  # on thin data, online: how long the rate waits before it falls
    longest: ClassVar[float] = 1e6  # longer weights have overflowed
    idea: ClassVar[str] = "the units will learn by their rule"  # for the first caption
    quadratic: ClassVar[bool]

    def __init_subclass__(cls, quadratic: bool = False) -> None:
        """A rule that is quadratic in x may say so, and then learns a batch from its covariance.

        That would be wrong for any other rule, so a subclass never inherits the claim.
        """
        super().__init_subclass__()
        cls.quadratic = quadratic

    def outputs(self, network: Network, x: Points) -> Points:
        return network.weights @ x

    @abstractmethod
    def change(self, network: Network, x: Points) -> Network:
        """The update that the rate multiplies."""

    def updated(self, network: Network, change: Network, rate: float) -> Network:
        """One iteration."""
        weights = network.weights + rate * change.weights
        if network.lateral is None or change.lateral is None:
            return Network(weights, network.lateral)
        return Network(weights, network.lateral + rate * change.lateral)

    def is_in_range(self, network: Network) -> bool:
        """False for NaN too. Lateral weights that run away take the others with them."""
        return bool(np.vdot(network.weights, network.weights) < self.longest**2)

    def symbols(self, unit: int) -> Symbols:
        return Symbols(unit, self.components, self.online)

    def brake(self, s: Symbols) -> str:
        """In LaTeX, the term that the rule subtracts from Hebb's a x."""
        return r"\text{brake}"

    def equations(self, s: Symbols) -> list[str]:
        """In LaTeX, the update of one unit."""
        return [s.increment(s.w, f"{s.a} x", self.brake(s))]

    def output(self, s: Symbols) -> str:
        """In LaTeX, one unit's output."""
        return rf"{s.a} = {s.w} \cdot x"

    def afterwards(self, s: Symbols) -> list[str]:
        """In LaTeX, whatever `updated` does besides adding the change."""
        return []

    def default_start(self, points: Data, seed: int = 0) -> Points:
        shape = self.components, Cloud.of(points).dimension
        return unit_rows(np.asarray(seeded(seed).standard_normal(shape)))
