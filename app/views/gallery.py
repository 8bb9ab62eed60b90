"""The standard sets, as thumbnails."""

from functools import cache

import htpy as h
import numpy as np
from markupsafe import Markup

from pcasom.datasets import PLANAR

from ..display.controls import button, card, does, pressed
from ..display.frame import Frame
from ..display.marks import CLASS_PALETTE
from ..display.svg import dots, flipped
from ..state import State
from .region import view

THUMBNAIL_POINTS = 220
SHRINK = 10


@cache
def _thumbnail(name: str) -> Markup:
    data = PLANAR[name].load()
    rows = np.unique(np.linspace(0, len(data.points) - 1, THUMBNAIL_POINTS).astype(int))
    places = flipped(Frame.fitted(data.points).to_desk(data.points[rows])) / SHRINK
    colours, size = data.colours[rows], 1.3 if len(rows) > 50 else 3
    layers = (
        dots(places[colours == index], colour, size)
        for index, colour in enumerate(CLASS_PALETTE)
        if index in colours
    )
    return Markup(h.svg(viewBox="4 2 52.7 36", aria_hidden="true")[layers])


@view
def gallery(state: State) -> h.Node:
    if state.tab != "std" or state.embedding.locked:
        return None

    def thumbnails(real: bool) -> h.Node:
        return h.div(".thumbnails")[
            (
                button(
                    [_thumbnail(name), h.span[entry.label]],
                    does("load_standard", name=name),
                    aria_pressed=pressed(name == state.scene.source),
                )
                for name, entry in PLANAR.items()
                if entry.real == real
            )
        ]

    return [card("Shapes", thumbnails(real=False)), card("Real data", thumbnails(real=True))]
