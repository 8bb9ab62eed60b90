"""Figures of the data, of the step on view and of the pins. Views only draw these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcasom.engine import AxesStep, Cloud, Points, Step, line_fvu, regression_directions

from ..shapes import Reading, Shape, shape_of
from ..shapes.shape import Figure
from .scene import Pin
from .state import State

#: A direction's entry that is this small beside the other is round-off.
ROUND_OFF = 1e-12

Facts = list[tuple[Figure[Any], float | None]]


def reading(state: State) -> Reading[Any] | None:
    """The step on view, if there is one."""
    run, context = state.run, state.context()
    if not run.steps:
        return None
    index = state.step_on_view(state.focus)
    return state.recalled(
        "reading",
        (run, len(run.steps), index, state.lens),
        lambda: Reading(replace(context, method=run.method_at(index)), run, index),
    )


def _facts(shape: Shape[Any], steps: Sequence[Step], cloud: Cloud) -> Facts:
    figures = (shape.figures[name] for name in shape.facts)
    return [(figure, figure.measure(steps, cloud)) for figure in figures]


def facts(state: State, seen: Reading[Any]) -> Facts:
    steps = seen.steps[: seen.index + 1]
    return state.recalled("facts", seen, lambda: _facts(state.shape, steps, seen.cloud))


def line_in_hand(state: State) -> AxesStep | None:
    """The student's own line, while residuals and projections follow it and not the model."""
    ends = state.scene.line
    if ends is None or not (
        state.shows("own_line") and (state.line_in_hand or not state.run.steps)
    ):
        return None
    along = (ends[1] - ends[0]) / np.abs(ends[1] - ends[0]).max()
    return AxesStep(ends[0], along[None] / np.hypot(*along))


@dataclass(frozen=True, eq=False)
class Projections:
    """The points' positions along one line, measured from the foot of their mean."""

    #: Which line that is, in words.
    line: str
    origin: Points
    direction: Points
    scores: Points
    share: float


def projections(state: State, cloud: Cloud) -> Projections:
    """On the line in hand, or the first line of the step on view, or else on the exact axis."""
    seen, line, origin = reading(state), "the exact first axis", cloud.centre
    direction = cloud.axes.directions[0]
    if own := line_in_hand(state):
        line, origin, direction = "your line", own.nearest(origin[None])[0], own.directions[0]
    elif seen and (axis := state.shape.axis(seen.step)) is not None:
        line, direction = "this step's line", axis
    scores = cloud.centred @ direction
    return Projections(line, origin, direction, scores, float(scores @ scores) / cloud.total)


def exact_fvu(cloud: Cloud) -> float:
    """That of the first exact axis."""
    return AxesStep(cloud.centre, cloud.axes.directions[:1]).fvu(cloud)


def slopes(cloud: Cloud) -> list[float]:
    """Of y on x, of x on y, and of the first axis: infinite if vertical, NaN if undefined."""
    axis = cloud.axes.directions[0] if cloud.axes.has_preferred_direction else [np.nan] * 2
    directions = np.vstack([regression_directions(cloud), axis])
    # Measured in deviations, so that a real slope of 1e-15 between unlike units survives.
    in_deviations = np.abs(directions) * cloud.centred.std(axis=0)[::-1]
    is_noise = in_deviations < ROUND_OFF * in_deviations.max(axis=1, keepdims=True)
    across, up = np.where(is_noise, 0.0, directions).T
    with np.errstate(divide="ignore", invalid="ignore"):
        return list((up / across + 0.0).tolist())


@dataclass(frozen=True)
class PinScore:
    pin: Pin
    fvu: float | None
    facts: Facts


def pin_scores(state: State) -> list[PinScore]:
    """Each pin against the data as it is now."""
    cloud, pins = state.working.spread_cloud, state.scene.pins

    def score(pin: Pin) -> PinScore:
        if cloud is None:
            return PinScore(pin, None, [])
        step = pin.record
        return PinScore(pin, step.fvu(cloud), _facts(shape_of(pin.method), [step], cloud))

    return state.recalled("pins", (cloud, pins), lambda: [score(pin) for pin in pins])


def own_line_fvu(state: State) -> float | None:
    cloud, line = state.working.spread_cloud, state.scene.line
    return None if cloud is None or line is None else line_fvu(cloud, *line)
