"""One record of a learning history. Each shape of model is a subclass, in shapes/."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Points, read_only
from .cloud import Cloud, Data

NO_SHAPE = "Give the method a shape, such as `shape = CentresStep`."


@dataclass(frozen=True, slots=True, eq=False)
class Frozen:
    """Holds its arrays read-only, so that later learning cannot rewrite the past."""

    def __post_init__(self) -> None:
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            if isinstance(value, list) or (
                isinstance(value, np.ndarray) and (value.flags.writeable or value.base is not None)
            ):
                object.__setattr__(self, name, read_only(value))

    @property
    def nbytes(self) -> int:
        """The memory that the arrays take."""
        values = (getattr(self, field.name) for field in fields(self))
        return sum(value.nbytes for value in values if isinstance(value, np.ndarray | Frozen))


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Step(Frozen, ABC):
    """The model at one moment, with a sentence on how it got there."""

    caption: str = ""
    mark: str = ""

    measure_name: ClassVar[str] = "FVU"

    @abstractmethod
    def fvu(self, cloud: Data) -> float:
        """The fraction of the data's variance that the model leaves unexplained."""

    @abstractmethod
    def nearest(self, cloud: Data) -> Points:
        """Each point's nearest place on the model."""

    def measure(self, cloud: Data) -> float:
        """The figure by which the method makes progress."""
        return self.fvu(cloud)

    @property
    def rows(self) -> Points:
        """What learning changes: the nodes, the directions or the weights."""
        raise TypeError(NO_SHAPE)

    @classmethod
    def default_start(cls, cloud: Cloud, seed: int) -> Points:
        """The start of a method that has no default of its own."""
        raise TypeError(NO_SHAPE)

    @classmethod
    def at_start(cls, cloud: Cloud, start: "Start") -> "Step":
        """Record 0, or ValueError if `start` does not suit this shape."""
        raise TypeError(NO_SHAPE)


Start: TypeAlias = Step | ArrayLike
