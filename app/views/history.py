"""The history bar and the status line. The player itself runs in the browser."""

import htpy as h

from pcasom.datasets import STANDARD
from pcasom.engine.wording import counted

from ..display.controls import button, icon, icon_button, live, setting
from ..state import State
from .overlay_marks import colour_key
from .region import view


@view
def history(state: State) -> h.Node:
    run = state.run
    last = max(len(run.steps) - 1, 0) if run.done else 0

    def mover(name: str) -> h.Node:
        return icon_button(name, f"{name.title()} step", {"data-go": name}, disabled=not last)

    play = button(
        [icon("play"), icon("pause")], {"data-go": "play"}, "square play", disabled=not last
    )
    if run.done:
        middle = [
            h.input(
                "#scrubber", type="range", min=0, max=last, aria_label="Step", disabled=not last
            ),
            h.span(".step")["Step ", live("step"), f" from {last}"],
        ]
    else:
        doing = "Learning" if run.is_learning else "Restoring"
        middle = [
            h.progress(aria_label=doing),
            h.span(".step")[f"{doing}: step {max(len(run.steps) - 1, 0)}"],
        ]
    return [
        h.div(".transport")[mover("first"), mover("previous"), play, mover("next"), mover("last")],
        middle,
        setting(state, "delay", placeholder="auto"),
    ]


@view
def subtitle(state: State) -> h.Node:
    """The caption under the desk, where the back of the room can read it."""
    if not state.projector:
        return None
    if state.notice and state.notice.refusal:
        return h.p(".refusal")[state.notice.text]
    key = state.family.key
    slide = state.slide and f"{state.slide.number + 1} / {len(state.slides)}"
    return h.p[
        h.span("#slide")[slide] if slide else None,
        live(f"{key}.caption", class_="until-the-end"),
        live(f"{key}.ending"),
    ]


@view
def status(state: State) -> h.Node:
    data, notice = state.scene.data, state.notice
    legend = (
        h.span(".key")[h.i(style=f"background:{colour}"), name]
        for name, colour in colour_key(state)
    )
    source = STANDARD.get(state.scene.source)
    return [
        h.p(".facts")[h.span("#count")[counted(len(data.points), "point")], legend],
        h.p(
            "#notice",
            role="status",
            class_={"said": bool(notice), "refusal": bool(notice and notice.refusal)},
        )[notice.text if notice else source.credit if source else None],
    ]
