"""A history as the player needs it: every record's marks and texts, sent once."""

from collections.abc import Sequence
from dataclasses import dataclass

from pcasom.engine import ChainStep, NeuralStep, Step
from pcasom.engine.wording import counted

from ..display.figures import fixed, percent
from ..display.marks import Track
from ..state import State
from .model_marks import model_tracks


@dataclass(frozen=True)
class Film:
    records: int
    step: int
    tracks: list[Track]
    #: For each slot, its text (or, for a slot that ends in "style", its CSS) at each record.
    texts: dict[str, list[str]]


def film(state: State, key: str) -> Film:
    """While a run is still learning, its film is its latest record alone."""
    run = state.runs[key]
    first = 0 if run.done else max(len(run.steps) - 1, 0)
    steps = run.steps[first:]
    texts = {
        "fvu": [percent(fvu) for fvu in run.fvu[first:]] or [percent(None)],
        "caption": [step.caption for step in steps],
        "ending": [""] * (len(steps) - 1) + [run.stop * run.done],
        "nodes": [counted(len(s.nodes), "node") for s in steps if isinstance(s, ChainStep)],
        **_network_texts(steps),
    }
    step = state.step_on_view(key) - first
    return Film(len(steps), step, model_tracks(state, key, steps), texts)


def _network_texts(steps: Sequence[Step]) -> dict[str, list[str]]:
    links: dict[str, list[float]] = {}
    for step in steps:
        if isinstance(step, NeuralStep):
            for unit, row in enumerate(step.weights.tolist()):
                for source, weight in enumerate(row):
                    links.setdefault(f"w{unit}{source}", []).append(weight)
            if step.lateral is not None and len(step.lateral) > 1:
                links.setdefault("lateral", []).append(float(step.lateral[1, 0]))
    texts = {name: [fixed(weight) for weight in weights] for name, weights in links.items()}
    for name, weights in links.items():
        texts[f"{name}-style"] = [
            f"stroke-width:{0.6 + 4 * min(abs(weight), 1.5):.1f}"
            + (";stroke-dasharray:5 3" if weight < 0 else "")
            for weight in weights
        ]
    return texts
