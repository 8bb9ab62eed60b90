"""A model's history, computed a slice at a time so that it can be watched and stopped."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from pcasom.engine import Method, Step

from ..shapes import shape_of
from .scene import Leg, Model, Scene, Working

# Each leaves room for a GSOM that grows from 1 node to 500 on 100,000 points.
MAX_RECORDS = 12_000
MAX_HISTORY_BYTES = 64 * 2**20
MAX_WORK = 3 * 10**11  # point-to-node distances
RECORD_OVERHEAD = 500  # bytes of Python objects and caption
SPARE_BYTES = 16 * 2**20

STOPPED = "You stopped it. Learn continues from the last step."
FULL = "The history is as long as it can be. Move a node or press Restart to begin a new one."


class Run:
    """With no legs it holds just the start's record, or nothing if the start cannot learn."""

    def __init__(self, working: Working, model: Model, earlier: "Run | None" = None) -> None:
        """`earlier` is a finished run of the same start and the first of the same legs."""
        self.working, self.start, self.legs = working, model.start, model.legs
        self.steps: list[Step] = list(earlier.steps) if earlier else []
        self.fvu: list[float] = list(earlier.fvu) if earlier else []
        #: How many records there were at the end of each finished leg.
        self.leg_ends: list[int] = list(earlier.leg_ends) if earlier else []
        self.nbytes: int = earlier.nbytes if earlier else 3 * working.points.nbytes
        self.stop = ""
        #: Whether it ended before its method did: by Stop, or at a limit.
        self.is_cut = False
        #: Whether it only repeats what a scene has stored, which Stop must not cut short.
        self.is_replay = True
        self._work: int = earlier._work if earlier else 0
        self._first_leg = self._opening(model)
        self._records = self._learn()
        self.done = not self.legs
        if self.done and working.cloud and len(model.start):
            with suppress(ValueError):  # Learn will say what is wrong with the start
                self._add(next(working.steps(model.method, model.start, model.seed)))

    @staticmethod
    def _opening(model: Model) -> Leg:
        return model.legs[0] if model.legs else Leg(model.method, model.seed)

    def leads_to(self, scene: Scene, model: Model) -> bool:
        """Whether this run is `model`'s, or the first part of it."""
        return (
            self.working.serves(scene)
            and self.start is model.start
            and self._first_leg == self._opening(model)
            and self.legs == model.legs[: len(self.legs)]
        )

    def method_at(self, index: int) -> Method:
        """The method, with its options, that made a record."""
        leg = sum(end <= index for end in self.leg_ends)
        return self.legs[leg].method if leg < len(self.legs) else self._first_leg.method

    def advance(self, seconds: float) -> None:
        """Add at least one record, and more while the time lasts."""
        deadline = time.perf_counter() + seconds
        for step in self._records:
            self._add(step)
            if time.perf_counter() >= deadline:
                return
        self.done = True

    def halt(self) -> tuple[Leg, ...]:
        """End here. Returns the legs that replay to exactly these records."""
        if len(self.leg_ends) < len(self.legs) - 1:  # it is still repeating the earlier legs
            return self.legs[:-1]
        if not self.steps:
            self.advance(0)
        if not self.done:
            leg = len(self.leg_ends)
            made = len(self.steps) - (self.leg_ends[-1] if self.leg_ends else 1)
            self.legs = (*self.legs[:leg], replace(self.legs[leg], stopped_after=made))
            self._first_leg = self.legs[0]
            self.leg_ends.append(len(self.steps))
            self.stop, self.is_cut, self.done, self._records = STOPPED, True, True, iter(())
        return self.legs

    @property
    def is_learning(self) -> bool:
        return not (self.done or self.is_replay)

    @property
    def has_result(self) -> bool:
        """Whether it has learned, and is complete."""
        return bool(self.legs and self.done and self.steps)

    @property
    def full(self) -> bool:
        return (
            len(self.steps) >= MAX_RECORDS
            or self.nbytes >= MAX_HISTORY_BYTES
            or self._work >= MAX_WORK
        )

    @property
    def step_cost(self) -> int:
        """About how many distances in the plane the next record is worth."""
        shape = shape_of(self._first_leg.method)
        rows = shape.size(self.steps[-1]) if self.steps else len(self.start)
        return self.working.points.size // 2 * rows

    def _add(self, step: Step) -> None:
        self.fvu.append(step.fvu(self.working.cloud or self.working.points))
        self.steps.append(step)
        self.nbytes += step.nbytes + RECORD_OVERHEAD
        self._work += self.step_cost

    def _learn(self) -> Iterator[Step]:
        for leg in self.legs[len(self.leg_ends) :]:
            try:
                yield from self._learn_leg(leg)
            except ValueError as refusal:  # only a scene written by hand can ask for this
                self.stop = str(refusal)
            self.leg_ends.append(len(self.steps))

    def _learn_leg(self, leg: Leg) -> Iterator[Step]:
        begin = self.steps[-1] if self.steps else self.start
        records = self.working.steps(leg.method, begin, leg.seed)
        start = next(records)
        if not self.steps:
            yield start
        made = 0
        while made != leg.stopped_after and not self.full:
            try:
                step = next(records)
            except StopIteration as finish:
                self.stop, self.is_cut = finish.value, False
                return
            made += 1
            yield step
        self.stop, self.is_cut = FULL if self.full else STOPPED, True


class RunShelf:
    """Hands out each model's run, and keeps recent ones so that undo need not compute again."""

    def __init__(self) -> None:
        self._spare: list[Run] = []

    def run_for(self, scene: Scene, working: Working, model: Model, current: Run | None) -> Run:
        known = [run for run in (current, *self._spare) if run and run.leads_to(scene, model)]
        same = next((run for run in known if run.legs == model.legs), None)
        earlier = next((run for run in known if run.done and run.legs), None)
        chosen = same or Run(working, model, earlier)
        if chosen is not current:
            self._spare = [run for run in self._spare if run is not chosen]
            if current and current.done and current.legs:
                self._spare.insert(0, current)
            while sum(run.nbytes for run in self._spare) > SPARE_BYTES:
                self._spare.pop()
        return chosen
