"""Changes to the data."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from pcasom.datasets import MAX_POINTS, SHAPES, STANDARD, PointSet, random_points, spray
from pcasom.engine import Method, Points

from ...display.frame import DESK_SIZE, PIXELS, Frame
from ...display.lens import Projection
from ...families import fitted
from ...shapes import shape_of
from .. import checks
from ..data_format import check_size
from ..scene import NO_DATA, NO_START, Model, Scene, Working
from ..state import State
from .registry import action


def require_unlocked(state: State) -> None:
    if state.embedding.locked:
        raise ValueError("The data on this page is locked.")


def require_plane(state: State) -> None:
    if not state.lens.planar:
        raise ValueError(
            f"A point needs all {state.variables:,} variables, which the flat desk cannot give. "
            "Erase works here, and Clear all gives a desk to draw on."
        )


def require_room(state: State, added: int) -> None:
    require_plane(state)
    total = len(state.scene.data.points) + added
    if total > MAX_POINTS:
        raise ValueError(
            f"The desk holds at most {MAX_POINTS:,} points, and this would make {total:,}. "
            "Nothing was added."
        )


def _without_histories(state: State) -> Scene:
    """Each method keeps its last nodes as its start."""
    scene = state.scene
    for key, model in scene.models.items():
        if model.end is None:
            state.await_replay(key)
    models = {key: model.restarted(state.last_start(key)) for key, model in scene.models.items()}
    return replace(scene, models=models)


def _converted(scene: Scene, before: Working, after: Working) -> Scene:
    """Starts, pins and the line stay where they are in the data's own units."""

    def convert(places: Points) -> Points:
        return after.from_own(before.to_own(places)) if len(places) else places

    models = {
        key: model if shape_of(model.method).starts.aimed else model.restarted(convert(model.start))
        for key, model in scene.models.items()
    }
    pins = tuple(replace(pin, places=convert(pin.places)) for pin in scene.pins)
    line = None if scene.line is None else convert(scene.line)
    return replace(scene, models=models, pins=pins, line=line)


def _commit_followed(state: State, scene: Scene, working: Working, gesture: object = None) -> None:
    followers = state.followers if working.spread_cloud else []
    for key in followers:
        scene = scene.with_model(key, scene.models[key].with_leg())
    state.commit(scene, gesture, working)
    for key in followers:
        state.runs[key].is_replay = False


def edit(state: State, data: PointSet, gesture: object = None) -> None:
    require_unlocked(state)
    scene = replace(_without_histories(state), data=data, source="")
    working = Working(data, scene.standardised)
    if scene.standardised:  # an edit changes the mean and the deviations
        scene = _converted(scene, state.working, working)
    _commit_followed(state, scene.framed(working), working, gesture)


def from_desk(state: State, spots: Points) -> Points:
    """Spots of the desk, in the data's own units."""
    return state.working.to_own(state.lens.to_units(np.clip(spots, 0, DESK_SIZE)))


def add(
    state: State, spots: Points, gesture: object = None, colours: ArrayLike | None = None
) -> None:
    """Add points at spots of the desk, in the colour in hand unless others are given."""
    require_room(state, len(spots))
    painted = state.colour if colours is None else colours
    edit(state, state.scene.data.extended(from_desk(state, spots), painted), gesture)


def _with_data(scene: Scene, data: PointSet, frame: Frame, source: str = "") -> Scene:
    """Nodes, pins and the line belong to the old data, and go with it. Options stay."""

    def suited(method: Method) -> Method:
        first = shape_of(method).first_options
        if scene.data.variables == 2 and first.keys() <= method.options().keys():
            method = replace(method, **first)
        return fitted(method, data.variables)

    models = {
        key: Model(suited(model.method), NO_START, model.seed)
        for key, model in scene.models.items()
    }
    frame = frame if data.variables == 2 else PIXELS
    return Scene(data, source, frame, models=models, projection=Projection.first(data))


def load(state: State, data: PointSet, frame: Frame | None = None) -> None:
    """Replace the data. With no `frame`, one is fitted to it."""
    require_unlocked(state)
    check_size(*data.points.shape)
    fitted_frame = Frame.fitted(data.points[:, :2]) if len(data.points) else PIXELS
    state.commit(_with_data(state.scene, data, frame or fitted_frame))


def with_standard(scene: Scene, name: object) -> Scene:
    entry = STANDARD[checks.choice(name, "The standard set", STANDARD)]
    data = entry.load()
    frame = PIXELS if entry.name in SHAPES else Frame.fitted(data.points[:, :2])
    return _with_data(scene, data, frame, entry.name)


@action
def load_standard(state: State, name: object) -> None:
    require_unlocked(state)
    state.commit(with_standard(state.scene, name))


@action
def clear_all(state: State) -> None:
    load(state, NO_DATA)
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
    spots = spray(state.spots, count, state.scatter_radius, state.rng)
    add(state, spots, colours=np.repeat(data.colours, count))


@action
def standardise(state: State, value: object) -> None:
    """Locked data may be standardised, as its own units are kept."""
    wanted = checks.flag(value, "Standardise")
    if wanted == state.scene.standardised:
        return
    if state.working.cloud is None and wanted:
        raise ValueError("There are no points to standardise yet.")
    after = Working(state.scene.data, wanted)
    scene = _converted(_without_histories(state), state.working, after)
    frame = Frame.fitted(after.points[:, :2]) if wanted else None
    _commit_followed(state, replace(scene, standard_frame=frame), after)
