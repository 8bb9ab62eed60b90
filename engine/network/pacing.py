"""Which iterations of a long run become records."""

import numpy as np

from ..arrays import Points
from .layer import Network
from .training import Training

MAX_RECORDS = 500
EVERY_BATCH, EVERY_SAMPLE = 20, 60  # so many first iterations are all recorded
LOOK_GROWTH = 0.04  # the network is looked at whenever the run is this much longer
STILL_GROWTH = 0.3  # and recorded, even if it seems still, when the run is this much longer
VISIBLE_MOVE = 0.02  # about a degree on the unit circle
# Work between two records, counted in multiplications so that a run never depends on the clock.
WORK_BETWEEN_RECORDS = 8_000_000
WORK_OF_A_UNIT = 10_000  # numpy's overhead, which dwarfs the arithmetic of a small network


class Pacing:
    """Records follow visible motion. They are never so far apart that a caller has to wait."""

    def __init__(self, training: Training, records: int) -> None:
        online, (units, dimension) = training.rule.online, training.network.weights.shape
        calls, columns = 1 if online else training.batch.parts, training.shown[0].shape[1]
        work = max(units, 2) * (WORK_OF_A_UNIT * calls + (dimension + units) * columns)
        self._longest = max(1, WORK_BETWEEN_RECORDS // work)
        self._every = EVERY_SAMPLE if online else EVERY_BATCH
        self._training, self.records = training, records
        self._recorded, self._picture = 0, _picture(training.network)

    def next_look(self) -> int:
        """The iteration at which to look at the network again."""
        done = self._training.done
        stride = 1 if done < self._every else max(1, int(LOOK_GROWTH * done))
        return min(done + stride, self._recorded + self._longest)

    def takes_record(self, is_last: bool) -> bool:
        """Whether the latest iteration becomes a record. If so, it is counted as one."""
        done, picture = self._training.done, _picture(self._training.network)
        is_due = done > self._recorded and (
            is_last
            or done <= self._every
            or done - self._recorded >= min(self._longest, STILL_GROWTH * self._recorded)
            or float(np.abs(picture - self._picture).max()) >= VISIBLE_MOVE
        )
        if is_due:
            self._recorded, self._picture, self.records = done, picture, self.records + 1
        return is_due


def _picture(network: Network) -> Points:
    """The arrows as a viewer sees them: one far beyond the desk may grow unnoticed."""
    return network.weights * (2 / (1 + network.lengths))[:, None]
