"""Whose the answers are, and how they reach the lecturer."""

import re
from dataclasses import replace

from ...state import checks, links, scene_format
from ...state.actions import action
from ...state.course import LONGEST_STUDENT, student_key
from ...state.model_format import Document
from ...state.signals import Download
from ..lesson_state import LessonState
from .moving import lay


def hand_in_document(state: LessonState) -> Document:
    """The desk, with the visitor's own answers to every lesson."""
    own = state.course.own
    sent = {name: p for name, p in own.lessons.items() if p.begun or name == own.current}
    return scene_format.encode(state) | {"lessons": replace(own, lessons=sent).encode_whole()}


@action
def save_hand_in(state: LessonState) -> None:
    name = "-".join(["hand-in", *re.findall(r"\w+", state.course.own.student)])[:60]
    text = links.to_text(hand_in_document(state))
    state.download = Download(f"{name}.pcasom.json", "application/json", text)


@action
def set_student(state: LessonState, value: object) -> None:
    """Personal data is made from the name, so it is laid again."""
    student = " ".join(checks.text(value, "A name or ID", LONGEST_STUDENT).split())
    if not student:
        raise ValueError("Type your name or ID.")
    before = state.course.own
    state.course, state.renaming = replace(before, student=student), False
    here = state.place
    renamed = student_key(student) != student_key(before.student)
    if here and here.step and renamed and here.lesson.is_personal(here.index):
        lay(state, here.lesson, here.index)


@action
def rename_student(state: LessonState) -> None:
    state.renaming = True


@action
def claim_answers(state: LessonState) -> None:
    """Add the answers that came with a link or a file to the visitor's own."""
    if state.course.borrowed:
        state.course = state.course.joined(state.course)
        state.judge()
        state.say("These answers are now kept with yours.")


@action
def read_answers(state: LessonState, kept: object) -> None:
    """The page sends all that it keeps, as a visit begins and whenever another tab has written."""
    state.course = state.keeper.read(kept, state.course)
    state.judge()
