"""The Lessons dialog: every lesson on offer, and the progress made in each."""

import htpy as h

from ...display.controls import button, does
from ...state.course import Progress
from ...views.dialogs import dialog_page
from .. import bookmarks
from ..lesson import Lesson
from ..lesson_state import LessonState
from ..prose import html
from .results import results, tally

ADVICE = "Each takes about ten minutes. This browser keeps your answers."


@dialog_page("lessons", "Lessons")
def catalogue(state: LessonState) -> h.Node:
    lessons, begun = state.library.lessons, state.course.lessons
    return [
        h.div(".buttons")[
            h.span(".muted.gap")[ADVICE],
            button("Hand in", does("open_dialog", name="hand_in"), "small") if begun else None,
        ],
        h.ol(".catalogue")[
            (_entry(state, lesson, begun.get(name)) for name, lesson in lessons.items()),
            (_absent(progress) for name, progress in begun.items() if name not in lessons),
        ],
    ]


def _answers(lesson: Lesson | None, progress: Progress) -> h.Node:
    return h.details[h.summary[tally(lesson, progress)], results(lesson, progress)]


def _entry(state: LessonState, lesson: Lesson, progress: Progress | None) -> h.Node:
    earlier = bookmarks.on_offer(state, lesson.name)
    verb = "Start" if progress is None else "Resume" if progress.at else "Review"
    return h.li[
        h.div[
            h.h3[lesson.title],
            h.div(".text.muted")[html(lesson.summary.filled())],
            _answers(lesson, progress) if progress else None,
            h.p(".muted")["In this browser: ", tally(lesson, earlier)] if earlier else None,
        ],
        button(verb, does("open_lesson", name=lesson.name), aria_label=f"{verb} {lesson.title}"),
    ]


def _absent(progress: Progress) -> h.Node:
    note = h.p(".muted")["This applet does not have this lesson, but keeps its answers."]
    return h.li[h.div[h.h3[progress.title], note, _answers(None, progress)]]
