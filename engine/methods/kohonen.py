"""Kohonen's self-organizing map: nodes on a lattice, with a neighbourhood that shrinks.

With gᵢⱼ the distance between two nodes on the lattice, hᵢⱼ = exp(−gᵢⱼ² / 2σ²).

    batch:   yᵢ ← Σⱼ hᵢⱼzⱼ / Σⱼ hᵢⱼnⱼ,   where node j owns nⱼ points of sum zⱼ
    online:  yᵢ ← yᵢ + α h_ci (x − yᵢ),   where c is the node nearest to the sample x
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from ..arrays import MAX_MAP_NODES, Points, sealed, seeded
from ..cloud import Cloud, Data
from ..explain import maps as explain
from ..explain.nodes import COLLAPSED, SETTLED
from ..fast.online import OnlineMap
from ..fast.owners import Search
from ..fast.smoothing import Smoothing
from ..history import Learning
from ..lattice import Lattice
from ..method import Method
from ..options import option
from ..schedule import Schedule, recorded_times
from ..shapes.lattice import LatticeStep
from ..shapes.nodes import Position, start_nodes
from ..starts import plane_start
from ..step import Start, Step
from .som import moved

SETTLING_STEPS = 20
SMALLEST_RADIUS = 0.1


def shrinking_steps_option() -> int:
    help = "In how many batch steps the radius falls from its first value to its last."
    return option(30, low=1, high=500, label="Shrinking steps", help=help)


def _side(label: str, help: str) -> int:
    return option(10, low=1, high=MAX_MAP_NODES, label=label, help=help)


def _rate(default: float, label: str, help: str) -> float:
    return option(default, low=0.001, high=0.99, label=label, help=help)


@dataclass(frozen=True)
class KohonenMap(Method):
    """A start holds rows × columns nodes, row after row."""

    rows: int = _side("Rows", "A map of one row is a chain, which can be closed into a ring.")
    columns: int = _side("Columns", f"A map has at most {MAX_MAP_NODES:,} nodes in all.")
    hexagonal: bool = option(False, label="Hexagonal", help="Six neighbours a node, not four.")
    ring: bool = option(False, label="Ring", help="Joins the ends of a map of one row.")
    online: bool = option(False, label="Online", help="Learn from one sample at a time.")
    first_radius: float = option(
        0.0,
        high=MAX_MAP_NODES,
        label="First radius",
        help="In steps on the lattice. 0 stands for half the longer side.",
    )
    last_radius: float = option(
        1.0,
        low=SMALLEST_RADIUS,
        high=MAX_MAP_NODES,
        label="Last radius",
        help="Less fits the points more closely; more keeps the map smoother.",
    )
    shrinking_steps: int = shrinking_steps_option()
    samples: int = option(
        10_000, low=1, high=100_000, label="Samples", help="How many points are shown online."
    )
    first_rate: float = _rate(0.5, "First rate", "The share of the way that the first winner goes.")
    last_rate: float = _rate(0.01, "Last rate", "The share of the way that the last winner goes.")

    shape = LatticeStep
    title = "Kohonen map"

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.first_radius < SMALLEST_RADIUS:
            raise ValueError(f"First radius must be 0, or at least {SMALLEST_RADIUS}.")
        _ = self.lattice  # refuses one that is too large

    @cached_property
    def lattice(self) -> Lattice:
        return Lattice(self.rows, self.columns, self.hexagonal, self.ring)

    @cached_property
    def schedule(self) -> Schedule:
        first = self.first_radius or max(self.rows / 2, self.columns / 2, self.last_radius)
        radii = first, self.last_radius
        if self.online:
            return Schedule(self.samples, radii, (self.first_rate, self.last_rate))
        return Schedule(self.shrinking_steps, radii)

    def default_start(self, points: Data, seed: int = 0) -> Points:
        return plane_start(points, self.rows, self.columns, self.hexagonal, self.ring)

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        """From a record of the same schedule, the radius goes on from where it was."""
        nodes = start_nodes(cloud, start, MAX_MAP_NODES)
        if len(nodes) != len(self.lattice):
            raise ValueError(explain.wrong_start(self.lattice, len(nodes)))
        time = (
            start.time if isinstance(start, LatticeStep) and start.schedule == self.schedule else 0
        )
        first = LatticeStep(
            nodes, self.lattice, self.schedule, time, caption=explain.opening(self.lattice)
        )
        yield first
        if self.online:
            return (yield from self._online(cloud, first, seed))
        return (yield from self._batch(cloud, first))

    def _batch(self, cloud: Cloud, first: LatticeStep) -> Learning:
        at = Position(first.nodes, first.nodes - cloud.centre)
        search = Search(cloud, len(at.nodes), self.columns)
        smoothing = Smoothing(cloud, self.lattice)
        end = max(first.time, self.schedule.length) + SETTLING_STEPS
        recorded = recorded_times(first.time, end, at.nodes.nbytes)
        owner, changed = search.owners(at.centred), None
        for time in range(first.time + 1, end + 1):
            radius = self.schedule.radius(time)
            at = moved(cloud, at, *smoothing.of(owner, radius))
            caption = explain.batch_caption(changed, radius)
            former, owner = owner, search.owners(at.centred)
            changed = int(np.count_nonzero(owner != former))
            is_settled = time >= self.schedule.length and not changed
            if is_settled or time in recorded:
                yield LatticeStep(
                    sealed(at.nodes), self.lattice, self.schedule, time, caption=caption
                )
            if is_settled:
                return COLLAPSED if at.has_collapsed(cloud) else SETTLED
        return explain.unsettled(SETTLING_STEPS)

    def _online(self, cloud: Cloud, first: LatticeStep, seed: int) -> Learning:
        net, schedule = OnlineMap(cloud, self.lattice, first.nodes - cloud.centre), self.schedule
        rows = chain.from_iterable(map(seeded(seed).permutation, repeat(len(cloud))))
        end = (first.time // self.samples + 1) * self.samples
        recorded = recorded_times(first.time, end, first.nodes.nbytes)
        for time, row in zip(range(first.time + 1, end + 1), rows, strict=False):
            winner = net.show(row, schedule.radius(time), schedule.rate(time) or 0.0)
            if time in recorded:
                nodes = sealed(np.add(net.nodes, cloud.centre, order="C"))
                caption = explain.online_caption(self.lattice, schedule, time, winner)
                yield LatticeStep(
                    nodes, self.lattice, schedule, time, int(row), winner, caption=caption
                )
        return explain.all_shown(end)

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        if not isinstance(step, LatticeStep):
            raise ValueError("This method can only explain a record of a map.")
        if self.online:
            return explain.online_working(cloud, step)
        return explain.batch_working(cloud, previous, step)
