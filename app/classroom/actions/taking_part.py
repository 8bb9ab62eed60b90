"""What a student sends to the class. Each message names its activity, as it may arrive late."""

import numpy as np

from pcasom.engine import Points

from ...display.frame import DESK_SIZE, PIXELS
from ...state import checks, links
from ...state.actions import opening, points
from ...state.actions.registry import action
from ...state.actions.strokes import LONGEST_PATH
from ...state.scene import NO_DATA
from .. import one_desk
from ..activities import LayALine, Question, SentScene
from ..class_state import ClassState, Student
from ..lines import Line
from ..register import MOST_ACTIVITIES

LONGEST_NAME, LONGEST_ANSWER = 60, 200
#: In desk pixels, which on a phone are about half a screen pixel.
REACH, SHORTEST_LINE = 40.0, 10.0
PAUSED = "The class is paused."


def _require_open(student: Student, activity: object) -> None:
    orders = student.orders
    if activity != orders.activity or orders.revealed:
        raise ValueError("That came too late: answers are closed.")
    if orders.paused:
        raise ValueError(PAUSED)


@action
def give_name(state: ClassState, value: object) -> None:
    student, entry = state.student()
    name = " ".join(checks.text(value, "A name", LONGEST_NAME).split())
    student.register.rename(entry.number, name)


@action
def class_stroke(
    state: ClassState,
    path: object,
    id: object,
    activity: object = None,
    previous: object = None,
    tap: object = False,
    last: object = True,
) -> None:
    """A click is one point. With an `activity`, the stroke lays the line that it asks for."""
    student, entry = state.student()
    spots = np.clip(checks.places(path, "places", LONGEST_PATH), 0, DESK_SIZE)
    name = checks.text(id, "A stroke's name", 40)
    if len(spots) == 0:
        return
    if activity is not None:
        start = spots[0] if previous is None else checks.places([previous], "places", 1)[0]
        _lay_line(state, activity, name, np.clip(start, 0, DESK_SIZE), spots[-1])
    elif not student.register.has_click(entry.number, name):
        if student.orders.paused:
            raise ValueError(PAUSED)
        student.register.add_point(entry.number, name, *spots[0].tolist())


def _lay_line(state: ClassState, activity: object, stroke: str, start: Points, end: Points) -> None:
    student, entry = state.student()
    _require_open(student, activity)
    if not isinstance(student.activity, LayALine):
        raise ValueError("The class is not laying lines.")
    anchor = start
    if entry.answer:
        old = Line.from_text(entry.answer)
        distances = np.hypot(*(old.ends - start).T)
        if old.stroke == stroke:
            anchor = old.ends[0]
        elif distances.min() < REACH:
            anchor = old.ends[distances.argmax()]
    if np.hypot(*(end - anchor)) >= SHORTEST_LINE:
        line = Line(np.array([anchor, end]), stroke)
        student.register.answer(student.orders.activity, entry.number, line.to_text())


@action
def take_back(state: ClassState, point: object) -> None:
    student, entry = state.student()
    if student.orders.paused:
        raise ValueError(PAUSED)
    student.register.withdraw(entry.number, checks.whole(point, "The point", 1, 2**53))


@action
def vote(state: ClassState, activity: object, value: object) -> None:
    """`value` is one of the choices, or the student's own words."""
    student, entry = state.student()
    _require_open(student, checks.whole(activity, "The question", 1, MOST_ACTIVITIES))
    question = student.activity
    if not isinstance(question, Question):
        raise ValueError("The class has no question to answer.")
    if question.choices:
        answer = checks.choice(value, "The answer", question.choices)
    elif not (answer := " ".join(checks.text(value, "An answer", LONGEST_ANSWER).split())):
        raise ValueError("Type an answer first.")
    student.register.answer(student.orders.activity, entry.number, answer)


@action
def receive_scene(state: ClassState) -> None:
    student, entry = state.student()
    if not isinstance(student.activity, SentScene):
        raise ValueError("The lecturer has sent no scene.")
    student.received = student.orders.activity
    own = one_desk.places(student.register.points_of(entry.number))
    if len(own) and not len(state.scene.data.points):  # these are all the work to come back to
        points.load(state, NO_DATA.extended(own, 0), PIXELS)
    opening.open_document(state, links.from_text(student.activity.document), with_answers=False)
    state.param.update(projector=False, dialog="")
    state.say("This is the lecturer's scene. Undo brings your own work back.")
