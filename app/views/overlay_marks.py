"""The tracks of "See why", of pinned runs and of the student's own line."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcasom.engine import Points, covariance_ellipse, regression_directions

from ..display.marks import (
    CLASS_PALETTE,
    INK,
    Style,
    Track,
    arrows,
    endless,
    point_radius,
    segments,
)
from ..state import State
from ..state.families import FAMILIES
from ..state.readings import Reading, reading
from ..state.scene import Pin
from .model_marks import chain_style

#: Overlays that change with the step, so that playback has to wait for them.
STEP_OVERLAYS = ("residuals", "owners", "projections", "formula")
STILL_OVERLAYS = ("exact_axes", "regression", "own_line")

TINTS = ("#f08c00", "#1c9ad6", "#c2549c", "#74b816", "#7950f2", "#0ca6a0", "#a9703b")
EXACT = Style("#475569", width=1.3)
Y_ON_X = Style("#b45309", width=1.8, dash=(9, 4))
X_ON_Y = Style("#0e7490", width=1.8, dash=(2, 4))
OWN_LINE = Style(INK, width=2)
PIN_DASHES = {"A": (), "B": (8, 5), "C": (1, 6), "D": (12, 5, 1, 5)}


def pin_style(pin: Pin) -> Style:
    dash = PIN_DASHES.get(pin.label[-1:], ())
    return Style(FAMILIES[pin.family].colour, width=4, dash=dash, alpha=0.28)


def colour_key(state: State) -> list[tuple[str, str]]:
    """Each group's name and colour, unless Owners has painted over them."""
    if state.owners and state.family.starts.counted and len(state.model.start):
        return []
    pairs = zip(state.scene.data.colour_labels, CLASS_PALETTE, strict=False)
    return [(name, colour) for name, colour in pairs if name]


def _line_through(ends: Points) -> Points:
    along = ends[1] - ends[0]
    return endless(ends.mean(axis=0), along / max(float(np.hypot(*along)), 1e-300))


def still_tracks(state: State) -> Iterator[Track]:
    """Marks that are the same at every step."""
    scene, cloud = state.scene, state.working.spread_cloud
    to_desk = scene.frame.to_desk
    for pin in scene.pins:
        places = to_desk(pin.places)
        if not FAMILIES[pin.family].starts.counted:
            places = _line_through(places)
        yield Track.still(pin_style(pin), places)
    if cloud and state.exact_axes:
        centre, (first, second) = to_desk(cloud.centre), cloud.axes.directions
        yield Track.still(EXACT, endless(centre, first))
        yield Track.still(replace(EXACT, width=1, dash=(4, 4)), endless(centre, second))
        yield Track.still(replace(EXACT, alpha=0.7), to_desk(covariance_ellipse(cloud)))
    if cloud and state.regression:
        for style, direction in zip((Y_ON_X, X_ON_Y), regression_directions(cloud), strict=True):
            yield Track.still(style, endless(to_desk(cloud.centre), direction))
    if state.own_line and scene.line is not None:
        ends = to_desk(scene.line)
        yield Track.still(OWN_LINE, _line_through(ends))
        yield Track.still(Style(INK, marker="circle", size=13, fill="#ffffff"), ends)


def step_tracks(state: State) -> Iterator[Track]:
    """Marks for the step on view."""
    seen = reading(state) if any(getattr(state, name) for name in STEP_OVERLAYS) else None
    if seen is None:
        return
    to_desk, colour = state.scene.frame.to_desk, state.family.colour
    points = to_desk(seen.cloud.points[seen.sample])
    crowded = len(points) > 1000
    if state.residuals and seen.feet is not None:
        style = Style(colour, width=0.9, alpha=0.25 if crowded else 0.5)
        yield Track.still(style, segments(points, to_desk(seen.feet)).reshape(-1, 2))
    if state.projections:
        feet = to_desk(seen.cloud.centre + seen.projections[seen.sample, None] * seen.axis)
        across = 5 * seen.axis[::-1] * (-1, 1)
        ticks = segments(feet - across, feet + across).reshape(-1, 2)
        yield Track.still(Style(INK, width=0.7, alpha=0.45), ticks)
    if state.owners:
        yield from _owner_tracks(state, seen, points)


def _owner_tracks(state: State, seen: Reading, points: Points) -> Iterator[Track]:
    if seen.nodes is None or seen.owners is None:
        return
    to_desk = state.scene.frame.to_desk
    nodes, size = to_desk(seen.nodes), 2 * point_radius(len(points)) + 0.6
    for number, tint in enumerate(TINTS):
        owned = points[seen.owners % len(TINTS) == number]
        yield Track.still(Style(tint, marker="dot", size=size, fill=tint), owned)
    if seen.next_nodes is not None:
        tips = to_desk(seen.next_nodes)
        moving = np.hypot(*(tips - nodes).T) > 1
        yield Track.still(Style(INK, 1.5), arrows(nodes[moving], tips[moving], 7).reshape(-1, 2))
    if seen.growth:
        candidates = to_desk(seen.growth.candidates)
        ends = nodes[[1, -1]] if seen.growth.chosen == 0 else nodes[[0, -2]]
        yield Track.still(Style(INK, 1.2, (2, 3)), segments(ends, candidates).reshape(-1, 2))
        ghost = replace(chain_style(state.family, 1), colour=INK, width=0, alpha=0.55)
        yield Track.still(ghost, candidates)
