"""Directions in the plane, as a lesson writes them."""

import math

import numpy as np

from pcasom.engine import Points

from ...state import State
from .. import words

HANDLE_REACH = 150.0  # pixels from the centroid to each end of a line


def degrees(state: State, word: str) -> float:
    """Degrees anticlockwise from the x axis or, as in `axis+80`, from the first principal axis."""
    if not state.lens.planar:
        raise ValueError("An angle needs data with two variables.")
    word = word.lower().removesuffix("°")
    if not word.startswith("axis"):
        return words.number(word)
    x, y = state.cloud.axes.directions[0]
    return math.degrees(math.atan2(y, x)) + words.number(word.removeprefix("axis") or "0")


def directions(angles: Points) -> Points:
    """Rounded, so that 90° is exactly vertical."""
    radians = np.radians(angles)
    return np.column_stack([np.cos(radians), np.sin(radians)]).round(15)


def across_centroid(state: State, angle: float) -> Points:
    reach = directions(np.array([angle + 180, angle])) * HANDLE_REACH / state.scene.frame.scale
    ends: Points = state.cloud.centre + reach
    return ends
