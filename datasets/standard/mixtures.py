"""Shapes on which PCA fails, in desk coordinates. Links name them, so no number may change."""

import numpy as np
from numpy.typing import ArrayLike

from ..point_set import Floats, PointSet

_CENTRE = (303, 205)


def parallel_clouds() -> PointSet:
    """Two classes, side by side along their length."""
    clouds = _cigars([(286, 235, 20), (312, 165, 20)], count=200, length=88, width=11, seed=31)
    return PointSet(clouds, np.repeat([1, 2], 200))


def three_clouds() -> PointSet:
    places = [(105, 215, 100), (300, 105, 15), (440, 290, 150)]
    return PointSet(_cigars(places, count=200, length=47, width=7, seed=32))


def sheared_square() -> PointSet:
    sources = np.random.RandomState(33).uniform(-1, 1, (1000, 2))
    return PointSet(_mixed(sources * (180, 125), (10, 60)))


def slanted_cross() -> PointSet:
    """Each source is near 0 most of the time, so most points lie near one of two lines."""
    sources = np.random.RandomState(42).uniform(-1, 1, (800, 2)) ** 5
    return PointSet(_mixed(sources * (220, 145), (10, 60)))


def two_signals() -> PointSet:
    """Two microphones hear a hum and a saw, each in its own proportions. A row is a moment."""
    time = np.arange(800)
    hum, saw = np.sin(2 * np.pi * time / 89), time % 55 / 27 - 1
    heard = _mixed(np.column_stack([hum, saw]) * (165, 125), (20, 125))
    return PointSet(heard, x_name="Microphone 1", y_name="Microphone 2")


def _cigars(
    places: list[tuple[int, int, int]], count: int, length: float, width: float, seed: int
) -> Floats:
    """A Gaussian cloud at each x, y and angle. Its far points are pulled in, to fit the desk."""
    noise = np.random.RandomState(seed).standard_normal((len(places), count, 2)).clip(-3, 3)
    return np.concatenate(
        [
            _mixed(sources * (length, width), (degrees, degrees + 90), (x, y))
            for sources, (x, y, degrees) in zip(noise, places, strict=True)
        ]
    )


def _mixed(sources: Floats, degrees: ArrayLike, centre: tuple[int, int] = _CENTRE) -> Floats:
    """Rounding hides the last bit of sine and cosine, which differs between machines."""
    angles = np.radians(degrees)
    mixed: Floats = np.round(
        sources @ np.column_stack([np.cos(angles), np.sin(angles)]) + centre, 2
    )
    return mixed
