"""One record of a history, with the geometry behind "See why". Views only draw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from pcasom.engine import Cloud, Points, Step, owners

from .context import Context

SAMPLE_SIZE = 5000

S = TypeVar("S", bound=Step)


class Records(Protocol):
    """A history, which may still be growing."""

    steps: list[Any]
    fvu: list[float]

    @property
    def has_result(self) -> bool: ...


@dataclass(frozen=True, eq=False)
class Reading(Generic[S]):
    """Figures come from all the points; `sample` says which ones to draw."""

    #: Its method is the one that made this record.
    context: Context
    run: Records
    index: int

    @property
    def steps(self) -> Sequence[S]:
        return self.run.steps

    @property
    def cloud(self) -> Cloud:
        return self.context.cloud

    @property
    def step(self) -> S:
        return self.steps[self.index]

    @property
    def fvu(self) -> float:
        return self.run.fvu[self.index]

    @cached_property
    def feet(self) -> Points:
        """The sample's nearest places on the model."""
        whole = len(self.cloud) <= SAMPLE_SIZE
        return self.step.nearest(self.cloud if whole else self.cloud.points[sample(self.cloud)])

    @cached_property
    def owners(self) -> NDArray[np.intp]:
        """Each point's nearest node, for a record that has nodes."""
        return owners(self.cloud, self.step.rows)

    @cached_property
    def formula(self) -> list[str]:
        previous = self.steps[self.index - 1] if self.index else None
        return self.context.method.working(self.cloud, previous, self.step)


def sample(cloud: Cloud) -> NDArray[np.intp]:
    """The rows that an overlay draws."""
    return np.linspace(0, len(cloud) - 1, min(len(cloud), SAMPLE_SIZE)).astype(np.intp)


def sampled_cloud(cloud: Cloud) -> Cloud:
    return cloud if len(cloud) <= SAMPLE_SIZE else Cloud(cloud.points[sample(cloud)])
