"""The Share dialog: a link, and an iframe for a course page."""

from urllib.parse import urlsplit

import htpy as h

from ...display.controls import button, checkbox, does
from ...state import State, links, scene_format
from ...state.embedding import PARTS, SWITCHES, Embedding
from ...state.settings import TABS
from .registry import dialog_page

#: Pixels that the desk with its tabs needs in a column 640 wide, and that each part adds.
DESK_ONLY_HEIGHT = 525
PART_HEIGHTS = {"menu": 40, "toolbar": 105, "history": 45, "why": 85, "side": 360}
ONLY_HERE = (
    "This address works only on this computer. Students need the applet opened to the room, "
    "put on a server, or built as a static site."
)


def _copyable(label: str, name: str, text: str) -> h.Node:
    return h.div(".copyable")[
        h.input(id=name, type="text", readonly=True, value=text, aria_label=label),
        button(f"Copy {label.lower()}", {"data-copy": name}),
    ]


def _choices(legend: str, group: str, labels: dict[str, str], ticked: set[str]) -> h.Node:
    return h.fieldset[
        h.legend[legend],
        (
            checkbox(label, name in ticked, does("set_sharing", group=group, name=name))
            for name, label in labels.items()
        ),
    ]


def snippet(address: str, sharing: Embedding, fragment: str) -> str:
    return str(
        h.iframe(
            src=f"{address}?{sharing.query()}#{fragment}",
            title="PCA and self-organizing maps",
            width="100%",
            height=DESK_ONLY_HEIGHT + sum(PART_HEIGHTS[p] for p in PARTS if p not in sharing.hide),
            style="border:0",
            allow="fullscreen; clipboard-write",
        )
    )


def _as_a_file(*, answers: bool) -> h.Node:
    save = does("save_scene", answers=answers)
    return [
        h.p["This scene has too many points for a link. Send it as a file: Import opens it."],
        h.div(".buttons.closing")[button("Save scene file", save, "primary")],
    ]


def _is_only_here(address: str) -> bool:
    try:
        return links.is_local(urlsplit(address).hostname or "")
    except ValueError:  # the page sends the address, so it may be anything
        return False


def _link(state: State, fragment: str) -> h.Node:
    return [
        _copyable("Link", "share-link", f"{state.address}#{fragment}"),
        h.p(".muted")[ONLY_HERE] if _is_only_here(state.address) else None,
    ]


@dialog_page("hand_in", "Hand in")
def hand_in(state: State) -> h.Node:
    fragment = links.to_fragment(scene_format.encode(state))
    if fragment is None:
        return _as_a_file(answers=True)
    return [
        h.p["The link holds your answers to the lessons, and your desk."],
        h.p["Send it to your lecturer, or keep it to go on in another browser."],
        _link(state, fragment),
    ]


@dialog_page("share", "Share")
def sharing(state: State) -> h.Node:
    fragment, chosen = links.to_fragment(scene_format.encode(state, answers=False)), state.sharing
    if fragment is None:
        return _as_a_file(answers=False)
    return [
        h.p["The link holds the whole scene, with its histories. Nothing is stored on a server."],
        _link(state, fragment),
        h.div(".buttons")[
            h.span["It leaves out your answers to the lessons. For those:"],
            button("Hand in", does("open_dialog", name="hand_in"), "small"),
        ]
        if state.course.lessons
        else None,
        h.h3["Embed in a course page"],
        _choices("Tabs", "tabs", TABS, set(chosen.tabs)),
        _choices("Controls", "parts", PARTS, set(PARTS) - set(chosen.hide)),
        _choices("Behaviour", "switches", SWITCHES, {n for n in SWITCHES if getattr(chosen, n)}),
        _copyable("Embed code", "share-embed", snippet(state.address, chosen, fragment)),
    ]
