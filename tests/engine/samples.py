"""Seeded data for the engine's tests."""

import numpy as np

PEARSON = np.column_stack(
    [
        [0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4],
        [5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5],
    ]
)


def tilted(m=60, d=2, seed=0):
    """A Gaussian cloud with unequal variances, turned at random and away from the origin."""
    random = np.random.default_rng(seed)
    turn, _ = np.linalg.qr(random.normal(size=(d, d)))
    return random.normal(size=(m, d)) * (80 / np.arange(1, d + 1)) @ turn + 250


def wave(m=150, d=2, seed=0, noise=8):
    """Points scattered about a smooth curve."""
    random = np.random.default_rng(seed)
    t = random.uniform(0, 1, (m, 1))
    return 250 + 150 * np.cos(np.pi * t * np.arange(1, d + 1)) + random.normal(0, noise, (m, d))


def ellipse(long, short, m=360):
    angles = np.linspace(0, 2 * np.pi, m, endpoint=False)
    return np.column_stack([303 + long * np.cos(angles), 200 + short * np.sin(angles)])


def spiral():
    s = np.sqrt(np.linspace(0.02**2, 1, 500))
    angles = 5 * np.pi * s
    return np.column_stack([303 + 185 * s * np.cos(angles), 200 + 185 * s * np.sin(angles)])


def aimed(degrees):
    """Two start nodes whose line is at this angle to the x axis."""
    return np.array([[0, 0], [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]])


def geometry(step):
    """The array that a record draws."""
    return step.nodes if hasattr(step, "nodes") else step.directions


MIXING = np.array([aimed(15)[1], aimed(65)[1]])


def mixed(kind, m=1_000, seed=0):
    """Two "uniform" or "laplace" sources mixed along 15° and 65°, and the sources."""
    sources = getattr(np.random.default_rng(seed), kind)(size=(m, 2))
    return 100 * sources @ MIXING + 200, sources


def cigars(*places, m=200, seed=0):
    """Long thin clouds, each given as x, y and degrees, and the number of each point's cloud."""
    random, clouds = np.random.default_rng(seed), []
    for x, y, degrees in places:
        frame = np.array([aimed(degrees)[1], aimed(degrees + 90)[1]])
        clouds.append(random.normal(size=(m, 2)) * (50, 5) @ frame + (x, y))
    return np.vstack(clouds), np.repeat(np.arange(len(places)), m)
