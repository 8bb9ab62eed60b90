"""What is drawn on the desk, in desk coordinates. The plot and the SVG export both read it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pcasom.datasets import PointSet
from pcasom.engine import Points

PALETTE = {
    "Grey": "#78828f",
    "Orange": "#e69f00",
    "Sky": "#45a9e6",
    "Pink": "#d470a8",
    "Teal": "#14a39a",
    "Brown": "#8c564b",
}
#: A colour for each class, the brush's first. The earlier ones are the easiest to tell apart.
CLASS_PALETTE = (
    *PALETTE.values(),
    *("#3554c7", "#d1352b", "#7fb800", "#7d3fb3", "#1d5c3a", "#d9c21a", "#ff8f73"),
    *("#14315c", "#b39ddb", "#a3195b", "#6fd6c2", "#77701c", "#c9a27e", "#2b2b2b"),
)
INK = "#1c2430"
PAST_THE_DESK = 800.0
#: How many pixels the pointer may be from a mark that it means.
REACH = 14.0


@dataclass(frozen=True)
class Style:
    """A line of some `width`, markers of some `size`, or both. A "dot" lies under the lines."""

    colour: str
    width: float = 0
    dash: tuple[int, ...] = ()
    marker: str = ""
    size: float = 0
    fill: str = ""
    alpha: float = 1


@dataclass(frozen=True, eq=False)
class Track:
    """Record k draws the rows `spans[k]` of `places`. A row of NaN breaks the line."""

    style: Style
    places: Points
    spans: NDArray[np.int32]

    @classmethod
    def still(cls, style: Style, places: Points) -> "Track":
        return cls(style, places, np.array([[0, len(places)]], np.int32))

    @classmethod
    def ragged(cls, style: Style, places: Points, lengths: Sequence[int]) -> "Track":
        ends = np.cumsum(lengths)
        return cls(style, places, np.column_stack([ends - lengths, ends]).astype(np.int32))

    @classmethod
    def stacked(cls, style: Style, frames: Points) -> "Track":
        """From a (records, rows, 2) array."""
        return cls.ragged(style, frames.reshape(-1, 2), [frames.shape[1]] * len(frames))

    @classmethod
    def trail(cls, style: Style, places: Points) -> "Track":
        return cls(style, places, np.array([[0, k + 1] for k in range(len(places))], np.int32))

    def at(self, record: int) -> Points:
        begin, end = self.spans[min(record, len(self.spans) - 1)]
        return self.places[begin:end]


def point_colours(data: PointSet) -> tuple[NDArray[np.integer], Sequence[str]]:
    """Each point's place in a palette, and that palette. Rows that are colours wear their own."""
    if not data.rgb:
        return data.colours, CLASS_PALETTE
    levels = np.rint(np.clip(data.points, 0, 255) / 17).astype(int)
    codes, places = np.unique(levels @ [0x110000, 0x1100, 0x11], return_inverse=True)
    return places, [f"#{code:06x}" for code in codes.tolist()]


def point_radius(count: int) -> float:
    radius = np.interp(count, [150, 600, 3000, 20_000, 100_000], [3.6, 2.8, 2, 1.2, 0.8])
    return round(float(radius), 1)


def star(rays: int, waist: float) -> Points:
    """The outline of a star of radius 1, with y pointing down."""
    turns = np.arange(2 * rays) * np.pi / rays
    radii = np.tile([1.0, waist], rays)
    return np.column_stack([radii * np.sin(turns), -radii * np.cos(turns)]).round(3)


STARS = {"star4": star(4, 0.36), "star9": star(9, 0.56)}


def _broken(*corners: Points) -> Points:
    """One line through the corners for each of their rows: (rows, corners + 1, 2)."""
    arrays = np.broadcast_arrays(*corners)
    return np.stack([*arrays, np.full_like(arrays[0], np.nan)], axis=-2)


def segments(tails: Points, tips: Points) -> Points:
    return _broken(tails, tips)


def endless(through: Points, directions: Points) -> Points:
    """Lines that leave the desk on both sides."""
    return segments(through - PAST_THE_DESK * directions, through + PAST_THE_DESK * directions)


def arrows(tails: Points, tips: Points, head: float) -> Points:
    shafts = tips - tails
    lengths = np.maximum(np.hypot(*shafts.T), 1e-9)[:, None]
    back = shafts / lengths * np.minimum(head, 0.7 * lengths)
    side = 0.45 * back[:, ::-1] * (-1, 1)
    return _broken(tails, tips, tips - back + side, tips, tips - back - side)


def circle(centre: Points, radius: float) -> Points:
    turns = np.linspace(0, 2 * np.pi, 73)
    rim: Points = centre + radius * np.column_stack([np.cos(turns), np.sin(turns)])
    return rim
