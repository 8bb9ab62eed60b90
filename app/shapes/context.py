"""What a shape needs to know of the desk, and of the tab that it is drawn for."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from pcasom.datasets import PointSet
from pcasom.engine import Cloud, Method, Points

from ..display.lens import Lens
from ..display.marks import Style

NO_POINTS = "There are no points yet. Add some on the Data set tab first."


@dataclass(frozen=True)
class Look:
    """Dashes and hollow markers tell methods apart where colours cannot."""

    colour: str
    marker: str
    dash: tuple[int, ...] = ()
    hollow: bool = False

    @property
    def line(self) -> Style:
        return Style(self.colour, width=2.2, dash=self.dash)

    def nodes(self, count: int = 1) -> Style:
        size = float(np.interp(count, [1, 20, 80, 200], [17, 15, 11, 8]))
        size *= {"star4": 1.4, "circle": 0.5}.get(self.marker, 1)
        fill = "#ffffff" if self.hollow else self.colour
        return Style(self.colour, marker=self.marker, size=size, fill=fill)

    def joined_nodes(self, count: int) -> Style:
        return replace(self.nodes(count), width=self.line.width, dash=self.dash)


@dataclass(frozen=True, eq=False)
class MapChoices:
    """How a map's own view is shown, and where on it the pointer rests."""

    picture: str = "usual"
    large: bool = False
    first_variable: int = 1
    pointer: Points | None = None


@dataclass(frozen=True, eq=False)
class Context:
    #: The tab's key, which names the slots of its film.
    key: str
    look: Look
    method: Method
    lens: Lens
    #: The points in their own units, with their names and classes.
    data: PointSet
    #: The points in the units that learn.
    maybe_cloud: Cloud | None
    #: Takes places from the units that learn to the data's own.
    to_own: Callable[[Points], Points]
    #: Where on the desk the pointer rests.
    pointer: Points | None = None
    #: The row that the visitor has chosen, which the data is sure to have unless it is empty.
    row: int = 0
    map: MapChoices = field(default_factory=MapChoices)

    @property
    def cloud(self) -> Cloud:
        if self.maybe_cloud is None:
            raise ValueError(NO_POINTS)
        return self.maybe_cloud

    @property
    def centre(self) -> Points:
        return self.maybe_cloud.centre if self.maybe_cloud else self.lens.middle
