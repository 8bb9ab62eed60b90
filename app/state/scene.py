"""Everything that undo restores and a link carries. It never changes; edits make a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pcasom.datasets import PointSet
from pcasom.engine import MAX_SEED, Cloud, Learning, Method, Points, Step, standardise

from ..display.frame import PIXELS, Frame
from ..display.lens import Projection
from ..families import FAMILIES
from ..shapes import shape_of
from ..shapes.starts import Recipe

MAX_LEGS = 50
MAX_PINS = 4
MAX_SLIDES = 40
NO_START: Points = np.empty((0, 2))
NO_DATA = PointSet(np.empty((0, 2)), np.empty(0, np.uint8))


@dataclass(frozen=True)
class Leg:
    """One press of Learn. `stopped_after` counts its records if the user stopped it."""

    method: Method
    seed: int
    stopped_after: int | None = None


@dataclass(frozen=True, eq=False)
class Model:
    """One family's work: a recipe from which its history can be computed again."""

    method: Method
    start: Points = field(default_factory=lambda: NO_START)
    seed: int = 0
    legs: tuple[Leg, ...] = ()
    #: Where the legs are known to end, for edits that arrive before they have been replayed.
    end: Points | None = None
    #: How many clicks in a row have made the start, as they aim a network's units in turn.
    clicks: int = 0
    #: How the start was laid, until anything moves it. Only some shapes can repeat that.
    recipe: Recipe | None = None

    def restarted(self, start: Points | None = None) -> "Model":
        if start is None:
            return Model(self.method, self.start, self.seed, recipe=self.recipe)
        return Model(self.method, start, self.seed)

    def with_leg(self) -> "Model":
        if len(self.legs) == MAX_LEGS:
            raise ValueError(f"A history holds {MAX_LEGS} presses of Learn. Press Restart.")
        leg = Leg(self.method, (self.seed + len(self.legs)) % (MAX_SEED + 1))
        return replace(self, legs=(*self.legs, leg), end=None)


@dataclass(frozen=True, eq=False)
class Pin:
    """A record's ghost. Its `places` are those that the method's shape asks for."""

    family: str
    label: str
    places: Points
    method: Method
    #: The record's number, unless it was the last.
    step: int | None = None

    @property
    def record(self) -> Step:
        return shape_of(self.method).pinned(self.places, self.method)


@dataclass(frozen=True)
class Slide:
    """A scene that a lecturer has lined up, as the fragment of its link."""

    title: str
    fragment: str


def _fresh_models() -> dict[str, Model]:
    return {key: Model(family.offers[0].method()) for key, family in FAMILIES.items()}


@dataclass(frozen=True, eq=False)
class Scene:
    """`data` keeps its own units. Starts, pins and the line are in the units that learn."""

    data: PointSet = NO_DATA
    #: The standard set that `data` is, unchanged, or "".
    source: str = ""
    own_frame: Frame = PIXELS
    #: Present while Standardise is on.
    standard_frame: Frame | None = None
    models: Mapping[str, Model] = field(default_factory=_fresh_models)
    pins: tuple[Pin, ...] = ()
    line: Points | None = None
    projection: Projection = field(default_factory=Projection)

    @property
    def standardised(self) -> bool:
        return self.standard_frame is not None

    @property
    def frame(self) -> Frame:
        return self.standard_frame or self.own_frame

    def with_model(self, key: str, model: Model) -> "Scene":
        return replace(self, models={**self.models, key: model})

    def bare(self) -> "Scene":
        """The data alone."""
        return Scene(self.data, self.source, self.own_frame, projection=self.projection)

    def framed(self, working: "Working") -> "Scene":
        """With frames that show every point of the plane."""
        if self.data.variables > 2:
            return self
        standard_frame = self.standard_frame and self.standard_frame.holding(working.points)
        own_frame = self.own_frame.holding(self.data.points)
        return replace(self, own_frame=own_frame, standard_frame=standard_frame)

    def arrays(self) -> list[np.ndarray[Any, Any]]:
        starts = [model.start for model in self.models.values()]
        return [self.data.points, self.data.colours, *starts, *(pin.places for pin in self.pins)]


class Working:
    """The points in the units that learn: the data's own, or standardised."""

    def __init__(self, data: PointSet, standardised: bool) -> None:
        points = data.points
        self._own_points, self._standardised = points, standardised
        self._classes = data.colours
        self._centre, self._scale = np.zeros(data.variables), np.ones(data.variables)
        if standardised and len(points):
            self._centre, self._scale = standardise(points)
            points = self.from_own(points)
        self.cloud = (
            Cloud(points, None if data.variables == 2 else data.names) if len(points) else None
        )
        self.points = self.cloud.points if self.cloud else points

    def serves(self, scene: Scene) -> bool:
        return self._own_points is scene.data.points and self._standardised == scene.standardised

    def steps(self, method: Method, start: Step | Points, seed: int) -> Learning:
        """Set a method to learn on these points. What it cannot use is refused at once."""
        if self.cloud:
            shape_of(method).check(method, self.cloud)
        if self.cloud and method.needs_labels:
            return method.steps(self.cloud.labelled(self._classes), start, seed)
        return method.steps(self.cloud or self.points, start, seed)

    def from_own(self, places: Points) -> Points:
        return (places - self._centre) / self._scale

    def to_own(self, places: Points) -> Points:
        return places * self._scale + self._centre

    @property
    def spread_cloud(self) -> Cloud | None:
        """The cloud, where it has a variance to explain."""
        return self.cloud if self.cloud and self.cloud.has_spread else None
