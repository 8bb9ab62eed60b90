"""Scenes that a lecturer has lined up, to step through with a clicker."""

from pcasom.datasets import STANDARD

from .. import checks, links, scene_format
from ..run import MAX_RECORDS
from ..scene import MAX_SLIDES, Slide
from ..signals import ShownSlide
from ..state import State
from . import opening
from .registry import action

TOO_LARGE = "This scene has too many points to be a slide. Save it as a scene file instead."


def _title(state: State) -> str:
    source, run = STANDARD.get(state.scene.source), state.run
    data = source.label if source else f"{len(state.working.points):,} points"
    if not run.legs:
        return data
    return f"{state.model.method.title} on {data}, step {state.step_on_view(state.focus):,}"


def _index(state: State, index: object) -> int:
    if not state.slides:
        raise ValueError("There are no slides yet. Add one first.")
    return checks.whole(index, "The slide", 0, len(state.slides) - 1)


@action
def add_slide(state: State) -> None:
    if len(state.slides) == MAX_SLIDES:
        raise ValueError(f"There is room for {MAX_SLIDES} slides. Remove one first.")
    state.await_replay(state.focus)
    document = scene_format.encode(state, answers=False)
    del document["lessons"], document["slides"]
    fragment = links.to_fragment(document)
    if fragment is None:
        raise ValueError(TOO_LARGE)
    state.slides = (*state.slides, Slide(_title(state), fragment))


@action
def remove_slide(state: State, index: object) -> None:
    at = _index(state, index)
    state.param.update(slides=state.slides[:at] + state.slides[at + 1 :], slide=None)


@action
def raise_slide(state: State, index: object) -> None:
    """Move it one place nearer to the front."""
    at, slides = _index(state, index), list(state.slides)
    slides.insert(max(at - 1, 0), slides.pop(at))
    state.param.update(slides=tuple(slides), slide=None)


@action
def show_slide(state: State, index: object, present: object = False) -> None:
    """Undo brings back the desk that it replaces."""
    at, slides = _index(state, index), state.slides
    projector = checks.flag(present, "“present”") or state.projector
    opening.open_document(state, links.from_fragment(slides[at].fragment), with_answers=False)
    state.param.update(projector=projector, dialog="")
    state.slide = ShownSlide(at, state.steps.get(state.focus, MAX_RECORDS))
    state.seek(state.focus)


@action
def turn_slide(state: State, by: object) -> None:
    wanted = (state.slide.number if state.slide else 0) + checks.whole(by, "The turn", -1, 1)
    if 0 <= wanted < len(state.slides):
        show_slide(state, wanted)
