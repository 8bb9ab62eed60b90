"""Axes among more than two variables, where the desk shows them foreshortened."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcasom.engine import AxesStep, Points

from ...display.marks import Style, Track, segments
from ..context import Context

#: Of the first, second and third axis. Further ones would only clutter the desk.
DASHES = ((), (8, 5), (2, 5))
DEVIATIONS = 2.2
MESH = np.linspace(-1, 1, 9)[:, None]


def reaches(directions: Points, context: Context) -> Points:
    """On the desk, from the mean to as far as the points spread along each direction."""
    axes = context.cloud.axes
    spreads = np.sqrt(np.square(directions @ axes.directions.T) @ axes.variances)
    along: Points = context.lens.along(directions) * context.lens.frame.scale
    return along * DEVIATIONS * spreads[..., None]


def _leading(steps: Sequence[AxesStep]) -> Points:
    """Each record's first axes, with NaN for those that it does not have yet."""
    count = min(max(len(step.span) for step in steps), len(DASHES))
    directions = np.full((len(steps), count, len(steps[0].centre)), np.nan)
    for rows, step in zip(directions, steps, strict=True):
        rows[: len(step.span)] = step.directions[: min(len(step.span), count)]
    return directions


def spokes(steps: Sequence[AxesStep], context: Context) -> Points:
    """A stretch of each of the first axes, by record and then by axis."""
    centre, reach = context.lens.to_desk(steps[0].centre), reaches(_leading(steps), context)
    return segments(centre - reach, centre + reach)


def mesh(centre: Points, first: Points, second: Points) -> Points:
    """The lines of a grid over the plane that two reaches span."""
    first, second = first[..., None, :], second[..., None, :]
    lines = [
        segments(centre + MESH * one - other, centre + MESH * one + other)
        for one, other in ((first, second), (second, first))
    ]
    return np.concatenate(lines, axis=-3).reshape(*first.shape[:-2], -1, 2)


def tracks(steps: Sequence[AxesStep], line: Style, context: Context) -> list[Track]:
    stretches = spokes(steps, context)
    found = [
        Track.stacked(replace(line, dash=dash or line.dash), stretches[:, number])
        for number, dash in enumerate(DASHES[: stretches.shape[1]])
    ]
    if context.lens.projection.turnable and len(found) > 1:
        centre = context.lens.to_desk(steps[0].centre)
        grid = mesh(centre, stretches[:, 0, 1] - centre, stretches[:, 1, 1] - centre)
        found.insert(0, Track.stacked(Style(line.colour, 1, alpha=0.3), grid))
    return found
