"""Where the data's own units lie on the desk."""

import math
from dataclasses import dataclass

import numpy as np

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH
from pcasom.engine import Points

DESK_SIZE = np.array([DESK_WIDTH, DESK_HEIGHT], dtype=np.float64)
MIDDLE = DESK_SIZE / 2
FITTED_SHARE = 0.78  # of the desk, which leaves room for the axes' labels
LARGEST_SCALE = 1e70


@dataclass(frozen=True)
class Frame:
    """The place (`x`, `y`) is at the desk's middle, and one unit is `scale` pixels either way."""

    x: float = DESK_WIDTH / 2
    y: float = DESK_HEIGHT / 2
    scale: float = 1.0

    @classmethod
    def fitted(cls, points: Points) -> "Frame":
        if len(points) == 0:
            return cls(0.0, 0.0, 60.0)
        low, high = points.min(axis=0), points.max(axis=0)
        x, y = ((low + high) / 2).tolist()
        span = float(((high - low) / DESK_SIZE).max())
        resolution = 1e-15 * max(abs(x), abs(y), 1e-50)
        if span <= resolution:
            span = max(1 / 60, 1000 * resolution)
        return cls(x, y, FITTED_SHARE / span)

    def to_desk(self, places: Points) -> Points:
        shifted: Points = (places - (self.x, self.y)) * self.scale + MIDDLE
        return shifted

    def to_units(self, places: Points) -> Points:
        """Rounded to about a hundredth of a pixel, which keeps files and links short."""
        decimals = 2 + math.ceil(math.log10(self.scale))
        return np.round((places - MIDDLE) / self.scale + (self.x, self.y), decimals)

    def holding(self, points: Points) -> "Frame":
        """This frame if it shows every point, or else one that does."""
        shown = (np.abs(self.to_desk(points) - MIDDLE) <= MIDDLE + 0.01).all()
        return self if shown else Frame.fitted(points)


PIXELS = Frame()
