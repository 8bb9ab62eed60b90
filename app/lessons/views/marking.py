"""The Marking dialog: where hand-ins are dropped, and what could not be read."""

import htpy as h

from pcasom.datasets import MAX_FILE_BYTES
from pcasom.engine.wording import counted

from ...display.caching import rendered_once
from ...display.controls import button, does, pressed, select
from ...views.dialogs import dialog_page
from ..actions.marking import PAGES
from ..lesson_state import LessonState
from ..marking.pile import Pile
from . import marking_pages
from .forms import form

MEGABYTES = MAX_FILE_BYTES >> 20
KINDS = f"Files, a zip from Moodle or Canvas, or a list of links. Up to {MEGABYTES} MB each."
PRIVATE = (
    "No server stores the hand-ins, and they are gone when you close this page. "
    "A student's desk that you open stays in this browser, with their answers, until Forget."
)


@dialog_page("marking", "Marking")
def marking(state: LessonState) -> h.Node:
    pile = state.pile
    if not pile.rows:
        return [_problems(pile), _chooser(), h.p(".muted")[PRIVATE]]
    titles = pile.lesson_titles
    name = state.marked_lesson if state.marked_lesson in titles else next(iter(titles))
    render = marking_pages.table if state.marking_page == "table" else marking_pages.side_by_side
    return [
        h.div(".buttons.marking-bar")[
            h.b[counted(len(pile.rows), "hand-in")],
            select("Lesson", titles, name, does("mark_lesson"), quiet=True),
            _pages(state.marking_page),
        ],
        _problems(pile),
        h.div(".marking", tabindex=0, role="group", aria_label=PAGES[state.marking_page])[
            render(pile, name, state.library.lessons.get(name))
        ],
        h.div(".marking-foot")[
            h.details[
                h.summary["Add more, or clear…"],
                h.div(".stacked")[_chooser(), h.div[button("Clear", does("clear_hand_ins"))]],
            ],
            h.div(".buttons")[
                button("Save answers", does("save_marking", what="answers")),
                button("Save gradebook", does("save_marking", what="marks"), "primary"),
            ],
        ],
    ]


def _pages(chosen: str) -> h.Node:
    return h.div(".segments", role="group", aria_label="View")[
        (
            button(
                label, does("turn_marking_page", page=page), aria_pressed=pressed(page == chosen)
            )
            for page, label in PAGES.items()
        )
    ]


def _chooser() -> h.Node:
    links = h.textarea(name="value", rows=3, spellcheck="false", required=True)
    return [
        h.label(".drop")[
            h.strong["Choose the hand-ins, or drop them here"],
            h.span(".muted")[KINDS],
            h.input(
                type="file", multiple=True, data_files="bring_hand_ins", data_text="paste_hand_ins"
            ),
        ],
        form(does("paste_hand_ins"), "stacked")[
            h.label(".stacked")["Or paste links, one a line. A name may stand before each.", links],
            h.div(".buttons.closing")[h.button(type="submit")["Read the links"]],
        ],
    ]


@rendered_once
def _problems(pile: Pile) -> h.Node:
    lines = [
        *((problem.sender.label, problem.text) for problem in pile.problems),
        *(
            (row.name, f"{'. '.join(texts)} ({row.sender.source}).")
            for row, texts in pile.warnings.items()
        ),
    ]
    counts = [
        f"{len(pile.problems):,} left out" if pile.problems else "",
        f"{counted(len(pile.warnings), 'hand-in')} to look into" if pile.warnings else "",
    ]
    if not lines:
        return None
    return h.details(".problems", open=len(lines) <= 4 or not pile.rows)[
        h.summary[", and ".join(filter(None, counts))],
        h.ul(tabindex=0)[(h.li[h.b[source], ": ", text] for source, text in lines)],
    ]
