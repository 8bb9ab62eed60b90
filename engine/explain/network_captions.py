"""One sentence for each record of a network's history."""

import numpy as np

from ..axes import line_angles
from ..network.goals import AnyBasis
from ..network.training import Training
from ..shapes.network import Update
from ..wording import degrees, number

SHORTENED = "The weights were so long that they would overflow, so they go back to length 1."


def turned(units: list[int]) -> str:
    if len(units) == 1:
        return f"Unit {units[0] + 1} is stuck at right angles to its goal, so it is turned by 1°."
    return f"{len(units)} units are stuck at right angles to their goals, so each is turned by 1°."


def progress(training: Training, update: Update) -> str:
    state, sample = _state(training), training.shown[2]
    if sample is None or update.output is None:
        return f"Iteration {training.iteration:,}: {state}."
    point = f"Sample {training.iteration:,} is point {sample + 1:,}"
    if training.rule.components > 1:
        return f"{point}: {state}."
    way = "towards it" if update.output >= 0 else "away from it"
    return f"{point}, whose output {number(update.output)} pulls the weights {way}: {state}."


def _state(training: Training) -> str:
    rule, goal, network, miss = training.rule, training.goal, training.network, training.miss
    lengths = network.lengths
    if isinstance(goal, AnyBasis) and rule.components > 1:
        apart = float(line_angles(*np.split(network.directions[:2], 2))[0])
        return (
            f"units 1 and 2 are {degrees(apart)} apart, "
            f"at lengths {number(lengths[0])} and {number(lengths[1])}"
        )

    def place(unit: int) -> str:
        return f"{degrees(miss.angles[unit])} from {goal.name(unit)}"

    if rule.components == 1:
        return f"the unit is {place(0)}, at length {number(lengths[0])}"
    last = min(training.learning, goal.busy) - 1
    state = f"unit 1 is {place(0)}"
    if last > 0:
        worst = 1 + int(np.argmax(miss.angles[1 : last + 1]))
        state += f" and unit {worst + 1} is {place(worst)}"
    if goal.busy == 1:
        return f"{state}, and leaves no variance for unit 2"
    if training.learning < rule.components:
        return f"{state}, while unit {training.learning + 1} waits its turn"
    if network.lateral is not None:
        which = "a" if rule.components == 2 else "a strongest"
        link = network.strongest_link
        size = number(link) if abs(link) >= 1e-4 or link == 0 else "nearly 0"
        return f"{state}, with {which} lateral weight of {size}"
    return state
