"""The desk's axes: their grid and labels, and the menus that choose them."""

import re
from collections.abc import Iterator

import htpy as h
import numpy as np
from markupsafe import Markup, escape

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH
from pcasom.engine import Points

from ..display.controls import does
from ..display.date_ticks import date_ticks
from ..display.figures import percent, ticks
from ..display.frame import MIDDLE, PIXELS
from ..display.lens import DeskAxis, Lens
from ..display.marks import INK
from ..display.svg import DESK_BOX, flipped, label, polyline
from ..state import State
from .moves import moving_cloud
from .region import view

LONGEST_AXIS_NAME = 48
#: Such as " (mm)", which is untrue of a standardised variable.
UNIT = re.compile(r"(?<=\S)\s*(\([^()]*\)|\[[^\[\]]*\])$")
SPOKE = 180.0  # pixels from the mean to the tip of an axis that turns
ROLES = ("Across", "Up", "Depth")


def axis_name(state: State, axis: DeskAxis) -> str:
    if axis.is_component:
        cloud = state.working.spread_cloud
        variances = cloud.axes.variances if cloud else np.ones(1)
        share = variances[axis.index] / variances.sum() if axis.index < len(variances) else 0.0
        return f"PC{axis.index + 1} ({percent(share if cloud else None)})"
    name = state.scene.data.names[axis.index]
    if state.scene.standardised:
        return f"{UNIT.sub('', name)[:LONGEST_AXIS_NAME]}, standardised"
    return name[:LONGEST_AXIS_NAME]


def axes(state: State, *, named: bool = True) -> h.Node:
    """Styles are inline, as an exported picture has no CSS."""
    lens = state.lens
    if lens.frame == PIXELS:
        return None
    names = [axis_name(state, axis) for axis in lens.projection.axes]
    if lens.projection.turnable:
        return h.g(fill=INK, font_size="11.5", font_weight="600")[_spokes(lens, names)]
    titles = label(f"{names[0]} →", MIDDLE[0], 378, "middle"), label(f"↑ {names[1]}", 5, 15)
    return h.g(fill="#566070", font_size="10.5")[
        _grid(state), h.g(fill=INK, font_size="11.5", font_weight="600")[titles] if named else None
    ]


def _ticks(state: State, slot: int, low: float, high: float, about: float) -> dict[float, str]:
    axis = state.lens.projection.axes[slot]
    if axis.is_component or axis.index not in state.scene.data.dates:
        return ticks(low, high, about)
    # Dates stay dates under Standardise, which is the usual way to look at them.
    first, last = state.working.to_own(np.outer([low, high], np.ones(state.variables)))[
        :, axis.index
    ]
    dates = date_ticks(first, last, about) if first < last else {}
    return {low + (at - first) / (last - first) * (high - low): text for at, text in dates.items()}


def _grid(state: State) -> Iterator[h.Node]:
    frame = state.lens.frame
    half_x, half_y = (MIDDLE / frame.scale).tolist()
    across = _ticks(state, 0, frame.x - half_x, frame.x + half_x, 7)
    crowded = max(map(len, across.values()), default=0) > 9
    across = _ticks(state, 0, frame.x - half_x, frame.x + half_x, 4) if crowded else across
    up = _ticks(state, 1, frame.y - half_y, frame.y + half_y, 4.6)
    xs = {(x - frame.x) * frame.scale + MIDDLE[0]: text for x, text in across.items()}
    ys = {MIDDLE[1] - (y - frame.y) * frame.scale: text for y, text in up.items()}
    lines = [f"M{x:.1f} 0V{DESK_HEIGHT}" for x in xs] + [f"M0 {y:.1f}H{DESK_WIDTH}" for y in ys]
    yield h.path(d="".join(lines), stroke="#e9ecf1")
    for x, text in xs.items():
        if 3 * len(text) + 14 < x < 600 - 3 * len(text):
            yield label(text, x, 395, "middle")
    yield (label(text, 5, y + 3.5) for y, text in ys.items() if 30 < y < 380)


def _spokes(lens: Lens, names: list[str]) -> Iterator[h.Node]:
    for name, direction in zip(names, lens.projection.rotation.T, strict=True):
        ends: Points = flipped(MIDDLE + SPOKE * np.outer([-1, 1], direction))
        yield h.path(d=polyline(ends), stroke="#b9c0cc")
        x, y = ends[1] + 6 * direction * (1, -1)
        yield label(name, x, y + 4, "start" if direction[0] >= 0 else "end")


@view
def grid(state: State) -> h.Node:
    def draw() -> h.Node:
        drawn = axes(state, named=state.lens.planar)
        return Markup(h.svg(viewBox=DESK_BOX, aria_hidden="true")[drawn]) if drawn else None

    return state.recalled("grid", (state.lens, state.scene.data), draw)


@view
def projection(state: State) -> h.Node:
    if state.lens.planar:
        cloud = state.working.spread_cloud
        return (
            moving_cloud(state, cloud)
            if cloud and state.tab != "std" and state.shows("moves")
            else None
        )
    keys = [*(axis.key for axis in state.lens.projection.axes), ""]
    choices = state.recalled("axis menu", state.working, lambda: _choices(state))
    return h.div(class_={"turning": state.lens.projection.turnable})[
        (
            h.label(f".axis-{slot}")[
                h.span[role],
                h.select(does("set_axis", index=slot), aria_label=f"{role} axis")[
                    h.option(value="", selected=not keys[slot])["none"] if slot == 2 else None,
                    Markup(choices.replace(f'"{keys[slot]}">', f'"{keys[slot]}" selected>')),
                ],
            ]
            for slot, role in enumerate(ROLES)
        )
    ]


def _choices(state: State) -> str:
    """As text, since there may be a thousand of each kind."""
    components = min(state.variables, len(state.working.points))

    def group(title: str, axes: list[DeskAxis]) -> str:
        options = (f'<option value="{a.key}">{escape(axis_name(state, a))}</option>' for a in axes)
        return f'<optgroup label="{title}">{"".join(options)}</optgroup>'

    return group("Principal components", [DeskAxis(n, True) for n in range(components)]) + group(
        "Variables", [DeskAxis(n) for n in range(state.variables)]
    )
