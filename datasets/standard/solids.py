"""Generated sets of three variables. As with the shapes, no number here may change."""

import numpy as np

from ..point_set import PointSet


def slab() -> PointSet:
    """A box of 10 × 6 × 0.6, tilted so that no pair of variables shows how thin it is."""
    box = np.random.RandomState(20).uniform(-0.5, 0.5, (600, 3)) * (10, 6, 0.6)
    edges = np.array([(2, 2, 1), (-2, 1, 2), (1, -2, 2)]) / 3
    return PointSet((box @ edges).round(3))


def swiss_roll() -> PointSet:
    """A sheet rolled one and a half turns, coloured in five equal lengths along the roll."""
    rng = np.random.RandomState(21)
    along = np.sort(rng.random_sample(1500))
    # Length along the spiral grows as the angle squared, so this spreads the points evenly.
    angle = 1.5 * np.pi * np.sqrt(1 + 8 * along)
    across = rng.uniform(-7.5, 7.5, len(angle))
    points = np.column_stack([angle * np.cos(angle), angle * np.sin(angle), across])
    return PointSet(
        (points + rng.normal(0, 0.15, points.shape)).round(3),
        1 + (5 * along).astype(int),
        colour_name="Part of the roll",
        colour_labels=("", "innermost", "inner", "middle", "outer", "outermost"),
    )


def random_colours() -> PointSet:
    colours = np.random.RandomState(22).randint(0, 256, (1000, 3))
    return PointSet(
        colours,
        names=("Red", "Green", "Blue"),
        row_names=["#{:02x}{:02x}{:02x}".format(*colour) for colour in colours],
        rgb=True,
    )
