"""A tree of groups as a pin's places, which follow a change of units. Scenes store this layout.

The root comes first, then both halves of each split. A group has six places: its mean, and one
deviation from there along each of its two axes. Three more lie along its first axis, at multiples
of that deviation: its share, its other deviation over the first, and its parent's number.
"""

import numpy as np

from pcasom.engine import Group, LocalAxesStep, Points
from pcasom.engine.shapes.local_axes import Split

PLACES = 6
NOT_GROUPS = "These places are not those of a tree of groups."


def most_places(groups: int) -> int:
    return PLACES * (2 * groups - 1)


def places_of(step: LocalAxesStep) -> Points:
    halves = [(half, split.parent) for split in step.splits for half in (split.first, split.second)]
    places = []
    for group, parent in [(step.root, 0), *halves]:
        first, second = np.sqrt(group.variances)[:, None] * group.axes
        numbers = group.share, np.sqrt(group.rest / group.variances[0]), parent
        places += [group.offset + reach for reach in (0, first, second, *np.outer(numbers, first))]
    return np.array([step.centre + place for place in places])


def step_of(places: Points) -> LocalAxesStep:
    if len(places) % (2 * PLACES) != PLACES:
        raise ValueError(NOT_GROUPS)
    blocks = places.reshape(-1, PLACES, places.shape[1])
    (root, _), *halves = (_group(block[0] - places[0], block[1:] - block[0]) for block in blocks)
    pairs = zip(halves[::2], halves[1::2], strict=True)
    splits = tuple(Split(parent, first, second) for (first, parent), (second, _) in pairs)
    if not all(0 <= split.parent <= index for index, split in enumerate(splits)):
        raise ValueError(NOT_GROUPS)
    return LocalAxesStep(places[0], root, splits, bic=0.0)


def _group(offset: Points, reaches: Points) -> tuple[Group, int]:
    """In other units the two reaches are no longer at right angles, but give the right ellipse."""
    _, deviations, axes = np.linalg.svd(reaches[:2], full_matrices=False)
    first = float(reaches[0] @ reaches[0])
    if not (first > 0 and deviations[1] ** 2 > 0):
        raise ValueError(NOT_GROUPS)
    share, ratio, parent = (reaches[2:] @ reaches[0] / first).tolist()
    if not (share > 0 and 0 < ratio < 2 and abs(parent) < 1e6):
        raise ValueError(NOT_GROUPS)
    return Group(share, offset, axes, deviations**2, ratio**2 * first), round(parent)
