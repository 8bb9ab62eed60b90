"""A class's card, its layers over the desk, and its dialogs."""

import htpy as h

from ...state import State
from ...views.region import view
from ..class_state import ClassState, Lecturer, Student
from . import dialogs, layers, lecturer, student

__all__ = ["dialogs"]


@view
def classroom(state: State) -> h.Node:
    if not isinstance(state, ClassState) or state.part is None:
        return None
    if isinstance(state.part, Lecturer):
        return lecturer.card(state, state.part)
    return student.card(state, state.part)


@view
def class_cloud(state: State) -> h.Node:
    """Apart from the marks, so that it is not sent again whenever a line moves."""
    return layers.cloud(state.part) if isinstance(state, ClassState) and state.part else None


@view
def class_marks(state: State) -> h.Node:
    part = state.part if isinstance(state, ClassState) else None
    if isinstance(part, Student):
        return layers.own_marks(part)
    return layers.everyones_marks(state, part) if part else None
