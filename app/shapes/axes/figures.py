"""The numbers that lessons read off axes."""

from collections.abc import Sequence
from typing import Any

from pcasom.engine import STOP_2011_MARK, AxesStep, Cloud, angle_between

from ..shape import Figure


def error(step: AxesStep | None, cloud: Cloud, number: int = 0) -> float | None:
    """Degrees from one of a record's directions to the exact axis of that number."""
    if step is None or number >= len(step.directions) or not cloud.axes.has_preferred_direction:
        return None
    return angle_between(step.directions[number], cloud.axes.directions[number])


def _stop_2011(steps: Sequence[AxesStep]) -> AxesStep | None:
    return next((step for step in steps if step.mark == STOP_2011_MARK), None)


def _steps_2011(steps: Sequence[AxesStep], _: Cloud) -> int | None:
    step = _stop_2011(steps)
    return step.iteration if step else None


OF_ANY_AXES: dict[str, Figure[Any]] = {
    "iterations": Figure("Iterations", lambda steps, _: steps[-1].iteration, "count"),
    "error": Figure("Angle to the axis", lambda steps, cloud: error(steps[-1], cloud), "°"),
    "start_error": Figure("Angle at the start", lambda steps, cloud: error(steps[0], cloud), "°"),
}
OF_ITERATION: dict[str, Figure[AxesStep]] = {
    "steps_2011": Figure("Steps by the 2011 rule", _steps_2011, "count"),
    "error_2011": Figure(
        "Error at the 2011 stop", lambda steps, cloud: error(_stop_2011(steps), cloud), "°"
    ),
}
