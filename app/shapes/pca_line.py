"""PCA's exact line, which stays on the desk beside the methods that improve on it."""

import numpy as np

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH
from pcasom.engine import Points

from ..display.marks import Style, Track, endless, segments
from .axes import space
from .context import Context
from .shape import Note

PCA_LINE = Style("#1d5fd1", width=1.4, alpha=0.75)
LABEL_MARGIN = 34.0  # pixels from the desk's edge


def pca_track(context: Context) -> Track:
    direction, centre = context.cloud.axes.directions[0], context.lens.to_desk(context.centre)
    if context.lens.planar:
        return Track.still(PCA_LINE, endless(centre, direction))
    reach = space.reaches(direction, context)
    return Track.still(PCA_LINE, segments(centre - reach, centre + reach))


def pca_note(context: Context) -> Note:
    return line_note("PCA", context.cloud.axes.directions[0], context)


def line_note(text: str, direction: Points, context: Context) -> Note:
    """At the upper end of a line through the mean."""
    centre, reach = context.lens.to_desk(context.centre), space.reaches(direction, context)
    reach = reach * np.copysign(1, reach[1])
    if context.lens.planar:
        room = np.where(reach > 0, (DESK_WIDTH, DESK_HEIGHT) - centre, centre) - LABEL_MARGIN
        with np.errstate(divide="ignore"):
            reach = np.copysign(direction, reach) * np.abs(room / direction).min()
    return centre + reach, text
