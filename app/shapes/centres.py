"""Centres that nothing joins, as k-means has."""

from typing import TypeVar

import numpy as np

from pcasom.engine import CentresStep, Method, Points

from ..display.marks import Style, circle
from .context import Context, Look
from .nodes import NodeShape

GHOST_RADIUS = 9.0

C = TypeVar("C", bound=CentresStep)


class Centres(NodeShape[C]):
    record: type[CentresStep] = CentresStep
    sizing_options = ("centres",)

    def sample(self, look: Look) -> Style:
        return look.nodes(70)

    def pinned(self, places: Points, method: Method) -> CentresStep:
        return CentresStep(places)

    def outline(self, step: C, context: Context) -> Points:
        ring = np.vstack([circle(np.zeros(2), GHOST_RADIUS)[::4], [np.nan, np.nan]])
        rings: Points = context.lens.to_desk(step.nodes)[:, None] + ring
        return rings.reshape(-1, 2)
