"""What a click or a drag on the desk does, with each tool."""

from dataclasses import dataclass, replace

import numpy as np

from pcasom.datasets import covered, nearest_within, spray
from pcasom.engine import Points

from ...display.frame import DESK_SIZE
from ...display.marks import REACH
from ...families import FAMILIES
from .. import checks
from ..state import State
from . import dragging, points, starting
from .registry import action

LONGEST_PATH = 5000
#: A click that slips this many pixels on a handle was meant as a small drag.
NUDGE = 3.0
DEGREES_A_PIXEL = 0.45


def tool_on(state: State, tab: str) -> str:
    """A brush on Data set, and "nodes" on a method's tab. Many variables can only be looked at."""
    brush = state.brush if tab == "data" and not state.embedding.locked else "none"
    if not state.lens.planar:
        return "erase" if brush == "erase" else "look"
    return "nodes" if tab in FAMILIES else brush


def tool(state: State) -> str:
    return tool_on(state, state.tab)


@dataclass(frozen=True)
class Piece:
    """Part of a stroke, in desk coordinates. It goes on from `previous` along `path`."""

    gesture: tuple[str, str]
    previous: Points
    path: Points
    is_tap: bool
    is_last: bool

    @property
    def target(self) -> Points:
        spot: Points = np.clip(self.path[-1], 0, DESK_SIZE)
        return spot


@action
def stroke(
    state: State,
    path: object,
    id: object = "",
    previous: object = None,
    tap: object = False,
    last: object = True,
) -> None:
    """Pieces with one `id` make one step of undo. `tap` marks a click that hardly moved."""
    spots = checks.places(path, "places", LONGEST_PATH)
    if len(spots) == 0:
        return
    piece = Piece(
        ("stroke", checks.text(id, "A stroke's name", 40) or str(state.new_seed())),
        spots[0] if previous is None else checks.places([previous], "places", 1)[0],
        spots,
        checks.flag(tap, "“tap”"),
        checks.flag(last, "“last”"),
    )
    inside = spots[((spots >= 0) & (spots <= DESK_SIZE)).all(axis=1)]
    match tool(state):
        case "point" if len(inside):
            points.add(state, inside, piece.gesture)
        case "scatter" if len(inside):
            points.require_room(state, state.count * len(inside))
            points.add(state, spray(inside, state.count, state.caliber, state.rng), piece.gesture)
        case "erase":
            kept = ~covered(state.spots, np.vstack([piece.previous, spots]), state.caliber)
            if not kept.all():
                points.edit(state, state.scene.data.subset(kept), piece.gesture)
        case "move" if _has_moved(piece):
            _drag(state, piece)
        case "nodes" if piece.is_tap:
            _click(state, piece)
        case "nodes":
            if not _drag(state, piece):
                _drag_nothing(state, piece)
        case "look":
            _look(state, piece)
        case "none":
            points.require_unlocked(state)
            state.say("To draw points, open the Data set tab.")


def _has_moved(piece: Piece) -> bool:
    return not piece.is_tap or bool(np.hypot(*(piece.path[-1] - piece.previous)) >= NUDGE)


def _drag(state: State, piece: Piece) -> bool:
    """Whether the stroke has hold of anything."""
    grip = dragging.grip(state, piece.gesture, piece.previous, with_points=tool(state) == "move")
    if grip:
        dragging.move(state, grip, piece.target, piece.gesture)
    return grip is not None


def _click(state: State, piece: Piece) -> None:
    spot = piece.path[0]
    if _has_moved(piece) and _drag(state, piece):
        return
    grip = dragging.grip(state, piece.gesture, spot)
    if grip and grip.owner == dragging.LINE:
        return
    if state.shows("owners") and dragging.is_on_handle(state, spot):
        state.pointer = spot  # a finger cannot hover
    elif state.embedding.can_learn:
        starting.place(state, np.clip(spot, 0, DESK_SIZE))


def _drag_nothing(state: State, piece: Piece) -> None:
    if state.shows("own_line"):
        dragging.begin_line(
            state, np.clip(piece.previous, 0, DESK_SIZE), piece.target, piece.gesture
        )
    elif state.embedding.can_learn:
        # Most often a swipe that was meant to scroll, which must not cost the history.
        state.say("A click places a node. To draw points, open the Data set tab.")


def _look(state: State, piece: Piece) -> None:
    """A click chooses a row. A drag turns three axes or, on two, moves a node."""
    projection, on_method = state.scene.projection, state.tab in FAMILIES
    row = nearest_within(state.spots, piece.previous, REACH) if piece.is_tap else None
    if row is not None:
        state.param.update(row=row, pointer=piece.previous)
    elif projection.turnable and not piece.is_tap:
        turned = projection.turned(*(DEGREES_A_PIXEL * (piece.path[-1] - piece.previous)))
        state.commit(replace(state.scene, projection=turned), piece.gesture)
        state.turning = not piece.is_last
    elif on_method and (piece.is_tap or not _drag(state, piece)):
        state.say("With many variables a click cannot place a node. Use Random init or PCA init.")
    elif state.tab == "data" and not state.embedding.locked:
        points.require_plane(state)


@action
def point_at(state: State, place: object = None) -> None:
    state.param.update(pointer=_spot(place), map_pointer=None)


@action
def point_at_map(state: State, place: object = None) -> None:
    state.param.update(pointer=None, map_pointer=_spot(place))


def _spot(place: object) -> Points | None:
    return None if place is None else checks.places([place], "places", 1)[0]
