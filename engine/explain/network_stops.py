"""Why a network's run ended: how far off it is, the reason, and what to try next."""

import math

import numpy as np

from ..axes import angle_between
from ..network.goals import AnyBasis, EndlessGrowth, FirstAxis
from ..network.training import Training
from ..stop import Reason, Stop
from ..wording import counted, degrees, number, percent
from .pca import NO_PREFERENCE

NEAR_ENOUGH = 0.25  # degrees; a run that ends nearer needs no excuse
NEAR_ENOUGH_EXCESS = 0.01
SMALL_GAP = 0.05  # of the total variance
PULL_SPENT = 2  # rate × iterations × gap, beyond which the start is forgotten and noise is left
MEAN_WINS = 0.5  # the share of the uncentred variance beyond which the mean decides the first axis


def arrived(training: Training) -> Stop:
    if isinstance(training.goal, EndlessGrowth):
        lead = f"After {_length(training)} the weights have stopped turning, but not growing."
        return _stop(Reason.ENDLESS_GROWTH, lead, *_outcome(training))
    is_ring = len(training.goal.inputs.ties()[0]) > 1
    reason = Reason.NO_PREFERRED_DIRECTION if is_ring else Reason.SETTLED
    return _stop(reason, f"Settled after {_length(training)}.", *_outcome(training))


def unfinished(training: Training) -> Stop:
    if training.miss.angle <= NEAR_ENOUGH and training.miss.excess <= NEAR_ENOUGH_EXCESS:
        lead = f"After {_length(training)}, this run has used its allowance."
        return _stop(Reason.LIMIT, lead, *_outcome(training))
    lead = f"{_where(training)}."
    if training.rate * training.goal.inputs.shares[0] >= 1:
        return _too_high(training, lead)
    why = _why_slow(training)
    return _stop(Reason.LIMIT, lead, why, "Learn again to go on.", _without_centring(training))


def overflowed(training: Training) -> Stop:
    lead = f"{_where(training)}: the weights were about to overflow."
    if isinstance(training.goal, EndlessGrowth):
        why = "Hebb's rule never stops them growing, at any rate. Oja's rule does."
        return _stop(Reason.ENDLESS_GROWTH, lead, why, _without_centring(training))
    return _too_high(training, lead)


def oscillating(training: Training) -> Stop:
    return _too_high(training, f"{_where(training)}: the weights swing to and fro.")


def _too_high(training: Training, lead: str) -> Stop:
    rate = training.rule.rate
    why = f"The rate {number(rate)} is too high, so updates overshoot."
    return _stop(Reason.RATE_TOO_HIGH, lead, why, f"Try {number(min(0.5, rate / 2))}.")


def _stop(reason: Reason, *sentences: str) -> Stop:
    return Stop(" ".join(filter(None, sentences)), reason)


def _length(training: Training) -> str:
    return counted(training.iteration, "sample" if training.rule.online else "iteration")


def _where(training: Training) -> str:
    lead, miss, lengths = f"After {_length(training)}", training.miss, training.network.lengths
    if miss.angle > NEAR_ENOUGH:
        unit = int(np.argmax(training.miss.angles))
        aim = training.goal.name(unit)
        return f"{lead}, with unit {unit + 1} at {degrees(miss.angle)} from {aim}"
    farthest = lengths[np.argmax(np.abs(lengths - 1))]
    return f"{lead}, pointing the right way but at length {number(farthest)}"


def _outcome(training: Training) -> list[str]:
    """What a network that has arrived has found."""
    goal, rule = training.goal, training.rule
    within = f"within {degrees(max(math.ceil(100 * training.miss.angle), 1) / 100)} of"
    first, tied = goal.inputs.ties()[0], [team for team in goal.teams if len(team.axes) > 1]
    if not rule.centring:
        found = _without_centring(training)
    elif len(first) > 1:
        found = NO_PREFERENCE
    elif isinstance(goal, AnyBasis) and rule.components > 1:
        basis = "form an orthonormal basis" if goal.busy == goal.units else "rebuild the data"
        found = (
            f"The weights {basis}, and unit 1 is {degrees(_error(training))} from axis 1: "
            "this rule finds the space that the axes span, not the axes."
        )
    elif tied:
        unit = tied[0].units.start
        found = (
            f"The units before unit {unit + 1} are {within} the exact axes. After them there is "
            "no preferred direction, because the next variances are equal."
        )
    elif goal.busy == 1:
        found = f"Unit 1 is {within} the first exact axis."
    elif isinstance(goal, FirstAxis):
        found = f"Nothing links the units, so all are {within} the same first axis."
    else:
        found = f"The units are {within} the exact axes."
    sentences = [found]
    if isinstance(goal, EndlessGrowth):
        length = number(training.network.lengths.max())
        sentences.append(f"The weights have reached length {length}, and would grow for ever.")
    if goal.busy < goal.units:
        sentences.append(f"No variance is left for unit {goal.busy + 1} to learn from.")
    return sentences


def _error(training: Training) -> float:
    """Degrees from the first unit to the first exact axis."""
    return angle_between(training.network.weights[0], training.cloud.axes.directions[0])


def _without_centring(training: Training) -> str:
    if training.rule.centring:
        return ""
    cloud, error = training.cloud, degrees(_error(training))
    offset = float(cloud.centre @ cloud.centre)
    share = offset / (offset + cloud.total / len(cloud))
    if share < MEAN_WINS:
        return (
            f"Centring is off, but the mean is near the origin: it makes up {percent(share)} of "
            f"what the units take for variance. Unit 1 is {error} from the first exact axis."
        )
    to_mean = degrees(angle_between(training.network.weights[0], cloud.centre))
    return (
        "Centring is off, so the units take the data's distance from the origin for variance. "
        f"Unit 1 is {to_mean} from the direction of the mean, "
        f"and {error} from the first exact axis. Switch centring on to find the axes."
    )


def _why_slow(training: Training) -> str:
    rule, goal, miss = training.rule, training.goal, training.miss
    worst = int(np.argmax(training.miss.angles)) if miss.angle > NEAR_ENOUGH else goal.busy - 1
    axes = goal.slowest(worst + 1)
    gap, share = goal.inputs.gap(axes), float(goal.inputs.shares[axes[-1]])
    noise = "Each sample also jolts the weights, until the rate has decayed further."
    if gap >= SMALL_GAP:
        if rule.online and training.rate * training.done * gap >= PULL_SPENT:
            return "Each sample jolts the weights, and the jolts take many samples to average out."
        return f"At the rate {number(training.rate)}, it needs more iterations."
    if gap > share / 2:
        reason = (
            f"Axis {axes.stop} holds only {percent(share)} of the variance, and a unit learns at "
            "a speed in proportion to its own."
        )
    else:
        reason = (
            f"The variances along axes {axes.stop} and {axes.stop + 1} differ by only "
            f"{percent(gap / share)}, so the pull towards the larger is weak."
        )
    return f"{reason} {noise}" if rule.online else reason
