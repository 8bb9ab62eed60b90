"""The Export dialog."""

import htpy as h

from ...display.controls import button, does
from ...state import State
from .registry import dialog_page


@dialog_page("export", "Export")
def exporting(state: State) -> h.Node:
    name = state.model.method.title
    offers = (
        ("Points (CSV)", does("save_points"), "In their own units, with their colours."),
        ("History (CSV)", does("save_history"), f"Each step of the {name} run, with its FVU."),
        ("Picture (PNG)", does("save_picture", kind="png"), "The desk as it is now."),
        ("Picture (SVG)", does("save_picture", kind="svg"), "The same, sharp at any size."),
        *(
            (export.label, does("save_export", name=file), export.note)
            for file, export in state.shape.exports.items()
        ),
        ("Python script", does("save_script"), f"Repeats the {name} run with pcasom.engine."),
        ("Scene file", does("save_scene"), "All of your work. Import opens it again."),
    )
    return h.div(".offers")[
        ([button(label, binding), h.span(".muted")[note]] for label, binding, note in offers),
        _kept() if state.address else None,  # within another's page, the browser keeps nothing
    ]


def _kept() -> h.Node:
    """static/keeping/ acts on these buttons, once they have closed the dialog."""
    close = does("open_dialog")
    return [
        h.h3(style="grid-column:1/-1")["Kept in this browser"],
        button("Recent work", close, data_recent="offer"),
        h.span(".muted")["Restore the desk of a tab that was closed."],
        button("Forget", close, data_recent="forget"),
        h.span(".muted")["Erase this desk, earlier ones and all lesson answers."],
    ]
