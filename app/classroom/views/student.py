"""A student's card: only what the present activity needs."""

import math

import htpy as h

from ...display.controls import button, does, pressed
from ...display.figures import percent
from ...lessons.views.forms import one_field
from .. import lines
from ..actions.taking_part import LONGEST_ANSWER, LONGEST_NAME
from ..activities import ANSWERS, BEST, LayALine, OneDesk, Question, SentScene
from ..class_state import ClassState, Student
from ..register import Entry


def card(state: ClassState, student: Student) -> h.Node:
    entry, activity = student.entry, student.activity
    if entry is None:
        return _frame("", h.h2["The class is closed to newcomers"], h.p["Ask your lecturer."])
    if entry.removed:
        return _frame("", h.h2["The lecturer has taken you out of this class"])
    if isinstance(activity, SentScene):
        again = button("Lecturer's scene again", does("receive_scene"), "small")
        return h.section(".card", aria_label="Class")[h.div(".card-head")[h.h2["Class"], again]]
    match activity:
        case OneDesk():
            body = _one_desk(student, entry)
        case Question():
            body = _question(student, entry, activity)
        case LayALine():
            body = _line(student, entry, activity)
    paused = h.p(".paused", role="status")["Paused. Look up!"] if student.orders.paused else None
    return [_frame(activity.kind, paused, body), _name(state, student, entry)]


def _frame(kind: str, *body: h.Node) -> h.Node:
    return h.section(".task", data_kind=kind, aria_label="Class", aria_live="polite")[body]


def _name(state: ClassState, student: Student, entry: Entry) -> h.Node:
    spare = state.spare_ticket
    return h.div(".seat")[
        h.span[f"Student {entry.number}"],
        h.input(
            does("give_name"),
            type="text",
            value=entry.name,
            maxlength=LONGEST_NAME,
            aria_label="Your name (optional)",
            placeholder="Your name (optional)",
        ),
        button("Lead this class", does("lead_again"))
        if spare and spare.code == student.register.code
        else None,
    ]


def _one_desk(student: Student, entry: Entry) -> h.Node:
    own = student.register.points_of(entry.number)
    left = max(student.orders.allowance - len(own), 0)
    back = does("take_back", point=own[-1].number if own else 0)
    return [
        h.h2["Tap the desk to add a point" if left else "Your points are on the big screen"],
        h.div(".card-head")[
            h.p("#points-left")[h.b[str(left)], f" of {student.orders.allowance} left"],
            button("Take one back", back, disabled=not own or bool(student.orders.paused)),
        ],
    ]


def _question(student: Student, entry: Entry, question: Question) -> h.Node:
    orders = student.orders
    closed = bool(orders.revealed or orders.paused)
    choices = h.div(".ballot", role="group", aria_label="Your answer")[
        (
            button(
                choice,
                does("vote", activity=orders.activity, value=choice),
                "right" * bool(orders.revealed and choice in question.right),
                aria_pressed=pressed(choice == entry.answer),
                disabled=closed,
            )
            for choice in question.choices
        )
    ]
    voting = does("vote", activity=orders.activity)
    field = one_field(f"vote-{orders.activity}", "Your answer", voting, "Send", LONGEST_ANSWER)
    return [
        h.p(".muted")[question.opening] if question.opening else None,
        h.h2[question.text],
        choices if question.choices else None if closed else field,
        h.p("#class-verdict")[_verdict(question, entry.answer, bool(orders.revealed))],
    ]


def _verdict(question: Question, answer: str | None, revealed: bool) -> str:
    if answer is None:
        return "Answers are closed." if revealed else ""
    if revealed and question.right:
        return "You were right." if answer in question.right else "Not this time."
    said = "Your answer is in." if question.choices else f"Your answer is in: “{answer}”."
    return said if revealed else f"{said} You can still change it."


def _line(student: Student, entry: Entry, cloud: LayALine) -> h.Node:
    revealed, best = student.orders.revealed, lines.best(cloud)
    if revealed < ANSWERS:
        hint = "Your line is in. Drag an end to adjust it." if entry.answer else "Drag across it."
        return [h.h2["Lay the line that fits this cloud best"], h.p[hint]]
    if revealed < BEST:
        return [h.h2["All the lines are on the big screen"], h.p["How near is yours to the best?"]]
    least = f"PCA's line leaves {percent(lines.fvu(cloud, best))} of the variance unexplained."
    if entry.answer is None:
        return [h.h2["This is the best line"], h.p[least]]
    line = lines.Line.from_text(entry.answer)
    degrees = math.degrees(math.acos(min(abs(float(line.direction @ best.direction)), 1)))
    return [
        h.h2[f"Your line leaves {percent(lines.fvu(cloud, line))} unexplained"],
        h.p[f"{least} Yours is turned {degrees:.1f}° from it."],
    ]
