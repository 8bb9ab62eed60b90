"""How data of any number of variables is laid on the flat desk."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcasom.datasets import PointSet
from pcasom.engine import Cloud, Points

from .frame import FITTED_SHARE, MIDDLE, Frame

TURNING_SHARE = 0.98  # of the desk's height, as no labels lie along its edges
FIRST_TURN = (-32.0, 22.0)
#: Among more variables than this, any two say little, and the desk begins with components.
FEW_VARIABLES = 20


@dataclass(frozen=True)
class DeskAxis:
    """A variable, or an exact principal component, counted from 0."""

    index: int
    is_component: bool = False

    @property
    def key(self) -> str:
        """As scenes and addresses write it: v1, v2, … and pc1, pc2, …"""
        return f"{'pc' if self.is_component else 'v'}{self.index + 1}"

    @classmethod
    def named(cls, key: object, dimension: int) -> "DeskAxis":
        found = re.fullmatch(r"(v|pc)([1-9][0-9]{0,3})", key) if isinstance(key, str) else None
        if found is None or int(found[2]) > dimension:
            raise ValueError(
                f"An axis is a variable from v1 to v{dimension}, "
                f"or a component from pc1 to pc{dimension}."
            )
        return cls(int(found[2]) - 1, found[1] == "pc")


@dataclass(frozen=True)
class Projection:
    """Two axes, across and up. A third points at the viewer, and lets the cloud be turned."""

    axes: tuple[DeskAxis, ...] = (DeskAxis(0), DeskAxis(1))
    #: Degrees about the upright axis, and then towards the viewer.
    turn: tuple[float, float] = FIRST_TURN

    @classmethod
    def first(cls, data: PointSet) -> "Projection":
        """How new data is shown."""
        count, many = 3 if data.variables == 3 else 2, data.variables > FEW_VARIABLES
        return cls(tuple(DeskAxis(index, many) for index in range(count)))

    @classmethod
    def of(cls, axes: Sequence[DeskAxis]) -> "Projection":
        if len(axes) not in (2, 3) or len(set(axes)) < len(axes):
            raise ValueError("The desk shows two or three different axes.")
        return cls(tuple(axes))

    def turned(self, across: float, up: float) -> "Projection":
        spin, lean = (self.turn[0] + across + 180) % 360 - 180, self.turn[1] - up
        return replace(self, turn=(round(float(spin), 2), round(float(np.clip(lean, -90, 90)), 2)))

    @property
    def turnable(self) -> bool:
        return len(self.axes) == 3

    def directions(self, cloud: Cloud | None, dimension: int) -> Points:
        """One row an axis. A component that the points do not have is a row of zeros."""
        rows = np.zeros((len(self.axes), dimension))
        for row, axis in zip(rows, self.axes, strict=True):
            if not axis.is_component:
                row[axis.index] = 1
            elif cloud and cloud.has_spread and axis.index < len(cloud.axes.directions):
                row[:] = cloud.axes.directions[axis.index]
        return rows

    @property
    def rotation(self) -> Points:
        """Where each axis points on the desk: one column an axis."""
        if not self.turnable:
            return np.eye(2)
        (cos, lean_cos), (sin, lean_sin) = (f(np.radians(self.turn)) for f in (np.cos, np.sin))
        return np.array([[cos, 0, sin], [sin * lean_sin, lean_cos, -cos * lean_sin]])


class Lens:
    """Takes places in the data's space to the desk's pixels, and back."""

    def __init__(
        self, projection: Projection, frame: Frame, cloud: Cloud | None, dimension: int
    ) -> None:
        """`frame` is for the plane. A projection of more variables is always fitted to the desk."""
        self.projection, self.planar = projection, dimension == 2
        self.directions = projection.directions(cloud, dimension)
        self._basis = projection.rotation @ self.directions
        self._centre = cloud.centre if cloud else np.zeros(dimension)
        # A variable's axis keeps its own numbers. Scores, and a turning cloud, start at the mean.
        raw = [not (axis.is_component or projection.turnable) for axis in projection.axes[:2]]
        self._flat_centre = self._basis @ self._centre * raw
        self.frame = frame if self.planar or cloud is None else Frame.fitted(self._extent(cloud))

    def along(self, vectors: Points) -> Points:
        """What shows of vectors, in the data's units."""
        return vectors @ self._basis.T

    def flat(self, places: Points) -> Points:
        """The numbers on the desk's two axes."""
        return places if self.planar else self.along(places - self._centre) + self._flat_centre

    def to_desk(self, places: Points) -> Points:
        return self.frame.to_desk(self.flat(places))

    def to_units(self, spot: Points, through: Points | None = None) -> Points:
        """The place under a spot of the desk. What the desk hides stays as it is in `through`."""
        flat = self.frame.to_units(spot)
        if self.planar:
            return flat
        through = self._centre if through is None else through
        return through + (flat - self.flat(through)) @ np.linalg.pinv(self._basis).T

    def _extent(self, cloud: Cloud) -> Points:
        """Places that the frame must hold: for a cloud that turns, at any angle."""
        if not self.projection.turnable:
            return self.flat(cloud.points)
        reach = np.linalg.norm(cloud.centred @ self.directions.T, axis=1).max()
        corner = reach * FITTED_SHARE / TURNING_SHARE
        return np.array([[-corner, -corner], [corner, corner]])

    @property
    def middle(self) -> Points:
        return self.to_units(MIDDLE)
