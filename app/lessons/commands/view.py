"""Commands that choose what is on view, and which tool is in hand."""

from dataclasses import replace

from ...state import State
from ...state.actions import looking
from ...state.overlays import OVERLAYS
from ...state.run import MAX_RECORDS
from ...state.settings import BRUSHES, TABS
from ...state.signals import Cue
from .. import words
from .angles import across_centroid, degrees
from .registry import command


@command("tab NAME")
def _tab(state: State, name: str) -> None:
    looking.choose(state, name="tab", value=words.known(name, "a tab", TABS))


@command("brush NAME")
def _brush(state: State, name: str) -> None:
    state.param.update(tab="data", brush=words.known(name, "a brush", BRUSHES))


@command("line ANGLE")
def _line(state: State, angle: str) -> None:
    state.commit(replace(state.scene, line=across_centroid(state, degrees(state, angle))))
    _show(state, "own_line")


@command("show OVERLAY [OVERLAY ...]")
def _show(state: State, name: str, *more: str) -> None:
    _switch_overlays(state, (name, *more), on=True)


@command("hide OVERLAY [OVERLAY ...]")
def _hide(state: State, name: str, *more: str) -> None:
    _switch_overlays(state, (name, *more), on=False)


def _switch_overlays(state: State, names: tuple[str, ...], on: bool) -> None:
    for name in names:
        looking.choose(state, name=words.known(name, "an overlay", OVERLAYS), value=on)


@command("step NUMBER")
def _step(state: State, number: str) -> None:
    key = state.focus
    looking.show_step(state, key=key, step=MAX_RECORDS if number == "last" else words.whole(number))
    state.play_from.pop(key, None)
    state.cue = Cue(key, state.steps[key], play=False)


@command("axes ACROSS UP [DEPTH]")
def _axes(state: State, across: str, up: str, depth: str = "") -> None:
    looking.show_axes(state, [key.lower() for key in (across, up, depth) if key])


@command("row NUMBER")
def _row(state: State, number: str) -> None:
    looking.set_row(state, words.whole(number))


@command("move NUMBER")
def _move(state: State, number: str) -> None:
    looking.choose(state, "move", words.whole(number))
