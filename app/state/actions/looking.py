"""Tabs, tools, the step on view, dialogs, undo and redo."""

from collections.abc import Sequence
from dataclasses import replace
from string import digits

import numpy as np

from ...display.lens import DeskAxis, Projection
from ...families import FAMILIES
from .. import checks
from ..embedding import PARTS, SWITCHES
from ..run import MAX_RECORDS
from ..settings import TABS, checked_setting
from ..state import State
from .registry import action

DIALOGS = (
    "",
    "options",
    "help",
    "share",
    "hand_in",
    "export",
    "import",
    "lessons",
    "slides",
    "class",
)
FIRST_LINE = np.array([[150.0, 200.0], [457.0, 200.0]])


@action
def choose(state: State, name: object, value: object) -> None:
    """Change one of the settings."""
    changes = {str(name): checked_setting(name, value)}
    if name == "tab" and value in FAMILIES:
        changes["focus"] = value
    if name == "own_line" and value:
        if not state.lens.planar:
            raise ValueError("Your own line needs data with two variables.")
        if state.tab not in FAMILIES:  # there a drag would be a brush stroke
            changes["tab"] = state.focus
        if state.scene.line is None:
            state.commit(replace(state.scene, line=state.lens.to_units(FIRST_LINE)))
        state.say("Drag on the desk to draw your line, or drag one of its ends.")
    if name == "loadings" and value and not (state.lens.planar or state.scene.data.image):
        _show_scores(state)
    if name == "moves":
        changes["move"] = 0
    state.param.update(**changes)


def _show_scores(state: State) -> None:
    """Loadings are drawn as arrows among the scores."""
    axes = state.scene.projection.axes
    if not all(axis.is_component for axis in axes):
        show_axes(state, [DeskAxis(index, True).key for index in range(len(axes))])


def show_axes(state: State, keys: Sequence[object]) -> None:
    """Lay two or three variables or components on the desk, such as "v1" and "pc2"."""
    if state.lens.planar:
        raise ValueError("The desk shows both variables of this data already.")
    old = state.scene.projection
    chosen = Projection.of([DeskAxis.named(key, state.variables) for key in keys])
    if chosen.axes != old.axes:
        state.commit(replace(state.scene, projection=replace(chosen, turn=old.turn)))


@action
def set_axis(state: State, index: object, value: object) -> None:
    """Axis 2 points at the viewer, and "" removes it. An axis that is in use changes places."""
    keys = [*(axis.key for axis in state.scene.projection.axes), ""][:3]
    slot = checks.whole(index, "The axis", 0, 2)
    wanted = checks.text(value, "An axis", 10)
    if wanted in keys:
        other = keys.index(wanted)
        free = (f"{wanted.rstrip(digits)}{number}" for number in (1, 2, 3))
        keys[other] = keys[slot] or (wanted and next(key for key in free if key not in keys))
    keys[slot] = wanted
    show_axes(state, [key for key in keys if key])


@action
def set_row(state: State, value: object) -> None:
    """Rows are counted from 1, as on the page."""
    state.row = checks.whole(value, "The row", 1, max(len(state.working.points), 1)) - 1


@action
def show_step(state: State, key: object, step: object, passing: object = False) -> None:
    name = checks.choice(key, "The method", FAMILIES)
    state.line_in_hand = False
    steps = {**state.steps, name: checks.whole(step, "The step", 0, MAX_RECORDS)}
    state.param.update(steps=steps, passing=checks.flag(passing, "“passing”"))


@action
def open_dialog(state: State, name: object = "") -> None:
    state.param.update(dialog=checks.choice(name, "The dialog", DIALOGS), draft=None)


@action
def set_sharing(state: State, group: object, name: object, value: object) -> None:
    """Tick or clear one box of the Share dialog."""
    sharing, on = state.sharing, checks.flag(value, "A choice")
    if group == "tabs":
        tab = checks.choice(name, "The tab", TABS)
        tabs = tuple(key for key in TABS if (on if key == tab else key in sharing.tabs))
        if not tabs:
            raise ValueError("Keep at least one tab.")
        state.sharing = replace(sharing, tabs=tabs)
    elif group == "parts":
        part = checks.choice(name, "The part", PARTS)
        hide = tuple(key for key in PARTS if (not on if key == part else key in sharing.hide))
        state.sharing = replace(sharing, hide=hide)
    elif checks.choice(name, "The choice", SWITCHES) == "locked":
        state.sharing = replace(sharing, locked=on)
    else:
        state.sharing = replace(sharing, autoplay=on)


@action
def undo(state: State) -> None:
    state.revisit(state.undo_stack.undo(state.scene))


@action
def redo(state: State) -> None:
    state.revisit(state.undo_stack.redo(state.scene))
