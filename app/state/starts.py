"""How the buttons and clicks of a tab edit each kind of start."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from pcasom.engine import (
    MAX_NODES,
    AxesStep,
    ChainStep,
    Cloud,
    Method,
    Points,
    Step,
    pca_start,
    random_start,
    seeded,
)

from ..display.frame import MIDDLE, Frame

NO_START: Points = np.empty((0, 2))
UNIT_RADIUS = 100.0  # pixels that a weight of length 1 spans


@dataclass(frozen=True)
class Setting:
    """What an edit of a start may draw on."""

    method: Method
    frame: Frame
    seed: int
    maybe_cloud: Cloud | None

    @property
    def cloud(self) -> Cloud:
        if self.maybe_cloud is None:
            raise ValueError("There are no points yet. Add some on the Data set tab first.")
        return self.maybe_cloud

    @property
    def centre(self) -> Points:
        return self.maybe_cloud.centre if self.maybe_cloud else self.frame.to_units(MIDDLE)


class StartKind(ABC):
    hint: str
    most: int
    #: Whether the user chooses how many rows there are.
    counted = False
    #: Whether the rows are directions, where others are places on the desk.
    aimed = False

    @abstractmethod
    def placed(self, start: Points, place: Points, setting: Setting) -> Points:
        """After a click on the desk."""

    @abstractmethod
    def random(self, start: Points, setting: Setting) -> Points:
        """After Random init."""

    @abstractmethod
    def principal(self, start: Points, setting: Setting) -> Points:
        """After PCA init."""

    @abstractmethod
    def taken_from(self, step: Step, frame: Frame) -> Points:
        """The start that continues from a record."""

    def handles(self, start: Points, setting: Setting) -> Points:
        """Where on the desk each row can be grabbed."""
        return setting.frame.to_desk(start)

    def moved(self, start: Points, row: int, place: Points, setting: Setting) -> Points:
        moved = start.copy()
        moved[row] = place
        return moved


def check_node_count(count: int) -> int:
    if count > MAX_NODES:
        raise ValueError(f"A chain has at most {MAX_NODES} nodes, and this would make {count:,}.")
    return count


class ChainStart(StartKind):
    hint = "Click the desk to place nodes, or just press Learn."
    most = MAX_NODES
    counted = True

    def placed(self, start: Points, place: Points, setting: Setting) -> Points:
        check_node_count(len(start) + 1)
        return np.vstack([start, place])

    def random(self, start: Points, setting: Setting) -> Points:
        return self.placed(start, random_start(setting.cloud, 1, setting.seed, start), setting)

    def principal(self, start: Points, setting: Setting) -> Points:
        return pca_start(setting.cloud, check_node_count(len(start) + 1))

    def taken_from(self, step: Step, frame: Frame) -> Points:
        assert isinstance(step, ChainStep)
        return step.nodes


class LineStart(StartKind):
    hint = "Click the desk twice to aim the first line, or just press Learn."
    most = 2

    def placed(self, start: Points, place: Points, setting: Setting) -> Points:
        return np.vstack([start[-1:], place])

    def random(self, start: Points, setting: Setting) -> Points:
        added = random_start(setting.cloud, 1, setting.seed, start[-1:])
        return self.placed(start, added, setting)

    def principal(self, start: Points, setting: Setting) -> Points:
        return pca_start(setting.cloud, 2)

    def taken_from(self, step: Step, frame: Frame) -> Points:
        assert isinstance(step, AxesStep)
        reach = step.directions[0] * UNIT_RADIUS / frame.scale
        return np.array([step.centre - reach, step.centre + reach])


class WeightStart(StartKind):
    hint = "Click the desk to aim the starting weights, or just press Learn."
    most = 2
    aimed = True

    def placed(self, start: Points, place: Points, setting: Setting) -> Points:
        """Clicks aim the units in turn."""
        kept = start if len(start) < self._units(setting) else NO_START
        return np.vstack([kept, self._aim(place, setting)])

    def random(self, start: Points, setting: Setting) -> Points:
        angles = seeded(setting.seed).uniform(0, 2 * np.pi, self._units(setting))
        return np.column_stack([np.cos(angles), np.sin(angles)])

    def principal(self, start: Points, setting: Setting) -> Points:
        return setting.cloud.axes.directions[: self._units(setting)]

    def taken_from(self, step: Step, frame: Frame) -> Points:
        assert isinstance(step, AxesStep)
        return step.directions

    def handles(self, start: Points, setting: Setting) -> Points:
        return setting.frame.to_desk(setting.centre) + start * UNIT_RADIUS

    def moved(self, start: Points, row: int, place: Points, setting: Setting) -> Points:
        return super().moved(start, row, self._aim(place, setting), setting)

    @staticmethod
    def _units(setting: Setting) -> int:
        return int(vars(setting.method)["components"])

    @staticmethod
    def _aim(place: Points, setting: Setting) -> Points:
        offset = place - setting.centre
        length = float(np.hypot(*offset))
        if length == 0:
            raise ValueError("That is the centroid itself. Click away from it to aim the weight.")
        return offset / length
