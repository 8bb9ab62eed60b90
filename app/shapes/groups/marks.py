"""Groups on the desk: an ellipse and an axis each, and the points in their colours."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from pcasom.engine import Group, LocalAxesStep, Points

from ...display.marks import INK, Style, Track, circle, point_radius, segments
from ..context import Context
from ..nodes import TINTS
from ..reading import sample

DEVIATIONS = 2
TRIAL = Style(INK, 1.3, (4, 4))
#: The least weight for each strength of tint, and how much of the group's colour it has.
STRENGTHS = {0.9: 1.0, 0.7: 0.6, 0.0: 0.3}
UNDECIDED = np.array([214, 218, 225])


def tint(number: int, strength: float = 1) -> str:
    full = np.array(list(bytes.fromhex(TINTS[number % len(TINTS)][1:])))
    return "#" + bytes((UNDECIDED + strength * (full - UNDECIDED)).astype(np.uint8)).hex()


def ellipse(mean: Points, group: Group, context: Context) -> Points:
    """The Gaussian's shadow on the desk, with a break after it."""
    lens = context.lens
    axes, everything = lens.along(group.axes), lens.along(np.eye(len(mean)))
    shadow = axes.T * (group.variances - group.rest) @ axes + group.rest * everything.T @ everything
    variances, directions = np.linalg.eigh(shadow)
    radii = DEVIATIONS * lens.frame.scale * np.sqrt(np.maximum(variances, 0))
    rim = lens.to_desk(mean + group.offset) + circle(np.zeros(2), 1) * radii @ directions.T
    return np.vstack([rim, [np.nan, np.nan]])


def tracks(steps: Sequence[LocalAxesStep], context: Context) -> list[Track]:
    mean, lens, groups = steps[0].centre, context.lens, [step.groups for step in steps]

    def rim(group: Group) -> Points:
        return ellipse(mean, group, context)

    def axis(group: Group) -> Points:
        reach = DEVIATIONS * np.sqrt(group.variances[0]) * group.axes[0]
        return segments(*lens.to_desk(mean + group.offset + np.array([-reach, reach])))

    found = []
    for number in range(len(groups[-1])):
        held = [each[number] if number < len(each) else None for each in groups]
        found.append(_track(Style(tint(number), 1.8), held, rim))
        found.append(_track(Style(context.look.colour, 2.6), held, axis))
    trials = [step.trial for step in steps]
    found.append(_track(TRIAL, [trial and trial.first for trial in trials], rim))
    found.append(_track(TRIAL, [trial and trial.second for trial in trials], rim))
    return found


def _track(style: Style, groups: Sequence[Group | None], draw: Callable[[Group], Points]) -> Track:
    """Most groups stand still in most records, so each is drawn once and the records share it."""
    drawn = {group: draw(group) for group in dict.fromkeys(groups) if group}
    ends = dict(zip(drawn, np.cumsum([len(rows) for rows in drawn.values()]), strict=True))
    spans = [
        (ends[group] - len(drawn[group]), ends[group]) if group else (0, 0) for group in groups
    ]
    return Track(style, np.vstack([np.empty((0, 2)), *drawn.values()]), np.array(spans, np.int32))


def tinted(step: LocalAxesStep, context: Context) -> Iterator[Track]:
    """Each point in its likeliest group's colour, paler where others have a part of it."""
    points = context.cloud.points[sample(context.cloud)]
    spots, weights = context.lens.to_desk(points), step.weights(points)
    owner, size = weights.argmax(axis=1), 2 * point_radius(len(points)) + 0.6
    level = (weights.max(axis=1)[:, None] >= list(STRENGTHS)).argmax(axis=1)
    for number in range(weights.shape[1]):
        for index, strength in enumerate(STRENGTHS.values()):
            colour, own = tint(number, strength), spots[(owner == number) & (level == index)]
            if len(own):
                yield Track.still(Style(colour, marker="dot", size=size, fill=colour), own)
