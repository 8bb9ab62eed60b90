"""Sentences and formulae for PAPEX. Groups are numbered from 1."""

import math

from ..shapes.local_axes import LocalAxesStep
from ..step import Step
from ..stop import Reason, Stop
from ..wording import counted, number

OPENING = "All the points begin as one group, whose axes are PCA's."
GOING_ON = "Learning goes on from the groups found so far."
NO_BETTER = "No trial lowers BIC, so the groups stay as they are."
AXES = ("long", "second")


def trying(group: int, count: int) -> str:
    return f"A trial split of group {group + 1} is still settling, at EM step {count}."


def trial(group: int, axis: int, change: float) -> str:
    effect = f"{'lower' if change < 0 else 'raise'} BIC by {number(abs(change))}"
    return f"A trial: splitting group {group + 1} across its {AXES[axis]} axis would {effect}."


def cut(group: int, new: int, axis: int) -> str:
    return (
        f"The best trial is kept. Group {group + 1} is cut at its mean, across its {AXES[axis]} "
        f"axis, into groups {group + 1} and {new + 1}."
    )


def em_step(count: int, group: int, new: int) -> str:
    return (
        f"EM step {count}: groups {group + 1} and {new + 1} share each point by how well they "
        "explain it, and then each fits its axes to its share."
    )


def no_split(groups: int, were_tried: bool) -> Stop:
    why = (
        "No further split pays for itself"
        if were_tried
        else "A split would leave a group too few points"
    )
    return Stop(f"{why}, so it ends with {counted(groups, 'group')}.", Reason.SETTLED)


def full_size(most: int) -> Stop:
    return Stop(f"The maximum of {counted(most, 'group')} has been reached.", Reason.FULL_SIZE)


def working(step: Step, m: int, parameters_a_group: int) -> list[str]:
    if not isinstance(step, LocalAxesStep):
        raise ValueError("PAPEX can only explain a record of local axes.")
    free = len(step.groups) * parameters_a_group - 1  # the shares add up to 1
    return [
        r"r_j \propto \pi_j\, N(x \mid \mu_j, C_j)",
        r"\mu_j, C_j \leftarrow \text{fit to the weights } r_j",
        r"\mathrm{BIC} = -2 \, \ln \, L + p \, \ln \, m",
        rf"= {step.bic - free * math.log(m):.1f} + {free} \, \ln \, {m}",
        f"= {step.bic:.1f}",
    ]
