"""Whether the rows of a data set are images, or colours."""

import re
from dataclasses import replace

import numpy as np

from .point_set import PointSet

#: By the number of pixels.
IMAGE_SHAPES = {64: (8, 8), 256: (16, 16), 784: (28, 28)}


def with_pictures(data: PointSet) -> PointSet:
    """The set, with `image` or `rgb` filled in if its names and values show that they apply."""
    stems = [re.sub(r"\d+", "", name).lower() for name in data.names]
    low, high = data.points.min(), data.points.max()
    if stems == ["red", "green", "blue"] and low >= 0 and 1 < high <= 255:
        return replace(data, rgb=True)
    # Pixels have names that differ only in their numbers, and many are plain background.
    if data.variables not in IMAGE_SHAPES or len(set(stems)) > 1:
        return data
    is_shaded = (low == 0 and 15 <= high <= 255) or -1 <= low < high <= 1
    has_background = np.mean((data.points == low) | (data.points == high)) > 0.1
    is_image = "pix" in stems[0] or (is_shaded and has_background)
    return replace(data, image=IMAGE_SHAPES[data.variables]) if is_image else data
