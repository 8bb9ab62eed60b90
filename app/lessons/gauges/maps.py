"""Gauges of a Kohonen map's own view, and of how well nodes sort the classes."""

import numpy as np

from pcasom.datasets import CLASS_COLOURS
from pcasom.engine import owners

from ...state import State
from ...state.settings import MAP_PICTURES
from ..words import SWITCH
from .gauge import Gauge


def _sorted(state: State) -> float | None:
    """The share of points whose colour is the commonest at their node."""
    run, cloud = state.runs["som"], state.working.spread_cloud
    if cloud is None or not run.has_result:
        return None
    counts = np.zeros((len(run.steps[-1].rows), CLASS_COLOURS))
    np.add.at(counts, (owners(cloud, run.steps[-1].rows), state.scene.data.colours), 1)
    return float(counts.max(axis=1).sum()) / len(cloud)


def map_gauges() -> dict[str, Gauge]:
    return {
        "map.picture": Gauge("Picture", lambda state: state.map_picture, words=MAP_PICTURES),
        "map.large": Gauge("Large map", lambda state: state.map_large, words=SWITCH),
        "som.sorted": Gauge("Sorted by the nodes", _sorted, "%"),
    }
