"""How the buttons and clicks of a tab edit each kind of start."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from pcasom.engine import MAX_NODES, Cloud, Method, Points, pca_start, random_start, seeded

from ..display.marks import Style, Track, arrows
from .context import Context

UNIT_RADIUS = 100.0  # pixels that a weight of length 1 spans


@dataclass(frozen=True)
class Recipe:
    """How a whole start was laid: its `placing` is "pca", as the method's default, or "random"."""

    placing: str
    seed: int = 0


class StartKind(ABC):
    hint: str
    most: int
    #: Whether the user chooses how many rows there are.
    counted = False
    #: Whether the rows are directions, where others are places among the points.
    aimed = False
    #: Whether a scene stores a start as its recipe, where it has one, to keep links short.
    has_recipes = False

    def made(self, recipe: Recipe, method: Method, cloud: Cloud) -> Points:
        raise ValueError(f"A start of {method.title} must be a list of nodes.")

    #: Whether the init buttons do anything.
    editable = True

    @abstractmethod
    def placed(self, start: Points, place: Points, clicks: int, context: Context) -> Points:
        """After a click on the desk, which follows so many other `clicks`."""

    @abstractmethod
    def random(self, start: Points, seed: int, context: Context) -> Points:
        """After Random init."""

    @abstractmethod
    def principal(self, start: Points, context: Context) -> Points:
        """After PCA init."""

    def handles(self, start: Points, context: Context) -> Points:
        """Where on the desk each row can be grabbed."""
        return context.lens.to_desk(start)

    def moved(self, start: Points, row: int, spot: Points, context: Context) -> Points:
        moved = start.copy()
        moved[row] = context.lens.to_units(spot, through=start[row])
        return moved

    def tracks(self, start: Points, context: Context) -> list[Track]:
        return [Track.still(context.look.nodes(len(start)), self.handles(start, context))]


class NodeStart(StartKind):
    hint = "Click the desk to place nodes, or just press Learn."
    most = MAX_NODES
    counted = True

    def placed(self, start: Points, place: Points, clicks: int, context: Context) -> Points:
        self._one_more(start)
        return np.vstack([start, place])

    def random(self, start: Points, seed: int, context: Context) -> Points:
        return self.placed(start, random_start(context.cloud, 1, seed, start), 0, context)

    def principal(self, start: Points, context: Context) -> Points:
        return pca_start(context.cloud, self._one_more(start))

    def _one_more(self, start: Points) -> int:
        if len(start) >= self.most:
            raise ValueError(f"A start has at most {self.most} nodes. Remove some first.")
        return len(start) + 1


class LineStart(StartKind):
    hint = "Click the desk twice to aim the first line, or just press Learn."
    most = 2

    def placed(self, start: Points, place: Points, clicks: int, context: Context) -> Points:
        return np.vstack([start[-1:], place])

    def random(self, start: Points, seed: int, context: Context) -> Points:
        """One press gives a line that can learn, so the first gives both nodes."""
        kept = start[-1:]
        return np.vstack([kept, random_start(context.cloud, 2 - len(kept), seed, kept)])

    def principal(self, start: Points, context: Context) -> Points:
        return pca_start(context.cloud, 2)

    def tracks(self, start: Points, context: Context) -> list[Track]:
        style = replace(context.look.nodes(2), width=1.2, dash=(3, 4), fill="#ffffff")
        return [Track.still(style, self.handles(start, context))]


class WeightStart(StartKind):
    hint = "Click the desk to aim the starting weights, or just press Learn."
    most = 100
    aimed = True

    def placed(self, start: Points, place: Points, clicks: int, context: Context) -> Points:
        """Clicks aim the units in turn."""
        unit = min(clicks % _units(context), len(start))
        return np.vstack([start[:unit], _aim(place, context), start[unit + 1 : _units(context)]])

    def random(self, start: Points, seed: int, context: Context) -> Points:
        rows = seeded(seed).standard_normal((_units(context), start.shape[1]))
        weights: Points = rows / np.linalg.norm(rows, axis=1, keepdims=True)
        return weights

    def principal(self, start: Points, context: Context) -> Points:
        return context.cloud.axes.directions[: _units(context)]

    def handles(self, start: Points, context: Context) -> Points:
        return context.lens.to_desk(context.centre) + context.lens.along(start) * UNIT_RADIUS

    def moved(self, start: Points, row: int, spot: Points, context: Context) -> Points:
        moved = start.copy()
        moved[row] = _aim(context.lens.to_units(spot), context)
        return moved

    def tracks(self, start: Points, context: Context) -> list[Track]:
        shafts = arrows(context.lens.to_desk(context.centre), self.handles(start, context), 11)
        return [Track.still(Style(context.look.colour, 3), shafts.reshape(-1, 2))]


def _units(context: Context) -> int:
    return int(vars(context.method).get("components", 1))


def _aim(place: Points, context: Context) -> Points:
    offset = place - context.centre
    length = float(np.linalg.norm(offset))
    if length == 0:
        raise ValueError("That is the centroid itself. Click away from it to aim the weight.")
    return offset / length
