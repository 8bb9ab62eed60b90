"""Centres with the edges that the data gives them, as neural gas has."""

from collections.abc import Sequence

import numpy as np

from pcasom.engine import Cloud, GasStep, Points

from ..display.marks import Style, Track, segments
from .centres import Centres
from .context import Context
from .reading import sampled_cloud


def _edges(step: GasStep, cloud: Cloud, context: Context) -> Points:
    ends = context.lens.to_desk(step.nodes)[step.edges(cloud)]
    return segments(ends[:, 0], ends[:, 1]).reshape(-1, 2)


class Gas(Centres[GasStep]):
    """A pin keeps the centres alone."""

    record = GasStep

    def tracks(self, steps: Sequence[GasStep], context: Context) -> list[Track]:
        cloud = sampled_cloud(context.cloud)
        edges = [_edges(step, cloud, context) for step in steps]
        style = Style(context.look.colour, context.look.line.width)
        joined = Track.ragged(style, np.concatenate(edges), [len(each) for each in edges])
        return [joined, *super().tracks(steps, context)]
