"""Compare starts: many runs of one method, gathered a slice at a time."""

import time
from dataclasses import dataclass, replace

from pcasom.engine import Comparison, Trial, trials

from ..shapes import shape_of
from .scene import Scene, Working

#: Starts times nodes times variables, as a study keeps each start to replay it: 64 MB.
MAX_STUDY_VALUES = 8_000_000


@dataclass(frozen=True)
class Plan:
    """What a scene stores of a study. `stopped_after` counts its trials if the user stopped it."""

    family: str
    nodes: int
    tries: int
    seed: int
    stopped_after: int | None = None


class Study:
    """`trials[0]` is the PCA start, and the rest are random."""

    def __init__(self, plan: Plan, scene: Scene, working: Working) -> None:
        method = scene.models[plan.family].method
        if not shape_of(method).compares_starts or working.cloud is None:
            raise ValueError("A comparison of starts needs points, and a SOM or a GSOM.")
        shape_of(method).check(method, working.cloud)
        nodes = plan.nodes
        if not shape_of(method).starts.counted:
            nodes = len(method.default_start(working.cloud))
        most = MAX_STUDY_VALUES // (nodes * working.cloud.dimension)
        plan = replace(plan, nodes=nodes, tries=min(plan.tries, most))
        self.plan, self.key, self.method, self.working = plan, plan.family, method, working
        self.trials: list[Trial] = []
        self.done = False
        self._source = trials(method, working.cloud, plan.nodes, plan.tries, plan.seed)

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        for trial in self._source:
            if len(self.trials) == self.plan.stopped_after:
                break
            if trial:
                self.trials.append(trial)
            if time.perf_counter() >= deadline:
                return
        self.done = True

    def is_about(self, scene: Scene) -> bool:
        """Other data or other options would give other figures."""
        return self.working.serves(scene) and scene.models[self.key].method == self.method

    def halt(self) -> None:
        if not self.done:
            self.plan = replace(self.plan, stopped_after=len(self.trials))
        self.done, self._source = True, iter(())

    @property
    def comparison(self) -> Comparison | None:
        """None until a random start has finished."""
        return Comparison(self.trials[0], tuple(self.trials[1:])) if self.trials[1:] else None

    @property
    def draws(self) -> int:
        pca, *random = self.trials
        return sum(not (trial.beats(pca) or pca.beats(trial)) for trial in random)

    @property
    def ranking(self) -> list[int]:
        """The random starts' numbers, best first."""
        return sorted(range(1, len(self.trials)), key=lambda number: self.trials[number].fvu)
