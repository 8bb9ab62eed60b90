"""The stored form of a scene, as docs/scenes.md describes it."""

from dataclasses import asdict, astuple, dataclass, field, replace
from typing import Any

from pcasom.engine import Points

from ..display.frame import LARGEST_SCALE, Frame
from ..display.lens import FIRST_TURN, DeskAxis, Projection
from ..families import FAMILIES, Families, fitted
from . import checks, data_format, model_format
from .course import Course
from .model_format import Document
from .run import MAX_RECORDS
from .scene import MAX_PINS, MAX_SLIDES, Model, Scene, Slide, Working
from .settings import DEFAULT_SETTINGS, SETTINGS, checked_setting
from .signals import ShownSlide
from .state import State
from .study import Study

FORMAT = "pcasom scene"
VERSION = 2
LONGEST_SLIDE = 32_000


@dataclass(frozen=True)
class Stored:
    """A checked document."""

    scene: Scene
    settings: dict[str, Any] = field(default_factory=dict)
    steps: dict[str, int] = field(default_factory=dict)
    course: Course | None = None
    study: Study | None = None
    #: The families that the visitor had set learning when the browser kept this.
    learning: tuple[str, ...] = ()
    slides: tuple[Slide, ...] = ()
    slide: ShownSlide | None = None


def encode(state: State, *, checkpoint: bool = False, answers: bool = True) -> Document:
    """A checkpoint leaves the points to its caller, and notes where each history ends."""
    document = encode_scene(state.scene, without_points=checkpoint)
    for key, model in state.scene.models.items():
        if checkpoint and model.legs and (state.runs[key].done or model.end is not None):
            end = state.last_start(key)
            if end.size <= data_format.MOST_LISTED_NODES:  # it is sent again at every step
                document["models"][key]["end"] = end.tolist()
        if checkpoint and state.runs[key].is_learning:
            document["models"][key]["learning"] = True
    return document | {
        "steps": state.steps,
        "slides": [asdict(slide) for slide in state.slides],
        "slide": state.slide if checkpoint else None,
        "study": state.study and asdict(state.study.plan),
        "view": {name: getattr(state, name) for name in SETTINGS},
        "lessons": state.course.encode() if answers else state.course.encode_unanswered(),
    }


def encode_scene(scene: Scene, *, without_points: bool) -> Document:
    """The part that undo restores."""
    encode_data = data_format.described if without_points else data_format.encode
    return {
        "format": FORMAT,
        "version": VERSION,
        "data": {"standard": scene.source} if scene.source else encode_data(scene.data),
        "axes": [axis.key for axis in scene.projection.axes],
        "turn": scene.projection.turn,
        "frame": astuple(scene.own_frame),
        "standard_frame": scene.standard_frame and astuple(scene.standard_frame),
        "models": {key: model_format.encode_model(model) for key, model in scene.models.items()},
        "pins": [model_format.encode_pin(pin) for pin in scene.pins],
        "line": None if scene.line is None else scene.line.tolist(),
    }


def decode(document: object, families: Families = FAMILIES) -> Stored:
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
        return _decode(from_version_1(document) if version == 1 else document, families)
    except ValueError as fault:
        raise ValueError(f"This scene is damaged. {fault}") from fault


def from_version_1(document: Document) -> Document:
    """Version 1 had two variables, with a key for the name of each, and no Follow."""
    data = dict(checks.mapping(document.get("data", {}), "“data”"))
    if "standard" not in data:
        data["names"] = [data.pop("x_name", "x"), data.pop("y_name", "y")]
    view = {"follow": False} | checks.mapping(document.get("view", {}), "“view”")
    return document | {"version": 2, "data": data, "view": view}


def _decode(document: Document, families: Families) -> Stored:
    def section(name: str) -> Document:
        return checks.mapping(document.get(name, {}), f"“{name}”")

    data, source = data_format.decode(section("data"))
    variables, entries = data.variables, section("models")
    standard_frame = _decode_frame(document.get("standard_frame"))
    working = Working(data, standard_frame is not None)
    models = {key: Model(fitted(m.method, variables)) for key, m in Scene().models.items()}
    for key, entry in entries.items():
        family = families[checks.choice(key, "A method", families)]
        models[key] = model_format.decode_model(family, checks.mapping(entry, "A method"), working)
    pins = checks.listing(document.get("pins", []), "“pins”", MAX_PINS)
    line = document.get("line")
    scene = Scene(
        data,
        source,
        _decode_frame(document.get("frame")) or Frame(),
        standard_frame,
        models,
        tuple(
            model_format.decode_pin(checks.mapping(pin, "A pin"), families, variables)
            for pin in pins
        ),
        None if line is None or variables > 2 else _decode_line(line),
        _decode_projection(document, Projection.first(data), variables),
    )
    scene = scene.framed(working)
    settings = {name: checked_setting(name, value) for name, value in section("view").items()}
    steps = {
        checks.choice(key, "A method", families): checks.whole(step, "A step", 0, MAX_RECORDS)
        for key, step in section("steps").items()
    }
    plan = None if document.get("study") is None else model_format.decode_plan(section("study"))
    course = None if document.get("lessons") is None else Course.decode(document["lessons"])
    learning = tuple(key for key, entry in entries.items() if entry.get("learning") is True)
    study = None if plan is None else Study(plan, scene, working)
    slides = tuple(
        map(_decode_slide, checks.listing(document.get("slides", []), "“slides”", MAX_SLIDES))
    )
    slide = None if document.get("slide") is None else _decode_shown(document["slide"], len(slides))
    return Stored(scene, DEFAULT_SETTINGS | settings, steps, course, study, learning, slides, slide)


def _decode_shown(entry: object, count: int) -> ShownSlide:
    number, step, *_ = *checks.listing(entry, "“slide”", 2), None, None
    return ShownSlide(
        checks.whole(number, "The slide", 0, count - 1),
        checks.whole(step, "Its step", 0, MAX_RECORDS),
    )


def _decode_slide(entry: object) -> Slide:
    slide = checks.mapping(entry, "A slide")
    title = checks.text(slide.get("title"), "A slide's title", 200)
    return Slide(title, checks.text(slide.get("fragment"), "A slide", LONGEST_SLIDE))


def _decode_projection(document: Document, usual: Projection, variables: int) -> Projection:
    if variables == 2 or "axes" not in document:
        return usual
    keys = checks.listing(document["axes"], "“axes”", 3)
    spin, lean, *_ = *checks.listing(document.get("turn", FIRST_TURN), "“turn”", 2), None, None
    turn = checks.number(spin, "A turn", -180, 180), checks.number(lean, "A lean", -90, 90)
    return replace(Projection.of([DeskAxis.named(key, variables) for key in keys]), turn=turn)


def _decode_frame(entry: object) -> Frame | None:
    if entry is None:
        return None
    x, y, scale, *_ = *checks.listing(entry, "A frame", 3), None, None, None
    return Frame(
        checks.number(x, "A frame's x"),
        checks.number(y, "A frame's y"),
        checks.number(scale, "A frame's scale", 1 / LARGEST_SCALE, LARGEST_SCALE),
    )


def _decode_line(entry: object) -> Points:
    line = checks.places(entry, "line's ends", 2)
    if len(line) < 2 or (line[0] == line[1]).all():
        raise ValueError("A line needs two different places.")
    return line
