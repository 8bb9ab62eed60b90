"""The tables of docs/starts.md: python -m tests.benchmarks.starts_table"""

import numpy as np

from pcasom.datasets import SHAPES, standard
from pcasom.engine import SOM, Cloud, compare_starts
from tests.benchmarks.timing import print_table

STUDIED = [
    *("spiral", "s-horizontal", "s-vertical", "horseshoe", "arc", "line", "ellipse", "ring"),
    *("zigzag", "cross", "tree", "two-blobs", "square"),
]
SIZES = (10, 20, 30, 50)
MAIN_SIZE = 30
TRIES = 1000


def shares(result):
    """The percentages of random starts that win, and that lose."""
    lost = np.mean([result.pca.beats(trial) for trial in result.random])
    return f"{result.share_won:.0%} / {lost:.0%}"


def errors(result):
    """In percent: the PCA start's FVU, then the best, median and worst of the random ones."""
    figures = result.pca_fvu, *np.quantile(result.random_fvu, [0, 0.5, 1])
    return [f"{100 * fvu:#.3g}" for fvu in figures]


def main():
    clouds = {SHAPES[name].label: Cloud(standard(name)) for name in STUDIED}
    results = {
        label: {nodes: compare_starts(SOM(radius=3), cloud, nodes, TRIES) for nodes in SIZES}
        for label, cloud in clouds.items()
    }
    print_table(
        ["Shape", "Points", "PCA start", "Best random", "Median random", "Worst random"],
        ([label, len(clouds[label]), *errors(runs[MAIN_SIZE])] for label, runs in results.items()),
    )
    print()
    print_table(
        ["Shape", *(f"{nodes} nodes" for nodes in SIZES)],
        ([label, *map(shares, runs.values())] for label, runs in results.items()),
    )


if __name__ == "__main__":
    main()
