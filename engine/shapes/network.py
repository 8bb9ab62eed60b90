"""A network: axes that are the weights of linear units."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Points, checked_rows
from ..axes import row_lengths
from ..cloud import Cloud, Data
from ..network.goals import FirstAxis
from ..network.layer import SHORTEST, Network
from ..network.rule import Rule
from ..network.training import Training
from ..step import Frozen, Start, Step
from ..wording import counted
from .axes import AxesStep


@dataclass(frozen=True, slots=True, eq=False)
class Update(Frozen):
    """The terms of the latest iteration, for the one `unit` whose working is shown.

    `pull` is Hebb's term a x, before any deflation. `change` and `lateral_change` are still to be
    multiplied by the rate. Online, `x` is the sample and `output` the unit's response.
    """

    unit: int
    pull: Points
    change: Points
    lateral_change: Points | None
    x: Points | None
    output: float | None

    @property
    def brake(self) -> Points:
        """What the rule subtracts from Hebb's pull."""
        return self.pull - self.change


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class NeuralStep(AxesStep):
    """The weights after `iteration` updates. `directions` holds them at length 1.

    Online, `sample` is the index of the point just shown, and `rate` has decayed over `age`
    samples. `update` is None where no rule made the record: at a start, or a start put right.
    """

    weights: Points
    lateral: Points | None = None
    sample: int | None = None
    rate: float = 0.0
    age: int = 0
    update: Update | None = None
    method: Rule | None = None

    measure_name = "Error of the rebuilt points"

    def measure(self, cloud: Data) -> float:
        """Unlike FVU in the plane, it goes on falling while the later units learn."""
        return float(self.errors(cloud)[-1])

    def errors(self, points: Data) -> Points:
        """⟨‖x − Σ (ŵ·x) ŵ‖²⟩ over the first 1, 2, … units, as a share of the variance."""
        axes, units = Cloud.of(points).axes, self.counting
        outputs = units @ axes.directions.T * np.sqrt(axes.variances / axes.variances.sum())
        moments = outputs @ outputs.T
        overlaps = (moments * (units @ units.T)).cumsum(axis=0).cumsum(axis=1).diagonal()
        errors: Points = np.maximum(1 - 2 * moments.diagonal().cumsum() + overlaps, 0)
        return errors

    def deflated(self, points: Data, units: int) -> Points:
        """What the first `units` leave of each point, one after another: x ← x − (ŵ·x) ŵ."""
        x = self.offsets(points)
        for direction in self.directions[:units]:
            x -= np.outer(x @ direction, direction)
        return self.centre + x

    @property
    def network(self) -> Network:
        return Network(self.weights, self.lateral)

    @property
    def rows(self) -> Points:
        return self.weights

    @property
    def counting(self) -> Points:
        """Hebb's and Oja's units all seek one axis, so only the first counts."""
        are_alike = self.method is not None and issubclass(self.method.goal, FirstAxis)
        return self.directions[:1] if are_alike else self.directions


def training_from(rule: Rule, cloud: Cloud, start: Start, seed: int) -> Training:
    """Begin at the rows of `start`, filled up from the seed or cut down to the number of units."""
    units, dimension = rule.components, cloud.dimension
    if units > dimension and not issubclass(rule.goal, FirstAxis):
        raise ValueError(
            f"Data with {counted(dimension, 'coordinate')} has no axis for unit {dimension + 1}. "
            f"Use at most {counted(dimension, 'unit')}."
        )
    if isinstance(start, AxesStep):
        checked_rows(start.directions, "weights", dimension)  # Hebb's own may be out of bounds
        given = start.rows[:units]
    elif isinstance(start, Step):
        raise ValueError("A network cannot start from a chain. Give it rows of weights.")
    else:
        given = checked_rows(start, "weights", dimension)[:units]
    weights = np.concatenate([given, rule.default_start(cloud, seed)[len(given) :]])
    if row_lengths(weights).min() < SHORTEST:
        raise ValueError("Weights of zero give no output to learn from. Aim them somewhere.")
    lateral = np.zeros((units, units)) if rule.has_lateral else None
    earlier = age = 0
    if isinstance(start, NeuralStep):
        if lateral is not None and start.lateral is not None:
            lateral[: len(given), : len(given)] = start.lateral[:units, :units]
        # The online rate goes on falling only while there is nothing new to learn.
        tasks = {m and (type(m), m.components, m.centring, m.rate) for m in (rule, start.method)}
        is_same_task = len(tasks) == 1 and np.array_equal(start.centre, cloud.centre)
        earlier, age = start.iteration, start.age * is_same_task
    return Training(rule, cloud, Network(weights, lateral), seed, earlier, age)
