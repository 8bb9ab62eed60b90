"""The page's one dialog, whose content the state chooses."""

import htpy as h

from ...display.controls import does, icon_button
from ...state import State
from ..region import view
from . import exporting, help_page, importing, no_class, options, sharing, slides
from .registry import DIALOGS, dialog_page

__all__ = [
    "dialog_page",
    "exporting",
    "help_page",
    "importing",
    "no_class",
    "options",
    "sharing",
    "slides",
]


@view
def dialog(state: State) -> h.Node:
    if not state.dialog:
        return None
    title, render = DIALOGS[state.dialog]
    refusal = state.notice.text if state.notice and state.notice.refusal else None
    return h.div(".sheet", data_name=state.dialog)[
        h.div(".card-head")[
            h.h2("#dialog-title")[title], icon_button("close", "Close", does("open_dialog"))
        ],
        h.p(".refusal", role="alert")[refusal],
        render(state),
    ]
