"""Taking hold of a point, a node or an end of the student's own line, and moving it."""

from dataclasses import replace

import numpy as np

from pcasom.datasets import nearest_within
from pcasom.engine import Points

from ...display.marks import REACH
from ...shapes import shape_of
from ..signals import Grip
from ..state import State
from . import points

POINTS, LINE = "points", "line"


def handles(state: State, key: str) -> Points:
    """Only what shows can be grabbed, so an earlier step's nodes become the start."""
    state.await_replay(key)
    run, context = state.runs[key], state.context(key)
    shape = shape_of(context.method)
    if run.legs and run.steps:
        return shape.handles(run.steps[state.step_on_view(key)], context)
    return shape.starts.handles(state.start_on_view(key), context)


def is_on_handle(state: State, spot: Points) -> bool:
    return nearest_within(handles(state, state.focus), spot, REACH) is not None


def grip(state: State, gesture: object, spot: Points, *, with_points: bool = False) -> Grip | None:
    """What a gesture took hold of at its start: the line's ends first, then nodes, then points."""
    if state.grabbed is None or state.grabbed[0] != gesture:
        state.grabbed = gesture, _grab(state, spot, with_points)
    return state.grabbed[1]


def _grab(state: State, spot: Points, with_points: bool) -> Grip | None:
    offered: dict[str, Points] = {}
    if state.shows("own_line") and state.scene.line is not None:
        offered[LINE] = state.lens.to_desk(state.scene.line)
    if state.embedding.can_learn:
        keys = (state.focus, *(state.runs if with_points else ()))
        offered |= {key: handles(state, key) for key in keys}
    if with_points:
        offered[POINTS] = state.spots
    for reach in (REACH / 3, REACH):  # a direct hit beats a near node
        for owner, spots in offered.items():
            row = nearest_within(spots, spot, reach)
            if row is not None:
                return Grip(owner, row)
    return None


def move(state: State, held: Grip, target: Points, gesture: object) -> None:
    """Undo in the middle of a drag can take away what was grabbed."""
    (owner, row), scene = held, state.scene
    if owner == POINTS and row < len(scene.data.points):
        moved = scene.data.points.copy()
        moved[row] = points.from_desk(state, target)
        points.edit(state, replace(scene.data, points=moved), gesture)
    elif owner == LINE and scene.line is not None:
        line = scene.line.copy()
        line[row] = state.lens.to_units(target)
        _set_line(state, line, gesture)
    elif owner in scene.models and row < len(start := state.start_on_view(owner)):
        model = scene.models[owner]
        start = shape_of(model.method).starts.moved(start, row, target, state.context(owner))
        state.commit(scene.with_model(owner, model.restarted(start)), gesture)


def begin_line(state: State, first: Points, second: Points, gesture: object) -> None:
    if _set_line(state, state.lens.to_units(np.array([first, second])), gesture):
        state.grabbed = gesture, Grip(LINE, 1)


def _set_line(state: State, line: Points, gesture: object) -> bool:
    distinct = bool((line[0] != line[1]).any())
    if distinct:
        state.commit(replace(state.scene, line=line), gesture)
        state.line_in_hand = True
    return distinct
