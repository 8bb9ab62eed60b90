"""A broken line through nodes, as SOM and GSOM have."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType

import htpy as h
import numpy as np

from pcasom.datasets import nearest_within
from pcasom.engine import (
    SOM,
    ChainMethod,
    ChainStep,
    Cloud,
    Method,
    Points,
    chain_length,
    owners,
    topographic_error,
)

from ..display.charts import tick_legend
from ..display.figures import number
from ..display.marks import INK, REACH, Style, Track, segments
from .context import Context
from .nodes import NodeShape
from .reading import Reading
from .shape import Figure, Note

RISEN = (
    "The FVU has risen, because neighbours pull the chain's ends inwards. "
    "More nodes, or a smaller radius, would fit closer."
)


def _reversals(steps: Sequence[ChainStep], cloud: Cloud) -> int:
    """How often the owner's number changes direction, along points that come in order."""
    moves = np.sign(np.diff(owners(cloud, steps[-1].nodes)))
    return int(np.count_nonzero(np.diff(moves[moves != 0])))


FIGURES: dict[str, Figure[ChainStep]] = {
    "length": Figure("Chain length", lambda steps, _: chain_length(steps[-1].nodes)),
    "topographic_error": Figure(
        "Topographic error",
        lambda steps, cloud: topographic_error(cloud, steps[-1].nodes),
        "%",
        "The share of points whose two nearest nodes are not neighbours in the chain",
    ),
    "reversals": Figure("Reversals", _reversals, "count"),
}


class Chain(NodeShape[ChainStep]):
    record = ChainStep
    figures = MappingProxyType(FIGURES)
    owners_hint = f"{NodeShape.owners_hint} Point at one for its neighbourhood weights."
    knobs = MappingProxyType({"radius": "Radius"})
    facts = ("length", "topographic_error")

    def style(self, context: Context, count: int) -> Style:
        return context.look.joined_nodes(count)

    def pinned(self, places: Points, method: Method) -> ChainStep:
        return ChainStep(places)

    def outline(self, step: ChainStep, context: Context) -> Points:
        return context.lens.to_desk(step.nodes)

    def overlay_tracks(
        self, overlay: str, context: Context, seen: Reading[ChainStep] | None
    ) -> Iterator[Track]:
        yield from super().overlay_tracks(overlay, context, seen)
        if overlay == "owners" and seen and (growth := seen.step.growth):
            to_desk = context.lens.to_desk
            candidates = to_desk(growth.candidates)
            ends = to_desk(seen.step.nodes[[1, -1] if growth.chosen == 0 else [0, -2]])
            yield Track.still(Style(INK, 1.2, (2, 3)), segments(ends, candidates).reshape(-1, 2))
            yield Track.still(replace(context.look.nodes(), colour=INK, alpha=0.55), candidates)

    def overlay_notes(
        self, overlay: str, context: Context, seen: Reading[ChainStep] | None
    ) -> Iterator[Note]:
        """Neighbourhood weights round the node under the pointer, and a growth's two loads."""
        if overlay != "owners" or seen is None:
            return
        method, pointer, to_desk = seen.context.method, context.pointer, context.lens.to_desk
        nodes = to_desk(seen.step.nodes)
        pointed = None if pointer is None else nearest_within(nodes, pointer, REACH)
        if pointed is not None and isinstance(method, ChainMethod):
            weights = method.neighbourhood(len(nodes))[pointed]
            yield from ((nodes[near], number(weights[near])) for near in np.flatnonzero(weights))
        if growth := seen.step.growth:
            for end, spot in enumerate(to_desk(growth.candidates)):
                yield spot, f"load {number(growth.loads[end])}{' ✓' * (end == growth.chosen)}"

    def remark(self, seen: Reading[ChainStep]) -> str:
        method = seen.context.method
        pulls = isinstance(method, SOM) and method.radius > 0
        worse = pulls and seen.run.fvu[-1] > 1.01 * seen.run.fvu[0]
        first, last = seen.steps[0].nodes, seen.steps[-1].nodes
        return RISEN if worse and chain_length(last) < chain_length(first) else ""

    def curve_legend(self, steps: Sequence[ChainStep]) -> h.Node:
        return tick_legend("a node was added") if any(step.mark for step in steps) else None
