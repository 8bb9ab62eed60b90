"""What each component is made of: as arrows among the scores, as a table, or as images."""

from collections.abc import Iterator

import htpy as h
import numpy as np

from pcasom.engine import AxesStep, Points

from ...display import images
from ...display.controls import card
from ...display.figures import fixed
from ...display.marks import INK, Style, Track, arrows
from ...display.svg import half_width
from ..context import Context
from ..shape import Note

MOST_ARROWS, MOST_ROWS, MOST_COLUMNS, MOST_TILES = 13, 16, 4, 20
#: Pixels of the longest arrow. The arrows have a scale of their own, as in any biplot.
LONGEST = 150.0
LONGEST_NAME = 28


def _tips(step: AxesStep, context: Context) -> dict[int, Points]:
    """Where the model sends a step along each variable, for the variables that show most."""
    shadows = context.lens.along(step.span.T @ step.span)
    lengths = np.hypot(*shadows.T)
    shown = np.argsort(-lengths, kind="stable")[:MOST_ARROWS]
    centre, scale = context.lens.to_desk(step.centre), LONGEST / max(lengths.max(), 0.2)
    return {int(n): centre + scale * shadows[n] for n in shown if scale * lengths[n] > 6}


def arrow_tracks(step: AxesStep, context: Context) -> Iterator[Track]:
    if not context.data.image and (tips := _tips(step, context)):
        shafts = arrows(context.lens.to_desk(step.centre), np.array(list(tips.values())), 8)
        yield Track.still(Style(INK, 1.4), shafts.reshape(-1, 2))


def arrow_names(step: AxesStep, context: Context) -> Iterator[Note]:
    centre = context.lens.to_desk(step.centre)
    for variable, tip in {} if context.data.image else _tips(step, context).items():
        # A name lies beyond its arrow's tip, so that it is not taken for a neighbour's.
        name = context.data.names[variable][:LONGEST_NAME]
        across, up = (tip - centre) / np.hypot(*(tip - centre))
        aside = np.clip(5 * across, -1, 1) * half_width(name)
        yield tip + np.array([aside + 3 * across, 9 * up - 17]), name


def loadings_card(step: AxesStep, context: Context, noun: str, whose: str) -> h.Node:
    rows = step.rows
    if shape := context.data.image:
        tiles = (
            images.tile(images.signed(row.reshape(shape)), f"{noun} {number}")
            for number, row in enumerate(rows[:MOST_TILES], 1)
        )
        body = [h.div(".tiles")[tiles], h.p(".muted")["Red pixels add, and blue ones take away."]]
        return card("Loadings", body, corner=h.span(".muted")[whose])
    columns = rows[:MOST_COLUMNS].T
    shown = np.sort(np.argsort(-np.abs(columns).max(axis=1), kind="stable")[:MOST_ROWS])
    table = h.table(".numbers")[
        h.tr[h.td, (h.th(scope="col")[f"{noun} {n + 1}"] for n in range(columns.shape[1]))],
        (
            h.tr[h.th(scope="row")[context.data.names[n][:LONGEST_NAME]], map(_cell, columns[n])]
            for n in shown.tolist()
        ),
    ]
    is_part = len(shown) < len(columns) or len(rows) > MOST_COLUMNS
    note = h.p(".muted")["The largest of the first components. Export has them all."]
    return card("Loadings", table, note if is_part else None, corner=h.span(".muted")[whose])


def _cell(loading: float) -> h.Node:
    red, green, blue = images.signed(np.array(loading), reach=2.0)
    return h.td(style=f"background:rgb({red:.0f} {green:.0f} {blue:.0f})")[fixed(loading)]
