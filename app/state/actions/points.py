"""Changes to the data."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pcasom.datasets import MAX_POINTS, PLANAR, PointSet, random_points, spray
from pcasom.engine import Points

from ...display.frame import DESK_SIZE, PIXELS, Frame
from .. import checks
from ..families import FAMILIES
from ..scene import NO_DATA, Scene, Working
from ..starts import NO_START
from ..state import State
from .registry import action


def require_unlocked(state: State) -> None:
    if state.embedding.locked:
        raise ValueError("The data on this page is locked.")


def require_room(state: State, added: int) -> None:
    total = len(state.scene.data.points) + added
    if total > MAX_POINTS:
        raise ValueError(
            f"The desk holds at most {MAX_POINTS:,} points, and this would make {total:,}. "
            "Nothing was added."
        )


def _without_histories(state: State) -> Scene:
    """Each method keeps its last nodes as its start."""
    scene = state.scene
    models = {key: model.restarted(state.last_start(key)) for key, model in scene.models.items()}
    return replace(scene, models=models)


def _framed(scene: Scene) -> Scene:
    """Under Standardise an edit shifts every point a little, and none may leave the desk."""
    own_frame = scene.own_frame.holding(scene.data.points)
    standard_frame = scene.standard_frame
    if standard_frame:
        standard_frame = standard_frame.holding(Working(scene.data.points, True).points)
    return replace(scene, own_frame=own_frame, standard_frame=standard_frame)


def edit(state: State, data: PointSet, gesture: object = None) -> None:
    require_unlocked(state)
    state.commit(_framed(replace(_without_histories(state), data=data, source="")), gesture)


def from_desk(state: State, places: Points) -> Points:
    """Places on the desk, in the data's own units."""
    return state.working.to_own(state.scene.frame.to_units(np.clip(places, 0, DESK_SIZE)))


def on_desk(state: State) -> Points:
    return state.scene.frame.to_desk(state.working.points)


def add(state: State, places: Points, gesture: object = None, colours: object = None) -> None:
    """Add points at places on the desk, in the colour in hand unless others are given."""
    require_room(state, len(places))
    data = state.scene.data
    added = np.broadcast_to(np.asarray(state.colour if colours is None else colours), len(places))
    points = np.vstack([data.points, from_desk(state, places)])
    edit(state, replace(data, points=points, colours=np.append(data.colours, added)), gesture)


def emptied(scene: Scene) -> Scene:
    """A bare desk that keeps each method's options."""
    return Scene(models={key: model.restarted(NO_START) for key, model in scene.models.items()})


def load(state: State, data: PointSet, frame: Frame, source: str = "") -> None:
    """Replace the data. Nodes, pins and the line belong to the old data, and go with it."""
    require_unlocked(state)
    state.commit(replace(emptied(state.scene), data=data, source=source, own_frame=frame))


def with_standard(scene: Scene, name: object) -> Scene:
    entry = PLANAR[checks.choice(name, "The standard set", PLANAR)]
    data = entry.load()
    frame = Frame.fitted(data.points) if entry.real else PIXELS
    return replace(emptied(scene), data=data, source=entry.name, own_frame=frame)


@action
def load_standard(state: State, name: object) -> None:
    require_unlocked(state)
    state.commit(with_standard(state.scene, name))


@action
def clear_all(state: State) -> None:
    load(state, NO_DATA, PIXELS)
    state.say("The desk is clear. Undo brings everything back.")


@action
def add_random(state: State) -> None:
    add(state, random_points(state.count, state.rng))


@action
def scatter_all(state: State) -> None:
    """Add points round every point, in its colour."""
    data, count = state.scene.data, state.scatter_count
    if len(data.points) == 0:
        raise ValueError("Scatter adds points round those on the desk. Pick a shape first.")
    require_room(state, count * len(data.points))
    places = spray(on_desk(state), count, state.scatter_radius, state.rng)
    add(state, places, colours=np.repeat(data.colours, count))


@action
def standardise(state: State, value: object) -> None:
    """Locked data may be standardised, as its own units are kept."""
    wanted, scene = checks.flag(value, "Standardise"), _without_histories(state)
    if wanted == scene.standardised:
        return
    before, after = state.working, Working(scene.data.points, wanted)
    if before.cloud is None and wanted:
        raise ValueError("There are no points to standardise yet.")

    def convert(places: Points) -> Points:
        return after.from_own(before.to_own(places))

    frame = Frame.fitted(after.points) if wanted else None
    state.commit(replace(_converted(scene, convert), standard_frame=frame))


def _converted(scene: Scene, convert: Callable[[Points], Points]) -> Scene:
    models = {
        key: model if FAMILIES[key].starts.aimed else model.restarted(convert(model.start))
        for key, model in scene.models.items()
    }
    pins = tuple(replace(pin, places=convert(pin.places)) for pin in scene.pins)
    line = None if scene.line is None else convert(scene.line)
    return replace(scene, models=models, pins=pins, line=line)
