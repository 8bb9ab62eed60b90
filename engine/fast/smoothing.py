"""A map's Σⱼ hᵢⱼzⱼ and Σⱼ hᵢⱼnⱼ, where node j owns nⱼ points of sum zⱼ.

A Gaussian h is a factor for the gap in rows times one for the gap in columns. So two small
products, one down the lattice and one across it, do the work of one with all of h.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Indices, Points
from ..cloud import Cloud
from ..lattice import Lattice
from .totals import Totals

FAINTEST = 1e-120  # a smaller weight counts as 0, as its products could lose their digits


def plain_smoothed(
    cloud: Cloud, lattice: Lattice, owner: Indices, radius: float
) -> tuple[Points, Points]:
    shares = np.array([lattice.neighbourhood(node, radius) for node in range(len(lattice))])
    return shares[:, owner] @ cloud.centred, shares[:, owner].sum(axis=1)


class Smoothing:
    def __init__(self, cloud: Cloud, lattice: Lattice) -> None:
        rows, columns = lattice.rows, lattice.columns
        self._totals = Totals(cloud, len(lattice))
        # A factor depends only on the gap, so each matrix is a view of one short profile.
        up = np.arange(1 - rows, rows) * lattice.row_height
        across = np.arange(1.0 - columns, columns)
        gaps = [up, lattice.along_row(across), *[across + 0.5] * lattice.hexagonal]
        self._squares = np.concatenate(gaps) ** 2
        self._profile = np.empty_like(self._squares)
        parts = np.split(self._profile, np.cumsum([len(part) for part in gaps[:-1]]))
        self._views = [sliding_window_view(part, (len(part) + 1) // 2)[::-1] for part in parts]
        self._radius, self._factors = 0.0, self._views

    def of(self, owner: Indices, radius: float) -> tuple[Points, Points]:
        if radius != self._radius:
            np.exp(self._squares * (-0.5 / radius**2), out=self._profile)
            self._profile[self._profile < FAINTEST] = 0
            self._radius, self._factors = radius, [view.copy() for view in self._views]
        down, across, *shifted = self._factors
        totals = self._totals.of(owner)
        grid = totals.reshape(len(down), -1)
        shape = -1, len(across), totals.shape[1]
        if shifted:
            # Rows of the other parity lie half a column to one side.
            from_even = (down[:, 0::2] @ grid[0::2]).reshape(shape)
            from_odd = (down[:, 1::2] @ grid[1::2]).reshape(shape)
            smooth = np.empty_like(from_even)
            smooth[0::2] = across @ from_even[0::2] + shifted[0] @ from_odd[0::2]
            smooth[1::2] = across @ from_odd[1::2] + shifted[0].T @ from_even[1::2]
        else:
            smooth = across @ down.dot(grid).reshape(shape)
        smooth = smooth.reshape(totals.shape)
        return smooth[:, :-1], smooth[:, -1]
