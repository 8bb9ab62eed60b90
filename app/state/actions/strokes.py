"""What a click or a drag on the desk does, with each tool."""

from dataclasses import dataclass, replace

import numpy as np

from pcasom.datasets import covered, nearest_within, spray
from pcasom.engine import Points

from ...display.frame import DESK_SIZE
from .. import checks
from ..families import FAMILIES
from ..readings import POINTING_REACH
from ..state import State
from . import learning, points
from .registry import action

LONGEST_PATH = 5000
GRAB_REACH = 14.0
POINTS, LINE = "points", "line"

Grip = tuple[str, int]


def tool_on(state: State, tab: str) -> str:
    """A brush on the data tabs, and "nodes" on a method's."""
    if tab in FAMILIES:
        return "nodes"
    return "none" if state.embedding.locked else state.brush


def tool(state: State) -> str:
    return tool_on(state, state.tab)


@dataclass(frozen=True)
class Piece:
    """Part of a stroke, in desk coordinates. It goes on from `previous` along `path`."""

    gesture: tuple[str, str]
    previous: Points
    path: Points


@action
def stroke(
    state: State, path: object, id: object = "", previous: object = None, tap: object = False
) -> None:
    """Pieces with one `id` make one step of undo. `tap` marks a click that did not move."""
    places = checks.places(path, "places", LONGEST_PATH)
    if len(places) == 0:
        return
    before = places[0] if previous is None else checks.places([previous], "places", 1)[0]
    name = checks.text(id, "A stroke's name", 40) or str(state.new_seed())
    piece = Piece(("stroke", name), before, places)
    inside = places[((places >= 0) & (places <= DESK_SIZE)).all(axis=1)]
    match tool(state):
        case "point" if len(inside):
            points.add(state, inside, piece.gesture)
        case "scatter" if len(inside):
            points.require_room(state, state.count * len(inside))
            points.add(state, spray(inside, state.count, state.caliber, state.rng), piece.gesture)
        case "erase":
            _erase(state, piece)
        case "move" if not checks.flag(tap, "“tap”"):
            _drag(state, piece)
        case "nodes" if tap and _is_on_owner(state, places[0]):
            state.pointer = places[0]  # a finger cannot hover
        case "nodes" if checks.flag(tap, "“tap”"):
            if _can_learn(state):
                learning.place(state, _in_units(state, places[0]))
        case "nodes":
            _drag(state, piece)
        case "none":
            points.require_unlocked(state)


def _can_learn(state: State) -> bool:
    """A new start drops the history, which a page with no Learn button could not make again."""
    return "toolbar" not in state.embedding.hide


def _in_units(state: State, place: Points) -> Points:
    return state.scene.frame.to_units(np.clip(place, 0, DESK_SIZE))


def _is_on_owner(state: State, place: Points) -> bool:
    if not (state.owners and state.family.starts.counted):
        return False
    nodes = state.scene.frame.to_desk(_start_on_view(state, state.family.key))
    return nearest_within(nodes, place, POINTING_REACH) is not None


def _erase(state: State, piece: Piece) -> None:
    sweep = np.vstack([piece.previous, piece.path])
    kept = ~covered(points.on_desk(state), sweep, state.caliber)
    if not kept.all():
        data = state.scene.data
        left = replace(data, points=data.points[kept], colours=data.colours[kept])
        points.edit(state, left, piece.gesture)


def _start_on_view(state: State, key: str) -> Points:
    """Only what shows can be grabbed, so an earlier step's nodes become the start."""
    run = state.runs[key]
    if not (run.legs and run.steps):
        return state.scene.models[key].start
    step = run.steps[state.step_on_view(key)]
    return FAMILIES[key].starts.taken_from(step, state.scene.frame)


def _grab(state: State, place: Points) -> Grip | None:
    """The line's ends come first, then nodes, then points."""
    moving = tool(state) == "move"
    handles: dict[str, Points] = {}
    if state.own_line and state.scene.line is not None:
        handles[LINE] = state.scene.frame.to_desk(state.scene.line)
    for key in (state.family.key, *(FAMILIES if moving else ())):
        starts = FAMILIES[key].starts
        shown = starts.counted or starts.aimed or not state.scene.models[key].legs
        if shown and _can_learn(state):
            handles[key] = starts.handles(_start_on_view(state, key), state.setting(key))
    if moving:
        handles[POINTS] = points.on_desk(state)
    for reach in (GRAB_REACH / 3, GRAB_REACH):  # a direct hit beats a near node
        for owner, places in handles.items():
            row = nearest_within(places, place, reach)
            if row is not None:
                return owner, row
    return None


def _drag(state: State, piece: Piece) -> None:
    if state.grabbed is None or state.grabbed[0] != piece.gesture:
        state.grabbed = piece.gesture, _grab(state, piece.previous)
    grip, target = state.grabbed[1], _in_units(state, piece.path[-1])
    if grip is None and tool(state) == "nodes" and state.own_line:
        if _set_line(state, np.array([_in_units(state, piece.previous), target]), piece):
            state.grabbed = piece.gesture, (LINE, 1)
    elif grip is None and tool(state) == "nodes" and _can_learn(state):
        # Most often a swipe that was meant to scroll, which must not cost the history.
        state.say("A click places a node. To draw points, open the Data set tab.")
    elif grip is not None:
        _move(state, grip, target, piece)


def _move(state: State, grip: Grip, target: Points, piece: Piece) -> None:
    """Undo in the middle of a drag can take away what was grabbed."""
    owner, row = grip
    scene = state.scene
    if owner == POINTS and row < len(scene.data.points):
        moved = scene.data.points.copy()
        moved[row] = state.working.to_own(target)
        points.edit(state, replace(scene.data, points=moved), piece.gesture)
    elif owner == LINE and scene.line is not None:
        line = scene.line.copy()
        line[row] = target
        _set_line(state, line, piece)
    elif owner in FAMILIES and row < len(start := _start_on_view(state, owner)):
        start = FAMILIES[owner].starts.moved(start, row, target, state.setting(owner))
        state.commit(scene.with_model(owner, scene.models[owner].restarted(start)), piece.gesture)


def _set_line(state: State, line: Points, piece: Piece) -> bool:
    distinct = bool((line[0] != line[1]).any())
    if distinct:
        state.commit(replace(state.scene, line=line), piece.gesture)
    return distinct


@action
def point_at(state: State, place: object = None) -> None:
    state.pointer = None if place is None else checks.places([place], "places", 1)[0]
