"""Repairs for a start from which a network could never learn."""

import numpy as np

from ..axes import unit_rows
from .feeds import Batch
from .goals import Goal
from .layer import Network
from .rule import Rule

STUCK = 1e-6  # the cosine to its aim below which a unit is balanced on the wrong axis
TURN = np.radians(1)
TRIAL_ITERATIONS = 12  # an overflow cubes the length each time, so it shows early


def shortened(rule: Rule, batch: Batch, network: Network) -> Network | None:
    """`network` at length 1, if it is so long that it would overflow, as after Hebb's rule."""
    if max(network.lengths.max(), abs(network.strongest_link)) <= 1 + STUCK:
        return None
    trial = network
    for _ in range(TRIAL_ITERATIONS):
        with np.errstate(all="ignore"):
            trial = rule.updated(trial, batch.change(trial, batch.x), rule.rate)
        if not (rule.is_in_range(network) and rule.is_in_range(trial)):
            lateral = None if network.lateral is None else np.zeros_like(network.lateral)
            return Network(network.directions, lateral)
    return None


def turned(goal: Goal, network: Network) -> tuple[Network, list[int]]:
    """`network` with each unit that is at right angles to its aim turned by 1°, and those units."""
    directions = network.directions[: goal.busy]
    aims = goal.aims(directions)
    stuck = np.flatnonzero(np.abs(np.vecdot(directions, aims)) < STUCK)
    weights = network.weights.copy()
    towards = unit_rows(np.cos(TURN) * directions[stuck] + np.sin(TURN) * aims[stuck])
    weights[stuck] = towards * network.lengths[stuck, None]
    return network._replace(weights=weights), stuck.tolist()
