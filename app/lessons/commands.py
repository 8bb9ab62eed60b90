"""All that a lesson can do to the desk. Lessons are stored, so no command may change its effect."""

import hashlib
import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pcasom.datasets import STANDARD
from pcasom.engine import MAX_NODES, MAX_SEED, Points, pca_start, random_start, seeded

from ..display.frame import MIDDLE, PIXELS
from ..families import FAMILIES, desk_options
from ..state import State, checks, do, links
from ..state.actions import learning, opening, points
from ..state.batching import same_for_everyone
from ..state.course import student_key
from ..state.run import MAX_RECORDS
from ..state.scene import NO_DATA, Model
from ..state.settings import BRUSHES, OVERLAYS, TABS
from ..state.state import Cue
from . import words

Effect = Callable[..., None]

#: Each command's effect, and how it is written.
COMMANDS: dict[str, tuple[Effect, str]] = {}
#: These replace all the points, and the others alter them.
REPLACING = ("data", "ellipse", "cloud", "clear", "scene")
EDITING = (*REPLACING, "add", "erase", "sample", "standardise")
#: These make data from the student's name or ID.
PERSONAL = ("cloud", "sample")

RULE_TABS = {rule: key for key, family in FAMILIES.items() for rule in family.menu}
ELLIPSE_RINGS = 6
CLOUD_REACH = 190.0  # pixels, so that a cloud fits the desk at any tilt
HANDLE_REACH = 150.0  # pixels from the centroid to each end of a line


@dataclass(frozen=True)
class Command:
    line: int
    verb: str
    arguments: tuple[str, ...]

    @classmethod
    def parse(cls, text: str, line: int) -> "Command":
        first, *arguments = text.split()
        verb = words.known(first, "a command", COMMANDS)
        effect, usage = COMMANDS[verb]
        try:
            inspect.signature(effect).bind(None, *arguments)
        except TypeError:
            raise ValueError(f"Write this as “{usage}”, with ; between commands.") from None
        return cls(line, verb, tuple(arguments))

    def run(self, state: State) -> None:
        COMMANDS[self.verb][0](state, *self.arguments)


def _command(usage: str) -> Callable[[Effect], Effect]:
    def register(effect: Effect) -> Effect:
        COMMANDS[usage.split()[0]] = effect, usage
        return effect

    return register


@_command("data NAME")
def _data(state: State, name: str) -> None:
    do(state, "load_standard", name=words.known(name, "a standard set", STANDARD))


@_command("clear")
def _clear(state: State) -> None:
    points.load(state, NO_DATA, PIXELS)


@_command("ellipse LONG SHORT [TILT]")
def _ellipse(state: State, long: str, short: str, tilt: str = "0") -> None:
    """Evenly filled rings, whose variances are exactly as the squares of the half-axes."""
    half_axes = [checks.number(words.number(word), "A half-axis", 0, 300) for word in (long, short)]
    rings = [
        ring / ELLIPSE_RINGS * _directions(np.arange(8 * ring) * 45 / ring)
        for ring in range(1, ELLIPSE_RINGS + 1)
    ]
    turn = _directions(words.number(tilt) + np.array([0, 90]))
    places = (np.vstack(rings) * half_axes @ turn).round(2)
    if (np.abs(places) > MIDDLE).any():
        raise ValueError("That ellipse does not fit the desk, which is 607 by 400.")
    _clear(state)
    points.add(state, MIDDLE + places, colours=0)


@_command("cloud COUNT")
def _cloud(state: State, count: str) -> None:
    """An elliptical cloud whose tilt and width are the student's own."""
    size = checks.whole(words.whole(count), "A cloud's size", 10, 10_000)
    rng = _students_rng(state, size)
    half_axes = np.array([1, rng.uniform(0.2, 0.7)]) * CLOUD_REACH
    turn = _directions(rng.uniform(0, 180) + np.array([0, 90]))
    disc = np.sqrt(rng.uniform(size=(size, 1))) * _directions(rng.uniform(0, 360, size))
    _clear(state)
    points.add(state, MIDDLE + (disc * half_axes @ turn).round(2), colours=0)


@_command("sample COUNT")
def _sample(state: State, count: str) -> None:
    """Keep that many of the points, in a draw that is the student's own."""
    data = state.scene.data
    size = checks.whole(words.whole(count), "A sample's size", 1, max(len(data.points), 1))
    rows = _students_rng(state, size).permutation(len(data.points))[:size]
    points.edit(state, data.subset(np.sort(rows)))


def _students_rng(state: State, size: int) -> np.random.RandomState:
    digest = hashlib.sha256(f"{size} {student_key(state.course.student)}".encode()).digest()
    return seeded(int.from_bytes(digest[:4], "big"))


@_command("scene LINK")
def _scene(state: State, link: str) -> None:
    """The lesson progress that the link may hold is its author's, and stays out."""
    fragment = link.strip("<>").rpartition("#")[2]
    if not fragment.startswith(links.PREFIX):
        raise ValueError("That is not a scene link. Copy one from Share.")
    projector = state.projector
    opening.open_document(state, links.from_fragment(fragment), with_answers=False)
    state.projector = projector
    state.seek(state.focus)


@_command("add X Y [X Y ...]")
def _add(state: State, x: str, y: str, *more: str) -> None:
    if len(more) % 2:
        raise ValueError("Every point needs two numbers, x and y.")
    added = np.reshape([words.number(word) for word in (x, y, *more)], (-1, 2))
    points.require_room(state, len(added))
    points.edit(state, state.scene.data.extended(added, 0))


@_command("erase X Y")
def _erase(state: State, x: str, y: str) -> None:
    """The point nearest to that place."""
    state.cloud.require_spread()
    data = state.scene.data
    row = np.hypot(*(data.points[:, :2] - (words.number(x), words.number(y))).T).argmin()
    points.edit(state, data.subset(np.arange(len(data.points)) != row))


@_command("standardise on|off")
def _standardise(state: State, value: str) -> None:
    do(state, "standardise", value=words.switch(value))


@_command("tab NAME")
def _tab(state: State, name: str) -> None:
    do(state, "choose", name="tab", value=words.known(name, "a tab", TABS))


@_command("brush NAME")
def _brush(state: State, name: str) -> None:
    state.param.update(tab="data", brush=words.known(name, "a brush", BRUSHES))


@_command("method NAME")
def _method(state: State, name: str) -> None:
    rule = words.known(name, "a method", RULE_TABS)
    _tab(state, RULE_TABS[rule])
    if len(state.family.menu) > 1:
        do(state, "set_rule", value=rule)


@_command("option NAME VALUE")
def _option(state: State, name: str, value: str) -> None:
    options = desk_options(type(state.model.method), state.variables)
    if not options:
        raise ValueError(f"{state.family.label} has no options. Choose the method first.")
    name = words.known(name, f"an option of {state.family.label}", options)
    readers: dict[type, Callable[[str], object]] = {bool: words.switch, int: words.whole}
    do(state, "set_option", name=name, value=readers.get(options[name].kind, words.number)(value))


@_command("nodes COUNT [random [SEED]]")
def _nodes(state: State, count: str, placing: str = "pca", seed: str = "0") -> None:
    if not state.shape.starts.counted:
        raise ValueError("Only SOM and GSOM have nodes. Choose the method first.")
    nodes = checks.whole(words.whole(count), "Nodes", 1, MAX_NODES)
    chosen = checks.whole(words.whole(seed), "A seed", 0, MAX_SEED)
    cloud = state.cloud
    state.placing = words.known(placing, "a way to place nodes", ("pca", "random"))
    on_axis = state.placing == "pca"
    _start(
        state, pca_start(cloud, nodes) if on_axis else random_start(cloud, nodes, chosen), chosen
    )


@_command("aim ANGLE [ANGLE]")
def _aim(state: State, angle: str, second: str | None = None) -> None:
    starts = state.shape.starts
    if starts.counted or (second and not starts.aimed):
        raise ValueError("PCA is aimed by one angle, and a network by one for each unit.")
    angles = np.array([_angle(state, word) for word in (angle, second) if word])
    _start(state, _directions(angles) if starts.aimed else _across_centroid(state, angles[0]))


@_command("line ANGLE")
def _line(state: State, angle: str) -> None:
    state.commit(replace(state.scene, line=_across_centroid(state, _angle(state, angle))))
    _show(state, "own_line")


@_command("show OVERLAY [OVERLAY ...]")
def _show(state: State, name: str, *more: str) -> None:
    _switch_overlays(state, (name, *more), on=True)


@_command("hide OVERLAY [OVERLAY ...]")
def _hide(state: State, name: str, *more: str) -> None:
    _switch_overlays(state, (name, *more), on=False)


@_command("learn [again]")
def _learn(state: State, again: str = "") -> None:
    """From the start whatever has been learnt before or, with `again`, on from the last step."""
    if again and words.known(again, "a way to learn", ["again"]) and state.model.legs:
        # The action would wait for the run before, which may not have been computed yet.
        learning.begin_learning(state, state.model.with_leg())
        return
    do(state, "restart")
    if len(state.model.start) == 0:
        cloud = state.cloud
        _start(state, state.model.method.default_start(cloud, 0))
    do(state, "learn")


@_command("step NUMBER")
def _step(state: State, number: str) -> None:
    key = state.focus
    do(state, "show_step", key=key, step=MAX_RECORDS if number == "last" else words.whole(number))
    state.play_from.pop(key, None)
    state.cue = Cue(key, state.steps[key], play=False)


@_command("tries COUNT")
def _tries(state: State, count: str) -> None:
    do(state, "choose", name="tries", value=words.whole(count))


@_command("compare COUNT")
def _compare(state: State, count: str) -> None:
    _tries(state, count)
    with same_for_everyone(state):
        do(state, "compare_starts")


def _switch_overlays(state: State, names: tuple[str, ...], on: bool) -> None:
    for name in names:
        do(state, "choose", name=words.known(name, "an overlay", OVERLAYS), value=on)


def _start(state: State, start: Points, seed: int = 0) -> None:
    state.commit_model(Model(state.model.method, start, seed))


def _angle(state: State, word: str) -> float:
    """Degrees anticlockwise from the x axis or, as in `axis+80`, from the first principal axis."""
    if not state.lens.planar:
        raise ValueError("An angle needs data with two variables.")
    word = word.lower().removesuffix("°")
    if not word.startswith("axis"):
        return words.number(word)
    x, y = state.cloud.axes.directions[0]
    return math.degrees(math.atan2(y, x)) + words.number(word.removeprefix("axis") or "0")


def _directions(degrees: Points) -> Points:
    """Rounded, so that 90° is exactly vertical."""
    radians = np.radians(degrees)
    return np.column_stack([np.cos(radians), np.sin(radians)]).round(15)


def _across_centroid(state: State, degrees: float) -> Points:
    reach = _directions(np.array([degrees + 180, degrees])) * HANDLE_REACH / state.scene.frame.scale
    ends: Points = state.cloud.centre + reach
    return ends
