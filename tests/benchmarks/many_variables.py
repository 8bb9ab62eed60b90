"""Exact axes, PCA and chains on many variables: python -m tests.benchmarks.many_variables"""

import tracemalloc

import numpy as np
from sklearn import decomposition

from pcasom.datasets import standard
from pcasom.engine import APEX, GSOM, PCA, Cloud, Deflation, Sanger, Subspace, principal_axes
from tests.benchmarks.timing import best_seconds, finish, print_table

TALL = [(100_000, 2), (100_000, 10), (1_797, 64), (10_000, 50), (20_000, 200)]
OTHER = [(150, 4), (10_000, 784), (1_000, 1_000), (600, 500), (100, 1_000)]


def data(m, d):
    """A curve in d dimensions, under noise whose variances fall off."""
    random = np.random.default_rng(0)
    curve = np.cos(np.pi * random.uniform(size=(m, 1)) * np.arange(1, d + 1))
    return (3 * curve + random.normal(size=(m, d))) / np.sqrt(np.arange(1, d + 1))


def axes_row(m, d):
    points, oracle = data(m, d), decomposition.PCA(svd_solver="full")
    repeats = 2 if m * d >= 1e6 else 5
    ours = best_seconds(lambda: principal_axes(points), repeats)
    theirs = best_seconds(lambda: oracle.fit(points), repeats)
    variances = principal_axes(points).variances[: m - 1]
    np.testing.assert_allclose(variances, oracle.explained_variance_[: m - 1], rtol=1e-9)
    return ours, theirs


def with_fvu(method, points, repeats=1):
    histories = []

    def work():
        histories[:] = [method.learn(points)]
        return histories[0].fvu

    return best_seconds(work, repeats, at_least=0), histories[0]


def main():
    times = {shape: axes_row(*shape) for shape in TALL + OTHER}
    print_table(
        ["points × variables", "exact axes (ms)", "scikit-learn's full SVD (ms)", "ratio"],
        (
            [f"{m:,} × {d:,}", f"{1e3 * ours:.3g}", f"{1e3 * theirs:.3g}", f"{theirs / ours:.1f}×"]
            for (m, d), (ours, theirs) in times.items()
        ),
    )
    digits, large = standard("digits"), data(10_000, 784)
    runs = {f"digits, PCA of {k}": (PCA(components=k), digits, 5) for k in (2, 10, 64)}
    for rule in Sanger, APEX, Deflation, Subspace:
        runs[f"digits, {rule.title} of 10"] = rule(components=10), digits, 1
    runs["10,000 × 784, PCA of 10"] = PCA(components=10), large, 1
    runs["10,000 × 784, GSOM of 20"] = GSOM(max_nodes=20), large, 1
    results = {name: with_fvu(*run) for name, run in runs.items()}
    print()
    print_table(
        ["run, with every FVU", "seconds", "records", "history (MB)", "FVU"],
        (
            [name, f"{t:.3g}", len(h), f"{sum(s.nbytes for s in h) / 1e6:.1f}", f"{h.fvu[-1]:.2%}"]
            for name, (t, h) in results.items()
        ),
    )
    tracemalloc.start()
    PCA(components=10).learn(Cloud(large))
    peak = tracemalloc.get_traced_memory()[1] / large.nbytes
    print(f"\nPCA of 10,000 × 784 peaks at {peak:.1f} times the data, its own copy included.")
    ratios = {shape: theirs / ours for shape, (ours, theirs) in times.items()}
    finish(
        "exact axes twice as fast on tall data and never slower; any k on digits within 0.1 s",
        min(ratios[shape] for shape in TALL) >= 2
        and min(ratios.values()) >= 0.95  # on a square table both make the same LAPACK call
        and results["digits, PCA of 64"][0] < 0.1,
    )


if __name__ == "__main__":
    main()
