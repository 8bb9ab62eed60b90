"""The toggles of "See why"."""

import htpy as h

from ..display.controls import card, toggle
from ..state import State
from ..state.overlays import OVERLAYS
from .region import view


@view
def why(state: State) -> h.Node:
    if state.tab == "std":
        return None
    chips = (
        toggle(state, name, "chip", overlay.gloss, title=overlay.tip)
        for name, overlay in OVERLAYS.items()
        if state.has_use(name)
    )
    panel = toggle(state, "side_panel", "chip", id="side-toggle") if state.projector else None
    return card("See why", h.div(".buttons")[chips, panel], plain=True)
