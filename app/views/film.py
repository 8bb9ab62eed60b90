"""A history as the player needs it: every record's marks and texts, sent once."""

from collections.abc import Sequence
from dataclasses import dataclass

from pcasom.engine import Step

from ..display.figures import percent
from ..display.marks import Track
from ..shapes import shape_of
from ..state import State


@dataclass(frozen=True)
class Film:
    records: int
    step: int
    tracks: list[Track]
    #: For each slot, its text (or, for a slot that ends in "style", its CSS) at each record.
    texts: dict[str, list[str]]


def model_tracks(state: State, key: str, steps: Sequence[Step]) -> list[Track]:
    model, context = state.scene.models[key], state.context(key)
    shape = shape_of(model.method)
    if model.legs and steps:
        return shape.tracks(steps, context)
    return shape.start_tracks(model.start, steps, context) if len(model.start) else []


def posed_tracks(state: State) -> list[Track]:
    """Each model at its step on view, for a cloud that is being turned."""
    shown = {key: state.step_on_view(key) for key in state.runs}
    return [
        track
        for key, index in shown.items()
        for track in model_tracks(state, key, state.runs[key].steps[index : index + 1])
    ]


def film(state: State, key: str) -> Film:
    """While a run is still learning, its film is its latest record alone."""
    run = state.runs[key]
    first = 0 if run.done else max(len(run.steps) - 1, 0)
    steps = run.steps[first:]
    texts = {
        "fvu": [percent(fvu) for fvu in run.fvu[first:]] or [percent(None)],
        "caption": [step.caption for step in steps],
        "ending": [""] * (len(steps) - 1) + [run.stop * run.done],
        **shape_of(state.scene.models[key].method).texts(steps),
    }
    step = state.step_on_view(key) - first
    return Film(len(steps), step, model_tracks(state, key, steps), texts)
