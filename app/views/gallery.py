"""The standard sets, as thumbnails."""

from functools import cache

import htpy as h
import numpy as np
from markupsafe import Markup

from pcasom.datasets import STANDARD, StandardSet
from pcasom.engine import Cloud

from ..display.controls import button, card, does, pressed
from ..display.frame import Frame
from ..display.lens import DeskAxis, Lens, Projection
from ..display.marks import point_colours
from ..display.svg import cloud, flipped
from ..state import State
from .region import view

THUMBNAIL_POINTS = 220
SHRINK = 10


@cache
def _thumbnail(name: str) -> Markup:
    data = STANDARD[name].load()
    data = data.subset(
        np.unique(np.linspace(0, len(data.points) - 1, THUMBNAIL_POINTS).astype(int))
    )
    projection = Projection.first(data)
    if data.variables > 3:
        projection = Projection((DeskAxis(0, True), DeskAxis(1, True)))
    frame = Frame.fitted(data.points[:, :2])
    spots = Lens(projection, frame, Cloud(data.points), data.variables).to_desk(data.points)
    layers = cloud(flipped(spots) / SHRINK, *point_colours(data), 1.3 if len(spots) > 50 else 3)
    return Markup(h.svg(viewBox="4 2 52.7 36", aria_hidden="true")[layers])


def _shelf(entry: StandardSet) -> str:
    if entry.variables > 2:
        return "Many variables"
    return "Real data" if entry.real else "Shapes"


@view
def gallery(state: State) -> h.Node:
    if state.tab != "std" or state.embedding.locked:
        return None

    def thumbnails(shelf: str) -> h.Node:
        return h.div(".thumbnails")[
            (
                button(
                    [_thumbnail(name), h.span[entry.label]],
                    does("load_standard", name=name),
                    aria_pressed=pressed(name == state.scene.source),
                )
                for name, entry in STANDARD.items()
                if _shelf(entry) == shelf
            )
        ]

    return [
        card(shelf, thumbnails(shelf), plain=True)
        for shelf in ("Shapes", "Real data", "Many variables")
    ]
