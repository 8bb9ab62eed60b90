"""The card beside the desk: a lesson's step, its results, or the answers that came with a link."""

import htpy as h

from ...display.controls import button, does, icon_button
from ...state.progress import Progress
from ...views.region import view
from ..judging import Place
from ..lesson import Lesson
from ..lesson_state import LessonState
from . import step
from .forms import student_field
from .results import answers, results, tally

MISSING = "This applet does not have that lesson."
PERSONAL = "This step's data is made from your name or ID, so it is not your neighbour's."
BORROWED = "These answers came with a link or a file, and are apart from your own."


@view
def lesson(state: LessonState) -> h.Node:
    course, here = state.course, state.place
    if course.borrowed:
        return _borrowed(state)
    if not course.open:
        return None
    if here is None:
        progress = course.lessons[course.current]
        return _frame(progress.title, h.p[MISSING], _summary(None, progress))
    attempts = len(here.progress.attempts)
    title = here.lesson.title + f" · attempt {attempts}" * (attempts > 1)
    if here.step is None:
        return _frame(title, _trail(here), _ending(state, here), turn="results")
    if state.needs_student:
        return _frame(
            title,
            _trail(here),
            h.h3[here.step.title],
            h.p[PERSONAL],
            student_field("step-student", ""),
        )
    return _frame(
        title,
        _trail(here),
        h.h3[here.step.title],
        h.div(".lesson-body", aria_live="polite", data_overlays=" ".join(state.needed_overlays))[
            step.body(here, here.step, course.verdict)
        ],
        step.footer(here, here.step, course.verdict),
        turn=f"{here.lesson.name} {here.index} {_phase(here)}",
    )


def _phase(here: Place) -> str:
    return "predict" if here.predicting else "read" if here.response.done else "act"


def _frame(title: str, *body: h.Node, leave: str = "Leave the lesson", turn: str = "") -> h.Node:
    """The page scrolls back to the card whenever `turn` changes."""
    close = icon_button("close", leave, does("close_lesson"))
    return h.section(".card.lesson", aria_label="Lesson", data_turn=turn or title)[
        h.div(".card-head")[h.h2[title], close], body
    ]


def _trail(here: Place) -> h.Node:
    steps = here.lesson.steps
    labels = [f"Lesson step {number}: {each.title}" for number, each in enumerate(steps, 1)]
    done = [*(here.progress.response(each.title).done for each in steps), False]
    return h.nav(".trail", aria_label="Steps of the lesson")[
        (
            button(
                None,
                does("go_to_step", index=index),
                "done" * done[index],
                aria_label=label + ", done" * done[index],
                title=label,
                aria_current="step" if index == here.index else None,
            )
            for index, label in enumerate([*labels, "Results"])
        )
    ]


def _summary(lesson: Lesson | None, progress: Progress) -> h.Node:
    return [h.p("#lesson-tally")[tally(lesson, progress)], results(lesson, progress)]


def _ending(state: LessonState, here: Place) -> h.Node:
    following = None if state.embedding.locked else state.library.after(here.lesson)
    again = "Start a fresh attempt. Your first answers stay, and are handed in too."
    return [
        h.h3["Results"],
        h.div(".buttons")[
            button("Hand in", does("open_dialog", name="hand_in"), "small primary"),
            button("Next lesson", does("open_lesson", name=following.name), "small")
            if following
            else None,
            button("Try again", does("restart_lesson"), "small", title=again),
        ],
        _summary(here.lesson, here.progress),
    ]


def _borrowed(state: LessonState) -> h.Node:
    course, lessons = state.course, state.library.lessons
    others = dict(course.begun)
    on_desk = others.pop(course.current, None)
    return _frame(
        f"Handed in by {course.student}" if course.student else "Handed in",
        h.div(".buttons")[button("Back to marking", does("open_marking"), "small primary")]
        if state.pile.rows
        else h.div(".buttons.hint")[
            h.span[BORROWED], button("They are mine: go on", does("claim_answers"), "small")
        ],
        [h.h3[on_desk.title], _summary(lessons.get(course.current), on_desk)] if on_desk else None,
        (answers(lessons.get(name), p, [h.b[p.title], " ", h.br]) for name, p in others.items()),
        leave="Close these answers",
    )
