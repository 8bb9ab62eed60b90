"""The texts over the plot: notes on its marks, and the name of the row under the pointer."""

from collections.abc import Iterator

import htpy as h
import numpy as np

from pcasom.datasets import nearest_within

from ..display.marks import INK, REACH
from ..display.svg import DESK_BOX, flipped, half_width, label, shape
from ..shapes.shape import Note
from ..state import State
from ..state.readings import reading
from .region import view

LONGEST_NOTE = 60
LINE = 13.0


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
        taken: list[tuple[float, float, float]] = []
        for spot, text in notes:
            (x, y), margin = flipped(spot), max(half_width(text[:LONGEST_NOTE]), 40)
            x, y = np.clip(x, margin, 607 - margin), np.clip(y - 13, 13, 393)
            reach = half_width(text[:LONGEST_NOTE])
            near = [b for a, b, r in taken if len(text) > 4 and abs(x - a) < reach + r]
            # A long name takes the nearest height at which it covers no earlier one.
            heights = [y, *(b + side * LINE for b in near for side in (-1, 1))]
            free = [at for at in heights if all(abs(at - b) > LINE - 0.01 for b in near)]
            y = free[np.argmin(np.abs(np.subtract(free, y)))]
            taken.append((x, y, reach))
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
