"""Commands that make or change the points."""

import hashlib

import numpy as np

from pcasom.datasets import STANDARD
from pcasom.engine import seeded

from ...display.frame import MIDDLE, PIXELS
from ...state import State, checks, links
from ...state.actions import opening, points
from ...state.course import student_key
from ...state.scene import NO_DATA
from .. import words
from .angles import directions
from .registry import command

#: These replace all the points, and the others alter them.
REPLACING = ("data", "ellipse", "cloud", "clear", "scene")
EDITING = (*REPLACING, "add", "erase", "sample", "standardise")
#: These make data from the student's name or ID.
PERSONAL = ("cloud", "sample")

ELLIPSE_RINGS = 6
CLOUD_REACH = 190.0  # pixels, so that a cloud fits the desk at any tilt


@command("data NAME")
def _data(state: State, name: str) -> None:
    points.load_standard(state, name=words.known(name, "a standard set", STANDARD))


@command("clear")
def _clear(state: State) -> None:
    points.load(state, NO_DATA, PIXELS)


@command("ellipse LONG SHORT [TILT]")
def _ellipse(state: State, long: str, short: str, tilt: str = "0") -> None:
    """Evenly filled rings, whose variances are exactly as the squares of the half-axes."""
    half_axes = [checks.number(words.number(word), "A half-axis", 0, 300) for word in (long, short)]
    rings = [
        ring / ELLIPSE_RINGS * directions(np.arange(8 * ring) * 45 / ring)
        for ring in range(1, ELLIPSE_RINGS + 1)
    ]
    turn = directions(words.number(tilt) + np.array([0, 90]))
    places = (np.vstack(rings) * half_axes @ turn).round(2)
    if (np.abs(places) > MIDDLE).any():
        raise ValueError("That ellipse does not fit the desk, which is 607 by 400.")
    _clear(state)
    points.add(state, MIDDLE + places, colours=0)


@command("cloud COUNT")
def _cloud(state: State, count: str) -> None:
    """An elliptical cloud whose tilt and width are the student's own."""
    size = checks.whole(words.whole(count), "A cloud's size", 10, 10_000)
    rng = _students_rng(state, size)
    half_axes = np.array([1, rng.uniform(0.2, 0.7)]) * CLOUD_REACH
    turn = directions(rng.uniform(0, 180) + np.array([0, 90]))
    disc = np.sqrt(rng.uniform(size=(size, 1))) * directions(rng.uniform(0, 360, size))
    _clear(state)
    points.add(state, MIDDLE + (disc * half_axes @ turn).round(2), colours=0)


@command("sample COUNT")
def _sample(state: State, count: str) -> None:
    """Keep that many of the points, in a draw that is the student's own."""
    data = state.scene.data
    size = checks.whole(words.whole(count), "A sample's size", 1, max(len(data.points), 1))
    rows = _students_rng(state, size).permutation(len(data.points))[:size]
    points.edit(state, data.subset(np.sort(rows)))


def _students_rng(state: State, size: int) -> np.random.RandomState:
    digest = hashlib.sha256(f"{size} {student_key(state.course.student)}".encode()).digest()
    return seeded(int.from_bytes(digest[:4], "big"))


@command("scene LINK")
def _scene(state: State, link: str) -> None:
    """The lesson progress that the link may hold is its author's, and stays out."""
    fragment = link.strip("<>").rpartition("#")[2]
    if not fragment.startswith(links.PREFIX):
        raise ValueError("That is not a scene link. Copy one from Share.")
    projector = state.projector
    opening.open_document(state, links.from_fragment(fragment), with_answers=False)
    state.projector = projector
    state.seek(state.focus)


@command("add X Y [X Y ...]")
def _add(state: State, x: str, y: str, *more: str) -> None:
    if len(more) % 2:
        raise ValueError("Every point needs two numbers, x and y.")
    added = np.reshape([words.number(word) for word in (x, y, *more)], (-1, 2))
    points.require_room(state, len(added))
    points.edit(state, state.scene.data.extended(added, 0))


@command("erase X Y")
def _erase(state: State, x: str, y: str) -> None:
    """The point nearest to that place."""
    state.cloud.require_spread()
    data = state.scene.data
    row = np.hypot(*(data.points[:, :2] - (words.number(x), words.number(y))).T).argmin()
    points.edit(state, data.subset(np.arange(len(data.points)) != row))


@command("standardise on|off")
def _standardise(state: State, value: str) -> None:
    points.standardise(state, value=words.switch(value))
