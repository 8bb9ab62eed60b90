"""What all shapes that are made of nodes share."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar, runtime_checkable

import numpy as np

from pcasom.engine import Cloud, NodesStep, Points
from pcasom.engine.wording import counted

from ..display.marks import INK, Style, Track, arrows, point_radius
from .context import Context
from .reading import Reading, sample
from .shape import Shape
from .starts import NodeStart, StartKind

TINTS = ("#f08c00", "#1c9ad6", "#c2549c", "#74b816", "#7950f2", "#0ca6a0", "#a9703b")

N = TypeVar("N", bound=NodesStep)


@runtime_checkable
class Foreseeing(Protocol):
    def next_nodes(self, points: Cloud, nodes: Points) -> Points: ...


class NodeShape(Shape[N]):
    starts: StartKind = NodeStart()
    overlays: tuple[str, ...] = ("residuals", "owners", "formula")
    compares_starts = True

    def size(self, step: N) -> int:
        return len(step.nodes)

    def style(self, context: Context, count: int) -> Style:
        return context.look.nodes(count)

    def start_from(self, step: N, context: Context) -> Points:
        return step.nodes

    def pin_places(self, step: N, context: Context) -> Points:
        return step.nodes

    def tracks(self, steps: Sequence[N], context: Context) -> list[Track]:
        places = context.lens.to_desk(np.concatenate([step.nodes for step in steps]))
        counts = [len(step.nodes) for step in steps]
        return [Track.ragged(self.style(context, counts[-1]), places, counts)]

    def start_tracks(self, start: Points, steps: Sequence[N], context: Context) -> list[Track]:
        return [Track.still(self.style(context, len(start)), context.lens.to_desk(start))]

    def texts(self, steps: Sequence[N]) -> dict[str, list[str]]:
        return {"size": [counted(len(step.nodes), step.noun) for step in steps]}

    def vectors(self, step: N) -> dict[str, Points]:
        return {f"{step.noun} {number}": node for number, node in enumerate(step.nodes, 1)}

    def overlay_tracks(
        self, overlay: str, context: Context, seen: Reading[N] | None
    ) -> Iterator[Track]:
        if overlay != "owners" or seen is None:
            return
        to_desk, rows = context.lens.to_desk, sample(seen.cloud)
        points, owner = to_desk(seen.cloud.points[rows]), seen.owners[rows]
        size = 2 * point_radius(len(points)) + 0.6
        for number, tint in enumerate(TINTS):
            owned = points[owner % len(TINTS) == number]
            yield Track.still(Style(tint, marker="dot", size=size, fill=tint), owned)
        if (coming := self.next_nodes(seen)) is not None:
            tails, tips = to_desk(seen.step.nodes), to_desk(coming)
            moving = np.hypot(*(tips - tails).T) > 1
            shafts = arrows(tails[moving], tips[moving], 7)
            yield Track.still(Style(INK, 1.5), shafts.reshape(-1, 2))

    def next_nodes(self, seen: Reading[N]) -> Points | None:
        """Where the coming update puts the nodes, if one comes."""
        nodes, method = seen.step.nodes, seen.context.method
        if seen.index + 1 < len(seen.steps):
            following = seen.steps[seen.index + 1].nodes
            return following if following.shape == nodes.shape else None
        return method.next_nodes(seen.cloud, nodes) if isinstance(method, Foreseeing) else None
