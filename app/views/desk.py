"""What lies under and over the plot: axes, notes, the invitation and the tableau."""

from collections.abc import Iterator
from dataclasses import dataclass

import htpy as h
import numpy as np

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH
from pcasom.engine import Points

from ..display.controls import button, does, live
from ..display.figures import number, percent, ticks
from ..display.frame import MIDDLE, PIXELS
from ..display.marks import INK, Style
from ..display.svg import DESK_BOX, flipped, label, swatch
from ..state import State
from ..state.families import FAMILIES
from ..state.readings import exact_fvu, own_line_fvu, pin_scores, pointed_weights, reading
from ..state.scene import Scene
from .model_marks import chain_style
from .overlay_marks import EXACT, OWN_LINE, pin_style
from .region import view

LONGEST_AXIS_NAME = 48


def axes(scene: Scene) -> h.Node:
    """Grid lines and labels in the data's units. Styles are inline, as the export has no CSS."""
    frame = scene.frame
    if frame == PIXELS:
        return None
    half_x, half_y = (MIDDLE / frame.scale).tolist()
    across = ticks(frame.x - half_x, frame.x + half_x, 7)
    crowded = max(map(len, across.values()), default=0) > 9
    across = ticks(frame.x - half_x, frame.x + half_x, 4) if crowded else across
    up = ticks(frame.y - half_y, frame.y + half_y, 4.6)
    xs = {(x - frame.x) * frame.scale + MIDDLE[0]: text for x, text in across.items()}
    ys = {MIDDLE[1] - (y - frame.y) * frame.scale: text for y, text in up.items()}
    lines = [f"M{x:.1f} 0V{DESK_HEIGHT}" for x in xs] + [f"M0 {y:.1f}H{DESK_WIDTH}" for y in ys]
    x_name, y_name = (
        name[:LONGEST_AXIS_NAME] + (", standardised" if scene.standardised else "")
        for name in (scene.data.x_name, scene.data.y_name)
    )
    return h.g(fill="#566070", font_size="10.5")[
        h.path(d="".join(lines), stroke="#e9ecf1"),
        (
            label(t, x, 395, "middle")
            for x, t in xs.items()
            if 3 * len(t) + 14 < x < 600 - 3 * len(t)
        ),
        (label(text, 5, y + 3.5) for y, text in ys.items() if 26 < y < 380),
        h.g(fill=INK, font_size="11.5", font_weight="600")[
            label(f"{x_name} →", MIDDLE[0], 378, "middle"), label(f"↑ {y_name}", 5, 15)
        ],
    ]


@view
def grid(state: State) -> h.Node:
    drawn = axes(state.scene)
    return h.svg(viewBox=DESK_BOX, aria_hidden="true")[drawn] if drawn else None


def note_labels(state: State) -> h.Node:
    """Neighbourhood weights round the node under the pointer, and a growth's two loads."""
    seen = reading(state) if state.owners else None
    if seen is None or seen.nodes is None:
        return None
    to_desk = state.scene.frame.to_desk
    texts: list[tuple[Points, str]] = []
    weights = pointed_weights(state, seen)
    if weights is not None:
        near = np.flatnonzero(weights)
        texts += zip(flipped(to_desk(seen.nodes[near])), map(number, weights[near]), strict=True)
    if seen.growth:
        for end, place in enumerate(flipped(to_desk(seen.growth.candidates))):
            verdict = " ✓" if end == seen.growth.chosen else ""
            texts.append((place, f"load {number(seen.growth.loads[end])}{verdict}"))
    halo = h.g(fill=INK, stroke="#fff", stroke_width=3, paint_order="stroke", font_size=12)
    return (
        halo[
            (
                label(text, np.clip(x, 40, 567), np.clip(y - 13, 13, 393), "middle")
                for (x, y), text in texts
            )
        ]
        if texts
        else None
    )


@view
def notes(state: State) -> h.Node:
    drawn = note_labels(state)
    return h.svg(".stepwise", viewBox=DESK_BOX)[drawn] if drawn else None


@view
def invitation(state: State) -> h.Node:
    scene = state.scene
    in_use = len(scene.data.points) or any(len(model.start) for model in scene.models.values())
    if in_use or state.embedding.locked:
        return None
    headline = "Click or drag here to draw points"
    if state.tab in FAMILIES:
        headline = "First draw some points on the Data set tab"
    offered = "gsom" in state.embedding.tabs
    return h.div[
        h.strong[headline],
        h.p["Then open PCA, SOM or GSOM, and press Learn."],
        button("Play an example", does("play_example"), "primary") if offered else None,
    ]


@dataclass(frozen=True)
class Row:
    """A line of the tableau. One with a `key` follows that family's step on view."""

    name: str
    style: Style
    fvu: float | None
    key: str = ""
    #: Says so where the figure is not a result: "start", or "step 2".
    stage: str = ""


def _stage(state: State, key: str) -> str:
    """The history in focus has its step under the desk."""
    run, step = state.runs[key], state.step_on_view(key)
    if run.steps and not run.legs:
        return "start"
    return f"step {step}" if key != state.focus and step < len(run.steps) - 1 else ""


def tableau_rows(state: State) -> Iterator[Row]:
    for key, family in FAMILIES.items():
        run, name = state.runs[key], type(state.scene.models[key].method).__name__
        if (
            run.steps
            or key == state.focus
            or (family.always_listed and key in state.embedding.tabs)
        ):
            fvu = run.fvu[state.step_on_view(key)] if run.steps else None
            shown, style = name if run.steps else family.label, chain_style(family, 70)
            yield Row(shown, style, fvu, key, _stage(state, key))
    for score in pin_scores(state):
        yield Row(score.pin.label, pin_style(score.pin), score.fvu)
    cloud = state.working.spread_cloud
    if state.own_line and cloud:
        yield Row("Your line", OWN_LINE, own_line_fvu(state))
        yield Row("Exact PCA", EXACT, exact_fvu(cloud))


@view
def tableau(state: State) -> h.Node:
    if not state.show_error:
        return None
    rows = (
        h.tr(class_={"idle": row.fvu is None})[
            h.th(scope="row", data_stage=row.stage or None)[swatch(row.style), row.name],
            live(f"{row.key}.fvu", h.td) if row.key else h.td[percent(row.fvu)],
        ]
        for row in tableau_rows(state)
    )
    raised = state.scene.frame != PIXELS
    return h.table(class_="raised" if raised else None)[
        h.caption[h.abbr(title="Fraction of variance unexplained")["FVU"]], h.tbody[rows]
    ]
