"""A network's live diagram."""

from collections.abc import Iterator, Sequence

import htpy as h
import numpy as np

from pcasom.engine import NeuralMethod, NeuralStep

from ...display.charts import WIDTH
from ...display.controls import card
from ...display.figures import fixed
from ...display.marks import INK
from ...display.svg import label, shape
from ..reading import Reading

UNIT_COLOURS = ("#7a35c9", "#c2570a", "#0b7f8c", "#b0246f", "#557a12", "#3554c7")
INPUT_X, UNIT_X, ROWS, RADIUS = 22, 190, (16.0, 66.0), 12


def link_texts(steps: Sequence[NeuralStep]) -> dict[str, list[str]]:
    """Each link's weight and thickness, for a network small enough to have a diagram."""
    links: dict[str, list[float]] = {}
    for step in filter(_has_diagram, steps):
        for (unit, source), weight in np.ndenumerate(step.weights):
            links.setdefault(f"w{unit}{source}", []).append(float(weight))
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


def _has_diagram(step: NeuralStep) -> bool:
    return all(size <= len(ROWS) for size in step.weights.shape)


def network_card(seen: Reading[NeuralStep]) -> h.Node:
    method, last = seen.context.method, seen.steps[-1]
    if not (isinstance(method, NeuralMethod) and _has_diagram(last)):
        return None
    summary = ("online" if method.online else "batch") + ", not centred" * (not method.centring)
    title = "Diagram of the network"
    frame = h.svg(".chart", viewBox=f"0 0 {WIDTH} 82", role="img", aria_label=title)
    return card(
        "Network", frame[_diagram(seen.context.key, last)], corner=h.span(".muted")[summary]
    )


def _link(key: str, slot: str, path: str, colour: str, x: float, y: float) -> h.Node:
    """The player sets a link's thickness and its label from the film."""
    return [
        h.path(d=path, stroke=colour, fill="none", opacity="0.55", data_live=f"{key}.{slot}-style"),
        label("", x, y + 4, "middle", class_="weight", data_live=f"{key}.{slot}"),
    ]


def _neuron(name: str, x: float, y: float, colour: str) -> h.Node:
    disc = shape(h.circle, cx=x, cy=y, r=RADIUS, fill="#fff", stroke=colour, stroke_width=1.6)
    return [disc, label(name, x, y + 4, "middle", class_="name")]


def _diagram(key: str, step: NeuralStep) -> Iterator[h.Node]:
    heights = ROWS if len(step.weights) > 1 else (sum(ROWS) / 2,)
    for unit, y in enumerate(heights):
        for source, from_y in enumerate(ROWS):
            share = 0.4 if y == from_y or len(heights) == 1 else 0.72
            place = INPUT_X + share * (UNIT_X - INPUT_X), from_y + share * (y - from_y)
            path = f"M{INPUT_X} {from_y}L{UNIT_X} {y}"
            yield _link(key, f"w{unit}{source}", path, UNIT_COLOURS[unit], *place)
    if step.lateral is not None and len(heights) > 1:
        arc = f"M{UNIT_X} {ROWS[0]}c42 6 42 44 14 50m6-6l-6 6 8 2"
        yield _link(key, "lateral", arc, INK, UNIT_X + 58, 47)
        yield label("lateral", UNIT_X + 58, 37, "middle")
    for name, y in zip("xy", ROWS, strict=True):
        yield _neuron(name, INPUT_X, y, INK)
    for name, y, colour in zip(("a₁", "a₂"), heights, UNIT_COLOURS, strict=False):
        yield _neuron(name, UNIT_X, y, colour)
