"""The experiment on starts: does the PCA start beat random ones?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import MAX_SEED, Points, checked_whole, read_only, seeded
from .cloud import Cloud, Data
from .method import Method
from .methods.kohonen import KohonenMap
from .shapes.chain import NEGLIGIBLE_FVU
from .shapes.lattice import LatticeStep
from .shapes.nodes import NodesStep
from .starts import pca_start, random_start, scattered_start
from .step import Frozen

MAX_TRIES = 1000
DRAW = 1e-9  # errors this close, relatively, differ by round-off: the same chain, or its reverse


@dataclass(frozen=True, slots=True, eq=False)
class Trial(Frozen):
    """One run's outcome. `method.learn(points, trial.start, seed=trial.seed)` replays it."""

    start: Points
    fvu: float
    records: int
    seed: int
    #: Whether a map in the plane ended with part of its net face down.
    twisted: bool = False

    def beats(self, other: "Trial") -> bool:
        """Whether this run's error is the lower by more than round-off."""
        return other.fvu - self.fvu > DRAW * other.fvu + NEGLIGIBLE_FVU


@dataclass(frozen=True, slots=True, eq=False)
class Comparison:
    """The run from the PCA start, and those from random starts."""

    pca: Trial
    random: tuple[Trial, ...]

    @property
    def pca_fvu(self) -> float:
        return self.pca.fvu

    @property
    def random_fvu(self) -> Points:
        return read_only([trial.fvu for trial in self.random])

    @property
    def starts(self) -> Points:
        """The random starts, as a (tries, nodes, d) array."""
        return read_only([trial.start for trial in self.random]).reshape(-1, *self.pca.start.shape)

    @property
    def share_won(self) -> float:
        """The fraction of random starts that beat the PCA start. A draw is not a win."""
        return sum(trial.beats(self.pca) for trial in self.random) / max(len(self.random), 1)


def compare_starts(
    method: Method, points: Data, nodes: int = 30, tries: int = 100, seed: int = 0
) -> Comparison:
    """Learn from the PCA start and from `tries` random starts, each of `nodes` nodes.

    A Kohonen map has the nodes of its lattice, and its PCA start is on the principal plane.
    """
    pca, *random = (trial for trial in trials(method, points, nodes, tries, seed) if trial)
    return Comparison(pca, tuple(random))


def trials(
    method: Method, points: Data, nodes: int = 30, tries: int = 100, seed: int = 0
) -> Iterator[Trial | None]:
    """The PCA start's trial, then each random one, with None between as a chance to pause.

    Unusable input is refused here, before the first `next`. More tries extend the same series.
    """
    if not issubclass(method.shape, NodesStep):
        raise ValueError("Starts can be compared only for nodes. Choose SOM or GSOM, or k-means.")
    cloud = Cloud.of(points)
    tries = checked_whole(tries, "The number of random starts", 1, MAX_TRIES)
    seeds = seeded(seed).randint(MAX_SEED + 1, size=tries, dtype=np.uint32).tolist()
    if isinstance(method, KohonenMap):
        on_axis = method.default_start(cloud)
    else:
        on_axis = pca_start(cloud, nodes)
        random_start(cloud, nodes)  # refuses data with fewer places than nodes

    def series() -> Iterator[Trial | None]:
        yield from _trial(method, cloud, on_axis, int(seed))
        for own_seed in seeds:
            start = scattered_start(cloud, len(on_axis), own_seed)
            yield from _trial(method, cloud, start, own_seed)

    return series()


def _trial(method: Method, cloud: Cloud, start: Points, seed: int) -> Iterator[Trial | None]:
    run = method.steps(cloud, start, seed)
    last, records = next(run), 1
    for step in run:
        last, records = step, records + 1
        yield None
    twisted = isinstance(last, LatticeStep) and last.is_twisted
    yield Trial(start, last.fvu(cloud), records, seed, twisted)
