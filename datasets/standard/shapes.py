"""The standard shapes, in desk coordinates.

Links name these sets, so no number here may change. RandomState's streams are frozen for good,
which those of numpy's newer generators are not.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..point_set import Floats

_CENTRE: Floats = np.array([303.0, 200.0])


def spiral() -> Floats:
    s = np.sqrt(np.linspace(0.02**2, 1, 500))
    radii: Floats = 185 * s[:, None]
    return _CENTRE + radii * _unit(5 * np.pi * s)


def s_horizontal() -> Floats:
    return _band(_letter_s()[:, ::-1] * (128, -140) + (303, 215), 400, spread=6, seed=1)


def s_vertical() -> Floats:
    return _band(_letter_s() * (135, 87) + _CENTRE, 400, spread=5, seed=2)


def horseshoe() -> Floats:
    return _band(_bow(-55, 235) * (170, 180) + (290, 190), 300, spread=7, seed=3)


def arc() -> Floats:
    return _band(_bow(55, 125) * 460 + (303, -200), 300, spread=7, seed=4)


def line() -> Floats:
    return _band([(45, 60), (562, 340)], 200, spread=7, seed=5)


def ellipse() -> Floats:
    """A filled ellipse with half-axes 260 and 100, tilted by 25°."""
    rng = np.random.RandomState(6)
    disc: Floats = np.sqrt(rng.random_sample((400, 1))) * _unit(rng.uniform(0, 2 * np.pi, 400))
    return (_turned(disc * (260, 100), 25) + _CENTRE).round(2)


def ring() -> Floats:
    """Five turned copies of one sector: that symmetry makes the variance equal all round."""
    sector = _band(_bow(0, 72 * 59 / 60) * 165, 60, spread=6, seed=7)
    return np.concatenate([_turned(sector, 72 * copy) for copy in range(5)]) + _CENTRE


def zigzag() -> Floats:
    corners = [(40, 100), (145, 345), (250, 100), (355, 345), (460, 100), (565, 345)]
    return _band(corners, 400, spread=5, seed=8)


def cross() -> Floats:
    long_bar = _band([(45, 125), (561, 275)], 220, spread=7, seed=9)
    short_bar = _band([(351, 35), (255, 365)], 140, spread=7, seed=10)
    return np.concatenate([long_bar, short_bar])


def tree() -> Floats:
    branches = [
        ([(303, 25), (303, 140)], 50),
        ([(303, 140), (175, 240), (55, 300)], 110),
        ([(303, 140), (431, 240), (551, 300)], 110),
        ([(175, 240), (225, 370)], 55),
        ([(431, 240), (381, 370)], 55),
    ]
    return np.concatenate(
        [_band(path, count, spread=5, seed=11 + i) for i, (path, count) in enumerate(branches)]
    )


def two_blobs() -> Floats:
    blob, other = np.random.RandomState(16).standard_normal((2, 150, 2)) * 38
    return np.round(np.concatenate([np.add(blob, (155, 135)), np.add(other, (450, 270))]), 2)


def square() -> Floats:
    """The seed is one whose exact axes lie along the sides, so a map starts square to them."""
    return np.random.RandomState(23).uniform((115, 30), (455, 370), (1000, 2)).round(2)


def _band(path: ArrayLike, count: int, spread: float, seed: int) -> Floats:
    """Points evenly spaced along a broken line, then shaken.

    Rounding hides the last bit of sine and cosine, which differs between machines.
    """
    path = np.asarray(path, dtype=np.float64)
    travelled = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])
    stops = np.linspace(0, travelled[-1], count)
    spine = np.column_stack([np.interp(stops, travelled, values) for values in path.T])
    return np.round(spine + np.random.RandomState(seed).normal(0, spread, spine.shape), 2)


def _letter_s() -> Floats:
    """Two bows of radius 1 that meet at the origin."""
    top = np.add(_bow(20, 270), (0, 1))
    return np.concatenate([top, -top[-2::-1]])


def _bow(from_degrees: float, to_degrees: float) -> Floats:
    return _unit(np.radians(np.linspace(from_degrees, to_degrees, 200)))


def _turned(points: Floats, degrees: float) -> Floats:
    return points @ _unit(np.radians([degrees, degrees + 90]))


def _unit(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])
