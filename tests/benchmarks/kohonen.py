"""Kohonen maps beside python-som, scikit-learn and MiniSom: python -m tests.benchmarks.kohonen

Ours is timed over a whole `learn` from the principal plane, with its checks, captions and
records, and divided by its steps. The peers learn from the same start on the same points.
"""

import numpy as np
import python_som
from minisom import MiniSom
from sklearn.cluster import KMeans

from pcasom.datasets import standard
from pcasom.engine import KohonenMap
from tests.benchmarks.timing import best_seconds, finish, print_table

BATCH = [
    ("iris-all", 8),
    ((2_000, 3), 20),
    ("digits", 20),
    ((20_000, 16), 20),
    ((100_000, 8), 30),
    ("wine", 12),
    ((700, 6), 10),
    ((5_000, 30), 15),
    ((8_000, 2), 25),
    ((3_000, 10), 50),
    ((2_500, 48), 18),
    ((40_000, 5), 16),
    ((6_000, 20), 35),
    ((1_500, 12), 24),
    ((15_000, 3), 12),
    ((450, 9), 14),
]
REPORTED = [((100_000, 64), 20)]  # beyond the targets' range
ONLINE = [("iris-all", 8), ((2_000, 3), 20), ("digits", 20), ((20_000, 16), 20), ("wine", 40)]
SAMPLES = 10_000


def points_of(data):
    """A standard set, or twelve overlapping Gaussian clouds."""
    if isinstance(data, str):
        return standard(data)
    random, (m, d) = np.random.default_rng(0), data
    return random.normal(size=(12, d))[random.integers(12, size=m)] + random.normal(size=(m, d))


def batch_seconds(points, side):
    """A step of ours, of python-som, and of scikit-learn's k-means."""
    method, (m, d) = KohonenMap(side, side), points.shape
    start, repeats = method.default_start(points), 3 if m < 20_000 else 1
    peer_steps, histories = 30 if m < 20_000 else 5, []
    ours = best_seconds(lambda: histories.append(method.learn(points, start)[-1].time), repeats)
    peer = python_som.SOM(side, side, d, neighborhood_radius=side / 2, random_seed=0)

    def train_peer():
        peer._weights = start.reshape(side, side, d).copy()
        peer._train_batch(points, peer_steps, verbose=False)

    # Centres that start on points are never empty, which would slow scikit-learn down.
    count = min(side * side, m)
    means = KMeans(count, init=points[:count], n_init=1, max_iter=peer_steps, tol=0)
    # It ends with one more search for owners, as ours does.
    fitting = best_seconds(lambda: means.fit(points), repeats) / (means.n_iter_ + 1)
    return ours / histories[0], best_seconds(train_peer, repeats) / peer_steps, fitting


def online_seconds(points, side):
    """A sample of ours, and of MiniSom."""
    method = KohonenMap(side, side, online=True, samples=SAMPLES)
    start = method.default_start(points)
    peer = MiniSom(side, side, points.shape[1], sigma=side / 2, random_seed=0)

    def train_peer():
        peer._weights = start.reshape(side, side, -1).copy()
        peer.train(points, SAMPLES, random_order=True)

    works = lambda: method.learn(points, start), train_peer
    return [best_seconds(work, repeats=1) / SAMPLES for work in works]


def measured(sizes, seconds, unit, header):
    """Print a table of times, and give each peer's as a multiple of ours."""
    ratios = []

    def rows():
        for data, side in sizes:
            points = points_of(data)
            ours, *peers = seconds(points, side)
            ratios.append([peer / ours for peer in peers])
            times = (f"{unit * each:.3g}" for each in (ours, *peers))
            size = "{:,} × {}".format(*points.shape)
            yield size, f"{side} × {side}", *times, ", ".join(f"{r:.1f}×" for r in ratios[-1])

    print_table(["points", "map", *header, "ratios"], rows())
    print()
    return np.array(ratios)


def main():
    header = ["ours (ms)", "python-som", "k-means"]
    batch = measured(BATCH + REPORTED, batch_seconds, 1e3, header)[: len(BATCH)]
    online = measured(ONLINE, online_seconds, 1e6, ["ours (µs)", "MiniSom"])
    target = "a step 3 times python-som's and twice k-means'; a sample twice MiniSom's"
    finish(target, (batch >= [3, 2]).all() and (online >= 2).all())


if __name__ == "__main__":
    main()
