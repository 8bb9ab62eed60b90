"""ICA, DCA and PAPEX on 2,000 points in the plane: python -m tests.benchmarks.beyond_pca"""

import numpy as np
from sklearn.decomposition import FastICA

from pcasom.datasets import standard
from pcasom.engine import DCA, ICA, PAPEX
from tests.benchmarks.timing import best_seconds, finish, print_table
from tests.engine.samples import cigars, mixed, tilted, wave


def default_runs(points):
    """Seconds with every FVU. DCA's classes are the two halves of the rows."""
    labels = np.arange(len(points)) < len(points) / 2
    return [
        best_seconds(lambda: ICA().learn(points).fvu),
        best_seconds(lambda: DCA().learn(points, labels=labels).fvu),
        best_seconds(lambda: PAPEX().learn(points).fvu, repeats=2),
    ]


def beside_fastica(m, d):
    """Both stop at a turn of 0.01°, and each is timed over the same five seeds."""
    random = np.random.default_rng(0)
    points = random.laplace(size=(m, d)) @ random.normal(size=(d, d))
    tol = 1 - np.cos(np.radians(0.01))
    ours = best_seconds(lambda: [ICA(components=d).learn(points, seed=s) for s in range(5)], 3)
    theirs = best_seconds(
        lambda: [FastICA(tol=tol, random_state=s).fit(points) for s in range(5)], 3
    )
    return ours / 5, theirs / 5


def main():
    scatter = np.random.default_rng(0).normal(0, 4, (2_000, 2))
    shapes = {
        "sheared square": mixed("uniform", 2_000)[0],
        "Gaussian": tilted(2_000),
        "four cigars": cigars((0, 0, 0), (400, 0, 60), (0, 300, 130), (400, 300, 20), m=500)[0],
        "wave": wave(2_000),
        "spiral": np.resize(standard("spiral"), scatter.shape) + scatter,
    }
    times = {name: default_runs(points) for name, points in shapes.items()}
    print_table(
        ["2,000 points", "ICA (ms)", "DCA (ms)", "PAPEX (ms)"],
        ([name, *(f"{1e3 * t:.3g}" for t in row)] for name, row in times.items()),
    )
    peers = {size: beside_fastica(*size) for size in [(200, 2), (2_000, 2), (20_000, 10)]}
    print()
    print_table(
        ["points × sources", "ICA (ms)", "scikit-learn's FastICA (ms)", "ratio"],
        (
            [f"{m:,} × {d}", f"{1e3 * ours:.3g}", f"{1e3 * theirs:.3g}", f"{theirs / ours:.1f}×"]
            for (m, d), (ours, theirs) in peers.items()
        ),
    )
    finish(
        "each within 0.5 s, and ICA no slower than scikit-learn's",
        max(map(max, times.values())) < 0.5 and all(a <= b for a, b in peers.values()),
    )


if __name__ == "__main__":
    main()
