"""Students' lines on one cloud, and how near they come to its first axis."""

import json
from typing import NamedTuple

import numpy as np

from pcasom.engine import Points

from .activities import LayALine

#: A phone is shown at most this many of the cloud's points.
MOST_SHOWN = 1500


class Line(NamedTuple):
    """`stroke` names the drag that last moved the second of its two `ends`."""

    ends: Points
    stroke: str = ""

    @classmethod
    def from_text(cls, text: str) -> "Line":
        ends, stroke = json.loads(text)
        return cls(np.array(ends), stroke)

    def to_text(self) -> str:
        return json.dumps([self.ends.round(2).tolist(), self.stroke])

    @property
    def direction(self) -> Points:
        along: Points = self.ends[1] - self.ends[0]
        return along / float(np.hypot(*along))


def task(spots: Points) -> LayALine:
    shown = np.random.default_rng(0).permutation(spots)[:MOST_SHOWN]
    covariance = np.cov(spots.T, bias=True)
    return LayALine(shown.round(1).tolist(), spots.mean(axis=0).tolist(), covariance.tolist())


def best(cloud: LayALine) -> Line:
    axis = np.linalg.eigh(cloud.covariance).eigenvectors[:, -1]
    return Line(np.array([cloud.centre, cloud.centre + axis]))


def fvu(cloud: LayALine, line: Line) -> float:
    """The variance across the line, and its squared distance from the mean, over all variance."""
    across = line.direction[::-1] * (1, -1)
    offset = across @ (line.ends[0] - cloud.centre)
    return max(
        0.0, float((across @ cloud.covariance @ across + offset**2) / np.trace(cloud.covariance))
    )
