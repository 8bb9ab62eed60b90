"""The networks' speed and accuracy.

Run as `python -m tests.benchmarks.neural`.
"""

import time
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from pcasom.engine import Sanger
from tests.benchmarks.timing import best_seconds, finish, print_table
from tests.engine.neural.clouds import AXIS_FINDERS, cloud, errors, scaled

EPOCHS = 5000  # as many as the published example runs
SEEDS = 3


def looped_epoch(samples, weights):
    """One epoch of Sanger's rule with a Python loop over the samples, as textbooks write it."""
    total = np.zeros_like(weights)
    for x in samples:
        a = weights @ x
        total += np.outer(a, x) - np.tril(np.outer(a, a)) @ weights
    moved = weights + 0.5 * total / len(samples)
    return moved / np.linalg.norm(moved, axis=1, keepdims=True)


def sanger_epochs():
    """Our time is that of a whole `learn`, with its covariance and records, over its epochs."""
    slow, rows, ratios = Sanger(rate=0.001, max_iterations=EPOCHS), [], {}
    for count in (500, 5_000, 50_000):
        points = cloud(1, 0.5, count=count)
        samples, start = scaled(points), slow.default_start(points)
        assert slow.learn(points)[-1].iteration == EPOCHS
        assert np.allclose(looped_epoch(samples, start), Sanger().learn(points)[1].weights)
        loop = best_seconds(partial(looped_epoch, samples, start), repeats=3)
        ours = best_seconds(partial(slow.learn, points), repeats=3) / EPOCHS
        ratios[count] = loop / ours
        rows.append(
            (f"{count:,}", f"{loop * 1e6:,.0f}", f"{ours * 1e6:.1f}", f"{loop / ours:,.0f}")
        )
    print_table(("points", "looped epoch (µs)", "Sanger epoch (µs)", "times as fast"), rows)
    return ratios[500] >= 100


def measured_run(method, ratio, seed):
    """The error in degrees, the records, the seconds, and the longest wait for a record."""
    points = cloud(1, ratio, count=500, seed=seed)
    ticks, steps = [time.process_time()], []
    for step in method.steps(points, seed=seed):
        ticks.append(time.process_time())
        steps.append(step)
    return errors(steps[-1], points).max(), len(steps), ticks[-1] - ticks[0], np.diff(ticks).max()


def default_runs(online):
    """The worst of each figure over the seeds, on 500 points."""
    ratios, rows, met = (0.01, 0.1, 0.5, 0.95), [], True
    for rule in AXIS_FINDERS:
        with threadpool_limits(1):
            runs = [[measured_run(rule(online=online), r, s) for s in range(SEEDS)] for r in ratios]
        worst = np.max(runs, axis=1)
        error, records, seconds, wait = worst.max(axis=0)
        met &= error < 0.25 and records <= 500 and seconds <= 0.5
        angles = (f"{angle:.2g}°" for angle in worst[:, 0])
        rows.append((rule.__name__, *angles, int(records), f"{seconds:.2f}", f"{wait * 1e3:.0f}"))
    header = [f"error at {ratio}" for ratio in ratios]
    mode = "online" if online else "batch"
    print_table((mode, *header, "records", "run (s)", "longest wait (ms)"), rows)
    return met


def main():
    fast = sanger_epochs()
    print()
    accurate = default_runs(online=False)
    print()
    default_runs(online=True)
    target = (
        "a Sanger epoch of 500 points 100 times as fast as a loop; "
        "batch defaults within 0.25°, 500 records and 0.5 s"
    )
    finish(target, fast and accurate)


if __name__ == "__main__":
    main()
