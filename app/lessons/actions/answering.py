"""Answering a step's question, and asking for help with its task."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...state import checks
from ...state.actions import action
from ...state.course import Verdict
from ...state.progress_format import LONGEST_LABEL, LONGEST_NOTE
from ..lesson_state import LessonState
from ..prose import Prose, plain
from ..staging import stage, stage_afresh
from ..typed_number import typed_number

LONGEST_NUMBER = 40


def _respond(state: LessonState, title: str, **changes: Any) -> None:
    response = state.require_place().response
    state.course = state.course.with_response(title, replace(response, **changes))
    state.judge()


def _spelt(text: Prose) -> str:
    return plain(text)[:LONGEST_LABEL]


@action
def predict(state: LessonState, step: object, choice: object) -> None:
    """The first answer stands."""
    here, current = state.require_step(step)
    if here.predicting:
        chosen = current.choices[checks.whole(choice, "The choice", 0, len(current.choices) - 1)]
        question, answer = _spelt(current.question), _spelt(chosen.text)
        _respond(state, current.title, question=question, answer=answer, right=chosen.right)


@action
def answer_number(state: LessonState, step: object, value: object) -> None:
    """It is checked against the desk as it now stands. The first answer stands."""
    here, current = state.require_step(step)
    if current.numeric is None or here.response.answer:
        return
    asked, verdict = current.numeric, state.course.verdict
    typed = checks.text(value, "Your answer", LONGEST_NUMBER).strip()
    number = typed_number(typed, asked.reading.gauge.sign)
    truth = asked.reading.gauge.read(state)
    if (
        state.needs_student
        or verdict.strayed
        or not verdict.all_hold
        or not isinstance(truth, float)
    ):
        raise ValueError(
            "The desk does not show that figure now. Do the task, or press Reset step."
        )
    _respond(
        state,
        current.title,
        question=_spelt(asked.question),
        answer=typed.removesuffix(asked.reading.gauge.sign).strip() + asked.reading.gauge.sign,
        right=asked.accepts(number, truth),
        expected=asked.expected(truth),
        data_of=state.course.student if here.lesson.is_personal(here.index) else "",
    )


@action
def write_note(state: LessonState, step: object, value: object) -> None:
    here, current = state.require_step(step)
    note = checks.text(value, "Your answer", LONGEST_NOTE).strip()
    if note != here.response.note:
        _respond(state, current.title, note=note, edits=here.response.edits + 1)


@action
def give_hint(state: LessonState, step: object) -> None:
    here, current = state.require_step(step)
    if here.response.hints < len(current.hints):
        _respond(state, current.title, hints=here.response.hints + 1)


@action
def show_me(state: LessonState, step: object) -> None:
    """Do the task. A step that builds on the student's own desk is first tried there."""
    here, current = state.require_step(step)
    if here.predicting:
        raise ValueError("Make your prediction first.")
    lesson, response, shown = here.lesson, here.response, False
    play = any(command.verb == "learn" for command in current.solution)
    with state.unjudged():
        if not (current.fresh or response.helped or state.course.verdict.strayed):
            with suppress(ValueError):
                stage(state, lesson, current.solution, play=play)
                shown = True
        if not shown:
            stage_afresh(state, lesson, lesson.route(here.index) + current.solution, play=play)
    if response.done:  # the student's own result stands
        state.course = replace(state.course, verdict=Verdict())
        state.judge()
    else:
        _respond(state, current.title, helped=True)
