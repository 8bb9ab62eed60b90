"""The menu and the tabs."""

import htpy as h

from ..display.controls import button, does, glossed, icon_button, pressed, toggle
from ..families import FAMILIES
from ..state import State
from ..state.actions.strokes import tool_on
from ..state.settings import TABS
from .region import view


@view
def menu(state: State) -> h.Node:
    names = ["lessons", "class", "import", "export", "share", "slides", "help"]
    if state.embedding.compact:
        names.remove("slides")
    if state.embedding.locked:
        names.remove("import")
    if state.embedding.locked or state.embedding.compact or not state.address:
        names.remove("class")
    return [
        (button(name.title(), does("open_dialog", name=name), "quiet") for name in names),
        toggle(state, "projector", "quiet", data_fullscreen=True),
    ]


@view
def tabs(state: State) -> h.Node:
    return (
        button(
            glossed(TABS[key], "example sets" * (key == "std")),
            does("choose", name="tab", value=key),
            id=f"tab-{key}",
            role="tab",
            aria_selected=pressed(key == state.tab),
            aria_controls="toolbar",
            tabindex=0 if key == state.tab else -1,
            data_tool=tool_on(state, key),
            style=f"--accent:{FAMILIES[key].look.colour}"
            if key in FAMILIES
            else "--accent:var(--ink)",
        )
        for key in state.embedding.shown_tabs
    )


@view
def edits(state: State) -> h.Node:
    on, stack = state.scene.standardised, state.undo_stack
    return [
        button(
            "Standardise",
            does("standardise", value=not on),
            "chip",
            aria_pressed=pressed(on),
            title="Give each variable the mean 0 and the variance 1",
        ),
        icon_button("home", "Back to the opening scene", does("start_again"))
        if state.opening and not state.course.open
        else None,
        # Never disabled outright: a stroke that is still on its way can be undone too.
        icon_button("undo", "Undo", does("undo"), data_idle=not stack.earlier),
        icon_button("redo", "Redo", does("redo"), data_idle=not stack.later),
    ]
