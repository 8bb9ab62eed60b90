"""The tracks of "See why", of pinned runs and of the student's own line."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcasom.engine import Cloud, Points, covariance_ellipse, regression_directions

from ..display.marks import CLASS_PALETTE, INK, Style, Track, endless, segments
from ..families import FAMILIES
from ..shapes import shape_of
from ..shapes.axes import space
from ..shapes.reading import sample
from ..state import State
from ..state.overlays import OVERLAYS
from ..state.readings import line_in_hand, projections, reading
from ..state.scene import Pin

EXACT = Style("#475569", width=1.3)
Y_ON_X = Style("#b45309", width=1.8, dash=(9, 4))
X_ON_Y = Style("#0e7490", width=1.8, dash=(2, 4))
OWN_LINE = Style(INK, width=2)
GREY_TICKS = Style(INK, width=0.7, alpha=0.45)
PIN_DASHES = {"A": (), "B": (8, 5), "C": (1, 6), "D": (12, 5, 1, 5)}


def pin_style(pin: Pin) -> Style:
    dash = PIN_DASHES.get(pin.label[-1:], ())
    return Style(FAMILIES[pin.family].look.colour, width=4, dash=dash, alpha=0.28)


def colour_key(state: State) -> list[tuple[str, str]]:
    """Each group's name and colour, unless Owners has painted over them."""
    if state.shows("owners") and len(state.model.start):
        return []
    pairs = zip(state.scene.data.colour_labels, CLASS_PALETTE, strict=False)
    return [(name, colour) for name, colour in pairs if name]


def still_tracks(state: State) -> Iterator[Track]:
    """Marks that are the same at every step."""
    scene, cloud, to_desk = state.scene, state.working.spread_cloud, state.lens.to_desk
    for pin in scene.pins:
        if cloud or state.lens.planar:
            outline = shape_of(pin.method).outline(pin.record, state.context(pin.family))
            yield Track.still(pin_style(pin), outline)
    if cloud and state.shows("exact_axes"):
        yield from _exact_axes(state, cloud)
    if cloud and state.shows("regression"):
        for style, direction in zip((Y_ON_X, X_ON_Y), regression_directions(cloud), strict=True):
            yield Track.still(style, endless(to_desk(cloud.centre), direction))
    if state.shows("own_line") and scene.line is not None:
        ends = to_desk(scene.line)
        along = ends[1] - ends[0]
        along /= max(float(np.hypot(*along)), 1e-300)
        yield Track.still(OWN_LINE, endless(ends.mean(axis=0), along))
        yield Track.still(Style(INK, marker="circle", size=13, fill="#ffffff"), ends)


def _exact_axes(state: State, cloud: Cloud) -> Iterator[Track]:
    lens, directions = state.lens, cloud.axes.directions[:2]
    centre, reaches = lens.to_desk(cloud.centre), space.reaches(directions, state.context())
    lines = (
        endless(centre, directions) if lens.planar else segments(centre - reaches, centre + reaches)
    )
    yield Track.still(EXACT, lines[0])
    yield Track.still(replace(EXACT, width=1, dash=(4, 4)), lines[1])
    if lens.projection.turnable:
        yield Track.still(replace(EXACT, width=1, alpha=0.3), space.mesh(centre, *reaches))
    elif (flat := cloud if lens.planar else Cloud(lens.flat(cloud.points))).has_spread:
        yield Track.still(replace(EXACT, alpha=0.7), lens.frame.to_desk(covariance_ellipse(flat)))


def step_tracks(state: State) -> Iterator[Track]:
    """Marks for the step on view."""
    shown = [name for name in state.shown_overlays if OVERLAYS[name].stepwise]
    cloud = state.working.spread_cloud
    if cloud is None or not shown:
        return
    seen, rows, to_desk = reading(state), sample(cloud), state.lens.to_desk
    if "residuals" in shown:
        yield from _residuals(state, cloud)
    if "projections" in shown:
        line = projections(state, cloud)
        feet = to_desk(line.origin + line.scores[rows, None] * line.direction)
        along: Points = state.lens.along(line.direction)
        across = 5 * along[::-1] * (-1, 1) / max(float(np.hypot(*along)), 1e-9)
        ticks, classes = segments(feet - across, feet + across), state.scene.data.colours[rows]
        for colour in np.unique(classes).tolist():
            style = Style(CLASS_PALETTE[colour], 1, alpha=0.8) if colour else GREY_TICKS
            yield Track.still(style, ticks[classes == colour].reshape(-1, 2))
    for name in shown:
        yield from state.shape.overlay_tracks(name, state.context(), seen)


def _residuals(state: State, cloud: Cloud) -> Iterator[Track]:
    rows = sample(cloud)
    if own := line_in_hand(state):
        colour, feet = OWN_LINE.colour, own.nearest(cloud.points[rows])
    elif seen := reading(state):
        colour, feet = state.family.look.colour, seen.feet
    else:
        return
    lines = segments(state.spots[rows], state.lens.to_desk(feet)).reshape(-1, 2)
    yield Track.still(Style(colour, width=0.9, alpha=0.25 if len(rows) > 1000 else 0.5), lines)
