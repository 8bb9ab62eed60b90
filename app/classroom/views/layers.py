"""What a class draws over the desk."""

from functools import lru_cache

import htpy as h
import numpy as np
from markupsafe import Markup

from pcasom.engine import Points

from ...display import svg
from ...display.marks import CLASS_PALETTE, INK, Style, endless, point_radius
from ...families import FAMILIES
from ...state import State
from .. import lines, one_desk
from ..activities import ANSWERS, BEST, LayALine, OneDesk
from ..class_state import Lecturer, Part, Student
from ..lines import Line

OWN = "#c2410c"
PCA = FAMILIES["pca"].look.colour


def _layer(label: str, *marks: h.Node) -> h.Node:
    return h.svg(viewBox=svg.DESK_BOX, role="img", aria_label=label)[marks]


def _across(line: Line, colour: str, width: float, alpha: float = 1.0) -> h.Node:
    places = endless(line.ends[:1], line.direction[None]).reshape(-1, 2)
    return svg.stroke(svg.flipped(places), Style(colour, width=width, alpha=alpha))


def _dots(spots: Points, colour: str, diameter: float) -> h.Node:
    return svg.dots(svg.flipped(spots), colour, diameter)


def cloud(part: Part) -> h.Node:
    """It covers the desk, whose own lines would give the answer away."""
    on_view = part.panel == LayALine.kind if isinstance(part, Lecturer) else True
    return _cloud(part.activity) if isinstance(part.activity, LayALine) and on_view else None


@lru_cache(maxsize=8)
def _cloud(task: LayALine) -> Markup:
    dots = _dots(np.array(task.spots), CLASS_PALETTE[0], 2 * point_radius(len(task.spots)))
    return Markup(_layer("The cloud", dots))


def own_marks(student: Student) -> h.Node:
    entry, activity = student.entry, student.activity
    if entry is None or entry.removed:
        return None
    if isinstance(activity, OneDesk):
        spots = one_desk.places(student.register.points_of(entry.number))
        return _layer("Your points", _dots(spots, OWN, 15))
    if not isinstance(activity, LayALine):
        return None
    marks = [_across(lines.best(activity), PCA, 4)] if student.orders.revealed == BEST else []
    if entry.answer:
        line = Line.from_text(entry.answer)
        marks += [_across(line, OWN, 3), _dots(line.ends, OWN, 20), _dots(line.ends, "#fff", 12)]
    return _layer("Your line", marks)


def everyones_marks(state: State, lecturer: Lecturer) -> h.Node:
    task, revealed = lecturer.activity, lecturer.orders.revealed
    if isinstance(task, LayALine) and lecturer.panel == task.kind:
        if revealed < ANSWERS:
            return None
        laid = {e.number: Line.from_text(e.answer) for e in lecturer.present if e.answer}
        alpha = float(np.clip(2.5 / np.sqrt(len(laid) or 1), 0.12, 0.8))
        return _layer(
            "The class's lines",
            [_across(line, OWN, 1.5, alpha) for line in laid.values()],
            _across(lines.best(task), PCA, 4) if revealed == BEST else None,
            _across(laid[lecturer.singled], INK, 3) if lecturer.singled in laid else None,
        )
    if lecturer.singled is None or not one_desk.has_room(state):
        return None
    own = one_desk.places(lecturer.register.points_of(lecturer.singled))
    spots = state.lens.to_desk(state.working.from_own(own))
    return _layer("That student's points", _dots(spots, OWN, 11))
