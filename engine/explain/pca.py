"""Sentences and formulae for PCA by iteration."""

from collections.abc import Callable

from ..arrays import Points
from ..axes import Axes, angle_between
from ..shapes.axes import AxesStep
from ..step import Step
from ..stop import Reason, Stop
from ..wording import counted, degrees, latex_number, latex_vector

NO_PROJECTION = "Every projection is 0 and the line cannot move, so it is turned by 1°."
ON_MINOR_AXIS = "The line lies on a minor axis and cannot move, so it is turned by 1°."
NO_PREFERENCE = "The data has no preferred direction: its two largest variances are equal."


def opening(axes: Axes, v: Points) -> str:
    return f"The line starts through the centroid, {_how_far(axes, v)}."


def iterated(axes: Axes, v: Points, iteration: int, turn: float, is_2011_stop: bool) -> str:
    lead = f"Iteration {iteration:,} turns the line by {degrees(turn)}"
    if is_2011_stop:
        return f"{lead}, so little that the 2011 applet stops here, {_how_far(axes, v)}."
    return f"{lead}, towards the sum of the points weighted by projection."


def leapt(axes: Axes, v: Points, count: int, turn: float) -> str:
    more = counted(count, "more iteration")
    return f"After {more} the line has turned by {degrees(turn)}, and is {_how_far(axes, v)}."


def stop(axes: Axes, v: Points) -> Stop:
    if not axes.has_preferred_direction:
        return Stop(NO_PREFERENCE, Reason.NO_PREFERRED_DIRECTION)
    return Stop(f"The line has settled, {_how_far(axes, v)}.", Reason.SETTLED)


def working(previous: Step | None, step: Step, pull: Callable[[Points], Points]) -> list[str]:
    if not isinstance(step, AxesStep):
        raise ValueError("PCA can only explain a record of axes.")
    rule = r"p_i = x_i \cdot v, \quad w = \sum_i p_i x_i"
    new = step.directions[0]
    if not isinstance(previous, AxesStep) or previous.iteration > step.iteration:
        return [rule, r"v \leftarrow w / \|w\|", f"v = {latex_vector(new)}"]
    old, count = previous.directions[0], step.iteration - previous.iteration
    before = f"v = {latex_vector(old)}"
    if count == 0:
        change = rf"\text{{turn by }} {latex_number(round(angle_between(old, new), 6))}^\circ"
        return [rule, before, change, rf"v \leftarrow {latex_vector(new)}"]
    after = rf"v \leftarrow w / \|w\| = {latex_vector(new)}"
    if count == 1:
        return [rule, before, f"w = {latex_vector(pull(old))}", after]
    return [rule, before, rf"\text{{repeat {count:,} times}}", after]


def _how_far(axes: Axes, v: Points) -> str:
    goal = "the exact axis" if axes.has_preferred_direction else "one of many best lines"
    return f"{degrees(axes.error(v))} from {goal}"
