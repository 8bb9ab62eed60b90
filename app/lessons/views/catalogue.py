"""The Lessons dialog: the course part by part, and the progress made in each lesson."""

from itertools import chain, groupby

import htpy as h

from ...display.controls import button, does
from ...state.progress import Progress
from ...views.dialogs import dialog_page
from ..lesson import Lesson
from ..lesson_state import LessonState
from ..prose import html
from .results import answers

ADVICE = "In a good order, though each stands alone and takes about ten minutes."


@dialog_page("lessons", "Lessons")
def catalogue(state: LessonState) -> h.Node:
    lessons, course = state.library.lessons, state.course.own
    under_way = (name for name, progress in course.begun.items() if progress.at and name in lessons)
    suggested = next(chain(under_way, (name for name in lessons if name not in course.begun)), None)
    absent = [progress for name, progress in course.begun.items() if name not in lessons]
    return [
        h.div(".buttons")[
            h.span(".muted.gap.advice")[ADVICE],
            button("Hand in", does("open_dialog", name="hand_in"), "small")
            if course.begun
            else None,
            button("Mark hand-ins", does("open_marking"), "small quiet"),
        ],
        h.div(".catalogue")[
            (
                _part(
                    part,
                    [_entry(x, course.lessons.get(x.name), x.name == suggested) for x in members],
                )
                for part, members in groupby(lessons.values(), lambda lesson: lesson.part)
            ),
            _part("Not in this applet, but kept", list(map(_absent, absent))) if absent else None,
        ],
    ]


def _part(title: str, entries: list[h.Node]) -> h.Node:
    return [h.h3(".part")[title or "From your lecturer"], h.ol[entries]]


def _entry(lesson: Lesson, progress: Progress | None, suggested: bool) -> h.Node:
    verb = "Start" if progress is None else "Resume" if progress.at else "Review"
    opening = does("open_lesson", name=lesson.name)
    return h.li[
        h.div[
            h.h4[lesson.title],
            h.div(".text.muted")[html(lesson.summary.filled())],
            answers(lesson, progress) if progress and progress.begun else None,
        ],
        button(verb, opening, "primary" * suggested, aria_label=f"{verb} {lesson.title}"),
    ]


def _absent(progress: Progress) -> h.Node:
    return h.li[h.div[h.h4[progress.title], answers(None, progress)]]
