"""A radius and a rate that shrink as learning goes on, and the moments that are recorded."""

from dataclasses import dataclass

import numpy as np

MOST_RECORDS = 120
RUN_BYTES = 30 * 2**20


@dataclass(frozen=True, slots=True)
class Schedule:
    """Each falls geometrically from its first value to its last in `length` updates, then stays.

    Updates are numbered from 1. Time 0, the start, has the values that update 1 will use.
    """

    length: int
    radii: tuple[float, float]
    #: Batch learning has none.
    rates: tuple[float, float] | None = None

    def radius(self, time: int) -> float:
        return self._between(*self.radii, time)

    def rate(self, time: int) -> float | None:
        return self.rates and self._between(*self.rates, time)

    def _between(self, first: float, last: float, time: int) -> float:
        if time >= self.length:
            return last
        return float(first * (last / first) ** ((time - 1) / (self.length - 1))) if time else first


def recorded_times(begin: int, end: int, record_bytes: int) -> set[int]:
    """Which updates after `begin`, up to `end`, become records.

    A run's first updates all do, and then ever fewer, so that a history stays small.
    """
    most = max(2, min(MOST_RECORDS, RUN_BYTES // record_bytes))
    if end - begin <= most:
        return set(range(begin + 1, end + 1))
    unbroken = max(begin, most // 4)
    shares = np.linspace(0, 1, most - (unbroken - begin) + 1) ** 1.7
    later = np.ceil(unbroken + shares * (end - unbroken)).astype(int)
    return {*range(begin + 1, unbroken + 1), *later[1:].tolist()}
