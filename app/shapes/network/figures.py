"""The numbers that lessons read off a network."""

from collections.abc import Sequence

import numpy as np

from pcasom.engine import Cloud, NeuralStep, angle_between

from ..axes.figures import OF_ANY_AXES, error
from ..shape import Figure


def _length(step: NeuralStep, unit: int) -> float | None:
    return float(np.hypot.reduce(step.weights[unit])) if unit < len(step.weights) else None


def _between(steps: Sequence[NeuralStep], _: Cloud) -> float | None:
    directions = steps[-1].directions
    return angle_between(*directions[:2]) if len(directions) > 1 else None


def _strongest_link(steps: Sequence[NeuralStep]) -> float | None:
    links = [np.abs(step.lateral).max() for step in steps if step.lateral is not None]
    return max(links, default=None)


FIGURES: dict[str, Figure[NeuralStep]] = OF_ANY_AXES | {
    "error2": Figure("Unit 2 to axis 2", lambda steps, cloud: error(steps[-1], cloud, 1), "°"),
    "between": Figure("Angle between the units", _between, "°"),
    "length": Figure("Length of unit 1", lambda steps, _: _length(steps[-1], 0)),
    "start_length": Figure("First length of unit 1", lambda steps, _: _length(steps[0], 0)),
    "length2": Figure("Length of unit 2", lambda steps, _: _length(steps[-1], 1)),
    "link": Figure("Lateral weight", lambda steps, _: _strongest_link(steps[-1:])),
    "peak_link": Figure("Peak lateral weight", lambda steps, _: _strongest_link(steps)),
}
