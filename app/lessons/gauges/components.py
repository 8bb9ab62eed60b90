"""Gauges of the exact components, and of how much of the data a few of them show."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pcasom.engine import Cloud, Points

from ...state import State
from .gauge import DIGITS, Gauge, of_cloud

#: Lessons can quote the variances and loadings of this many variables.
NUMBERED_VARIABLES = 16
ROUND_OFF = 1e-9

#: Gives the centred points' coordinates in some view of them.
Scores = Callable[[State, Cloud], Points]


def _on_desk(state: State, cloud: Cloud) -> Points:
    return state.lens.along(cloud.centred)


def _kept(state: State, cloud: Cloud) -> Points:
    """As many as the PCA tab is set to find."""
    count = int(vars(state.scene.models["pca"].method).get("components", 1))
    return cloud.centred @ cloud.axes.directions[:count].T


def _in_desks_plane(state: State, cloud: Cloud) -> Points:
    """A variable and a component are not at right angles, and would count some variance twice."""
    axes = state.lens.along(np.eye(cloud.dimension))
    plane, lengths, _ = np.linalg.svd(axes, full_matrices=False)
    scores: Points = cloud.centred @ plane[:, lengths > ROUND_OFF]
    return scores


def _share(scores: Scores, state: State) -> float | None:
    cloud = state.working.spread_cloud
    return None if cloud is None else float(np.square(scores(state, cloud)).sum()) / cloud.total


def _sorted(scores: Scores, state: State) -> float | None:
    """The share of points that are nearer to their own colour's mean than to another's."""
    cloud = state.working.spread_cloud
    names, colours = np.unique(state.scene.data.colours, return_inverse=True)
    if cloud is None or len(names) < 2:
        return None
    places = scores(state, cloud)
    means = np.array([places[colours == colour].mean(axis=0) for colour in range(len(names))])
    nearness = 2 * places @ means.T - np.square(means).sum(axis=1)
    return float(np.mean(nearness.argmax(axis=1) == colours))


def _correlation_on_desk(state: State) -> float | None:
    cloud = state.working.spread_cloud
    if cloud is None:
        return None
    across, up = _on_desk(state, cloud).T
    lengths = float(np.linalg.norm(across) * np.linalg.norm(up))
    return round(float(across @ up) / lengths, DIGITS) + 0.0 if lengths else None


def _components_on_desk(state: State) -> int:
    return sum(axis.is_component for axis in state.scene.projection.axes[:2])


def _variance(axis: int, cloud: Cloud) -> float | None:
    return float(cloud.axes.variances[axis]) if axis < len(cloud.axes.variances) else None


def _loading(axis: int, variable: int, cloud: Cloud) -> float | None:
    rows = cloud.axes.directions
    return float(rows[axis, variable]) if axis < len(rows) and variable < cloud.dimension else None


def _own_variance(variable: int, cloud: Cloud) -> float | None:
    return float(cloud.centred[:, variable].var(ddof=1)) if variable < cloud.dimension else None


def _row_error(state: State) -> float | None:
    cloud = state.working.spread_cloud
    if cloud is None:
        return None
    row = state.context().row
    scores = _kept(state, cloud)[row]
    rebuilt = state.working.to_own(cloud.centre + scores @ cloud.axes.directions[: len(scores)])
    return float(np.abs(rebuilt - state.scene.data.points[row]).max())


def component_gauges() -> dict[str, Gauge]:
    gauges = {
        "variables": Gauge("Variables", lambda state: state.variables, "count"),
        "variance": Gauge("Total variance", of_cloud(lambda cloud: cloud.axes.variances.sum())),
        "axis.variance": Gauge("λ₁", of_cloud(partial(_variance, 0))),
        "axis2.variance": Gauge("λ₂", of_cloud(partial(_variance, 1))),
        "axis2.share": Gauge(
            "Share of the second axis",
            of_cloud(lambda cloud: cloud.axes.variances[1:2].sum() / cloud.axes.variances.sum()),
            "%",
        ),
        "desk.components": Gauge("Components on the desk", _components_on_desk, "count"),
        "desk.correlation": Gauge("Correlation on the desk", _correlation_on_desk),
        "desk.share": Gauge("Variance on the desk", partial(_share, _in_desks_plane), "%"),
        "desk.sorted": Gauge("Sorted on the desk", partial(_sorted, _on_desk), "%"),
        "kept.share": Gauge("Variance kept", partial(_share, _kept), "%"),
        "kept.sorted": Gauge("Sorted by the scores", partial(_sorted, _kept), "%"),
        "row": Gauge("Row", lambda state: state.context().row + 1, "count"),
        "row.error": Gauge("Largest error of the row", _row_error),
    }
    for variable in range(NUMBERED_VARIABLES):
        name, label = f"v{variable + 1}", f"variable {variable + 1}"
        gauges |= {
            f"variance.{name}": Gauge(
                f"Variance of {label}", of_cloud(partial(_own_variance, variable))
            ),
            f"axis.{name}": Gauge(
                f"PC1's loading of {label}", of_cloud(partial(_loading, 0, variable))
            ),
            f"axis2.{name}": Gauge(
                f"PC2's loading of {label}", of_cloud(partial(_loading, 1, variable))
            ),
        }
    return gauges
