"""Gauges of the points, of what is switched on, and of the student's own line."""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import numpy as np

from pcasom.datasets import STANDARD
from pcasom.engine import (
    Cloud,
    Points,
    angle_between,
)

from ...state import State, readings
from ...state.overlays import OVERLAYS
from ...state.settings import TABS
from ..words import SWITCH
from .gauge import DIGITS, Gauge, of_cloud, of_plane


def _tilt(cloud: Cloud) -> float | None:
    x, y = cloud.axes.directions[0]
    angle = 90 - (90 - math.degrees(math.atan2(y, x))) % 180
    return angle if cloud.axes.has_preferred_direction else None


def _steepness(cloud: Cloud) -> float | None:
    tilt = _tilt(cloud)
    return tilt and abs(tilt)


def _share(cloud: Cloud) -> float:
    return 1 - readings.exact_fvu(cloud)


def _correlation(cloud: Cloud) -> float | None:
    if not all(cloud.varies[:2]):
        return None
    return round(float(np.corrcoef(cloud.centred.T[:2])[0, 1]), DIGITS) + 0.0


def _least_correlation(state: State) -> float | None:
    points, colours = state.working.points, state.scene.data.colours
    found = [_correlation(Cloud(points[colours == colour])) for colour in np.unique(colours)]
    return min((value for value in found if value is not None), default=None)


def _slope(index: int) -> Callable[[State], Any]:
    return of_plane(lambda cloud: readings.slopes(cloud)[index])


def _line_direction(state: State) -> Points | None:
    if state.scene.line is None or state.working.spread_cloud is None:
        return None
    along: Points = state.scene.line[1] - state.scene.line[0]
    return along / float(np.hypot(*along))


def _line_variance(state: State) -> float | None:
    along = _line_direction(state)
    return None if along is None else float((state.cloud.centred @ along).var(ddof=1))


def _line_error(state: State) -> float | None:
    along = _line_direction(state)
    if along is None or not state.cloud.axes.has_preferred_direction:
        return None
    return angle_between(along, state.cloud.axes.directions[0])


def _covariance(cloud: Cloud) -> float:
    return (_correlation(cloud) or 0) * float(cloud.centred[:, :2].std(axis=0, ddof=1).prod())


def desk_gauges() -> dict[str, Gauge]:
    shown = {
        f"show.{name}": Gauge(str(State.param[name].label), attrgetter(name), words=SWITCH)
        for name in OVERLAYS
    }
    return shown | {
        "data": Gauge("Data", lambda s: s.scene.source or "own", words=(*STANDARD, "own")),
        "points": Gauge("Points", lambda s: len(s.scene.data.points), "count"),
        "standardised": Gauge("Standardise", lambda s: s.scene.standardised, words=SWITCH),
        "tab": Gauge("Tab", lambda s: s.tab, words=TABS),
        "x.variance": Gauge("Variance of x", of_cloud(lambda c: c.centred[:, 0].var(ddof=1))),
        "y.variance": Gauge("Variance of y", of_cloud(lambda c: c.centred[:, 1].var(ddof=1))),
        "covariance": Gauge("Covariance", of_cloud(_covariance)),
        "correlation": Gauge("Correlation", of_cloud(_correlation)),
        "colours.least_correlation": Gauge("Least correlation in a colour", _least_correlation),
        "slope.y_on_x": Gauge("Slope, y on x", _slope(0)),
        "slope.x_on_y": Gauge("Slope, x on y", _slope(1)),
        "axis.slope": Gauge("Slope, PCA", _slope(2)),
        "axis.angle": Gauge("Tilt of the axis", of_plane(_tilt), "°"),
        "axis.steepness": Gauge("Steepness of the axis", of_plane(_steepness), "°"),
        "axis.oja_limit": Gauge("Limit of Oja's rate", of_cloud(lambda c: 1 / _share(c))),
        "axis.fvu": Gauge("FVU of the axis", of_cloud(readings.exact_fvu), "%"),
        "axis.share": Gauge("Share of the axis", of_cloud(_share), "%"),
        "axis.ratio": Gauge("λ₂/λ₁", of_cloud(lambda c: np.divide(*c.axes.variances[1::-1]))),
        "line.fvu": Gauge("FVU of your line", readings.own_line_fvu, "%"),
        "line.variance": Gauge("Variance along your line", _line_variance),
        "line.error": Gauge("Your line's angle to the axis", _line_error, "°"),
        "move": Gauge("Move", attrgetter("move"), "count"),
    }
