"""Opening a scene: from a link, a file, plain query parameters or the example."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from urllib.parse import parse_qsl

from pcasom.engine import PCA, SOM, pca_start

from ...families import FAMILIES, desk_options
from .. import checks, links, scene_format
from ..batching import as_one_change, same_for_everyone
from ..embedding import Embedding, Mistakes, listed, switch
from ..overlays import OVERLAYS
from ..scene import MAX_SLIDES, Model, Scene, Slide
from ..settings import DEFAULT_SETTINGS
from ..state import State
from ..undo import UndoStack
from . import learning, looking, points, starting
from .registry import action


def _joined(own: tuple[Slide, ...], brought: tuple[Slide, ...]) -> tuple[Slide, ...]:
    slides = (*own, *(slide for slide in brought if slide not in own))
    if len(slides) > MAX_SLIDES:
        raise ValueError(f"With this scene's slides there would be over {MAX_SLIDES}. Remove some.")
    return slides


def open_document(
    state: State, document: object, *, with_answers: bool = True, own: bool = False
) -> None:
    """With `own`, the document is the work that this browser kept."""
    stored = scene_format.decode(document, state.families)
    slides = _joined(state.slides, stored.slides)
    if with_answers and stored.course:
        state.course = state.course.showing(stored.course, trusted=own)
    state.commit(stored.scene)
    state.param.update(**stored.settings, steps=stored.steps, study=stored.study)
    state.param.update(slides=slides, slide=stored.slide)
    for key in stored.learning:
        state.runs[key].is_replay = False


@action
def play_example(state: State) -> None:
    points.require_unlocked(state)
    scene = points.with_standard(state.scene, "horseshoe")
    cloud = scene.data.points
    line = Model(PCA(), pca_start(cloud, 2)).with_leg()
    chain = Model(SOM(radius=2), pca_start(cloud, 20)).with_leg()
    state.commit(scene.with_model("pca", line).with_model("som", chain))
    looking.choose(state, "tab", "som")
    state.play()
    state.say("PCA's line is the best straight one. A chain starts on it, and bends to do better.")


def open_address(
    state: State,
    query: str,
    fragment: str,
    checkpoint: object = None,
    open_lesson: Callable[[str], None] | None = None,
) -> None:
    """Begin a visit. Work kept by the browser wins over what the address first asked for.

    All that is right in the address takes effect, and then one refusal names what was wrong.
    """
    fields = dict(parse_qsl(query, keep_blank_values=True, max_num_fields=200))
    linked, mistakes = fragment.startswith(links.PREFIX), Mistakes()
    if "lesson" not in fields and ("data" in fields or linked):
        state.opening = fields, fragment
    embedding = Embedding.from_query(fields, mistakes)
    if checkpoint is not None:
        with mistakes.noted():
            open_document(state, checkpoint, own=True)
    else:
        if open_lesson and "lesson" in fields and not linked:
            with mistakes.noted():
                open_lesson(fields["lesson"])
        _open_as_asked(state, fields, fragment, embedding, mistakes, with_answers=True)
    state.embedding, state.undo_stack = embedding, UndoStack()
    _keep_to_shown_tabs(state, embedding)
    mistakes.refuse()


@action
def start_again(state: State) -> None:
    """Return to the scene that the address asks for, which a reload does not."""
    if state.opening is None:
        raise ValueError("This page's address holds no scene to return to.")
    projector, mistakes = state.projector, Mistakes()
    with as_one_change(state):
        state.show(Scene())
        state.param.update(**DEFAULT_SETTINGS)
        _open_as_asked(state, *state.opening, state.embedding, mistakes, with_answers=False)
        if len(state.scene.data.points) == 0:  # an empty desk is not worth the visitor's work
            mistakes.refuse()
    state.projector = projector
    _keep_to_shown_tabs(state, state.embedding)
    mistakes.refuse()


def _keep_to_shown_tabs(state: State, embedding: Embedding) -> None:
    tabs = embedding.shown_tabs
    if state.focus not in tabs:
        state.focus = next((tab for tab in tabs if tab in FAMILIES), state.focus)
    if state.tab not in tabs:
        looking.choose(state, "tab", state.focus if state.focus in tabs else tabs[0])


def _open_as_asked(
    state: State,
    fields: Mapping[str, str],
    fragment: str,
    embedding: Embedding,
    mistakes: Mistakes,
    *,
    with_answers: bool,
) -> None:
    with same_for_everyone(state):
        if fragment.startswith(links.PREFIX):
            with mistakes.noted():
                open_document(state, links.from_fragment(fragment), with_answers=with_answers)
            _keep_to_shown_tabs(state, embedding)
        else:
            _follow_fields(state, fields, ("data", "standardise", "axes", "method"), mistakes)
            if "method" not in fields:  # options and nodes are then for the method on show
                _keep_to_shown_tabs(state, embedding)
            options = desk_options(type(state.model.method), state.variables)
            _follow_fields(state, fields, (*options, "start", "nodes", "projector"), mistakes)
            for overlay in listed(fields, "show", OVERLAYS, mistakes):
                looking.choose(state, overlay, True)
            if "start" in fields and "nodes" not in fields and state.working.cloud:
                with mistakes.noted():
                    _place_usual_start(state)
            _keep_to_shown_tabs(state, embedding)
        if embedding.autoplay and state.working.cloud:
            with mistakes.noted():
                _play(state)


def _play(state: State) -> None:
    if not state.model.legs:
        learning.learn(state)
        state.notice = None  # the visitor pressed nothing, and the data's credit belongs there
    state.play()


def _follow_fields(
    state: State, fields: Mapping[str, str], names: Iterable[str], mistakes: Mistakes
) -> None:
    for name in names:
        if name in fields:
            with mistakes.noted():
                _follow_field(state, name, fields[name].lower())


def _follow_field(state: State, name: str, word: str) -> None:
    match name:
        case "data":
            points.load_standard(state, word)
        case "standardise":
            points.standardise(state, switch(word, name))
        case "method":
            _choose_method(state, word)
        case "start":
            looking.choose(state, "placing", word)
        case "nodes":
            starting.set_nodes(state, _number(word))
        case "axes":
            looking.show_axes(state, word.split(","))
        case "projector":
            looking.choose(state, name, switch(word, name))
        case _:
            is_switch = desk_options(type(state.model.method), state.variables)[name].kind is bool
            starting.set_option(state, name, switch(word, name) if is_switch else _number(word))


def _place_usual_start(state: State) -> None:
    """As `start` asks, with as many nodes as Learn would choose."""
    count = len(state.model.method.default_start(state.cloud))
    if state.shape.starts.counted:
        starting.set_nodes(state, count)
        return
    for _ in range(1 if state.shape.starts.has_recipes else count):
        (starting.random_init if state.placing == "random" else starting.pca_init)(state)


def _choose_method(state: State, name: str) -> None:
    homes = {rule: key for key, family in state.families.items() for rule in (key, *family.menu)}
    key = homes[checks.choice(name, "“method”", homes)]
    looking.choose(state, "tab", key)
    if name != key:
        starting.set_rule(state, name)


def _number(word: str) -> object:
    """The number that a word spells, or else the word, for the check that follows to refuse."""
    with suppress(ValueError):
        return int(word)
    with suppress(ValueError):
        return float(word)
    return word
