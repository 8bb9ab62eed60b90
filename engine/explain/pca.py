"""Sentences and formulae for PCA by iteration."""

import numpy as np

from ..arrays import Points
from ..axes import Axes, angle_between, ties
from ..cloud import Cloud
from ..shapes.axes import AxesStep
from ..step import Step
from ..stop import Reason, Stop
from ..wording import counted, degrees, latex_number
from .entries import Entries

NO_PROJECTION = "Every projection is 0 and the line cannot move, so it is turned by 1°."
ON_MINOR_AXIS = "The line lies on a minor axis and cannot move, so it is turned by 1°."
NO_PREFERENCE = "The data has no preferred direction: its two largest variances are equal."


def too_many(cloud: Cloud, components: int) -> str:
    m, d = cloud.points.shape
    limit = counted(d, "variable") if d <= m else counted(m, "point")
    most = counted(min(m, d), "component")
    return f"Data with {limit} has no axis {components:,}. Use at most {most}."


def opening(axes: Axes, v: Points, number: int) -> str:
    return f"{_line(number).capitalize()} starts through the centroid, {_how_far(axes, v)}."


def next_axis(axes: Axes, v: Points, number: int) -> str:
    if axes.variances[0] == 0:
        return f"No variance is left: line {number} only has to be at right angles to the rest."
    earlier = "axis 1 leaves" if number == 2 else f"the first {number - 1} axes leave"
    return f"Line {number} starts in what {earlier} of the data, {_how_far(axes, v)}."


def iterated(axes: Axes, v: Points, iteration: int, turn: float, is_slight: bool) -> str:
    lead = f"Iteration {iteration:,} turns the line by {degrees(turn)}"
    if is_slight:
        return f"{lead}, so it has almost stopped, {_how_far(axes, v)}."
    return f"{lead}, towards the sum of the points weighted by projection."


def leapt(axes: Axes, v: Points, number: int, count: int, turn: float) -> str:
    lead = f"After {counted(count, 'more iteration')} {_line(number)}"
    return f"{lead} has turned by {degrees(turn)}, and is {_how_far(axes, v)}."


def stop(axes: Axes, v: Points, components: int) -> Stop:
    if not axes.has_preferred_direction:
        return Stop(NO_PREFERENCE, Reason.NO_PREFERRED_DIRECTION)
    if components == 1:
        return Stop(f"The line has settled, {_how_far(axes, v)}.", Reason.SETTLED)
    settled = f"The {components:,} lines have settled on the exact axes."
    held = int(np.count_nonzero(axes.variances))
    for tie in ties(axes.variances[:held]):
        if len(tie) > 1 and tie.start < components:
            tied = f"Axes {tie.start + 1} to {tie.stop} have equal variances"
            sentence = f"{settled} {tied}, so there is no preferred direction among them."
            return Stop(sentence, Reason.NO_PREFERRED_DIRECTION)
    spare = f" No variance is left after axis {held}." if held < components else ""
    return Stop(settled + spare, Reason.SETTLED)


def working(cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
    """For the axis being sought, which is a record's last."""
    if not isinstance(step, AxesStep):
        raise ValueError("PCA can only explain a record of axes.")
    found, new, show = step.directions[:-1], step.directions[-1], Entries(cloud).vector
    rule = [r"p_i = x_i \cdot v, \quad w = \sum_i p_i x_i"]
    if len(found):
        each = "j = 1" if len(found) == 1 else rf"j \le {len(found)}"
        rule.insert(0, rf"x_i \leftarrow x_i - (x_i \cdot v_j)\, v_j, \quad {each}")
    if (
        not isinstance(previous, AxesStep)
        or previous.iteration > step.iteration
        or len(previous.directions) != len(step.directions)
    ):
        return [*rule, r"v \leftarrow w / \|w\|", f"v = {show(new)}"]
    old, count = previous.directions[-1], step.iteration - previous.iteration
    before = f"v = {show(old)}"
    if count == 0:
        change = rf"\text{{turn by }} {latex_number(round(angle_between(old, new), 6))}^\circ"
        return [*rule, before, change, rf"v \leftarrow {show(new)}"]
    after = rf"v \leftarrow w / \|w\| = {show(new)}"
    if count == 1:  # v is at right angles to the axes found, so they do not change the pᵢ
        w = (cloud.centred @ old) @ cloud.centred
        return [*rule, before, f"w = {show(w - (found @ w) @ found)}", after]
    return [*rule, before, rf"\text{{repeat {count:,} times}}", after]


def _line(number: int) -> str:
    return "the line" if number == 1 else f"line {number}"


def _how_far(axes: Axes, v: Points) -> str:
    goal = "the exact axis" if axes.has_preferred_direction else "one of many best lines"
    return f"{degrees(axes.error(v))} from {goal}"
