"""The dialogs of a class: joining it, typing a question, and ending it."""

from functools import lru_cache

import htpy as h
import segno

from pcasom.engine import wording

from ...display.controls import button, does
from ...lessons.views.forms import form
from ...state import State
from ...state.links import is_only_here
from ...views.dialogs import dialog_page
from ...views.dialogs.no_class import needs_a_server
from ..actions.setting import LONGEST_QUESTION
from ..class_state import ClassState, Lecturer
from ..folders import LIFETIME_SECONDS

ONLY_HERE = "Phones cannot reach this address. Start the applet with “pcasom --room” instead."
KEPT = (
    "Nobody needs an account. The server keeps the class's points, answers and any names until "
    f"you end it, or for {LIFETIME_SECONDS // 3600} hours."
)


@lru_cache(maxsize=8)
def qr_code(address: str) -> h.Node:
    picture = segno.make_qr(address, error="m").svg_data_uri(scale=10, light="#fff")
    return h.img(src=picture, alt=f"QR code for {address}")


@dialog_page("class", "Class")
def joining(state: State) -> h.Node:
    if not isinstance(state, ClassState):
        return needs_a_server(state)
    if isinstance(state.part, Lecturer):
        return _invitation(state, state.part)
    if state.part:
        return h.p["You are in a class. Open the address without “?class=” to leave it."]
    return [
        h.p["Students join on their phones, and then:"],
        h.dl(".offers")[
            h.dt["One desk"],
            h.dd["Their clicks build one cloud on your desk, and your methods follow it."],
            h.dt["Ask"],
            h.dd["They vote on a question, or each lay a line before PCA's is revealed."],
            h.dt["Send"],
            h.dd["They explore your scene for themselves."],
        ],
        h.p(".muted")[KEPT],
        h.div(".buttons.closing")[
            button("Return to your class", does("lead_again")) if state.spare_ticket else None,
            button("Start a class", does("start_class"), "primary"),
        ],
    ]


def _invitation(state: ClassState, lecturer: Lecturer) -> h.Node:
    local = is_only_here(state.address)
    page = (local and lecturer.room_address) or state.address
    query = f"?class={lecturer.register.code}"
    joined = wording.counted(len(lecturer.present), "student")
    return h.div(".joining")[
        qr_code(page + query),
        h.a("#class-address", href=page + query, target="_blank")[page, h.wbr, h.b[query]],
        h.p(".refusal")[ONLY_HERE] if local and not lecturer.room_address else None,
        h.p(".refusal")["The door is closed to newcomers."] if lecturer.orders.closed else None,
        h.div(".card-head")[
            h.p(role="status")[f"{joined} in the class"],
            button("Show the desk", does("open_dialog"), "primary"),
        ],
    ]


@dialog_page("question", "Ask the class")
def question(state: State) -> h.Node:
    return form(does("ask_class"), "asking")[
        h.label(".stacked")[
            "Question",
            h.input(
                type="text",
                name="question",
                maxlength=LONGEST_QUESTION,
                required=True,
                autofocus=True,
                autocomplete="off",
            ),
        ],
        h.label(".stacked")["Choices, one a line", h.textarea(name="choices", rows=4)],
        h.p(".muted")[
            "With no choices, students answer in their own words. "
            "A * in front marks a right choice, so keep this off the projector."
        ],
        h.div(".buttons.closing")[h.button(".primary", type="submit")["Ask"]],
    ]


@dialog_page("end_class", "End the class?")
def ending(state: State) -> h.Node:
    return [
        h.p["The server then forgets its names and answers. The points stay on your desk."],
        h.div(".buttons.closing")[
            button("Save answers (CSV)", does("save_class")),
            button("End the class", does("end_class"), "primary"),
        ],
    ]
