"""What every learning method shares: checked options, checked input and a history."""

from abc import ABC
from collections.abc import Generator
from dataclasses import dataclass, fields
from typing import ClassVar

from .arrays import Points, checked_seed
from .cloud import Cloud, Data
from .history import History, Learning
from .options import Option
from .step import Start, Step
from .stop import Stop


@dataclass(frozen=True)
class Method(ABC):
    """A frozen dataclass of options. A new method names its `shape` and writes `updates`."""

    shape: ClassVar[type[Step]] = Step  # type: ignore[type-abstract]
    title: ClassVar[str]  # its name for people
    needs_labels: ClassVar[bool] = False  # whether it learns from `cloud.labels`

    def __init_subclass__(cls) -> None:
        cls.title = vars(cls).get("title", cls.__name__)

    def __post_init__(self) -> None:
        for name, declared in self.options().items():
            object.__setattr__(self, name, declared.checked(getattr(self, name)))

    @classmethod
    def options(cls) -> dict[str, Option]:
        """Each option's label, help, default and bounds, by name."""
        return {field.name: field.metadata["option"] for field in fields(cls)}

    def learn(self, points: Data, start: Start | None = None, seed: int = 0) -> History:
        """Learn to the end."""
        cloud = Cloud.of(points)
        return History.gather(cloud, self.steps(cloud, start, seed))

    def steps(
        self, points: Data, start: Start | None = None, seed: int = 0
    ) -> Generator[Step, None, Stop]:
        """Learn one record at a time. Unusable input is refused here, before the first `next`.

        `start` is an array, or a record of an earlier run to continue from.
        """
        cloud, seed = Cloud.of(points), checked_seed(seed)
        cloud.require_spread()
        run = self._run(cloud, self.default_start(cloud, seed) if start is None else start, seed)
        return _resumed(next(run), run)

    def default_start(self, points: Data, seed: int = 0) -> Points:
        """The start that is used when none is given."""
        return self.shape.default_start(Cloud.of(points), seed)

    def updates(self, cloud: Cloud, start: Points, seed: int) -> Learning:
        """Yield each record after the start, and return the reason for stopping."""
        raise TypeError(f"Give {self.title} a generator, `updates(self, cloud, start, seed)`.")

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        """The rule as short lines of LaTeX: in symbols, then with the numbers of `step`."""
        return []

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        """The whole run, for a method that checks its start and makes record 0 by itself."""
        first = self.shape.at_start(cloud, start)
        yield first
        return (yield from self.updates(cloud, first.rows.copy(), seed))


def _resumed(first: Step, rest: Learning) -> Generator[Step, None, Stop]:
    yield first
    return Stop.of((yield from rest))
