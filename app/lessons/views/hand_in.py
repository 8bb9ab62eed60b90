"""The Hand in dialog: whose the answers are, what is being sent, and its link and file."""

import htpy as h

from ...display.controls import button, does
from ...state import links
from ...views.dialogs import dialog_page
from ...views.dialogs.sharing import link_or_file
from ..actions.handing_in import hand_in_document
from ..lesson_state import LessonState
from .forms import student_field
from .results import tally

NOTHING = "You have not answered anything in this browser yet."
WHO = "Your lecturer needs to know whose answers these are. Use the name or ID they asked for."


@dialog_page("hand_in", "Hand in")
def hand_in(state: LessonState) -> h.Node:
    course, lessons = state.course.own, state.library.lessons
    if not course.begun:
        return h.p[NOTHING]
    if state.renaming or not course.student:
        return [h.p[WHO], student_field("student", course.student)]
    save = button("Save hand-in file", does("save_hand_in"), "primary")
    return [
        h.div(".buttons")[
            h.span["From ", h.b[course.student]], button("Change", does("rename_student"), "small")
        ],
        h.ul(".sending", aria_label="What is being sent")[
            (
                h.li[h.b[progress.title], " ", tally(lessons.get(name), progress)]
                for name, progress in course.begun.items()
            ),
            h.li["Your desk, as it is now."],
        ],
        h.p["Send the link or the file. Keep a copy too: a browser may forget your answers."],
        link_or_file(state, links.to_fragment(hand_in_document(state)), save),
    ]
