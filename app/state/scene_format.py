"""The stored form of a scene, as docs/scenes.md describes it."""

from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, field
from typing import Any

import numpy as np

from pcasom.datasets import COLOURS, MAX_POINTS, PLANAR, PointSet
from pcasom.engine import MAX_NODES, MAX_SEED, MAX_TRIES, Method

from ..display.frame import LARGEST_SCALE, Frame
from . import checks
from .course import Course
from .families import FAMILIES, Family, rule_name
from .run import MAX_RECORDS
from .scene import MAX_LEGS, MAX_PINS, Leg, Model, Pin, Scene, Working
from .settings import DEFAULT_SETTINGS, SETTINGS, checked_setting
from .state import State
from .study import Plan, Study

FORMAT = "pcasom scene"
VERSION = 1
LONGEST_NAME = 40_000  # past a spreadsheet's longest cell

Document = dict[str, Any]


@dataclass(frozen=True)
class Stored:
    """A checked document."""

    scene: Scene
    settings: dict[str, Any] = field(default_factory=dict)
    steps: dict[str, int] = field(default_factory=dict)
    course: Course | None = None
    study: Study | None = None


def encode(state: State, *, checkpoint: bool = False, answers: bool = True) -> Document:
    """A checkpoint leaves the points to its caller, and notes where each history ends."""
    document = encode_scene(state.scene, without_points=checkpoint)
    for key, model in state.scene.models.items():
        if checkpoint and model.legs and (state.runs[key].done or model.end is not None):
            document["models"][key]["end"] = state.last_start(key).tolist()
    return document | {
        "steps": state.steps,
        "study": state.study and asdict(state.study.plan),
        "view": {name: getattr(state, name) for name in SETTINGS},
        "lessons": state.course.encode() if answers else state.course.encode_unanswered(),
    }


def encode_scene(scene: Scene, *, without_points: bool) -> Document:
    """The part that undo restores."""
    data = {"standard": scene.source} if scene.source else _encode_data(scene.data, without_points)
    return {
        "format": FORMAT,
        "version": VERSION,
        "data": data,
        "frame": astuple(scene.own_frame),
        "standard_frame": scene.standard_frame and astuple(scene.standard_frame),
        "models": {key: _encode_model(model) for key, model in scene.models.items()},
        "pins": [{**vars(pin), "places": pin.places.tolist()} for pin in scene.pins],
        "line": None if scene.line is None else scene.line.tolist(),
    }


def _encode_data(data: PointSet, names_only: bool) -> Document:
    names = {
        "x_name": data.x_name,
        "y_name": data.y_name,
        "colour_name": data.colour_name,
        "colour_labels": data.colour_labels,
    }
    if names_only:
        return names
    return {**names, "points": data.points.tolist(), "colours": "".join(map(str, data.colours))}


def _encode_method(method: Method) -> Document:
    return {"rule": rule_name(method), "options": asdict(method)}


def _encode_model(model: Model) -> Document:
    runs = [
        {**_encode_method(leg.method), "seed": leg.seed, "stopped_after": leg.stopped_after}
        for leg in model.legs
    ]
    start = model.start.tolist()
    return {**_encode_method(model.method), "start": start, "seed": model.seed, "runs": runs}


def decode(document: object) -> Stored:
    """Check all of a document before any of it is used."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError("This is not a scene of this applet.")
    version = checks.whole(document.get("version"), "A scene's version", 1, 10**9)
    if version > VERSION:
        raise ValueError(
            f"This scene comes from a newer applet (format {version}; this one reads up to "
            f"{VERSION}). Open it where it was made, or update pcasom."
        )
    try:
        return _decode(document)
    except ValueError as fault:
        raise ValueError(f"This scene is damaged. {fault}") from fault


def _decode(document: Document) -> Stored:
    def section(name: str) -> Document:
        return checks.mapping(document.get(name, {}), f"“{name}”")

    data, source = _decode_data(section("data"))
    own_frame = _decode_frame(document.get("frame")) or Frame()
    standard_frame = _decode_frame(document.get("standard_frame"))
    models = dict(Scene().models)
    for key, entry in section("models").items():
        family = FAMILIES[checks.choice(key, "A method", FAMILIES)]
        models[key] = _decode_model(family, checks.mapping(entry, "A method"))
    pins = checks.listing(document.get("pins", []), "“pins”", MAX_PINS)
    line = document.get("line")
    scene = Scene(
        data,
        source,
        own_frame.holding(data.points),
        standard_frame and standard_frame.holding(Working(data.points, True).points),
        models,
        tuple(_decode_pin(checks.mapping(pin, "A pin")) for pin in pins),
        None if line is None else _decode_line(line),
    )
    settings = {name: checked_setting(name, value) for name, value in section("view").items()}
    steps = {
        checks.choice(key, "A method", FAMILIES): checks.whole(step, "A step", 0, MAX_RECORDS)
        for key, step in section("steps").items()
    }
    study = None if document.get("study") is None else _decode_study(section("study"), scene)
    course = None if document.get("lessons") is None else Course.decode(document["lessons"])
    return Stored(scene, DEFAULT_SETTINGS | settings, steps, course, study)


def _decode_data(entry: Mapping[str, Any]) -> tuple[PointSet, str]:
    if "standard" in entry:
        name = checks.choice(entry["standard"], "The standard set", PLANAR)
        return PLANAR[name].load(), name
    points = checks.places(entry.get("points", []), "points", MAX_POINTS)
    digits = checks.text(entry.get("colours", "0" * len(points)), "“colours”", MAX_POINTS)
    colours = np.frombuffer(digits.encode(), np.uint8) - np.uint8(ord("0"))
    if (colours >= COLOURS).any():
        raise ValueError(f"Every point needs one colour, from 0 to {COLOURS - 1}.")
    x_name, y_name, colour_name = (
        checks.text(entry.get(key, default), "A column's name", LONGEST_NAME)
        for key, default in (("x_name", "x"), ("y_name", "y"), ("colour_name", ""))
    )
    labels = tuple(
        checks.text(label, "A colour's label", LONGEST_NAME)
        for label in checks.listing(entry.get("colour_labels", []), "“colour_labels”", COLOURS)
    )
    return PointSet(points, colours, x_name, y_name, colour_name, labels), ""


def _decode_frame(entry: object) -> Frame | None:
    if entry is None:
        return None
    x, y, scale, *_ = *checks.listing(entry, "A frame", 3), None, None, None
    return Frame(
        checks.number(x, "A frame's x"),
        checks.number(y, "A frame's y"),
        checks.number(scale, "A frame's scale", 1 / LARGEST_SCALE, LARGEST_SCALE),
    )


def _decode_method(family: Family, entry: Document) -> Method:
    options = checks.mapping(entry.get("options", {}), "“options”")
    return family.method(entry.get("rule", next(iter(family.named_rules))), options)


def _decode_seed(entry: Document) -> int:
    return checks.whole(entry.get("seed", 0), "A seed", 0, MAX_SEED)


def _decode_stop(entry: Document) -> int | None:
    count = entry.get("stopped_after")
    return None if count is None else checks.whole(count, "“stopped_after”", 0, MAX_RECORDS)


def _decode_model(family: Family, entry: Document) -> Model:
    legs = []
    for run in checks.listing(entry.get("runs", []), "“runs”", MAX_LEGS):
        stopped = _decode_stop(checks.mapping(run, "A run"))
        legs.append(Leg(_decode_method(family, run), _decode_seed(run), stopped))
    start = checks.places(entry.get("start", []), "nodes", family.starts.most)
    end = checks.places(entry["end"], "nodes", family.starts.most) if "end" in entry else None
    return Model(_decode_method(family, entry), start, _decode_seed(entry), tuple(legs), end)


def _decode_study(entry: Document, scene: Scene) -> Study:
    plan = Plan(
        checks.choice(entry.get("family"), "A comparison's method", FAMILIES),
        checks.whole(entry.get("nodes"), "A comparison's nodes", 1, MAX_NODES),
        checks.whole(entry.get("tries"), "A comparison's starts", 1, MAX_TRIES),
        _decode_seed(entry),
        _decode_stop(entry),
    )
    return Study(plan, scene, Working(scene.data.points, scene.standardised))


def _decode_line(entry: object) -> Any:
    line = checks.places(entry, "line's ends", 2)
    if len(line) < 2 or (line[0] == line[1]).all():
        raise ValueError("A line needs two different places.")
    return line


def _decode_pin(entry: Document) -> Pin:
    key = checks.choice(entry.get("family"), "A pin's method", FAMILIES)
    if FAMILIES[key].starts.counted:
        places = checks.places(entry.get("places"), "nodes", MAX_NODES)
    else:
        places = _decode_line(entry.get("places"))
    if len(places) == 0:
        raise ValueError("A pin needs at least one node.")
    return Pin(key, checks.text(entry.get("label"), "A pin's label", 80), places)
