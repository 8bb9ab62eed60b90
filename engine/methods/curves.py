"""Figures to plot against a network's records, with what theory predicts for Oja's rule."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Points
from ..axes import line_angles
from ..cloud import Cloud, Data
from ..network.goals import FirstAxis
from ..network.rule import Rule
from ..shapes.network import NeuralStep
from ..step import Frozen, Step
from .oja import Oja

DECAYING_AXES = 4


@dataclass(frozen=True, slots=True, eq=False)
class Curves(Frozen):
    """One row a record, and in `angles` and `lengths` one column a unit. NaN fills the gaps.

    `angles` are degrees to each unit's exact axis: the first for Hebb and Oja, else its own.
    `lateral` is the lateral weight of the greatest magnitude, and `theory` the predicted angle of
    batch Oja's first unit. Either is None if no record has one.

    `decay` is |θᵢ/θ₁| for the next few axes, with θ the first unit in the axes' coordinates, and
    `decay_theory` is its prediction for batch Oja.
    """

    iterations: Points
    angles: Points
    lengths: Points
    lateral: Points | None
    theory: Points | None
    decay: Points
    decay_theory: Points | None


def neural_curves(method: Rule, points: Data, steps: Iterable[Step]) -> Curves:
    """The curves of `steps`, which may span several runs. `method` stands in for an unknown one."""
    cloud = Cloud.of(points)
    records = [_checked(step, cloud) for step in steps]
    methods = [step.method or method for step in records]
    units = max((len(step.weights) for step in records), default=method.components)
    angles, lengths = np.full((2, len(records), units), np.nan)
    lateral = np.full(len(records), np.nan)
    for row, (step, rule) in enumerate(zip(records, methods, strict=True)):
        axes = cloud.axes.directions[: len(step.weights)]
        if issubclass(rule.goal, FirstAxis):
            axes = np.broadcast_to(axes[0], step.weights.shape)
        angles[row, : len(axes)] = line_angles(step.directions[: len(axes)], axes)
        lengths[row, : len(step.weights)] = step.network.lengths
        if step.lateral is not None and len(step.lateral) > 1:
            lateral[row] = step.network.strongest_link
    iterations = np.array([step.iteration for step in records], dtype=np.float64)
    predicted = np.abs(_oja_theory(cloud, records, methods))
    theory = np.degrees(np.arctan2(np.hypot.reduce(predicted[:, 1:], axis=1), predicted[:, 0]))
    axes = cloud.axes.directions[: DECAYING_AXES + 1]
    measured = np.abs(np.reshape([axes @ step.directions[0] for step in records], (-1, len(axes))))
    with np.errstate(all="ignore"):  # a start on a minor axis has θ₁ = 0
        ratios = np.array(
            [theta[:, 1 : len(axes)] / theta[:, :1] for theta in (measured, predicted)]
        )
    decay, decay_theory = np.where(np.isfinite(ratios), ratios, np.nan)
    return Curves(
        iterations, angles, lengths, _if_any(lateral), _if_any(theory), decay, _if_any(decay_theory)
    )


def _checked(step: Step, cloud: Cloud) -> NeuralStep:
    if not isinstance(step, NeuralStep) or len(step.centre) != cloud.dimension:
        raise ValueError("These curves need the records of a network that learnt on these points.")
    return step


def _if_any(values: Points) -> Points | None:
    return None if np.isnan(values).all() else values


def _oja_theory(cloud: Cloud, records: list[NeuralStep], methods: list[Rule]) -> Points:
    """Follows θ, the weights in the axes' coordinates, from each start and without the data.

    An iteration multiplies θᵢ by 1 + β (λᵢ − σ), where σ = Σ λᵢθᵢ².
    """
    axes = cloud.axes
    predicted = np.full((len(records), len(axes.directions) + 1), np.nan)
    shares = axes.variances / axes.variances.sum()
    theta = None
    for row, (step, rule) in enumerate(zip(records, methods, strict=True)):
        if not isinstance(rule, Oja) or rule.online or not rule.centring:
            theta = None
            continue
        if theta is None or step.update is None or rule != methods[row - 1]:
            theta = _coordinates(step.weights[0], axes.directions)
        else:
            variances = np.append(shares, 0.0)
            with np.errstate(all="ignore"):  # the prediction overflows where the rule does
                for _ in range(step.iteration - records[row - 1].iteration):
                    theta = theta * (1 + step.rate * (variances - variances @ theta**2))
        if np.isfinite(theta).all():
            predicted[row] = theta
    return predicted


def _coordinates(weights: Points, axes: Points) -> Points:
    """Along each axis, and last the length of what lies outside them all."""
    along = axes @ weights
    return np.append(along, np.linalg.norm(weights - along @ axes))
