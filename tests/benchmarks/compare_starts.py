"""100 random starts of 30 nodes on 500 points: python -m tests.benchmarks.compare_starts"""

from functools import partial

import numpy as np

from pcasom.datasets import SHAPES, standard
from pcasom.engine import SOM, compare_starts
from tests.benchmarks.timing import best_seconds, finish, print_table

POINTS = 500
LIMIT_SECONDS = 0.5


def resampled(name):
    """A standard shape with exactly 500 points. Any that repeat are moved by about a pixel."""
    points, random = standard(name), np.random.default_rng(0)
    chosen = points[np.resize(random.permutation(len(points)), POINTS)]
    chosen[len(points) :] += random.normal(size=chosen[len(points) :].shape)
    return chosen


def main():
    shapes = list(SHAPES)
    seconds = [
        best_seconds(
            partial(compare_starts, SOM(), resampled(name), nodes=30, tries=100), repeats=3
        )
        for name in shapes
    ]
    print_table(["shape", "seconds"], zip(shapes, (f"{s:.3f}" for s in seconds), strict=True))
    finish(f"under {LIMIT_SECONDS} s on every shape", max(seconds) < LIMIT_SECONDS)


if __name__ == "__main__":
    main()
