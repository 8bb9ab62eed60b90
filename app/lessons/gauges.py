"""The readings that a lesson can check and quote. Lessons are stored, so each keeps its meaning."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from pcasom.datasets import PLANAR
from pcasom.engine import (
    STOP_2011_MARK,
    Cloud,
    Comparison,
    angle_between,
    chain_length,
    owners,
    pca_start,
    topographic_error,
)

from ..state import State, readings
from ..state.families import FAMILIES, desk_options, rule_name
from ..state.run import Run
from ..state.settings import OVERLAYS, TABS
from .words import SWITCH

#: None stands for a reading that does not exist yet, such as the FVU before Learn.
Value = float | bool | str | None


@dataclass(frozen=True)
class Gauge:
    """A number with its `unit` ("", "%", "°" or "count"), or else one of some `words`."""

    label: str
    measure: Callable[[State], Any]
    unit: str = ""
    words: Collection[str] = ()

    def read(self, state: State) -> Value:
        value = self.measure(state)
        if value is None or self.words:
            return value if value is None or isinstance(value, str) else bool(value)
        return float(value) if math.isfinite(value) else None


def _of_cloud(measure: Callable[[Cloud], Any]) -> Callable[[State], Any]:
    return lambda state: (cloud := state.working.spread_cloud) and measure(cloud)


def _of_study(measure: Callable[[Comparison], Any]) -> Callable[[State], Any]:
    def read(state: State) -> Any:
        comparison = state.study.comparison if state.study and state.study.done else None
        return comparison and measure(comparison)

    return read


def _has_learnt(key: str, state: State) -> bool:
    """With the options as they now stand."""
    run = state.runs[key]
    finished = run.done and run.legs and run.steps and run.legs[-1].stopped_after is None
    return bool(finished) and run.legs[-1].method == state.scene.models[key].method


def _of_run(key: str, measure: Callable[[Run, Any, Cloud], Any]) -> Callable[[State], Any]:
    """`measure` takes the finished run, its last record and its points."""

    def read(state: State) -> Any:
        run, cloud = state.runs[key], state.working.spread_cloud
        return measure(run, run.steps[-1], cloud) if cloud and _has_learnt(key, state) else None

    return read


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
    return float(np.corrcoef(cloud.centred.T)[0, 1]) if all(cloud.varies) else None


def _least_correlation(state: State) -> float | None:
    points, colours = state.working.points, state.scene.data.colours
    found = [_correlation(Cloud(points[colours == colour])) for colour in np.unique(colours)]
    return min((value for value in found if value is not None), default=None)


def _error(step: Any, cloud: Cloud, unit: int = 0) -> float | None:
    if unit >= len(step.directions) or not cloud.axes.has_preferred_direction:
        return None
    return angle_between(step.directions[unit], cloud.axes.directions[unit])


def _at_2011_stop(measure: Callable[[Any, Cloud], Any]) -> Callable[[State], Any]:
    def read(run: Run, _: Any, cloud: Cloud) -> Any:
        step = next((step for step in run.steps if step.mark == STOP_2011_MARK), None)
        return step and measure(step, cloud)

    return _of_run("pca", read)


def _strongest_link(steps: list[Any]) -> float | None:
    links = [np.abs(step.lateral).max() for step in steps if step.lateral is not None]
    return max(links, default=None)


def _reversals(_: Run, last: Any, cloud: Cloud) -> int:
    moves = np.sign(np.diff(owners(cloud, last.nodes)))
    return int(np.count_nonzero(np.diff(moves[moves != 0])))


def _node_count(key: str, state: State) -> int:
    return len(state.last_start(key))


def _placing(key: str, state: State) -> str | None:
    start, cloud = state.scene.models[key].start, state.working.spread_cloud
    if cloud is None or len(start) == 0:
        return None
    gap = np.abs(start - pca_start(cloud, len(start))).max()
    return "pca" if gap <= 1e-6 * math.sqrt(cloud.axes.variances[0]) else "other"


def _option(key: str, name: str, state: State) -> Any:
    return getattr(state.scene.models[key].method, name)


def _slope(index: int) -> Callable[[State], Any]:
    return _of_cloud(lambda cloud: readings.slopes(cloud)[index])


def _desk_gauges() -> dict[str, Gauge]:
    shown = {
        f"show.{name}": Gauge(str(State.param[name].label), attrgetter(name), words=SWITCH)
        for name in OVERLAYS
    }
    return shown | {
        "data": Gauge("Data", lambda s: s.scene.source or "own", words=(*PLANAR, "own")),
        "points": Gauge("Points", lambda s: len(s.scene.data.points), "count"),
        "standardised": Gauge("Standardise", lambda s: s.scene.standardised, words=SWITCH),
        "tab": Gauge("Tab", lambda s: s.tab, words=TABS),
        "x.variance": Gauge("Variance of x", _of_cloud(lambda c: c.centred[:, 0].var(ddof=1))),
        "y.variance": Gauge("Variance of y", _of_cloud(lambda c: c.centred[:, 1].var(ddof=1))),
        "correlation": Gauge("Correlation", _of_cloud(_correlation)),
        "colours.least_correlation": Gauge("Least correlation in a colour", _least_correlation),
        "slope.y_on_x": Gauge("Slope, y on x", _slope(0)),
        "slope.x_on_y": Gauge("Slope, x on y", _slope(1)),
        "axis.slope": Gauge("Slope, PCA", _slope(2)),
        "axis.angle": Gauge("Tilt of the axis", _of_cloud(_tilt), "°"),
        "axis.steepness": Gauge("Steepness of the axis", _of_cloud(_steepness), "°"),
        "axis.oja_limit": Gauge("Limit of Oja's rate", _of_cloud(lambda c: 1 / _share(c))),
        "axis.fvu": Gauge("FVU of the axis", _of_cloud(readings.exact_fvu), "%"),
        "axis.share": Gauge("Share of the axis", _of_cloud(_share), "%"),
        "axis.ratio": Gauge("λ₂/λ₁", _of_cloud(lambda c: np.divide(*c.axes.variances[::-1]))),
        "line.fvu": Gauge("FVU of your line", readings.own_line_fvu, "%"),
        "study.tries": Gauge("Random starts", _of_study(lambda c: len(c.random)), "count"),
        "study.nodes": Gauge("Nodes compared", _of_study(lambda c: len(c.pca.start)), "count"),
        "study.won": Gauge("Random starts that win", _of_study(lambda c: c.share_won), "%"),
        "study.pca": Gauge("FVU of the PCA start", _of_study(lambda c: c.pca_fvu), "%"),
        "study.best": Gauge("Best random FVU", _of_study(lambda c: c.random_fvu.min()), "%"),
        "study.median": Gauge(
            "Median random FVU", _of_study(lambda c: np.median(c.random_fvu)), "%"
        ),
        "study.worst": Gauge("Worst random FVU", _of_study(lambda c: c.random_fvu.max()), "%"),
    }


def _family_gauges(key: str) -> dict[str, Gauge]:
    """Each measure of a run takes the run `r`, its last record `z` and the cloud `c`."""
    family, run = FAMILIES[key], partial(_of_run, key)
    gauges = {
        "learnt": Gauge("has learnt", partial(_has_learnt, key), words=SWITCH),
        "fvu": Gauge("FVU", run(lambda r, z, c: r.fvu[-1]), "%"),
        "start_fvu": Gauge("FVU at the start", run(lambda r, z, c: r.fvu[0]), "%"),
        "rises": Gauge("FVU rises", run(lambda r, z, c: sum(np.diff(r.fvu) > 1e-12)), "count"),
        "steps": Gauge("steps", run(lambda r, z, c: len(r.steps) - 1), "count"),
        "step": Gauge("step on view", lambda state: state.step_on_view(key), "count"),
    }
    for name, option in desk_options(family.rules[0]).items():
        unit, words = "count" * (option.kind is int), SWITCH if option.kind is bool else {}
        gauges[name] = Gauge(option.label.lower(), partial(_option, key, name), unit, words)
    if family.starts.counted:
        tangle = run(lambda r, z, c: topographic_error(c, z.nodes))
        return gauges | {
            "nodes": Gauge("nodes", partial(_node_count, key), "count"),
            "start": Gauge("start", partial(_placing, key), words=("pca", "other")),
            "length": Gauge("chain length", run(lambda r, z, c: chain_length(z.nodes))),
            "topographic_error": Gauge("topographic error", tangle, "%"),
            "reversals": Gauge("reversals", run(_reversals), "count"),
        }
    return gauges | {
        "iterations": Gauge("iterations", run(lambda r, z, c: z.iteration), "count"),
        "error": Gauge("angle to the axis", run(lambda r, z, c: _error(z, c)), "°"),
        "start_error": Gauge("angle at the start", run(lambda r, z, c: _error(r.steps[0], c)), "°"),
    }


def _weight_length(unit: int, _: Run, last: Any, __: Cloud) -> float | None:
    return float(np.hypot(*last.weights[unit])) if unit < len(last.weights) else None


def _between(_: Run, last: Any, __: Cloud) -> float | None:
    return angle_between(*last.directions) if len(last.directions) == 2 else None


def _rule(state: State) -> str:
    return rule_name(state.scene.models["neural"].method)


def _method_gauges() -> dict[str, Gauge]:
    network = partial(_of_run, "neural")
    return {
        "pca.steps_2011": Gauge(
            "Steps by the 2011 rule", _at_2011_stop(lambda z, c: z.iteration), "count"
        ),
        "pca.error_2011": Gauge("Error at the 2011 stop", _at_2011_stop(_error), "°"),
        "neural.rule": Gauge("Rule", _rule, words=FAMILIES["neural"].named_rules),
        "neural.error2": Gauge("Unit 2 to axis 2", network(lambda r, z, c: _error(z, c, 1)), "°"),
        "neural.between": Gauge("Angle between the units", network(_between), "°"),
        "neural.length": Gauge("Length of unit 1", network(partial(_weight_length, 0))),
        "neural.start_length": Gauge(
            "First length of unit 1", network(lambda r, z, c: _weight_length(0, r, r.steps[0], c))
        ),
        "neural.length2": Gauge("Length of unit 2", network(partial(_weight_length, 1))),
        "neural.link": Gauge("Lateral weight", network(lambda r, z, c: _strongest_link([z]))),
        "neural.peak_link": Gauge(
            "Peak lateral weight", network(lambda r, z, c: _strongest_link(r.steps))
        ),
        "neural.overshot": Gauge(
            "Rate too high", network(lambda r, z, c: "too high" in r.stop), words=SWITCH
        ),
    }


GAUGES = {
    **_desk_gauges(),
    **{
        f"{key}.{name}": replace(gauge, label=f"{family.label} {gauge.label}")
        for key, family in FAMILIES.items()
        for name, gauge in _family_gauges(key).items()
    },
    **_method_gauges(),
}
