"""The texts over the plot: notes on its marks, and the invitation to an empty desk."""

from collections.abc import Iterator

import htpy as h
import numpy as np

from pcasom.datasets import nearest_within

from ..display.controls import button, does
from ..display.marks import INK, REACH
from ..display.svg import DESK_BOX, flipped, label, shape
from ..families import FAMILIES
from ..shapes.shape import Note
from ..state import State
from ..state.readings import reading
from .region import view

LONGEST_NOTE = 60


def names_rows(state: State) -> bool:
    """Drawn points have nothing to tell."""
    return not state.lens.planar or bool(state.scene.data.row_names)


def _pointed_row(state: State) -> h.Node:
    if state.pointer is None or not names_rows(state) or state.turning:
        return None
    row = nearest_within(state.spots, state.pointer, REACH)
    if row is None:
        return None
    x, y = flipped(state.spots[row])
    ring = shape(h.circle, cx=x, cy=y, r=6, fill="none", stroke=INK, stroke_width=1.6)
    return [ring, _written([(state.spots[row], state.scene.data.row_title(row))])]


def _written(notes: list[Note]) -> h.Node:
    def placed() -> Iterator[h.Node]:
        for spot, text in notes:
            (x, y), margin = flipped(spot), max(3.4 * len(text[:LONGEST_NOTE]), 40)
            x, y = np.clip(x, margin, 607 - margin), np.clip(y - 13, 13, 393)
            yield label(text[:LONGEST_NOTE], x, y, "middle")

    halo = h.g(fill=INK, stroke="#fff", stroke_width=3, paint_order="stroke", font_size=12)
    return halo[placed()] if notes else None


def note_labels(state: State) -> h.Node:
    """What the shape on view has to say about the toggles that are on."""
    shown = state.shown_overlays if state.working.spread_cloud else ()
    say = state.shape.overlay_notes
    return _written([note for name in shown for note in say(name, state.context(), reading(state))])


@view
def notes(state: State) -> h.Node:
    layers = {".stepwise": note_labels(state), ".row": _pointed_row(state)}
    return [h.svg(kind, viewBox=DESK_BOX)[drawn] for kind, drawn in layers.items() if drawn]


@view
def layers(state: State) -> h.Node:
    """The shape's own pictures over the desk."""
    seen = reading(state) if state.tab != "std" and state.working.spread_cloud else None
    draw, context = state.shape.overlay_layer, state.context()
    return [draw(name, context, seen) for name in state.shown_overlays] if seen else None


@view
def invitation(state: State) -> h.Node:
    scene = state.scene
    in_use = len(scene.data.points) or any(len(model.start) for model in scene.models.values())
    if in_use or state.embedding.locked:
        return None
    headline = "Click or drag here to draw points"
    if state.tab in FAMILIES:
        headline = "First draw some points on the Data set tab"
    elif state.tab == "std":
        headline = "Pick a shape or a real data set"
    offered = "gsom" in state.embedding.tabs
    return h.div[
        h.strong[headline],
        h.p["Then open PCA, SOM or GSOM, and press Learn."],
        button("Play an example", does("play_example"), "primary") if offered else None,
    ]
