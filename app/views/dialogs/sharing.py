"""The Share dialog: a link, a file, and an iframe for a course page."""

import htpy as h

from ...display.controls import button, checkbox, does
from ...state import State, links, scene_format
from ...state.embedding import PARTS, SWITCHES, Embedding
from ...state.settings import TABS
from .registry import dialog_page

#: Pixels that the desk with its tabs needs in a column 640 wide, and that each part adds.
DESK_ONLY_HEIGHT = 525
PART_HEIGHTS = {"menu": 40, "toolbar": 105, "history": 45, "why": 85, "side": 360}
TOO_LONG = "There are too many points for a link. Import opens the file."
NO_ADDRESS = "Here the applet has no address for a link. Import opens the file."
FILE_IS_SAFER = "Mail often cuts long links. Import opens a file."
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
            referrerpolicy="no-referrer-when-downgrade",  # tells one course page from another
        )
    )


def link_or_file(state: State, fragment: str | None, save: h.Node) -> h.Node:
    """`save` is the button for the file, which is on offer even where a link would do."""
    if fragment is None or not state.address:  # within another's page, the applet has no address
        return h.div(".buttons")[h.span(".gap")[NO_ADDRESS if fragment else TOO_LONG], save]
    return [
        _copyable("Link", "share-link", f"{state.address}#{fragment}"),
        h.p(".muted")[ONLY_HERE] if links.is_only_here(state.address) else None,
        h.div(".buttons")[h.span(".muted.gap")[FILE_IS_SAFER], save],
    ]


@dialog_page("share", "Share")
def sharing(state: State) -> h.Node:
    fragment, chosen = links.to_fragment(scene_format.encode(state, answers=False)), state.sharing
    save = button("Save scene file", does("save_scene", answers=False))
    return [
        h.p["This holds the whole scene, with its histories. Nothing is stored on a server."],
        link_or_file(state, fragment, save),
        h.div(".buttons")[
            h.span["It leaves out your answers to the lessons. For those:"],
            button("Hand in", does("open_dialog", name="hand_in"), "small"),
        ]
        if state.course.own.begun
        else None,
        _embed(state.address, chosen, fragment) if fragment and state.address else None,
    ]


def _embed(address: str, chosen: Embedding, fragment: str) -> h.Node:
    return [
        h.h3["Embed in a course page"],
        _choices("Tabs", "tabs", TABS, set(chosen.tabs)),
        _choices("Controls", "parts", PARTS, set(PARTS) - set(chosen.hide)),
        _choices("Behaviour", "switches", SWITCHES, {n for n in SWITCHES if getattr(chosen, n)}),
        _copyable("Embed code", "share-embed", snippet(address, chosen, fragment)),
    ]
