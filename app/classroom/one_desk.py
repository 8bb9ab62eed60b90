"""Keeps the class's points on the lecturer's desk.

A point is known by its place, so the desk can be compared with the register at any time. That is
why no reload or restart can lose a point or add it twice.
"""

import numpy as np
from numpy.typing import NDArray

from pcasom.engine import Points

from ..display.frame import PIXELS
from ..state import State
from ..state.actions import points
from ..state.state import StillReplaying
from .activities import OneDesk
from .class_state import Lecturer
from .register import Point


def places(chosen: list[Point]) -> Points:
    return np.array([(point.x, point.y) for point in chosen]).reshape(-1, 2)


def _among(some: Points, others: Points) -> NDArray[np.bool_]:
    return np.isin(some[:, 0] + 1j * some[:, 1], others[:, 0] + 1j * others[:, 1])


def has_room(state: State) -> bool:
    """Whether the desk is the plain one that students click on, and no lesson is using it."""
    return state.variables == 2 and state.scene.own_frame == PIXELS and not state.course.open


def take_in(state: State, lecturer: Lecturer) -> None:
    lecturer.delayed = False
    if not has_room(state):
        return
    data, news = state.scene.data, lecturer.orders.news
    changed = lecturer.register.points_changed(lecturer.taken, news)
    kept = ~_among(data.points, places([point for point in changed if not point.counts]))
    new = places([point for point in changed if point.counts and not point.off_desk])
    new = new[~_among(new, data.points)]
    waiting = len(new) > 0 and not isinstance(lecturer.activity, OneDesk)
    if waiting:
        new = new[:0]
    if len(new) or not kept.all():
        points.require_room(state, len(new))
        after = data.subset(kept).extended(new, state.colour)
        try:
            points.edit(state, after, gesture=("class", lecturer.orders.activity))
        except StillReplaying:
            lecturer.delayed = True
            return
    if not waiting:
        lecturer.taken = news


def note_edit(state: State, lecturer: Lecturer, before: Points) -> None:
    """Points that the lecturer has taken off the desk must not come back by themselves."""
    known = lecturer.register.points_changed(0, lecturer.orders.news)
    was, now = (_among(places(known), desk) for desk in (before, state.scene.data.points))
    moved = [p for p, a, b in zip(known, was, now, strict=True) if a != b and p.off_desk == b]
    if moved:
        lecturer.register.toggle_off_desk(moved)
