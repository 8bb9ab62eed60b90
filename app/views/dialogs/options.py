"""Options, built from what the method declares."""

import htpy as h

from ...display.controls import button, does, option_field
from ...families import open_options
from ...state import State
from .registry import dialog_page


@dialog_page("options", "Options")
def options(state: State) -> h.Node:
    method = state.model.method
    fields = [
        h.div(".option")[
            option_field(name, option, getattr(method, name)), h.p(".muted")[option.help]
        ]
        for name, option in open_options(method, state.variables).items()
    ]
    return [
        fields,
        h.div(".buttons.closing")[
            button("Defaults", does("reset_options")),
            button("Done", does("open_dialog"), "primary"),
        ],
    ]
