"""The small charts beside the desk."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import htpy as h
import numpy as np

from pcasom.engine import Points

from .figures import LEAST_PERCENT, number, ticks
from .marks import Style
from .svg import label, shape, stroke

WIDTH, LEFT, RIGHT, TOP = 276, 44.0, 270.0, 7.0
LOG_FROM = 40  # the ratio of highest to lowest past which a curve's tail would be lost
DECADES = 7


@dataclass(frozen=True)
class Series:
    values: Points
    style: Style


def _scale(
    values: Points, about: int, logarithmic: bool, least: float
) -> tuple[Callable[[Points], Points], dict[float, str]]:
    """A map from values to the range 0 to 1, and the ticks. `least` is the least worth a tick."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    if logarithmic and low > 0 and high > LOG_FROM * max(low, least):
        floor = max(low, least, high * 10.0**-DECADES if high < 1e4 else 0)
        bottom, top = math.log10(floor), math.log10(high)
        powers = range(math.ceil(bottom), math.floor(top) + 1)
        marks = {10.0**p: number(10.0**p) for p in powers[:: math.ceil(len(powers) / about)]}
        return lambda v: (np.log10(np.maximum(v, floor)) - bottom) / (top - bottom), marks
    low, high = min(low, 0.0), max(high, 0.0)
    high = high * 1.05 if high - low > max(least, 1e-11) else 1.0
    return lambda v: (v - low) / (high - low), ticks(low, high, about)


def _thinned(places: Points) -> Points:
    """The lowest and highest place in each pixel's width."""
    if len(places) < 4 * WIDTH:
        return places
    starts = np.flatnonzero(np.diff(places[:, 0].astype(int), prepend=-1))
    extremes = [fold.reduceat(places[:, 1], starts) for fold in (np.fmin, np.fmax)]
    return np.column_stack([np.repeat(places[starts, 0], 2), np.column_stack(extremes).ravel()])


def curve_chart(
    title: str,
    series: Sequence[Series],
    *,
    height: int,
    unit: str = "",
    logarithmic: bool = True,
    marked: Sequence[int] = (),
    numbered: bool = False,
    with_cursor: bool = True,
) -> h.Node:
    """Values by record. The player moves the cursor; `marked` records get a tick below."""
    bottom = height - (17.0 if numbered else 7.0)
    last = max(len(series[0].values) - 1, 1)
    values = np.concatenate([each.values for each in series])
    least = LEAST_PERCENT if unit == "%" else 0
    scale, marks = _scale(values[np.isfinite(values)], 4 if height > 80 else 3, logarithmic, least)

    def across(records: Sequence[int] | range) -> Points:
        return np.linspace(LEFT, RIGHT, last + 1)[np.array(records, dtype=np.intp)]

    def up(heights: Points) -> Points:
        return bottom - (bottom - TOP) * scale(heights)

    rules = up(np.array(list(marks))).tolist()
    curves = [np.column_stack([across(range(len(s.values))), up(s.values)]) for s in series]
    ticked = "".join(f"M{x:.1f} {bottom}v4" for x in np.unique(across(marked).round()))
    return h.svg(".chart", viewBox=f"0 0 {WIDTH} {height}", role="img", aria_label=title)[
        h.path(".rule", d="".join(f"M{LEFT} {y:.1f}H{RIGHT}" for y in rules)),
        (
            label(t + unit, LEFT - 5, y + 3.5, "end")
            for t, y in zip(marks.values(), rules, strict=True)
        ),
        h.path(".marked", d=ticked) if marked else None,
        (stroke(_thinned(curve), each.style) for curve, each in zip(curves, series, strict=True)),
        [label("0", LEFT, height - 2), label(f"{last:,}", RIGHT, height - 2, "end")]
        if numbered
        else None,
        h.path(".cursor", d=f"M{LEFT} {TOP - 4}V{bottom}", style=f"--span:{RIGHT - LEFT}px")
        if with_cursor
        else None,
    ]


def tick_legend(meaning: str) -> h.Node:
    """Says what the ticks under a curve stand for."""
    return [h.i(".tick"), meaning]


def histogram(
    counts: Sequence[int], bottom: float, attributes: Sequence[dict[str, str]] = ()
) -> h.Node:
    """Bars across the chart's whole width, each with its `attributes` if there are any."""
    width, tallest = (WIDTH - 12) / len(counts), max(*counts, 1)
    heights = [max((bottom - 16) * count / tallest, 2.0 * bool(count)) for count in counts]
    return [
        h.rect(
            {"x": f"{6 + n * width:.1f}", "y": f"{bottom - height:.1f}"},
            attributes[n] if attributes else {},
            class_="bar",
            width=f"{width - 1:.1f}",
            height=f"{height:.1f}",
        )
        for n, height in enumerate(heights)
        if height
    ] + [shape(h.path, class_="rule", d=f"M6 {bottom}H{WIDTH - 6}")]
