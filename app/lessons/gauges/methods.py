"""Gauges of the methods' runs, and of Compare starts."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pcasom.engine import (
    MAX_NODES,
    Cloud,
    Comparison,
    Reason,
    Stop,
    pca_start,
)

from ...families import FAMILIES, rule_name
from ...shapes import Shape, shape_of
from ...shapes.shape import Figure
from ...state import State
from ...state.run import Run
from ..words import SWITCH
from .gauge import Gauge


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


def _of_run(key: str, measure: Callable[[Run, Cloud], Any]) -> Callable[[State], Any]:
    """`measure` takes the finished run and its points."""

    def read(state: State) -> Any:
        run, cloud = state.runs[key], state.working.spread_cloud
        return measure(run, cloud) if cloud and _has_learnt(key, state) else None

    return read


def _step_on_view(key: str, state: State) -> int | None:
    """None during playback, which passes every step without the student's choosing one."""
    return None if state.passing and key == state.focus else state.step_on_view(key)


def _node_count(key: str, state: State) -> int:
    return len(state.last_start(key))


def _placing(key: str, state: State) -> str | None:
    start, cloud = state.scene.models[key].start, state.working.spread_cloud
    if cloud is None or not 0 < len(start) <= MAX_NODES:
        return None
    gap = np.abs(start - pca_start(cloud, len(start))).max()
    return "pca" if gap <= 1e-6 * math.sqrt(cloud.axes.variances[0]) else "other"


def _option(key: str, name: str, state: State) -> Any:
    return getattr(state.scene.models[key].method, name, None)


def _rule(key: str, state: State) -> str:
    return rule_name(state.scene.models[key].method)


def _figure(key: str, name: str, state: State) -> Any:
    """None where the method in use has another shape, which lacks that figure."""
    figure = shape_of(state.scene.models[key].method).figures.get(name)
    return figure and _of_run(key, lambda run, cloud: figure.measure(run.steps, cloud))(state)


def _shapes(key: str) -> list[Shape[Any]]:
    return [shape_of(offer.method) for offer in FAMILIES[key].offers]


def _figures(key: str) -> dict[str, Figure[Any]]:
    """Where shapes share a name, the first in the menu gives the label."""
    return {name: f for shape in reversed(_shapes(key)) for name, f in shape.figures.items()}


def _family_gauges(key: str) -> dict[str, Gauge]:
    family, run = FAMILIES[key], partial(_of_run, key)
    gauges = {
        "learnt": Gauge("has learnt", partial(_has_learnt, key), words=SWITCH),
        "fvu": Gauge("FVU", run(lambda run, _: run.fvu[-1]), "%"),
        "start_fvu": Gauge("FVU at the start", run(lambda run, _: run.fvu[0]), "%"),
        "rises": Gauge("FVU rises", run(lambda run, _: sum(np.diff(run.fvu) > 1e-12)), "count"),
        "steps": Gauge("steps", run(lambda run, _: len(run.steps) - 1), "count"),
        "step": Gauge("step on view", partial(_step_on_view, key), "count"),
    }
    for offer in reversed(family.offers):
        for name, option in offer.method.options().items():
            unit, words = "count" * (option.kind is int), SWITCH if option.kind is bool else {}
            gauges[name] = Gauge(option.label.lower(), partial(_option, key, name), unit, words)
    if len(family.menu) > 1:
        gauges["rule"] = Gauge("rule", partial(_rule, key), words=family.menu)
    if any(shape.starts.counted for shape in _shapes(key)):
        gauges["nodes"] = Gauge("nodes", partial(_node_count, key), "count")
        gauges["start"] = Gauge("start", partial(_placing, key), words=("pca", "other"))
    return {name: replace(g, label=f"{family.label} {g.label}") for name, g in gauges.items()}


def _figure_gauges() -> dict[str, Gauge]:
    """A figure that several families have is told apart by its family's name."""
    uses = Counter(figure.label for key in FAMILIES for figure in _figures(key).values())
    return {
        f"{key}.{name}": Gauge(
            f"{family.label} {figure.label.lower()}" if uses[figure.label] > 1 else figure.label,
            partial(_figure, key, name),
            figure.unit,
        )
        for key, family in FAMILIES.items()
        for name, figure in _figures(key).items()
    }


def _has_overshot(run: Run, _: Cloud) -> bool:
    return Stop.of(run.stop).reason is Reason.RATE_TOO_HIGH


def method_gauges() -> dict[str, Gauge]:
    return {
        "study.tries": Gauge("Random starts", _of_study(lambda c: len(c.random)), "count"),
        "study.nodes": Gauge("Nodes compared", _of_study(lambda c: len(c.pca.start)), "count"),
        "study.won": Gauge("Random starts that win", _of_study(lambda c: c.share_won), "%"),
        "study.twisted": Gauge(
            "Twisted nets", _of_study(lambda c: np.mean([t.twisted for t in c.random])), "%"
        ),
        "study.pca": Gauge("FVU of the PCA start", _of_study(lambda c: c.pca_fvu), "%"),
        "study.best": Gauge("Best random FVU", _of_study(lambda c: c.random_fvu.min()), "%"),
        "study.median": Gauge(
            "Median random FVU", _of_study(lambda c: np.median(c.random_fvu)), "%"
        ),
        "study.worst": Gauge("Worst random FVU", _of_study(lambda c: c.random_fvu.max()), "%"),
        **{
            f"{key}.{name}": gauge
            for key in FAMILIES
            for name, gauge in _family_gauges(key).items()
        },
        **_figure_gauges(),
        "neural.overshot": Gauge("Rate too high", _of_run("neural", _has_overshot), words=SWITCH),
    }
