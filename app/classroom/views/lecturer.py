"""The lecturer's card. It is on the projector, so it names nobody unless asked."""

import htpy as h

from pcasom.engine import wording

from ...display.controls import button, checkbox, does, pressed
from ..activities import Question, SentScene
from ..class_state import ClassState, Lecturer
from ..register import Entry
from .panels import PANELS


def card(state: ClassState, lecturer: Lecturer) -> h.Node:
    orders = lecturer.orders
    joined = wording.counted(len(lecturer.present), "student")

    def switch(label: str, verb: str, on: object, **attributes: object) -> h.Node:
        return button(
            label, does(verb, value=not on), "chip", aria_pressed=pressed(on), **attributes
        )

    return h.section(".card.leading", aria_label="Class")[
        h.div(".card-head")[
            h.h2["Class · ", h.span("#class-size")[joined]],
            button("Show code", does("open_dialog", name="class"), "small"),
        ],
        h.div(".segments", role="group", aria_label="Activity")[
            (
                button(
                    label,
                    does("show_class_panel", kind=kind),
                    "small running" if kind == lecturer.activity.kind else "small",
                    aria_pressed=pressed(kind == lecturer.panel),
                )
                for kind, (label, _) in PANELS.items()
            )
        ],
        PANELS[lecturer.panel][1](state, lecturer),
        h.div(".buttons.control")[
            None
            if isinstance(lecturer.activity, SentScene)
            else switch("Pause", "pause_class", orders.paused),
            switch("Close door", "close_door", orders.closed, title="Let no newcomers in"),
            switch("Students", "show_roll", lecturer.roll_open),
            button("End", does("open_class_dialog", name="end_class"), "chip"),
        ],
        _roll(lecturer) if lecturer.roll_open else None,
    ]


def _roll(lecturer: Lecturer) -> h.Node:
    return [
        h.div(".card-head")[
            checkbox("Show names", lecturer.names_shown, does("show_names")),
            button("Save answers (CSV)", does("save_class"), "small"),
        ],
        h.ul(".roll", aria_label="Students")[(_row(lecturer, e) for e in lecturer.entries)],
    ]


def _row(lecturer: Lecturer, entry: Entry) -> h.Node:
    label = (lecturer.names_shown and entry.name) or f"Student {entry.number}"
    singled = entry.number == lecturer.singled
    # Even by number, an answer is a student's own until it is revealed and the row is chosen.
    answered = isinstance(lecturer.activity, Question) and lecturer.orders.revealed and singled
    return h.li(id=f"student-{entry.number}")[
        button(
            label,
            does("single_out", student=None if singled else entry.number),
            "small quiet",
            aria_pressed=pressed(singled),
            title="Show what this student sent",
            disabled=bool(entry.removed),
        ),
        h.span(".muted")[entry.answer if answered else wording.counted(entry.points, "point")],
        button(
            "Let back" if entry.removed else "Remove",
            does("remove_student", student=entry.number, value=not entry.removed),
            "small",
        ),
    ]
