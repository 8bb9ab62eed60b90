"""Figures that show why a model lies where it does."""

import numpy as np

from ..arrays import Points, checked_whole
from ..axes import unit
from ..cloud import Cloud, Data

UNCORRELATED = 1e-12  # a smaller correlation is round-off, and would show as a slope of 1e-17


def regression_directions(points: Data) -> Points:
    """Unit directions of the least-squares lines of y on x (row 0) and of x on y (row 1).

    Both lines pass through the mean. A row is NaN where its predictor does not vary.
    """
    cloud = _planar(points)
    scatter = cloud.centred.T @ cloud.centred
    if abs(scatter[0, 1]) < UNCORRELATED * np.sqrt(scatter[0, 0]) * np.sqrt(scatter[1, 1]):
        scatter[0, 1] = scatter[1, 0] = 0
    undefined = np.full(2, np.nan)
    return np.array([unit(scatter[k]) if cloud.varies[k] else undefined for k in range(2)])


def covariance_ellipse(points: Data, sigmas: float = 2, corners: int = 96) -> Points:
    """The outline `sigmas` standard deviations from the mean. Its last row repeats the first."""
    axes = _planar(points).axes
    if not 0 < sigmas < np.inf:
        raise ValueError("The number of standard deviations must be above 0.")
    corners = checked_whole(corners, "The number of corners", 3, 10_000)
    angles = 2 * np.pi / corners * (np.arange(corners + 1) % corners)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    outline: Points = axes.centre + (sigmas * np.sqrt(axes.variances) * circle) @ axes.directions
    return outline


def _planar(points: Data) -> Cloud:
    cloud = Cloud.of(points)
    if cloud.dimension != 2:
        raise ValueError(f"This needs points with 2 coordinates, not {cloud.dimension}.")
    return cloud
