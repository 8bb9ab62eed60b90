"""A finished run: its records, and why it ended."""

from collections.abc import Generator, Iterable, Sequence
from functools import cached_property
from typing import TypeAlias, overload

from .arrays import Points, read_only
from .cloud import Cloud, Data
from .step import Step
from .stop import Stop

Learning: TypeAlias = Generator[Step, None, str]
"""A run in progress: it yields records, and returns the reason for stopping."""


class History(Sequence[Step]):
    """The records of a run on `cloud`. Record 0 is the start; `stop` says why it ended."""

    def __init__(self, points: Data, steps: Iterable[Step], stop: str) -> None:
        self.cloud = Cloud.of(points)
        self.stop = Stop.of(stop)
        self._steps = tuple(steps)

    @classmethod
    def gather(cls, points: Data, run: Learning) -> "History":
        """Drive `run` to its end."""
        steps = []
        while True:
            try:
                steps.append(next(run))
            except StopIteration as end:
                return cls(points, steps, end.value)

    @cached_property
    def fvu(self) -> Points:
        """The fraction of variance unexplained at each record, computed on first use."""
        return read_only([step.fvu(self.cloud) for step in self._steps])

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
        return self._steps[index]

    def __len__(self) -> int:
        return len(self._steps)

    def __repr__(self) -> str:
        return f"<History of {len(self):,} records. {self.stop}>"
