"""Where nodes begin."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import MAX_MAP_NODES, MAX_NODES, Points, checked_rows, checked_whole, seeded
from .cloud import Cloud, Data
from .lattice import Lattice
from .wording import counted


def pca_start(points: Data, n: int) -> Points:
    """`n` nodes evenly spaced on the first exact axis, with the data's mean and total variance."""
    cloud, n = Cloud.of(points), checked_whole(n, "The number of nodes", 1, MAX_NODES)
    direction = cloud.axes.directions[0]
    spacing = np.sqrt(12 * cloud.variance / (n**2 - 1)) if n > 1 else 0.0
    nodes: Points = cloud.centre + np.outer((np.arange(n) - (n - 1) / 2) * spacing, direction)
    return nodes


def random_start(points: Data, n: int, seed: int = 0, existing: ArrayLike | None = None) -> Points:
    """`n` random data points at different places, none of them at a node of `existing`."""
    cloud, n = Cloud.of(points), checked_whole(n, "The number of nodes", 1, MAX_NODES)
    chosen = _free_places(cloud, n, seed, [] if existing is None else existing)
    if not chosen:
        raise ValueError("Every point has a node on it already. Add more points first.")
    if len(chosen) < n:
        raise ValueError(
            f"The points offer only {counted(len(chosen), 'free place')} for {n:,} nodes. "
            "Add more points, or ask for fewer nodes."
        )
    return cloud.points[chosen]


def scattered_start(points: Data, n: int, seed: int = 0) -> Points:
    """Like `random_start`, but where the places are too few, nodes share them. It suits a map."""
    cloud, n = Cloud.of(points), checked_whole(n, "The number of nodes", 1, MAX_MAP_NODES)
    return cloud.points.take(np.resize(_free_places(cloud, n, seed, []), n), axis=0)


def _free_places(cloud: Cloud, n: int, seed: int, existing: ArrayLike) -> list[int]:
    taken = {tuple(node) for node in checked_rows(existing, "nodes", cloud.dimension).tolist()}
    chosen = []
    for index in seeded(seed).permutation(len(cloud)):
        place = tuple(cloud.points[index].tolist())
        if place not in taken:
            taken.add(place)
            chosen.append(index)
            if len(chosen) == n:
                break
    return chosen


def plane_start(
    points: Data, rows: int, columns: int, hexagonal: bool = False, ring: bool = False
) -> Points:
    """A map's nodes, row after row, on the plane of the first two exact axes.

    The longer side lies along the first axis, and each side has its axis' variance.
    """
    cloud, lattice = Cloud.of(points), Lattice(rows, columns, hexagonal, ring)
    places = lattice.places[:, ::-1] if rows > columns else lattice.places
    if ring and columns > 2:
        turns = 2 * np.pi * np.arange(columns) / columns
        places = np.column_stack([np.cos(turns), np.sin(turns)])
    spreads = places.std(axis=0)
    scores = (places - places.mean(axis=0)) / np.where(spreads > 0, spreads, 1)
    axes = cloud.axes.directions[:2] * np.sqrt(cloud.axes.variances[:2, None])
    nodes: Points = cloud.centre + scores[:, : len(axes)] @ axes
    return nodes
