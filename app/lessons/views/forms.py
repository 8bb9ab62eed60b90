"""Fields that act only when the student sends them, and not as they lose the focus."""

import htpy as h

from ...display.controls import Binding, does
from ...state.course import LONGEST_STUDENT


def form(binding: Binding, look: str = "") -> h.Element:
    """Its named fields join the action's arguments."""
    return h.form(data_submit=binding["data-do"], data_args=binding["data-args"], class_=look)


def one_field(
    key: str,
    label: str,
    binding: Binding,
    verb: str,
    longest: int,
    *,
    value: str = "",
    unit: str = "",
) -> h.Node:
    """`key` keeps what is typed here from passing to the next field that takes its place."""
    field = h.input(
        id=key,
        type="text",
        name="value",
        value=value,
        maxlength=longest,
        required=True,
        autocomplete="off",
        aria_label=label,
        placeholder=label,
    )
    return form(binding, "one-field")[field, unit, h.button(".primary", type="submit")[verb]]


def student_field(key: str, student: str) -> h.Node:
    return one_field(
        key, "Your name or ID", does("set_student"), "Go on", LONGEST_STUDENT, value=student
    )
