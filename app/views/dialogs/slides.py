"""The Slides dialog."""

import htpy as h

from ...display.controls import button, does, icon_button
from ...state import State
from .registry import dialog_page

HOW = (
    "Set up the desk and add it, once for each scene of your lecture. A clicker, or Page Down, "
    "steps through a slide's history and then goes on to the next slide. "
    "A scene file from Export keeps them all."
)


@dialog_page("slides", "Slides")
def slides(state: State) -> h.Node:
    rows = (
        h.li[
            button(slide.title, does("show_slide", index=index), "quiet"),
            icon_button(
                "up",
                f"Move slide {index + 1} up",
                does("raise_slide", index=index),
                disabled=not index,
            ),
            icon_button("close", f"Remove slide {index + 1}", does("remove_slide", index=index)),
        ]
        for index, slide in enumerate(state.slides)
    )
    present = does("show_slide", index=0, present=True)
    return [
        h.p[HOW],
        h.ol(".slides")[rows] if state.slides else None,
        h.div(".buttons.closing")[
            button("Add this scene", does("add_slide"), "" if state.slides else "primary"),
            button("Present", present, "primary", data_fullscreen=True) if state.slides else None,
        ],
    ]
