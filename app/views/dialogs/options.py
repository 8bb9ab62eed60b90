"""Options, built from what the method declares."""

import htpy as h

from ...display.controls import button, does, option_field
from ...state import State
from ...state.families import desk_options
from .registry import dialog_page


@dialog_page("options", "Options")
def options(state: State) -> h.Node:
    method = state.model.method
    fields = [
        h.div(".option")[
            option_field(name, option, getattr(method, name)), h.p(".muted")[option.help]
        ]
        for name, option in desk_options(type(method)).items()
    ]
    return [
        fields or h.p[f"{state.family.label} needs no settings: it ends on the exact axis."],
        h.div(".buttons.closing")[
            button("Defaults", does("reset_options")) if fields else None,
            button("Done", does("open_dialog"), "primary"),
        ],
    ]
