"""One thing that a lesson can read off the desk."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from pcasom.engine import (
    Cloud,
)

from ...state import State

#: None stands for a reading that does not exist yet, such as the FVU before Learn.
Value = float | bool | str | None
#: A correlation's digits past these are round-off.
DIGITS = 14


@dataclass(frozen=True)
class Gauge:
    """A number with its `unit` ("", "%", "°" or "count"), or else one of some `words`."""

    label: str
    measure: Callable[[State], Any]
    unit: str = ""
    words: Collection[str] = ()

    @property
    def sign(self) -> str:
        """What follows the number in a text."""
        return self.unit if self.unit in ("%", "°") else ""

    def read(self, state: State) -> Value:
        value = self.measure(state)
        if value is None or self.words:
            return value if value is None or isinstance(value, str) else bool(value)
        return float(value) if math.isfinite(value) else None


def of_cloud(measure: Callable[[Cloud], Any]) -> Callable[[State], Any]:
    return lambda state: (cloud := state.working.spread_cloud) and measure(cloud)


def of_plane(measure: Callable[[Cloud], Any]) -> Callable[[State], Any]:
    return of_cloud(lambda cloud: measure(cloud) if cloud.dimension == 2 else None)
